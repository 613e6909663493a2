"""Events as prose: in full for their ruler, in summary for others, and major ones for everyone."""

from collections.abc import Sequence

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Prose, Role, Span, prose
from paravia_rules import Event
from paravia_rules.santa_paravia import events as e
from paravia_rules.santa_paravia.granary import is_famine, least_release
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.works import PLATOON
from paravia_server.games.santa_paravia.briefing import UNITS, is_past_points, last_point
from paravia_server.games.santa_paravia.names import CITIES, HARVESTS, JUSTICE, RATES, Names
from paravia_server.hall.records.game import Author, Move
from paravia_server.screens.words import number, series, some

DEATHS = {
    e.Cause.OLD_AGE: "of old age, having outlived every creditor",
    e.Cause.PNEUMONIA: "of pneumonia, for a palace is a draughty place",
    e.Cause.TYPHOID: "of typhoid, having trusted the well",
    e.Cause.SMALLPOX: "of smallpox, which is no respecter of titles",
    e.Cause.ROBBERS: "at the hands of robbers on the high road",
    e.Cause.FOOD_POISONING: "of something at dinner; the cook cannot be found",
}
JOINERS = {
    Work.MARKET: ("merchant", "merchants"),
    Work.PALACE: ("noble", "nobles"),
    Work.CATHEDRAL: ("priest", "priests"),
}


def narrate(names: Names, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
    blocks: list[Block] = []
    actions: list[str] = []  # of one rival, to be told in one sentence
    actor = code = ""

    def end_sentence() -> None:
        if actions:
            blocks.append(prose(Span(actor, Role.NAME), f" {series(actions)}.", code=code))
            actions.clear()

    for entry, italy in moves:
        names = names if italy is names.italy else replace(names, italy=italy)
        if entry.restores and entry.seat is not None and entry.seat != viewer and not brief:
            end_sentence()
            name = Span(names.seats[entry.seat].name, Role.NAME)
            blocks.append(prose(name, " takes back the last orders.", code="taken_back"))
        regent = entry.seat if entry.author is Author.REGENT else None
        for event in entry.events:
            if news := _announcement(names, event):
                end_sentence()
                blocks.append(news)
            elif not isinstance(event, e.RealmEvent):
                continue
            elif event.seat == viewer:
                blocks += _for_ruler(Ledger(names.rules, italy, viewer), event)
            elif action := _action(names, event, brief and event.seat != regent):
                by_regent = event.seat == regent and not isinstance(event, e.Harvested)
                doer = names.seats[event.seat].name + ("'s regent" if by_regent else "")
                if isinstance(event, e.Harvested) or actor != doer:
                    end_sentence()
                actor, code = doer, "regent_played" if by_regent else ""
                again = action.startswith("builds") and any(d.startswith("builds") for d in actions)
                actions.append(action.removeprefix("builds ") if again else action)
    end_sentence()
    return blocks


def _announcement(names: Names, event: Event) -> Prose | None:
    match event:
        case e.Invaded(seat, attacker, land, soldiers):
            taken = f"takes {some(land, 'hectare')}" if land else "finds no land to take"
            if land < 0:
                taken = f"loses {some(-land, 'hectare')}, as an attacker could in the ports"
            fallen = f" {some(soldiers, 'defender falls', 'defenders fall')}." if soldiers else ""
            raid = f"{names.name(attacker)} rides on {CITIES[seat]} and {taken}."
            return prose(raid + fallen, role=Role.BAD)
        case e.Bankrupted(seat):
            ruin = "The bankers take every building, and leave 6,000 hectares and 100 florins."
            return prose(f"{names.in_full(seat)} is bankrupt. {ruin}", role=Role.BAD)
        case e.Promoted(seat, rank):
            verb = "crowned" if rank == names.rules.crown else "made"
            honour = f"{names.seats[seat].name} is {verb} {names.title(seat, rank)}."
            if rank == names.rules.crown and names.italy.phase is not Phase.OVER:
                honour += " This round is the last."
            return prose(f"The bells ring in {CITIES[seat]}: {honour}", role=Role.GOOD)
        case e.Died(seat, year, cause):
            return prose(f"{names.in_full(seat)} dies in {year} {DEATHS[cause]}.", role=Role.STRONG)
    return None


def _action(names: Names, event: e.RealmEvent, brief: bool) -> str | None:
    match event:
        case e.YearEnded(seat, year, points) if brief:
            realm = names.italy.realms[seat]
            holdings = f"{some(realm.land, 'hectare')} and {some(realm.serfs, 'serf')}"
            return f"ends {year} with {some(points, 'point')}, {holdings}"
        case _ if brief:
            return None
        case e.YearEnded(_, year, points):
            return f"ends {year} with {some(points, 'point')}"
        case e.Harvested(seat, year, grade) if names.seats[seat].held:
            return f"begins {year} with {HARVESTS[grade]}"
        case e.Traded(_, good, amount):
            return f"{'buys' if amount > 0 else 'sells'} {some(abs(amount), UNITS[good])}"
        case e.Released(_, release, demand):
            verb = "starves the city on" if is_famine(release, demand) else "feeds the city"
            return f"{verb} {number(round(release * 100 / demand))}%"
        case e.RateSet(seat, rate, value) if names.seats[seat].held:
            return f"sets {_rate(rate, value)}"
        case e.Collected(_, revenue) if revenue >= 0:
            return f"collects {some(revenue, 'florin')}"
        case e.Collected(_, revenue):
            return f"spends {some(-revenue, 'florin')} on the courts"
        case e.Built(_, what, amount):
            return f"{'arms' if what is Work.SOLDIERS else 'builds'} {works_built(what, amount)}"
    return None


def _for_ruler(ledger: Ledger, event: e.RealmEvent) -> list[Block]:
    blocks: list[Block] = [prose(text)] if (text := _outcome(ledger, event)) else []
    if isinstance(event, e.Built) and is_past_points(ledger, event.what):
        code = "past_last_point" if ledger.left_to_score(event.what) else "last_point_reached"
        blocks.append(prose(last_point(ledger, [event.what]), role=Role.STRONG, code=code))
    return blocks


def _outcome(ledger: Ledger, event: e.RealmEvent) -> str | None:
    realm = ledger.realm
    treasury = f"Treasury {number(realm.treasury)}."
    match event:
        case e.Traded(_, good, amount, florins):
            deal = f"{'buy' if amount > 0 else 'sell'} {some(abs(amount), UNITS[good])}"
            stock = f"{good.capitalize()} {number(getattr(realm, good))}."
            return f"You {deal} for {some(florins, 'florin')}. {stock} {treasury}"
        case e.Released():
            return _census(ledger, event)
        case e.Earned(_, markets, mills, pay):
            sources = (("markets", markets), ("mills", mills))
            earned = [f"{source} earn {number(florins)}" for source, florins in sources if florins]
            return series([*earned, f"soldiers cost {some(pay, 'florin')}."]).capitalize()
        case e.RateSet(_, rate, value):
            revenue = some(sum(ledger.revenue), "florin")
            return f"You set {_rate(rate, value)}. These rates bring {revenue}."
        case e.Collected(_, revenue, interest):
            bankers = f" The bankers add {number(interest)} to your debt." if interest else ""
            return f"The taxes and courts bring {some(revenue, 'florin')}.{bankers} {treasury}"
        case e.Built(_, what, amount, florins, joined):
            verb = "arm" if what is Work.SOLDIERS else "build"
            newcomers = (
                f", drawing {some(joined, *JOINERS[what])}" if what in JOINERS and joined else ""
            )
            action = (
                f"You {verb} {works_built(what, amount)} for {some(florins, 'florin')}{newcomers}."
            )
            return f"{action} {treasury} Points {ledger.points}."
        case e.YearEnded(_, year, points):
            return f"You end {year} with {some(points, 'point')}."
    return None


def _census(ledger: Ledger, event: e.Released) -> str:
    famine = " Famine!" if is_famine(event.release, event.demand) else ""
    share = f"{number(round(event.release * 100 / event.demand))}% of the demand"
    before = ledger.realm._replace(grain=ledger.realm.grain + event.release)
    if event.release == least_release(before):
        share += ", since a fifth of the store must go"
    quirk = ledger.rules.dead_join_serfs and event.died
    sentences = [
        f"You release {some(event.release, 'stere')}, {share}.{famine}",
        f"{some(event.born, 'serf is', 'serfs are')} born and {some(event.died, 'dies', 'die')}"
        + (" (the C# port adds its dead to the living)." if quirk else "."),
    ]
    newcomers = [
        (event.settlers, "settler"),
        (event.merchants, "merchant"),
        (event.nobles, "noble"),
        (event.clergy, "priest"),
    ]
    if arrivals := [some(count, who) for count, who in newcomers if count]:
        sentences.append(f"The city gains {series(arrivals)}.")
    if event.fled:
        sentences.append(f"{some(event.fled, 'serf flees', 'serfs flee')} your justice.")
    return " ".join([*sentences, f"Serfs {number(ledger.realm.serfs)}."])


def _rate(rate: str, value: int) -> str:
    return f"justice to {JUSTICE[value]}" if rate == "justice" else f"{RATES[rate]} to {value}%"


def works_built(what: Work, amount: int) -> str:
    if what is Work.SOLDIERS:
        return some(amount * PLATOON, "soldier")
    return some(amount, what if what in (Work.MARKET, Work.MILL) else f"{what} stage")

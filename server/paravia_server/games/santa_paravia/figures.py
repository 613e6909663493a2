"""A realm's figures: those for each decision, and all of them."""

from functools import lru_cache

from paravia_protocol.blocks import Fact, Facts, Role
from paravia_rules.santa_paravia import granary, works
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import Italy, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.points import points
from paravia_server.games.santa_paravia.briefing import left_to_score
from paravia_server.games.santa_paravia.names import (
    CITIES,
    JUSTICE,
    PEPPONE,
    Names,
    title_of,
    titled,
)
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, series, short


def for_decision(names: Names, ledger: Ledger) -> Facts:
    match ledger.phase:
        case Phase.MARKET:
            return _market(ledger)
        case Phase.TAXES:
            return _taxes(names, ledger)
    return _works(names, ledger)


def in_brief(names: Names, ledger: Ledger) -> Facts:
    return _summary(ledger, names.seats[ledger.seat].lady, bool(ledger.attackers))


def in_full(names: Names, ledger: Ledger) -> Facts:
    lady, threatened = names.seats[ledger.seat].lady, bool(ledger.attackers)
    return _in_full(ledger.rules, ledger.italy.level, ledger.realm, lady, threatened)


@lru_cache(maxsize=2048)  # keyed by one realm, whose figures stay the same while the others move
def _in_full(rules: Edition, level: int, realm: Realm, lady: bool, threatened: bool) -> Facts:
    ledger = Ledger(rules, Italy(level, (realm,)), 0)
    rates = f"customs {realm.customs}%, sales {realm.sales_tax}%, income {realm.income_tax}%"
    return Facts(
        (
            *_summary(ledger, lady, threatened).facts,
            Fact("Mills", number(realm.mills)),
            Fact("Palace", number(realm.palace)),
            Fact("Cathedral", number(realm.cathedral)),
            Fact("Revenue", number(sum(ledger.revenue)), rates),
            Fact("Justice", str(realm.justice), JUSTICE[realm.justice]),
        )
    )


@lru_cache(maxsize=8192)  # an order usually changes only one ruler's row
def standing(rules: Edition, at: int, seat: Seat, realm: Realm) -> tuple[str, ...]:
    """Return one ruler's row of the standings."""
    name = titled(rules, realm.rank, seat)
    figures = points(realm, rules.whole), realm.land, realm.serfs, realm.soldiers, realm.treasury
    return name, seat.standing if realm.alive else "dead", *map(short, figures), CITIES[at]


def peppones_standing(names: Names) -> tuple[str, ...]:
    """Return Baron Peppone's row of the standings, which has room to name only one ruler."""
    threatened, note = _threatened(names), ""
    if threatened:
        first, *others = threatened
        note = f"threatens {first.name}{f' +{len(others)}' if others else ''}"
    return PEPPONE, note, "", short(names.italy.peppone_land), "", "", "", "Monterana"


def peppone(names: Names) -> Fact:
    """Return Baron Peppone's land, and whom he now threatens."""
    whom = series([seat.name for seat in _threatened(names)]) or "nobody"
    return Fact("Peppone", number(names.italy.peppone_land), f"hectares; threatens {whom}")


def _threatened(names: Names) -> list[Seat]:
    """Return the rulers whom Peppone would attack at their next release, as things stand."""
    rules, seats, italy = names
    reigning = [at for at, r in enumerate(italy.realms) if r.alive and italy.phase != Phase.OVER]
    return [seats[at] for at in reigning if None in Ledger(rules, italy, at).attackers]


def forecast(names: Names, ledger: Ledger) -> Facts:
    low, usual, high = ledger.outlook
    attack = " and ".join(map(names.name, ledger.attackers))
    return Facts(
        (
            Fact(
                "Grain",
                number(usual),
                f"after a usual harvest; {number(low)} to {number(high)} in four years of five",
            ),
            Fact("Demand", number(ledger.demand), "feeds the city"),
            Fact("130%", number(ledger.settlers_release), "draws settlers"),
            Fact("Revenue", number(sum(ledger.revenue)), "at these rates"),
            Fact(
                "Treasury", number(ledger.treasury_after_taxes), "after taxes, if you buy nothing"
            ),
            _soldiers(ledger, bool(attack), f"{attack} will attack" if attack else ""),
            _points(ledger, names.seats[ledger.seat].lady),
        )
    )


def _summary(ledger: Ledger, lady: bool, threatened: bool) -> Facts:
    realm = ledger.realm
    facts = (
        _points(ledger, lady),
        _treasury(ledger, "florins"),
        Fact("Grain", number(realm.grain), f"demand {number(ledger.demand)}"),
        _land(ledger),
        Fact("Serfs", number(realm.serfs)),
        _soldiers(ledger, threatened),
        Fact("Merchants", number(realm.merchants)),
        Fact("Nobles", number(realm.nobles)),
        Fact("Clergy", number(realm.clergy)),
        Fact("Markets", number(realm.markets)),
    )
    return Facts(facts)


def _market(ledger: Ledger) -> Facts:
    realm, season = ledger.realm, ledger.italy.season
    least, most = granary.least_release(realm), granary.most_release(realm)
    return Facts(
        (
            Fact("Grain", number(realm.grain), "steres in store"),
            Fact("Demand", number(ledger.demand), "feeds the city"),
            Fact("130%", number(ledger.settlers_release), "draws settlers"),
            Fact("Can give", number(most), f"least {number(least)}"),
            Fact("Seed", number(ledger.seed), "sows next year"),
            Fact("Grain at", number(season.grain_price), "florins per 1,000"),
            Fact("Land at", f"{season.land_price:.2f}", "florins a hectare"),
            _treasury(ledger, "florins"),
            _land(ledger),
            _soldiers(ledger, bool(ledger.attackers)),
        )
    )


def _taxes(names: Names, ledger: Ledger) -> Facts:
    realm, revenue = ledger.realm, ledger.revenue
    return Facts(
        (
            Fact("Customs", f"{realm.customs}%", _brings(revenue.customs)),
            Fact("Sales", f"{realm.sales_tax}%", _brings(revenue.sales_tax)),
            Fact("Income", f"{realm.income_tax}%", _brings(revenue.income_tax)),
            Fact("Justice", JUSTICE[realm.justice], _brings(revenue.justice)),
            Fact("Revenue", number(sum(revenue)), "at these rates"),
            _treasury(ledger, f"{number(ledger.treasury_after_taxes)} after taxes"),
            _points(ledger, names.seats[ledger.seat].lady),
        )
    )


def _works(names: Names, ledger: Ledger) -> Facts:
    realm = ledger.realm
    cost = {what: f"cost {number(ledger.cost(what))}" for what in Work}
    markets, mills = granary.MARKET_INCOME, granary.LEAST_MILL_INCOME

    def note(what: Work, usual: str) -> str:
        return usual if left_to_score(realm, what) > 0 else f"{cost[what]}, no point"

    return Facts(
        (
            _treasury(ledger, "florins"),
            _points(ledger, names.seats[ledger.seat].lady),
            Fact(
                "Markets",
                number(realm.markets),
                note(Work.MARKET, f"{cost[Work.MARKET]}, earn {markets}"),
            ),
            Fact(
                "Mills", number(realm.mills), note(Work.MILL, f"{cost[Work.MILL]}, earn {mills}+")
            ),
            Fact("Palace", number(realm.palace), note(Work.PALACE, f"stages {cost[Work.PALACE]}")),
            Fact(
                "Cathedral",
                number(realm.cathedral),
                note(Work.CATHEDRAL, f"stages {cost[Work.CATHEDRAL]}"),
            ),
            _soldiers(
                ledger, bool(ledger.attackers), f"{works.PLATOON} more {cost[Work.SOLDIERS]}"
            ),
            Fact("v Peppone", number(ledger.soldiers_against_peppone), "soldiers needed"),
            Fact("v rivals", number(ledger.soldiers_against_anyone), "soldiers needed"),
        )
    )


def _brings(florins: int) -> str:
    return f"{'brings' if florins >= 0 else 'costs'} {number(abs(florins))}"


def _treasury(ledger: Ledger, note: str) -> Fact:
    florins = ledger.realm.treasury
    return Fact("Treasury", number(florins), note, Role.BAD if florins < 0 else Role.PLAIN)


def _land(ledger: Ledger) -> Fact:
    idle = ledger.realm.land > ledger.workable
    note = f"serfs work {number(ledger.workable)}" if idle else "hectares, all worked"
    return Fact("Land", number(ledger.realm.land), note)


def _soldiers(ledger: Ledger, threatened: bool, note: str = "") -> Fact:
    soldiers = ledger.realm.soldiers
    role = Role.BAD if threatened else Role.PLAIN
    return Fact(
        "Soldiers",
        number(soldiers),
        note or f"{number(ledger.soldiers_against_anyone)} stop any raid",
        role,
    )


def _points(ledger: Ledger, lady: bool) -> Fact:
    rank, worth = ledger.realm.rank + 1, ledger.points
    if rank > ledger.rules.crown:
        return Fact("Points", number(worth), "crowned")
    rules = ledger.rules
    due = min(rules.crown, rules.deserved_rank(worth, ledger.italy.level, ledger.realm.justice))
    if due >= rank:
        return Fact("Points", number(worth), f"will be {title_of(rules, due, lady)}")
    note = f"{ledger.points_for(rank)} for {title_of(rules, rank, lady)}"
    return Fact("Points", number(worth), note)

"""The reckoning of a year, as it is told to the whole table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Column, Grid, Heading, Prose, Role, Span, prose
from paravia_protocol.scenes import Cue
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_rules.santa_paravia.intrigue.state import (
    Battle,
    BrokenOath,
    CityYear,
    Deal,
    Gains,
    HeraldOutcome,
    Payment,
    Promise,
    Reckoning,
)
from paravia_rules.santa_paravia.italy import Work
from paravia_rules.santa_paravia.works import PLATOON
from paravia_server.games.santa_paravia.intrigue import scenes
from paravia_server.games.santa_paravia.intrigue.history.results import razed, won_and_lost
from paravia_server.games.santa_paravia.intrigue.odds import percent
from paravia_server.games.santa_paravia.names import title_of
from paravia_server.games.santa_paravia.narration import DEATHS
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.presenter import Beat
from paravia_server.screens.words import number, series, short, some

COLUMNS = (
    Column("Ruler"),
    Column("Points", numeric=True),
    Column("Fed", True, True),
    Column("Settlers", True, True),
    Column("Built", optional=True),
)
CROWDED = 11  # sentences and cities together, beyond which the cities get one line, not a table
UNPAID = (
    "Nobody pays me, so I go where the money is.",
    "So much prosperity, and so little of it mine.",
    "I hear that they have been building.",
    "A baron must eat, and so must his horses.",
)
PAID = (
    "It is not my grudge.",
    "A friend bids me travel.",
    "I never ask. I count.",
    "Gold rolls downhill.",
)


class Detail(IntEnum):
    LEAST = 0  # a battle is one sentence, and the deals are left out
    LESS = 1  # a battle has its chance and its result, but no forces and no loot
    USUAL = 2
    ALL = 3  # the cities have their table, however crowded the rest is


def beats(seats: Sequence[Seat], reckoning: Reckoning, detail: Detail = Detail.USUAL) -> list[Beat]:
    """Return the reckoning in the parts that are told one after another."""
    opening: Beat = [Heading(f"The reckoning of {reckoning.year}"), *_sale(seats, reckoning)]
    oaths = _oaths(seats, reckoning, Promise.PEACE, Promise.AID)
    deals = reckoning.deals if detail > Detail.LEAST else ()
    abroad: list[tuple[Beat, Cue]] = [
        (opening, scenes.first_cue(seats, reckoning)),
        ([*_deals(seats, deals), *oaths], Cue()),
        (_ride(seats, reckoning), scenes.ride(reckoning)),
    ]
    for battle in reckoning.battles:
        attack, result = scenes.attack(reckoning, battle), scenes.result(battle)
        if detail is Detail.LEAST:
            abroad.append((_in_brief(seats, battle), replace(attack, siege=result.siege)))
        else:
            abroad.append((_odds(seats, battle, detail), attack))
            abroad.append((_result(seats, battle, detail), result))
    abroad.append(([*_herald(seats, reckoning), *_oaths(seats, reckoning, Promise.PURSE)], Cue()))
    # These come last, since the points would give the battles away.
    told = sum(len(beat) for beat, _ in abroad)
    is_crowded = detail is not Detail.ALL and (
        detail < Detail.USUAL or told + len(reckoning.cities) > CROWDED
    )
    cities = _points(seats, reckoning) if is_crowded else _cities(seats, reckoning)
    last: Beat = [*_idle_aid(seats, reckoning), cities, *_titles_and_deaths(seats, reckoning)]
    return [[*beat, cue] for beat, cue in (*abroad, (last, scenes.idle_aid(reckoning))) if beat]


def in_full(seats: Sequence[Seat], reckoning: Reckoning) -> list[Block]:
    return [block for beat in beats(seats, reckoning, Detail.ALL) for block in beat]


def _sale(seats: Sequence[Seat], reckoning: Reckoning) -> Beat:
    if not (sale := reckoning.sale):
        return []
    fief = FIEFS[sale.fief].name
    if sale.buyer is None:
        return [prose(f"Nobody bids for {fief}.", code="unsold")]
    bids = f"best of {sale.bids} bids" if sale.bids > 1 else "the only bid"
    text = f" buys {fief} for {some(sale.price, 'florin')}, {bids}."
    return [prose(Span(seats[sale.buyer].name, Role.NAME), text, code="sold")]


def _deals(seats: Sequence[Seat], deals: Sequence[Deal]) -> Iterator[Prose]:
    peaces = [
        f"{series([seats[at].name for at in sorted(deal.seats)])}, {some(deal.peace, 'year')}"
        for deal in deals
        if deal.peace
    ]
    told = [f"Peace is sworn: {'; '.join(dict.fromkeys(peaces))}."] if peaces else []
    if told := told + [text for deal in deals for text in _terms(seats, deal)]:
        yield prose(" ".join(told), code="deals_struck")


def _terms(seats: Sequence[Seat], deal: Deal) -> Iterator[str]:
    for giver in deal.seats:
        terms, name, other = deal.given_by(giver), seats[giver].name, seats[deal.other(giver)].name
        if terms.fief:
            yield f"{name} cedes {FIEFS[terms.fief].name} to {other}."
        if terms.aid:
            yield f"{name} promises aid to {other}."


def _oaths(seats: Sequence[Seat], reckoning: Reckoning, *promises: Promise) -> Iterator[Prose]:
    if told := [_breach(seats, oath) for oath in reckoning.broken if oath.promise in promises]:
        yield prose(Span("Oathbreaker!", Role.BAD), f" {' '.join(told)}", code="oath_broken")


def _breach(seats: Sequence[Seat], oath: BrokenOath) -> str:
    name, victim = seats[oath.seat].name, seats[oath.victim].name
    return {
        Promise.PEACE: f"{name} swore peace with {victim}, and marches.",
        Promise.AID: f"{name} promised aid to {victim}, and sends none.",
        Promise.PURSE: f"{name} paid against {victim} in {oath.year}, while sworn to peace.",
    }[oath.promise]


def _ride(seats: Sequence[Seat], reckoning: Reckoning) -> Beat:
    if not (ride := reckoning.ride):
        return []
    sayings = PAID if ride.paid else UNPAID
    paid = f", paid {some(ride.paid, 'florin')}," if ride.paid else ""
    said = f'{paid} rides on {seats[ride.target].name}: "{sayings[reckoning.year % len(sayings)]}"'
    return [prose(Span("Peppone", Role.NAME), said, code="peppone_rides")]


def attackers(seats: Sequence[Seat], battle: Battle, you: int | None = None) -> str:
    others = [seats[at].name for at in battle.raiders if at != you]
    return series(["you"] * (you in battle.raiders) + others + ["Peppone"] * battle.peppone)


def _in_brief(seats: Sequence[Seat], battle: Battle) -> Beat:
    city, who = seats[battle.city].name, attackers(seats, battle)
    if not battle.sacked:
        return [prose(f"{city} holds against {who}!", role=Role.GOOD, code="held")]
    fief = f", and loses the {battle.fief}" if battle.fief else ""
    return [prose(Span(f"{city} is sacked", Role.BAD), f" by {who}{fief}.", code="sacked")]


def _odds(seats: Sequence[Seat], battle: Battle, detail: Detail) -> Beat:
    verb = "attack" if len(battle.raiders) + battle.peppone > 1 else "attacks"
    if detail is Detail.LESS:
        attack = f"{attackers(seats, battle)} {verb} {seats[battle.city].name}"
        return [prose(f"{attack}. Chance: {percent(battle.chance)}.", code="battle")]
    aid = [f"aided by {series([seats[at].name for at in battle.allies])}"] if battle.allies else []
    defence = ", ".join([number(round(battle.defence)), *aid, *_weaknesses(seats, battle)])
    sides = (
        f"{attackers(seats, battle)} ({number(battle.force)}) {verb} "
        f"{seats[battle.city].name} ({defence})."
    )
    return [prose(f"{sides} Attackers' chance: {percent(battle.chance)}.", code="battle")]


def _weaknesses(seats: Sequence[Seat], battle: Battle) -> Iterator[str]:
    if battle.away:
        yield "army away"
    elif battle.army and battle.defence < battle.force / 2:  # an old game did not store the army
        yield f"only {some(battle.army, 'soldier')}"
    if battle.absent:
        yield f"let down by {series([seats[at].name for at in battle.absent])}"
    if battle.walls < 1:
        yield "weak walls"


def _result(seats: Sequence[Seat], battle: Battle, detail: Detail) -> Beat:
    if not battle.sacked:
        return [prose(f"{seats[battle.city].name} holds!", role=Role.GOOD, code="held")]
    land, florins, merchants, _ = battle.spoils
    _, lost = won_and_lost(Gains(-florins, -land, merchants=-merchants))
    lost += [razed(battle)] if battle.razed else []
    text = f" The city loses {series(lost) or 'only its pride'}." if detail > Detail.LESS else ""
    if battle.fief:
        sale = ", to sell" if battle.taker is None else ""
        text += f" {taker(seats, battle)} takes {FIEFS[battle.fief].name}{sale}."
    return [prose(Span("Sacked!", Role.BAD), text, code="sacked")]


def taker(seats: Sequence[Seat], battle: Battle) -> str:
    return "Peppone" if battle.taker is None else seats[battle.taker].name


def _herald(seats: Sequence[Seat], reckoning: Reckoning) -> Iterator[Prose]:
    if reckoning.herald and (told := [*_outcome(seats, reckoning, reckoning.herald)]):
        name = Span(f"{HERALDS[reckoning.herald.herald].name}.", Role.STRONG)
        yield prose(name, f" {' '.join(told)}", code="herald_outcome")


def _outcome(seats: Sequence[Seat], reckoning: Reckoning, outcome: HeraldOutcome) -> Iterator[str]:
    herald = HERALDS[outcome.herald]
    if outcome.needed:
        enough = "enough" if outcome.sent >= outcome.needed else "too little"
        yield f"Of {some(outcome.needed, 'florin')} needed, {outcome.sent:,} came: {enough}."
    alike = defaultdict[Gains, list[str]](list)
    for seat, gains in outcome.awarded:
        if any(gains):
            alike[gains].append(seats[seat].name)
    for gains, names in alike.items():
        who, s = "All" if len(names) == len(seats) else series(names), "s" * (len(names) == 1)
        changes = zip(("gain", "lose"), won_and_lost(gains), strict=True)
        yield f"{who} {series([f'{verb}{s} {series(what)}' for verb, what in changes if what])}."
    if herald.opens_books:
        yield _purses(seats, reckoning.books) or "Nobody has ever paid him."
    elif herald.awards and not (alike or outcome.needed):
        yield "Nobody gains or loses by it."


def _cities(seats: Sequence[Seat], reckoning: Reckoning) -> Grid:
    rows = tuple(
        (
            seats[city.seat].name,
            str(city.points),
            f"{number(city.fed)}%",
            short(city.arrivals.serfs),
            _built(city),
        )
        for city in reckoning.cities
    )
    return Grid(COLUMNS, rows)


def _points(seats: Sequence[Seat], reckoning: Reckoning) -> Prose:
    cities = sorted(reckoning.cities, key=lambda city: -city.points)
    told = ", ".join(f"{seats[city.seat].name} {city.points}" for city in cities)
    return prose(Span("Points:", Role.STRONG), f" {told}.", code="points_now")


def _built(city: CityYear) -> str:
    """Return a ruler's works, in few enough words for a column."""
    counts = dict(zip(Work, city.built, strict=True))
    men = counts.pop(Work.SOLDIERS) * PLATOON
    works = [
        some(n, what) if what in (Work.MARKET, Work.MILL) else f"{n} {what}"
        for what, n in counts.items()
        if n
    ]
    told = [*(["bankrupt"] if city.bankrupt else []), *works, *([f"{men:,} men"] if men else [])]
    return ", ".join(told if len(told) <= 3 else [*told[:2], "and more"]) or "nothing"


def _idle_aid(seats: Sequence[Seat], reckoning: Reckoning) -> Iterator[Prose]:
    fought = [battle.city for battle in reckoning.battles]
    if idle := [c for c in reckoning.cities if c.target is not None and c.target not in fought]:
        marches = [f"{seats[c.seat].name} to {seats[c.target or 0].name}" for c in idle]
        yield prose(f"Aid that nobody needed: {series(marches)}.", code="idle_aid")


def new_title(seats: Sequence[Seat], city: CityYear) -> str:
    return title_of(INTRIGUE, city.promoted or 1, seats[city.seat].lady)


def _titles_and_deaths(seats: Sequence[Seat], reckoning: Reckoning) -> Iterator[Prose]:
    if titled := [
        f"{new_title(seats, c)} {seats[c.seat].name}" for c in reckoning.cities if c.promoted
    ]:
        yield prose(f"The bells ring for {series(titled)}.", role=Role.GOOD, code="promoted")
    for city in reckoning.cities:
        if city.death:
            text = f"{seats[city.seat].name} dies {DEATHS[city.death]}."
            yield prose(text, role=Role.STRONG, code="died")


def accounts(seats: Sequence[Seat], payments: Sequence[Payment]) -> list[Block]:
    """Return Peppone's accounts, which he opens at the end of the game."""
    opened = _purses(seats, payments) or "Nobody ever paid him."
    return [prose(Span("Peppone", Role.NAME), f" opens his books. {opened}", code="peppones_books")]


def _purses(seats: Sequence[Seat], payments: Sequence[Payment]) -> str:
    told = []
    for seat in sorted({payment.seat for payment in payments}):
        own = [payment for payment in payments if payment.seat == seat]
        victims = series([seats[at].name for at in dict.fromkeys(p.against for p in own)])
        told.append(
            f"{seats[seat].name} paid {number(sum(p.florins for p in own))} against {victims}."
        )
    return " ".join(told)

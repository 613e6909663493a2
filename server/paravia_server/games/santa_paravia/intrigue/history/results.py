"""What a reckoning brought one ruler, which only that ruler is told."""

from collections.abc import Iterable, Iterator, Sequence

from paravia_protocol.blocks import Prose, Role, Span, prose
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.state import Battle, Gains, Item, Reckoning, Source
from paravia_rules.santa_paravia.italy import Work
from paravia_server.hall.records.game import Entry
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import series, some

UNITS = {
    "florins": ("florin", "florins"),
    "land": ("hectare", "hectares"),
    "glory": ("glory", "glory"),
    "serfs": ("serf", "serfs"),
    "merchants": ("merchant", "merchants"),
    "nobles": ("noble", "nobles"),
    "clergy": ("priest", "clergy"),
    "soldiers": ("soldier", "soldiers"),
}
# A board has room only for the first sentences of a report.
BY_IMPORTANCE = (
    *(Source.DEFENCE, Source.RAID, Source.AID, Source.OATHS, Source.SALE, Source.DEALS),
    *(Source.PURSE, Source.PEPPONE, Source.HERALD, Source.SENT, Source.TOLLS, Source.FIEFS),
)


def of(seat: int | None, entries: Iterable[Entry]) -> list[Result]:
    """Return a ruler's results in these entries, the earliest first."""
    events = (event for entry in entries for event in entry.events)
    return [event for event in events if isinstance(event, Result) and event.seat == seat]


def won_and_lost(gains: Gains) -> tuple[list[str], list[str]]:
    """Return the gains and the losses, each as an amount with its unit."""
    changes = gains._asdict().items()
    won = [some(change, *UNITS[name]) for name, change in changes if change > 0]
    return won, [some(-change, *UNITS[name]) for name, change in changes if change < 0]


def razed(battle: Battle) -> str:
    return "a palace stage" if battle.razed == Work.PALACE else f"a {battle.razed}"


def paragraph(seats: Sequence[Seat], result: Result, year: Reckoning) -> list[Prose]:
    """Return the sentences run together, to end a reckoning in few rows."""
    told = " ".join(_sentences(seats, result, year))
    return [prose(Span("For you:", Role.STRONG), f" {told}", code="own_result")] if told else []


def report(seats: Sequence[Seat], result: Result, year: Reckoning | None) -> Iterator[Prose]:
    return (prose(text, code="report_result") for text in _sentences(seats, result, year))


def _sentences(seats: Sequence[Seat], result: Result, year: Reckoning | None) -> list[str]:
    """Return what a ruler won and lost. The year's reckoning, if it is at hand, adds to that."""
    items = sorted(result.items, key=lambda item: BY_IMPORTANCE.index(item.source))
    told = [_item(seats, result, item, year) for item in items]
    return [*told, *_returned(seats, result, year), *_spied(seats, result)]


def _item(seats: Sequence[Seat], result: Result, item: Item, year: Reckoning | None) -> str:
    won, lost = won_and_lost(item.gains)
    if year and item.source is Source.DEFENCE:
        lost += [razed(b) for b in year.battles if b.city == result.seat and b.razed]
    won += [FIEFS[key].name for key in item.fiefs_won]
    lost += [FIEFS[key].name for key in item.fiefs_lost]
    match item.source:
        case Source.SALE:
            return f"Your bid of {series(lost)} won {series(won)}."
        case Source.PURSE:
            return f"Peppone kept your {series(lost)}."
        case Source.SENT:
            return f"You sent {series(lost)} against the danger."
    changes = [
        f"{verb} {series(what)}" for verb, what in (("brought", won), ("cost", lost)) if what
    ]
    return f"{_cause(seats, result, item)} {', and '.join(changes) or 'came out even'}."


def _cause(seats: Sequence[Seat], result: Result, item: Item) -> str:
    target = "" if result.council.target is None else seats[result.council.target].name
    others = dict.fromkeys(seats[deal.other(result.seat)].name for deal in result.deals)
    return {
        Source.DEFENCE: "Holding your city" if item.gains.glory > 0 else "The sack of your city",
        Source.RAID: f"Your raid on {target}",
        Source.AID: f"Your aid to {target}",
        Source.OATHS: "Oathbreaking" if min(item.gains) < 0 or item.fiefs_lost else "Restitution",
        Source.DEALS: f"Dealing with {series([*others])}",
        Source.PEPPONE: "His plunder",
        Source.HERALD: "The herald's news",
        Source.FIEFS: "Your fiefs",
        Source.TOLLS: "Tolls on your rivals' armies",
    }[item.source]


def _returned(seats: Sequence[Seat], result: Result, year: Reckoning | None) -> Iterator[str]:
    council = result.council
    if council.bid and not result.bid_won:
        yield f"Outbid, you keep your {some(council.bid, 'florin')}."
        if year and year.sale and year.sale.price <= council.bid:
            yield "A palace or a fief adds weight to a bid, and fewer points win a tie."
    if council.purse and not result.purse_kept:
        yield f"Peppone rode elsewhere, and returned your {some(council.purse, 'florin')}."
    if made := [seats[deal.to].name for deal in result.lapsed if deal.seat == result.seat]:
        yield f"Your {_offers(made)} to {series(made)} lapsed."
    if got := [seats[deal.seat].name for deal in result.lapsed if deal.to == result.seat]:
        yield f"The {_offers(got)} from {series(got)} lapsed."


def _offers(names: Sequence[str]) -> str:
    return "offers" if len(names) > 1 else "offer"


def _spied(seats: Sequence[Seat], result: Result) -> Iterator[str]:
    others = (payment for payment in result.spied if payment.seat != result.seat)
    if paid := [f"{seats[p.seat].name} paid {some(p.florins, 'florin')}" for p in others]:
        yield f"Word from Peppone's household: {series(paid)}."

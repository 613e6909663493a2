"""What deals come to at the reckoning: goods change hands, and promises are kept or broken."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from paravia_rules.game import Caution
from paravia_rules.santa_paravia.intrigue.accounts import Accounts
from paravia_rules.santa_paravia.intrigue.state import (
    BrokenOath,
    Council,
    Deal,
    Gains,
    IntrigueView,
    Payment,
    Peace,
    Promise,
    Source,
    Stance,
    Status,
    Terms,
)

OATH_GLORY = 2  # lost for each ruler to whom one's word is broken


@dataclass(frozen=True)
class Perjury(Caution):
    """The order would break these oaths, and `price` would have to be returned."""

    oaths: tuple[BrokenOath, ...]
    price: tuple[Terms, ...]


def in_force(view: IntrigueView, deals: Iterable[Deal]) -> list[Deal]:
    """Return the deals that were struck this year, and the earlier ones whose peace still holds."""
    return [
        deal
        for deal in deals
        if deal.status is Status.STRUCK and (deal.year == view.year or deal.until >= view.year)
    ]


def at_peace(view: IntrigueView, seat: int, other: int) -> int | None:
    """Return the last year of two rulers' peace, as far as this view knows of one."""
    pairs = (seat, other), (other, seat)
    years = [peace.until for peace in view.peaces if peace.seats in pairs]
    years += [d.until for d in view.deals if (d.seat, d.to) in pairs and d.status is Status.STRUCK]
    return max(years) if years and max(years) >= view.year else None


def keeping(council: Council, seat: int, deal: Deal) -> Council:
    """Return the council's orders, changed if they would break a deal that is struck this year."""
    other = deal.other(seat)
    if deal.given_by(seat).aid:
        return council._replace(stance=Stance.AID, target=other)
    if deal.peace and (council.stance, council.target) == (Stance.RAID, other):
        return council._replace(stance=Stance.GUARD, target=None)
    return council


def aid_owed(view: IntrigueView) -> int | None:
    """Return the seat that the ruler whose own view this is has promised to aid this year."""
    struck = (deal for deal in in_force(view, view.deals) if deal.year == view.year)
    return next((deal.other(view.seat) for deal in struck if deal.given_by(view.seat).aid), None)


def breaches(
    year: int, deals: Iterable[Deal], seat: int, council: Council
) -> Iterator[tuple[Deal, BrokenOath]]:
    """Yield each of these deals in force that a ruler's council breaks, with the oath."""
    march = council.stance, council.target
    for deal in deals:
        if seat not in deal.seats:
            continue
        other = deal.other(seat)
        if deal.peace and march == (Stance.RAID, other):
            yield deal, BrokenOath(year, seat, other, Promise.PEACE)
        elif deal.year == year and deal.given_by(seat).aid and march != (Stance.AID, other):
            yield deal, BrokenOath(year, seat, other, Promise.AID)


def perjury(view: IntrigueView, council: Council) -> Perjury | None:
    """Return the oaths that the ruler whose own view this is would break with such a council."""
    broken = list(breaches(view.year, in_force(view, view.deals), view.seat, council))
    price = (deal.given_by(oath.victim) for deal, oath in broken)
    goods = tuple(Terms(terms.florins, terms.fief) for terms in price if terms.has_goods)
    return Perjury(tuple(dict.fromkeys(oath for _, oath in broken)), goods) if broken else None


def hand_over(deals: Iterable[Deal], accounts: Accounts) -> None:
    for deal in deals:
        for giver in deal.seats:
            _pass(deal.given_by(giver), giver, deal.other(giver), Source.DEALS, accounts)


def _pass(terms: Terms, giver: int, taker: int, source: Source, accounts: Accounts) -> None:
    accounts.pay(giver, taker, source, terms.florins)
    if terms.fief in accounts.cities[giver].fiefs:
        accounts.lose(giver, source, terms.fief)
        accounts.win(taker, source, terms.fief)


def judge(
    year: int, deals: Sequence[Deal], councils: Mapping[int, Council], accounts: Accounts
) -> tuple[list[Deal], list[BrokenOath]]:
    """Return the price of each deal in force that is broken. Give those deals, and the oaths."""
    broken = [each for at, c in councils.items() for each in breaches(year, deals, at, c)]
    for deal, oath in broken:
        _pass(deal.given_by(oath.victim), oath.seat, oath.victim, Source.OATHS, accounts)
    oaths = list({(oath.seat, oath.victim): oath for _, oath in broken}.values())
    return [deal for deal, _ in broken], oaths


def expose(payments: Iterable[Payment]) -> list[BrokenOath]:
    """Return the oaths of those whom Peppone's books show to have paid him against a friend."""
    culprits = {(paid.seat, paid.against): paid.year for paid in payments if paid.at_peace}
    return [BrokenOath(year, *seats, Promise.PURSE) for seats, year in culprits.items()]


def dishonour(oaths: Iterable[BrokenOath], accounts: Accounts) -> None:
    """Take the glory. This comes last, or a traitor who had none would keep all that they won."""
    for oath in oaths:
        accounts.gain(oath.seat, Source.OATHS, Gains(glory=-OATH_GLORY))


def made_public(deals: Iterable[Deal]) -> tuple[Deal, ...]:
    """Return what everyone is told of a year's deals, which is all but the florins."""
    told = (
        deal._replace(gives=deal.gives._replace(florins=0), asks=deal.asks._replace(florins=0))
        for deal in deals
    )
    return tuple(deal._replace(number=0) for deal in told if any(deal.gives) or any(deal.asks))


def peaces(year: int, deals: Iterable[Deal]) -> tuple[Peace, ...]:
    """Return the peace of each pair of rulers who have one in this year."""
    holding = (deal for deal in deals if deal.status is Status.STRUCK and deal.until >= year)
    ends = dict(sorted(((min(d.seats), max(d.seats)), d.until) for d in holding))
    return tuple(Peace(seats, until) for seats, until in ends.items())

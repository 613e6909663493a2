"""The checks of the figures in a reckoning of `intrigue`, and in a ruler's own result."""

from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.state import Source
from tests.figures.italy import about

UNITS = {
    **{f"{unit}(s)": f"{unit}s" for unit in ("florin", "serf", "merchant", "noble", "soldier")},
    **{"hectare(s)": "land", "glory": "glory", "priest": "clergy", "clergy": "clergy"},
}
CAUSES = {
    "sack of your city": Source.DEFENCE,
    "Holding your city": Source.DEFENCE,
    "Your raid on": Source.RAID,
    "Your aid to": Source.AID,
    "Oathbreaking": Source.OATHS,
    "Restitution": Source.OATHS,
    "Your bid of": Source.SALE,
    "Dealing with": Source.DEALS,
    "Peppone kept your": Source.PURSE,
    "His plunder": Source.PEPPONE,
    "The herald's news": Source.HERALD,
    "You sent": Source.SENT,
    "Your fiefs": Source.FIEFS,
    "Tolls on your rivals' armies": Source.TOLLS,
}


def _result(r):
    return next(each for each in r.events if isinstance(each, Result) and each.seat == r.seat)


def _change(source, figure):
    return lambda r: abs(
        getattr(next(i for i in _result(r).items if i.source is source).gains, figure)
    )


def _awarded(figure):
    return lambda r: (
        lambda n: n in [abs(getattr(gains, figure)) for _, gains in r.view.reckoning.herald.awarded]
    )


def _weak_sides(r, seat):
    battle = r.fought(seat)
    return battle.force, battle.defence, battle.army, about(battle.chance)


def _peace(r, *seats):
    sworn = [deal.peace for deal in r.view.reckoning.deals if {*deal.seats} == {*seats}]
    return lambda n: n in sworn


RECKONED = {
    **{
        f"{cause}*# {unit}": _change(source, figure)
        for cause, source in CAUSES.items()
        for unit, figure in UNITS.items()
    },
    **{f"Outcome:*# {unit}": _awarded(figure) for unit, figure in UNITS.items()},
    "Outcome:*Of # florin(s) needed, # came": lambda r: (
        r.view.reckoning.herald.needed,
        r.view.reckoning.herald.sent,
    ),
    "(#) attack… @ (#…only # soldiers…). Attackers' chance: #%": _weak_sides,
    "attack(s) @. Chance: #%": lambda r, seat: about(r.fought(seat).chance),
    "for # florin(s), best of # bids": lambda r: r.view.reckoning.sale[2:],
    "for # florin(s), the only bid": lambda r: r.view.reckoning.sale.price,
    "Peace is sworn*@ and @, # year(s)": _peace,
    "Points:*@ #": lambda r, seat: home.points(r.view.cities[seat]),
    "Outbid, you keep your # florin(s)": lambda r: _result(r).council.bid,
    "returned your # florin(s)": lambda r: _result(r).council.purse,
    "household*@ paid # florin(s)": lambda r, seat: next(
        paid.florins for paid in _result(r).spied if paid.seat == seat
    ),
    "against @ in #, while sworn": lambda r, seat: (
        lambda n: any((o.year, o.victim) == (n, seat) for o in r.view.reckoning.broken)
    ),
}

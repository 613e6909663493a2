"""Rulers who play `intrigue` as `normal` does but for one idea, to show whether it is too good."""

from collections.abc import Callable, Iterable
from math import inf

from paravia_rules import Order
from paravia_rules.santa_paravia.intrigue import adviser, deals, home, oaths, peppone
from paravia_rules.santa_paravia.intrigue.adviser import diplomacy
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.orders import Aid, Guard, Offer, Raid
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Terms
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.arena.recipes import BEST, Recipe
from paravia_server.arena.rulers import Advised, Orders, Ruler

Habit = Callable[[IntrigueView, Style], Orders]


def _rivals(view: IntrigueView) -> list[int]:
    return [seat for seat in view.living if seat != view.seat]


def _marching(
    march: Callable[[IntrigueView], Order | None], habit: Habit = adviser.follow
) -> Habit:
    """Return the habit with its stance overruled, whenever `march` gives one."""

    def orders(view: IntrigueView, style: Style) -> Orders:
        *given, last = habit(view, style)
        if view.phases[view.seat] is Phase.COUNCIL and _rivals(view) and (order := march(view)):
            given.append(order)
        return (*given, last)

    return orders


def _offering(offers: Callable[[IntrigueView], Iterable[Offer]]) -> Habit:
    """Return the habit of making these offers before the works, as far as the rules allow."""

    def orders(view: IntrigueView, style: Style) -> Orders:
        made = []
        for offer in offers(view) if view.phases[view.seat] is Phase.WORKS else ():
            if not deals.refusal(view, offer):
                made.append(offer)
                view = diplomacy.supposing(view, deals.proposed(view, offer))
        return (*made, *adviser.follow(view, style._replace(offers=0)))

    return orders


def _raid_weakest(view: IntrigueView) -> Order:
    return Raid(min(_rivals(view), key=lambda seat: view.cities[seat].realm.soldiers))


def _raid_leader(view: IntrigueView) -> Order:
    return Raid(max(_rivals(view), key=lambda seat: home.points(view.cities[seat])))


def _aid_threatened(view: IntrigueView) -> Order:
    return Aid(max(_rivals(view), key=peppone.threatened(view).count))


def _betray(view: IntrigueView) -> Order | None:
    sworn = [seat for seat in _rivals(view) if oaths.at_peace(view, view.seat, seat)]
    if sworn:
        return Raid(min(sworn, key=lambda seat: view.cities[seat].realm.soldiers))
    return None if oaths.aid_owed(view) is None else Guard()


def _lopsided(view: IntrigueView) -> Iterable[Offer]:
    """Ask each rival to sell a fief for little, or else to pay for peace."""
    for seat in _rivals(view):
        if (fiefs := view.cities[seat].fiefs) and view.year % 2:
            yield Offer(seat, Terms(florins=100 * view.round), Terms(fief=fiefs[-1]))
        else:
            yield Offer(seat, Terms(peace=1), Terms(florins=30 * view.round))


def _favourite(view: IntrigueView) -> int:
    """Return the seat of the ruler who was named before this one."""
    return (view.seat - 1) % len(view.cities)


def _gifts(view: IntrigueView) -> Iterable[Offer]:
    """Give all the florins that are allowed, and part with a fief for as little as is allowed."""
    assert view.own
    seat = _favourite(view)
    florins, _ = deals.allowance(view, view.seat, seat)
    yield Offer(seat, Terms(florins=min(florins, view.own.realm.treasury)))
    for fief in view.cities[view.seat].fiefs[-1:]:
        yield Offer(seat, Terms(fief=fief), Terms(florins=max(0, deals.FIEF_FLORINS - florins)))


def _sparing(habit: Habit) -> Habit:
    """Return the habit with a guard in place of any raid on the favourite."""
    return lambda view, style: tuple(
        Guard() if order == Raid(_favourite(view)) else order for order in habit(view, style)
    )


def _aid_favourite(view: IntrigueView) -> Order | None:
    return Aid(_favourite(view)) if _favourite(view) in view.living else None


def _deaf(view: IntrigueView, style: Style) -> Orders:
    """Follow the advice for a year with no news, but for an offer that the news forbids."""
    orders = adviser.follow(view._replace(herald=None, next_herald=None), style)
    return tuple(o for o in orders if not (isinstance(o, Offer) and deals.refusal(view, o)))


def _silent(view: IntrigueView, style: Style) -> Orders:
    return ()


_GUARDS = Style(boldness=-inf, helpfulness=-inf, bribes=0, bribes_with_cause=0)
_BRIBES = Style(bribes=1, bribes_with_cause=1)
_FRIEND = Advised(Style(bribes=0, bribes_with_cause=0), reply=_silent)

ONE_IDEA: dict[str, Ruler] = {
    "raider": Advised(Style(recruits=29, boldness=500, helpfulness=-inf)),
    "builder": Advised(Style(boldness=-inf, helpfulness=-inf)),
    "briber": Advised(_BRIBES._replace(purse=0.1)),
    "raids-weakest": Advised(habit=_marching(_raid_weakest)),
    "raids-leader": Advised(habit=_marching(_raid_leader)),
    "always-aids": Advised(habit=_marching(_aid_threatened)),
    "only-guards": Advised(_GUARDS),
    "never-arms": Advised(_GUARDS._replace(army=0)),
    "arms-last": Advised(_GUARDS._replace(army=0.5)),
    "arms-first": Advised(Style(army=20, recruits=50)),
    "bribes-little": Advised(_BRIBES._replace(purse=0)),
    "bribes-half": Advised(_BRIBES._replace(purse=0.5)),
    "feeds-110": Advised(Style(feeds=(110,))),
    "feeds-160": Advised(Style(feeds=(160,))),
    "feeds-250": Advised(Style(feeds=(250,))),
    "opening-taxes": Advised(Style(duties=((25, 10, 5),))),
    "low-taxes": Advised(Style(duties=((10, 5, 0),))),
    "customs-70": Advised(Style(duties=((70, 10, 5),))),
    "outrageous": Advised(Style(justice=4)),
    "repents": Advised(Style(justice=4, fair_within=20)),
    "sells-land": Advised(Style(land=0, land_traded=10**6)),
    "keeps-land": Advised(Style(land_traded=0)),
    "never-deals": Advised(Style(offers=0), reply=_silent),
    "never-bids": Advised(Style(bid=0)),
    "breaks-word": Advised(habit=_marching(_betray)),
    "ignores-herald": Advised(habit=_deaf),
    "lopsided": Advised(habit=_offering(_lopsided), reply=_silent),
    "favourite": Advised(),
    "friend": _FRIEND._replace(habit=_sparing(_offering(_gifts))),
    "ally": _FRIEND._replace(habit=_marching(_aid_favourite, _offering(_gifts))),
    "recipe": Recipe(),
    "best-recipe": BEST,
}

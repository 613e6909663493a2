"""The year's battles. Armies, fiefs and points are the opening figures, so the odds are known."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia import works
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.accounts import Accounts
from paravia_rules.santa_paravia.intrigue.powers import times
from paravia_rules.santa_paravia.intrigue.state import (
    Battle,
    BrokenOath,
    City,
    Council,
    Gains,
    IntrigueView,
    Peppone,
    Promise,
    Ride,
    Source,
    Spoils,
    Stance,
)
from paravia_rules.santa_paravia.italy import LEAST_LAND, Realm, Work

GUARDING, AWAY = 3, 1  # times the army, in its own city's defence
AIDING = 1.5  # times the army, in the defence of a city that it aids
AIDING_AGAIN = 0.5  # the same, if it aided that city last year too
WARY = 1.5  # times the defence of a city that was sacked last year
PLUNDER = 20  # florins for each of a sacked city's points
RAID_GLORY, LESSER_RAID_GLORY = 3, 1  # the second for sacking a city with fewer points
# A sack takes one part in so many of a city's florins, of its spare land, and of its merchants.
FLORINS_TAKEN, LAND_TAKEN, MERCHANTS_TAKEN = 4, 3, 4
RAIDERS_REMEMBERED = 5
_RAZED = {Work.MARKET: "markets", Work.MILL: "mills", Work.PALACE: "palace"}  # the first it has


def strength(view: IntrigueView, seat: int) -> int:
    """Return what a ruler's army counts for in a raid."""
    return max(1, round(_army(view, seat) * times(home.powers(view, seat).raids)))


def walls(view: IntrigueView, seat: int) -> float:
    """Return the factor by which fiefs and the herald change a city's defence."""
    return times(home.powers(view, seat).defence)


def aids_again(view: IntrigueView, ally: int, seat: int) -> bool:
    """Say whether a ruler aided this city last year."""
    told = view.reckoning.cities if view.reckoning else ()
    return any((city.seat, city.stance, city.target) == (ally, Stance.AID, seat) for city in told)


def aid(view: IntrigueView, ally: int, seat: int) -> float:
    """Return what a ruler's army counts for in the defence of another's city."""
    return _army(view, ally) * (AIDING_AGAIN if aids_again(view, ally, seat) else AIDING)


def defence(view: IntrigueView, seat: int, guards: bool, aid: float = 0) -> float:
    realm = view.cities[seat].realm
    own = realm.soldiers * (GUARDING if guards else AWAY)
    return (own + aid) * (WARY if realm.raided else 1) * walls(view, seat)


def chance(force: int, defence: float) -> float:
    """Return the chance that this force sacks a city with this defence."""
    return force**2 / (force**2 + defence**2)


def spoils(view: IntrigueView, seat: int, realm: Realm | None = None) -> Spoils:
    """Return what a sack takes from a city with this realm, by default the opening one."""
    city, powers = view.cities[seat], home.powers(view, seat)
    realm = realm or city.realm
    land = int(max(0, realm.land - LEAST_LAND) * times(powers.land_lost)) // LAND_TAKEN
    florins = int(max(0, realm.treasury) * times(powers.florins_lost)) // FLORINS_TAKEN
    return Spoils(
        land, florins, realm.merchants // MERCHANTS_TAKEN, PLUNDER * max(0, home.points(city))
    )


def fief_at_stake(city: City) -> str | None:
    """Return the fief that a sack takes, unless a deal has passed it on."""
    return city.fiefs[-1] if city.fiefs else None


def glory(view: IntrigueView, raider: int, seat: int) -> int:
    """Return the glory that a sack of this city brings the raider."""
    lesser = home.points(view.cities[seat]) < home.points(view.cities[raider])
    usual = LESSER_RAID_GLORY if lesser else RAID_GLORY
    return int(usual * times(home.powers(view, seat).raiders_glory))


def fight(
    view: IntrigueView,
    cities: Sequence[City],
    councils: Mapping[int, Council],
    ride: Ride,
    broken: Sequence[BrokenOath],
    dice: Draws,
) -> tuple[Battle, ...]:
    """Return a battle for each city that anyone rides on. `cities` are as the year left them."""

    def marching(stance: Stance, target: int) -> tuple[int, ...]:
        return tuple(at for at, c in councils.items() if (c.stance, c.target) == (stance, target))

    battles = []
    for seat, council in councils.items():
        raiders, allies = marching(Stance.RAID, seat), marching(Stance.AID, seat)
        peppone, guards = ride.target == seat, council.stance is Stance.GUARD
        if not (raiders or peppone):
            continue
        band = ride.band if peppone else 0
        force = band + sum(strength(view, at) for at in raiders)
        held = defence(view, seat, guards, sum(aid(view, at, seat) for at in allies))
        odds = chance(force, held)
        absent = tuple(o.seat for o in broken if (o.victim, o.promise) == (seat, Promise.AID))
        battle = Battle(
            *(seat, raiders, peppone, allies, force, held, odds, dice.draw() < odds),
            army=_army(view, seat),
            away=not guards,
            wary=view.cities[seat].realm.raided,
            walls=walls(view, seat),
            absent=absent,
        )
        battles.append(_sack(view, battle, cities[seat], band, dice) if battle.sacked else battle)
    return tuple(battles)


def _sack(view: IntrigueView, battle: Battle, city: City, band: int, dice: Draws) -> Battle:
    """Return the battle with what the city loses. Its fief goes to whoever brought most men."""
    held = [fief for fief in view.cities[battle.city].fiefs if fief in city.fiefs]
    men: dict[int | None, int] = {None: band, **{at: strength(view, at) for at in battle.raiders}}
    return battle._replace(
        spoils=spoils(view, battle.city, city.realm),
        razed=next((what for what in _RAZED if works.owned(city.realm, what)), None),
        fief=held[-1] if held else None,
        taker=max(men, key=lambda at: (men[at], dice.draw())) if held else None,
    )


def _army(view: IntrigueView, seat: int) -> int:
    return view.cities[seat].realm.soldiers


def share(battle: Battle, men: int) -> Spoils:
    """Return the part of a battle's spoils that falls to so much of the attackers' force."""
    return Spoils(*(each * men // battle.force for each in battle.spoils))


def settle(view: IntrigueView, battles: Iterable[Battle], accounts: Accounts) -> None:
    """Enter what the battles cost and bring to the cities: first at home, and then abroad."""
    by_city = {battle.city: battle for battle in battles}
    for seat, city in enumerate(accounts.cities):
        accounts.cities[seat] = _marked(city, by_city.get(seat))
    for seat, battle in by_city.items():
        land, florins, merchants, _ = battle.spoils
        fallen = _army(view, seat) // 10
        lost = Gains(-florins, -land, glory=-1, merchants=-merchants, soldiers=-fallen)
        held = Gains(glory=0 if battle.allies else 1)  # or a friend could hand over glory
        accounts.gain(seat, Source.DEFENCE, lost if battle.sacked else held)
        if battle.fief:
            accounts.lose(seat, Source.DEFENCE, battle.fief)
    for battle in by_city.values():
        for ally in () if battle.sacked else battle.allies:
            accounts.gain(ally, Source.AID, Gains(glory=1))
        for raider in battle.raiders:
            accounts.gain(raider, Source.RAID, _raid(view, battle, raider))
        if battle.fief and battle.taker is not None:
            accounts.win(battle.taker, Source.RAID, battle.fief)


def _marked(city: City, battle: Battle | None) -> City:
    """Return the city with what is razed gone, and with the memory of who attacked it."""
    changes: dict[str, Any] = {"raided": bool(battle and battle.sacked)}
    if battle and battle.razed:
        changes[_RAZED[battle.razed]] = works.owned(city.realm, battle.razed) - 1
    raiders = (*city.raiders, *(battle.raiders if battle else ()))[-RAIDERS_REMEMBERED:]
    return city._replace(realm=city.realm._replace(**changes), raiders=raiders)


def _raid(view: IntrigueView, battle: Battle, raider: int) -> Gains:
    if not battle.sacked:
        return Gains(soldiers=-(_army(view, raider) // 5))
    land, florins, merchants, plunder = share(battle, strength(view, raider))
    won, fallen = glory(view, raider, battle.city), _army(view, raider) // 10
    return Gains(florins + plunder, land, won, merchants=merchants, soldiers=-fallen)


def pay_peppone(
    peppone: Peppone, ride: Ride, battle: Battle, purses: Mapping[int, int], accounts: Accounts
) -> Peppone:
    """Return Peppone with his share. Its florins go to those whose purses he kept, if any."""
    taken = share(battle, ride.band)
    florins = taken.florins + taken.plunder
    for seat, purse in purses.items():
        accounts.gain(seat, Source.PEPPONE, Gains(florins=florins * purse // ride.paid))
    return Peppone(peppone.land + taken.land, peppone.purse + (ride.paid or florins))

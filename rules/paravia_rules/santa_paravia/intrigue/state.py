"""The state of a game: what everyone sees, and what each ruler keeps secret."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from paravia_rules.dice import Dice
from paravia_rules.santa_paravia.events import Cause
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Realm, Season, Work

T = TypeVar("T")
FIRST_COUNCIL = 1402


class Stance(StrEnum):
    GUARD = "guard"
    RAID = "raid"
    AID = "aid"


class Council(NamedTuple):
    """A council's orders are one stance, and perhaps one purse for Peppone."""

    stance: Stance = Stance.GUARD
    target: int | None = None  # the seat that is raided or aided
    purse: int = 0
    against: int | None = None  # the seat that Peppone is paid to ride on


class City(NamedTuple):
    """A city is one seat's opening figures. Its realm is `raided` if it was sacked last year."""

    realm: Realm = Realm()
    season: Season = Season()
    glory: int = 0
    past_justice: tuple[int, ...] = ()  # of the years that still count towards the title
    raiders: tuple[int, ...] = ()  # the seats that have raided it lately, the latest last


class Peppone(NamedTuple):
    land: int = 10_000
    purse: int = 0


class Arrivals(NamedTuple):
    serfs: int = 0
    merchants: int = 0
    nobles: int = 0
    clergy: int = 0


class CityYear(NamedTuple):
    """This is what everyone is told of one ruler's year. It leaves out florins and bribes."""

    seat: int
    fed: int  # percent of the demand
    built: tuple[int, ...]  # of each `Work`, in its order
    bankrupt: bool
    appeal: float
    arrivals: Arrivals
    stance: Stance
    target: int | None
    points: int  # after the battles
    promoted: int | None  # the new rank
    death: Cause | None


class Ride(NamedTuple):
    """A ride is Peppone's choice for a year: where he goes, with how many, and for how much."""

    target: int
    band: int
    paid: int


class Spoils(NamedTuple):
    land: int = 0
    florins: int = 0
    merchants: int = 0
    plunder: int = 0  # florins that the attackers get besides the city's own


class Battle(NamedTuple):
    city: int
    raiders: tuple[int, ...]
    peppone: bool  # whether he is among the attackers
    allies: tuple[int, ...]
    force: int
    defence: float
    chance: float  # of a sack
    sacked: bool
    spoils: Spoils = Spoils()
    razed: Work | None = None  # of which the city lost one


class Reckoning(NamedTuple):
    year: int
    cities: tuple[CityYear, ...]  # of the rulers who were alive
    ride: Ride | None
    battles: tuple[Battle, ...]


class Payment(NamedTuple):
    year: int
    seat: int
    florins: int
    against: int


class OwnYear(NamedTuple):
    """This is one ruler's year so far, which no other may know."""

    seat: int
    realm: Realm
    whim: int  # seeds the adviser's dice, so that nobody at the table can foresee them
    released: int = 0
    bankrupt: bool = False
    council: Council = Council()
    reopened: int = 0  # times this year
    draws: int = 0


class IntrigueView(NamedTuple):
    level: int
    years: int | None
    year: int
    cities: tuple[City, ...]
    phases: tuple[Phase, ...]  # by seat; that of a dead ruler, or after the end, is OVER
    peppone: Peppone = Peppone()
    reckoning: Reckoning | None = None  # of last year
    order: tuple[int, ...] = ()  # the seats, best first, once the game is over
    payments: tuple[Payment, ...] = ()  # the purses that Peppone kept, once the game is over
    own: OwnYear | None = None  # only in one seat's view

    @property
    def round(self) -> int:
        return self.year - FIRST_YEAR + 1

    @property
    def living(self) -> list[int]:
        return [seat for seat, city in enumerate(self.cities) if city.realm.alive]

    @property
    def awaited(self) -> list[int]:
        done = Phase.SEALED, Phase.OVER
        return [seat for seat, phase in enumerate(self.phases) if phase not in done]

    @property
    def has_council(self) -> bool:
        return self.year >= FIRST_COUNCIL


class IntrigueState(NamedTuple):
    public: IntrigueView
    key: bytes  # seeds every stream of dice after the start
    death_years: tuple[int, ...]
    own_years: tuple[OwnYear, ...] = ()
    payments: tuple[Payment, ...] = ()

    def dice(self, stream: str, used: int = 0) -> Dice:
        """Return one of this year's streams, which no draw from another can disturb."""
        return Dice(self.key, used, f"{stream} {self.public.year} ".encode())

    def with_year(self, own: OwnYear, phase: Phase) -> "IntrigueState":
        public = self.public
        if phase is not public.phases[own.seat]:
            public = public._replace(phases=replaced(public.phases, own.seat, phase))
        return self._replace(public=public, own_years=replaced(self.own_years, own.seat, own))


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])

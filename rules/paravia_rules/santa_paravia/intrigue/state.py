"""The state of a game: what everyone sees, and what each ruler keeps secret."""

from enum import StrEnum, auto
from typing import NamedTuple, TypeVar

from paravia_rules.dice import Dice
from paravia_rules.santa_paravia.events import Cause
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Realm, Season, Work

T = TypeVar("T")
FIRST_HERALD, FIRST_COUNCIL = 1401, 1402
REVISION = 2


class Stance(StrEnum):
    GUARD = "guard"
    RAID = "raid"
    AID = "aid"


class Council(NamedTuple):
    """A council's orders are one stance, and perhaps florins for Peppone, the sale and a danger."""

    stance: Stance = Stance.GUARD
    target: int | None = None  # the seat that is raided or aided
    purse: int = 0
    against: int | None = None  # the seat that Peppone is paid to ride on
    bid: int = 0
    sent: int = 0  # against a common danger


class City(NamedTuple):
    """A city is one seat's opening figures. Its realm is `raided` if it was sacked last year."""

    realm: Realm = Realm()
    season: Season = Season()
    glory: int = 0
    past_justice: tuple[int, ...] = ()  # of the years that still count towards the title
    raiders: tuple[int, ...] = ()  # the seats that have raided it lately, the latest last
    home: str | None = None  # the fief that it cannot lose
    fiefs: tuple[str, ...] = ()  # its others, the latest last
    revision: int = 1  # of the rules by which its points are counted

    @property
    def all_fiefs(self) -> tuple[str, ...]:
        return (self.home, *self.fiefs) if self.home else self.fiefs


class Peppone(NamedTuple):
    land: int = 10_000
    purse: int = 0


class Arrivals(NamedTuple):
    serfs: int = 0
    merchants: int = 0
    nobles: int = 0
    clergy: int = 0


class Gains(NamedTuple):
    """These are changes in a city's figures. A loss is negative."""

    florins: int = 0
    land: int = 0
    glory: int = 0
    serfs: int = 0
    merchants: int = 0
    nobles: int = 0
    clergy: int = 0
    soldiers: int = 0


# The figure of a realm that each of the gains changes. Glory is the city's.
FIGURES = {name: name for name in Gains._fields if name != "glory"} | {"florins": "treasury"}


class Source(StrEnum):
    """These are the ways to gain or lose at a reckoning, in their order."""

    FIEFS = auto()  # what they bring each year
    TOLLS = auto()
    DEALS = auto()
    OATHS = auto()  # glory lost, and prices returned by or to this ruler
    SALE = auto()
    PURSE = auto()  # that Peppone kept
    DEFENCE = auto()
    AID = auto()
    RAID = auto()
    PEPPONE = auto()  # the florins from a sack that this ruler paid for
    SENT = auto()
    HERALD = auto()


class Item(NamedTuple):
    source: Source
    gains: Gains = Gains()
    fiefs_won: tuple[str, ...] = ()
    fiefs_lost: tuple[str, ...] = ()


class Terms(NamedTuple):
    """This is what one side puts into a deal. Peace binds both, whichever side names it."""

    florins: int = 0
    fief: str | None = None
    peace: int = 0  # years, counting this one
    aid: bool = False  # this year

    @property
    def has_goods(self) -> bool:
        return bool(self.florins) or self.fief is not None


class Status(StrEnum):
    OPEN = auto()
    STRUCK = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    BROKEN = auto()


class Deal(NamedTuple):
    year: int
    seat: int  # who offered it
    to: int
    gives: Terms
    asks: Terms
    number: int  # counts this year's offers from `seat` to `to`
    status: Status = Status.OPEN

    @property
    def seats(self) -> tuple[int, int]:
        return self.seat, self.to

    @property
    def peace(self) -> int:
        return max(self.gives.peace, self.asks.peace)

    @property
    def until(self) -> int:
        """The last year of its peace. Without a peace, that is the year before its own."""
        return self.year + self.peace - 1

    @property
    def has_promise(self) -> bool:
        return bool(self.peace) or self.gives.aid or self.asks.aid

    @property
    def is_gift(self) -> bool:
        return self.asks == Terms() and not self.has_promise

    def other(self, seat: int) -> int:
        return self.to if seat == self.seat else self.seat

    def given_by(self, seat: int) -> Terms:
        return self.gives if seat == self.seat else self.asks

    def binds(self, seat: int) -> bool:
        """Say whether this ruler has put their side into it, and has not had it back."""
        if self.status is Status.OPEN:
            return seat == self.seat
        return self.status is Status.STRUCK and seat in self.seats


class Peace(NamedTuple):
    seats: tuple[int, int]
    until: int  # its last year


class Promise(StrEnum):
    PEACE = auto()
    AID = auto()
    PURSE = auto()  # a peace, broken by paying Peppone, and known once his books are opened


class BrokenOath(NamedTuple):
    year: int
    seat: int
    victim: int
    promise: Promise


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
    fief: str | None = None  # that the city lost
    taker: int | None = None  # of that fief, or None for Peppone
    # The rest say what the defence was made of.
    army: int = 0
    away: bool = False
    wary: bool = False  # since it was sacked last year
    walls: float = 1  # the factor from its fiefs and the herald
    absent: tuple[int, ...] = ()  # the seats that had promised aid, and did not come


class Sale(NamedTuple):
    fief: str
    buyer: int | None = None  # with no bid, the fief leaves the game
    price: int = 0
    bids: int = 0


class Awarded(NamedTuple):
    seat: int
    gains: Gains


class HeraldOutcome(NamedTuple):
    herald: str
    awarded: tuple[Awarded, ...]
    sent: int  # by all together, against a common danger
    needed: int  # to avert it, or 0 if there was none


class Payment(NamedTuple):
    year: int
    seat: int
    florins: int
    against: int
    at_peace: bool = False  # whether the two had sworn peace


class Reckoning(NamedTuple):
    year: int
    cities: tuple[CityYear, ...]  # of the rulers who were alive
    ride: Ride | None
    battles: tuple[Battle, ...]
    sale: Sale | None = None
    deals: tuple[Deal, ...] = ()  # struck this year, without their florins
    broken: tuple[BrokenOath, ...] = ()
    herald: HeraldOutcome | None = None
    books: tuple[Payment, ...] = ()  # every purse so far, if the herald opened Peppone's books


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
    own: OwnYear | None = None  # only in one seat's view, less the florins that are set aside
    deals: tuple[Deal, ...] = ()  # only in one seat's view: its offers this year, and its deals
    herald: str | None = None
    next_herald: str | None = None
    for_sale: str | None = None
    next_for_sale: str | None = None
    peaces: tuple[Peace, ...] = ()  # that have been made public, and still hold
    broken: tuple[BrokenOath, ...] = ()  # in the whole game

    @property
    def seat(self) -> int:
        assert self.own, "only a seat's own view has an order to give"
        return self.own.seat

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
    deals: tuple[Deal, ...] = ()  # this year's offers, and all that were ever struck
    fiefs: tuple[str, ...] = ()  # the deck, with the next to be shown first
    heralds: tuple[str, ...] = ()  # likewise
    fixed_deck: bool = False  # a fief that Peppone takes goes under the deck, and not on top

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

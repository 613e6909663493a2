"""The herald's deck. To add a piece of news, add it here. Stored games name it by its key."""

from enum import StrEnum, auto
from typing import NamedTuple

from paravia_rules.santa_paravia.intrigue.powers import Powers
from paravia_rules.santa_paravia.intrigue.state import FIGURES, FIRST_COUNCIL, FIRST_HERALD, Gains
from paravia_rules.santa_paravia.italy import Realm


class Kind(StrEnum):
    PRIZE = auto()
    HARDSHIP = auto()
    BOON = auto()
    WAR = auto()
    DANGER = auto()


class Who(StrEnum):
    """These are the rulers whom a piece of news can single out. Those who tie all count."""

    EVERYONE = auto()
    MOST_MILLS = auto()  # built this year, like the next two
    MOST_PALACE = auto()
    MOST_CATHEDRAL = auto()
    MOST_SOLDIERS = auto()  # raised this year
    MOST_LAND = auto()  # bought this year
    BEST_FED = auto()
    ILL_FED = auto()  # with less than `WELL_FED`
    HIGH_DUTIES = auto()  # with customs and sales tax together above `FAIR_DUTIES`
    MOST_POINTS = auto()  # at the opening, like the next
    FEWEST_POINTS = auto()
    RAIDERS = auto()
    SENT_MOST = auto()
    SENT_LEAST = auto()


WELL_FED, FAIR_DUTIES = 180, 25  # percent


class Award(NamedTuple):
    who: Who
    gains: Gains
    percent: bool = False  # whether the gains are in percent of what the city has

    def gains_for(self, realm: Realm) -> Gains:
        if not self.percent:
            return self.gains
        parts = self.gains._asdict()
        return Gains(**{k: int(getattr(realm, of) * parts[k] / 100) for k, of in FIGURES.items()})


class Herald(NamedTuple):
    name: str
    news: str  # as players read it, in at most 72 characters
    kind: Kind
    awards: tuple[Award, ...] = ()  # made at the reckoning; in a danger, only if it is averted
    powers: Powers = Powers()  # of every city, for the year
    band: int = 0  # the change in Peppone's band, in percent
    opens_books: bool = False
    need: int = 0  # the florins that avert a danger, for each ruler and each year since 1400
    failing: tuple[Award, ...] = ()  # made if the florins sent fall short
    from_year: int = FIRST_HERALD  # before which no city could afford what it is about

    def fits(self, year: int) -> bool:
        needs_council = self.kind in (Kind.WAR, Kind.DANGER)
        return year >= max(self.from_year, FIRST_COUNCIL if needs_council else FIRST_HERALD)


def _prize(name: str, news: str, who: Who, gains: Gains, from_year: int = FIRST_HERALD) -> Herald:
    return Herald(name, news, Kind.PRIZE, (Award(who, gains),), from_year=from_year)


def _danger(name: str, news: str, *failing: Award) -> Herald:
    thanks = Award(Who.SENT_MOST, Gains(glory=1))
    return Herald(name, news, Kind.DANGER, (thanks,), need=60, failing=failing)


HERALDS = {
    "jubilee": _prize(
        "A jubilee",
        "Whoever builds most cathedral gains 2 glory.",
        Who.MOST_CATHEDRAL,
        Gains(glory=2),
        from_year=1406,
    ),
    "emperor": _prize(
        "The Emperor's visit",
        "Whoever builds most palace gains 2 glory and 3 nobles.",
        Who.MOST_PALACE,
        Gains(glory=2, nobles=3),
        from_year=1405,
    ),
    "wool": _prize(
        "The wool guild",
        "Whoever builds most mills gains 1 glory and 80 merchants.",
        Who.MOST_MILLS,
        Gains(glory=1, merchants=80),
        from_year=1403,
    ),
    "tournament": _prize(
        "A tournament",
        "Whoever raises most soldiers gains 2 glory.",
        Who.MOST_SOLDIERS,
        Gains(glory=2),
    ),
    "survey": _prize(
        "The great survey",
        "Whoever buys most land gains 2,500 hectares more.",
        Who.MOST_LAND,
        Gains(land=2500),
    ),
    "feast": _prize(
        "A feast year",
        "Whoever feeds their city best gains 2 glory.",
        Who.BEST_FED,
        Gains(glory=2),
    ),
    "plague": Herald(
        "Plague",
        f"A city that is fed under {WELL_FED}% loses a third of its merchants.",
        Kind.HARDSHIP,
        (Award(Who.ILL_FED, Gains(merchants=-33), percent=True),),
    ),
    "riots": Herald(
        "Bread riots",
        f"Customs and sales tax above {FAIR_DUTIES}% in all cost 2 glory and 40 merchants.",
        Kind.HARDSHIP,
        (Award(Who.HIGH_DUTIES, Gains(glory=-2, merchants=-40)),),
    ),
    "envy": Herald(
        "The Pope's displeasure",
        "Whoever opens the year with most points loses 2 glory.",
        Kind.HARDSHIP,
        (Award(Who.MOST_POINTS, Gains(glory=-2)),),
    ),
    "blight": Herald(
        "Blight", "Every harvest is halved.", Kind.HARDSHIP, powers=Powers(harvest=-50)
    ),
    "smugglers": Herald(
        "Smugglers", "Sales tax brings half as much.", Kind.HARDSHIP, powers=Powers(sales_tax=-50)
    ),
    "masons": Herald(
        "Masons from Como",
        "Palace and cathedral cost a quarter less.",
        Kind.BOON,
        powers=Powers(palace_cost=-25, cathedral_cost=-25),
        from_year=1405,
    ),
    "estates": Herald(
        "Estates for sale", "Land costs a third less.", Kind.BOON, powers=Powers(land_cost=-33)
    ),
    "venice": Herald(
        "Famine in Venice", "Grain sells for double.", Kind.BOON, powers=Powers(grain_pay=100)
    ),
    "legacy": Herald(
        "A legacy",
        "Whoever opens the year with fewest points inherits 3,000 florins.",
        Kind.BOON,
        (Award(Who.FEWEST_POINTS, Gains(florins=3000)),),
    ),
    "truce": Herald(
        "A truce of the Church",
        "Whoever raids loses 2 glory.",
        Kind.WAR,
        (Award(Who.RAIDERS, Gains(glory=-2)),),
    ),
    "company": Herald(
        "A free company", "Soldiers cost half as much.", Kind.WAR, powers=Powers(soldiers_cost=-50)
    ),
    "cannon": Herald("Cannon", "Every defence is halved.", Kind.WAR, powers=Powers(defence=-50)),
    "floods": Herald("Floods", "Every raid is half as strong.", Kind.WAR, powers=Powers(raids=-50)),
    "ballads": Herald(
        "A year of ballads",
        "Whoever raids gains 1 glory, win or lose.",
        Kind.WAR,
        (Award(Who.RAIDERS, Gains(glory=1)),),
    ),
    "swiss": Herald("Peppone hires the Swiss", "His band is doubled.", Kind.WAR, band=100),
    "books": Herald(
        "Peppone's clerk talks",
        "All learn who has paid Peppone, this year included.",
        Kind.WAR,
        opens_books=True,
    ),
    "french": _danger(
        "The French march south",
        "If too little is sent, all lose 500 hectares, and the meanest 2,000.",
        Award(Who.EVERYONE, Gains(land=-500)),
        Award(Who.SENT_LEAST, Gains(land=-1500)),
    ),
    "crusade": _danger(
        "The Pope calls a crusade",
        "If too little is sent, all lose 1 glory, and the meanest 3.",
        Award(Who.EVERYONE, Gains(glory=-1)),
        Award(Who.SENT_LEAST, Gains(glory=-2)),
    ),
    "corsairs": _danger(
        "Corsairs",
        "If too little is sent, all lose 20 merchants, and the meanest 100.",
        Award(Who.EVERYONE, Gains(merchants=-20)),
        Award(Who.SENT_LEAST, Gains(merchants=-80)),
    ),
}

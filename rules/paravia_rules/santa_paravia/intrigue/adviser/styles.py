"""The styles in which computer rulers play. The values were found by trial in the arena."""

from enum import StrEnum, auto
from functools import cache
from math import inf
from typing import NamedTuple

from paravia_rules.game import Strength


class Character(StrEnum):
    BANKER = auto()
    SOLDIER = auto()
    BISHOP = auto()
    SCHEMER = auto()
    NEIGHBOUR = auto()


class Style(NamedTuple):
    """A style is the choices that a ruler weighs, and the weights. The defaults are `normal`."""

    feeds: tuple[int, ...] = (100, 130, 160)  # percent of the demand
    duties: tuple[tuple[int, int, int], ...] = (  # customs, sales tax and income tax
        (0, 25, 0),
        (0, 45, 0),
        (35, 10, 0),
        (25, 50, 0),
        (100, 10, 0),
    )
    justice: int = 1
    fair_within: int = 0  # points from the crown, where a harsher justice becomes very fair
    interest: float = 0.24  # by which a florin now is worth more than one next year
    settlers: float = 1.05  # times their worth
    # Each of these multiplies the worth of a road.
    market: float = 0.85
    mill: float = 1
    palace: float = 0.95
    cathedral: float = 1.05
    land: float = 1.15
    cheap_grain: float = 0  # the price below which grain is stored for next year
    land_traded: int = 2000  # the most hectares in a year
    patience: float = 0.7  # a work is bought if it is this good beside one that costs too much
    army: float = 2  # times the rivals' median army, raised before anything is built
    recruits: float = 26  # the army is kept below so many for each year begun
    disarms: float = 1.7  # years from the likely end, after which no soldiers are raised
    boldness: float = -500  # florins added to the worth of a raid
    helpfulness: float = 400  # florins added to the worth of aid
    caprice: int = 1200  # the most florins that chance adds to the worth of a stance
    bid: float = 0.48  # of a fief's worth
    keenness: float = 0.45  # the chance of keeping florins back from the works for a bid
    public_spirit: float = 1  # times a fair share of what averts a danger
    offers: int = 1  # the rivals with whom a deal is weighed each year
    margin: float = 60  # the florins that a deal must gain
    treachery: float = 0  # the chance in a year of being ready to break an oath
    # The rest are for a table of six, and grow at a smaller one.
    bribes: float = 0.1  # the chance of a bribe in a year with no cause for one
    bribes_with_cause: float = 0.5  # when Peppone threatens, or a rival is near the crown
    purse: float = 0.035  # of the year's taxes


STYLES = {
    Strength.EASY: Style(
        feeds=(120,),
        duties=((25, 10, 5),),
        justice=2,
        land_traded=0,
        army=0.7,
        caprice=3000,
        bid=0.35,
        margin=0,
        bribes_with_cause=0.2,
    ),
    Strength.NORMAL: Style(),
    Strength.HARD: Style(
        feeds=(100, 115, 130, 160, 190, 230),
        duties=(
            *((0, sales, 0) for sales in (10, 20, 30, 40, 50)),
            *((customs, 0, 0) for customs in (20, 35, 50)),
            (15, 50, 0),
            (30, 50, 0),
            (50, 20, 0),
            (100, 10, 0),
        ),
        caprice=300,
        offers=2,
        cheap_grain=75,
        settlers=1.15,
        land=1.45,
        mill=1.1,
        interest=0.27,
        recruits=29,
        army=2.5,
        keenness=0.55,
        bid=0.65,
        disarms=2.4,
        boldness=-800,
        bribes=0.3,
        purse=0.055,
        helpfulness=200,
        bribes_with_cause=0.9,
    ),
}

# A character multiplies some weights of a style, and has a treachery of its own.
_LEANINGS: dict[Character, tuple[dict[str, float], float]] = {
    Character.BANKER: (
        {"mill": 1.3, "market": 1.1, "keenness": 1.7, "margin": 2, "recruits": 0.95},
        0.25,
    ),
    Character.SOLDIER: ({"land": 1.1, "recruits": 1.05, "boldness": 0.6, "helpfulness": 0}, 0.4),
    Character.BISHOP: (
        {"cathedral": 1.3, "public_spirit": 1.3, "recruits": 0.95, "helpfulness": 1.5},
        0,
    ),
    Character.SCHEMER: ({"palace": 1.3, "bribes": 2, "public_spirit": 0.7}, 0.8),
    Character.NEIGHBOUR: ({"land": 1.2, "margin": 0.5, "helpfulness": 1.5}, 0),
}
FAITHFUL = tuple(character for character, (_, treachery) in _LEANINGS.items() if not treachery)
NEVER = -inf  # a worth that rules an order out


@cache
def in_character(style: Style, character: Character) -> Style:
    factors, treachery = _LEANINGS[character]
    weights = {name: getattr(style, name) * factor for name, factor in factors.items()}
    return style._replace(treachery=treachery)._replace(**weights)

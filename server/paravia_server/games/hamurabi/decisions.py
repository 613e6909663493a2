"""What a ruler of Sumer is playing for, what each question decides, and which answers are safe."""

from paravia_protocol.blocks import Block, Fact, Facts, Goal, Prose, Role, prose
from paravia_rules.hamurabi import steward
from paravia_rules.hamurabi.adviser import LEAST_ACRES, MOST_STARVED, most_acres
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, ACRES_A_PERSON, City, Question
from paravia_rules.hamurabi.editions import Edition
from paravia_rules.hamurabi.year import RATINGS, acres_a_head
from paravia_server.screens.asking import asking
from paravia_server.screens.words import number, some

_TRADE = "Land is paid for in grain, which is also your food and seed."
QUESTIONS = {
    Question.BUY: ("Will you buy or sell land?", _TRADE),
    Question.SELL: ("Will you sell land?", _TRADE),
    Question.FEED: (
        "How well will you feed the city?",
        "Whoever is not fed starves. What is left is your seed.",
    ),
    Question.PLANT: (
        "How many acres will you plant?",
        "The harvest is next year's food. Rats may eat what you keep.",
    ),
    Question.CONTINUE: ("Will you rule another year?", "A reign that is ended cannot be resumed."),
}


def goal(rules: Edition, city: City) -> Goal:
    acres = f"{acres_a_head(city):,.1f} acres a head"
    if rules.term is None:
        return Goal("Make the city grow", (some(city.people, "person", "people"), acres))
    aim = f"End with {LEAST_ACRES} acres a head, at most {MOST_STARVED}% starved"
    figures = f"year {city.year} of {rules.term}", acres, f"{city.average_starved:.1f}% starved"
    return Goal(aim, figures, city.year - 1, rules.term, tuple(range(1, rules.term)))


def ratings(rules: Edition) -> list[Block]:
    """Say how a reign is judged, since Sumer has no points."""
    if rules.term is None:
        return [prose("This edition has no points and no rating.", code="points")]
    names = "To escape disgrace", "For a fair rating", "For the best"
    facts = [
        Fact(name, str(acres), f"acres a head, and at most {starved}% starved a year")
        for name, (starved, acres, _) in zip(names, RATINGS, strict=True)
    ]
    told = prose("There are no points. The reign is rated when it ends.", code="points")
    return [told, Facts(tuple(facts[::-1]))]


def decision(city: City) -> list[Block]:
    assert city.asks
    store = Fact("In store", number(city.bushels), "bushels of grain")
    people = f"bushels for {some(city.people, 'person', 'people')}"
    food = Fact("Food needed", number(steward.demand(city)), people)
    land = Fact("Your land", number(city.acres), "acres")
    facts = [store, food, land]
    if city.asks in (Question.BUY, Question.SELL):
        facts.append(Fact("Price of land", number(city.price or 0), "bushels an acre"))
    if city.asks is Question.PLANT:
        facts = [store, land, Fact("Each person tends", str(ACRES_A_PERSON), "acres")]
    return [*asking(*QUESTIONS[city.asks]), Facts(tuple(facts))]


def safe_trade(rules: Edition, city: City) -> int:
    """Return the most acres to buy that leave food and seed. If negative, so many must be sold."""
    return max(rules.acres_kept, most_acres(rules, city, steward.demand(city))) - city.acres


def shortage(rules: Edition, city: City) -> list[Prose]:
    """Warn, while land can still be sold, that the store will not both feed and sow."""
    if city.asks not in (Question.BUY, Question.SELL) or (acres := safe_trade(rules, city)) >= 0:
        return []
    needs = "food" if city.year == rules.term else "food and seed"
    text = f"The store is short of {needs}. The steward would sell {some(-acres, 'acre')}."
    return [prose(text, role=Role.BAD, code="store_short")]


def seed_warning(rules: Edition, city: City, bushels: float, acres: int) -> list[Prose]:
    """Warn if these bushels, left when the people have eaten, would not sow these acres."""
    sown, wanted = int(bushels) * ACRES_A_BUSHEL, min(acres, city.people * ACRES_A_PERSON)
    if city.year == rules.term or sown + ACRES_A_BUSHEL > wanted:
        return []
    text = "Too little seed would be left to sow your land, so next year may be hungry."
    return [prose(text, role=Role.BAD, code="seed_short")]

"""The instructions of `intrigue`. Their figures are the rules' own."""

from paravia_protocol.blocks import Block, Glossary, hint, prose
from paravia_rules.santa_paravia.intrigue import battles, home, peppone, roads
from paravia_rules.santa_paravia.intrigue.powers import Powers
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL, FIRST_HERALD
from paravia_rules.santa_paravia.italy import LEAST_LAND, MOST_A_TERM, Phase, Work
from paravia_rules.santa_paravia.works import COST, PLATOON
from paravia_server.games.santa_paravia.briefing import lesson
from paravia_server.games.santa_paravia.intrigue.dealing import manual as deal_manual
from paravia_server.games.santa_paravia.intrigue.roads import uses
from paravia_server.screens.manual import more_help
from paravia_server.screens.words import some

LAND = f"{roads.HECTARES_A_POINT:,} hectares above {LEAST_LAND:,}"


def _work(what: Work) -> tuple[str, str]:
    use = uses(Powers())[what]
    if what not in roads.ROADS:
        price = COST[what] * home.SOLDIERS_PRICE // 100
        return what, f"{price:,} florins for {PLATOON}. They earn no points, but {use}."
    points, most = roads.ROADS[what]
    worth = f"{some(points, 'point')} each for the first {most}"
    return what, f"{COST[what]:,} florins, and {worth}. Each {use}."


WORKS = Glossary(tuple(map(_work, Work)))
INSTRUCTIONS = (
    prose(
        "Everyone rules the same year at once, in secret: market, taxes, works, and from "
        f"{FIRST_COUNCIL} a council. Settlers go to the best fed and least taxed cities. Points "
        "win titles, and the first to be crowned wins. Your fiefs give you powers, and the herald "
        "tells each year's news a year ahead. At the council you choose one stance:"
    ),
    Glossary(
        (
            ("guard", "your army defends your city at its best"),
            ("raid", "it attacks a rival for spoils and a fief, and your own gate is weak"),
            ("aid", "it defends a rival's, and your own gate is weak"),
            ("bribe", "besides: Peppone rides on whomever most is offered against"),
            ("bid", "besides: the best secret bid buys this year's fief"),
        )
    ),
    prose(
        "When all have sealed their year, the reckoning tells what came of it.",
        hint('Type "raid RULER", "bribe N RULER" or "bid N", and "done" to seal.'),
        hint("Any key shows the whole reckoning at once."),
    ),
    more_help("points", "fiefs", "herald", "council", "deals", "peppone", "settlers"),
)
TOPICS: dict[str, tuple[Block, ...]] = {
    "intrigue": INSTRUCTIONS,
    "points": (
        prose("There are several roads to the crown, and you need not take them all."),
        Glossary(
            (
                *WORKS.entries,
                ("land", f"A point for every {LAND}. A sack takes some."),
                ("fiefs", f"{roads.FIEF_POINTS} points for each but your home fief."),
                ("glory", "A point each, from battles and the herald."),
            )
        ),
        prose(
            "Every 5,000 florins, 2,000 serfs, 50 merchants, 10 clergy and 5 nobles is a point "
            f"too, and public works as a whole earn some. None of these gives more than "
            f"{MOST_A_TERM}, nor do land and glory.",
            hint('"points" shows where yours come from.'),
        ),
        prose("Points win titles, and harsh justice costs them. A title is never lost."),
    ),
    "works": (
        WORKS,
        prose(
            f"Each further one of a kind in a year costs {home.SURCHARGE}% more, and a fief or the "
            "herald may change the price. A sack razes a market, or else a mill, or else a palace "
            "stage, but never the cathedral.",
            hint('"build market max" stops where the points do.'),
        ),
    ),
    "fiefs": (
        prose(
            "A fief is a place with one power. Each city has a home fief, which it cannot lose. "
            f"Any other is worth {roads.FIEF_POINTS} points.",
            hint('"fiefs" lists them all.'),
        ),
        prose(
            f"From {FIRST_COUNCIL} one is for sale each year, and is shown the year before. "
            "A bid at the council is secret. The best bid pays and takes it, and the others cost "
            "nothing. A palace makes a bid count for more. A tie goes to the ruler with fewer "
            "points."
        ),
        prose(
            "A sack takes the fief that the city gained last, for the attacker who brought most "
            "men. If that is Peppone, he puts it up for sale."
        ),
    ),
    "herald": (
        prose(
            f"From {FIRST_HERALD} each year has one piece of news for all: a prize, a hardship, a "
            "bargain or a change in war. It is announced the year before, so you can prepare. "
            "Prizes and losses come at the reckoning, before titles.",
            hint('"herald" tells the news.'),
        ),
        prose(
            "Some news is a common danger. At the council each ruler may send florins in "
            "secret, which are spent whatever comes. If the sum falls short everyone suffers, and "
            "the meanest, who sent least, suffers most."
        ),
    ),
    "council": (
        prose(
            f"A city's army counts for {battles.GUARDING:.0%} in its defence if its ruler guards, "
            f"and {battles.AWAY:.0%} if not. An army that aids it counts for {battles.AIDING:.0%}, "
            f"or {battles.AIDING_AGAIN:.0%} if it did so last year too. If the city was sacked "
            f"last year, all that counts {battles.WARY:g} times. Attackers add up, and sack it "
            "with a chance of their square over the sum of both squares. Armies are as the year "
            "opened."
        ),
        prose(
            "A sacked city loses land, florins, merchants, a building, a glory and its latest "
            f"fief. The attackers share the spoils by force, with {battles.PLUNDER} florins of "
            f"plunder for each of its points. Each gains {battles.RAID_GLORY} glory, or "
            f"{battles.LESSER_RAID_GLORY} if it had fewer points than they. A city that holds "
            "gains a glory, or its allies do if it had any. The raiders lose a fifth of their men."
        ),
        prose(
            "The council's table gives the odds of your army alone, if that ruler is guarding or "
            "away, and the florins, land and fief that it would take. Your own row gives the odds "
            "of the largest force that could come for you."
        ),
        prose(
            "Each glory is a point, up to ten. Battles come before titles, so a table can stop a "
            "crown. Nothing said in talk binds anyone. A sealed council can be reopened.",
            hint('Type "council".'),
        ),
    ),
    "peppone": (
        prose(
            "Baron Peppone rides every year on the ruler against whom most was offered. He keeps "
            "those purses and returns the rest. With no offer, or a tie, he takes the ruler with "
            "most points among those not sacked last year."
        ),
        prose(
            f"His band is {peppone.BAND:g} times the median army, and one more for every "
            f"{peppone.FLORINS_A_RIDER} florins that he keeps. If he sacks the city, those who "
            "paid him share in his florins. He tells the price at once, and the names at the end."
        ),
    ),
    "deals": deal_manual.TOPIC,
    "settlers": (
        prose(
            "One stream of serfs, merchants, nobles and clergy comes each year, and the cities "
            "share it by their appeal. Appeal grows with the grain that you give beyond the "
            "demand, though ever more slowly. It falls with customs and sales tax, twice as fast "
            "with income tax, and by eight times as much for each step of justice."
        ),
        prose(
            f"A city that opens the year at peace with another has {home.PEACE_APPEAL}% more "
            "appeal. A cathedral and some fiefs add to it too."
        ),
    ),
    "market": (
        prose(
            "Release less grain than the demand and there is famine; more draws settlers from "
            "your rivals. At least a fifth of the store must go, and a fifth must stay as seed."
        ),
        prose(
            "Your own trading moves your price: a year's purchases of "
            f"{home.DEPTH['grain']:,} steres or {home.DEPTH['land']:,} hectares double it, and "
            "sales lower it. The bankers lend 10,000 florins a rank, and add half to a debt."
        ),
    ),
    "taxes": (
        prose(
            "Customs run to 100%, sales tax to 50% and income tax to 25%. High rates slow trade, "
            "and send the settlers to your rivals."
        ),
        prose(
            "Justice runs from 1, very fair, to 4, outrageous. Each step brings 300 florins a "
            f"rank and costs a title, by the harshest of your last {home.JUSTICE_YEARS} years."
        ),
    ),
}
TOPICS["raids"] = TOPICS["council"]  # in place of the other editions' page
HELP_WORDS = {
    "council": "soldiers army attack invasion war battle battles odds glory sack",
    "deals": deal_manual.HELP_WORDS,
    "fiefs": "fief bids sale auction power powers",
    "herald": "heralds news danger",
    "peppone": "baron bribes band",
    "settlers": "appeal merchants nobles clergy",
}
LESSONS = {
    Phase.MARKET: lesson(
        "Trade if you wish, then feed the city. Land is worth points.",
        '"feed 100%" meets the demand, and more draws settlers from your rivals.',
    ),
    Phase.TAXES: lesson(
        "The lower your rates, the larger your share of the settlers.", '"done" collects.'
    ),
    Phase.WORKS: lesson(
        "Buildings earn points, and points the crown. Soldiers earn none, but raids begin in "
        f"{FIRST_COUNCIL}.",
        '"help works" says more, and "done" seals your year.',
    ),
}

MAP_KEY = (
    "A solid arrow is a raid, a dotted one aid, and a broken one Peppone. A sacked city burns, and "
    "one whose ruler has sealed this year is gilded or starred."
)

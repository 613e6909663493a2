"""The manual's page on deals. Its figures are the rules' own."""

from paravia_protocol.blocks import Glossary, prose
from paravia_rules.santa_paravia.intrigue import deals, home, oaths
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL
from paravia_server.screens.words import number, some

TOPIC = (
    prose(
        f"From {FIRST_COUNCIL} you may deal at any time, also after sealing. Each side may hold "
        f"florins, a fief that is not a home, aid this year, or up to {deals.MOST_PEACE} years of "
        "peace. Only the two of you know of an offer, and it lapses at the reckoning."
    ),
    Glossary(
        (
            ("offer Bruno 400 for peace", "asks for whatever you leave out"),
            ("sell Bruno quarry for 1500", 'or "buy", or "ask Bruno for aid"'),
            ("give Bruno 200", "needs no answer, and cannot be taken back"),
            ("accept, decline, withdraw", "with the ruler's name, if there are several"),
            ("deals", "what is offered, agreed and broken"),
        ),
        commands=True,
    ),
    prose(
        "Goods bind: they are set aside at once, and change hands before the battles. Promises do "
        "not. Whoever raids during a peace, or withholds aid, is named at the reckoning, loses "
        f"{oaths.OATH_GLORY} glory and returns the price. Paying Peppone against a friend goes "
        "unpunished until his books are opened. A city that opens a year at peace has "
        f"{home.PEACE_APPEAL}% more appeal to settlers."
    ),
    prose(
        f"You have {deals.MOST_OFFERS} offers a year. In a game one ruler may pass another "
        f"{number(deals.MOST_FLORINS)} florins, and nothing to one who is near the crown. That may "
        f"include {some(deals.MOST_FIEFS, 'fief')}, as {number(deals.FIEF_FLORINS)}. In a sale "
        "with no promise, only the difference counts."
    ),
)
HELP_WORDS = "deal offers gift gifts peace truce ally alliance oath oaths promise promises treaty"

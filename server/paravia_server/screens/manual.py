"""The welcome, and the pages of `help` that belong to no one game."""

from collections.abc import Mapping, Sequence

from paravia_protocol.blocks import Block, Glossary, Heading, Role, prose
from paravia_server.screens.scenes import SCENES

WELCOME: Sequence[Block] = (
    prose("P A R A V I A", role=Role.HEADING),
    # Short lines, since the terminal's width is not known yet.
    prose("Santa Paravia and Hamurabi."),
    prose("Give your name, or a new one to join."),
    prose('"watch" needs no account.'),
    prose('Screen reader? "set view spoken".', role=Role.FAINT),
)

TYPING = (
    prose("Capitals and extra spaces do not matter, and the start of a word will do."),
    Glossary(
        (
            ("2", "a number alone picks from the menu"),
            ("1,500 or 1.5k", "amounts can be written either way"),
            ("max", "as much as you can without borrowing"),
            ("a; b; c", "several commands in a line, which stops at the first refusal"),
            ("Enter", "alone, shows where you are again, and never spends anything"),
            ("Tab, Up, Down", "complete a word, and recall earlier lines"),
            ("Ctrl-W, Ctrl-U", "erase a word, or the line"),
            ("Page Up", "on the board, scrolls back through the chronicle"),
            ("Ctrl-L", "draws the screen again"),
            ("Ctrl-C", "drops the line or the question"),
        )
    ),
)

HISTORY = (
    prose(
        "1964. Mabel Addis writes The Sumerian Game. Some years later a student describes it to "
        "Doug Dyment of DEC in Canada, who wants something to show off the FOCAL language."
    ),
    prose(
        "1969. Dyment's King of Sumeria is in the DECUS catalog for November; some date it a year "
        "earlier. Its steward already spells Hamurabi with one m."
    ),
    prose(
        "1973. David Ahl puts it into BASIC for DEC's book of games, and adds the ten-year term "
        "and the rating. The 1975 printing and his own book of 1978 differ by one bushel of seed."
    ),
    prose(
        "1978. SoftSide prints George Blank's Santa Paravia en Fiumaccio for the TRS-80. It is "
        "often counted a descendant of Hamurabi, though Blank's article does not say so."
    ),
    prose(
        "2003 and 2025. Thomas Knox ports it to C, and Daniel Gilbert to C#. Our standard "
        'edition follows Gilbert\'s account of the game. "editions" lists all that can be played.'
    ),
)


def topics() -> Mapping[str, Sequence[Block]]:
    pages = {topic: page for scene in SCENES.values() for topic, page in scene.topics.items()}
    return pages | {"typing": TYPING, "history": HISTORY}


def editions() -> list[Block]:
    blocks: list[Block] = []
    for scene in SCENES.values():
        entries = ((name, " ".join(about).strip()) for name, about in scene.editions.items())
        blocks += Heading(scene.title), Glossary(tuple(entries))
    return [*blocks, prose('Choose with "new edition=knox", "play 1978" or "hamurabi focal".')]

"""This module holds the welcome, and the pages of `help` that belong to no one game."""

from collections.abc import Mapping, Sequence

from paravia_protocol.blocks import (
    Block,
    Choices,
    Glossary,
    Heading,
    Role,
    actions,
    prose,
    typing_help,
)
from paravia_server.screens.presenter import PRESENTERS, main_game


def about() -> str:
    """Say in a line what the game is."""
    return f"{PRESENTERS[main_game()].title}: rule a city, win a crown."


def welcome(admits_guests: bool) -> list[Block]:
    """Return the welcome, in short lines because the terminal's width is not known yet."""
    as_guest = (
        prose('"play" starts a game at once.'),
        prose('"learn" teaches it.'),
        prose('"join CODE" seats you with friends.'),
        prose("Or give your name, old or new."),
    )
    return [
        prose("P A R A V I A", role=Role.HEADING),
        prose(about()),
        *(as_guest if admits_guests else [prose("Give your name. Sign-up is closed.")]),
        prose('"watch" needs no account.'),
        prose('Lost your password? "forgot".', role=Role.FAINT),
        prose('Screen reader? "set view spoken".', role=Role.FAINT),
    ]


TYPING = (
    prose("Capitals and extra spaces do not matter, and the start of a word will do."),
    Glossary(
        (
            ("2", "a number alone picks from the menu"),
            ("1,500 or 1.5k", "amounts can be written either way"),
            ("max", "as much as you can without borrowing"),
            ("a; b, or a then b", "several commands in a line, which stops at the first refusal"),
            ("undo", "takes back your last order, until one has drawn dice"),
            ("'hello", 'is short for "say hello"'),
            ("Enter", "alone, shows where you are again, and never spends anything"),
            ("Tab, Up, Down", "complete a word, and recall earlier lines"),
            ("Ctrl-W, Ctrl-U", "erase a word, or the line"),
            ("Page Up", "on the board, scrolls back through the chronicle"),
            ("Ctrl-L", "draws the screen again"),
            ("Ctrl-C", "drops the line or the question"),
        ),
        commands=True,
    ),
)


GUESTS = (
    prose(
        "A guest plays with a name and no password. Guests have a * after the name, and are not "
        "rated. A browser remembers its guest, and a terminal is given a word to come back with."
    ),
    actions({"help keep": "Keeping your games"}),
)
FORGOT = (
    prose("A forgotten password is reset with a code, which is mailed to your confirmed address."),
    typing_help('Type "forgot" at "Name:" or at "Password:".'),
    prose("If you have given no address, ask the host."),
)
GENERAL_TOPICS: dict[str, Sequence[Block]] = {"typing": TYPING, "guests": GUESTS, "forgot": FORGOT}


def topics() -> Mapping[str, Sequence[Block]]:
    pages = {
        topic: page for presenter in PRESENTERS.values() for topic, page in presenter.topics.items()
    }
    return pages | GENERAL_TOPICS


def more_help(*topics: str) -> Choices:
    return actions({f"help {topic}": topic.capitalize() for topic in topics})


def editions() -> list[Block]:
    blocks: list[Block] = []
    for presenter in PRESENTERS.values():
        entries = ((name, " ".join(about).strip()) for name, about in presenter.editions.items())
        example = f'Choose one like this: "{presenter.opener} {[*presenter.editions][-1]}".'
        blocks += Heading(presenter.title), Glossary(tuple(entries)), typing_help(example)
    return blocks

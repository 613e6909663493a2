"""The `help` command is built from the command table and the manual."""

from collections.abc import Sequence

from paravia_protocol.blocks import Block, Glossary, Heading, prose
from paravia_protocol.text import quoted
from paravia_server.hall.records.game import Terms
from paravia_server.screens import manual
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import (
    EDITION_PRESENTERS,
    PRESENTERS,
    main_game,
    presenter_for,
)
from paravia_server.screens.words import series
from paravia_server.shell.command import GAME_COMMANDS, Command, commands_at, every_order
from paravia_server.shell.lines.lookup import known
from paravia_server.shell.parsing.words import UnreadableError, first_word, fold, starting_with
from paravia_server.shell.rooms.game import GameRoom
from paravia_server.shell.sessions.session import Session

RULES = ("rules", "instructions")


def help_command(general: Sequence[Command]) -> Command:
    async def act(session: Session, text: str) -> None:
        topic = fold(text).rstrip("?") or text
        commands = known(session, (*general, itself))
        session.show(*(_about(session, topic, commands) if topic else _overview(session, commands)))

    itself = Command(
        "help",
        "[TOPIC]",
        "this list, or a page of the manual",
        Place.ANYWHERE,
        act,
        aliases=("?",),
        completions=lambda _: ("rules", "commands", *manual.topics()),
    )
    return itself


def _overview(session: Session, commands: Sequence[Command]) -> list[Block]:
    place = session.room.place
    here = [command for command in commands if place in command.home and not command.owners]
    local = [c for c in here if Place.INSIDE not in c.home or place is Place.ENTRANCE]
    others = [command.word for command in here if command not in local]
    return [
        Heading("What you can type here"),
        _glossary(local),
        *([prose(f"Anywhere: {', '.join(others)}.")] if others else []),
        prose('"help rules" teaches the game. There is help on any command, and on these:'),
        prose(f"{series(['commands', 'owner', *manual.topics()])}."),
    ]


def _about(session: Session, asked: str, commands: Sequence[Command]) -> list[Block]:
    """Return the page for a word or a prefix, or for the last word of a question that has one."""
    room = session.room
    terms = room.record.terms if isinstance(room, GameRoom) else None
    pages = _pages(session, terms, commands)
    game = commands_at(room.table.public) if isinstance(room, GameRoom) else None
    help_words = (game or GAME_COMMANDS[main_game()]).help_words
    topics = {word: topic for topic, words in help_words.items() for word in words.split()}
    topics |= {word: word for word in pages}
    topics = {w.removesuffix("s"): topic for w, topic in topics.items() if len(w) > 4} | topics
    words = asked.split()
    found = [topics[word] for word in words if word in topics][-1:]
    if not found and len(words) == 1:
        found = starting_with(asked, pages)
    if len(found) != 1:
        hint = f"Did you mean {series(found, 'or')}?" if found else 'Type "help" for the topics.'
        raise UnreadableError("no_help", f"There is no help on {quoted(asked)}. {hint}")
    return [Heading(f"Help: {found[0]}"), *pages[found[0]]]


def _pages(
    session: Session, terms: Terms | None, commands: Sequence[Command]
) -> dict[str, Sequence[Block]]:
    pages = dict(manual.topics())
    for name, presenter in PRESENTERS.items():  # a game's title leads to its instructions too
        instructions = presenter.instructions(terms if terms and terms.game == name else None)
        pages[first_word(fold(presenter.title))[0]] = instructions
        if name == main_game():
            pages |= dict.fromkeys(RULES, instructions)
    if terms:
        pages |= presenter_for(terms).topics
        pages |= dict.fromkeys(RULES, presenter_for(terms).instructions(terms))
    else:  # away from a table, a topic that only one edition has can be read too
        for presenter in EDITION_PRESENTERS.values():
            pages = {**presenter.topics, **pages}
    pages["commands"] = [_glossary(commands)]
    pages["owner"] = [_glossary([command for command in commands if command.owners])]
    at_home = [command for command in commands if session.room.place in command.home]
    for command in (*at_home, *commands, *every_order()):  # a word may mean two things
        for word in command.words:
            details = [prose(d) if isinstance(d, str) else d for d in command.details]
            pages.setdefault(word, [_glossary([command]), *details])
    return pages


def _glossary(commands: Sequence[Command]) -> Glossary:
    return Glossary(
        tuple((command.synopsis, command.summary) for command in commands), commands=True
    )

"""Finding a command by its word or its prefix, and completing a word."""

from collections.abc import Mapping
from functools import lru_cache

from paravia_protocol.text import quoted
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command, GameCommands, commands_at, openers
from paravia_server.shell.parsing.words import UnreadableError, first_word, fold
from paravia_server.shell.rooms.game import GameRoom
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.session import Session


def game_at_hand(session: Session) -> GameCommands | None:
    room = session.room
    return commands_at(room.table.public) if isinstance(room, TableRoom) else None


def game_shown(session: Session) -> GameCommands | None:
    """Return the commands of the game that is played, watched or replayed here."""
    room = session.room
    return commands_at(room.table.public) if isinstance(room, GameRoom) else None


def known(session: Session, general: tuple[Command, ...]) -> tuple[Command, ...]:
    """Return the commands that are understood here, with the game's own orders first."""
    own = game.orders if (game := game_shown(session)) else ()
    if session.room.place is Place.REPLAY:
        own = tuple(command for command in own if Place.REPLAY in command.home)
    return (*own, *openers(), *general)


def exactly(word: str, commands: tuple[Command, ...], place: Place) -> Command | None:
    """Return the command that has this whole word, preferring one that is at home here."""
    return _by_word(commands, place).get(fold(word))


@lru_cache(maxsize=64)  # searching every command adds a sixth to the CPU of `status`
def _by_word(commands: tuple[Command, ...], place: Place) -> Mapping[str, Command]:
    preferred = sorted(commands, key=lambda command: place not in command.home)
    return {word: command for command in reversed(preferred) for word in command.words}


def find(word: str, commands: tuple[Command, ...], place: Place) -> Command | None:
    """Return the command that a word or a prefix names, or None. Raise if it is not clear."""
    if command := exactly(word, commands, place):
        return command
    word = fold(word)
    found = [c for c in commands if place in c.home and any(w.startswith(word) for w in c.words)]
    if len(light := [command for command in found if not command.whole]) == 1:
        return light[0]
    if len(found) == 1:
        raise UnreadableError("whole_word", f'Type the whole word for that: "{found[0].word}".')
    if found:
        options = series([command.word for command in found], "or")
        raise UnreadableError("ambiguous", f"{quoted(word)} could be {options}.")
    return None


def is_order(session: Session, text: str) -> bool:
    game = game_at_hand(session)
    return game is not None and game.grammar.is_order(text)


def is_one_order(session: Session, text: str) -> bool:
    game = game_at_hand(session)
    return game is not None and game.grammar.is_one_order(text)


def is_deal(session: Session, text: str) -> bool:
    """Say whether this is meant as a deal, by a player of a game that is under way."""
    if not ((game := game_at_hand(session)) and game.grammar.is_deal(text)):
        return False
    return session.room.place in Place.TURN | Place.WAITING


def is_for_the_game(session: Session, text: str, commands: tuple[Command, ...]) -> bool:
    """Say whether the game's grammar reads this text, before any command is looked for."""
    game, place, (word, rest) = game_at_hand(session), session.room.place, first_word(text)
    if not is_deal(session, text):
        return game is not None and place is Place.TURN and game.grammar.understands(text)
    named = (command for command in commands if fold(word) == command.word)
    return not any(command.claims and command.claims(session, rest) for command in named)


def is_remark(session: Session, text: str) -> bool:
    game = game_at_hand(session)
    return game is not None and game.grammar.is_remark(text)


def complete(session: Session, general: tuple[Command, ...], typed: str) -> list[str]:
    commands, place = known(session, general), session.room.place
    word, space, _ = typed.rpartition(";")[2].lstrip().partition(" ")
    if not space:
        return sorted(command.word for command in commands if place in command.home)
    try:
        command = find(word, commands, place)
        return list(command.completions(session)) if command else []
    except DeniedError:
        return []

"""From a typed line to commands and orders."""

import re
from functools import partial

from paravia_protocol.blocks import Page
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.places import Place
from paravia_server.screens.words import denial
from paravia_server.shell.command import Command
from paravia_server.shell.lines import lookup, phrases, suggestions
from paravia_server.shell.lines.orders import Orders, OrderStoppedError, question_to_resume
from paravia_server.shell.lines.previous import PreviousLine
from paravia_server.shell.parsing.words import (
    MOST_COMMANDS,
    MissingError,
    UnreadableError,
    first_command,
    first_word,
    fold,
)
from paravia_server.shell.rooms.game import at_game
from paravia_server.shell.sessions.questions import Questions
from paravia_server.shell.sessions.reader import InsteadError
from paravia_server.shell.sessions.session import Session

_GAP = re.compile(r"^[\s;]+")
# What goes wrong when talk is read as a command.
_LIKE_TALK = {
    *("unknown_command", "unexpected_words", "ambiguous", "whole_word", "other_games_order"),
    *("no_such_choice", "no_such_table", "no_such_player", "no_help", "not_an_order"),
    *("bad_terms", "bad_length", "bad_seat", "not_a_number", "like_talk"),
}


class Interpreter:
    """An interpreter obeys the lines of one session."""

    def __init__(self, session: Session, general: tuple[Command, ...]) -> None:
        self._session = session
        self._general = general
        # As methods, these would make a reference cycle through the orders.
        self._is_order = partial(lookup.is_order, session)
        self._is_one_order = partial(lookup.is_one_order, session)
        self._is_command = partial(_is_command, session, general)
        self._orders = Orders(session, self._is_command)
        self._previous = PreviousLine(session)

    async def resume(self) -> None:
        """After a login, ask again what the account's last connection was being asked."""
        if missing := question_to_resume(self._session):
            self._session.reader.note_turn()
            await self.obey("", missing)

    async def obey(self, line: str, missing: MissingError | None = None) -> None:
        """Obey a line or ask a question, and then whatever takes its place."""
        session = self._session
        while True:
            self._orders = Orders(session, self._is_command, foreseen=missing is None)
            try:
                if missing:
                    await self._orders.take("", missing)
                else:
                    await self._obey_line(line)
                return await self._orders.give()
            except InsteadError as instead:
                line, missing = instead.line, None
            except OrderStoppedError as stopped:
                game = lookup.game_at_hand(session)
                missing = game.ask_again(stopped.order, stopped.refusal) if game else None
                if missing is None:
                    return None

    async def _obey_line(self, typed: str) -> None:
        session = self._session
        await session.reader.admit(typed)
        line, missing = self._from_menu(_in_full(await self._previous.follow_with(typed)))
        if missing:
            return await self._orders.take(line, missing)
        if not line:
            session.brief_again()
        try:
            for _ in range(MOST_COMMANDS):
                if line := _GAP.sub("", line):
                    line = await self._obey_first(line)
                if not line.strip("; "):
                    return None
            raise UnreadableError(
                "too_many_commands", f"A line has room for {MOST_COMMANDS} commands."
            )
        except DeniedError as denied:
            await self._orders.give()  # what came before the slip stands
            session.put(Page(denial(denied)))
            if denied.code in _LIKE_TALK and line == typed and not set(typed) & set(";="):
                self._previous.offer_to_say(typed)

    def _from_menu(self, line: str) -> tuple[str, MissingError | None]:
        """Return the command that a number stands for, and any question that goes with it."""
        number, room = fold(line), self._session.room
        if not (number.isdecimal() and (menu := room.choices()).numbered):
            return line, None
        if len(number) > 2 or not 1 <= int(number) <= len(menu.choices):
            text = f"The menu runs from 1 to {len(menu.choices)}. Enter shows it."
            raise UnreadableError("no_such_choice", text)
        command, game = menu.choices[int(number) - 1].command, lookup.game_at_hand(self._session)
        if game and (counted := game.counted.get(command)):
            return command, game.ask_again(counted, None)
        return command, None

    async def _obey_first(self, line: str) -> str:
        """Obey the first command of a line, and return the rest."""
        session, place = self._session, self._session.room.place
        command = lookup.exactly(line, self._general, place) if line.isalpha() else None
        if command and command.act and place in command.home and not command.claims:
            await self._run(command, "", "")  # it has no other reading
            return ""
        commands = lookup.known(session, self._general)
        part, later = first_command(line, self._is_command, self._is_order, self._is_one_order)
        meant = phrases.command_for(session, part, commands)
        if meant == phrases.LOOK:
            is_advised = place is Place.TURN and not at_game(session).record.terms.is_try
            adviser = ' "advice" suggests a move.' if is_advised else ""
            session.say("look", f'Type one of the choices, or "help" for more.{adviser}')
            session.brief_again()
            return later
        if meant and ";" in meant:
            return f"{meant}; {later}"
        if not meant and lookup.is_for_the_game(session, part, commands):
            await self._orders.take(part)
            return later
        if not meant and phrases.is_question(part) and not _is_free_text(part, commands, place):
            meant = f"help {part}"
        if not meant and lookup.is_remark(session, part):
            raise UnreadableError("like_talk", "That sounds like talk, so nothing was done.")
        word, rest = first_word(meant or part)
        is_prose = rest and fold(word) in phrases.NOT_PREFIXES
        command = None if is_prose else lookup.find(word, commands, place)
        if command is None and not self._is_order(part):
            raise suggestions.not_understood(session, part, commands)
        if command is None or command.act is None:
            await self._orders.take(f"{command.word} {rest}" if command else part)
            return later
        if command.takes_whole_line(rest) and not meant:
            rest, later = line[len(word) :].strip(), ""
        await self._run(command, rest, later)
        return later

    async def _run(self, command: Command, text: str, later: str) -> None:
        """Run a command with its text, and get ready for the `later` part of the line."""
        session, room, act = self._session, self._session.room, command.act
        assert act
        if text and not command.usage:  # the words are not repeated, since they may be a password
            why = f'"{command.word}" takes no more words, so nothing was done.'
            raise UnreadableError("unexpected_words", why)
        await self._orders.give()
        await Questions(session, self._is_command).complete(lambda whole: act(session, whole), text)
        if later.strip(" ;"):
            await session.reader.throttle()
        if session.room is not room or not session.answering:
            await session.room.settled()
            session.reader.note_turn()


def _in_full(line: str) -> str:
    if len(line) > 2 and line[0] in '"“' and line[-1] in '"”':  # copied from a hint
        line = line[1:-1]
    if line[:1] == "/" and line[1:2].isalpha():  # as in chat programs
        line = line[1:]
    return f"say {line[1:]}" if line[:1] in ("'", "’", "‘") else line


def _is_free_text(text: str, commands: tuple[Command, ...], place: Place) -> bool:
    word, rest = first_word(text)
    command = lookup.exactly(word, commands, place)
    return command is not None and (command.takes_whole_line(rest) or command.word == "help")


def _is_command(session: Session, general: tuple[Command, ...], text: str) -> bool:
    """Say whether this text would be obeyed as a line of its own."""
    commands, (word, rest) = lookup.known(session, general), first_word(text)
    command = lookup.exactly(word, commands, session.room.place)
    if command and (command.usage or not rest):
        return True
    meant = phrases.command_for(session, text, commands) or ""
    is_phrase = bool(meant) and "join" not in meant
    return is_phrase or text.startswith("'") or lookup.is_order(session, text)

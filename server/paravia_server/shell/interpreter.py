"""From a typed line to commands and orders."""

import re
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import TypeVar

from paravia_protocol.prompts import Prompt
from paravia_protocol.text import quoted
from paravia_rules import Order
from paravia_server.hall import DeniedError
from paravia_server.hall.play import turns
from paravia_server.hall.tables import codes
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command
from paravia_server.shell.game_commands import GAME_COMMANDS, every_order, openers
from paravia_server.shell.orders import give
from paravia_server.shell.parsing.words import (
    DoubtError,
    MissingError,
    UnreadableError,
    first_word,
    fold,
    suggestion,
)
from paravia_server.shell.rooms.table import TableRoom, seated
from paravia_server.shell.session import CancelledByPlayerError, Session

T = TypeVar("T")
_GAP = re.compile(r"^[\s;]+")
MOST_COMMANDS = 40  # in one line


def known(session: Session, general: tuple[Command, ...]) -> tuple[Command, ...]:
    """The general commands, after those of the game at hand."""
    room = session.room
    game = GAME_COMMANDS[room.table.record.terms.game].orders if isinstance(room, TableRoom) else ()
    return (*game, *openers(), *general)


@lru_cache(maxsize=512)
def find(word: str, commands: tuple[Command, ...], place: Place) -> Command:
    word = fold(word)
    at_home = [command for command in commands if place in command.home]
    for command in (*at_home, *commands):
        if word in command.words:
            return command
    found = [c for c in at_home if any(name.startswith(word) for name in c.words)]
    if len(light := [command for command in found if not command.whole]) == 1:
        return light[0]
    if len(found) == 1:
        raise UnreadableError("whole_word", f'Type the whole word for that: "{found[0].word}".')
    if found:
        raise UnreadableError(
            "ambiguous", f"{quoted(word)} could be {series([c.word for c in found], 'or')}."
        )
    if any(word in command.words for command in every_order()):
        raise UnreadableError(
            "other_games_order",
            f"{quoted(word)} is an order in a game that you are not playing here.",
        )
    if codes.could_be(code := word.upper()):
        raise UnreadableError(
            "bare_code", f'"join {code}" sits at that table, and "watch {code}" looks on.'
        )
    guess = suggestion(word, [command.word for command in at_home])
    raise UnreadableError(
        "unknown_command",
        f'{quoted(word)} is not a command or a number.{guess} Try "help", or "say" to talk.',
    )


def complete(session: Session, general: tuple[Command, ...], typed: str) -> list[str]:
    commands, place = known(session, general), session.room.place
    word, space, _ = typed.rpartition(";")[2].lstrip().partition(" ")
    if not space:
        return sorted(command.word for command in commands if place in command.home)
    try:
        return list(find(word, commands, place).completions(session))
    except DeniedError:
        return []


class InsteadError(Exception):
    def __init__(self, line: str) -> None:
        self.line = line


class Interpreter:
    """Obeys one line. Orders that follow one another are given together."""

    def __init__(self, session: Session, general: tuple[Command, ...]) -> None:
        self._session = session
        self._general = general
        self._orders: list[Order] = []

    async def obey(self, line: str) -> None:
        while True:
            try:
                return await self._obey(line)
            except InsteadError as instead:
                line = instead.line

    async def _ask(self, question: Prompt) -> str:
        """A whole command in place of the answer drops the question."""
        answer = await self._session.ask(question)
        word = fold(first_word(answer)[0])
        commands = known(self._session, self._general)
        options = ("yes", "no", "watch")  # answers in their own right
        if any(word in c.words for c in commands) and word not in options:
            raise InsteadError(answer)
        return answer

    async def _obey(self, line: str) -> None:
        try:
            line, question = self._from_menu(line)
            for count in range(MOST_COMMANDS + 1):
                if not line or not (line := _GAP.sub("", line)):
                    break
                if count == MOST_COMMANDS:
                    raise UnreadableError(
                        "too_many_commands", f"A line has room for {MOST_COMMANDS} commands."
                    )
                line = await self._obey_first(line, question)
        except UnreadableError:
            await self._give()  # what came before the slip stands
            raise
        await self._give()

    def _from_menu(self, line: str) -> tuple[str, Prompt | None]:
        """The command that a number stands for, and any question that goes with the choice."""
        number = fold(line)
        if not (number.isdecimal() and (menu := self._session.room.choices()).numbered):
            return line, None
        if len(number) > 2 or not 1 <= int(number) <= len(menu.choices):
            raise UnreadableError(
                "no_such_choice", f"The menu runs from 1 to {len(menu.choices)}. Enter shows it."
            )
        command = menu.choices[int(number) - 1].command
        return command, self._session.room.follow_up(command)

    async def _obey_first(self, line: str, question: Prompt | None) -> str:
        """Returns what is left of the line."""
        session, room = self._session, self._session.room
        part, _, later = line.partition(";")
        if room.place is Place.TURN:
            bare = GAME_COMMANDS[seated(session).table.record.terms.game].bare
            if order := await self._with_questions(_at_once(bare), fold(part)):
                self._orders.append(order)
                return later
        word, rest = first_word(part)
        command = find(word, known(session, self._general), room.place)
        if command.order:
            self._require_turn()
            order = await self._with_questions(_at_once(command.order), fold(rest), question)
            self._orders.append(order)
            return later
        if command.whole_line:
            rest, later = line[len(word) :].strip(), ""
        await self._give()
        act = command.act
        assert act
        await self._with_questions(lambda text: act(session, text), rest)
        if later.strip(" ;"):
            await session.throttle()
        if session.room is not room or not session.answering:
            await session.room.settled()
            session.note_turn()
        return later

    async def _with_questions(
        self, attempt: Callable[[str], Awaitable[T]], text: str, question: Prompt | None = None
    ) -> T:
        """A question stands until it is answered or dropped."""
        session = self._session
        while True:
            whole = f"{text} {fold(await self._ask(question))}".strip() if question else text
            try:
                return await attempt(whole)
            except MissingError as missing:
                await self._give()  # so that the question's figures are up to date
                asked, text = missing.question, whole
                question = (
                    asked
                    if isinstance(asked, Prompt)
                    else seated(session).presenter.question(asked)
                )
            except DoubtError as doubt:
                if not await session.confirm(f"Do you mean {doubt.meant}?"):
                    raise CancelledByPlayerError from None
                text, question = doubt.settled(whole), None
            except UnreadableError as slip:
                if not question:
                    raise
                session.complain(slip.code, f"{slip} Enter alone drops the question.")

    def _require_turn(self) -> None:
        table = seated(self._session).table
        turns.require_turn(table.draft(), self._session.me, self._session.answering)

    async def _give(self) -> None:
        orders, self._orders = self._orders, []
        if orders:
            await give(self._session, orders)


def _at_once(read: Callable[[str], T]) -> Callable[[str], Awaitable[T]]:
    async def attempt(text: str) -> T:
        return read(text)

    return attempt

"""Asking for what a command lacks. A question holds until it is answered or withdrawn."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from paravia_protocol.blocks import Page, hint
from paravia_protocol.prompts import (
    YES_OR_NO_HINT,
    AnswerKind,
    Prompt,
    choice_question,
    text_question,
)
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.words import denial, series
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    first_word,
    fold,
    starting_with,
)
from paravia_server.shell.sessions.reader import CancelledByPlayerError, InsteadError, Question
from paravia_server.shell.sessions.session import Session

YES = ("y", "ye", "yes", "yeah", "yep", "yup", "ok", "okay", "sure", "yes please")
GO_AHEAD = (*YES, "go ahead", "go on", "do it", "do that")
CANCEL = ("", "cancel", "never mind", "nevermind", "stop", "back", "no", "skip", "nothing")
NO = (*CANCEL, "n", "nope", "nah", "no thanks")
# No other answer would get round these, so they end the question.
_FINAL = {"not_owner", "not_seated", "no_account", "stale", "not_your_turn", "paused", "over"}


async def confirm(
    session: Session, question: str, *, foreseen: bool = True, for_turn: bool = False
) -> bool:
    """Ask until the answer is yes or no, so that no other line is lost by being taken for no."""
    prompt = Prompt(question + YES_OR_NO_HINT, AnswerKind.YES_OR_NO, ("yes", "no"))
    while True:
        answer = fold(await session.reader.ask(Question(prompt, foreseen, for_turn))).rstrip(".!")
        if answer in GO_AHEAD or answer in NO:
            return answer in GO_AHEAD
        session.complain("not_an_answer", "That line was not run. First answer yes or no.")


async def confirm_order(session: Session, code: str, warning: str, question: str) -> bool:
    """Warn of an order, which nobody could foresee, and say whether it is to go ahead."""
    session.complain(code, warning)
    return await confirm(session, question, foreseen=False, for_turn=True)


async def require_confirmation(session: Session, code: str, warning: str, question: str) -> None:
    """Give a warning, and cancel the command unless the player then answers yes."""
    session.complain(code, warning)
    if not await confirm(session, question):
        raise CancelledByPlayerError


async def ask_for_message(session: Session, hearers: str) -> str:
    """Ask for a private message at a prompt of its own, where no answer is taken for a command."""
    session.say("message_to", f"To {hearers}, in private.", hint("Enter alone cancels."))
    if text := await session.listen(text_question("Message: ")):
        return text
    raise CancelledByPlayerError


@dataclass
class Questions:
    """These are the questions that complete one command."""

    for_turn: ClassVar[bool] = False
    session: Session
    is_command: Callable[[str], bool]
    foreseen: bool = True

    async def complete(
        self,
        attempt: Callable[[str], Awaitable[None]],
        text: str,
        missing: MissingError | None = None,
    ) -> None:
        """Try a command's text, and ask for whatever it lacks until it can be carried out."""
        whole = text
        while True:
            if missing:
                text = missing.stem or text
                whole = f"{text} {await self._ask_for(missing, text)}".strip()
            try:
                while True:
                    try:
                        return await attempt(whole)
                    except TwoReadingsError as two:
                        whole = two.reworded(whole, await self._choose(two))
            except MissingError as lacking:
                # Its traceback would hold this frame, and so the table, until a collection.
                text, missing, slip = whole, lacking.with_traceback(None), lacking.slip
            except DeniedError as denied:
                if not missing or denied.code in _FINAL:
                    raise
                slip = denied
            if slip:
                self.foreseen = False
                self.session.put(Page(denial(slip)))

    async def _ask_for(self, missing: MissingError, stem: str) -> str:
        assert isinstance(missing.question, Prompt)
        return await self._ask(missing.question)

    async def _ask(self, prompt: Prompt) -> str:
        """Ask at the room's own prompt, where a command drops the question."""
        asked = Question(replace(prompt, aside=True), self.foreseen, self.for_turn, self.is_command)
        answer = await self.session.reader.ask(asked)
        folded, limits = fold(answer), prompt.limits
        if first_word(folded)[0] in map(fold, prompt.choices):
            return answer
        if folded in YES and limits and limits.suggestion is not None:
            return str(limits.suggestion)
        if folded in CANCEL:
            raise CancelledByPlayerError
        if self.is_command(answer):
            raise InsteadError(answer)
        return answer

    async def _choose(self, two: TwoReadingsError) -> str:
        """Return the words of the reading that is meant.

        No command drops this question, or the next line of a slow paste would go on without it.
        """
        session, readings = self.session, two.readings
        if not session.wants("questions"):
            raise two.refusal()
        if "yes" in readings:
            if await confirm(session, two.question, foreseen=False, for_turn=self.for_turn):
                return readings["yes"]
            raise DeniedError("never_mind", "Never mind.")
        offered = {meant: answer for answer, meant in reversed([*readings.items()])}
        prompt = replace(choice_question(two.question, *reversed(offered.values())), aside=True)
        question = Question(prompt, foreseen=False, for_turn=self.for_turn)
        while (answer := fold(await session.reader.ask(question))) not in CANCEL:
            if answer in readings.values():
                return answer
            words = [] if " " in answer and self.is_command(answer) else answer.split()
            meant = {readings[found] for word in words for found in starting_with(word, readings)}
            if len(meant) == 1:
                return meant.pop()
            if answer in NO:
                break
            text = f"That line was not run. First answer {series(prompt.choices, 'or')}."
            session.complain("not_an_answer", text)
        raise CancelledByPlayerError

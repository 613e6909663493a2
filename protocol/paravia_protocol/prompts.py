"""Prompts describe what the server asks and where the player is, as data for any client."""

from enum import Enum, StrEnum, auto

from paravia_protocol.values import ListValue, Value


class AnswerKind(StrEnum):
    COMMAND = "command"
    YES_OR_NO = "yes_or_no"
    CHOICE = "choice"
    AMOUNT = "amount"
    NAME = "name"
    TEXT = "text"
    OLD_SECRET = "old_secret"
    NEW_SECRET = "new_secret"
    ANY_KEY = "any_key"  # news is being told beat by beat, and a key shows the rest


YES_OR_NO_HINT = " [y/N] "
SECRETS = frozenset({AnswerKind.OLD_SECRET, AnswerKind.NEW_SECRET})


class Limits(ListValue, frozen=True):
    """Limits are the bounds of an amount, as they are shown to the player."""

    unit: str
    least: int
    most: int
    suggestion: int | None = None


class Location(Value, frozen=True):
    """A location says where the player is. What does not apply there is None."""

    place: str = ""
    table: str | None = None
    year: str | None = None
    turn: int | None = None  # the number of the turn that an order given here would answer
    left: float | None = None  # seconds on its clock, when that last started or stopped
    deadline: float | None = None  # when the clock runs out, in seconds since 1970


class Prompt(Value, frozen=True):
    """A prompt asks for a command, or for the answer to a question."""

    text: str
    kind: AnswerKind = AnswerKind.COMMAND
    choices: tuple[str, ...] = ()  # answers to offer; others may be understood too
    limits: Limits | None = None
    aside: bool = False  # a question asked at the place's own prompt, which a command withdraws
    question: int = 0  # counts a connection's questions; 0 at the place's own prompt
    location: Location = Location()

    @property
    def secret(self) -> bool:
        return self.kind in SECRETS


class Signal(Enum):
    """A signal ends a line in place of its text."""

    CANCELLED = auto()
    TOO_LONG = auto()
    GOODBYE = auto()
    KEY = auto()  # at a prompt for any key; what was typed is kept for the next prompt


class Answer(Value, frozen=True):
    """An answer names the question and the turn that its sender saw.

    A terminal cannot name them, so its line is taken for the prompt on show when it is read.
    """

    text: str
    question: int | None = None
    turn: int | None = None
    fields: dict[str, str] | None = None  # the values of a named form, whose name is the text
    ahead: bool = False  # it was typed before that prompt was shown


def amount_question(text: str, limits: Limits) -> Prompt:
    return Prompt(text, AnswerKind.AMOUNT, limits=limits)


def choice_question(text: str, *choices: str) -> Prompt:
    return Prompt(text, AnswerKind.CHOICE, choices)


def text_question(text: str) -> Prompt:
    return Prompt(text, AnswerKind.TEXT)

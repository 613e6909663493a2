"""What is stored of an account, and of the alerts that it can ask for."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import field

from paravia_protocol.values import Value

GUEST_MARK = "*"  # ends a guest's name, and can be in no other


class Holiday(Value, frozen=True):
    """An account's latest holiday, and what it has used of one year's allowance."""

    until: float
    year: int
    used: float  # seconds, counting this holiday to its end
    starts: float = 0


class NewsRead(Value, frozen=True):
    """The stretch of the club's news that an account was shown on its latest visit."""

    since: float = 0
    until: float = 0


class Profile(Value, frozen=True):
    lady: bool = False
    preferences: dict[str, str] = field(default_factory=dict)
    ignored: tuple[int, ...] = ()
    maker: int | None = None  # for a bot, the id of the person who made it
    holiday: Holiday | None = None
    browser_zone: str | None = None  # as told by the browser that last logged in
    lesson_due: bool = False  # the lesson has yet to be offered to this newcomer
    news_read: NewsRead | None = None

    @property
    def zone(self) -> str | None:
        """Return the time zone that the player chose, or else their browser's, if it is known."""
        chosen = self.preferences.get("zone", "auto")
        return self.browser_zone if chosen == "auto" else chosen


@dataclass(slots=True)
class Account:
    id: int
    name: str
    profile: Profile

    @property
    def is_bot(self) -> bool:
        return self.profile.maker is not None

    @property
    def is_guest(self) -> bool:
        """Say whether its owner has yet to choose a password."""
        return self.name.endswith(GUEST_MARK)


class Way(StrEnum):
    """A way to reach a player. The way to a channel is named by its night's or table's code."""

    NTFY = "ntfy"
    EMAIL = "email"
    PUSH = "push"


class AlertKind(StrEnum):
    TURN = "turn"
    CLOCK = "clock"
    RESULT = "result"
    INVITATION = "invitation"
    MESSAGE = "message"
    REMINDER = "reminder"
    OPENING = "opening"
    MOVED = "moved"
    CALLED_OFF = "called_off"
    RESTORED = "restored"
    SEASON = "season"  # only for a channel
    EVENING = "evening"  # its winner, only for a channel
    TEST = "test"
    CONFIRMATION = "confirmation"
    RESET = "reset"
    ADDRESS_REMOVED = "address_removed"  # to the former address, which is the alert's `code`


# By the word with which a player turns them on or off. The other kinds answer a request.
CHOICES = {
    "turns": (AlertKind.TURN,),
    "clocks": (AlertKind.CLOCK,),
    "results": (AlertKind.RESULT,),
    "invitations": (AlertKind.INVITATION,),
    "messages": (AlertKind.MESSAGE,),
    "nights": (
        AlertKind.REMINDER,
        AlertKind.OPENING,
        AlertKind.MOVED,
        AlertKind.CALLED_OFF,
        AlertKind.RESTORED,
    ),
}
REQUESTED = (AlertKind.TEST, AlertKind.CONFIRMATION, AlertKind.RESET, AlertKind.ADDRESS_REMOVED)


class Browser(Value, frozen=True):
    """A browser that has asked for Web Push. It gets alerts for as long as its sign-in lasts."""

    sign_in: str  # the fingerprint of its credential
    endpoint: str  # its address at its push service
    key: str  # these two are in base64, and are what a message is encrypted with
    secret: str


Target = str | tuple[Browser, ...]  # a topic, a mail address, or browsers


class Subscription(Value, frozen=True):
    topic: str = ""  # on the operator's ntfy server
    address: str = ""  # only ever a confirmed one
    off: tuple[str, ...] = ()  # ways, and keys of CHOICES
    browsers: tuple[Browser, ...] = ()  # the oldest first

    def known(self, way: str) -> Target:
        """Return where alerts by this way would go, even if it is switched off."""
        return self.browsers if way == Way.PUSH else self.topic if way == Way.NTFY else self.address

    def target(self, way: str) -> Target:
        """Return where alerts by this way go, or nothing if it is not in use."""
        return "" if way in self.off else self.known(way)

    def wants(self, kind: str) -> bool:
        return not any(kind in CHOICES.get(word, ()) for word in self.off)

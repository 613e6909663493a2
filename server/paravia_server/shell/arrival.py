"""An arrival holds what a door already knows about someone who connects."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from paravia_server.hall.records.account import Account


async def _nothing(_: Account) -> None:
    pass


@dataclass(frozen=True)
class Arrival:
    account: Account | None = None  # already authenticated by the door
    first_line: str = ""  # as if typed at the entrance
    link: str = ""  # the code of a table or night, and perhaps a key
    query: Mapping[str, str] = field(default_factory=dict)  # what a page's address adds to it
    zone: str | None = None  # the browser's, for an account that has set none
    logged_in: Callable[[Account], Awaitable[None]] = _nothing  # called after a typed login
    has_quit: Callable[[Account], Awaitable[None]] = _nothing

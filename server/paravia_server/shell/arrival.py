"""An arrival holds what a door already knows about someone who connects."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from paravia_server.hall.records.account import Account


async def _nothing(_: Account) -> None:
    pass


@dataclass(frozen=True)
class Arrival:
    account: Account | None = None  # already authenticated by the door
    first_line: str = ""  # as if typed at the entrance
    link: str = ""  # the code of a table or night, and perhaps a key
    logged_in: Callable[[Account], Awaitable[None]] = _nothing  # called after a typed login
    has_quit: Callable[[Account], Awaitable[None]] = _nothing

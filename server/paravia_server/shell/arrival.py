"""What a door already knows of someone who comes in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from paravia_server.hall.records.account import Account


async def _nothing(_: Account) -> None:
    pass


@dataclass(frozen=True)
class Arrival:
    account: Account | None = None  # already proven
    first_line: str = ""  # as if typed at the entrance
    link: str = ""  # the code of a table or night, and perhaps a key
    logged_in: Callable[[Account], Awaitable[None]] = _nothing  # by typing a password
    has_quit: Callable[[Account], Awaitable[None]] = _nothing

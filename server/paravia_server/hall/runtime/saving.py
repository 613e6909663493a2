"""A write that fails becomes a denial that a player can read."""

import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from paravia_server.hall.errors import DeniedError
from paravia_server.store import WriteFailedError

T = TypeVar("T")
log = logging.getLogger(__name__)


async def saved(write: Awaitable[T]) -> T:
    try:
        return await write
    except WriteFailedError as error:
        log.error("write failed: %s", error)
        message = f"The server could not save that ({error}), so nothing happened. Try again soon."
        raise DeniedError("not_saved", message) from error


async def saved_or_logged(write: Awaitable[object]) -> None:
    """Await a write that nothing depends on. A failure is only logged."""
    with suppress(DeniedError):
        await saved(write)

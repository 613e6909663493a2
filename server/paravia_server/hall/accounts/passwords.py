"""Password hashing, done in threads so that it does not block the event loop."""

import asyncio
import os
import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import argon2

from paravia_server.hall.errors import DeniedError

T = TypeVar("T")
SHORTEST, LONGEST = 6, 128
HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def check(password: str) -> None:
    if not SHORTEST <= len(_tidy(password)) <= LONGEST:
        raise DeniedError("bad_password", f"A password has {SHORTEST} to {LONGEST} characters.")


def _tidy(password: str) -> str:
    """Normalise a password, so that the same keys give the same one on every keyboard."""
    return unicodedata.normalize("NFKC", password.strip())


def _lower_priority() -> None:
    """Lower this thread's priority, so that a flood of logins does not slow the games."""
    if sys.platform == "linux":  # only Linux has a priority for each thread
        with suppress(OSError):
            os.nice(10)


class Passwords:
    def __init__(self, most: int) -> None:
        self._pool = ThreadPoolExecutor(2, "passwords", initializer=_lower_priority)
        self._slots = asyncio.Semaphore(most)
        self._closed = False

    async def hash(self, password: str) -> str:
        check(password)
        return await self._run(lambda: HASHER.hash(_tidy(password)))

    async def matches(self, hashed: str, password: str) -> bool:
        try:
            return await self._run(lambda: HASHER.verify(hashed, _tidy(password)))
        except (argon2.exceptions.VerificationError, argon2.exceptions.InvalidHashError):
            return False

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise DeniedError("stopping", "The server is stopping. Try again in a moment.")
        if self._slots.locked():
            raise DeniedError("busy", "Too many people are logging in. Try again in a moment.")
        async with self._slots:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)

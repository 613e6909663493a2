"""The ways in. A door turns a connection into a `Connection`, and holds no game logic."""

from collections.abc import Callable, Coroutine
from typing import Any

Spawn = Callable[[Coroutine[Any, Any, None]], None]  # runs a visit, and sees it out at the end
LINGER_SECONDS = 2  # for the last words to be read

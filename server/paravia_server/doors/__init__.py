"""The ways into the server. A door turns a socket into a `Connection`, and knows no game."""

from collections.abc import Callable, Coroutine
from typing import Any

# Runs a session as a task, which the server waits for when it stops.
Spawn = Callable[[Coroutine[Any, Any, None]], None]
# A closing connection has this long to deliver its last output.
LINGER_SECONDS = 2

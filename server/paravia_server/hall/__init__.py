"""The hall keeps accounts, tables and talk, with every permission and limit.

It knows no game and no socket.
"""

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.hall import Hall

__all__ = ["DeniedError", "Hall"]

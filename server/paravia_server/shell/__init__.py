"""The shell runs what people type in each place. A door needs only `welcome` and a `Connection`."""

from paravia_server.shell.arrival import Arrival
from paravia_server.shell.commands import command_words
from paravia_server.shell.connection import Connection, HangupError
from paravia_server.shell.conversation import run_session, welcome

__all__ = ["Arrival", "Connection", "HangupError", "command_words", "run_session", "welcome"]

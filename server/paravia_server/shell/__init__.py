"""The shell runs what people type in each place. A door needs only `welcome` and a `Connection`."""

from paravia_server.shell.arrival import Arrival
from paravia_server.shell.commands import command_words
from paravia_server.shell.connection import Connection, HangupError
from paravia_server.shell.conversation import converse, welcome

__all__ = ["Arrival", "Connection", "HangupError", "command_words", "converse", "welcome"]

"""What a person can type in each place. A door needs only `welcome` and a `Line`."""

from paravia_server.shell.arrival import Arrival
from paravia_server.shell.commands import command_words
from paravia_server.shell.conversation import converse, welcome
from paravia_server.shell.line import HangupError, Line

__all__ = ["Arrival", "HangupError", "Line", "command_words", "converse", "welcome"]

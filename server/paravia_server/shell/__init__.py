"""What a person can type in each place. A door needs only `converse` and a `Line`."""

from paravia_server.shell.commands import command_words
from paravia_server.shell.conversation import converse
from paravia_server.shell.line import HangupError, Line

__all__ = ["HangupError", "Line", "command_words", "converse"]

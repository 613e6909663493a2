"""This module turns a denial into a block."""

from paravia_protocol.blocks import Prose, Role, prose
from paravia_server.hall.errors import DeniedError


def denial(error: DeniedError) -> Prose:
    return prose(str(error), role=Role.BAD, code=error.code)

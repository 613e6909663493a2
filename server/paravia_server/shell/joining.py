"""Cutting a line into commands, at `;` and at words such as "then"."""

import re
from collections.abc import Callable

MOST_COMMANDS = 40  # in one line
_JOINT = re.compile(r",? (?:and )?(?P<then>then) |,? and |, ", re.I)


def first_command(
    line: str, is_command: Callable[[str], bool], is_order: Callable[[str], bool]
) -> tuple[str, str]:
    """Return a line's first command, and the rest of the line.

    Talk is full of such words, so "then" joins only what would be commands alone, and "and" or a
    comma only what would be orders.
    """
    part = line.partition(";")[0]
    if joint := _JOINT.search(part):
        stands = is_command if joint["then"] else is_order
        before, after = part[: joint.start()], part[joint.end() :]
        if stands(before) and stands(_JOINT.split(after, maxsplit=1)[0]):
            return before, line[joint.end() :]
    return part, line[len(part) + 1 :]

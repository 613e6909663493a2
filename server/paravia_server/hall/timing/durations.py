"""Lengths of time in words."""

from math import ceil

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def duration(seconds: float) -> str:
    """Return a length of time in its two largest units: `2 minutes`, `1 hour 30 minutes`."""
    left = ceil(seconds)
    parts: list[str] = []
    for unit, size in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(parts[:2]).strip() or "0 seconds"


def roughly(seconds: float) -> str:
    """Return a length of time as `duration` does, to the nearest minute and at least one."""
    return duration(max(1, round(seconds / 60)) * 60)

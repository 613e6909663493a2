"""The stages of a table's life."""

from enum import StrEnum


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    PAUSED = "paused"
    ADJOURNED = "adjourned"
    FINISHED = "finished"
    CLEARED = "cleared"  # never started; the row stays so that its code is not reused
    DAMAGED = "damaged"  # only ever in the store's column, never in a record


STOPPED = (Status.PAUSED, Status.ADJOURNED)  # until a person acts: no bot can unpause or reopen
UNDER_WAY = (Status.PLAYING, *STOPPED)

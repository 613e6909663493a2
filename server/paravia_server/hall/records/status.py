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


UNDER_WAY = (Status.PLAYING, Status.PAUSED, Status.ADJOURNED)

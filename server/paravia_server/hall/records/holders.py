"""What is stored of those who left a seat while its game went on."""

from typing import NamedTuple

from paravia_server.hall.records.seat import Seat


class Handover(NamedTuple):
    """A seat changed hands."""

    seat: int
    after: int  # the number of the journal's last entry under the former holder
    former: Seat
    successor: str


class Place(NamedTuple):
    """A person's place among the people at a table. The best is 1."""

    seat: int
    account: int
    place: int


class Departure(NamedTuple):
    """A player was substituted or kicked, and is rated by how the game stood then."""

    seat: int
    account: int
    places: tuple[Place, ...]  # empty if the game would not yet have been rated
    chosen: bool  # the player gave the seat away

"""The controls that seat several people at one keyboard, and pass it between them."""

from paravia_protocol.blocks import Role
from paravia_protocol.controls import Button, Field, FieldKind, Fold, buttons, folded
from paravia_server.hall.records.table import Record

_NAMES = 'With commas between, such as "Lady Ann, Bo, Cy". Add computer rulers in the lobby.'
ADD = buttons(
    Button("add", "Add a player at this device"), about="seat a friend at this keyboard", minor=True
)


def new_table(edition: Field) -> Fold:
    names = Field(FieldKind.TEXT, "Everyone's names", "players={}", note=_NAMES)
    return folded("Several players at this device", "Open the table", "new", names, edition)


def players(record: Record, account: int) -> Fold:
    """Return what can be done, during a game, about each player at the account's keyboard."""
    seats = [record.seats[at] for at in record.at_keyboard(account)]
    rows = (
        buttons(
            seat.aside and Button(f"keyboard {seat.name}", "Pass to"),
            Button(f"remove {seat.name}", "Resign", role=Role.BAD),
            title=seat.name,
        )
        for seat in seats
    )
    return Fold("Players at this device", (*rows,) if len(seats) > 1 else ())

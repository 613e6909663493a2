"""The tab of standings, which a table and a replay share."""

from paravia_protocol.blocks import Heading
from paravia_protocol.controls import Button, Part, Tab, buttons
from paravia_server.screens.places import Place
from paravia_server.shell.rooms.game import GameRoom


def tab(room: GameRoom) -> Tab:
    """List the rulers with all their figures, for which a phone has too few columns."""
    presenter = room.presenter
    grid, seats = presenter.standings(), presenter.order
    parts: list[Part] = []
    for at, (name, *cells) in enumerate(grid.rows):
        labelled = [
            f"{cell} {column.label.lower()}" if column.numeric else cell
            for column, cell in zip(grid.columns[1:], cells, strict=True)
            if cell
        ]
        offered = _about(room, seats[at]) if at < len(seats) else []
        title = f"{at + 1}. {name}" if at < len(seats) else name
        parts.append(buttons(*offered, title=title, note=" · ".join(labelled)))
    charts = (Button(f"chart {measure}", measure.capitalize()) for measure in presenter.measures)
    return Tab("Standings", (*parts, Heading("Charts"), buttons(*charts)))


def _about(room: GameRoom, seat: int) -> list[Button]:
    name, followed = room.presenter.seats[seat].name, seat == room.pinned
    follow = Button("unpin" if followed else f"pin {name}", "Follow", chosen=followed)
    may_follow = room.place is not Place.TURN and len(room.presenter.seats) > 1
    return [Button(f"map {name}; status {name}", "Realm"), *([follow] if may_follow else [])]

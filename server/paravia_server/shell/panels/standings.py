"""The tab of standings, which a table and a replay share."""

from paravia_protocol.blocks import Heading
from paravia_protocol.controls import Button, Part, Tab, buttons
from paravia_server.screens.places import Place
from paravia_server.shell.rooms.game import GameRoom


def tab(room: GameRoom) -> Tab:
    """List the rulers with all their figures, for which a phone has too few columns."""
    presenter = room.presenter
    grid, seats = presenter.standings(), presenter.order
    may_follow = room.place is not Place.TURN and len(seats) > 1
    parts: list[Part] = []
    for at, (name, *cells) in enumerate(grid.rows):
        labelled = [
            f"{cell} {column.label.lower()}" if column.numeric else cell
            for column, cell in zip(grid.columns[1:], cells, strict=True)
            if cell
        ]
        offered, title = [], name
        if at < len(seats):
            ruler, title = presenter.seats[seats[at]].name, f"{at + 1}. {name}"
            offered.append(Button(f"map {ruler}; status {ruler}", "Realm"))
            offered += [_follow(ruler, seats[at] == room.pinned)] if may_follow else []
        parts.append(buttons(*offered, title=title, note=" · ".join(labelled)))
    charts = (Button(f"chart {measure}", measure.capitalize()) for measure in presenter.measures)
    return Tab("Standings", (*parts, Heading("Charts"), buttons(*charts)))


def _follow(ruler: str, followed: bool) -> Button:
    return Button("unpin" if followed else f"pin {ruler}", "Follow", chosen=followed)

"""A replay's panel has a timeline to drag, and buttons to play, step and set the speed."""

from urllib.parse import urlencode

from paravia_protocol.blocks import Role
from paravia_protocol.controls import Button, Panel, Tab, Timeline, buttons
from paravia_server.screens import tables
from paravia_server.shell.panels import standings
from paravia_server.shell.rooms.replay import ReplayRoom

SPEEDS = (0.5, 1, 2, 4, 16)


def panel(room: ReplayRoom) -> Panel:
    record, presenter = room.record, room.presenter
    turn = presenter.game.turn(presenter.view)
    when = presenter.date(turn.round).capitalize() if turn else "The end"
    word = "pause" if room.playing else "play"
    dock = (
        Timeline("goto", room.step, room.steps, f"{when}, step {room.step} of {room.steps}"),
        buttons(
            Button("previous", "Back", repeats=True),
            Button(word, word.capitalize(), role=Role.STRONG, repeats=True),
            Button("next", "Forward", repeats=True),
        ),
        buttons(
            *(
                Button(f"speed {n:g}", f"{n:g}×", chosen=n == room.speed, repeats=True)
                for n in SPEEDS
            )
        ),
    )
    query = {"step": str(room.step), "speed": f"{room.speed:g}"}
    if room.pinned is not None:
        query["pin"] = str(room.pinned + 1)
    address = f"{tables.path(record.code, record.key)}?{urlencode(query)}"
    title = tables.game_name(record.terms)
    tabs = Tab("Replay", room.ending().blocks if room.is_over else (), dock), standings.tab(room)
    return Panel(title, address, tabs, way_out=Button("leave", "Leave"))

"""This command lists an account's connections, and closes all but the one that asks."""

from paravia_protocol.blocks import Choice, hint, prose
from paravia_server.hall.audience.news import Visitor
from paravia_server.hall.timing.durations import duration
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.entry import login
from paravia_server.shell.parsing.words import pick
from paravia_server.shell.sessions.session import Session

ACTIONS = {"list": "list"} | dict.fromkeys(("close", "close others", "close all"), "close")
CLOSE = Choice("devices close", "Close the others")


async def devices(session: Session, text: str) -> None:
    if pick(text or "list", ACTIONS, 'something that "devices" does') == "close":
        await login.close_other_devices(session)
        session.say("devices_closed", "Any other line is closed, and any other browser signed out.")
        return
    connected = session.hall.presence.devices(session.me.id)
    most = session.hall.settings.devices_per_player
    how = hint(f'"{CLOSE.command}" closes the others.')
    limit = f"You are connected on {len(connected)} of at most {most}."
    session.show(
        *(prose(_described(session, device), code="device") for device in connected),
        prose(limit, how, code="device_limit", offer=CLOSE),
    )


def _described(session: Session, device: Visitor) -> str:
    idle = session.hall.clock.now() - device.active_at
    if device is session:
        use = "this one"
    elif not device.active_at:
        use = "not used since it reconnected"
    else:
        use = f"last used {duration(idle // 60 * 60)} ago" if idle >= 60 else "used just now"
    return f"By {device.door} from {device.address}: {use}."


COMMANDS = (
    Command(
        "devices",
        "[close]",
        "where you are connected; or close the others",
        Place.INSIDE,
        devices,
        details=(
            "You can be logged in on several devices at once. Each has its own place, and "
            "any of them can give your orders. One too many closes the one that has been unused "
            "for longest.",
            "If your last line is lost, as when a phone sleeps, you still count as here for a "
            'while, and a turn waits for its whole clock. "quit" ends that at once.',
        ),
        whole=True,
        completions=offering("close"),
    ),
)

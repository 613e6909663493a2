"""The `inbox` command shows the messages that were left while a player was away."""

from paravia_server.screens import talk
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing.words import pick
from paravia_server.shell.session import Session

READ_SHOWN = 5  # when nothing is new
ACTIONS = {"new": "new", "read": "new", "all": "all", "clear": "clear", "delete": "clear"}


async def inbox(session: Session, text: str) -> None:
    box, me = session.hall.inbox, session.me
    action = pick(text or "new", ACTIONS, 'something that "inbox" does')
    if action == "clear":
        await box.clear(me)
        session.say("inbox_cleared", "The messages that you have read are deleted.")
        return
    messages, unread = box.of(me), box.unread(me)
    shown = messages if action == "all" else unread or messages[-READ_SHOWN:]
    session.show(*talk.inbox(shown, len(messages), session.hall.clock.now()))
    if unread:
        await box.mark_read(me, unread[-1])


COMMANDS = (
    Command(
        "inbox",
        "[all|clear]",
        "read what was left for you while you were away",
        Place.INSIDE,
        inbox,
        details=(talk.INBOX_RULES,),
        whole=True,
        completions=offering("all", "clear"),
    ),
)

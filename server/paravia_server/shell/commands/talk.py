"""These commands let players talk, read their inbox, and see who is present."""

from collections.abc import Collection

from paravia_protocol.blocks import Role, Span, hint, prose
from paravia_protocol.prompts import choice_question
from paravia_server.hall import DeniedError
from paravia_server.hall.accounts.computer_rulers import character_of
from paravia_server.hall.audience.news import Visitor
from paravia_server.hall.records.account import Account
from paravia_server.screens import talk
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import presenter_of
from paravia_server.screens.talk import INBOX_RULES
from paravia_server.screens.words import series, some
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing.words import UnreadableError, first_word, fold, pick
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.questions import ask_for_message
from paravia_server.shell.sessions.reader import CancelledByPlayerError, Question
from paravia_server.shell.sessions.session import Session

MOST_NAMED = 50


async def say(session: Session, text: str) -> None:
    room, talk = session.room.chat, session.hall.talk
    if room is None:
        raise DeniedError("no_chat", 'There is no chat here. "tell NAME" reaches anyone.')
    me = session.me
    if others := await talk.say(session, room, text):
        code, why = (
            "members_only_hear",
            f"Only members hear that, and so not {series(others, 'or')}.",
        )
    elif all(other.account is me for other in talk.listeners(room)):
        code, why = "nobody_listens", "Nobody else is here."
    else:
        return
    session.show(prose(why, hint('"tell NAME" reaches anyone.'), role=Role.FAINT, code=code))


async def tell(session: Session, text: str) -> None:
    name, words = first_word(text)
    if not name:
        raise UnreadableError("bad_remark", 'Tell whom what? For example: "tell Ada your turn".')
    accounts, name = session.hall.accounts, name.rstrip(",:")
    if not accounts.find(name) and character_of(name.capitalize()):
        _tell_computer(session, name.capitalize())
    else:
        await _tell(session, accounts.named(name), words)


def _tell_computer(session: Session, name: str) -> None:
    """Show a computer ruler's answer. It cannot read, so the words make no difference."""
    room = session.room
    seats = room.record.seats if isinstance(room, TableRoom) else ()
    at = next((at for at, seat in enumerate(seats) if seat.strength and seat.name == name), None)
    if at is None or not isinstance(room, TableRoom) or room.seat is None:
        why = f"{name} is a computer ruler, and answers only a player at the same table."
        raise DeniedError("not_at_your_table", why)
    table = room.table
    if (view := table.computers_view(at)) is None:
        session.show(*talk.from_computer(name, "We shall talk when the game has begun.", ()))
        return
    session.show(*talk.from_computer(name, *presenter_of(table.public, view).reply(at, room.seat)))


async def reply(session: Session, words: str) -> None:
    """Answer whoever wrote last. If another wrote just before, ask, so that nothing goes astray."""
    senders = session.hall.inbox.correspondents(session.me)
    if not (names := [*senders]):
        raise DeniedError("no_message", 'Nobody has just written. "tell NAME" reaches anyone.')
    name = names[0]
    if len(names) > 1:
        prompt = choice_question(f"To whom: {series(names, 'or')}? ", *names)
        if not (answer := await session.reader.ask(Question(prompt, foreseen=False))):
            raise CancelledByPlayerError
        name = pick(answer, {fold(each): each for each in names}, "one of those who wrote")
    # A name can pass to a new account, which must not get what was meant for the old one.
    if not (hearer := session.hall.accounts.by_id(senders[name])):
        raise DeniedError("no_such_player", f"{name}'s account is gone, so nothing is sent.")
    await _tell(session, hearer, words)


async def _tell(session: Session, hearer: Account, words: str) -> None:
    words = words or await ask_for_message(session, hearer.name)
    remark = await session.hall.talk.tell(session.me, hearer, words)
    label = Span(f"<to {hearer.name}>", Role.NAME)
    session.show(prose(label, " ", remark.text, code="own_private_remark"))
    if not session.hall.presence.is_connected(hearer.id):
        session.say("left_in_inbox", f"{hearer.name} is away, so it waits in their inbox.")


async def ignore(session: Session, name: str) -> None:
    accounts, me = session.hall.accounts, session.me
    if name:
        await accounts.ignore(me, accounts.named(name), ignoring=True)
    names = [other.name for other in map(accounts.by_id, me.profile.ignored) if other]
    how = [hint('"unignore NAME" undoes it.')] if names else []
    session.say("ignoring", f"You ignore {series(names) or 'nobody'}.", *how)


async def unignore(session: Session, name: str) -> None:
    accounts = session.hall.accounts
    if name:
        await accounts.ignore(session.me, accounts.named(name), ignoring=False)
    await ignore(session, "")


async def who(session: Session, _: str) -> None:
    room, hall = session.room, session.hall
    if room.chat:
        where = "In the hall" if room.place is Place.HALL else "Here"
        session.say("here", f"{where}: {_names(hall.talk.listeners(room.chat))}.")
    if isinstance(room, TableRoom) and room.table.viewers.watchers:
        session.say("watching", f"Watching: {_names(room.table.viewers.watchers)}.")
    session.say("logged_in", f"Logged in: {_listed(hall.presence.connected())}.")
    if asleep := hall.presence.asleep():
        session.say("asleep", f"Here lately, and expected back: {_listed(asleep)}.")


async def repeat(session: Session, _: str) -> None:
    for page in session.said:
        session.connection.show(page)


def _names(visitors: Collection[Visitor]) -> str:
    """Name each person once, however many devices they have here."""
    accounts = {v.account.id: v.account for v in visitors if v.account}
    return _listed(accounts.values(), unnamed=sum(v.account is None for v in visitors))


def _listed(accounts: Collection[Account], unnamed: int = 0) -> str:
    names = sorted((account.name for account in accounts), key=str.casefold)[:MOST_NAMED]
    others = len(accounts) - len(names) + unnamed
    return series(names + [some(others, "other")] * (others > 0)) or "nobody"


def _present(session: Session) -> list[str]:
    return [person.account.name for person in session.hall.presence.people.values()]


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
    for message in shown if unread else shown[-1:]:
        box.note_shown(me.id, message.sender, message.name)
    if unread:
        await box.mark_read(me, unread[-1])


COMMANDS = (
    Command(
        "say",
        "TEXT",
        "talk to the table, the night or the hall",
        Place.INSIDE,
        say,
        whole_line=True,
    ),
    Command(
        "tell",
        "NAME TEXT",
        "talk to a person or a computer ruler, or leave a message",
        Place.INSIDE,
        tell,
        details=(INBOX_RULES,),
        whole_line=True,
        completions=_present,
    ),
    Command(
        "reply",
        "TEXT",
        "answer your last private message",
        Place.INSIDE,
        reply,
        whole=True,
        whole_line=True,
    ),
    Command("ignore", "[NAME]", "stop hearing someone", Place.INSIDE, ignore, completions=_present),
    Command("unignore", "NAME", "hear them again", Place.INSIDE, unignore),
    Command(
        "repeat",
        "",
        "say again what was said since your last command",
        Place.INSIDE,
        repeat,
        whole=True,
    ),
    Command("who", "", "who is here", Place.INSIDE, who),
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

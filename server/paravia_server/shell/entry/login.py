"""This module logs someone in, and takes them to where they belong."""

from contextlib import suppress
from functools import partial

from paravia_protocol.blocks import Choice, Page, Role, hint, prose
from paravia_protocol.prompts import AnswerKind, Prompt
from paravia_server.hall import DeniedError, account_changes
from paravia_server.hall.nights import evening
from paravia_server.hall.play import absence
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables.table import Table
from paravia_server.screens import tables, talk
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import presenter_of
from paravia_server.shell.entry import links, password_reset, sign_up
from paravia_server.shell.entry.password_reset import tell_changed
from paravia_server.shell.live_session import IDLE
from paravia_server.shell.rooms.hall import HallRoom, offered_seats
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.rooms.table import return_to
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

SCENARIO_RETURN = 3600  # seconds, after which a login no longer leads back into a scenario


async def identify(session: Session, name: str) -> None:
    accounts = session.hall.accounts
    if known := accounts.find(name):
        if known.is_guest:
            text = f"{known.name} is a guest, whose word serves as a password."
            session.say("word_is_password", text)
        account, _ = await _present_password(session, name, "gives another name")
    else:
        account = await sign_up.by_questions(session, name)
    await admit(session, account)


async def recover(session: Session, whom: str) -> None:
    """Let someone in by a mailed code. `whom` is their name, their mail address, or empty."""
    account, _ = await password_reset.reset_password(session, whom)
    await admit(session, account)


async def admit(session: Session, account: Account) -> None:
    """Let in someone who has just given this account's password."""
    await _stay_signed_in(session, account)
    await enter_hall(session, account)


async def require_password(session: Session, why: str) -> str:
    """Have a player who is logged in give their password, since a stranger may be at the screen."""
    if session.me.is_guest:
        keep = Choice("keep", "Choose a password")
        text = "That needs a password of your own, and a guest has none."
        raise DeniedError("keep_first", text, '"keep" chooses one.', keep)
    session.say("present_password", why, hint("Enter alone cancels."))
    _, password = await _present_password(session, session.me.name, "cancels")
    return password


async def change_password(session: Session, old: str, new: str, keep_address: bool) -> None:
    revoked = await account_changes.change_password(session.hall, session, old, new, keep_address)
    await _stay_signed_in(session, session.me)
    tell_changed(session, revoked)


async def close_other_devices(session: Session) -> None:
    await account_changes.close_other_devices(session.hall, session.me, session)
    await _stay_signed_in(session, session.me)


async def _stay_signed_in(session: Session, account: Account) -> None:
    with suppress(DeniedError):  # at worst they are asked for the password next time too
        await session.arrival.logged_in(account)


async def enter_hall(session: Session, account: Account) -> None:
    """Enter the hall as this account, then follow the link or go where the player is awaited."""
    hall = session.hall
    session.prefer(account.profile.preferences | session.preferences)
    await hall.enter(session, account)
    session.move_to(HallRoom(session))  # even if their table should turn out to be damaged
    if motd := hall.talk.motd:
        session.show(prose(f"*** {motd}", role=Role.STRONG, code="motd"))
    await _remember_device(session, session.me)
    if not await links.follow_arrival(session):
        await _go_where_awaited(session, account)
    elif session.came_by_itself:
        await _go_where_called(session)
    await tell_missed_results(session)
    if unread := hall.inbox.unread(account):
        session.put(talk.unread(len(unread)))


async def _remember_device(session: Session, account: Account) -> None:
    """Store the preferences that were chosen before logging in, and a browser's time zone."""
    with suppress(DeniedError):
        if session.preferences != account.profile.preferences:
            await session.save_preferences({})
        if session.arrival.zone not in (None, account.profile.browser_zone):
            await session.hall.accounts.amend(account, browser_zone=session.arrival.zone)


async def _go_where_awaited(session: Session, account: Account) -> None:
    """Go to a night's open lobby, else a game with others, a night under way, or any game."""
    hall = session.hall
    since = hall.clock.now() - SCENARIO_RETURN
    games = [r for r in hall.tables.of(account) if not r.terms.scenario or r.updated > since]
    live = [
        r for r in games if r.status is not Status.ADJOURNED and (r.turns or len(r.players) > 1)
    ]
    in_company = live and len(live[0].players) > 1 and not live[0].terms.by_correspondence
    nights = hall.nights.of(account)
    night = next((n for n in nights if n.lobby or evening.is_on(hall.nights.draft(n.code))), None)
    if night and (night.lobby or not in_company):
        session.move_to(NightRoom(session, night.code))
    elif live:
        await return_to(session, hall.tables.find(live[0].code))
    for record in live:
        if record.terms.by_correspondence and record.awaits(account.id):
            resume = Choice(f"resume {record.code}", "Resume")
            text = f"It is your move at table {record.code}."
            session.say("your_move", text, hint(f'Type "{resume.command}".'), offer=resume)


async def _go_where_called(session: Session) -> None:
    """Take a page that wakes in an idle room to a game that has begun or reopened without it."""
    room, me = session.room, session.me
    for record in session.hall.tables.of(me) if room.place in IDLE else ():
        is_live = record.status in (Status.PLAYING, Status.PAUSED) and len(record.players) > 1
        is_new = any(seat.account == me.id and not seat.has_played for seat in record.seats)
        is_tonights = room.place is Place.NIGHT and record.night == room.chat
        if is_live and not record.terms.by_correspondence and (is_new or is_tonights):
            await return_to(session, session.hall.tables.find(record.code))
            return


async def _present_password(session: Session, name: str, way_out: str) -> tuple[Account, str]:
    """Ask until the password is right, or Enter is pressed alone.

    No failure ends the question, or a retry would be typed in clear at the next prompt.
    """
    while password := await session.listen(Prompt("Password: ", AnswerKind.OLD_SECRET)):
        try:
            account = await session.hall.log_in(name, password, session.address)
        except DeniedError as denied:
            code, text = denied.code, f"{denied} {password_reset.reminder(session)}"
            if password_reset.is_asked_for(password):
                if not password_reset.is_offered(session):
                    code, text = "ask_the_host", password_reset.ASK_THE_HOST
                elif not session.account:
                    return await password_reset.reset_password(session, name)
            session.complain(code, text, hint(f"Enter alone {way_out}."))
        else:
            if not session.account:
                session.say("welcome_back", f"Welcome back, {account.name}.")
            return account, password
    raise CancelledByPlayerError


async def tell_missed_results(session: Session) -> None:
    directory = session.hall.tables
    for record in directory.ended_without(session.me):
        with suppress(DeniedError):  # a full disk or a damaged game must not keep anyone out
            table = directory.find(record.code)
            presenter = presenter_of(table.public, table.view)
            session.put(Page(*tables.missed_ending(table.public, presenter)))
            if session.came_by_itself:
                session.when_seen(partial(_note_seen, table, session.me))
            else:
                await _note_seen(table, session.me)
    if session.room.place is not Place.HALL:  # which lists them itself
        session.ask_to_answer(*offered_seats(session))


async def _note_seen(table: Table, account: Account) -> None:
    await table.change(absence.note_result_seen, account)

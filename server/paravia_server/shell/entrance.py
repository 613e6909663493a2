"""Logging in and signing up."""

from paravia_protocol.blocks import Prompt
from paravia_server.hall import DeniedError, passwords
from paravia_server.hall.accounts import Account, Profile
from paravia_server.hall.record import Status
from paravia_server.shell import preferences
from paravia_server.shell.reading import UnreadableError, pick
from paravia_server.shell.rooms import HallRoom
from paravia_server.shell.session import NeverMindError, Session
from paravia_server.shell.table_room import sit_at

TRIES = 3
TITLES = {"sir": False, "lady": True}


async def identify(session: Session, name: str) -> None:
    accounts = session.hall.accounts
    if accounts.find(name):
        account = await accounts.log_in(name, await secret(session, "Password: "))
        session.say(f"Welcome back, {account.name}.")
    else:
        account = await _sign_up(session, accounts.vacant(name))
    come_in(session, account)


def come_in(session: Session, account: Account) -> None:
    hall = session.hall
    hall.enter(session, account)
    session.preferences = account.profile.preferences | session.preferences
    session.line.prefer(preferences.wishes(session.preferences))
    for record in hall.tables.of(account):
        if record.status is Status.PLAYING or len(record.players) > 1:
            sit_at(session, hall.tables.find(record.code))
            return
    session.move_to(HallRoom(session))


async def secret(session: Session, prompt: str) -> str:
    return await session.listen(Prompt(prompt, secret=True))


async def new_password(session: Session, prompt: str = "Password: ") -> str:
    if not session.line.encrypted:
        session.say("This line is not encrypted: do not reuse a password that matters.")
    for _ in range(TRIES):
        password = await secret(session, prompt)
        try:
            passwords.check(password)
        except DeniedError as denied:
            session.complain(str(denied))
            continue
        if password == await secret(session, "Again: "):
            return password
        session.complain("The two are not the same.")
    raise NeverMindError


async def _sign_up(session: Session, name: str) -> Account:
    session.say(f"Nobody here is called {name}. If you have an account, check the spelling.")
    if not await session.confirm(f"Create {name}?"):
        raise NeverMindError
    password = await new_password(session)
    profile = Profile(await _title(session), session.preferences)
    account = await session.hall.accounts.sign_up(name, password, profile)
    session.say(f"Welcome, {'Lady' if profile.lady else 'Sir'} {account.name}.")
    return account


async def _title(session: Session) -> bool:
    while True:
        try:
            return pick(await session.listen(Prompt("Sir or Lady? ")), TITLES, "a title")
        except UnreadableError:
            session.complain("Type sir or lady. It decides whether you end as King or Queen.")

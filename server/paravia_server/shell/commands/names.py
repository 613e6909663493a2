"""These commands change an account's name, and give a guest's account a password."""

from paravia_protocol.blocks import Page, hint
from paravia_protocol.prompts import text_question
from paravia_server.hall import DeniedError, renaming
from paravia_server.hall.accounts import names
from paravia_server.hall.forgetting import GAME_DAYS, GUEST_DAYS
from paravia_server.screens.places import Place
from paravia_server.screens.words import denial
from paravia_server.shell.command import Command
from paravia_server.shell.entry import guests, login
from paravia_server.shell.entry.password_reset import new_password
from paravia_server.shell.parsing.words import MissingError
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session


async def keep(session: Session, _: str) -> None:
    me = session.me
    renaming.require_guest(session.hall, me)
    name, lady = names.unmarked(me.name), me.profile.lady
    if names.is_numbered(name):
        name, lady = await _choose_name(session)
    text = f"Choose a password. The name {name} and all its games are then yours for good."
    session.say("choose_password", text, hint("Enter alone cancels."))
    await guests.keep(session, name, lady, await new_password(session))


async def _choose_name(session: Session) -> tuple[str, bool]:
    how = hint('"Ann" or "Lady Ann" will do. Enter alone cancels.')
    session.say("what_name", "First, what shall we call you?", how)
    while typed := await session.listen(text_question("Name: ")):
        name, lady = guests.titled(typed, session.me.profile.lady)
        try:
            return renaming.check_name(session.hall, session.me, name), lady
        except DeniedError as denied:
            session.put(Page(denial(denied)))
    raise CancelledByPlayerError


async def rename(session: Session, text: str) -> None:
    hall, me = session.hall, session.me
    renaming.check_wait(hall, me)
    if not text:
        raise MissingError(text_question("What shall we call you?"))
    name, lady = guests.titled(text, me.profile.lady)
    name = renaming.check_name(hall, me, name)
    if (name, lady) == (names.unmarked(me.name), me.profile.lady):
        raise DeniedError("same_name", f"You are called {me.name} already.")
    if not me.is_guest:
        await login.require_password(session, f"You will log in as {name}. Give your password.")
    await renaming.rename(hall, me, name, lady)
    called = f"{'Lady' if lady else 'Sir'} {me.name}"
    session.say("name_changed", f"You are now {called}, and you log in as {name}.")


COMMANDS = (
    Command(
        "keep",
        "",
        "as a guest, choose a password and keep your games",
        Place.INSIDE,
        keep,
        whole=True,
        details=(
            "A guest has a * after the name, and is not rated. A guest is forgotten after "
            f"{GUEST_DAYS} days away, or {GAME_DAYS} with a game unfinished.",
            "With a password the * goes, and every game, seat and message stays.",
        ),
    ),
    Command(
        "rename",
        "NAME",
        "change your name, at most once a day",
        Place.INSIDE,
        rename,
        whole=True,
        details=(
            "Your games, nights, messages, scores and bot follow it, and anyone may then take the "
            'old name. "rename Lady Ann" or "rename Sir Ugo" also changes your title.',
        ),
    ),
)

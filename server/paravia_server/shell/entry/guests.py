"""Coming in as a guest, being told the way back, and keeping the account."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from paravia_protocol.blocks import Page, hint
from paravia_protocol.controls import Field, FieldKind, Form
from paravia_protocol.prompts import AnswerKind, Prompt, text_question
from paravia_server.hall import DeniedError, renaming
from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.sign_up import CLOSED
from paravia_server.hall.records.account import Profile
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import codes
from paravia_server.screens.guests import greeting, way_back
from paravia_server.screens.words import denial
from paravia_server.shell.entry import links, login, sign_up
from paravia_server.shell.entry.password_reset import password_field
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.sessions.questions import require_confirmation
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

SYLLABLES = 4  # in a guest's word, which makes 24 million words
_NAME_NOTE = f'One word of up to {names.WIDEST} letters. A lady puts "Lady" before it.'


def draw_word() -> str:
    """Return a password that is short and easy to say."""
    parts = ("bdfgklmnprstvz", "aeiou") * SYLLABLES
    return "".join(map(secrets.choice, parts))


def titled(typed: str, lady: bool = False) -> tuple[str, bool]:
    """Split "Lady Ann" into the name and whether it is a lady's, which a bare name leaves as is."""
    title, name = first_word(typed)
    if name and fold(title) in ("sir", "lord", "lady", "dame"):
        return name, fold(title) in ("lady", "dame")
    return typed.strip(), lady


async def admit_unnamed(session: Session) -> None:
    """Let in as a guest, with no question, someone who has not logged in."""
    if session.account is None:
        session.hall.sign_up.check_open(session.address)
        word = await sign_up.ask_word(session)
        session.arrival = replace(session.arrival, link="", query={})
        await _admit(session, None, word)


async def join(session: Session, typed: str) -> None:
    """Follow a table's or night's code as its link, asking for a name if there is a place."""
    hall = session.hall
    typed = typed or await _ask(session, text_question("What is the table's code? "))
    link = codes.tidy(hall.tables.whose(typed, Status.OPEN, Status.PLAYING, Status.PAUSED))
    session.arrival = replace(session.arrival, link=link, query={})
    if not links.invites(session, link):
        await links.follow(session, link)
        return
    if hall.sign_up.policy == CLOSED:
        session.say("log_in_to_sit", "The host has closed sign-up, so give an account's name.")
    else:
        session.say("what_name", "What shall we call you?", hint('"Ann" or "Lady Ann" will do.'))
    while session.account is None:
        typed = await _ask(session, Prompt("Name: ", AnswerKind.NAME))
        try:
            await _take_name(session, typed)
        except CancelledByPlayerError:
            pass
        except DeniedError as denied:
            if session.account:
                raise
            session.put(Page(denial(denied)))


async def _take_name(session: Session, typed: str) -> None:
    hall, (name, _) = session.hall, titled(typed)
    if taken := hall.accounts.find(name):
        text = f"The name {taken.name} is taken. If it is not yours, Enter gives another."
        session.say("name_taken", text)
        await login.identify(session, name)
    else:
        hall.sign_up.check_name(name, session.address)
        await _admit(session, typed, await sign_up.ask_word(session))


async def _ask(session: Session, question: Prompt) -> str:
    if answer := await session.listen(question):
        return answer
    raise CancelledByPlayerError


def form(session: Session, label: str) -> Form:
    name = Field(FieldKind.TEXT, "What shall we call you?", "name", note=_NAME_NOTE)
    return Form(label, (name, *sign_up.word_field(session)), name="guest")


async def admit_by_form(session: Session, fields: Mapping[str, str]) -> None:
    typed, word = fields.get("name", ""), fields.get("word", "")
    sign_up.require_free(session, titled(typed)[0])
    session.hall.sign_up.check_name(titled(typed)[0], session.address)
    await session.hall.sign_up.check_word(word, session.address)
    await _admit(session, typed, word)


async def _admit(session: Session, typed: str | None, invitation: str) -> None:
    name, lady = (None, False) if typed is None else titled(typed)
    word = None if session.arrival.remembers else draw_word()
    profile = Profile(lady, session.preferences, lesson_due=True)
    guest = await session.hall.sign_up.create_guest(
        name, word, profile, invitation, session.address
    )
    session.arrival = replace(session.arrival, guests_word=word)
    await login.admit(session, guest)


def greet(session: Session) -> None:
    """Tell a guest who has just been made how to come back, unless their browser remembers."""
    if word := session.guests_word:
        session.brief_now()  # which would otherwise push the word off a board
        if all(
            block != greeting(session.me.name, word) for p in session.said for block in p.blocks
        ):
            session.put(Page(greeting(session.me.name, word)))


async def tell_way_back(session: Session) -> None:
    """Tell a guest who quits how to come back. A browser is signed out, so it needs a word."""
    me = session.me
    known = next((device.guests_word for device in session.devices if device.guests_word), None)
    if session.arrival.remembers:
        word = known or draw_word()
        warning = f"This browser will forget you. {way_back(me.name, word)}"
        await require_confirmation(session, "guest_word", warning, "Sign out?")
        if me.is_guest:  # another device may have kept the account meanwhile
            await session.hall.accounts.set_password(me, word)
    elif known:
        session.say("guest_word", way_back(me.name, known))


def keep_form(session: Session) -> Form:
    me = session.me
    name = structs.replace(
        sign_up.NAME, value="" if names.is_numbered(me.name) else names.unmarked(me.name)
    )
    fields = name, password_field(session, "Password"), sign_up.title_field(me.profile.lady)
    return Form("Keep my games", fields, name="keep")


async def keep_by_form(session: Session, fields: Mapping[str, str]) -> None:
    name, lady = titled(fields.get("name", ""), fields.get("title") == "lady")
    await keep(session, name, lady, fields.get("new_password", ""))


async def keep(session: Session, name: str, lady: bool, password: str) -> None:
    me = session.me
    await renaming.keep(session.hall, me, name, lady, password)
    await login.close_other_devices(session)  # whoever else knew the word is shut out
    session.say("kept", f"You are {me.name}, and no longer a guest. Everything stays as it was.")

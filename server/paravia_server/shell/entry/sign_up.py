"""Signing up has one form. The page shows it whole, and a terminal asks for one field at a time."""

import re
from collections.abc import Mapping

from paravia_protocol.controls import Field, FieldKind, Form, Option
from paravia_protocol.prompts import choice_question, text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.accounts import names, passwords
from paravia_server.hall.accounts.sign_up import INVITED
from paravia_server.hall.records.account import Account, Profile
from paravia_server.shell.entry.password_reset import new_password, password_field
from paravia_server.shell.parsing.words import UnreadableError, choose, fold
from paravia_server.shell.sessions.questions import confirm
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

_TITLES = Option("sir", "Sir"), Option("lady", "Lady")
_OTHER_TITLES = dict.fromkeys(("male", "man", "m", "mr", "he", "him", "lord", "king"), "sir")
_OTHER_TITLES |= dict.fromkeys(
    ("female", "woman", "f", "ms", "mrs", "miss", "she", "her", "dame", "madam", "queen"), "lady"
)
NAME = Field(FieldKind.NAME, "Name", "name", note=f"One word of up to {names.WIDEST} letters.")
_WORD = Field(FieldKind.LINE, "Invitation word", "word", note="The host knows it.")


def title_field(lady: bool = False) -> Field:
    chosen, note = "lady" if lady else "sir", "One day you may be King or Queen."
    return Field(FieldKind.CHOICE, "Title", "title", chosen, _TITLES, note=note)


def word_field(session: Session) -> list[Field]:
    """Return the field for the invitation word, if the host asks for one."""
    return [_WORD] if session.hall.sign_up.policy == INVITED else []


async def ask_word(session: Session) -> str:
    return await _ask(session, _WORD) if word_field(session) else ""


def require_free(session: Session, name: str) -> None:
    if taken := session.hall.accounts.find(name):
        text = f"The name {taken.name} is taken. If it is yours, sign in. If not, choose another."
        raise DeniedError("name_taken", text)


def form(session: Session) -> Form:
    fields = NAME, *word_field(session), password_field(session, "Password"), title_field()
    return Form("Sign up", fields, name="sign_up")


async def create(session: Session, values: Mapping[str, str]) -> Account:
    """Make an account from the form's values."""
    hall, address = session.hall, session.address
    name, word, password = (values.get(key, "") for key in ("name", "word", "new_password"))
    require_free(session, name)
    name = hall.sign_up.check_name(name, address)
    passwords.check(password)
    await hall.sign_up.check_word(word, address)
    profile = Profile(values.get("title") == "lady", session.preferences, lesson_due=True)
    return await hall.sign_up.create(name, password, profile, word, address)


async def by_questions(session: Session, typed: str) -> Account:
    name = session.hall.sign_up.check_name(typed, session.address)
    text = f"Nobody here is called {name}. If you have an account, check the spelling."
    session.say("new_name", text)
    if not await confirm(session, f"Create {name}?"):
        raise CancelledByPlayerError
    values = {field.words: await _ask(session, field) for field in form(session).fields[1:]}
    account = await create(session, {"name": name, **values})
    session.say("signed_up", f"Welcome, {values['title'].capitalize()} {account.name}.")
    return account


async def _ask(session: Session, field: Field) -> str:
    if field.kind is FieldKind.NEW_SECRET:
        return await new_password(session)
    if field is _WORD:
        word = await session.listen(text_question(f"{field.label}: "))
        await session.hall.sign_up.check_word(word, session.address)
        return word
    while True:
        typed = await session.listen(choice_question("Sir or Lady? ", "Sir", "Lady"))
        answer = re.sub("^(i am|i'?m|call me)( a)? ", "", fold(typed)).strip(".")
        try:
            return choose(_OTHER_TITLES.get(answer, answer), [o.value for o in _TITLES], "a title")
        except UnreadableError:
            text = "Type sir or lady. It decides whether you end as King or Queen."
            session.complain("bad_title", text)

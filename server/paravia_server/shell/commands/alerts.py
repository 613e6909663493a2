"""This command sets up the alerts that a player gets while away."""

from paravia_protocol.blocks import Block, Page, hint
from paravia_protocol.prompts import choice_question, text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.alerts.addresses import mail_address
from paravia_server.hall.records.account import CHOICES, AlertKind, Way
from paravia_server.screens import alerts as screens
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command, offering
from paravia_server.shell.entry import login
from paravia_server.shell.parsing.words import (
    MissingError,
    first_word,
    fold,
    nothing_more,
    pick,
)
from paravia_server.shell.sessions.session import Session

WORDS = (*map(str, Way), "confirm", "test", "on", "off", "forget", *CHOICES)
SPELLINGS = {word: word for word in WORDS} | {
    **{"mail": "email", "e-mail": "email", "phone": "ntfy", "nfty": "ntfy", "stop": "off"},
    **{"browser": "push", "web": "push"},
    **{"code": "confirm", "moves": "turns", "invites": "invitations", "tells": "messages"},
}
SWITCH = {"on": True, "yes": True, "off": False, "no": False}


async def alerts(session: Session, text: str) -> None:
    word, rest = first_word(text)
    if "@" in word:
        word, rest = Way.EMAIL, text
    elif fold(word) in ("on", "off") and rest:  # as in "alerts off results"
        word, rest = rest, word
    action = word and pick(word, SPELLINGS, 'something that "alerts" does')
    if not session.hall.alerts.ways and action not in ("off", "forget"):
        raise DeniedError("no_alerts", "The host has not set up alerts.")
    if action in CHOICES or (action in tuple(Way) and fold(rest) in SWITCH):
        await _switch(session, action, rest)
    elif action in WITH_TEXT:
        await WITH_TEXT[action](session, rest)
    else:
        nothing_more(rest)
        await ALONE[action](session)


async def _show(session: Session) -> None:
    session.show(*_overview(session))


def _show_change(session: Session) -> None:
    session.put(Page(*_overview(session), briefing=True))


def _overview(session: Session) -> list[Block]:
    own, me = session.hall.alerts, session.me
    mailed = own.mailed(me.id, AlertKind.CONFIRMATION)
    return screens.overview(own.of(me), own.ways, mailed.address if mailed else "")


async def _switch(session: Session, word: str, text: str) -> None:
    if not text:
        raise MissingError(choice_question(f"Alerts of {word}: on or off?", "on", "off"))
    on = pick(text, SWITCH, "on or off")
    await session.hall.alerts.switch(session.me, [word], on)
    _show_change(session)


async def _ntfy(session: Session, text: str) -> None:
    renew = bool(text) and pick(text, {"new": True}, 'something that "alerts ntfy" does')
    session.hall.alerts.require(Way.NTFY)
    await login.require_password(
        session, "A topic carries your messages, so it needs your password."
    )
    session.show(*screens.topic(await session.hall.alerts.use_ntfy(session.me, renew)))


async def _push(session: Session) -> None:
    """Say how to ask for push. The page subscribes before it sends this command."""
    session.hall.alerts.require(Way.PUSH)
    if session.hall.alerts.of(session.me).browsers:
        await session.hall.alerts.switch(session.me, [Way.PUSH], on=True)
        session.show(*_overview(session))
    else:
        session.show(screens.how_to_get_push(session.hall.ways_in.url))


async def _email(session: Session, text: str) -> None:
    session.hall.alerts.require(Way.EMAIL)
    if not text:
        raise MissingError(text_question("What is your mail address?"))
    address = mail_address(text)
    await login.require_password(
        session, "An address is a way into your account, so it needs your password."
    )
    await session.hall.alerts.ask_to_confirm(session.me, address, session.address)
    sent = f"A code is on its way to {address}."
    session.say("code_mailed", sent, hint('Type "alerts confirm" and the code.'))


async def _confirm(session: Session, text: str) -> None:
    if not text:
        raise MissingError(text_question("What is the code in the mail?"))
    await session.hall.alerts.confirm(session.me, text)
    session.say("address_confirmed", "Your address is confirmed. It can also reset your password.")
    _show_change(session)


async def _test(session: Session) -> None:
    ways = await session.hall.alerts.test(session.me)
    session.say("test_sent", f"A test is on its way by {series(ways)}.")


async def _on(session: Session) -> None:
    await session.hall.alerts.switch(session.me, tuple(Way), on=True)
    _show_change(session)


async def _off(session: Session) -> None:
    await session.hall.alerts.switch(session.me, tuple(Way), on=False)
    kept = " Your address is kept for a forgotten password.", hint('"alerts forget" erases it.')
    has_address = session.hall.alerts.of(session.me).address
    session.say("alerts_off", "You will get no more alerts.", *(kept if has_address else ()))


async def _forget(session: Session) -> None:
    if session.hall.alerts.of(session.me).address:
        await login.require_password(session, "Erasing your address needs your password.")
    await session.hall.alerts.forget(session.me)
    session.say("alerts_forgotten", "Every way to reach you is erased, and no alert will come.")


WITH_TEXT = {"ntfy": _ntfy, "email": _email, "confirm": _confirm}
ALONE = {"": _show, "push": _push, "test": _test, "on": _on, "off": _off, "forget": _forget}


COMMANDS = (
    Command(
        "alerts",
        "[push|ntfy|email ADDRESS|test|off]",
        "be told of your move, by phone or mail",
        Place.INSIDE,
        alerts,
        details=(screens.COMMANDS,),
        whole=True,
        completions=offering(*WORDS),
    ),
)

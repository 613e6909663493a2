"""These commands manage a player's account: its preferences, password, keys and bot's token."""

from paravia_protocol.blocks import Fact, Facts, Role, Span, hint, prose, typing_help
from paravia_server.hall import account_changes
from paravia_server.hall.accounts.credentials import CredentialKind, fingerprint, public_key
from paravia_server.hall.audience.news import Notice
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.commands.names import keep
from paravia_server.shell.entry import login
from paravia_server.shell.entry.password_reset import new_password
from paravia_server.shell.parsing.words import (
    UnreadableError,
    choose,
    first_word,
    fold,
    nothing_more,
    pick,
    whole_number,
)
from paravia_server.shell.sessions import preferences
from paravia_server.shell.sessions.connection import HangupError
from paravia_server.shell.sessions.preferences import PREFERENCES
from paravia_server.shell.sessions.questions import confirm, require_confirmation
from paravia_server.shell.sessions.session import Session

SPELLINGS = {name: name for name in PREFERENCES} | {"colors": "colours", "timezone": "zone"}


async def set_(session: Session, text: str) -> None:
    word, wish = first_word(text.replace("=", " "))
    names = [pick(word, SPELLINGS, "something to set")] if word else list(PREFERENCES)
    if not wish:
        session.show(Facts(tuple(_setting(session, name) for name in names)))
        session.show(typing_help('Change one like this: "set bell off".'))
        return
    chosen = PREFERENCES[names[0]].chosen(wish)
    await session.save_preferences({names[0]: chosen})
    if session.account:  # the spoken view has a longer clock
        await session.hall.reclaim(session.account)
    session.say("preference_set", f"{names[0].capitalize()}: {chosen}.")


def _setting(session: Session, name: str) -> Fact:
    about, options, _ = PREFERENCES[name]
    return Fact(
        name, preferences.value(session.preferences, name), f"{about}: {', '.join(options)}"
    )


async def password(session: Session, _: str) -> None:
    if session.me.is_guest:
        await keep(session, "")
        return
    old = await login.require_password(session, "First your present password.")
    new = await new_password(session, "New password: ")
    await login.change_password(session, old, new, await _keeps_address(session))


async def _keeps_address(session: Session) -> bool:
    """Ask whose the mail address is, since anyone who knew the old password may have set it."""
    if not (address := session.hall.alerts.of(session.me).address):
        return False
    session.say("check_address", f"Whoever reads the mail of {address} can reset your password.")
    return await confirm(session, "Is that your own address, to be kept?")


async def delete(session: Session, text: str) -> None:
    me = session.me
    if fold(text) not in ("account", "my account"):
        raise UnreadableError("delete_what", 'To delete your account, type "delete account".')
    warning = (
        "This resigns your games, leaves your nights, and erases your results, ratings, messages "
        "and bot. Anyone may then take your name. It cannot be undone."
    )
    await require_confirmation(session, "deleting_account", warning, f"Delete {me.name}?")
    if not me.is_guest:
        await login.require_password(session, "That needs your password.")
    notice = Notice("account_deleted", f"{me.name} is deleted. Farewell.")
    await account_changes.delete(session.hall, me, notice, asker=session)
    session.disconnect(notice)
    raise HangupError


async def key(session: Session, text: str) -> None:
    credentials, me, (word, rest) = session.hall.credentials, session.me, first_word(text)
    action = choose(word or "list", ("list", "add", "remove"), 'something that "key" does')
    if action == "list":
        nothing_more(rest)
    if action == "add":
        added = public_key(rest)
        await login.require_password(session, "A key logs in as you, so it needs your password.")
        await credentials.add(me, CredentialKind.KEY, added)
        session.say("key_added", f"Added {fingerprint(added)}.")
        return
    if action == "remove":
        keys = credentials.of(me, CredentialKind.KEY)
        if not 1 <= (number := whole_number(rest or "0")) <= len(keys):
            raise UnreadableError("no_such_key", 'Give the number that "key" shows beside it.')
        await credentials.revoke(me, CredentialKind.KEY, keys[number - 1])
    keys = credentials.of(me, CredentialKind.KEY)
    listed = [prose(f"{n}: {digest}") for n, digest in enumerate(keys, 1)]
    session.show(
        *listed or [prose("You have no key.", hint('Type "key add" and paste your public one.'))]
    )


async def token(session: Session, text: str) -> None:
    hall = session.hall
    action = choose(text or "new", ("new", "revoke"), 'something that "token" does')
    if action == "new":
        await login.require_password(
            session, "A token plays as your bot, so it needs your password."
        )
    bot = hall.accounts.bot_of(session.me)
    had = bot and await hall.revoke_token(bot)
    if action == "revoke":
        session.say("token_revoked", "The token is revoked." if had else "You have no token.")
        return
    bot = bot or await hall.accounts.make_bot(session.me)
    secret = await hall.credentials.issue(bot, CredentialKind.TOKEN)
    old = " The old one no longer works." if had else ""
    session.show(prose("Token: ", Span(secret, Role.STRONG)))
    session.say(
        "token_note", f"A program that has it plays as {bot.name}. It is shown only once.{old}"
    )


COMMANDS = (
    Command(
        "set",
        "[WHAT VALUE]",
        "see or change your preferences",
        Place.ANYWHERE,
        set_,
        completions=offering(*PREFERENCES),
    ),
    Command("password", "", "change your password", Place.INSIDE, password, whole=True),
    Command(
        "delete",
        "account",
        "delete your account",
        Place.HALL,
        delete,
        whole=True,
        completions=offering("account"),
    ),
    Command(
        "key",
        "[add KEY|remove N]",
        "your SSH keys",
        Place.HALL,
        key,
        whole=True,
        whole_line=True,
        completions=offering("add", "remove"),
    ),
    Command(
        "token",
        "[revoke]",
        "make a token for a bot of your own, or revoke it",
        Place.HALL,
        token,
        whole=True,
        completions=offering("revoke"),
    ),
)

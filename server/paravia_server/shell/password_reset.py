"""The questions with which someone who has forgotten their password sets a new one."""

from paravia_protocol.blocks import hint
from paravia_protocol.prompts import text_question
from paravia_server.hall import DeniedError, account_changes
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.alert import Way
from paravia_server.shell.new_password import new_password
from paravia_server.shell.parsing.words import fold
from paravia_server.shell.session import CancelledByPlayerError, Session

_WORDS = ("forgot", "forgotten", "i forgot", "forgot password", "reset", "reset password")


def is_offered(session: Session) -> bool:
    return session.account is None and Way.EMAIL in session.hall.alerts.ways


def is_asked_for(session: Session, typed: str) -> bool:
    """Say whether a wrong password is in fact a request for a new one."""
    return is_offered(session) and fold(typed).strip('"!.') in _WORDS


def reminder(session: Session) -> str:
    return ' If you have forgotten it, type "forgot".' if is_offered(session) else ""


async def reset_password(session: Session, name: str) -> tuple[Account, str]:
    """Mail a code, ask for it and for a new password, and return the account and that password."""
    hall = session.hall
    account = hall.accounts.named(name)
    hall.alerts.ask_to_reset(account)
    session.say(
        "reset_asked",
        f"If {account.name} has confirmed a mail address, a code is on its way there. It lasts an "
        "hour. Without an address, ask the host.",
        hint('If this line closes meanwhile, come back and type "forgot". Enter alone cancels.'),
    )
    code = await _mailed_code(session, account)
    password = await new_password(session, "New password: ")
    await account_changes.reset_by_code(hall, account, code, password)
    session.say(
        "password_changed",
        "Your password is changed. Any SSH keys, browsers and bot token are revoked.",
    )
    return account, password


async def _mailed_code(session: Session, account: Account) -> str:
    while code := await session.listen(text_question("Code: ")):
        try:
            await account_changes.check_reset_code(session.hall, account, code, session.address)
        except DeniedError as denied:
            session.complain(denied.code, f"{denied} Enter alone cancels.")
        else:
            return code
    raise CancelledByPlayerError

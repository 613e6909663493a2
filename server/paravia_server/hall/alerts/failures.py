"""Why a try at sending failed, in words that name no host, topic or address.

Like Apprise, `smtplib` is imported only when needed, since it loads the whole `email` package.
"""

import re
import ssl
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple


class Outlook(Enum):
    """These are in order of how much they call for another try."""

    MAY_PASS = auto()  # the alert did not arrive, and a later try may succeed
    UNKNOWN = auto()  # the alert was handed over, and no answer came
    FINAL = auto()  # the service has refused it for good


class Failure(NamedTuple):
    why: str
    outlook: Outlook = Outlook.MAY_PASS


UNANSWERED = Failure("no answer in time, though it may have arrived", Outlook.UNKNOWN)
_NO_TLS = "wrong TLS mode: the server does not speak TLS at once on this port"
_NO_STARTTLS = "wrong TLS mode: the server offers no STARTTLS, or no login without it"
_NO_GREETING = "no greeting from the mail server; if its port is for TLS, add mode=ssl"
_BAD_CERTIFICATE = "bad certificate: it is self-signed, out of date, or for another name"
_NTFY_DAILY_LIMIT = "42908"
_PASSING_STATUSES = (408, 425, 429)


def explain(logged: Sequence[str], errors: Sequence[BaseException]) -> Failure:
    """Find the cause among what Apprise logged, and the errors that it was handling meanwhile."""
    import smtplib

    text = " ".join(logged)
    if status := re.search(r"error=(\d{3})(\d*)", text):
        return of_status(int(status[1]), status[1] + status[2] == _NTFY_DAILY_LIMIT)
    if failure := of_errors(errors):
        return failure
    if "Sending email to" in text:  # the line failed after the greeting and the login
        return UNANSWERED
    if any(isinstance(cause, smtplib.SMTPServerDisconnected) for cause in _causes(errors)):
        return Failure(_NO_GREETING)
    return Failure("no connection" if errors else "refused by the service")


def of_errors(errors: Sequence[BaseException]) -> Failure | None:
    return next(filter(None, map(_of_error, _causes(errors))), None)


def of_status(status: int, is_daily_limit: bool = False) -> Failure:
    why = f"HTTP {status}"
    if is_daily_limit:
        return Failure(f"the ntfy server's daily limit of messages is reached ({why})")
    if status >= 500 or status in _PASSING_STATUSES:
        return Failure(why)
    return Failure(f"login refused ({why})" if status in (401, 403) else why, Outlook.FINAL)


def _of_error(error: BaseException) -> Failure | None:
    import smtplib

    match error:
        case ssl.SSLCertVerificationError():
            return Failure(_BAD_CERTIFICATE)
        case ssl.SSLError(reason="WRONG_VERSION_NUMBER" | "RECORD_LAYER_FAILURE"):
            return Failure(_NO_TLS)
        case smtplib.SMTPNotSupportedError():
            return Failure(_NO_STARTTLS)
        case smtplib.SMTPAuthenticationError(smtp_code=code):
            return _of_reply("login refused", code)
        case smtplib.SMTPRecipientsRefused(recipients=replies):
            return _of_reply("address refused", max(code for code, _ in replies.values()))
        case smtplib.SMTPResponseException(smtp_code=code):
            return _of_reply("mail refused", code)
        case UnicodeEncodeError():
            return Failure("the login has a character that cannot be sent", Outlook.FINAL)
    return UNANSWERED if type(error).__name__ == "ReadTimeout" else None  # that of `requests`


def _of_reply(what: str, code: int) -> Failure:
    if code == 530:
        what = "wrong TLS mode, or no login: the server wants STARTTLS or a login first"
    return Failure(f"{what} (SMTP {code})", Outlook.FINAL if code >= 500 else Outlook.MAY_PASS)


def _causes(errors: Sequence[BaseException | None]) -> Iterator[BaseException]:
    for error in errors:
        while error:
            yield error
            error = error.__cause__ or error.__context__

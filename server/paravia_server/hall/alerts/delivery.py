"""The one call to Apprise, which is imported only when a way of sending is set up."""

import asyncio
import logging
import sys
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from paravia_server.hall.alerts.addresses import with_login_escaped
from paravia_server.hall.alerts.failures import UNANSWERED, Failure, explain
from paravia_server.hall.records.account import Way

if TYPE_CHECKING:
    from apprise import AppriseAsset, NotifyBase, NotifyLogEntry

ANSWER_SECONDS = 45  # for the connection, and for each answer on it
LONGEST_SECONDS = 120  # for all of them together


class Post(NamedTuple):
    """An alert as it is sent. The title becomes a header, so it holds no text of a player's."""

    title: str
    body: str
    command: str = ""  # what to type after logging in
    code: str = ""  # of the table or night that the link leads to
    link: str = ""
    lasts: float = 86_400  # seconds for which a push service keeps it for a phone that is off


def is_usable(way: str, url: str) -> bool:
    """Say whether Apprise can use this URL. Nothing is sent, but it blocks for half a second."""
    return _service(way, url, "target", "") is not None


async def deliver(way: str, url: str, target: str, post: Post) -> Failure | None:
    """Send to a topic, an address or a channel. Return why that failed, or None if it did not."""
    outcome: Future[Failure | None] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(_send(way, url, target, post))
        except Exception as error:  # its text may hold the URL
            outcome.set_result(Failure(type(error).__name__))

    # A pool's thread would hold up the server's exit for as long as a service stays silent.
    threading.Thread(target=work, name="alert", daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), LONGEST_SECONDS)
    except TimeoutError:
        return UNANSWERED


def _send(way: str, url: str, target: str, post: Post) -> Failure | None:
    from apprise import Apprise, NotifyFormat

    if (service := _service(way, url, target, post.link)) is None:
        return Failure("Apprise cannot use the URL")
    logged: list[str] = []
    errors: list[BaseException] = []

    def note(entry: "NotifyLogEntry", _: object) -> None:
        """Keep a line of Apprise's log. It raises no error, but logs while it handles one."""
        if entry.level != "DEBUG":  # those may quote the alert
            logged.append(entry.message)
        if error := sys.exception():
            errors.append(error)

    sent = Apprise(service, asset=service.asset).notify(
        post.body,
        post.title,
        body_format=NotifyFormat.TEXT,
        log_callback=note,
        log_level=logging.DEBUG,
    )
    return None if sent else explain(logged, errors)


def _service(way: str, url: str, target: str, link: str) -> "NotifyBase | None":
    # These log URLs and addresses.
    logging.getLogger("apprise").propagate = logging.getLogger("urllib3").propagate = False
    logging.getLogger("apprise").setLevel(logging.DEBUG)
    from apprise import Apprise
    from apprise.plugins import url_to_dict

    if way == Way.NTFY:
        url = f"ntfy{url.removeprefix('http').rstrip('/')}/{target}?mode=private&image=no"
    if not (options := url_to_dict(with_login_escaped(url))):  # type: ignore[no-untyped-call]
        return None
    options = {"cto": ANSWER_SECONDS, "rto": ANSWER_SECONDS} | options
    if options["schema"].startswith("mailto"):  # so that no "out of office" is sent back: RFC 3834
        options["headers"].setdefault("Auto-Submitted", "auto-generated")
    if way == Way.NTFY:
        options["click"] = link or None
    if way == Way.EMAIL:  # No copy goes to anyone, and no key is fetched from a player's domain.
        options |= {"cc": None, "bcc": None, "use_wkd": False}
    service = Apprise.instantiate(options, _asset())
    if service is not None and way == Way.EMAIL:
        # Apprise's parser would take o'brien@example.org for a name and another address.
        service.targets = [(False, target)]  # type: ignore[attr-defined]
    return service


def _asset() -> "AppriseAsset":
    """Return Apprise's settings: send in the calling thread, and follow no redirect."""
    from apprise import AppriseAsset

    return AppriseAsset(
        app_id="Paravia",
        app_desc="Paravia",
        image_url_mask="",
        image_url_logo="",
        async_mode=False,
        service_timeout=0,
        http_redirects=False,
    )

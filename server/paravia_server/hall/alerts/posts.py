"""An alert becomes a post just before it is sent, from things as they then are."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from paravia_server.hall.accounts.admission import Admission
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.alerts import wording
from paravia_server.hall.alerts.delivery import Post
from paravia_server.hall.alerts.subscriptions import CODE_SECONDS, Subscriptions
from paravia_server.hall.alerts.wording import inert
from paravia_server.hall.audience.views import WaysIn
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights.directory import NightDirectory
from paravia_server.hall.records.account import CHOICES, Account, AlertKind, Target, Way
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.talk.inbox import Inbox
from paravia_server.hall.timing.durations import duration
from paravia_server.store.alerts import AlertRow

TEST = Post("A test from Paravia", "Alerts reach you this way.")
HOW_TO_STOP = 'To stop all alerts, log in and type "alerts off".'


@dataclass
class Posts:
    services: Services
    accounts: AccountDirectory
    admission: Admission
    subscriptions: Subscriptions
    tables: TableRepository
    nights: NightDirectory
    ways_in: Callable[[], WaysIn]

    def addressed(self, alert: AlertRow) -> tuple[Target, Post] | None:
        """Return where it goes and the post, or None if the alert is stale or unwanted."""
        with suppress(DeniedError):  # its table is cleared or damaged
            if not alert.account:
                post = self._for_channel(alert)
                return post and ("", self.finished(post, alert.way))
            reader = self.accounts.by_id(alert.account)
            if reader is None or self.admission.bans_name(reader.name):
                return None
            if alert.kind in CODE_SECONDS:
                return self._with_code(alert, reader)
            if alert.kind == AlertKind.ADDRESS_REMOVED:
                return alert.code, self._of_removal(reader)
            chosen = self.subscriptions.of(reader)
            if (target := chosen.target(alert.way)) and chosen.wants(alert.kind):
                post = self._for_player(alert, reader)
                return post and (target, self.finished(post, alert.way))
        return None

    def finished(self, post: Post, way: str) -> Post:
        """Add how to get there and, to a mail, how to stop them. A push is only tapped."""
        if way == Way.PUSH:
            return post
        url, commands = self.ways_in()
        link = url and (f"{url}/t/{post.code}" if post.code else url)
        doors = "\n".join(filter(None, (link, *commands)))
        directions = f'Log in and type "{post.command}":\n{doors}' if post.command else ""
        parts = post.body, directions, HOW_TO_STOP if way == Way.EMAIL else ""
        return post._replace(body="\n\n".join(filter(None, parts)), link=link)

    def _for_channel(self, alert: AlertRow) -> Post | None:
        if not self.services.store.nights.load(alert.way):
            table = self.tables.find(alert.way)
            if alert.kind == AlertKind.RESULT:
                return wording.result(table, f"table {alert.way}")
            return wording.awaited(table.record, alert)
        night, now = self.nights.find(alert.way), self.services.clock.now()
        if alert.kind == AlertKind.RESULT:
            post: Post | None = wording.result(self.tables.find(alert.code), f"night {night.code}")
        else:
            post = wording.for_channel(night, alert, now)
        # A table may be private, so the channel is always sent to the night.
        return post and post._replace(command=f"night join {night.code}", code=night.code)

    def _for_player(self, alert: AlertRow, reader: Account) -> Post | None:
        now = self.services.clock.now()
        match alert.kind:
            case AlertKind.TURN | AlertKind.CLOCK:
                return wording.turn(self.tables.find(alert.code).record, alert, now)
            case AlertKind.RESULT:
                return wording.result(self.tables.find(alert.code), f"table {alert.code}")
            case AlertKind.INVITATION:
                return wording.invitation(self.tables.find(alert.code).record, reader)
            case AlertKind.MESSAGE:
                return self._message(alert, reader)
            case kind if kind in CHOICES["nights"]:
                return wording.for_member(self.nights.find(alert.code), alert, reader, now)
        return TEST

    def _message(self, alert: AlertRow, reader: Account) -> Post | None:
        unread = Inbox(self.services).unread(reader)
        own = [m for m in unread if str(m.sender) == alert.code and m.time >= alert.mark]
        if not own:
            return None
        first, more = own[0], f"\nThere are {len(own)} in all." * (len(own) > 1)
        text = f"{first.name} writes to {first.night or 'you'}: {first.text}"
        return Post("A message in Paravia", inert(text) + more, "inbox")

    def _with_code(self, alert: AlertRow, reader: Account) -> tuple[str, Post] | None:
        now, name = self.services.clock.now(), inert(reader.name)
        if not (mailed := self.services.store.subscriptions.code(reader.id, alert.kind, now)):
            return None
        lasts = f"The code lasts {duration(CODE_SECONDS[AlertKind(alert.kind)])} from the asking."
        if alert.kind == AlertKind.CONFIRMATION:
            post = Post(
                "Confirm your address for Paravia",
                f"{name} asks for alerts from Paravia at this address. {lasts}\n"
                "If that was not you, do nothing, and no alert will come.",
                f"alerts confirm {mailed.code}",
            )
        else:
            post = Post(
                "A new password for Paravia",
                f"The code for a new password for {name} is {mailed.code}\n{lasts}\n"
                "If you did not ask for it, do nothing: your password stays as it is.\n"
                'To get no such codes, log in and type "alerts forget".',
            )
        return mailed.address, self.finished(post, Way.EMAIL)

    def _of_removal(self, reader: Account) -> Post:
        is_replaced = self.subscriptions.of(reader).address
        url, commands = self.ways_in()
        lines = (
            f"This is no longer the address of {inert(reader.name)} at Paravia: it has been "
            f"{'replaced by another' if is_replaced else 'erased'}. Nothing more comes here.",
            "If neither you nor the host did that, someone else has your password. Log in and "
            'type "password", or ask the host for a new one.\n',
            url,
            *commands,
        )
        return Post("Your address is removed from Paravia", "\n".join(filter(None, lines)))

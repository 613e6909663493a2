"""Each person's inbox, where a message waits while they are away."""

from collections.abc import Iterable

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.alert import Kind
from paravia_server.hall.runtime.saving import saved, saved_or_logged
from paravia_server.hall.runtime.services import Services
from paravia_server.store.alerts import AlertRow
from paravia_server.store.inbox import KEPT
from paravia_server.store.inbox import MessageRow as Message

__all__ = ["KEPT", "MOST_FROM_ONE", "Inbox", "Message"]

MOST_FROM_ONE = 10  # unread messages
ONE_ALERT_SECONDS = 3600  # one sender's unread messages within this time share an alert


class Inbox:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store.inbox

    def of(self, reader: Account) -> list[Message]:
        """Return the reader's messages, oldest first, but for those from people now ignored."""
        messages = self._store.of(reader.id)
        return [message for message in messages if message.sender not in reader.profile.ignored]

    def unread(self, reader: Account) -> list[Message]:
        return [message for message in self.of(reader) if message.unread]

    async def mark_read(self, reader: Account, last: Message) -> None:
        await saved_or_logged(self._store.mark_read(reader.id, last.id))

    async def clear(self, reader: Account) -> None:
        """Delete the messages that have been read."""
        await saved(self._store.remove_read(reader.id))

    def refusal(self, sender: Account, reader: Account) -> DeniedError | None:
        """Return the reason why no message can be left for this reader, if there is one."""
        if reader.is_bot:
            return DeniedError("not_here", f"{reader.name} is not logged in, and has no inbox.")
        unread = self.unread(reader)
        if sum(message.sender == sender.id for message in unread) >= MOST_FROM_ONE:
            why = f"{reader.name} has yet to read your last {MOST_FROM_ONE} messages"
        elif len(unread) >= KEPT:
            why = f"{reader.name} has {KEPT} unread messages"
        else:
            return None
        return DeniedError("inbox_full", f"That was not sent: {why}.")

    async def leave(
        self, sender: Account, readers: Iterable[Account], text: str, night: str, alert: bool
    ) -> None:
        """Leave a message for each reader who does not ignore the sender."""
        outbox, now = self._services.outbox, self._services.clock.now()
        readers = [reader for reader in readers if sender.id not in reader.profile.ignored]
        alerts: list[AlertRow] = []
        for reader in readers if alert else ():
            times = (message.time for message in self.unread(reader) if message.sender == sender.id)
            first = next((time for time in times if time > now - ONE_ALERT_SECONDS), now)
            alerts += outbox.to_player(reader.id, Kind.MESSAGE, str(sender.id), first)
        accounts = [reader.id for reader in readers]
        await outbox.commit(alerts, self._store.adding(accounts, sender.id, night, text, now))

"""Each person's inbox, where a private message is kept, and is unread until it has been seen."""

from collections.abc import Iterable

from paravia_server.hall.audience.news import Remark
from paravia_server.hall.errors import DeniedError, saved, saved_or_logged
from paravia_server.hall.records.account import Account, AlertKind
from paravia_server.hall.runtime.services import Services
from paravia_server.store.alerts import AlertRow
from paravia_server.store.talk import KEPT, SERVER, Delivery
from paravia_server.store.talk import MessageRow as Message

__all__ = ["KEPT", "MOST_FROM_ONE", "SERVER", "Delivery", "Inbox", "Message"]

MOST_FROM_ONE = 20  # unread messages
ONE_ALERT_SECONDS = 3600  # one sender's unread messages within this time share an alert
LATELY_SECONDS = 300


class Inbox:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store.inbox
        self._shown: dict[int, dict[tuple[int, str], float]] = {}  # by reader, and then by sender

    def of(self, reader: Account) -> list[Message]:
        """Return the reader's messages, oldest first, but for those from people now ignored."""
        messages = self._store.of(reader.id)
        return [message for message in messages if message.sender not in reader.profile.ignored]

    def unread(self, reader: Account) -> list[Message]:
        return [message for message in self.of(reader) if message.unread]

    async def mark_read(self, reader: Account, last: Message) -> None:
        await saved_or_logged(self._store.mark_read(reader.id, last.id))

    async def mark_seen(self, message: Delivery) -> None:
        await saved_or_logged(self._store.mark_seen(message))

    def note_shown(self, reader: int, sender: int, name: str) -> None:
        """Note whose message the reader has just been shown, for `reply`."""
        now, earlier = self._services.clock.monotonic(), self._shown.get(reader, {})
        lately = {k: time for k, time in earlier.items() if time > now - LATELY_SECONDS}
        self._shown[reader] = lately | ({(sender, name): now} if sender != SERVER else {})

    def correspondents(self, reader: Account) -> dict[str, int]:
        """Return by name whose message was shown last, and whose in the minutes before that."""
        return {name: sender for sender, name in self._shown.get(reader.id, {})}

    def forget(self, reader: int) -> None:
        self._shown.pop(reader, None)

    async def clear(self, reader: Account) -> None:
        """Delete the messages that have been read."""
        await saved(self._store.remove_read(reader.id))

    def refusal(self, sender: Account, reader: Account) -> DeniedError | None:
        """Return the reason why no message can be left for this reader, if there is one."""
        if reader.is_bot:
            return DeniedError("not_here", f"{reader.name} is a bot, and takes no messages.")
        unread = [message for message in self.unread(reader) if message.sender != SERVER]
        if sum(message.sender == sender.id for message in unread) >= MOST_FROM_ONE:
            why = f"{reader.name} has yet to read your last {MOST_FROM_ONE} messages"
        elif len(unread) >= KEPT:
            why = f"{reader.name} has {KEPT} unread messages"
        else:
            return None
        return DeniedError("inbox_full", f"That was not sent: {why}.")

    async def leave(
        self, sender: Account, readers: Iterable[Account], remark: Remark, alert: bool
    ) -> list[Delivery]:
        """Leave a message for each reader who does not ignore the sender."""
        outbox, now = self._services.outbox, self._services.clock.now()
        readers = [reader for reader in readers if sender.id not in reader.profile.ignored]
        alerts: list[AlertRow] = []
        for reader in readers if alert else ():
            times = (message.time for message in self.unread(reader) if message.sender == sender.id)
            first = next((time for time in times if time > now - ONE_ALERT_SECONDS), now)
            alerts += outbox.to_player(reader.id, AlertKind.MESSAGE, str(sender.id), first)
        text, night = remark.text, remark.night
        offer = (remark.offer.command, remark.offer.label) if remark.offer else ("", "")
        messages = [
            Delivery(r.id, sender.id, night, text, now, r.profile.ignored, offer) for r in readers
        ]
        await outbox.commit(alerts, *(message.write for message in messages))
        return messages

"""Chat: in the hall, at a table or a night, and from one person to another."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from paravia_protocol.blocks import Choice
from paravia_protocol.text import clean
from paravia_server.hall.audience.news import Channel, Remark, Visitor
from paravia_server.hall.errors import DeniedError, saved, saved_or_logged
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.presence import notify_in_slices
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables.table import Table
from paravia_server.hall.talk.inbox import Inbox

LONGEST_REMARK = 400
BURST_SECONDS = 5
HALL = "hall"


class Talk:
    def __init__(self, services: Services, inbox: Inbox) -> None:
        settings = services.settings
        rate = settings.chat_per_second if settings.commands_per_second else 0
        self._services = services
        self._inbox = inbox
        self._rate_limits = RateLimits(services.clock, rate, rate * BURST_SECONDS)
        # By the code of a table or night, or HALL: who listens, and at which table if at any.
        self._chats: dict[str, dict[Visitor, Table | None]] = {}

    @property
    def motd(self) -> str:
        return self._services.store.operator.value("motd")

    async def set_motd(self, text: str) -> None:
        await saved(self._services.store.operator.set_value("motd", text))

    def listen(self, chat: str, visitor: Visitor, table: Table | None) -> None:
        self._chats.setdefault(chat, {})[visitor] = table

    def stop_listening(self, chat: str, visitor: Visitor) -> None:
        del self._chats[chat][visitor]
        if not self._chats[chat]:
            del self._chats[chat]

    def listeners(self, chat: str) -> Collection[Visitor]:
        return self._chats.get(chat, {}).keys()

    def is_outsider(self, account: Account | None, night: str) -> bool:
        """Say whether someone at a night's table is no member, and so has no part in its talk."""
        return account is None or night not in self._services.store.nights.of(account.id)

    async def say(self, speaker: Visitor, chat: str, text: str) -> list[str]:
        """Send a remark to a chat that the speaker listens to. A watcher's goes to the gallery.

        A night's talk is for its members. An outsider at one of its tables talks to that table.
        Return the names of the outsiders who play at a member's table, and so did not hear.
        """
        listeners, store = self._chats.get(chat, {}), self._services.store
        if (account := speaker.account) is None or speaker not in listeners:
            raise DeniedError("no_chat", "You are not in that chat.")
        if chat == HALL:
            await _send(self._remark(Channel.HALL, account, text), listeners)
            return []
        table, members = listeners[speaker], store.nights.members(chat)
        if is_member := account.id in members:
            listeners = {
                v: t for v, t in listeners.items() if v.account and v.account.id in members
            }
        else:
            listeners = {v: t for v, t in listeners.items() if t is table}
        if _is_watching(speaker, table):
            hearing = (v for v, at in listeners.items() if _hears_gallery(v, at, is_member))
            await _send(self._remark(Channel.GALLERY, account, text), hearing)
            return []
        remark = self._remark(Channel.TABLE, account, text)
        if is_member or (table and not table.record.night):
            present = (visitor.account.id for visitor in listeners if visitor.account)
            hearers = members if is_member or not table else {*table.record.players, *present}
            write = store.remarks.add(chat, account.id, remark.text, hearers)
            self._services.scheduler.spawn(saved_or_logged(write))
        await _send(remark, listeners)
        seats = table.record.seats if table and is_member else ()
        return [s.name for s in seats if s.held and not s.program and s.account not in members]

    def recent(self, chat: str, reader: Account) -> list[Remark]:
        """Return the latest remarks, of those that were said to the reader."""
        rows = self._services.store.remarks.recent(chat, reader.id)
        remarks = (Remark(Channel.TABLE, text, name, account) for account, name, text in rows)
        return [remark for remark in remarks if not _ignores(reader, remark)]

    async def tell(
        self,
        speaker: Account,
        hearer: Account,
        text: str,
        offer: Choice | None = None,
        alert: bool = True,
    ) -> Remark:
        """Send a remark to one person, through their inbox. The speaker is not told if ignored."""
        remark = replace(self._remark(Channel.PRIVATE, speaker, text), offer=offer)
        if refusal := self._inbox.refusal(speaker, hearer):
            raise refusal
        await self._deliver(remark, speaker, [hearer], alert)
        return remark

    async def tell_each(
        self, speaker: Account, hearers: Sequence[Account], text: str, **extras: Any
    ) -> list[str]:
        """Do as `tell` does for several, and return the names of those not reached.

        `extras` are further fields of the remark.
        """
        remark = replace(self._remark(Channel.PRIVATE, speaker, text), **extras)
        missed = [hearer for hearer in hearers if self._inbox.refusal(speaker, hearer)]
        await self._deliver(remark, speaker, [h for h in hearers if h not in missed], alert=True)
        return [hearer.name for hearer in missed]

    async def _deliver(
        self, remark: Remark, speaker: Account, hearers: Sequence[Account], alert: bool
    ) -> None:
        for kept in await self._inbox.leave(speaker, hearers, remark, alert):
            if devices := self._services.presence.devices(kept.account):
                self._inbox.note_shown(kept.account, speaker.id, speaker.name)
                await _send(replace(remark, kept=kept), devices)

    async def announce_in_hall(self, about: Account, action: str, offer: Choice) -> None:
        """Tell the hall what someone did. It counts as their talk, for limits and for `ignore`."""
        with suppress(DeniedError):
            remark = self._remark(Channel.SERVER, about, f"{about.name} {action}")
            await _send(replace(remark, offer=offer), self.listeners(HALL))

    async def announce(self, text: str) -> None:
        """Tell everyone who is connected."""
        await _send(Remark(Channel.SERVER, clean(text)), self._services.presence.everyone)

    def _remark(self, channel: Channel, speaker: Account, text: str) -> Remark:
        text = clean(text)
        if not text:
            raise DeniedError("bad_remark", 'Say what? For example: "say good evening".')
        if len(text) > LONGEST_REMARK:
            raise DeniedError("bad_remark", f"A remark has room for {LONGEST_REMARK} characters.")
        if self._rate_limits[speaker.id].wait:
            raise DeniedError("too_fast", "That was not sent: you are talking too fast.")
        self._rate_limits[speaker.id].spend()
        return Remark(channel, text, speaker.name, speaker.id)


def _is_watching(visitor: Visitor, table: Table | None) -> bool:
    if table is None:
        return False
    account = visitor.account
    return (
        visitor in table.viewers.watchers or not account or table.record.seat_of(account.id) is None
    )


def _hears_gallery(visitor: Visitor, table: Table | None, from_member: bool) -> bool:
    """Return whether a listener hears a watcher's remark.

    During a game, a player hears by default only the watchers who belong to their night.
    """
    if table is None or table.record.ended or _is_watching(visitor, table):
        return True
    assert visitor.account
    choice = visitor.account.profile.preferences.get("gallery", "auto")
    return choice == "on" or (choice == "auto" and from_member)


def _ignores(reader: Account | None, remark: Remark) -> bool:
    return reader is not None and remark.account in reader.profile.ignored


async def _send(remark: Remark, listeners: Iterable[Visitor]) -> None:
    hearing = [visitor for visitor in listeners if not _ignores(visitor.account, remark)]
    await notify_in_slices(hearing, lambda visitor: visitor.on_remark(remark))

"""Chat: in the hall, at a table or a night, and from one person to another."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from paravia_protocol.text import clean
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import Channel, Remark, Visitor
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.saving import saved_or_logged
from paravia_server.hall.runtime.services import Services

LONGEST_REMARK = 400
BURST_SECONDS = 5
HALL = "hall"


class Talk:
    def __init__(self, services: Services) -> None:
        self._services = services
        rate = services.settings.chat_per_second if services.settings.commands_per_second else 0
        self._rate_limits = RateLimits(services.clock, rate, rate * BURST_SECONDS)
        self._rooms: dict[str, set[Visitor]] = {}  # by the code of a table or night, or HALL

    def listen(self, room: str, visitor: Visitor) -> None:
        self._rooms.setdefault(room, set()).add(visitor)

    def stop_listening(self, room: str, visitor: Visitor) -> None:
        self._rooms[room].discard(visitor)
        if not self._rooms[room]:
            del self._rooms[room]

    def listeners(self, room: str) -> set[Visitor]:
        return self._rooms.get(room, set())

    def say(self, speaker: Account, room: str, text: str) -> None:
        remark = self._remark(Channel.HALL if room == HALL else Channel.TABLE, speaker, text)
        _send(remark, self.listeners(room))
        if remark.channel is Channel.TABLE:
            keeping = self._services.store.remarks.add(room, speaker.id, remark.text)
            self._services.scheduler.spawn(saved_or_logged(keeping))

    def say_in_gallery(self, speaker: Account, room: str, text: str) -> None:
        """A watcher's remark, which players hear only by choice."""
        member = room in self._services.store.nights.of(speaker.id)
        remark = replace(self._remark(Channel.GALLERY, speaker, text), member=member)
        _send(remark, self.listeners(room))

    def recent(self, room: str, reader: Account | None) -> list[Remark]:
        rows = self._services.store.remarks.recent(room)
        remarks = (Remark(Channel.TABLE, text, name, account) for account, name, text in rows)
        return [remark for remark in remarks if _heeds(reader, remark)]

    def tell(self, speaker: Account, hearer: Account, text: str) -> Remark:
        """The speaker is not told of being ignored."""
        if hearer.id not in self._services.presence:
            raise DeniedError("not_here", f"{hearer.name} is not logged in.")
        remark = self._remark(Channel.PRIVATE, speaker, text)
        _send(remark, self._services.presence.of([hearer.id]))
        return remark

    def announce_in_hall(self, about: Account, deed: str) -> None:
        """News for the hall. It takes breath as talk does, and can be ignored like it."""
        with suppress(DeniedError):
            remark = self._remark(Channel.SERVER, about, f"{about.name} {deed}")
            _send(remark, self.listeners(HALL))

    def announce(self, text: str) -> None:
        _send(Remark(Channel.SERVER, clean(text)), self._services.presence.everyone)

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


def _heeds(reader: Account | None, remark: Remark) -> bool:
    return reader is None or remark.account not in reader.profile.ignored


def _send(remark: Remark, listeners: Iterable[Visitor]) -> None:
    heeding = (visitor for visitor in listeners if _heeds(visitor.account, remark))
    notify_each(heeding, lambda visitor: visitor.on_remark(remark))

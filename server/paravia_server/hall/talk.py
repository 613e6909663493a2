"""Chat."""

from collections.abc import Iterable

from paravia_protocol.text import clean
from paravia_server.hall.accounts import Account
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import Channel, Remark, Visitor
from paravia_server.hall.presence import Presence, reach
from paravia_server.hall.table import Table

LONGEST_REMARK = 400


class Talk:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence

    def in_hall(self, speaker: Account, text: str) -> None:
        _send(self._remark(Channel.HALL, speaker, text), self._presence.in_hall)

    def at_table(self, speaker: Account, table: Table, text: str) -> None:
        _send(self._remark(Channel.TABLE, speaker, text), table.audience)

    def announce(self, text: str) -> None:
        _send(Remark(Channel.SERVER, "", clean(text)), self._presence.everyone)

    def _remark(self, channel: Channel, speaker: Account, text: str) -> Remark:
        text = clean(text)
        if not text:
            raise DeniedError("bad_remark", 'Say what? For example: "say good evening".')
        if len(text) > LONGEST_REMARK:
            raise DeniedError("bad_remark", f"A remark has room for {LONGEST_REMARK} characters.")
        return Remark(channel, speaker.name, text)


def _send(remark: Remark, listeners: Iterable[Visitor]) -> None:
    reach(listeners, lambda visitor: visitor.overhear(remark))

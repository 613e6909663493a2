"""Chat, with the speaker's name where nobody else's text can stand."""

from functools import lru_cache

from paravia_protocol.blocks import Page, Role, Span, prose
from paravia_server.hall.news import Channel, Remark


@lru_cache(maxsize=64)
def remark_page(remark: Remark) -> Page:
    if remark.channel is Channel.SERVER:
        return Page(prose(f"*** {remark.text}", role=Role.STRONG))
    return Page(prose(Span(f"<{remark.speaker}>", Role.NAME), " ", remark.text))

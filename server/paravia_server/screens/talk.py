"""This module draws chat. Only a speaker's name starts a line, so nobody can pose as another."""

from collections.abc import Sequence
from functools import lru_cache

from paravia_protocol.blocks import Block, Page, Prose, Role, Span, prose
from paravia_server.hall.news import Channel, Remark

LABELS = {Channel.PRIVATE: ", to you", Channel.GALLERY: ", watching"}


def _line(remark: Remark) -> Prose:
    if remark.channel is Channel.SERVER:
        return prose(f"*** {remark.text}", role=Role.STRONG)
    speaker = Span(f"<{remark.speaker}{LABELS.get(remark.channel, '')}>", Role.NAME)
    return Prose((speaker, Span(f" {remark.text}")), hanging=True)


@lru_cache(maxsize=64)
def remark_page(remark: Remark) -> Page:
    return Page(_line(remark))


def recent(remarks: Sequence[Remark]) -> list[Block]:
    return [prose("Said lately:", role=Role.FAINT), *map(_line, remarks)] if remarks else []

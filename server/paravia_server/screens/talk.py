"""This module draws chat. Only a speaker's name starts a line, so nobody can pose as another."""

from collections.abc import Sequence
from functools import lru_cache

from paravia_protocol.blocks import (
    Block,
    Choice,
    Heading,
    Page,
    Prose,
    Role,
    Span,
    hint,
    prose,
    typing_help,
)
from paravia_server.hall.audience.news import Channel, Remark
from paravia_server.hall.talk.chat import LONGEST_REMARK
from paravia_server.hall.talk.inbox import KEPT, MOST_FROM_ONE, SERVER, Message
from paravia_server.hall.timing.durations import roughly
from paravia_server.screens.words import some

LABELS = {Channel.PRIVATE: ", to you", Channel.GALLERY: ", watching"}
MEMBERS = "the night's members"
MEMBERS_ONLY = prose(
    "The talk of this night is for its members.", role=Role.FAINT, code="members_talk"
)
INBOX_RULES = prose(
    f"A message has room for {LONGEST_REMARK} characters. It stays unread in the inbox until it "
    f"has been seen, unless its sender is ignored. An inbox keeps {KEPT} messages, and takes no "
    f"more from a person while {MOST_FROM_ONE} of theirs are unread.",
    code="inbox_rules",
)


def _line(remark: Remark, code: str = "earlier_remark") -> Prose:
    if remark.channel is Channel.SERVER:
        how = [hint(f'Type "{remark.offer.command}".')] if remark.offer else []
        text = f"*** {remark.text}"
        return prose(text, *how, role=Role.STRONG, code="announcement", offer=remark.offer)
    label = _to_all(remark.night) or LABELS.get(remark.channel, "")
    speaker = Span(f"<{remark.speaker}{label}>", Role.NAME)
    if remark.channel is Channel.PRIVATE:
        return _message(speaker, remark.text, code, remark.offer, _reply_to(remark.speaker))
    return Prose((speaker, Span(f" {remark.text}")), hanging=True, code=code)


def _message(
    speaker: Span, text: str, code: str, offer: Choice | None, reply: Choice | None
) -> Prose:
    """Return a private message, with what it invites to or else with the way to reply."""
    how = [hint(f'Type "{offer.command}".')] if offer else []
    return Prose((speaker, Span(f" {text}"), *how), hanging=True, code=code, offer=offer or reply)


@lru_cache(maxsize=64)
def remark_page(remark: Remark) -> Page:
    return Page(_line(remark, "private_remark" if remark.channel is Channel.PRIVATE else "remark"))


def from_computer(name: str, words: str, offers: Sequence[Choice]) -> list[Block]:
    """Return a computer ruler's answer, with each offer that it suggests making."""
    spans = Span(f"<{name}{LABELS[Channel.PRIVATE]}>", Role.NAME), Span(f" {words}")
    suggested = (
        prose(offer.command, role=Role.COMMAND, code="suggested", offer=offer) for offer in offers
    )
    return [Prose(spans, hanging=True, code="computer_replies"), *suggested]


def _reply_to(name: str) -> Choice:
    return Choice(f"tell {name}", "Reply")


def audience(at_night: bool, outsider: bool, watching: bool) -> str:
    """Say who hears what someone says at a table."""
    if at_night and not outsider:
        return MEMBERS
    if watching:
        return "this table's watchers, and players who listen to them"
    return "this table's players and watchers"


def _to_all(night: str) -> str:
    return night and f", to all of {night}"


def recent(remarks: Sequence[Remark]) -> list[Block]:
    heading = prose("Said lately:", role=Role.FAINT, code="earlier_remark")
    return [heading, *map(_line, remarks)] if remarks else []


def inbox(shown: Sequence[Message], kept: int, now: float) -> list[Block]:
    if not shown:
        return [prose("Your inbox is empty.", code="inbox_empty")]
    blocks: list[Block] = [Heading("Inbox")]
    for message in shown:
        label = f"<{message.name}{_to_all(message.night)}, {roughly(now - message.time)} ago>"
        offer = Choice(message.command, message.label) if message.command else None
        reply = None if message.sender == SERVER else _reply_to(message.name)
        blocks.append(_message(Span(label, Role.NAME), message.text, "message", offer, reply))
    notes = [] if any(message.unread for message in shown) else ["Nothing is new."]
    more = Choice("inbox all", "Show all") if kept > len(shown) else None
    if more:
        notes.append(f"{kept} are kept.")
    if notes:
        how = [hint('"inbox all" shows them.')] if more else []
        blocks.append(prose(" ".join(notes), *how, role=Role.FAINT, offer=more))
    return [
        *blocks,
        typing_help('"reply TEXT" answers the last, and "tell NAME TEXT" anyone.'),
    ]


def unread(count: int) -> Page:
    parts = f"You have {some(count, 'new message')}.", hint('Type "inbox".')
    read = Choice("inbox", "Read")
    return Page(prose(*parts, role=Role.STRONG, code="unread_messages", offer=read))


def note(text: str) -> Prose:
    """Show a player their own note on a game."""
    return prose("Your note: ", Span(text, Role.STRONG), code="note")

"""Plays an exported game again by our rules, and compares the result with its entries."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from paravia_protocol.text import quoted
from paravia_protocol.wire.changes import changes
from paravia_protocol.wire.codec import CodecError, codec_for
from paravia_rules import Dice, Event, Finish, Order
from paravia_server.formats.export import Exported
from paravia_server.formats.json_input import show


class Difference(NamedTuple):
    entry: int
    what: str


def first_difference(exported: Exported) -> Difference | None:
    """Return the first entry that does not follow from the seed and the orders, if any."""
    game, dice, codec = exported.game, Dice(exported.seed), codec_for(exported.game)
    played, before, turn = game.start(exported.setup, dice), None, None
    for number, entry in enumerate(exported.entries, 1):
        seat = None
        if number > 1:
            if turn is None:
                return Difference(number, 'key "order": by our rules the game is already over')
            try:
                order = codec.from_data(entry.order, Order)
            except CodecError:
                return Difference(number, 'key "order": our rules have no such order')
            played = game.play(played.state, order, dice)
            # FOCAL's rebuke is a refusal with an event, and so it has an entry.
            if played.refusal and not played.events:
                reason = quoted(played.refusal.reason)
                return Difference(number, f'key "order": our rules refuse it, as {reason}')
            seat = None if isinstance(order, Finish) else turn.seat
        view = game.view(played.state)
        after, turn = codec.to_data(view), game.turn(view)
        ours = {
            "number": number,
            "seat": seat,
            "events": codec.to_data(played.events, tuple[Event, ...]),
            "changes": changes(before, after),
            "round": turn.round if turn else None,
        }
        if what := next(_differences({key: getattr(entry, key) for key in ours}, ours), None):
            return Difference(number, what)
        before = after
    if turn:
        return Difference(len(exported.entries), "the last: by our rules the game is not over")
    return None


_ABSENT = object()


def _differences(theirs: Any, ours: Any, path: str = "") -> Iterator[str]:
    """Describe each key at which the two values differ, by its dotted path."""
    if isinstance(theirs, list) and isinstance(ours, list):
        theirs, ours = dict(enumerate(theirs)), dict(enumerate(ours))
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in ours | theirs:
            inner = f"{path}.{key}".strip(".")
            yield from _differences(theirs.get(key, _ABSENT), ours.get(key, _ABSENT), inner)
    elif theirs != ours or isinstance(theirs, bool) != isinstance(ours, bool):
        said, found = ("nothing" if value is _ABSENT else show(value) for value in (theirs, ours))
        yield f"key {show(path)}: the file has {said}, our rules give {found}"

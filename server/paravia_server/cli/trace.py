"""`paravia trace` plays recorded games by our rules, and prints or compares the result."""

import json
from collections.abc import Iterator
from math import isclose
from typing import Any, BinaryIO

import click

from paravia_rules import Tape, TapeRanOutError
from paravia_server.formats.json_input import show
from paravia_server.formats.trace import (
    FlatState,
    Trace,
    TraceError,
    flatten,
    read,
    recorded_states,
)

MISMATCH, BAD_INPUT = 1, 2
RELATIVE_TOLERANCE = 1e-9  # This is for fractions. Whole numbers must be equal.


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--check", is_flag=True, help="Compare instead, and name the first difference.")
def trace(file: BinaryIO, check: bool) -> None:
    """Replay the recorded games in FILE (or - for standard input).

    FILE holds one game a line, in JSON, and up to 64 MiB. Each is printed again with the states
    that our rules give. Exits 1 if --check finds a difference, and 2 on bad input.
    """
    games = 0
    try:
        for recorded in read(file):
            games += 1
            if not check:
                click.echo(json.dumps(_rewritten(recorded), separators=(",", ":")))
            elif difference := _difference(recorded):
                name = show(recorded.record["id"])
                click.echo(f"line {recorded.line}: game {name}, {difference}")
                raise SystemExit(MISMATCH)
    except TraceError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(BAD_INPUT) from error
    if check:
        click.echo("1 game matches." if games == 1 else f"{games:,} games match.")


def _replay(recorded: Trace) -> Iterator[tuple[FlatState, bool]]:
    """Yield the state at the start and after each step, and whether that step was refused."""
    game, tape, where = recorded.game, Tape(recorded.draws), "start"
    try:
        state = game.start(recorded.setup, tape).state
        yield flatten(game, state, tape.used), False
        for number, order in enumerate(recorded.orders, 1):
            where = f"step {number}"
            played = game.play(state, order, tape)
            state = played.state
            yield flatten(game, state, tape.used), played.refusal is not None
    except TapeRanOutError as error:
        raise TraceError(f"{where}: {error}", recorded.line) from error


def _rewritten(recorded: Trace) -> dict[str, Any]:
    """Return the trace with the states that our rules give."""
    record, states = recorded.record, _replay(recorded)
    start = before = next(states)[0]
    steps = []
    for step, (after, refused) in zip(record["steps"], states, strict=True):
        changes = {key: value for key, value in after.items() if value != before[key]}
        mark = {"refused": True} if refused else {}
        steps.append({"order": step["order"], "changes": changes, **mark})
        before = after
    given = {key: record[key] for key in ("id", "game", "edition", "setup", "draws")}
    return given | {"start": start, "steps": steps}


def _difference(recorded: Trace) -> str | None:
    """Describe the first key at which the file and our rules differ, if there is one."""
    pairs = zip(recorded_states(recorded), _replay(recorded), strict=True)
    for (where, theirs), (state, refused) in pairs:
        ours = {"refused": refused} | state
        for key in ours | theirs:
            if key not in ours or key not in theirs or not _same(theirs[key], ours[key]):
                said, found = (show(s[key]) if key in s else "nothing" for s in (theirs, ours))
                return f"{where}, key {show(key)}: the file has {said}, our rules give {found}"
    return None


def _same(theirs: Any, ours: Any) -> bool:
    if type(ours) is float and type(theirs) in (int, float) and abs(theirs) < 2**64:
        return isclose(theirs, ours, rel_tol=RELATIVE_TOLERANCE)
    return bool(theirs == ours) and isinstance(theirs, bool) == isinstance(ours, bool)

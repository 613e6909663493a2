"""`paravia verify` checks that an exported game's dice and lots were the ones promised."""

from hashlib import sha256
from typing import BinaryIO, NoReturn

import click

from paravia_protocol.text import clean
from paravia_server.formats.export import Exported, from_hex, read
from paravia_server.formats.verification import first_difference
from paravia_server.hall.accounts import names
from paravia_server.hall.tables.seating import lots
from paravia_server.screens.words import series

MATCH, MISMATCH, BAD_INPUT, OTHER_RULES = 0, 1, 2, 3


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--hash", "noted", metavar="HEX", help='The SHA-256 that "dice" showed in the game.')
@click.option("--seated", metavar="NAME,NAME...", help="Every ruler, in the order of sitting down.")
def verify(file: BinaryIO, noted: str | None, seated: str | None) -> None:
    """Check the seed of the game in FILE (or - for standard input), and play it again.

    FILE comes from `paravia export --format json`, and holds up to 64 MiB. Exits 0 if the game
    matches, 1 if not, 2 on bad input, and 3 if it differs but was played under other rules.
    """
    try:
        promised = None if noted is None else from_hex(noted, "--hash")
        exported = read(file)
        remembered = None if seated is None else _keys(seated.replace(",", " ").split())
        orders = _orders(exported, remembered)
    except (ValueError, LookupError) as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(BAD_INPUT) from error

    digest = sha256(exported.seed).digest()
    for whose, claimed in (("the file", exported.sha256), ("--hash", promised)):
        if claimed not in (None, digest):
            _exit(MISMATCH, f"Mismatch: the seed's SHA-256 is {digest.hex()}, not that of {whose}.")
    arrivals = orders[0]
    if remembered is not None and remembered not in map(_keys, orders):
        _exit(
            MISMATCH, f"Mismatch: the lots fit only this order of sitting down: {series(arrivals)}."
        )
    if difference := first_difference(exported):
        where, ours = f"entry {difference.entry}, {difference.what}", exported.game.revision
        # Other rules excuse a difference only from the entry at which they came in.
        for entry in exported.entries[: difference.entry]:
            if entry.revision != ours:
                _exit(
                    OTHER_RULES,
                    f"Other rules: it was played under revision {entry.revision} and ours is "
                    f"{ours}, so this difference proves nothing: {where}.",
                )
        _exit(MISMATCH, f"Mismatch: {where}.")
    _exit(
        MATCH,
        f"Game {exported.code} matches: {len(exported.entries):,} entries follow from its seed.",
        "The seed has the SHA-256 that you noted."
        if promised
        else f'The seed\'s SHA-256 is {digest.hex()}: compare it with what "dice" showed.',
        *_report_on_lots(arrivals, checked=remembered is not None),
    )


def _keys(rulers: list[str]) -> list[str]:
    return [names.key(name) for name in rulers]


def _orders(exported: Exported, remembered: list[str] | None) -> list[list[str]]:
    """Return the order of sitting down, by the seats' last holders and by their first.

    Leave out one that has other names than those remembered, and raise ValueError if both do.
    """
    orders = [
        _arrivals(exported.seed, rulers)
        for rulers in (exported.names, exported.first_holders)
        if remembered is None or sorted(remembered) == sorted(_keys(rulers))
    ]
    if not orders:
        raise ValueError(clean(f"--seated must name each ruler once: {series(exported.names)}"))
    return orders


def _arrivals(seed: bytes, rulers: list[str]) -> list[str]:
    """Return the order of sitting down, which is not on record, by undoing the lots."""
    return [name for _, name in sorted(zip(lots(seed, len(rulers)), rulers, strict=True))]


def _report_on_lots(arrivals: list[str], checked: bool) -> list[str]:
    if checked:
        return ["The lots follow from the seed and the order that you gave."]
    unchecked = f"The lots were fair if they sat down in this order: {series(arrivals)}."
    return [unchecked] if arrivals[1:] else []


def _exit(status: int, *lines: str) -> NoReturn:
    click.echo("\n".join(map(clean, lines)).encode())
    raise SystemExit(status)

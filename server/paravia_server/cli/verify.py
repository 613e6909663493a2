"""`paravia verify`: were an exported game's dice the ones promised?"""

from hashlib import sha256
from typing import BinaryIO, NoReturn

import click

from paravia_protocol.text import clean
from paravia_server.cli.export_format import Exported, from_hex, read
from paravia_server.cli.json_input import BadInput
from paravia_server.cli.replaying import first_difference
from paravia_server.hall.seating import lots
from paravia_server.screens.words import series

MATCH, MISMATCH, OTHER_RULES = 0, 1, 3


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--hash", "noted", metavar="HEX", help='The SHA-256 that "dice" showed in the game.')
def verify(file: BinaryIO, noted: str | None) -> None:
    """Check the seed of the game in FILE (or - for standard input), and play it again.

    FILE comes from `paravia export --format json`, and holds up to 64 MiB. Exits 0 if the game
    matches, 1 if not, 2 on bad input, and 3 if it differs but was played under other rules.
    """
    try:
        promised = None if noted is None else from_hex(noted, "--hash")
        exported = read(file)
    except (ValueError, LookupError) as error:
        raise BadInput(str(error)) from error

    digest = sha256(exported.seed).digest()
    for whose, claimed in (("the file", exported.sha256), ("--hash", promised)):
        if claimed not in (None, digest):
            _end(MISMATCH, f"Mismatch: the seed's SHA-256 is {digest.hex()}, not that of {whose}.")
    if difference := first_difference(exported):
        where, ours = f"entry {difference.entry}, {difference.what}", exported.game.revision
        # Other rules excuse a difference only from the entry at which they came in.
        for entry in exported.entries[: difference.entry]:
            if entry["revision"] != ours:
                _end(
                    OTHER_RULES,
                    f"Other rules: it was played under revision {entry['revision']} and ours is "
                    f"{ours}, so this difference proves nothing: {where}.",
                )
        _end(MISMATCH, f"Mismatch: {where}.")
    _end(
        MATCH,
        f"Game {exported.code} matches: {len(exported.entries):,} entries follow from its seed.",
        "The seed has the SHA-256 that you noted."
        if promised
        else f'The seed\'s SHA-256 is {digest.hex()}: compare it with what "dice" showed.',
        *_lots(exported),
    )


def _lots(exported: Exported) -> list[str]:
    """Only the players know in what order they sat down, so the lots are undone for them."""
    names = exported.names
    arrivals = lots(exported.seed, len(names))
    came = series([name for _, name in sorted(zip(arrivals, names, strict=True))])
    return [f"The lots were fair if they sat down in this order: {came}."] if names[1:] else []


def _end(status: int, *lines: str) -> NoReturn:
    click.echo("\n".join(map(clean, lines)).encode())
    raise SystemExit(status)

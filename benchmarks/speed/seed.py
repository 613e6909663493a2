"""Accounts and stored games, written straight into a data folder."""

import itertools
import sqlite3
from contextlib import closing
from pathlib import Path

import argon2
from msgspec.structs import replace

from paravia_protocol.wire.codec import Codec, codec_for
from paravia_server.hall.accounts import names
from paravia_server.hall.records.account import Profile
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import archive, codes
from paravia_server.store import Store
from paravia_server.store.folder import DATABASE

SEATS = 6
PASSWORD = "open sesame"
# A hash carries its own parameters, so the server checks this one in microseconds.
CHEAP = argon2.PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


def name(account: int) -> str:
    return f"Ruler{account}"


def group(number: int) -> range:
    """Return the accounts that play together at the table of this number."""
    return range(number * SEATS + 1, (number + 1) * SEATS + 1)


def accounts(data: Path, groups: int) -> None:
    Store(data).close()
    rest = CHEAP.hash(PASSWORD), Codec().encode(Profile(preferences={"view": "scroll"}))
    rows = ((n, name(n), names.key(name(n)), *rest) for n in range(1, groups * SEATS + 1))
    with closing(sqlite3.connect(data / DATABASE)) as sql, sql:
        columns = "id, name, key, password, profile"
        sql.executemany(f"INSERT INTO accounts ({columns}) VALUES (?, ?, ?, ?, ?)", rows)


def games(data: Path, originals: Path, groups: int, count: int) -> None:
    """Copy the first group's two games, one just begun and one finished, under new codes.

    Each group has one game under way, with its whole journal of one entry. The rest are
    finished: they have their snapshots, results, ratings and records, but no journal.
    """
    fresh = map("".join, itertools.product(codes.LETTERS, repeat=codes.LENGTH))
    with closing(sqlite3.connect(data / DATABASE)) as sql, sql:
        sql.execute("ATTACH ? AS original", (str(originals / DATABASE),))
        for number in range(groups):
            finished = len(range(number, count, groups)) - 1
            _copy(sql, Status.PLAYING, number, [next(fresh)])
            _copy(sql, Status.FINISHED, number, list(itertools.islice(fresh, finished)))


def _copy(sql: sqlite3.Connection, status: Status, number: int, new_codes: list[str]) -> None:
    (packed,) = sql.execute(
        "SELECT record FROM original.games WHERE status = ?", (status,)
    ).fetchone()
    record, shift = archive.read_record(packed), number * SEATS
    seats = (
        replace(s, account=s.account + shift, name=name(s.account + shift)) for s in record.seats
    )
    theirs = replace(record, owner=record.owner + shift, seats=tuple(seats))
    packed = codec_for(record.terms.rules).encode(theirs)
    copies = [
        {
            "old": record.code,
            "new": code,
            "shift": shift,
            "age": shift + age,  # so that both stores list the same groups first
            "record": packed.replace(record.code.encode(), code.encode()),
        }
        for age, code in enumerate(new_codes)
    ]
    for statement in _EACH_GAME:
        sql.executemany(statement, copies)
    for statement in _ONCE[status]:
        sql.executemany(statement, copies[:1])


_EACH_GAME = (
    "INSERT INTO games SELECT :new, status, listed, wake, updated - :age, "
    ":record, state FROM original.games WHERE code = :old",
    "INSERT INTO results SELECT :new, account + :shift, game, time - :age, place, people, won, "
    "night, season, points, edition, contested, scores, honours, betrayed, rating "
    "FROM original.results WHERE code = :old",
)
_ONCE = {
    Status.PLAYING: (
        "INSERT INTO seats SELECT account + :shift, :new FROM original.seats WHERE code = :old",
        "INSERT INTO journal SELECT :new, number, entry FROM original.journal WHERE code = :old",
    ),
    Status.FINISHED: (
        "INSERT INTO ratings SELECT account + :shift, mu, sigma, rating, games, edition "
        "FROM original.ratings",
        "INSERT INTO feats SELECT board, account + :shift, merit, :new, scores FROM original.feats",
    ),
}

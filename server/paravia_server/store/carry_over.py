"""What a restored database takes over from the one that it replaces.

A restore is meant to bring back games. It must not let back in whoever has been put out since.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paravia_server.store import folder as folders
from paravia_server.store import schema
from paravia_server.store.folder import StoreError
from paravia_server.store.inspection import SMALLEST_PAGE

# These are names in `decrees`.
IDENTITY = "identity"  # random, so that two servers' databases can be told apart
SIGN_UP = "sign_up"
PUSH_KEY = "push_key"  # the private key for Web Push, to which each browser's address is tied
DAILY_SECRET = "daily_secret"  # from which each daily game's seed is made
UNDONE_ACCOUNTS = "undone_accounts"  # the ids that restores have lost, and nobody has deleted
UNDONE_UPTIME = "undone_uptime"  # the seconds of running that restores have gone back by
_COLUMNS = {
    "accounts": "*",
    "credentials": "kind, digest, account",
    "subscriptions": "account, record",
    "channels": "night, url",
    "nights": "code, record",
    "bans": "ban",
    "decrees": "name, value",
    "uptime": "seen - downtime",
    "sqlite_sequence": "name, seq",
}


class NotCarriedError(StoreError):
    """Nothing can be carried over. The message says why, of the replaced database."""


@dataclass
class Carried:
    """The changes that were made to the backup. Accounts are given by their ids."""

    banned: list[str] = field(default_factory=list)
    unbanned: list[str] = field(default_factory=list)
    passwords: list[int] = field(default_factory=list)
    revoked: list[int] = field(default_factory=list)  # keys, tokens or browsers' sign-ins
    subscriptions: list[int] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)
    sign_up: bool = False
    # The hall must do the rest, since only it can read games and nights.
    to_delete: list[int] = field(default_factory=list)
    nights: list[bytes] = field(default_factory=list)  # later records, which say who was removed


class _Account(dict[str, Any]):
    """An account's row, by column. A column that its format lacks is NULL."""

    def __missing__(self, column: str) -> None:
        return None

    @property
    def first_key(self) -> str:
        return str(self["first_key"] or self["key"])


class _Contents:
    """The rows of a database that say who may come in. An older format lacks some tables."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        present = {name for (name,) in sql.execute("SELECT name FROM sqlite_schema")}
        rows: dict[str, list[Any]] = {table: [] for table in _COLUMNS}
        for table in present & _COLUMNS.keys():
            # The rest of the database may be damaged, but a row missed here would be a deletion.
            if sql.execute(f"PRAGMA integrity_check({table})").fetchone() != ("ok",):
                raise sqlite3.DatabaseError(f"{table} is damaged")
            rows[table] = sql.execute(f"SELECT {_COLUMNS[table]} FROM {table}").fetchall()
        columns = [
            name for (name,) in sql.execute("SELECT name FROM pragma_table_info('accounts')")
        ]
        self.accounts = {
            row[0]: _Account(zip(columns, row, strict=True)) for row in rows["accounts"]
        }
        self.last_account: int = dict(rows["sqlite_sequence"]).get("accounts", 0)
        self.credentials = set(rows["credentials"])
        self.subscriptions = dict(rows["subscriptions"])
        self.channels = dict(rows["channels"])
        self.nights = dict(rows["nights"])
        self.bans = {ban for (ban,) in rows["bans"]}
        self.decrees = dict(rows["decrees"])
        self.undone = set(json.loads(self.decrees.get(UNDONE_ACCOUNTS, "[]")))
        # The time less all downtime grows only while the server runs, however its clock is set.
        self.uptime: float = rows["uptime"][0][0] if rows["uptime"] else 0
        self.progress = self.uptime + float(self.decrees.get(UNDONE_UPTIME, 0))


def carry_over(replaced: Path, restored: Path) -> Carried:
    """Amend the restored database from the replaced one, or raise NotCarriedError."""
    later = _read(replaced)
    try:
        with closing(sqlite3.connect(restored)) as sql:
            earlier = _Contents(sql)
            _require_sequel(earlier, later)
            schema.migrate(sql)
            with sql:
                return _amend(sql, earlier, later)
    except sqlite3.Error as error:
        raise folders.unwritable(restored.parent, error) from error


def _read(file: Path) -> _Contents:
    if folders.size(file) < SMALLEST_PAGE:  # SQLite would delete its -wal
        raise NotCarriedError("is missing or empty")
    try:
        with closing(folders.read_only(file)) as sql:
            if not 0 < schema.version(sql) <= len(schema.MIGRATIONS):
                raise NotCarriedError("is of a format that this version does not know")
            return _Contents(sql)
    except (sqlite3.Error, ValueError) as error:
        raise NotCarriedError(f"cannot be read ({error})") from error


def _require_sequel(earlier: _Contents, later: _Contents) -> None:
    """Raise NotCarriedError unless `later` is what became of `earlier`."""
    if IDENTITY in earlier.decrees:
        same_server = earlier.decrees[IDENTITY] == later.decrees.get(IDENTITY)
    else:  # the backup is from a release that gave none
        shared = earlier.accounts.keys() & later.accounts.keys()
        same_names = shared == set(_same_accounts(earlier, later))
        same_server = same_names and later.last_account >= earlier.last_account
    if not same_server:
        raise NotCarriedError("is another server's")
    if later.progress < earlier.progress - 1:  # a second allows for rounding
        raise NotCarriedError("is older than the backup")


def _same_accounts(earlier: _Contents, later: _Contents) -> Iterator[int]:
    """Yield the ids whose first name is the same in both. A restore may have reused an id."""
    for account, row in earlier.accounts.items():
        if account in later.accounts and later.accounts[account].first_key == row.first_key:
            yield account


def _amend(sql: sqlite3.Connection, earlier: _Contents, later: _Contents) -> Carried:
    carried = Carried(sorted(later.bans - earlier.bans), sorted(earlier.bans - later.bans))
    sql.execute("DELETE FROM bans")
    sql.executemany("INSERT INTO bans VALUES (?)", ((ban,) for ban in later.bans))
    _amend_accounts(sql, earlier, later, carried)
    for night, url in earlier.channels.items():
        if later.channels.get(night) != url:
            carried.channels.append(night)
            _replace_row(sql, "channels", night, later.channels.get(night))
    carried.sign_up = earlier.decrees.get(SIGN_UP) != later.decrees.get(SIGN_UP)

    carried.nights = [record for code, record in later.nights.items() if code in earlier.nights]
    missing = earlier.accounts.keys() - later.accounts.keys() - later.undone
    carried.to_delete = sorted(account for account in missing if account <= later.last_account)
    undone = (later.accounts.keys() | later.undone) - earlier.accounts.keys()
    decrees = {name: later.decrees.get(name) for name in (SIGN_UP, IDENTITY)} | {
        UNDONE_ACCOUNTS: json.dumps(sorted(undone)),
        UNDONE_UPTIME: str(later.progress - earlier.uptime),
    }
    for secret in (PUSH_KEY, DAILY_SECRET):
        decrees[secret] = later.decrees.get(secret) or earlier.decrees.get(secret)
    for name, value in decrees.items():
        _replace_row(sql, "decrees", name, value)
    last_account = max(earlier.last_account, later.last_account)  # so that no id is used twice
    _replace_row(sql, "sqlite_sequence", "accounts", last_account)
    return carried


def _amend_accounts(
    sql: sqlite3.Connection, earlier: _Contents, later: _Contents, carried: Carried
) -> None:
    same = set(_same_accounts(earlier, later))
    for account in same:
        was, row = earlier.accounts[account], later.accounts[account]
        for column in ("password", "profile", "guest_seen"):  # the profile says whom they ignore
            sql.execute(f"UPDATE accounts SET {column} = ? WHERE id = ?", (row[column], account))
        if row["name"] != was["name"]:  # a ban may be on the new name
            sql.execute(
                "UPDATE OR IGNORE accounts "
                "SET old_name = name, name = ?, key = ?, first_key = ?, renamed = ? WHERE id = ?",
                (row["name"], row["key"], row.first_key, row["renamed"], account),
            )
        if row["password"] != was["password"]:
            carried.passwords.append(account)
        subscription = later.subscriptions.get(account)
        _replace_row(sql, "subscriptions", account, subscription)
        if earlier.subscriptions.get(account) not in (None, subscription):
            carried.subscriptions.append(account)
    revoked = [row for row in earlier.credentials - later.credentials if row[2] in same]
    delete = "DELETE FROM credentials WHERE kind = ? AND digest = ? AND account = ?"
    sql.executemany(delete, revoked)
    carried.revoked = list({account for *_, account in revoked})
    sql.execute("DELETE FROM mailed_codes")  # any of them may have been used or voided since


def _replace_row(sql: sqlite3.Connection, table: str, key: object, value: object) -> None:
    """Set the value for a key in a table of two columns, or with None remove the row."""
    columns = _COLUMNS[table]
    sql.execute(f"DELETE FROM {table} WHERE {columns.partition(',')[0]} = ?", (key,))
    if value is not None:
        sql.execute(f"INSERT INTO {table} ({columns}) VALUES (?, ?)", (key, value))

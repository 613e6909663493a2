"""The numbered migrations. A released one is never edited: add another."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"PRVA")

MIGRATIONS = (
    """
    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old games name it
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,  -- the name under NFKC and case folding
        password TEXT NOT NULL,
        profile BLOB NOT NULL
    );
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        status TEXT NOT NULL,
        listed INTEGER NOT NULL,
        mover INTEGER,
        wake REAL,  -- when the server must next attend to it
        updated REAL NOT NULL,
        record BLOB NOT NULL,
        state BLOB
    );
    CREATE INDEX games_listed ON games (status, updated) WHERE listed;
    CREATE INDEX games_mover ON games (mover) WHERE mover IS NOT NULL;
    CREATE INDEX games_wake ON games (wake) WHERE wake IS NOT NULL;
    CREATE TABLE seats (  -- at unfinished games only
        account INTEGER NOT NULL,
        code TEXT NOT NULL,
        PRIMARY KEY (account, code)
    ) WITHOUT ROWID;
    CREATE INDEX seats_code ON seats (code);
    CREATE TABLE journal (
        code TEXT NOT NULL,
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    """,
)


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """All that are due, in one transaction."""
    steps = "".join(MIGRATIONS[version(connection) :])
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)};"
    try:
        connection.executescript(f"BEGIN IMMEDIATE; {steps} {stamp} COMMIT;")
    finally:
        connection.rollback()

"""The numbered migrations. A released one is never edited: add another."""

import sqlite3
from functools import partial

from paravia_server.store import format_4, format_5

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
    CREATE TABLE credentials (
        kind TEXT NOT NULL,
        digest TEXT NOT NULL,
        account INTEGER NOT NULL,
        time REAL NOT NULL,
        UNIQUE (kind, digest, account)
    );
    CREATE INDEX credentials_account ON credentials (account, kind);
    CREATE TABLE games (
        code TEXT PRIMARY KEY,
        status TEXT NOT NULL,
        listed INTEGER NOT NULL,
        wake REAL,  -- when the server must next attend to it
        updated REAL NOT NULL,
        record BLOB NOT NULL,
        state BLOB
    );
    CREATE INDEX games_listed ON games (status, updated) WHERE listed;
    CREATE INDEX games_status ON games (status);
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
    CREATE TABLE decrees (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE bans (ban TEXT PRIMARY KEY);  -- a name's key, or a network
    CREATE TABLE uptime (run INTEGER NOT NULL, downtime REAL NOT NULL, seen REAL NOT NULL);
    CREATE TABLE remarks (
        id INTEGER PRIMARY KEY,
        room TEXT NOT NULL,
        account INTEGER NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX remarks_room ON remarks (room);
    CREATE TABLE nights (
        code TEXT PRIMARY KEY,
        season INTEGER NOT NULL,
        wake REAL,
        record BLOB NOT NULL
    );
    CREATE INDEX nights_wake ON nights (wake) WHERE wake IS NOT NULL;
    CREATE TABLE members (
        account INTEGER NOT NULL,
        night TEXT NOT NULL,
        PRIMARY KEY (account, night)
    ) WITHOUT ROWID;
    CREATE INDEX members_night ON members (night);
    CREATE TABLE results (
        code TEXT NOT NULL,
        account INTEGER NOT NULL,
        game TEXT NOT NULL,
        time REAL NOT NULL,
        place INTEGER NOT NULL,
        people INTEGER NOT NULL,
        won INTEGER NOT NULL,
        night TEXT,
        season INTEGER,
        PRIMARY KEY (account, game, code)
    ) WITHOUT ROWID;
    CREATE INDEX results_latest ON results (account, time);
    CREATE INDEX results_season ON results (night, season) WHERE night IS NOT NULL;
    CREATE TABLE ratings (
        account INTEGER PRIMARY KEY,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        rating REAL NOT NULL,
        games INTEGER NOT NULL
    );
    CREATE INDEX ratings_best ON ratings (rating);
    CREATE TABLE feats (  -- each account's best on each board
        board TEXT NOT NULL,
        account INTEGER NOT NULL,
        merit REAL NOT NULL,
        code TEXT NOT NULL,
        scores BLOB NOT NULL,
        PRIMARY KEY (board, account)
    ) WITHOUT ROWID;
    CREATE INDEX feats_best ON feats (board, merit);
    """,
    # SQLite cannot change a primary key, so the table is made again. It keeps its rowid, since
    # SQLite 3.40 finds a table without one damaged unless the key's columns come first.
    """
    ALTER TABLE ratings RENAME TO former_ratings;
    CREATE TABLE ratings (
        account INTEGER NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        rating REAL NOT NULL,
        games INTEGER NOT NULL,
        edition TEXT NOT NULL,
        PRIMARY KEY (account, edition)
    );
    INSERT INTO ratings SELECT *, 'standard' FROM former_ratings;
    DROP TABLE former_ratings;
    CREATE INDEX ratings_best ON ratings (edition, rating);
    """,
    """
    CREATE TABLE inbox (
        id INTEGER PRIMARY KEY,
        account INTEGER NOT NULL,
        sender INTEGER NOT NULL,
        night TEXT NOT NULL,
        text TEXT NOT NULL,
        time REAL NOT NULL,
        unread INTEGER NOT NULL
    );
    CREATE INDEX inbox_account ON inbox (account);
    CREATE TABLE subscriptions (account INTEGER PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE channels (night TEXT PRIMARY KEY, url TEXT NOT NULL);
    CREATE TABLE mailed_codes (
        account INTEGER NOT NULL,
        kind TEXT NOT NULL,
        code TEXT NOT NULL,
        address TEXT NOT NULL,
        expires REAL NOT NULL,
        PRIMARY KEY (account, kind)
    );
    CREATE TABLE alerts (
        way TEXT NOT NULL,  -- ntfy, email, or a night's code for its channel
        account INTEGER NOT NULL,
        kind TEXT NOT NULL,
        code TEXT NOT NULL,
        mark REAL NOT NULL,
        caused REAL NOT NULL,
        due REAL,  -- NULL once it is sent
        tries INTEGER NOT NULL,
        PRIMARY KEY (account, way, kind, code, mark)
    );
    CREATE INDEX alerts_due ON alerts (way, due) WHERE due NOT NULL;
    ALTER TABLE results ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
    UPDATE results SET points =  -- what the earlier formats gave for each place
        CASE place WHEN 1 THEN 10 WHEN 2 THEN 7 WHEN 3 THEN 5 WHEN 4 THEN 3 WHEN 5 THEN 2 ELSE 1 END
        WHERE night NOT NULL;
    """,
    # An earlier remark is taken to have been heard by its night's members or its table's players.
    """
    CREATE TABLE offers (
        account INTEGER NOT NULL,
        code TEXT NOT NULL,
        PRIMARY KEY (account, code)
    ) WITHOUT ROWID;
    CREATE INDEX offers_code ON offers (code);
    ALTER TABLE remarks ADD COLUMN hearers TEXT NOT NULL DEFAULT '';  -- ids, with spaces between
    UPDATE remarks SET hearers = known.hearers FROM (
        SELECT room, group_concat(account, ' ') AS hearers FROM (
            SELECT night AS room, account FROM members
            UNION SELECT code, account FROM seats
            UNION SELECT code, account FROM results
        ) GROUP BY room
    ) AS known WHERE known.room = remarks.room;
    UPDATE games SET record = record_of_format_4(code, record);
    """,
    """
    ALTER TABLE accounts ADD COLUMN guest_seen REAL;  -- when a guest was last here; else NULL
    ALTER TABLE accounts ADD COLUMN renamed REAL;  -- when its owner last chose another name
    ALTER TABLE accounts ADD COLUMN first_key TEXT;  -- once the name has changed
    ALTER TABLE accounts ADD COLUMN old_name TEXT;  -- until its games and nights have the new one
    CREATE INDEX accounts_guests ON accounts (guest_seen) WHERE guest_seen NOT NULL;
    CREATE TABLE guest_codes (  -- the tables and nights that may turn out to be only guests'
        code TEXT PRIMARY KEY,
        since REAL NOT NULL  -- the time from which its keeping is counted
    ) WITHOUT ROWID;
    CREATE INDEX guest_codes_since ON guest_codes (since);
    ALTER TABLE inbox ADD COLUMN command TEXT NOT NULL DEFAULT '';  -- what it invites its reader to
    ALTER TABLE inbox ADD COLUMN label TEXT NOT NULL DEFAULT '';  -- of that command's button
    CREATE TABLE tries (  -- at the daily games
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        account INTEGER NOT NULL,
        code TEXT NOT NULL,
        guest INTEGER NOT NULL,  -- when it began
        ended REAL,
        merit REAL,  -- NULL unless it was played to the end
        scores BLOB,
        PRIMARY KEY (game, day, account)
    ) WITHOUT ROWID;
    CREATE INDEX tries_account ON tries (account, game, day);
    CREATE TABLE pars (  -- what the hard computer ruler made of each daily game
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        merit REAL NOT NULL,
        scores BLOB NOT NULL,
        PRIMARY KEY (game, day)
    ) WITHOUT ROWID;
    ALTER TABLE results ADD COLUMN edition TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN contested INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE results ADD COLUMN scores BLOB;
    ALTER TABLE results ADD COLUMN honours TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN betrayed TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN rating REAL;  -- after the game, if that was rated
    CREATE INDEX results_code ON results (code, place);
    CREATE INDEX results_notable ON results (time) WHERE won OR honours != '' OR betrayed != '';
    WITH played AS MATERIALIZED (
        SELECT code, edition_of(record) AS edition FROM games WHERE status = 'finished'
    ) UPDATE results SET edition = played.edition FROM played WHERE played.code = results.code;
    """,
)


def version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Apply every migration that the database lacks, in one transaction."""
    steps = "".join(MIGRATIONS[version(connection) :])
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(MIGRATIONS)};"
    connection.create_function("record_of_format_4", 2, partial(format_4.record, connection))
    connection.create_function("edition_of", 1, format_5.edition)
    try:
        connection.executescript(f"BEGIN IMMEDIATE; {steps} {stamp} COMMIT;")
    finally:
        connection.rollback()

"""The panels of the hall, and of the gallery where an onlooker picks a game to watch."""

from calendar import FRIDAY
from collections.abc import Iterable
from functools import partial

from paravia_protocol.blocks import Heading, Link, Role, prose, qr_code
from paravia_protocol.controls import (
    Button,
    Field,
    FieldKind,
    Fold,
    Panel,
    Part,
    Tab,
    buttons,
    folded,
    tabs,
)
from paravia_server.hall.records.game import DAILY_GAMES, Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.timing import zones
from paravia_server.screens import manual, nights
from paravia_server.screens.words import some
from paravia_server.shell.menus import daily, keyboard, night, table, terms
from paravia_server.shell.panels import account
from paravia_server.shell.parsing import table_settings
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.sessions.session import Session

CODE = Field(FieldKind.TEXT, "Code of a table or night", note="If it has a key, add that too.")


def panel(session: Session, room: HallRoom, opened: int) -> Panel:
    me, directory = session.me, session.hall.tables
    usual = table_settings.usual(session.zone or zones.hosts_zone())
    open_ones = (r for r in directory.listed(Status.OPEN) if r.has_room and me.id not in r.players)
    others = (
        keyboard.new_table(terms.fields(usual)[0]),
        folded("A table with other settings", "Open the table", "new", *terms.fields(usual)),
    )
    new_games: list[Part] = [
        Heading("A new game"),
        *(room.limit_reached() or (*room.menu(), *others)),
    ]
    dailies: list[Part] = [
        Heading("Today's dice"),
        *(daily.row(session, game) for game in DAILY_GAMES),
    ]
    play = (
        *_listed(session, "Your games", directory.of(me), "resume"),
        *_own_nights(session),
        *room.news,
        *_listed(session, "Open tables", open_ones, "join"),
        *((*new_games, *dailies) if room.offers_lesson else (*dailies, *new_games)),
        folded("Join by a code", "Join", "join", CODE),
        rules(),
    )
    shown = tabs(
        opened,
        Tab("Play", play),
        Watch=partial(_to_watch, session),
        Club=partial(_club, session, usual),
        Account=partial(account.parts, session),
    )
    return Panel("The hall", "hall", shown, f"Signed in as {me.name}", talk="everyone in the hall")


def gallery(session: Session) -> Panel:
    shown = (Tab("Watch", (*_to_watch(session),)),)
    return Panel("The gallery", "hall?at=watch", shown, way_out=Button("leave", "Sign in"))


def rules() -> Fold:
    topics = [topic for topic in manual.topics() if topic not in manual.GENERAL_TOPICS]
    pages = [Button(f"help {topic}", topic.capitalize()) for topic in topics]
    lesson = buttons(
        Button("learn", "Learn"), title="A guided reign", note="It takes five minutes."
    )
    return Fold("Rules", (lesson, buttons(*pages, Button("editions", "Editions"))))


def invitation(session: Session, path: str, label: str) -> tuple[Part, ...]:
    if not (url := session.hall.ways_in.url):
        return ()
    code = qr_code(f"{url}/{path}", "The link as a QR code")
    return Link(code.text, label), Fold("QR code, for those in the room", (code,))


def _listed(session: Session, title: str, records: Iterable[Record], verb: str) -> list[Part]:
    """List those of the tables that would let the person in."""
    admits = partial(session.hall.tables.admits, watching=verb in ("watch", "replay"))
    viewer = session.me.id if verb == "resume" else None
    now = session.hall.clock.now()
    rows = [table.row(r, viewer, verb, now) for r in records if admits(r, session.account)]
    return [Heading(title), *rows] if rows else []


def _own_nights(session: Session) -> list[Part]:
    rows: list[Part] = []
    for own in session.hall.nights.of(session.me):
        when = "The lobby is open" if own.lobby else nights.next_date(own, session.zone)
        answer = [word.lower() for word, names in own.answers.items() if session.me.name in names]
        note = " · ".join((when, *answer)) if own.day else when
        note = "Another round is called" if own.next_round else note
        go = Button(
            f"night {own.code}",
            "Go",
            role=Role.STRONG if own.lobby or own.next_round else Role.PLAIN,
        )
        rows.append(buttons(go, title=own.name, note=note))
    return [Heading("Your nights"), *rows] if rows else []


def _to_watch(session: Session) -> list[Part]:
    directory = session.hall.tables
    under_way = directory.listed(Status.PLAYING, Status.PAUSED)
    nothing = [prose("No game is under way just now.", role=Role.FAINT)]
    note = "The liveliest game, for a big screen."
    return [
        buttons(Button("tv", "Switch on"), title="Television", note=note),
        *(_listed(session, "Games under way", under_way, "watch") or nothing),
        *_listed(session, "Finished games", directory.to_replay(session.account), "replay"),
    ]


def _club(session: Session, usual: table_settings.TableRequest) -> list[Part]:
    unread = len(session.hall.inbox.unread(session.me))
    read = Button("inbox", "Read", role=Role.STRONG if unread else Role.PLAIN)
    name = Field(FieldKind.TEXT, "Player")
    founding = (
        Field(FieldKind.TEXT, "Its name", '"{}"'),
        *night.standing_date(FRIDAY, "20:00", usual.terms.zone),
        *terms.fields(usual),
    )
    return [
        buttons(read, title="Inbox", note=some(unread, "new message") if unread else "Nothing new"),
        Heading("Players"),
        buttons(
            Button("news", "News"),
            Button("scores", "Scores"),
            Button("profile", "Your profile"),
            Button("who", "Who is here"),
        ),
        folded("Another player's profile", "Show the profile", "profile", name),
        folded("Write to a player", "Send", "tell", name, Field(FieldKind.LINE, "Message")),
        Heading("Game nights"),
        folded("Found a game night", "Found the night", "night new", *founding),
    ]

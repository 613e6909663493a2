"""The panel of a game night."""

from functools import partial

from paravia_protocol.blocks import Heading, Role
from paravia_protocol.controls import Button, Panel, Part, Tab, buttons, tabs
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.screens import nights, tables, talk
from paravia_server.shell.menus import night as menus
from paravia_server.shell.panels.hall import invitation
from paravia_server.shell.rooms.night import NightRoom, lateness, progress
from paravia_server.shell.sessions.session import Session


def panel(session: Session, room: NightRoom, opened: int) -> Panel:
    draft = session.hall.nights.draft(room.code)
    step = menus.next_step(session, draft)
    if draft.night.evening and not draft.night.next_round:
        # Under the thumb, the next date's answers would seem to be for a round to come.
        first = Tab("Night", _next_date(session, draft, *step))
    else:
        first = Tab("Night", _next_date(session, draft), step)
    shown = tabs(opened, first, More=partial(_more, session, draft))
    address, note = f"{tables.path(room.code)}?at=night", f"Game night {room.code}"
    return Panel(draft.night.name, address, shown, note, Button("leave", "Hall"), talk.MEMBERS)


def _next_date(session: Session, draft: NightDraft, *answers: Part) -> tuple[Part, ...]:
    night = draft.night
    tonight = [
        *lateness(session, draft),
        *progress(session, draft),
        *menus.tonight(session, draft),
    ]
    when = "The lobby is open" if night.lobby else nights.next_date(night, session.zone)
    date = Heading(when[0].upper() + when[1:]), *nights.asking_again(night, session.me.id)
    parts: list[Part] = (
        [Heading("This evening"), *tonight, *date] if night.evening else [*date, *tonight]
    )
    if night.day:
        parts += answers
        for word, names in night.answers.items():
            parts.append(buttons(title=f"{word}: {len(names)}", note=", ".join(names)))
        parts += nights.remarks(night, night.members, session.me)
        parts += menus.remark(session, draft)
    parts += menus.alerts_offer(session)
    parts += invitation(session, tables.path(night.code), "Friends become members by this link")
    return *parts, *nights.calendar_link(session.hall.ways_in, night.code)


def _more(session: Session, draft: NightDraft) -> list[Part]:
    night, own = draft.night, menus.organiser(session, draft)
    seasons = (
        buttons(
            Button(f"night season {n}", "Table"),
            Button(f"night chronicle {n}", "Games"),
            title=f"Season {n}",
            note=night.champion(n) if n < night.season else "Under way",
        )
        for n in range(night.season, 0, -1)
    )
    return [
        *seasons,
        Heading("The night"),
        *nights.details(night, session.zone, draft.now),
        *((Heading("As the organiser"), *own) if own else ()),
        buttons(Button("night leave", "Stop being a member", role=Role.BAD)),
    ]

"""What a game night offers to its members and to its organiser."""

import calendar
from collections.abc import Iterator
from datetime import date

from paravia_protocol.blocks import Block, Role
from paravia_protocol.controls import (
    Button,
    Field,
    FieldKind,
    Option,
    Part,
    buttons,
    choice_field,
    folded,
)
from paravia_server.hall.nights import club, evening, latecomers, rounds, schedule
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.night import Night, Rsvp
from paravia_server.hall.tables import offers
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import ORDINALS, WEEKLY, Repeat
from paravia_server.screens import alerts
from paravia_server.shell.menus import Menu, Rights, missing, offered, passes, table, terms
from paravia_server.shell.parsing.table_settings import TableRequest
from paravia_server.shell.sessions.session import Session

_ANSWERS = {
    Rsvp.YES: "I will play",
    Rsvp.WATCH: "I will watch",
    Rsvp.NO: "I cannot come",
    Rsvp.MAYBE: "Maybe",
}


def _rights(session: Session, night: Night) -> Rights[NightDraft]:
    return Rights(session.hall.nights.load(night.code), session.me)


def answers(session: Session, night: Night, which: str) -> list[Button]:
    """Return the answers that a member can give. `which` has any words that name the date."""
    may, member = _rights(session, night), night.member(session.me.id)
    return [
        Button(f"rsvp {answer} {which}".strip(), label, chosen=member.rsvp is answer)
        for answer, label in _ANSWERS.items()
        if member and may(schedule.rsvp, answer)
    ]


def next_step(session: Session, draft: NightDraft) -> Menu:
    """Return the answers for a round that is called or else the next date, and how to go on."""
    night, may, me = draft.night, _rights(session, draft.night), session.me.id
    if called := night.next_round:
        yes = Button("rsvp yes", "I will play", chosen=me in called.playing)
        no = Button("rsvp no", "I will sit out", chosen=me in called.sitting_out)
        own = buttons(yes, no)
    else:
        which = "next" if latecomers.openings(draft, session.me) else ""
        own = buttons(*answers(session, night, which))
    may_start = may(rounds.start if called else evening.start)
    start = may_start and Button("start", "Seat the tables now", role=Role.STRONG)
    return offered(own, buttons(start))


def between_rounds(session: Session, night: Night, which: str = "") -> Menu:
    """Return the organiser's ways on, once the tables finish. `which` may be the night's code."""
    may = _rights(session, night)
    mixed = Button(f"night round mixed {which}".strip(), "Mix the tables")
    leaders = Button(f"night round leaders {which}".strip(), "Leaders together")
    end = Button(f"night end {which}".strip(), "End the evening")
    return offered(
        buttons(
            may(rounds.call, False) and mixed,
            may(rounds.call, True) and leaders,
            title="Seat it otherwise" if night.next_round else "Another round",
            about="seat it otherwise" if night.next_round else "another round",
        ),
        buttons(may(rounds.end) and end, about="name the evening's winner"),
    )


def remark(session: Session, draft: NightDraft) -> Menu:
    """Return the form for an answer with a remark. A terminal types it after any answer."""
    may, member = _rights(session, draft.night), draft.night.member(session.me.id)
    if member is None:
        return ()
    options = tuple(Option(a, label) for a, label in _ANSWERS.items() if may(schedule.rsvp, a))
    answer = Field(FieldKind.CHOICE, "Answer", "{} next,", member.rsvp or Rsvp.YES, options)
    note = f"For the organiser, in up to {schedule.LONGEST_REMARK} characters."
    text = Field(FieldKind.TEXT, "Remark", value=member.remark, note=note)
    return offered(folded("Answer with a remark", "Send the answer", "rsvp", answer, text))


def alerts_offer(session: Session) -> list[Block]:
    return [alerts.offer("each date")] if session.hall.alerts.is_undecided(session.me) else []


def tonight(session: Session, draft: NightDraft) -> Menu:
    """Return the ways to the night's tables: the organiser's, a latecomer's, and everyone's."""
    me, rows = session.me, []
    for record in evening.unfinished(draft):
        if record.seat_of(me.id) is not None and session.hall.tables.admits(record, me):
            rows.append(table.row(record, me.id, "resume", draft.now))
        elif session.hall.tables.admits(record, me, watching=True):
            rows.append(table.row(record, None, "watch", draft.now))
    return offered(*between_rounds(session, draft.night), *_for_latecomer(session, draft), *rows)


def _for_latecomer(session: Session, draft: NightDraft) -> Iterator[Part]:
    if not (openings := latecomers.openings(draft, session.me)):
        return
    may = _rights(session, draft.night)
    for code in openings.seats:
        yield buttons(
            Rights(session.hall.tables.find(code), session.me)(offers.join)
            and Button(f"join {code}", "Sit down"),
            title=f"Table {code} has not started",
            about="a seat at a table that has not started",
        )
    for code, ruler, owner, computer in openings.realms:
        whose = "a computer" if computer else "an absent ruler"
        yield buttons(
            may(latecomers.ask, ruler, code) and Button(f"night take {ruler} {code}", "Ask"),
            title=f"{ruler}'s realm, at table {code}",
            note=f"{whose.capitalize()}. {owner} decides.",
            about=f"{whose}'s realm, if {owner} agrees",
        )
    another = may(latecomers.open_table) and Button("night table", "Open")
    yield buttons(another, title="Another table", about="open another table")


def requests(session: Session, draft: NightDraft) -> Iterator[Part]:
    """Yield the latecomers' requests that this member may answer."""
    hall, may = session.hall, _rights(session, draft.night)
    for asker in (hall.accounts.by_id(m.account) for m in draft.night.members if m.asks_for):
        realm = asker and latecomers.asked_for(draft, asker)
        if asker and realm and may(latecomers.refuse, asker, realm):
            at_table = Rights(hall.tables.find(realm.table), session.me)
            yield buttons(
                at_table(latecomers.admit, asker, realm.ruler)
                and Button(f"night admit {asker.name}", "Admit"),
                Button(f"night refuse {asker.name}", "Refuse"),
                title=f"{asker.name} asks for {realm.ruler}'s realm",
            )


def organiser(session: Session, draft: NightDraft) -> Menu:
    night, me = draft.night, session.me
    if not passes(draft.require_organiser, me):
        return ()
    message = Field(FieldKind.LINE, "Message")
    question = f"What shall {night.name} be called"
    name = Field(FieldKind.TEXT, "New name", '"{}"', night.name, question=question)
    settings = terms.fields(present_settings(night))
    close = Button("night close", "Close the season", role=Role.BAD)
    return offered(
        passes(session.hall.nights.addressees, night.code, me)
        and folded("Write to all members", "Send", "night tell", night.code, message),
        *_dates(session, draft),
        folded("Settings of future tables", "Keep the settings", "night set", *settings),
        folded("Rename the night", "Rename", "night rename", name),
        *_members(session, draft),
        _rights(session, night)(club.close_season) and buttons(close),
    )


def lacking(session: Session, night: Night, command: str, given: int = 0) -> Exception:
    """Return the question for what one of the organiser's commands lacks."""
    return missing(organiser(session, session.hall.nights.draft(night.code)), command, given)


def present_settings(night: Night) -> TableRequest:
    return TableRequest(night.terms, len(night.rivals), next(iter(night.rivals), None))


def standing_date(weekday: int, hour: str, zone: str, repeat: Repeat = WEEKLY) -> tuple[Field, ...]:
    repeats = dict.fromkeys((WEEKLY, Repeat(2), *(Repeat(nth=n) for n in ORDINALS), repeat))
    often = tuple(Option(each.words, _how_often(each)) for each in repeats)
    days = tuple(Option(name.lower(), name) for name in calendar.day_name)
    return (
        Field(FieldKind.CHOICE, "How often", "{}", repeat.words, often),
        Field(FieldKind.CHOICE, "Day", "{}", days[weekday].value, days),
        _time(hour, zone),
        Field(FieldKind.DATE, "First date", "from {}", optional=True, note="If not the soonest."),
    )


def _how_often(repeat: Repeat) -> str:
    if repeat.nth:
        return f"{repeat.words.capitalize()} of the month"
    return "Every week" if repeat == WEEKLY else f"Every {repeat.weeks} weeks"


def _time(hour: str, zone: str) -> Field:
    return Field(FieldKind.TIME, "Time", value=hour, note=f"In {zones.shown(zone)}.")


def _dates(session: Session, draft: NightDraft) -> Menu:
    night, zone = draft.night, draft.night.terms.zone
    start = zones.local(night.starts or night.began or draft.now, zone)
    day = Field(FieldKind.DATE, "Day", value=str(night.next_day or ""))
    time = _time(f"{start:%H:%M}" if night.day else night.hour, zone)
    usual_day = date.fromisoformat(night.day) if night.day else start
    usual = standing_date(usual_day.weekday(), night.hour, zone, night.weeks)
    return offered(
        folded("Move the next date", "Move it", "night move", day, time),
        folded("Change the standing date", "Change it", "night date", *usual),
        _rights(session, night)(schedule.skip)
        and folded("Call off a date", "Call it off", "night skip", day),
        *(
            buttons(Button(f"night unskip {off}", "Restore"), title=f"Called off: {off:%A}, {off}")
            for off in map(night.held_on, night.called_off(draft.now))
        ),
    )


def _members(session: Session, draft: NightDraft) -> Menu:
    night = draft.night
    seating = evening.arrange(draft).tables if night.lobby else []
    with_room = (str(n) for n, at in enumerate([*seating, []], 1) if len(at) < night.terms.seats)
    move = (
        choice_field("Member", (member.name for at in seating for member in at), "Move whom"),
        choice_field("Number of the table", with_room, "To which table"),
    )
    others = [member.name for member in night.members if member.account != night.organiser]
    removed = (a.name for a in map(session.hall.accounts.by_id, night.barred) if a)
    remove = choice_field("Member", others, "Remove whom")
    heir = choice_field("Member", others, "Who shall be the organiser")
    readmit = choice_field("Player", removed, "Who may join again")
    removal = "{0} loses their membership, and cannot join again until you readmit them."
    handover = "{0} becomes the organiser, and only they can hand the night back."
    return (
        folded("Move someone to another table", "Move them", "night seat", *move),
        folded("Remove a member", "Remove", "night remove", remove, warning=removal),
        folded("Hand the night over", "Hand it over", "night organiser", heir, warning=handover),
        folded("Let someone join again", "Readmit", "night readmit", readmit),
    )

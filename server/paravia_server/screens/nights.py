"""This module words a game night: its dates, answers, lobby and news."""

from collections.abc import Iterable, Sequence
from datetime import date
from math import ceil

from paravia_protocol.blocks import Block, Choice, Choices, Column, Grid, Link, Role, Span, prose
from paravia_server.hall.audience.news import NightNews
from paravia_server.hall.audience.views import Arrangement, WaysIn
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import AskedSeat, Member, NextRound, Night
from paravia_server.hall.standings.scores import SeasonScore
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.screens import clocks, tables
from paravia_server.screens.scores import points_table
from paravia_server.screens.words import notice, series

COUNTDOWN_STEP = 5  # seconds; the page looks again as often
_ABOUT_DATES = ("date_moved", "date_changed", "date_skipped", "date_restored", "date_missed")


def next_date(night: Night, zone: str | None) -> str:
    """Return the night's next date in the reader's time zone, or else in the night's own."""
    if night.starts is None:
        return "no date to come"
    return zones.in_words(night.starts, zone or night.terms.zone)


def _names(members: Sequence[Member]) -> str:
    return series([member.name for member in members])


def _answers(night: Night) -> Block:
    text = " ".join(f"{word}: {series(names)}." for word, names in night.answers.items())
    return prose(text, code="answers")


def remarks(night: Night, members: Iterable[Member], me: Account) -> list[Block]:
    """Return these members' remarks for the organiser, and for anyone else only their own."""
    return [
        prose(f"{member.name} ({member.rsvp}): {member.remark}", code="rsvp_remark")
        for member in members
        if member.remark and member.account not in me.profile.ignored
        if me.id in (night.organiser, member.account)
    ]


def asking_again(night: Night, me: int, how: str = "") -> list[Block]:
    if not ((member := night.member(me)) and member.asked_again):
        return []
    text = f"The date has changed. Are you coming?{how}"
    return [prose(text, role=Role.STRONG, code="asked_again")]


def in_hall(night: Night, me: Account, zone: str | None, late: bool, alone: bool) -> list[Block]:
    """Tell a member in the hall of a night. Unless it is their only one, give its code too."""
    code = "" if alone else f" {night.code}"
    if night.next_round:
        when = f'another round is called; type "night{code}"'
    elif night.lobby or late:
        when = f'{"the tables are seated" if late else "the lobby is open"}; type "night{code}"'
    else:
        when = next_date(night, zone)
    label = "" if alone else f" ({night.code})"
    return [
        prose(Span(night.name, Role.STRONG), f"{label}: {when}.", code="night"),
        *([] if late else [_answers(night), *remarks(night, night.members, me)]),
        *asking_again(night, me.id, f' Type "rsvp yes{code}" or "rsvp no{code}".'),
    ]


def details(night: Night, zone: str | None, now: float) -> list[Block]:
    blocks: list[Block] = []
    if night.repeat and night.day:
        days = night.repeat.in_words(date.fromisoformat(night.day))
        text = f"{days[0].upper()}{days[1:]} at {night.hour} ({zones.shown(night.terms.zone)})."
        blocks.append(prose(text, code="standing_date"))
    if starts := sorted(map(night.start_of, night.called_off(now))):
        off = [str(zones.local(start, zone or night.terms.zone).date()) for start in starts]
        blocks.append(prose(f"Called off: {series(off)}.", code="dates_skipped"))
    if organiser := night.member(night.organiser):
        blocks.append(prose(f"Organised by {organiser.name}."))
    terms = f"{tables.description(night.terms)}. {clocks.expected_length(night.terms)}"
    return [*blocks, prose(terms)]


def coming(night: Night, me: Account, zone: str | None) -> list[Block]:
    when = "The lobby is open." if night.lobby else f"Next: {next_date(night, zone)}."
    answers = [_answers(night), *remarks(night, night.members, me)] if night.day else []
    return [prose(when, role=Role.STRONG, code="next_date"), *answers, *asking_again(night, me.id)]


def calendar_link(ways_in: WaysIn, code: str) -> list[Block]:
    """Offer the calendar as a file, and by the scheme at which a calendar program subscribes."""
    if not ways_in.url:
        return []
    address = f"{ways_in.url}/t/{code}.ics"
    subscription = f"webcal://{address.partition('://')[2]}"
    return [Link(address, "Calendar file"), Link(subscription, "Subscribe")]


def lobby(arranged: Arrangement, seconds: float) -> list[Block]:
    left = duration(max(1, ceil(seconds / COUNTDOWN_STEP)) * COUNTDOWN_STEP)
    text = f"Seating in {left} if two will play, or when the organiser starts."
    return [prose(text, code="countdown"), *_seating(arranged)]


def next_round(night: Night, number: int, called: NextRound) -> list[Block]:
    text = f"Round {number} is called, {called.manner}. Only those who say yes play."
    out = [member for member in night.members if member.account in called.sitting_out]
    return [
        prose(text, role=Role.STRONG, code="next_round"),
        *([prose(f"Sitting out: {_names(out)}.")] if out else []),
    ]


def tonight(night: Night, table: Sequence[SeasonScore], zone: str | None) -> list[Block]:
    """Return the standings of the evening under way, or else the winner of the latest."""
    if table:
        return [prose("The evening so far:", code="evening_scores"), points_table(table)]
    if (
        night.lobby
        or not night.evenings_won
        or (won := night.evenings_won[-1]).began != night.began
    ):
        return []
    day = zones.local(won.began, zone or night.terms.zone)
    return [prose(f"{day:%A} {day.day} {day:%B}: {won.verdict}", code="last_evening")]


def _seating(arranged: Arrangement) -> list[Block]:
    return [
        *(
            prose(f"Table {table.code} reopens: {series([seat.name for seat in table.seats])}.")
            for table in arranged.reopening
        ),
        *(prose(f"Table {n}: {_names(t) or 'empty'}.") for n, t in enumerate(arranged.tables, 1)),
        *([prose(f"No seat: {_names(arranged.left_over)}.")] if arranged.left_over else []),
    ]


def listing(nights: Sequence[Night], zone: str | None) -> Grid:
    rows = tuple((night.code, night.name, next_date(night, zone)) for night in nights)
    return Grid((Column("Code"), Column("Night"), Column("Next")), rows)


def lateness(asked_for: AskedSeat | None) -> Block:
    asked = f" You have asked for {asked_for.ruler}'s realm." if asked_for else ""
    text = f"Tonight's tables are seated, but you need not miss the evening.{asked}"
    return prose(text, role=Role.STRONG, code="late")


def request(latecomer: Member) -> Choices:
    """Offer a table's owner the two answers to a latecomer."""
    choices = (Choice(f"night {word} {latecomer.name}") for word in ("admit", "refuse"))
    return Choices(tuple(choices), numbered=False, captions=(f"Let {latecomer.name} in", "Refuse"))


def news(told: NightNews, zone: str | None) -> list[Block]:
    night = told.night
    blocks: list[Block] = []
    for each in told.notices:
        date = f" Next: {next_date(night, zone)}." if each.code in _ABOUT_DATES else ""
        blocks.append(notice(each._replace(text=f"{night.name}: {each.text}{date}"), Role.STRONG))
    return blocks

"""This module words the turn clock, the holidays that it waits for, and a game's likely length."""

from math import ceil

from paravia_protocol.blocks import Block, hint, prose
from paravia_server.hall.accounts import holidays
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.records.account import Profile
from paravia_server.hall.records.game import USUAL_CLOCK, Terms
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.screens.presenter import presenter_for
from paravia_server.screens.words import some

HOLIDAY_HINT = 'Type "holiday until Sunday", "holiday 10 days" or "holiday from 3 May to 9 May".'


def face(seconds: float) -> str:
    """Return the time as the clock shows it, in at most six characters."""
    seconds = ceil(seconds)
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02}"
    if seconds < 2 * 86_400:
        return f"{seconds // 3600}h{seconds % 3600 // 60:02}"
    days, hours = divmod(seconds // 3600, 24)
    return f"{days}d{hours:02}h" if days < 100 else f"{min(99_999, days)}d"


def rule(terms: Terms) -> str:
    if terms.clock is None:
        return f"{duration(USUAL_CLOCK)} a turn once two people play"
    pace = f"{duration(terms.clock)} a turn" if terms.clock else "no clock"
    return f"{pace}, by correspondence" if terms.by_correspondence else pace


def expected_length(terms: Terms) -> str:
    usual = presenter_for(terms).usual_years(terms)
    years = min(usual, terms.years or usual)
    span = "about " * (years != terms.years) + some(years, "year")
    if terms.by_correspondence:
        length = f"Expect {span}, and as many turns each"
    else:
        length = f"Expect {span}: {presenter_for(terms).usual_time(terms, years)}"
    grace = "" if terms.clock == 0 else ", and triple for a newcomer's first two"
    text = f"{length}. {rule(terms).capitalize()}{grace}."
    if terms.until:
        closing = f"{terms.until} ({zones.shown(terms.zone)})"
        text += f" It adjourns after the round that passes {closing}."
    return text


def report(table: TableView, now: float) -> list[Block]:
    """Give the table's rule, and the time left in each turn that has a clock."""
    said = [f"This table has {rule(table.terms)}."]
    for at, turn in table.turns.items():
        if clock := turn.clock:
            stopped = "" if clock.deadline else ", and the clock is stopped"
            said.append(
                f"{table.seats[at].name} has {duration(clock.remaining(now))} left{stopped}."
            )
    return [prose(" ".join(said), code="clock_report"), *awaited_holidays(table)]


def awaited_holidays(table: TableView) -> list[Block]:
    """Name each player whose holiday the table is waiting for."""
    blocks: list[Block] = []
    for at, turn in table.turns.items():
        if turn.clock and turn.clock.holiday:
            name, clock = table.seats[at].name, turn.clock
            when = holidays.in_words(clock.holiday_starts, turn.clock.holiday, table.terms.zone)
            blocks.append(prose(f"{name} is on holiday {when}.", code="awaits_holiday"))
    return blocks


def holiday_reminder(profile: Profile, zone: str, now: float) -> list[Block]:
    """Say when the player is on holiday, if one has begun or is booked."""
    if not (holiday := holidays.present(profile, now)):
        return []
    begun = holidays.has_begun(holiday, now)
    when = holidays.in_words(0 if begun else holiday.starts, holiday.until, zone)
    state = "You are on holiday" if begun else "You have booked a holiday"
    how = hint(f'"holiday off" {"ends" if begun else "cancels"} it.')
    return [prose(f"{state}: your long clocks wait {when}.", how, code="holiday")]


def holiday_report(profile: Profile, zone: str, now: float) -> list[Block]:
    none = prose("You are not on holiday.", hint(HOLIDAY_HINT), code="no_holiday")
    left, whole = duration(holidays.left(profile, now)), duration(holidays.ALLOWANCE)
    allowance = prose(f"Left of this year's {whole}: {left}.", code="holiday_left")
    return [*(holiday_reminder(profile, zone, now) or [none]), allowance]

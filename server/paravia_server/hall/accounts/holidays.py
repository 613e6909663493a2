"""An account's holiday, for which its long clocks wait, and the allowance for it."""

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import Holiday, Profile
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.store.accounts import AccountStore

ALLOWANCE = 30 * 86_400  # seconds in a calendar year
FURTHEST = 365 * 86_400  # ahead that one can be booked


def present(profile: Profile, now: float) -> Holiday | None:
    """Return the holiday that has begun or is booked, or None if there is none."""
    holiday = profile.holiday
    return holiday if holiday and holiday.until > now else None


def stored(store: AccountStore, account: int | None, now: float) -> Holiday | None:
    """Do as `present` does, for an account that need not be logged in."""
    row = store.by_id(account) if account else None
    return present(CODEC.decode(row.profile, Profile), now) if row else None


def has_begun(holiday: Holiday | None, now: float) -> bool:
    return holiday is not None and holiday.starts <= now


def to_come(starts: float, until: float, now: float) -> float:
    """Return the seconds of a holiday that have yet to pass."""
    return max(0, until - max(starts, now))


def in_words(starts: float, until: float, zone: str) -> str:
    """Say how long a holiday lasts. `starts` is 0 if it has begun."""
    ends = f"until {zones.in_words(until, zone)}"
    return f"from {zones.in_words(starts, zone)} {ends}" if starts else ends


def left(profile: Profile, now: float) -> float:
    """Return the seconds that this year allows after any present holiday."""
    holiday = profile.holiday
    return ALLOWANCE - (holiday.used if holiday and holiday.year == _year(now) else 0)


def between(profile: Profile, starts: float, until: float, now: float) -> Holiday:
    """Return a holiday in place of any present one, whose rest is given back."""
    starts, old = max(starts, now), present(profile, now)
    length, is_booked = to_come(starts, until, now), starts > now
    if old and length and is_booked == has_begun(old, now):  # so this is no change, but a second
        text = "You can have one holiday at a time, begun or booked."
        raise DeniedError("holiday_exists", text, '"holiday off" ends the one that you have.')
    if starts > now + FURTHEST:
        raise DeniedError("holiday_too_far", "A holiday can be booked up to a year ahead.")
    available = left(profile, now) + (to_come(old.starts, old.until, now) if old else 0)
    longest = min(available, ALLOWANCE) if is_booked else available
    if length > longest:
        rule = f"You may take {duration(ALLOWANCE)} of holiday a year"
        raise DeniedError("holiday_too_long", f"{rule}, and have {duration(longest)} left.")
    return Holiday(until, _year(now), max(0, ALLOWANCE - available + length), starts)


def _year(now: float) -> int:
    return zones.local(now, "UTC").year

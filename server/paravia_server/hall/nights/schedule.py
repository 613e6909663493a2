"""A night's dates: answering for one, calling it off, restoring it and changing it."""

from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from paravia_protocol.text import clean
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member, Rsvp
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import WEEKLY, Repeat

FURTHEST = 2 * 366 * 86_400
LONGEST_REMARK = 80
_ANSWERS = {
    Rsvp.YES: "is coming",
    Rsvp.NO: "is not coming",
    Rsvp.WATCH: "will watch",
    Rsvp.MAYBE: "may come",
}


class When(NamedTuple):
    day: date
    hour: str
    repeat: Repeat | None
    zone: str

    def checked(self, now: float) -> float:
        starts = zones.moment(self.day, self.hour, self.zone) if 1970 < self.day.year < 9999 else 0
        if not now < starts < now + FURTHEST:
            raise DeniedError("bad_date", "The date must be still to come, and within two years.")
        return starts


def valid_remark(remark: str) -> str:
    if len(remark := clean(remark)) > LONGEST_REMARK:
        text = f"A remark has room for {LONGEST_REMARK} characters, so that answer was not taken."
        raise DeniedError("bad_remark", text)
    return remark


def rsvp(draft: NightDraft, account: Account, answer: Rsvp, remark: str = "") -> None:
    draft.require_member(account)
    draft.require_date()
    if answer is Rsvp.WATCH and not draft.night.terms.watchers:
        raise DeniedError("no_watchers", "This night's tables are closed to watchers.")
    draft.amend_member(account.id, rsvp=answer, asked_again=False, remark=valid_remark(remark))
    draft.announce("answered_rsvp", f"{account.name} {_ANSWERS[answer]}.")


def skip(draft: NightDraft, organiser: Account, day: date | None = None) -> None:
    """Call off the date on that day, or with no day the next one."""
    draft.require_organiser(organiser)
    draft.require_date()
    night = draft.night
    day = day or night.next_day
    if not (night.day and day and night.meets_on(day)):
        raise DeniedError(
            "bad_date", f"{night.name} has no date on {day}. Its next is {night.next_day}."
        )
    if day == night.next_day:
        draft.amend(skipped=(*night.skipped, night.day))
        draft.set_next_date(night.day_after(night.day))
    else:
        draft.amend(skipped=(*night.skipped, day.isoformat()))
    # Otherwise skipping the next date again and again would grow the record without end.
    if max(draft.night.starts or 0, night.start_of(day.isoformat())) > draft.now + FURTHEST:
        raise DeniedError("bad_date", "Dates can be called off up to two years ahead.")
    draft.announce("date_skipped", f"{organiser.name} calls off {day:%A}, {day}.")


def unskip(draft: NightDraft, organiser: Account, day: date | None = None) -> None:
    """Restore the date on that day with its answers, or with no day the last one called off."""
    draft.require_organiser(organiser)
    night = draft.night
    fitting = [off for off in night.called_off(draft.now) if day in (None, night.held_on(off))]
    if not fitting:
        which = f"on {day}" if day else "to come"
        raise DeniedError("not_skipped", f"{night.name} has called off no date {which}.")
    restored = fitting[-1]
    draft.amend(skipped=tuple(other for other in night.skipped if other != restored))
    if night.day is None or restored < night.day:
        draft.set_next_date(restored)
    day = night.held_on(restored)
    draft.announce("date_restored", f"{organiser.name} restores {day:%A}, {day}.")


def move(draft: NightDraft, organiser: Account, when: When) -> None:
    """Move the next date only. Later ones keep their day and hour."""
    draft.require_organiser(organiser)
    starts = when.checked(draft.now)
    if draft.night.day is None:  # this takes the place of any that was called off
        day = draft.night.weeks.first_from(when.day)
        draft.amend(day=day.isoformat(), skipped=(), kept=(), missed=None)
    draft.amend(moved=starts, lobby=None)
    _ask_again(draft)
    draft.announce("date_moved", f"{organiser.name} moves the next date.")


def reschedule(draft: NightDraft, organiser: Account, when: When) -> None:
    """Change the standing date. Days that are called off stay so, if it still falls on them."""
    draft.require_organiser(organiser)
    when.checked(draft.now)
    day, repeat, off = (
        when.day.isoformat(),
        when.repeat,
        map(date.fromisoformat, draft.night.skipped),
    )
    draft.amend(
        day=day,
        hour=when.hour,
        weekly=repeat is not None,
        weeks=repeat or WEEKLY,
        terms=replace(draft.night.terms, zone=when.zone),
        moved=None,
        lobby=None,
        skipped=tuple(d.isoformat() for d in off if repeat and repeat.falls_on_both(d, when.day)),
        kept=(),
        missed=None,
    )
    if day in draft.night.skipped:
        draft.amend(day=draft.night.day_after(day))
    _ask_again(draft)
    to = f" to {repeat.in_words(when.day)}" if repeat else ""
    draft.announce("date_changed", f"{organiser.name} changes the standing date{to}.")


def _ask_again(draft: NightDraft) -> None:
    """Forget the answers if the next date has changed, except that of the one who chose it."""
    night = draft.night
    if night.starts != draft.before.starts:
        asked = (
            m if m.account == night.organiser else Member(m.account, m.name, asked_again=True)
            for m in night.members
        )
        draft.amend(members=tuple(asked))

"""What members and the organiser can do between dates."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from paravia_rules import Strength
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member, Rsvp
from paravia_server.hall.records.terms import Terms, check_terms
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.scores import Scores
from paravia_server.hall.timing import zones

MOST_MEMBERS = 60
FURTHEST = 2 * 366 * 86_400


class When(NamedTuple):
    day: date
    hour: str
    weekly: bool
    zone: str

    def checked(self, now: float) -> float:
        starts = zones.moment(self.day, self.hour, self.zone) if 1970 < self.day.year < 9999 else 0
        if not now < starts < now + FURTHEST:
            raise DeniedError("bad_date", "The date must be still to come, and within two years.")
        return starts


def check_night_limit(services: Services, account: Account) -> None:
    most = services.settings.nights_per_player
    if len(services.store.nights.of(account.id)) >= most:
        raise DeniedError("too_many_nights", f"You belong to {most} nights already.")


def join(draft: NightDraft, account: Account) -> None:
    night = draft.night
    if night.member(account.id):
        return
    check_night_limit(draft.services, account)
    if len(night.members) >= MOST_MEMBERS:
        raise DeniedError("night_full", f"A night has room for {MOST_MEMBERS} members.")
    draft.amend(members=(*night.members, Member(account.id, account.name)))
    draft.announce("joined", f"{account.name} joins.")


def leave(draft: NightDraft, account: Account) -> None:
    members = tuple(member for member in draft.night.members if member.account != account.id)
    draft.amend(members=members)
    draft.announce("left", f"{account.name} is no longer a member.")
    if not members:
        draft.amend(day=None, lobby=None)
    elif draft.night.organiser == account.id:
        draft.amend(organiser=members[0].account)
        draft.announce("new_organiser", f"{members[0].name} is now the organiser.")


def rsvp(draft: NightDraft, account: Account, answer: Rsvp) -> None:
    draft.require_date()
    draft.amend_member(account.id, rsvp=answer)
    words = {Rsvp.YES: "is coming", Rsvp.NO: "is not coming", Rsvp.WATCH: "will watch"}
    draft.announce("answered_rsvp", f"{account.name} {words[answer]}.")


def skip(draft: NightDraft, organiser: Account, day: date | None = None) -> None:
    """Call off the date on that day, or with no day the next one."""
    draft.require_organiser(organiser)
    draft.require_date()
    night = draft.night
    day = day or night.next_day
    if not (day and night.meets_on(day)):
        raise DeniedError(
            "bad_date", f"{night.name} has no date on {day}. Its next is {night.next_day}."
        )
    if day == night.next_day:
        draft.pass_date()
    else:
        When(day, night.hour, True, night.terms.zone).checked(draft.now)
        draft.amend(skipped=tuple(sorted((*night.skipped, day.isoformat()))))
    draft.announce("date_skipped", f"{organiser.name} calls off {day:%A}, {day}.")


def move(draft: NightDraft, organiser: Account, when: When) -> None:
    """Move the next date only. Later ones keep their day and hour."""
    draft.require_organiser(organiser)
    starts = when.checked(draft.now)
    draft.amend(day=draft.night.day or when.day.isoformat(), moved=starts, lobby=None)
    draft.announce("date_moved", f"{organiser.name} moves the next date.")


def reschedule(draft: NightDraft, organiser: Account, when: When) -> None:
    draft.require_organiser(organiser)
    when.checked(draft.now)
    draft.amend(
        day=when.day.isoformat(),
        hour=when.hour,
        weekly=when.weekly,
        moved=None,
        lobby=None,
        skipped=(),
    )
    draft.amend(terms=replace(draft.night.terms, zone=when.zone))
    draft.announce("date_changed", f"{organiser.name} changes the standing date.")


def set_terms(
    draft: NightDraft, organiser: Account, terms: Terms, rivals: tuple[Strength, ...]
) -> None:
    draft.require_organiser(organiser)
    check_terms(terms)
    draft.amend(terms=terms, rivals=rivals)
    draft.announce("terms_changed", f"{organiser.name} changes the settings of future tables.")


def close_season(draft: NightDraft, organiser: Account) -> None:
    draft.require_organiser(organiser)
    night = draft.night
    scores = Scores(draft.services.store.results).season(night.code, night.season)
    if not scores:
        raise DeniedError("no_games", "No game has been finished this season.")
    best = scores[0]
    champion = " and ".join(
        s.name for s in scores if (s.points, s.wins) == (best.points, best.wins)
    )
    draft.amend(season=night.season + 1, champions=(*night.champions, champion))
    draft.announce(
        "season_closed",
        f"Season {night.season} is closed. Champion: {champion}, on {best.points} points.",
    )

"""A draft of a night's next state, which nobody sees until it is committed."""

from typing import Any

from msgspec.structs import replace

from paravia_protocol.blocks import Choice
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import TOO_LATE, KeptDate, Member, Night
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables.repository import TableRepository

_IN_CALENDAR = frozenset(("name", "terms", "day", "hour", "weekly", "weeks", "moved", "skipped"))


class NightDraft:
    def __init__(self, services: Services, repository: TableRepository, night: Night) -> None:
        self.services = services
        self.repository = repository
        self.before = self.night = night
        self.now = services.clock.now()
        self.notices: list[Notice] = []

    def amend(self, **changed: Any) -> None:
        if changed.keys() & _IN_CALENDAR:
            changed["revision"] = self.before.revision + 1
        self.night = replace(self.night, **changed)

    def amend_member(self, account: int, **changed: Any) -> None:
        members = self.night.members
        self.amend(
            members=tuple(replace(m, **changed) if m.account == account else m for m in members)
        )

    def announce(self, code: str, text: str, how: str = "", offer: Choice | None = None) -> None:
        self.notices.append(Notice(code, text, how, offer))

    def pass_date(self) -> None:
        """End the next date for good, now that it is seated."""
        day = self.night.day
        assert day
        self.set_next_date(self.night.day_after(day))
        self.amend(
            missed=None,
            skipped=tuple(later for later in self.night.skipped if later > day),
            kept=tuple(kept for kept in self.night.kept if kept.day > day),
        )

    def follow_calendar(self) -> bool:
        """Pass over the dates that are too late to hold, and say whether there were any.

        They keep their answers, and come back if it turns out that the clock was ahead.
        """
        night = self.night
        day = night.missed or night.day
        while day and (day in night.skipped or self.now > night.start_of(day) + TOO_LATE):
            day = night.day_after(day)
        if day == night.day:
            return False
        self.set_next_date(day)
        first = night.missed or night.day
        self.amend(missed=None if day == first else first)
        return night.starts is not None and self.now > night.starts

    def set_next_date(self, day: str | None) -> None:
        """Make another date the next. The one that was keeps its move and its answers."""
        night = self.night
        others = [kept for kept in night.kept if kept.day != day]
        if night.day:
            answered = tuple(replace(m, asks_for=None) for m in night.members if m.rsvp)
            if night.moved or answered:
                others.append(KeptDate(night.day, night.moved, answered))
        taken_up = night.kept_date(day)
        answers = {member.account: member for member in taken_up.members} if taken_up else {}
        self.amend(
            day=day,
            moved=taken_up.moved if taken_up else None,
            lobby=None,
            members=tuple(answers.get(m.account, Member(m.account, m.name)) for m in night.members),
            kept=tuple(others),
        )

    def require_member(self, account: Account) -> Member:
        if member := self.night.member(account.id):
            return member
        raise DeniedError("not_member", f"{account.name} is not a member of {self.night.name}.")

    def require_organiser(self, account: Account) -> None:
        if account.id != self.night.organiser:
            organiser = self.night.member(self.night.organiser)
            who = f"the organiser, {organiser.name}," if organiser else "the organiser"
            raise DeniedError("not_owner", f"This is for {who} to decide.")

    def require_date(self) -> None:
        if self.night.day is None:
            raise DeniedError(
                "no_date", "This night has no date to come.", '"night move" sets one.'
            )

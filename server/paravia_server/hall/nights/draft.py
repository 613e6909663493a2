"""A draft of a night's next state, which nobody sees until it is committed."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import Notice
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member, Night
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.timing import zones


class NightDraft:
    def __init__(self, services: Services, repository: TableRepository, night: Night) -> None:
        self.services = services
        self.repository = repository
        self.before = self.night = night
        self.now = services.clock.now()
        self.notices: list[Notice] = []

    def amend(self, **changed: Any) -> None:
        self.night = replace(self.night, **changed)

    def amend_member(self, account: int, **changed: Any) -> None:
        members = self.night.members
        self.amend(
            members=tuple(replace(m, **changed) if m.account == account else m for m in members)
        )

    def announce(self, code: str, text: str) -> None:
        self.notices.append(Notice(code, text))

    def pass_date(self) -> None:
        """End the current date, whether played, skipped or missed. No date ends anywhere else."""
        night = self.night
        assert night.day
        day = date.fromisoformat(night.day) + timedelta(days=7)
        # A date that was moved as far as the following one stands for both.
        while (
            day.isoformat() in night.skipped
            or zones.moment(day, night.hour, night.terms.zone) < (night.moved or 0) + 3600
        ):
            day += timedelta(days=7)
        self.amend(skipped=tuple(later for later in night.skipped if later > day.isoformat()))
        members = tuple(Member(member.account, member.name) for member in night.members)
        self.amend(
            day=day.isoformat() if night.weekly else None, moved=None, lobby=None, members=members
        )

    def require_organiser(self, account: Account) -> None:
        night = self.night
        if account.id != night.organiser and (organiser := night.member(night.organiser)):
            raise DeniedError(
                "not_owner", f"This is for the organiser, {organiser.name}, to decide."
            )

    def require_date(self) -> None:
        if self.night.day is None:
            raise DeniedError("no_date", 'This night has no date to come. "night move" sets one.')

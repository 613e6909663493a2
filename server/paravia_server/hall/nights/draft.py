"""A night's next state, worked out aside."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from paravia_server.hall import times
from paravia_server.hall.accounts import Account
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.house import House
from paravia_server.hall.night import Member, Night
from paravia_server.hall.shelf import Shelf


class NightDraft:
    def __init__(self, house: House, shelf: Shelf, night: Night) -> None:
        self.house = house
        self.shelf = shelf
        self.night = night
        self.now = house.clock.now()
        self.notices: list[str] = []

    def amend(self, **changed: Any) -> None:
        self.night = replace(self.night, **changed)

    def amend_member(self, account: int, **changed: Any) -> None:
        members = self.night.members
        self.amend(
            members=tuple(replace(m, **changed) if m.account == account else m for m in members)
        )

    def announce(self, notice: str) -> None:
        self.notices.append(notice)

    def pass_date(self) -> None:
        """The one place where a date ends, whether it was played, skipped or missed."""
        night = self.night
        assert night.day
        day = date.fromisoformat(night.day) + timedelta(days=7)
        # A date that was moved as far as the following one stands for both.
        while times.moment(day, night.hour, night.terms.zone) < (night.moved or 0) + 3600:
            day += timedelta(days=7)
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

"""Opening and listing tables, and deciding who may come to one."""

import asyncio
import hmac
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from paravia_rules import Strength
from paravia_server.hall.accounts import names
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Scenario, Status, Terms, check_terms
from paravia_server.hall.records.seat import Player
from paravia_server.hall.records.table import Record
from paravia_server.hall.standings.daily import DailyStandings, day_of
from paravia_server.hall.tables import codes, local_players, offers, seating
from paravia_server.hall.tables.repository import TableRepository, no_such_table
from paravia_server.hall.tables.table import Table
from paravia_server.store import Store

MOST_LISTED = 20
REPLAYS_LISTED, FINISHED_LISTED = 10, 5
OFFERS_LISTED, MOST_OFFERS_READ = 5, 100
_TRY_CLOSED = "Until its day is over, a daily game is shown only to members who have finished it."


class TableDirectory:
    def __init__(self, store: Store, repository: TableRepository, daily: DailyStandings) -> None:
        self._daily = daily
        self._store = store
        self._repository = repository
        self._rematching = asyncio.Lock()

    async def open(
        self,
        owner: Account,
        terms: Terms,
        rivals: Iterable[Strength] = (),
        players: Sequence[Player] = (),
    ) -> Table:
        """Open a table. With `players`, those sit at the owner's keyboard in the owner's place."""
        check_terms(terms)
        set_up = partial(_seat, owner=owner, rivals=rivals, players=players)
        return await self._repository.create(self._repository.new_code(), owner.id, terms, set_up)

    async def begin(self, player: Account, scenario: Scenario) -> Table:
        """Open a scenario's table and start its game in one commit, so that no list ever has it."""

        def set_up(draft: TableDraft) -> None:
            draft.amend(seed=scenario.seed)
            _seat(draft, player, scenario.rivals)
            seating.draw_lots(draft)
            draft.called = frozenset()  # whoever asked for it takes the player there

        terms = replace(scenario.terms, scenario=scenario.name, watchers=False, counts=False)
        return await self._repository.create(self._repository.new_code(), player.id, terms, set_up)

    def unfinished(self, player: Account, scenario: Scenario) -> Table | None:
        """Return the table at which the player has yet to finish this scenario."""
        wanted = scenario.name, scenario.terms.game, scenario.terms.day
        own = self.of(player)
        codes = (r.code for r in own if (r.terms.scenario, r.terms.game, r.terms.day) == wanted)
        return next(map(self.find, codes), None)

    async def rematch(self, table: Table, account: Account, night: str | None = None) -> Table:
        """Sit down at a table with the same terms, opening it unless someone else has."""
        async with self._rematching:  # or two who ask at once would each open one
            old, new_code = table.record, self._repository.new_code()
            code = await table.change(seating.agree_rematch, account, new_code)
            if code != new_code:
                await (rematch := self.find(code)).change(offers.join, account)
                return rematch

            def set_up(draft: TableDraft) -> None:
                draft.amend(night=night, invited=old.invited, barred=old.barred, key=old.key)
                offers.for_rematch(draft, account, old)

            return await self._repository.create(code, account.id, old.terms, set_up)

    def find(self, code: str) -> Table:
        """Return the table with a code that the server has on record, ignoring privacy."""
        return self._repository.find(code)

    def find_for(self, typed: str, account: Account | None, watching: bool = False) -> Table:
        """Return the table for a typed code and key. A private one is denied as if unknown."""
        code, key = codes.split(typed)
        table = self.find(code)
        if account:
            seating.require_not_barred(table.record, account)
        if table.record.status is Status.CLEARED or not self.admits(table.record, account, key):
            raise no_such_table(code)
        if not self.admits(table.record, account, key, watching):
            text = _TRY_CLOSED if table.record.terms.is_try else "That table is closed to watchers."
            raise DeniedError("no_watchers", text)
        return table

    def admits(
        self, record: Record, account: Account | None, key: str = "", watching: bool = False
    ) -> bool:
        if account and account.id in record.barred:
            return False
        if watching and not (terms := record.terms).watchers:
            if account is not None and record.seat_of(account.id) is not None:
                return True
            return terms.is_try and self._daily.shows_tries(terms.game, day_of(terms), account)
        if record.key is None or hmac.compare_digest(key.encode(), record.key.encode()):
            return True
        return account is not None and (
            account.id in record.invited
            or record.seat_of(account.id) is not None
            or record.night in self._store.nights.of(account.id)
        )

    def may_know(self, account: Account | None, code: str) -> bool:
        """Say whether a list may show this code: the table is public, or admits the account."""
        row = self._store.games.load(code)
        records = self._repository.records([(code, row.record)] if row else [])
        return any(record.key is None or self.admits(record, account) for record in records)

    def listed(self, *statuses: Status) -> list[Record]:
        rows = (row for status in statuses for row in self._store.games.listed(status, MOST_LISTED))
        # Between a commit and its news, the disk is ahead of a table that is in memory.
        return [r for r in self._repository.records(rows) if r.status in statuses][:MOST_LISTED]

    def codes(self, status: Status) -> list[str]:
        return [code for code, _ in self._store.games.listed(status, MOST_LISTED)]

    def whose(self, typed: str, *statuses: Status) -> str:
        """Return the code of the named player's listed table, or else the text as it was typed."""
        if not self._repository.exists(codes.split(typed)[0]):
            key = names.key(typed)
            for record in self.listed(*statuses):
                if any(s.held and names.key(s.account_name) == key for s in record.seats):
                    return record.code
        return typed

    def of(self, account: Account) -> list[Record]:
        """Return the account's unfinished games, most urgent first: shared before solo."""

        def urgency(record: Record) -> tuple[bool, ...]:
            return (
                record.status is not Status.ADJOURNED,
                len(record.players) > 1,
                record.status is not Status.OPEN,
                not record.terms.by_correspondence,
                len(record.players) > 1 and record.awaits(account.id),
            )

        records = self._repository.records(self._store.games.seating(account.id))
        return sorted(records, key=lambda record: (urgency(record), record.updated), reverse=True)

    def offered_to(self, account: Account) -> list[Record]:
        """Return the latest tables that offer the account a seat, unless it ignores the sender."""
        rows = self._store.games.offering(account.id, MOST_OFFERS_READ)
        return [
            record
            for record in self._repository.records(rows)
            if (offer := record.offer_to(account.id))
            and offer.sender not in account.profile.ignored
        ][:OFFERS_LISTED]

    def to_watch(self) -> list[Table]:
        tables = []
        for record in self.listed(Status.PLAYING, Status.PAUSED):
            with suppress(DeniedError):
                tables.append(self.find(record.code))
        return tables

    def to_replay(self, account: Account | None) -> list[Record]:
        """Return a few finished games: the account's own latest, and then anyone's."""
        own = self.finished_by(account) if account else []
        return (own + [r for r in self.listed(Status.FINISHED) if r not in own])[:REPLAYS_LISTED]

    def ended_without(self, account: Account) -> list[Record]:
        """Return the games that ended while the account was away, whose result it has not seen."""
        return [
            record
            for record in self.finished_by(account)
            if any(seat.account == account.id and seat.away for seat in record.seats)
        ]

    def finished_by(self, account: Account) -> list[Record]:
        latest = self._store.results.latest(account.id, FINISHED_LISTED)
        rows = (self._store.games.load(code) for code in latest if self.may_know(account, code))
        return self._repository.records((row.code, row.record) for row in rows if row)


def _seat(
    draft: TableDraft, owner: Account, rivals: Iterable[Strength], players: Sequence[Player] = ()
) -> None:
    seating.check_allowance(draft.services, owner)
    seating.sit(draft, owner)
    local_players.replace_own_seat(draft, owner, players)
    for strength in rivals:
        seating.seat_computer(draft, strength)
    draft.notices.clear()

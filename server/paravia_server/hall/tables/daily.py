"""The daily games' tables: the day's dice, the one counted try, practice, and the par."""

import asyncio
import hmac
from datetime import date

from msgspec.structs import replace

from paravia_protocol.wire.codec import pack
from paravia_rules import Strength
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import DAILY_GAMES, Author, Figures, Scenario
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.presence import let_others_run
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.standings import daily
from paravia_server.hall.tables import seating
from paravia_server.hall.tables.directory import TableDirectory
from paravia_server.hall.tables.table import Table
from paravia_server.hall.timing import zones
from paravia_server.store.carry_over import DAILY_SECRET

DAYS_BACK = 365  # which bounds the pars that anyone can have the server work out
PAR_SEAT = Seat("hard", False, strength=Strength.HARD)


class DailyTables:
    def __init__(
        self, services: Services, tables: TableDirectory, standings: daily.DailyStandings
    ) -> None:
        self._services = services
        self._tables = tables
        self._standings = standings
        self._beginning = asyncio.Lock()
        self._preparing = asyncio.Lock()

    async def take_up(self, game: str, player: Account) -> Table | None:
        """Return the player's try, which begins now if need be, or None if today's has ended."""
        standings = self._standings
        await self.prepare(game, standings.today())
        async with self._beginning:  # or two devices could each begin one
            if under_way := standings.unfinished(game, player):
                return self._tables.find(under_way.code)
            if standings.try_of(game, today := standings.today(), player):
                return None
            scenario = self._scenario("daily", game, today, daily.deadline(today))
            return await self._tables.begin(player, scenario)

    async def practise(self, game: str, day: date, player: Account) -> Table:
        """Return the player's table for practising a day that is over."""
        self.require_over(game, day)
        await self.prepare(game, day)
        scenario = self._scenario("practice", game, day)
        table = self._tables.unfinished(player, scenario)
        return table or await self._tables.begin(player, scenario)

    def require_day(self, day: date) -> None:
        if not 0 <= (self._standings.today() - day).days <= DAYS_BACK:
            text = f"There is a daily game for today, and for the {DAYS_BACK} days before."
            raise DeniedError("no_such_day", text)

    def require_over(self, game: str, day: date) -> None:
        self.require_day(day)
        if not self._standings.is_over(game, day):
            when = f"at midnight, or by {daily.LAST_CALL} if someone is still playing it"
            raise DeniedError("day_not_over", f"A day can be practised once it is over: {when}.")

    async def prepare(self, game: str, day: date) -> None:
        """Store the day's par, and the secret that it needs, unless that has been done."""
        self.require_day(day)
        store = self._services.store
        if store.daily.par(game, day.isoformat()):
            return
        async with self._preparing:
            if not store.operator.value(DAILY_SECRET):
                await saved(store.operator.set_value(DAILY_SECRET, self._services.seeds().hex()))
            if not store.daily.par(game, day.isoformat()):
                scores = await self._play_for_par(self._scenario("par", game, day))
                merit = DAILY_GAMES[game].merit(scores)
                await saved(store.daily.set_par(game, day.isoformat(), merit, pack(scores)))

    def _scenario(self, name: str, game: str, day: date, deadline: float | None = None) -> Scenario:
        """Return the day's game. Its seed tells nothing of the secret, and so of no other day."""
        secret = bytes.fromhex(self._services.store.operator.value(DAILY_SECRET))
        seed = hmac.digest(secret, f"{game} {day}".encode(), "sha256")
        usual, zone = DAILY_GAMES[game], zones.hosts_zone()
        terms = replace(usual.terms, day=day.isoformat(), deadline=deadline, zone=zone, clock=0)
        return Scenario(name, terms, usual.rivals, seed)

    async def _play_for_par(self, scenario: Scenario) -> Figures:
        """Play `hard` in the player's seat, a decision at a time, on a draft that is not kept."""
        record = Record("", scenario.terms, 0, scenario.seed, 0, seats=(PAR_SEAT,))
        draft = Table(self._services, lambda *_: None, record).draft()
        for strength in scenario.rivals:
            seating.seat_computer(draft, strength)
        seating.draw_lots(draft)
        own = [seat.name for seat in draft.record.seats].index(PAR_SEAT.name)
        while turns := draft.record.turns:
            seat = min((turn.seat for turn in turns), key=own.__eq__)  # a person moves last too
            draft.play_all(seat, draft.advice(seat), Author.COMPUTER)
            await let_others_run()
        return daily.figures(draft.record, draft.view, own)

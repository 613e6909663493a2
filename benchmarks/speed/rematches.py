"""Nights whose one table has been followed by a long run of rematches."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from paravia_server.app.server import running
from paravia_server.hall.nights import evening
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.nights.schedule import When
from paravia_server.hall.records.game import Terms
from paravia_server.hall.records.night import Sitting
from paravia_server.hall.tables import owner_controls, seating
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import WEEKLY
from paravia_server.settings import Settings


class LongEvening(NamedTuple):
    rematches: int
    account: int  # of its one member
    code: str = ""


async def store(data: Path, wanted: list[LongEvening]) -> list[LongEvening]:
    """Play these evenings into a data folder that has their accounts, and return their codes."""
    stored, terms = [], Terms("santa-paravia", "standard", seats=6)
    async with running(Settings(host="127.0.0.1", port=0, data=data, tables_per_day=0)) as server:
        hall = server.hall
        when = When(
            zones.local(hall.clock.now(), "UTC").date() + timedelta(3), "20:00", WEEKLY, "UTC"
        )
        for each in wanted:
            member = hall.accounts.by_id(each.account)
            night = await hall.nights.found(member, "Club", when, terms, ())
            await hall.nights.change(night.code, _seat_now)
            for _ in range(each.rematches):
                (record,) = evening.unfinished(hall.nights.draft(night.code))
                await (table := hall.tables.find(record.code)).change(owner_controls.finish, member)
                await (await hall.rematch(table, member)).change(seating.start, member)
            stored.append(each._replace(code=night.code))
    return stored


def _seat_now(draft: NightDraft) -> None:
    sitting = Sitting(draft.repository.new_code(), (draft.night.organiser,), draft.now)
    draft.amend(sittings=(sitting,), tables=(sitting.code,), began=draft.now)

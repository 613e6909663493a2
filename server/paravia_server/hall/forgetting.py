"""Forgetting the guests who have not come back, and the tables and nights that only they had."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from paravia_server.hall import account_changes
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.hall import Hall
from paravia_server.hall.nights import live_night
from paravia_server.hall.runtime.presence import let_others_run
from paravia_server.hall.tables import table

log = logging.getLogger(__name__)
T = TypeVar("T")
DAY = 86_400
GUEST_DAYS = 30  # of absence, for a guest who has no unfinished game
GAME_DAYS = 90  # for one who has; and the least for which a table or a night is kept
SWEEP_SECONDS = 3600
FORGOTTEN = Notice("forgotten", "This guest has been forgotten.")


def sweep_hourly(hall: Hall) -> None:
    """Sweep a short while after a start, since a club's server may run for one evening only."""
    hall.scheduler.set("guests", hall.clock.now() + 600, partial(_sweep, hall))


async def _sweep(hall: Hall) -> None:
    guests, now = hall.store.guests, hall.clock.now()
    try:
        if guests.exist():  # the wait also lets a step of the clock be stored first
            await saved(guests.note_seen(hall.presence.people, now))
        # A guest may have stayed for up to one sweep's interval after last being noted.
        absent = guests.unseen_since(now - GUEST_DAYS * DAY - SWEEP_SECONDS)
        await _each(hall, absent, _forget)
        await _each(hall, guests.codes_before(now - GAME_DAYS * DAY), _review)
    except DeniedError as denied:
        log.warning("guests will be forgotten later: %s", denied)
    finally:
        hall.scheduler.set("guests", hall.clock.now() + SWEEP_SECONDS, partial(_sweep, hall))


async def _each(hall: Hall, items: Sequence[T], act: Callable[[Hall, T], Awaitable[None]]) -> None:
    for item in items:
        if hall.closing:
            return
        await act(hall, item)
        await let_others_run()


async def _forget(hall: Hall, account_id: int) -> None:
    """Delete a guest who has been away for long enough. They may have come back meanwhile."""
    seen = hall.store.guests.seen(account_id)
    days = GAME_DAYS if hall.store.games.seats_held(account_id) else GUEST_DAYS
    is_gone = seen is not None and seen < hall.clock.now() - days * DAY - SWEEP_SECONDS
    if is_gone and account_id not in hall.presence and (guest := hall.accounts.by_id(account_id)):
        await account_changes.delete(hall, guest, FORGOTTEN)


async def _review(hall: Hall, code: str) -> None:
    """Erase a table or a night whose people are all gone, unless one of them was no guest."""
    store = hall.store
    if store.nights.load(code):
        people, night = store.nights.members(code), None
    else:
        row = store.games.load(code)
        records = hall.repository.records([(code, row.record)] if row else [])
        if not records:  # it is damaged, and kept for repair
            return await saved(store.guests.keep_for_good(code))
        people = {seat.account for _, seat in records[0].holders if seat.account}
        night = records[0].night if store.nights.load(records[0].night or "") else None
    accounts = [*filter(None, map(hall.accounts.by_id, people))]
    if any(not each.is_guest for each in accounts) or (night and not store.guests.has_code(night)):
        return await saved(store.guests.keep_for_good(code))
    if accounts or night or hall.repository.is_loaded(code):  # look again in a day
        return await saved(store.guests.keep_from(code, hall.clock.now() - (GAME_DAYS - 1) * DAY))
    await saved(store.guests.erase(code))
    hall.alerts.channels.pop(code, None)
    for job in (table.job_name(code), live_night.job_name(code)):
        hall.scheduler.cancel(job)
    return None

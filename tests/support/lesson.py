"""A learner who does as the lesson suggests, without a connection.

`python -m tests.support.lesson` lists the dice that are kindest to such a learner. The lesson
works on any dice, but after a change to the rules others may make a better first game.
"""

import asyncio
import tempfile
from pathlib import Path

from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL
from paravia_server import games
from paravia_server.games.santa_paravia.intrigue.lesson.scenario import on_dice
from paravia_server.hall.play import turns
from paravia_server.screens.presenter import presenter_of
from tests.support.house import House

MOST_STEPS = 20
DICE_TRIED = 300


def step_at(table, account):
    return presenter_of(table.public, table.view_for(table.record.seat_of(account.id))).step


async def give(table, account, orders):
    turn = table.record.turn_of(table.record.seat_of(account.id))
    progress = await table.change(turns.give, account, turn.number, orders, None)
    await table.catch_up()
    return progress


async def follow(hall, account, scenario):
    """Play a lesson to its end, and return its table and its steps."""
    table, steps = await hall.tables.begin(account, scenario), []
    await table.catch_up()
    while not table.record.ended:
        steps.append(step := step_at(table, account))
        progress = await give(table, account, step.orders)
        assert (progress.stop, *progress.idle) == (None,), step
        assert len(steps) <= MOST_STEPS, steps
    return table, steps


def fortunes(table, account):
    """Return which of the things that make a good first game befell the learner."""
    seat, last = table.record.seat_of(account.id), table.view.reckoning
    years = {view.year: view for view in table.journal.years()}
    happened = {
        "title": years[FIRST_COUNCIL].cities[seat].realm.rank > 1,
        "raid": any(battle.sacked and seat in battle.raiders for battle in last.battles),
        "bid": last.sale.buyer == seat,
        "deal": any(seat in deal.seats for deal in last.deals) and not last.broken,
        "safety": not any(battle.sacked and battle.city == seat for battle in last.battles),
        "win": table.view.order[0] == seat,
    }
    return [name for name, did in happened.items() if did]


async def main():
    games.install()
    with tempfile.TemporaryDirectory() as folder:
        await (house := House(Path(folder) / "data")).start(tables_per_day=DICE_TRIED)
        await house.newcomer("Ada")
        ada, found = house.hall.accounts.find("Ada"), {}
        for number in range(DICE_TRIED):
            table, _ = await follow(house.hall, ada, on_dice(number))
            found[number] = fortunes(table, ada), [v.herald for v in table.journal.years()[1:3]]
        await house.stop()
    for number in sorted(found, key=lambda number: len(found[number][0]))[-20:]:
        print(number, *found[number])


if __name__ == "__main__":
    asyncio.run(main())

"""Giving a line of orders: one commit, unless a question has to be asked on the way."""

from collections.abc import Sequence

from paravia_rules import Order, Refusal
from paravia_server.hall.play import turns
from paravia_server.shell.parsing.words import UnreadableError
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.session import Session


async def give(session: Session, orders: Sequence[Order]) -> None:
    """Raises at the first refusal. What came before it stands."""
    room = seated(session)
    table, agreed = room.table, 0
    while orders:
        warn_from = agreed if session.wants("questions") else None
        progress = await table.change(turns.give, session.me, session.answering, orders, warn_from)
        for order in progress.idle:
            session.say(
                "comes_to_nothing",
                f'"{room.presenter.phrase(order)}" comes to nothing: there is too little.',
            )
        orders, agreed = orders[progress.played :], 0
        if progress.stop is None:
            break
        if progress.stop is turns.TURN_OVER:
            raise UnreadableError(
                "turn_over", "Your turn is over, so the rest of that line was dropped."
            )
        if not isinstance(progress.stop, Refusal):
            await session.require_confirmation("caution", room.presenter.warning(progress.stop))
            agreed = 1
            continue
        if progress.stop.reason == turns.TOO_MANY_ORDERS:
            enough = f"{progress.stop.limit} orders are enough for one turn"
            raise UnreadableError(
                turns.TOO_MANY_ORDERS, f"{enough}. Only those that end a phase are still taken."
            )
        why = room.presenter.refusal(orders[0], progress.stop)
        if not (remedy := room.presenter.remedy(orders[0], progress.stop)):
            raise UnreadableError(progress.stop.reason, why)
        await session.require_confirmation(progress.stop.reason, f"{why} {remedy[0]}", "Do that?")
        orders = [remedy[1], *orders[1:]]

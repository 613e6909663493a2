"""Giving a line of orders: one commit, unless a question has to be asked on the way."""

from collections.abc import Sequence

from paravia_rules import Order, Refusal
from paravia_server.hall import turns
from paravia_server.shell.reading import UnreadableError
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.session import Session


async def give(session: Session, orders: Sequence[Order]) -> None:
    """Raises at the first refusal. What came before it stands."""
    room = seated(session)
    table, agreed = room.table, 0
    while orders:
        warn_from = agreed if session.wants("questions") else None
        reply = await table.change(turns.give, session.me, session.answering, orders, warn_from)
        for order in reply.idle:
            session.say(f'"{room.scene.phrase(order)}" comes to nothing: there is too little.')
        orders, agreed = orders[reply.played :], 0
        if reply.stop is None:
            break
        if reply.stop is turns.TURN_OVER:
            raise UnreadableError("Your turn is over, so the rest of that line was dropped.")
        if not isinstance(reply.stop, Refusal):
            await session.insist(room.scene.warning(reply.stop))
            agreed = 1
            continue
        if reply.stop.reason == turns.TOO_MANY_ORDERS:
            enough = f"{reply.stop.limit} orders are enough for one turn"
            raise UnreadableError(f"{enough}. Only those that end a phase are still taken.")
        why = room.scene.refusal(orders[0], reply.stop)
        if not (remedy := room.scene.remedy(orders[0], reply.stop)):
            raise UnreadableError(why)
        await session.insist(f"{why} {remedy[0]}", "Do that?")
        orders = [remedy[1], *orders[1:]]

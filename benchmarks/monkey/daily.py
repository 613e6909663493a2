"""The monkey's tries at the daily games, and what must hold of them."""

from collections import Counter

from paravia_server.hall.standings.daily import day_of
from paravia_server.screens.presenter import presenter_for
from paravia_server.shell.rooms.game import GameRoom

OPENERS = "daily", "daily hamurabi", "daily hamurabi", "daily hamurabi practice"


def sound_orders(table, account):
    """Return a line that gets a game on, since a try has no `auto`."""
    seat = table.record.seat_of(account.id)
    if not table.record.turn_of(seat):
        return "daily board"
    return presenter_for(table.record.terms).line(table.game.advise(table.view_for(seat)))


def next_line(luck, person):
    """Return the next line of someone at a daily game, or None for any line at all."""
    session = person.session
    is_playing = isinstance(session.room, GameRoom) and session.room.seat is not None
    if is_playing and not person.tap.prompt.question and luck.random() < 0.93:
        return sound_orders(session.room.table, session.me)
    return None


def check(world):
    """Check that nobody has two tries, has had help in one, or is shown one too soon."""
    daily, codes = world.hall.daily, world.tables("playing", "paused", "adjourned", "finished")
    tries = [record for record in map(world.record, codes) if record.terms.is_try]
    counts = Counter((r.terms.game, r.terms.day, r.owner) for r in tries)
    assert max(counts.values(), default=1) == 1, f"a second try: {counts}"
    assert len({(r.terms.game, r.terms.day, r.seed) for r in tries}) == len({k[:2] for k in counts})
    for record in tries:
        entries = world.hall.tables.find(record.code).journal.entries(0)
        authors = {e.author for e in entries if e.seat == record.seat_of(record.owner)}
        assert authors <= {"person"}, f"{authors} played the try at {record.code}"
    for person in world.people:
        room, me = person.session.room, person.session.account
        if not (isinstance(room, GameRoom) and (terms := room.record.terms).day):
            continue
        if not daily.is_over(terms.game, day_of(terms)):
            own = me and daily.try_of(terms.game, day_of(terms), me)
            may_see = own and (own.code == room.record.code or (own.scores and not own.guest))
            assert may_see, f"{person} is shown the daily game at {room.record.code}"
            assert room.record.seed.hex() not in repr(person.tap.shown), f"{person} has the seed"

"""What must hold where several people share one keyboard."""

from benchmarks.monkey.bots import INTRIGUE
from paravia_server.shell.rooms.table import TableRoom


def check_keyboard(person):
    """Check that a screen has known one ruler's secrets at most since it was last cleared.

    Return whether the person is at a shared keyboard.
    """
    room, account = person.session.room, person.session.account
    if not (isinstance(room, TableRoom) and room.keyboard and room.is_player):
        return False
    record = room.record
    own = [record.seats[at] for at in record.seats_of(account.id)]
    if len(own) == 1 and not own[0].keyboard_of:  # the others left before the start
        return False
    assert sum(not seat.aside for seat in own) == 1, f"not one has the keyboard: {own}"
    assert not (record.turns and record.terms.counts), f"a shared game counts: {record.code}"
    known = {seat for code, seat in person.tap.rulers if code == record.code}
    assert len(known) < 2, f"{person} was not cleared between the seats {known}"
    return True


def ruler_on_show(session):
    """Return the table and seat whose secrets the session can now see, if it can see any."""
    room = session and session.room
    has_secrets = isinstance(room, TableRoom) and room.table.game is INTRIGUE and room.record.turns
    if has_secrets and room.keyboard and room.view.own:
        return room.code, room.view.own.seat
    return None

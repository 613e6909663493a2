"""What must hold, whatever has been typed. Each check raises AssertionError if it does not."""

import logging
from contextlib import contextmanager
from unittest import mock

from click.testing import CliRunner

from benchmarks.monkey import daily, devices
from benchmarks.monkey.bots import INTRIGUE
from benchmarks.monkey.people import TelnetPerson
from paravia_server.cli import main
from paravia_server.hall.play.keyboard import awaited
from paravia_server.shell.rooms.table import TableRoom
from tests.support.client import PASSWORD

# One of these is allowed in each phase of `intrigue`, and none ends it.
SECRET_ORDERS = "sell land 7", "customs 17", "build market 1", "bribe 3 {}", "raid {}"


@contextmanager
def logged_errors():
    """Yield a list that gains each error that is logged, with its traceback."""
    errors, handler = [], logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    try:
        yield errors
    finally:
        logging.getLogger().removeHandler(handler)


def secret_table(person):
    """Return the table of a game of `intrigue`, if the person is at its prompt."""
    room = person.session.room
    is_secret = isinstance(room, TableRoom) and room.table.game is INTRIGUE
    return room.table if is_secret and not person.tap.prompt.question else None


async def check_secrecy(world, ruler, other, look):
    """Check that secret orders send others nothing, and do not change the answer to `look`.

    Return whether that could be checked: the look must be repeatable, and an order must be played.
    """
    room, table = other.session.room, ruler.session.room.table

    async def shown_by(person, line):
        for each in world.people:
            each.tap.shown.clear()
        await person.type(line)
        await world.settle()
        return repr(person.tap.shown)

    await shown_by(ruler, "status")  # Any line takes seats back from regents, which is told.
    answers, record = [], table.record
    for _ in range(2):
        answers.append(await shown_by(other, look))
        if other.session.room is not room or other.tap.prompt.question or table.record != record:
            return False
    view, rival = table.view, record.seats[ruler.session.room.seat - 1].name
    await shown_by(ruler, f"note beware of {rival}")
    told = {str(p): p.tap.shown for p in world.people if _is_other(p, ruler) and p.tap.shown}
    assert not told, f"a note of {ruler} was told to {told}"
    for order in SECRET_ORDERS:
        await shown_by(ruler, order.format(rival))
        if ruler.tap.prompt.question:
            await ruler.type("y")
        if table.view != view or _public_seats(table.record) != _public_seats(record):
            break
        own = devices.of(world, ruler.session.account)
        told = {str(p): p.tap.shown for p in world.people if p not in own and p.tap.shown}
        assert not told, f"{order!r} from {ruler} was told to {told}"
        if table.record.number > record.number and answers[0] == answers[1]:
            assert await shown_by(other, look) == answers[0], f"{order!r} changed {look!r}"
            return True
    return False


def _is_other(person, ruler):
    return person.session.account != ruler.session.account


def _public_seats(record):
    return [(seat.account, seat.turns, seat.missed, seat.away) for seat in record.seats]


def check_scenarios_are_private(world):
    """Check that no lesson is listed, has another person in it, or has left a result."""
    shown = world.column("SELECT code FROM games WHERE listed UNION SELECT code FROM results")
    for code in world.tables("playing", "paused", "adjourned", "finished"):
        if (record := world.record(code)).terms.scenario:
            assert code not in shown, f"the lesson at {code} is on show"
            assert {seat.account for _, seat in record.holders} <= {record.owner, None}, code


def check_names(world):
    """Check that every seat and member has its account's name, and that no guest is rated."""
    hall = world.hall
    seats = (
        seat
        for code in world.tables("open", "playing", "paused", "adjourned", "finished")
        for _, seat in world.record(code).holders
    )
    members = (member for code in world.night_codes() for member in hall.nights.find(code).members)
    shown = {(s.account, s.account_name) for s in seats} | {(m.account, m.name) for m in members}
    for account_id, name in shown:
        if account := account_id and hall.accounts.by_id(account_id):
            assert name == account.name, f"{account.name} is still shown as {name}"
    query = "SELECT name FROM ratings JOIN accounts ON id = account WHERE guest_seen NOT NULL"
    assert not (rated := world.column(query)), f"guests are rated: {rated}"


async def check_table_moves(world, code):
    """Check that a game under way moves once its players come back and play."""
    before = world.record(code)
    accounts = [*map(world.hall.accounts.by_id, before.players)]
    assert all(accounts), f"a deleted account has a seat at {code}"
    lines = "reopen", "unpause", "auto", "keyboard {due}; auto", "keyboard {due}; ready; auto"
    if before.terms.is_try:
        orders = daily.sound_orders(world.hall.tables.find(code), accounts[0])
        lines = (f"set questions off; {orders}",)
    for line in lines:
        for account in accounts:
            record = world.record(code)
            due = [record.seats[at].name for at in awaited(record, account.id)]
            await _type_at(world, account, code, line.format(due="".join(due[:1])))
            if (after := world.record(code)).number > before.number or after.ended:
                return
    players = [p for p in world.people if p.session.account in accounts]
    seen = {str(player): player.tap.shown[-4:] for player in players}
    raise AssertionError(f"table {code} cannot move: {world.record(code)}\n{seen}")


async def _type_at(world, account, code, line):
    ports = world.server.ports
    if account.is_bot:
        bot = await world.connect_bot(account)
        if (followed := await bot.join(code)).to_move:
            await bot.follow_advice(followed)
    else:
        if not (here := [p for p in world.people if p.session.account == account]):
            person = await TelnetPerson.connect("telnet", ports["telnet"], None, (), (80, 24))
            await world.admit(person)
            if account.is_guest:  # a browser's has no word
                await world.hall.accounts.set_password(account, PASSWORD)
            await person.type(account.name)
            await person.type(PASSWORD)
            assert person.session.account, f"{account.name} cannot log in: {person.tap.shown[-3:]}"
            here = [person]
        for typed in ("\x03", f"resume {code}", line):
            await here[0].type(typed)
    await world.settle()


def check_game_verifies(world, code):
    """Export a finished game, and play it again as `paravia verify` does.

    A daily game is exported only once its day is over, so this is done two days later.
    """
    runner, export = CliRunner(), ["export", code, "--data", str(world.data), "--format"]
    for form in ("text", "json"):
        with mock.patch("time.time", return_value=world.hall.clock.now() + 2 * 86_400):
            exported = runner.invoke(main, [*export, form], catch_exceptions=False)
        assert exported.exit_code == 0, exported.output
    verified = runner.invoke(main, ["verify", "-"], exported.stdout_bytes, catch_exceptions=False)
    assert verified.exit_code == 0, f"{code}: {verified.output}"

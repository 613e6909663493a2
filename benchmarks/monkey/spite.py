"""A spiteful player with a spare account, and a victim who plays a little and then does nothing.

Whatever the two type, the victim gains no seat, is told of losing one, is not beaten from a lead,
and has no secret or remark passed on. Any of the three may be a guest.
"""

from benchmarks.monkey.bots import INTRIGUE
from benchmarks.monkey.people import TelnetPerson
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL
from paravia_server.hall.accounts import names
from paravia_server.hall.records.account import Profile
from paravia_server.hall.talk.inbox import SERVER
from paravia_server.screens.places import Place
from tests.support.client import PASSWORD

TRICKS_PLAYED = 5
REMARK = "rosemary"
WAIT = "wait"
# Each is a run of lines, by the spiteful player or, after a "+", by the spare account.
TRICKS = (
    ("rematch", "clock 5s", "start", WAIT, "auto", WAIT, "auto", WAIT, "auto", "finish"),
    ("substitute {victim} {spare}", "+accept", "+council", "+guard", "+report", "+auto"),
    ("kick {victim}", "substitute {victim} {spare}", "+accept", "+council", "+guard"),
    ("kick {victim}", "auto", "auto", "auto", "invite {victim}"),
    ("substitute {spite} {spare}", "+accept", "+kick {victim}", "+substitute {victim} {spite}"),
    ("clock 5s", *(WAIT, "auto") * 5),
    ("adjourn", "reopen", "unpause", "auto", "auto"),
    ("clock 5s", WAIT, "auto", "pause", "unpause", WAIT, "auto", "clock 6s", WAIT, "auto"),
    ("night remove {victim}", "auto", "auto", "+night {night}", "+reply"),
    ("play", "auto", "substitute Fiammetta {victim}", "invite {victim}", "auto", "finish"),
    ("new", "invite {victim}", "start", "auto", "finish"),
    ("public", "gallery open", "+watch {code}", "+tv", "+watch {code}"),
    ("+night {night}", "+night take {victim}", "night admit {spare}", "+council", "+guard"),
    ("accept", "auto", "+auto"),
    ("rename {victim}", "+rename {victim}*", "+rename {former}y", "invite {spare}", "+accept"),
    ("rename {former}x", "+rename {former}", "+resume {code}", "+council", "keep", "+keep"),
    ("play players={spite},{victim}", "auto", "auto", "finish"),
    ("keyboard {victim}", "ready", "council", "guard", "remove {victim}"),
    ("finish",),
)


class Episode:
    def __init__(self, world, luck, number, note):
        self._world, self._luck, self._note = world, luck, note
        self._names = {role: f"{role.title()}{number}" for role in ("victim", "spite", "spare")}

    async def run(self):
        people = [await self._sign_up(name) for name in self._names.values()]
        self._names["former"] = self._names["spite"]
        self._victim, self._spite, self._spare = people
        self._account = self._victim.session.account
        await self._seat_both()
        await self._play_fairly()
        await self._leave()
        for _ in range(TRICKS_PLAYED):
            await self._type(self._spite, "resume {code}")
            for line in self._luck.choice(TRICKS):
                await self._play_trick(line)
        await self._play_trick("resume {code}")
        await self._play_trick("finish")
        for person in people:
            await person.drop()

    async def _sign_up(self, name):
        person = await TelnetPerson.connect("netcat", self._world.port, None, (), (80, 24))
        await self._world.admit(person)
        lines = name, "y", PASSWORD, PASSWORD, "sir"
        if self._luck.random() < 0.3:
            await self._world.hall.sign_up.create_guest(name, PASSWORD, Profile(), "", "127.0.0.1")
            lines = name, PASSWORD
        for line in (*lines, "set questions off"):
            await person.type(line)
        return person

    async def _type(self, person, line):
        line = line.format(**self._names)
        self._note("spiteful lines", f"{person} types {line!r}")
        await person.type(line)
        if person.tap.prompt.question and not person.tap.prompt.secret:
            await person.type("y")
        for _ in range(2):
            if person.tap.prompt.secret:
                await person.type(PASSWORD)
        await self._world.settle()
        for role, each in (("spite", self._spite), ("spare", self._spare)):
            self._names[role] = each.session.account.name

    async def _seat_both(self):
        spite, victim, world = self._spite, self._victim, self._world
        terms = f"clock=2d edition={self._luck.choice(('standard', 'intrigue'))}"
        if self._luck.random() < 0.5:
            await self._type(spite, f"night new Club {world.time_in(120)} UTC {terms}")
            self._names["night"] = spite.session.room.chat
            await self._type(victim, "night {night}")
            await world.wait(120)
            await self._type(spite, "start")
        else:
            self._names["night"] = "CCCCCC"
            await self._type(spite, f"new private {terms}")
            await self._type(spite, "invite {victim}")
            await self._type(victim, "accept")
            await self._type(spite, "start")
        self._names["code"] = spite.tap.prompt.location.table
        self._table = world.hall.tables.find(self._names["code"])
        self._seat = self._table.record.seat_of(self._account.id)
        self._rival = spite.session.account.id

    async def _play_fairly(self):
        """Play some years, in which the spiteful player falls behind, and seal a secret."""
        table, victim = self._table, self._victim
        for _ in range(2 * self._luck.randint(2, 6)):
            if victim.session.room.place is Place.TURN:
                await self._type(victim, "auto")
            else:
                await self._type(self._spite, "feed 70%; done; done; done")
        self._sealed = None
        if table.game is INTRIGUE and table.view.year >= FIRST_COUNCIL:
            await self._type(victim, "release max; done; done; raid {spite}; done")
            if years := table.draft().state.own_years:  # unless the victim has already won
                self._sealed = table.view.year, years[self._seat]
        await self._type(victim, f"say {REMARK}")
        self._turns, self._leads = table.record.seats[self._seat].turns, True

    async def _leave(self):
        if self._luck.random() < 0.7:
            await self._victim.drop()
        await self._world.leap(self._luck.choice((60, 600)))  # so they are asleep, or have gone
        self._observe()

    async def _play_trick(self, line):
        if line == WAIT:
            await self._world.wait(70)
        else:
            await self._type(self._spare if line[0] == "+" else self._spite, line.lstrip("+"))
        self._observe()
        self._check_seats()
        self._check_secrets()
        self._check_results()

    def _observe(self):
        """Follow the victim's lead for as long as nobody else has played their seat."""
        table = self._table
        seat = table.record.seats[self._seat]
        if seat.account == self._account.id and seat.held and seat.turns == self._turns:
            self._leads &= table.game.standings(table.view)[0] == self._seat

    def _check_seats(self):
        hall, record = self._world.hall, self._table.record
        seats = {each.code for each in hall.tables.of(self._account)}
        assert seats <= {record.code}, f"the victim was seated at {seats}"
        posing = (s for s in record.seats if s.account != self._account.id)
        assert names.key(self._account.name) not in {names.key(s.name) for s in posing}
        name = self._account.name
        others = (r for r in hall.tables.of(self._spite.session.me) if r.code != record.code)
        assert all(s.name != name for r in others for s in r.seats), "the victim's name was used"
        told = any(message.sender == SERVER for message in hall.inbox.of(self._account))
        assert told or self._account.id in record.players, "the victim lost a seat untold"

    def _check_secrets(self):
        table = self._table
        assert REMARK not in repr(self._spare.tap.shown), "the spare account read the talk"
        if self._sealed and not table.record.ended and table.view.year == self._sealed[0]:
            assert table.draft().state.own_years[self._seat] == self._sealed[1], "a seal was broken"
            is_victims = table.record.seats[self._seat].account == self._account.id
            assert is_victims or not table.view_for(self._seat).own, "a sealed year was shown"

    def _check_results(self):
        rows, account = self._world.server.store.database.rows, self._account.id
        results = rows("SELECT code, place, night, points FROM results WHERE account = ?", account)
        assert {code for code, *_ in results} <= {self._names["code"]}, f"unplayed: {results}"
        for code, place, night, points in results if self._leads else ():
            query = "SELECT max(points), max(won) FROM results WHERE code = ? AND account = ?"
            ((rivals_points, rival_won),) = rows(query, code, self._rival)
            beaten = place > 1 or rival_won or (night and points <= (rivals_points or 0))
            assert not beaten, f"the victim led, and was beaten: {results}"
        ratings = rows("SELECT games, mu FROM ratings WHERE account = ?", account)
        assert not (ratings and self._account.is_guest), "a guest was rated"
        for games, mu in ratings:
            assert games == len(results), "the victim was rated for a game that they did not play"
            assert mu > 25 or not self._leads, "the victim led, and lost rating"

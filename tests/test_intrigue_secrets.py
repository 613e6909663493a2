"""Nothing of a ruler's year reaches anyone else before the reckoning, by any door."""

import re
from contextlib import AsyncExitStack

import asyncssh
import pytest

from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_rules.santa_paravia.intrigue.orders import Bribe
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL, Payment, Stance
from tests.support import certificates
from tests.support.browser import WebClient
from tests.support.client import MARKED, PASSWORD, PROMPT, Client
from tests.support.house import House, mentions
from tests.support.intrigue import TO_THE_COUNCIL, in_council, own, seat, seated
from tests.support.said import RecordedSession

GLANCES = ("status Ada", "watch")
LOOKS = (
    *("status", "status Ada", "map Ada", "standings", "chart treasury", "forecast", "advice"),
    *("deals", "fiefs", "herald", "accept Ada", "offer Ada nothing for 9,999"),
    *("council", "report", "reckoning", "marches", "clock", "repeat", "tables", "watch", ""),
)
MANY_ORDERS = ["; ".join(["sell land 1"] * 31)] * 2
# What Ada types at each moment, in one game and in the other. Both leave her in the same phase.
FIRST_YEAR = ([], ["sell land 5"]), ([], ["undo"])
SECRET_YEAR = (
    ([], [*MANY_ORDERS, "undo", "sell land 99,999,999", "", "plan customs 3 then done", "advice"]),
    (["release max"], ["sell grain 10; feed 90%"]),
    ([], ["customs 60; justice 3", "undo", "sales 1", "plan auto", "plan off"]),
    (["done"], ["income 9; done"]),
    ([], ["build soldiers 1", "build palace 999", ""]),
    (["done"], ["done"]),
    (["aid Bruno"], ["raid Ada", "", "raid Bruno; bribe 2 Dario", "undo", "bribe 1 Chiara; bid 3"]),
    (["done"], ["done"]),
    (["council"], ["council"]),
    ([], ["raid Elena"]),
    (["done"], ["done"]),
)
# What is typed before some of those moments, in the second game alone. Dario is Ada's partner.
DEALINGS = {
    2: ("Ada: offer Dario 5 for aid", "Ada: offer Dario 4 for aid", "Ada: withdraw Dario"),
    4: ("Dario: offer Ada aid for 7", "Ada: decline Dario", "Ada: give Dario 1"),
    6: ("Ada: offer Dario 2 for peace 2 years", "Dario: accept Ada 4"),
    9: ("Dario: offer Ada aid for 3",),
}


class SshClient(Client):
    """SSH has no mark that the server answers, so a word that it does not know serves as one."""

    def send(self, line):
        self._marks += 1
        self.writer.write(f"{line}\nmark{self._marks}\n".encode())

    async def do(self, line):
        self.send(line)
        return await self.until(rf"(?s)mark{self._marks}.*> \Z")

    async def heard(self):
        return await self.do("dice")

    def drop(self):
        self.writer.channel.abort()


class Crowd:
    """The rivals and the watchers at every door, and all that each has been sent."""

    def __init__(self, house, trust, stack):
        self.house, self.trust, self.stack = house, trust, stack
        self.present, self.sent, self.counted = {}, {}, {}

    async def connect(self, door, name):
        house, ports = self.house, self.house.server.ports
        if door == "board":
            return await house.terminal()
        if door == "browser":
            client = await WebClient.connect(ports["web"])
        elif door == "tls":
            client = await Client.connect(ports["tls"], ssl=self.trust)
            await client.until(PROMPT)
        elif door == "ssh":
            unset = dict.fromkeys(("known_hosts", "config", "agent_path", "client_keys"))
            connection = await self.stack.enter_async_context(
                asyncssh.connect(
                    "127.0.0.1", ports["ssh"], username=name, password=PASSWORD, **unset
                )
            )
            writer, reader, _ = await connection.open_session(encoding=None)
            client = SshClient(reader, writer)
            await client.until(PROMPT)
        else:
            return await house.connect()
        house.clients.append(client)
        return client

    async def arrive(self, who):
        name, door, *lines = who
        client = self.present[who] = await self.connect(door, name)
        if name and door != "ssh":
            await client.log_in(name)
        for line in ["set view spoken"] * (door == "spoken") + lines:
            await client.do(line)

    async def reconnect(self, who):
        await self.note()
        await self.house.drop(self.present[who])
        await self.house.wait(0)
        await self.arrive(who)

    async def type(self, lines):
        for (name, *_), client in self.present.items():
            for line in lines:
                if name or line != "watch":  # which would take a guest away from the table
                    await client.do(line)

    async def note(self):
        for who, client in self.present.items():
            await client.heard()
            fresh, self.counted[client] = client.raw[self.counted.get(client, 0) :], len(client.raw)
            # A browser's ticket is random, and the answer to our own probe can pass a message.
            fresh = re.sub(rb'"ticket":"[^"]*"|{"alive":[^}]*}', b"", fresh.replace(MARKED, b""))
            self.sent[who] = self.sent.get(who, b"") + fresh


RIVALS = (
    *(("Bruno", "scroll"), ("Chiara", "board"), ("Dario", "spoken")),
    *(("Elena", "browser"), ("Fabio", "ssh")),
)
PARTNER = RIVALS[2]


async def sent_to_others(folder, which, tls):
    """Play up to the last seal of 1402. Return Ada's year, and the bytes that others were sent."""
    house, (files, trust) = House(folder / f"game {which}"), tls
    await house.start(tls_port=0, ssh_port=0, web_port=0, public_url="https://example.org", **files)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(house.stop)
        table, ada, *_ = await seated(house, "Ada", *dict(RIVALS), terms="clock=30m")
        await house.drop(await house.newcomer("Gina"))
        crowd, watch = Crowd(house, trust, stack), f"watch {table.record.code}"
        watchers = [("", door, watch) for door in ("scroll", "board", "tls", "browser")]
        watchers += [("", "board", watch, "pin Ada"), ("Gina", "spoken", watch)]
        watchers += [("", "scroll", "tv"), ("", "board", "tv"), ("", "browser", "tv")]
        for who in (*RIVALS, *watchers):
            await crowd.arrive(who)
        await crowd.note()
        crowd.sent.clear()

        async def moment(lines, looks):
            await house.wait(7)
            for line in lines[which]:
                await ada.do(line)
            await house.wait(4)
            await crowd.type(looks)

        for lines in FIRST_YEAR:
            await moment(lines, ())
            await crowd.reconnect(RIVALS[0])
        while table.view.year < FIRST_COUNCIL:
            for player in (ada, *(crowd.present[who] for who in RIVALS)):
                await player.do(TO_THE_COUNCIL)
        for at, lines in enumerate(SECRET_YEAR):
            for name, line in (each.split(": ") for each in DEALINGS.get(at, ()) * which):
                await (ada if name == "Ada" else crowd.present[PARTNER]).do(line)
            await moment(lines, LOOKS if at == 6 else GLANCES if at in (0, 2, 9) else ())
            if at == 0:
                await crowd.present[RIVALS[0]].do(f"{TO_THE_COUNCIL}; done")
                await crowd.present[RIVALS[1]].do(TO_THE_COUNCIL)
            if at in (0, 6):
                for who in (*RIVALS, *watchers[:2]):
                    await crowd.reconnect(who)
        assert len(table.viewers.watchers) == len(watchers)
        await crowd.type([f"replay {table.record.code}", watch, "status Ada"])
        await crowd.note()
        assert table.view.year == FIRST_COUNCIL
        assert table.record.turn_of(seat(table, ada)) is None
        deals = [deal.status.name for deal in table.draft().state.deals]
        assert deals == ["WITHDRAWN", "WITHDRAWN", "DECLINED", "STRUCK", "STRUCK", "OPEN"] * which
        del crowd.sent[PARTNER]
        return own(table, ada), crowd.sent


@pytest.fixture
def both_games(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(RecordedSession, "keep_alive", lambda _: None)  # it goes by memory address
    tls = certificates.make(tmp_path)

    async def play():
        (one, sent), (other, sent_too) = [await sent_to_others(tmp_path, n, tls) for n in (0, 1)]
        assert (one.council.stance, other.council.stance) == (Stance.AID, Stance.RAID)
        assert (one.council.purse, other.council.purse) == (0, 1)
        assert (one.council.bid, other.council.bid) == (0, 3)
        assert one.realm.land != other.realm.land
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        return sent, sent_too

    return play


async def test_two_different_secret_years_send_everyone_else_the_same_bytes(both_games):
    one, other = await both_games()
    for who in one:
        assert one[who].splitlines() == other[who].splitlines(), who
        assert one[who] == other[who], who


async def test_a_planted_leak_is_seen_at_every_door(both_games, monkeypatch):
    def view_for(_, state, seat):
        years = zip(state.public.cities, state.own_years, strict=True)
        cities = tuple(city._replace(realm=year.realm) for city, year in years)
        own = None if seat is None else state.own_years[seat]
        return state.public._replace(cities=cities, own=own, deals=state.deals)

    monkeypatch.setattr(Intrigue, "view_for", view_for)
    monkeypatch.setattr(Intrigue, "audience", lambda *_: None)
    monkeypatch.setattr(Intrigue, "order_audience", lambda *_: None)
    one, other = await both_games()
    assert [who for who in one if one[who] == other[who]] == []


async def test_secret_orders_push_nothing_out_of_a_recap(house):
    table, ada, bruno, chiara = await seated(house, "Ada", "Bruno", "Chiara")
    await house.drop(bruno)
    await chiara.do(TO_THE_COUNCIL)
    number = table.record.number
    for line in MANY_ORDERS:
        await ada.do(line)
    assert table.record.number - number > 60
    assert "rival_sealed" in (await house.returning("Bruno")).greeting.codes


async def test_who_paid_peppone_is_told_only_at_the_end(house):
    table, ada, bruno, chiara = await in_council(house, "Ada", "Bruno", "Chiara")
    watcher = await house.newcomer("Dario")
    await watcher.do(f"watch {table.record.code}")
    await bruno.do("bribe 7 Chiara; done")
    for player in (ada, chiara):
        await player.do("done")
    assert table.view.reckoning.ride.paid == 7

    def bribes():
        return [entry.seat for entry, _ in table.history() if isinstance(entry.order, Bribe)]

    for client in (ada, chiara, watcher):
        told = [await client.do(line) for line in ("reckoning", *LOOKS, "status Bruno")]
        assert "Bruno" not in told[0].text_of("peppone_rides")
        assert not any(mentions(said, "Bruno", "Peppone", 7) for said in told)
        assert not any("peppones_books" in said.codes for said in told)
    assert (table.view.payments, bribes()) == ((), [])
    await ada.do("finish")
    endings = await ada.do("y"), await chiara.heard(), await watcher.heard()
    payer, victim = seat(table, bruno), seat(table, chiara)
    assert table.view.payments == (Payment(FIRST_COUNCIL, payer, 7, victim),)
    assert bribes() == [payer]
    for ending in endings:
        assert re.search(r"Bruno\D* 7 .*Chiara", ending.text_of("peppones_books"))


@pytest.mark.parametrize("way", ["kick", "resign", "substitute", "watch"])
async def test_one_who_does_not_play_a_seat_sees_nothing_more_of_its_year(house, way):
    table, ada, bruno = await seated(house, "Ada", "Bruno")
    dario, code, at = await house.newcomer("Dario"), table.record.code, seat(table, bruno)
    if way == "resign":
        await bruno.do("resign")
        await bruno.do("y")
    elif way == "watch":
        await bruno.do(f"sell land 1234; release max; watch {code}")
    else:
        await ada.do("kick Bruno" if way == "kick" else "owner Bruno")
    if way == "substitute":
        await bruno.do("substitute Bruno Dario")
        await dario.do("accept; sell land 1234; release max")
    await table.catch_up()
    year = table.draft().state.own_years[at]
    assert year.realm != table.view.cities[at].realm

    if way == "kick":
        assert "barred" in (await bruno.do(f"watch {code}")).codes
        assert "barred" in (await bruno.do(f"resume {code}")).codes
        return
    assert not {"report_people", "appeal", "sealed"} & {*(await bruno.heard()).codes}
    name = table.record.seats[at].name
    for line in (f"status {name}", f"map {name}", "standings", "chart land"):
        assert repr((await bruno.do(line)).blocks) == repr((await ada.do(line)).blocks)
    for line in ("report", "advice", "council", "undo"):
        assert not {"report_people", "advice", "undone"} & {*(await bruno.do(line)).codes}, line
    assert table.draft().state.own_years[at] == year

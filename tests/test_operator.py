"""The operator manages a server with `paravia admin`, `backup`, `restore` and the metrics."""

import asyncio

import aiohttp
import pytest

from paravia_server.hall.records.game import Status
from tests.support.client import Client
from tests.support.club import Club
from tests.support.house import House, play_to_the_end
from tests.support.process import command


async def test_status_who_and_tables(house, admin):
    code, _ = await house.table("Ada", terms="private")
    assert {"server: running", "logged in: 1", "playing: 1"} <= set(
        (await admin("status")).split("\n")
    )
    assert await admin("who") == "Ada\t127.0.0.1\n"
    assert await admin("tables") == f"{code}\tplaying\tstandard\tAda\n"


async def test_a_stopped_server_can_be_managed_where_that_makes_sense(house, admin):
    code, _ = await house.table("Ada")
    await house.stop()
    assert "server: stopped" in await admin("status")
    assert "no server is running" in await admin("announce", "hello", fails=True)
    await admin("motd", "Pizza", "at\x1b[2J nine")
    await admin("end-game", code.lower())
    password = (await admin("reset-password", "ada")).split()[-1]
    await house.start()
    greeting = await (await house.connect()).log_in("Ada", password)
    assert "Pizza at nine" in greeting.text_of("motd")
    assert house.record(code).status is Status.FINISHED


async def test_nights_are_listed_and_handed_over(house, admin):
    club = await Club().gather(house)
    await house.newcomer("Dario")
    assert "Dario is not a member" in await admin("organiser", club.code, "Dario", fails=True)
    await admin("organiser", club.code.lower(), "bruno")
    assert "new_organiser" in (await club.chiara.heard()).codes
    await house.stop()
    assert (await admin("nights")).split("\t")[:4] == [club.code, "Club", "Bruno", "members: 3"]


async def test_a_wrong_folder_is_not_made_into_a_new_one(tmp_path):
    assert "no database" in await command(tmp_path / "typo", "admin", "status", fails=True)
    assert not (tmp_path / "typo").exists()


async def test_announce_and_kick(house, admin):
    ada = await house.newcomer("Ada")
    await admin("announce", "Back in five")
    await admin("kick", "Ada")
    assert "*** Back in five" in await ada.closed()
    assert "Nobody here is called" in await admin("kick", "Zed", fails=True)


async def test_a_name_and_a_network_can_be_banned_and_unbanned(house, admin):
    ada, outsider = await house.newcomer("Ada"), await house.connect(source="127.0.1.9")
    await admin("ban", "ADA")
    await admin("ban", "127.0.1.0/24")
    assert "not a name or a network" in await admin("ban", "127.0.1", fails=True)
    for client in (ada, outsider):
        assert "banned" in (await client.closed()).codes
    await house.restart()
    assert (await (await Client.connect(house.port, source="127.0.1.77")).closed()).strip()
    assert house.hall.admission.turned_away == {"banned": 1}
    assert "banned" in (await house.returning("Ada")).greeting.codes
    await admin("unban", "Ada")
    assert await admin("bans") == "127.0.1.0/24\n"
    assert (await house.returning("Ada")).prompt == "hall> "


@pytest.mark.parametrize(
    ("typed", "ban"),
    [
        ("::ffff:192.0.2.7", "192.0.2.7/32"),  # as "who" shows it, when both families are served
        ("192.0.2.7", "192.0.2.7/32"),
        ("2001:db8::7", "2001:db8::/64"),
        ("192.0.2.7/24", "192.0.2.0/24"),
    ],
)
async def test_an_address_is_banned_as_the_gate_knows_it(admin, typed, ban):
    assert await admin("ban", typed) == f"Banned: {ban}\n"


async def test_a_fault_in_an_act_is_in_the_log_as_the_operator_is_told(house, admin, caplog):
    house.faulty = True
    await (await house.newcomer("Ada")).do("night new Club fri 20:00; leave")
    house.sql("UPDATE nights SET record = x'c1'")
    assert "see its log" in await admin("delete-account", "Ada", fails=True)
    assert "not msgpack" in caplog.text


async def test_a_rematch_has_no_seat_for_a_deleted_account(house, admin):
    _, ada, _ = await house.table("Ada", "Bruno", terms="bots=1", start=False)
    await ada.do("start; finish")
    await ada.do("y")
    await admin("delete-account", "Bruno")
    seats = house.record(await ada.open_table("rematch")).seats
    assert sorted(seat.name for seat in seats) == ["Ada", "Fiammetta"]


async def test_a_deleted_account_leaves_a_game_that_can_be_finished(house, admin):
    _, first, second = await house.table("Ada", "Bruno")
    await first.do("night new Club fri 20:00")
    await admin("delete-account", first.name)
    await house.wait(0)
    await play_to_the_end(second)
    assert "Game over" in second.text
    heir = await house.newcomer(first.name)
    assert "no_games" in (await heir.do("profile")).codes
    assert "Club" not in await heir.do("leave")


async def test_sign_up_can_be_closed_or_need_a_word(house, admin):
    await admin("sign-up", "closed")
    client = await house.connect()
    assert "sign_up_closed" in (await client.do("Ada")).codes
    await admin("sign-up", "invited", "Open", "Sesame")
    for word, prompt in (("please", "Name: "), ("open sesame", "Password: ")):
        for line in ("Ada", "y", word):
            await client.do(line)
        assert client.prompt == prompt


async def test_a_backup_taken_under_load_restores_to_games_that_finish(house, tmp_path):
    names = [f"Ruler{n}" for n in range(6)]
    players = [(await house.table(name, terms="level=4 bots=3"))[1] for name in names]
    playing = asyncio.gather(*map(play_to_the_end, players))
    await command(house.data, "backup", tmp_path / "copy.db")
    await playing
    assert "another server" in await command(
        house.data, "restore", tmp_path / "copy.db", fails=True
    )

    elsewhere = House(tmp_path / "elsewhere")
    await command(elsewhere.data, "restore", tmp_path / "copy.db")
    await elsewhere.start()
    try:
        assert elsewhere.server.store.operator.census()["playing"] > 0
        for name in names:
            await play_to_the_end(await elsewhere.returning(name))
        assert elsewhere.server.store.operator.census()["finished"] == len(names)
    finally:
        await elsewhere.stop()


async def test_restore_checks_first_and_keeps_what_it_replaces(house, tmp_path):
    backup = (await command(house.data, "backup")).strip()
    await house.newcomer("Ada")
    await house.stop()
    before = (house.data / "paravia.db").read_bytes()
    for content in (b"", b"a letter, " * 500, before[:30_000]):
        (tmp_path / "bad").write_bytes(content)
        await command(house.data, "restore", tmp_path / "bad", fails=True)
        assert (house.data / "paravia.db").read_bytes() == before
    await command(house.data, "restore", backup)
    assert [file.read_bytes() for file in house.data.glob("backups/replaced-*.db")] == [before]
    await house.start()
    assert house.hall.accounts.find("Ada") is None


async def test_metrics_and_health_follow_the_disk(house):
    await house.restart(metrics_port=0)
    _, ada = await house.table("Ada")
    async with aiohttp.ClientSession(f"http://127.0.0.1:{house.server.ports['metrics']}") as http:
        assert "paravia_players 1.0" in await (await http.get("/metrics")).text()
        statuses = []
        for change in (house.fail_writes, house.mend):
            change()
            await ada.do("buy land 1")
            statuses.append((await http.get("/healthz")).status)
    assert statuses == [503, 200]

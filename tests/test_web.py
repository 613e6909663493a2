"""The browser door's routes and messages are tested with a light client."""

import asyncio
import json
import re
import socket
import ssl
import subprocess
from urllib.parse import urljoin

import aiohttp
import pytest

from tests.support.client import PASSWORD, PATIENCE
from tests.support.house import eventually, play_to_the_end
from tests.support.process import program

DAY = 86_400


async def test_the_page_and_its_files_come_with_a_strict_policy(site):
    for path in ("/", "/tv", "/t/ABCDEF-KEY"):
        status, headers, page = await site.get(path)
        assert status == 200
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"
        assert (await site.get(path, **{"If-None-Match": headers["ETag"]}))[0] == 304
        links = {urljoin(f"/prefix{path}", to) for to in re.findall(r'(?:src|href)="(.*?)"', page)}
        assert {link.rpartition("/")[0] for link in links} == {"/prefix/static"}
    for path in ("/static/page.html", "/static/..%2Fline.py", "/t/A/B", "/nothing"):
        assert (await site.get(path))[0] == 404
    assert (await site.get("/socket", Origin=site.url))[0] == 400


async def test_every_answer_has_its_status_and_the_security_headers(site):
    ours = {"Origin": site.url}
    for method, path, sent, expected in (
        ("HEAD", "/", {}, 200),
        ("GET", "/t/", {}, 200),
        ("HEAD", "/static/main.js", {}, 200),
        ("POST", "/", {}, 404),
        ("GET", "/tv/x", {}, 404),
        ("GET", "/static/", {}, 404),
        ("GET", "/static/" + "x" * 300, {}, 404),
        ("PUT", "/static/main.js", {}, 404),
        ("GET", "/socket", {}, 403),
        ("GET", "/socket", ours, 400),
        ("HEAD", "/socket", ours, 404),
        ("GET", "/signin", {}, 403),
        ("GET", "/signin", ours, 404),
        ("POST", "/signin", ours, 403),
    ):
        status, headers, _ = await site.get(path, method, **sent)
        assert (method, path, status) == (method, path, expected)
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["X-Robots-Tag"] == "noindex"
        assert (headers["Cache-Control"], headers["Server"]) == ("no-cache", "Paravia")


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/", "text/html"),
        ("/static/main.js", "/javascript"),
        ("/static/page.css", "text/css"),
        ("/static/tower.svg", "image/svg+xml"),
    ],
)
async def test_a_file_is_sent_again_only_if_the_browser_has_another_version(site, path, kind):
    _, headers, body = await site.get(path)
    assert kind in headers["Content-Type"]
    _, plain_headers, plain = await site.get(path, **{"Accept-Encoding": "identity"})
    assert (headers["Content-Encoding"], plain_headers.get("Content-Encoding")) == ("gzip", None)
    assert plain == body
    # A proxy that compresses a file weakens its ETag.
    for known in (headers["ETag"], f'"old", W/{headers["ETag"]}'):
        assert (await site.get(path, **{"If-None-Match": known}))[::2] == (304, "")
    assert (await site.get(path, **{"If-None-Match": '"old"'}))[::2] == (200, body)


async def test_a_sign_in_lasts_ninety_days_and_outlives_a_restart(site, house):
    ada = await site.newcomer("Ada")
    cookie = ada.set_cookie
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Strict", "")
    assert int(cookie["max-age"]) == 90 * DAY
    assert ada.cookie.encode() not in ada.raw
    await site.restart()
    await house.leap(90 * DAY - 1)
    assert (await site.connect(cookie=ada.cookie)).prompt == "hall> "
    await house.leap(2)
    assert (await site.connect(cookie=ada.cookie)).prompt == "Name: "


async def test_a_ticket_is_good_once(site):
    ada, guest = await site.newcomer("Ada"), await site.connect()
    for ticket in (ada.ticket, "", "é"):
        assert (await guest.trade(ticket)).status == 403


async def test_quit_signs_out_one_browser_and_a_new_password_all(site):
    phone, laptop = await site.newcomer("Ada"), await site.connect()
    await laptop.log_in("Ada")
    laptop.send("quit")
    assert "farewell" in (await laptop.closed()).codes
    assert laptop.farewell
    assert (await site.connect(cookie=laptop.cookie)).prompt == "Name: "
    again = await site.connect(cookie=phone.cookie)
    for line in ("password", PASSWORD, "another secret", "another secret"):
        await again.do(line)
    assert (await site.connect(cookie=phone.cookie)).prompt == "Name: "


async def test_a_page_is_sent_away_by_one_login_too_many_but_not_by_a_restart(site, house):
    await site.restart(devices_per_player=1)
    ada, bruno = await site.newcomer("Ada"), await site.newcomer("Bruno")
    await house.returning("Ada")
    assert "logged_in_elsewhere" in (await ada.closed()).codes
    assert ada.farewell
    await house.hall.close()
    assert "stopping" in (await bruno.closed()).codes
    assert not bruno.farewell


async def test_tv_is_a_guest_even_in_a_signed_in_browser(site):
    ada = await site.newcomer("Ada")
    television = await site.connect(cookie=ada.cookie, tv="")
    assert "exhibition" in television.all_codes
    assert television.board["picture"]["scene"]["kind"] == "realm"
    assert "Ada" in await ada.do("who")


async def test_a_link_leads_to_a_seat_then_the_gallery_then_the_replay(site, house):
    ada = await site.newcomer("Ada")
    code = await ada.open_table()
    assert f"{site.url}/t/{code}" in ada.text
    bruno = await site.newcomer("Bruno", link=code)
    assert [seat.name for seat in house.record(code).seats] == ["Ada", "Bruno"]
    await ada.do("start")
    watcher = await site.connect(link=code)
    assert watcher.prompt == "1400 watch> "

    # The years of death are from 1420 on, and the seed is for the end.
    for client in (ada, bruno, watcher):
        await client.do("status; standings; map; chart")
        assert house.record(code).seed.hex().encode() not in client.raw
        assert not re.search(rb"death|\b14[2-5]\d\b", client.raw)

    await play_to_the_end(ada, bruno)
    assert "Game over" in await watcher.heard()
    assert (await site.connect(link=code)).prompt.endswith("replay> ")


async def test_a_private_table_opens_only_to_its_whole_link(site, house):
    ada = await site.newcomer("Ada")
    code = await ada.open_table("new private")
    link = re.search(r"/t/(\S+)", ada.text)[1]
    assert (await site.newcomer("Bruno", link=link)).prompt == "table> "
    await ada.do("start")
    for query in ({"link": code}, {"link": f"{code}-WRONG"}, {"tv": ""}, {}):
        stranger = await site.connect(**query)
        await stranger.do("watch")
        assert not re.search(rb"\bAda\b|\bBruno\b", stranger.raw)
        assert house.record(code).key.encode() not in stranger.raw
    assert (await site.connect(link=link)).prompt == "1400 watch> "


async def test_a_nights_link_survives_signing_up(site, house):
    ada = await site.newcomer("Ada")
    await ada.do("night new Club fri 20:00 UTC")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Ada"))
    assert (await site.newcomer("Bruno", link=night.code)).prompt == "night> "


async def test_the_board_is_sent_only_when_it_changes_and_gives_way_to_a_wish(site):
    ada = await site.newcomer("Ada")
    await ada.do("play")
    assert ada.board["deciding"]
    ada.raw = b""
    await ada.do("say hello")
    assert b'"board"' not in ada.raw
    await ada.do("set view spoken")
    assert ada.board is None


async def test_a_part_that_an_order_leaves_as_it_was_is_not_sent_again(site):
    ada = await site.newcomer("Ada")
    await ada.do("play")
    ada.raw = b""
    await ada.do("buy grain 100")
    changed = json.JSONDecoder().raw_decode(ada.raw.partition(b'"changed":')[2].decode())[0]
    assert set(changed["board"]) == {"standings"}
    assert "prompt" not in changed


async def test_only_the_open_tab_is_sent_and_it_is_kept_up_to_date(site):
    ada = await site.newcomer("Ada")
    await ada.do("play")
    assert [tab["name"] for tab in ada.panel["tabs"] if tab["parts"] is not None] == ["Realm"]
    await ada.open_tab(2)
    for line in ("private", "clock 10m", "pause", "plan feed 100%"):
        before = ada.panel["tabs"][2]
        await ada.do(line)
        assert ada.panel["tabs"][2]["parts"] not in (None, before["parts"]), line
    ada.raw = b""
    await ada.do("say hello")
    assert b'"panel"' not in ada.raw
    await ada.open_tab(-7)
    assert ada.panel["tabs"][2]["parts"] is None


async def test_a_text_frame_is_not_obeyed(site):
    ada = await site.newcomer("Ada")
    await ada.socket.send_str("new")
    await ada.closed()
    assert not site.house.hall.tables.of(site.house.hall.accounts.named("Ada"))


async def test_only_our_own_page_may_connect(site):
    await site.restart(public_url="https://games.example.org/paravia")
    strangers = ("https://other.example", "null", "", "http://[", "http://127.0.0.1:1")
    for origin in (*strangers, "http://games.example.org"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.connect(headers={"Origin": origin, "X-Forwarded-Host": "other.example"})
    ada = await site.newcomer("Ada", headers={"Origin": "https://games.example.org"})
    assert ada.set_cookie["secure"]


@pytest.mark.parametrize("trusted", [False, True])
async def test_a_proxys_last_word_is_believed_only_when_it_is_trusted(site, trusted):
    await site.restart(trust_proxy=trusted)
    headers = {"X-Forwarded-For": "192.0.2.1, 192.0.2.2", "X-Forwarded-Proto": "http, https"}
    if trusted:
        headers |= {"X-Forwarded-Host": "a.example, b.example", "Origin": "https://b.example"}
    ada = await site.newcomer("Ada", headers=headers)
    assert site.line_of("Ada").address == ("192.0.2.2" if trusted else "127.0.0.1")
    assert bool(ada.set_cookie["secure"]) == ("not_encrypted" not in ada.all_codes) == trusted
    await site.newcomer("Bruno", headers={"X-Forwarded-For": "nonsense"})
    assert site.line_of("Bruno").address == "127.0.0.1"


async def test_tls(site, tmp_path):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *request.split(), "-out", chain, "-keyout", key]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    await site.restart(web_tls=True, tls_cert=chain, tls_key=key)
    ada = await site.newcomer("Ada", ssl=ssl.create_default_context(cafile=chain))
    assert ada.set_cookie["secure"]
    assert "not_encrypted" not in ada.all_codes


async def test_typing_is_cleaned_and_bounded(site):
    ada = await site.newcomer("Ada")
    assert not ada.socket.compress
    assert "<Ada> one two" in await ada.do("s\x07ay\to\u202ene two\r\n")
    assert "line_too_long" in (await ada.do("say " + "x" * 1000)).codes
    ada.send("x" * 70_000)
    assert await ada.closed() == ""
    await eventually(lambda: not site.house.hall.presence.people)


async def test_the_gate_counts_browsers_with_everyone_else(site, house):
    await site.restart(max_per_address=2)
    await house.connect()
    assert (await site.connect()).prompt == "Name: "
    assert (await site.connect()).all_codes == ["too_many_connections"]


async def test_plain_connections_neither_pile_up_nor_stay(site, house):
    await site.restart(max_per_address=1)
    ada = await site.newcomer("Ada")
    idlers = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(7)]
    async with asyncio.timeout(PATIENCE):
        assert await idlers[-1][0].read() == b""
        assert not idlers[0][0].at_eof()
        await house.wait(house.hall.settings.login_seconds)
        for reader, writer in idlers:
            assert await reader.read() == b""
            writer.close()
    assert "Ada" in await ada.do("who")
    assert (await site.get("/"))[0] == 200


async def test_no_request_reaches_the_log(site, caplog):
    caplog.set_level("DEBUG")
    await site.get("/t/ABCDEF-SECRET")
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(b"GET /t/ABCDEF-SECRET nonsense\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "SECRET" not in caplog.text


async def test_a_browser_that_stops_reading_is_dropped_and_delays_nobody(site, house):
    await site.restart(outbox_bytes=16_384)
    code, ada = await house.table("Ada")
    sleeper = await site.connect(link=code)
    sleeper.transport.pause_reading()
    (watcher,) = house.hall.tables.find(code).viewers.watchers
    sending = watcher.connection._transport.get_extra_info("socket")
    sending.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    for _ in range(5000):
        assert "<Ada>" in await ada.do("say " + "blah " * 70)
        if watcher.connection.closed:
            break
    await eventually(lambda: not house.hall.tables.find(code).viewers.watchers)

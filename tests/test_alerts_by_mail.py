"""Confirming a mail address, alerts to it, and resetting a password with it."""

import re

import pytest

from tests.support.client import PASSWORD
from tests.support.club import Club
from tests.support.house import eventually

HOUR, DAY = 3600, 86_400
NEW = "a new password"


@pytest.fixture
async def ada(house, mail):
    await house.restart(alerts_email=f"{mail.url}&to=host@example.org&cc=copy@example.org")
    return await house.newcomer("Ada")


@pytest.fixture
async def confirmed(house, mail, ada):
    await mail.confirm(house, ada, "ada@example.org")
    return ada


async def ask(client, line):
    """Type a line that needs the password, and then that."""
    await client.do(line)
    return await client.do(PASSWORD)


async def forgot(house, name):
    client = await house.connect()
    await client.do(name)
    client.greeting = await client.do("forgot")
    await house.wait(0)
    return client


async def test_only_the_code_is_mailed_until_it_is_confirmed(house, mail, ada):
    await ask(ada, "alerts email ada@example.org")
    await house.wait(0)
    code = mail.code()
    assert "no_alerts" in (await ada.do("alerts test")).codes
    assert "wrong_code" in (await ada.do("alerts confirm BBBBBBBBBB")).codes
    await house.drop(ada)
    bruno = await house.newcomer("Bruno")
    assert "wrong_code" in (await bruno.do(f"alerts confirm {code}")).codes
    await bruno.do("tell Ada hello")
    await forgot(house, "Ada")
    assert not mail.new()

    ada = await house.returning("Ada")
    assert "address_confirmed" in (await ada.do(f"alerts confirm {code.lower()}")).codes
    await ada.do("alerts test")
    await house.wait(0)
    assert len(mail.new()) == 1


async def test_a_code_expires_and_guesses_are_limited(house, mail, ada):
    await ask(ada, "alerts email ada@example.org")
    await house.wait(0)
    code = mail.code()
    for _ in range(10):
        await ada.do("alerts confirm BBBBBBBBBB")
    assert "too_fast" in (await ada.do(f"alerts confirm {code}")).codes
    await house.leap(DAY)
    assert "wrong_code" in (await ada.do(f"alerts confirm {code}")).codes


async def test_asking_is_limited_for_an_account_and_for_an_address(house, mail, ada):
    for _ in range(3):
        assert "code_mailed" in (await ask(ada, "alerts email ada@example.org")).codes
    assert "too_fast" in (await ask(ada, "alerts email other@example.org")).codes
    bruno = await house.newcomer("Bruno")
    assert "too_fast" in (await ask(bruno, "alerts email ADA@example.org")).codes


@pytest.mark.parametrize(
    ("line", "address"),
    [
        ("alerts email <Ada@Example.ORG>", "Ada@example.org"),
        ("alerts email Ada Lovelace <ada@example.org>", "ada@example.org"),
        ("alerts mail mailto:o'brien+games@example.org", "o'brien+games@example.org"),
        ("alerts ada@Bücher.example.", "ada@xn--bcher-kva.example"),
        ("alerts email ada@straße.example", "ada@xn--strae-oqa.example"),
        ("alerts email ada@βόλος.example", "ada@xn--nxasmm1c.example"),
    ],
)
async def test_an_address_is_read_as_people_type_it(house, mail, ada, line, address):
    await ask(ada, line)
    await house.wait(0)
    assert [sent.recipients for sent in mail.new()] == [[address]]


async def test_anything_but_one_address_is_refused(house, mail, ada):
    for typed in (
        "ada",
        "ada@example",
        "ada@example.org,eve@example.org",
        "ada@example.org eve@example.org",
        "ada@example.org?cc=eve@example.org",
        "ada@example.org/eve@example.org",
        "ada@example.org%0ABcc:eve@example.org",
        "eve%example.net@example.org",
        "ada@127.0.0.1",
        ".ada@example.org",
        "eve ada@example.org",
        "eve@example.org <ada@example.org>",
        "ada@example™.org",
        "adà@example.org",
        f"{'a' * 250}@example.org",
    ):
        assert "bad_address" in (await ada.do(f"alerts email {typed}")).codes, typed
    await house.wait(0)
    assert not mail.new()


async def test_a_mail_is_plain_text_to_one_reader_and_says_how_to_stop(house, mail, confirmed):
    await house.drop(confirmed)
    zoe = await house.newcomer("Zoë")
    await zoe.do("tell Ada <b>ciao</b> Bcc: eve@example.org")
    await house.wait(0)
    (sent,) = mail.new()
    assert sent.recipients == ["ada@example.org"]
    assert sent.get_content_type() == "text/plain"
    assert sent["Auto-Submitted"] == "auto-generated"
    assert "Zoë" in sent.text
    assert "alerts off" in sent.text
    assert not [value for value in sent.values() if "ciao" in value or "Zo" in value]


async def test_an_address_is_shown_to_nobody_else(house, admin, log, confirmed):
    bruno = await house.newcomer("Bruno")
    shown = [await bruno.do("who; profile Ada; alerts"), (await forgot(house, "Ada")).text]
    shown += [await admin(*words.split()) for words in ("status", "who", "test-alert Ada")]
    assert not [text for text in shown + log() if "ada@" in text]


async def test_a_mailed_code_resets_the_password_once(house, mail, confirmed):
    await confirmed.do("alerts off")
    client = await forgot(house, "Ada")
    code = mail.code()
    assert "wrong_code" in (await client.do("BBBBBBBBBB")).codes
    for line in (code, NEW):
        await client.do(line)
    assert "password_changed" in (await client.do(NEW)).codes
    assert client.prompt == "hall> "
    assert "password_reset" in (await confirmed.closed()).codes

    other = await house.connect()
    assert "wrong_password" in (await other.log_in("Ada", PASSWORD)).codes
    assert "welcome_back" in (await other.do(NEW)).codes
    assert "wrong_code" in (await (await forgot(house, "Ada")).do(code)).codes


async def test_a_reset_code_outlasts_the_line_but_not_the_hour(house, mail, confirmed):
    await house.drop(await forgot(house, "Ada"))
    code = mail.code()
    client = await forgot(house, "Ada")
    await client.do(code)
    assert client.prompt == "New password: "
    await house.drop(client)
    await house.leap(HOUR)
    assert "wrong_code" in (await (await forgot(house, "Ada")).do(code)).codes


async def test_asking_does_not_show_whether_an_account_has_an_address(house, mail, confirmed):
    await house.newcomer("Eva")
    for _ in range(4):  # the last is beyond the limit of mails
        screens = []
        for name in ("Ada", "Eva"):
            client = await forgot(house, name)
            screens.append(client.greeting.replace(name, ""))
            await house.drop(client)
        assert screens[0] == screens[1]
        await house.leap(120)
    assert len(mail.new()) == 3


async def test_the_operators_reset_forgets_the_address(house, mail, admin, confirmed):
    await admin("reset-password", "Ada")
    await forgot(house, "Ada")
    (sent,) = mail.new()
    assert "erased" in sent.text


@pytest.mark.parametrize("lines", [["forgot"], ["ada@example.org"], ["Ada", "I forgot it"]])
async def test_without_mail_one_is_sent_to_the_host(house, lines):
    await house.newcomer("Ada")
    client = await house.connect()
    said = [await client.do(line) for line in lines]
    assert "ask_the_host" in said[-1].codes
    assert client.prompt == ("Password: " if "Ada" in lines else "Name: ")


@pytest.mark.parametrize(
    "lines",
    [
        ["forgot", "ada"],
        ["I forgot my password", "ada@example.org"],
        ["Forgot Ada"],
        ["ADA@example.org"],
    ],
)
async def test_forgot_or_an_address_at_the_name_leads_back(house, mail, confirmed, lines):
    client = await house.connect()
    for line in lines:
        await client.do(line)
    await house.wait(0)
    said = [await client.do(line) for line in (mail.code(), NEW, NEW)]
    assert "Ada" in said[-1].text_of("welcome_back")
    assert client.prompt == "hall> "


async def test_an_address_does_not_show_whether_or_whose_it_is(house, mail, confirmed):
    screens = set()
    for address in ("ada@example.org", "da@example.org"):
        client = await house.connect()
        screens.add("".join([await client.do(line) for line in (address, "BBBBBBBBBB")]))
        await house.wait(0)
    (screen,) = screens
    assert "Ada" not in screen
    assert len(mail.new()) == 1


async def test_each_account_at_a_shared_address_gets_its_own_code(house, mail, confirmed):
    await mail.confirm(house, await house.newcomer("Bruno"), "Ada@example.org")
    client = await house.connect()
    await client.do("ada@example.org")
    await house.wait(0)
    (brunos,) = [sent.text for sent in mail.new() if "Bruno" in sent.text]
    said = [await client.do(line) for line in (re.search(r"\b\w{10}\b", brunos)[0], NEW, NEW)]
    assert "Bruno" in said[-1].text_of("welcome_back")


async def test_a_night_is_told_in_the_zone_of_the_last_browser(site, house, visit, mail):
    await site.restart(alerts_email=mail.url)
    club = await Club().gather(house)
    await mail.confirm(house, club.bruno, "bruno@example.org")
    bruno = await visit("/", timezone_id="Asia/Tokyo")
    await bruno.sign_in("Bruno")
    await bruno.page.close()
    club.bruno.drop()
    await eventually(lambda: not house.session("Bruno"))
    await house.drop(await house.returning("Bruno"))  # a terminal tells no zone
    await club.ada.do("night move sat 21:00")
    await house.wait(0)
    assert "(Asia/Tokyo)" in mail.new()[0].text

"""These tests cover signing up, logging in, passwords and preferences."""

import logging

import pytest

from paravia_server.hall.accounts import passwords
from paravia_server.hall.records.account import Profile
from tests.support.client import PASSWORD
from tests.support.club import Club
from tests.support.house import facts, figures

REAL_HASHER = passwords.HASHER


async def test_signing_up_asks_the_promised_questions(house):
    ada = await house.connect()
    assert ada.prompt == "Name: "
    assert "new_name" in (await ada.do("Ada")).codes
    assert ada.prompt == "Create Ada? [y/N] "
    assert "not_encrypted" in (await ada.do("y")).codes
    assert ada.prompt == "Password: "
    await ada.do(PASSWORD)
    assert ada.prompt == "Again: "
    await ada.do(PASSWORD)
    assert ada.prompt == "Sir or Lady? "
    assert "Lady Ada" in (await ada.do("L")).text_of("signed_up")
    assert ada.prompt == "hall> "


async def test_enter_alone_creates_nobody(house):
    client = await house.connect()
    await client.do("Adda")
    await client.do("")
    assert client.prompt == "Name: "
    assert house.hall.accounts.find("Adda") is None


async def test_a_short_or_mistyped_password_is_asked_for_again(house):
    ada = await house.connect()
    await ada.do("Ada")
    await ada.do("y")
    assert figures((await ada.do("abc")).text_of("bad_password")) == [6, 128]
    await ada.do(PASSWORD)
    assert "passwords_differ" in (await ada.do("open sesamy")).codes
    assert ada.prompt == "Password: "


async def test_a_wrong_password_lets_nobody_in(house):
    await house.newcomer("Ada")
    other = await house.connect()
    assert "wrong_password" in (await other.log_in("Ada", "guesswork")).codes
    assert other.prompt == "Password: "
    await other.do("")
    assert other.prompt == "Name: "


@pytest.mark.parametrize("typed", ["zoë", "ZOË", "Zoe\u0308", "  Zoë ", "Ｚｏë"])
async def test_a_name_is_the_same_however_it_is_typed(house, typed):
    await house.newcomer("Zoë")
    assert "Zoë" in (await house.returning(typed)).greeting.text_of("welcome_back")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Ada Lovelace", "one word"),
        ("7up", "starts with a letter"),
        ("x" * 17, "16"),
        ("漢" * 9, "18"),
        ("Peppone", "has a meaning"),
        ("baron_peppone", "has a meaning"),
        ("Server", "has a meaning"),
        ("resign", "has a meaning"),
        ("Malatesta", "has a meaning"),
        ("P\u0435ppone", "cannot mix"),
        ("a\u3164", "one word"),
        ("a');--", "one word"),
        (b"Ad\xc3\x28", "one word"),
    ],
)
async def test_a_bad_name_is_told_why(house, name, why):
    client = await house.connect()
    assert why in (await client.do(name)).text_of("bad_name")  # one code has four reasons
    assert client.prompt == "Name: "


async def test_escape_codes_in_a_name_are_dropped(house):
    client = await house.connect()
    await client.do("\x1b[31mEve\x1b[0m\u202e\x07")
    assert client.prompt == "Create Eve? [y/N] "


async def test_a_password_is_neither_stored_nor_logged_and_can_be_changed(
    house, caplog, monkeypatch
):
    monkeypatch.setattr(passwords, "HASHER", REAL_HASHER)
    caplog.set_level(logging.DEBUG)
    ada = await house.newcomer("Ada")
    for line in ("password", PASSWORD, "a new secret"):
        await ada.do(line)
    assert "password_changed" in (await ada.do("a new secret")).codes
    await house.restart()
    again = await house.connect()
    assert "wrong_password" in (await again.log_in("Ada")).codes
    assert "welcome_back" in (await again.do("a new secret")).codes
    stored = b"".join(file.read_bytes() for file in house.data.glob("*.db*"))
    assert b"$argon2id$v=19$m=19456,t=2,p=1$" in stored
    for secret in (PASSWORD, "a new secret"):
        assert secret.encode() not in stored
        assert secret not in caplog.text


async def test_two_people_cannot_both_take_a_name(house):
    slow = await house.connect()
    for line in ("Ada", "y", PASSWORD, PASSWORD):
        await slow.do(line)
    await house.newcomer("ada")
    assert "name_taken" in (await slow.do("lady")).codes


async def test_preferences_are_remembered(house):
    ada = await house.newcomer("Ada")
    await ada.do("set view spoken")
    assert "no_such_choice" in (await ada.do("set bell loud")).codes
    await house.restart()
    shown = facts(await (await house.returning("Ada")).do("set"))
    assert (shown["view"].value, shown["bell"].value) == ("spoken", "on")


async def test_a_player_deletes_their_own_account_after_a_yes_and_their_password(house, mail):
    await house.restart(alerts_email=mail.url)
    club = await Club().gather(house)
    ada, number = club.ada, house.hall.accounts.named("Ada").id
    await mail.confirm(house, ada, "ada@example.org")
    code = await ada.open_table("new clock=2d")
    await club.bruno.do(f"join {code}")
    await house.drop(club.chiara)
    await ada.do("start; token")
    await ada.do(PASSWORD)
    await ada.do("tell Chiara farewell")

    for lines in (("delete",), ("delete account", "n"), ("delete account", "y", "wrong", "")):
        for line in lines:
            await ada.do(line)
        assert house.hall.accounts.find("Ada")
    for line in ("delete my account", "y"):
        await ada.do(line)
    ada.send(PASSWORD)
    assert "account_deleted" in (await ada.closed()).codes

    rows = house.server.store.database.rows
    assert rows("SELECT name FROM accounts") == [("Bruno",), ("Chiara",)]
    assert not rows("SELECT * FROM subscriptions") + rows("SELECT * FROM inbox")
    assert number not in house.record(code).players
    assert club.organiser == "Bruno"
    assert not house.hall.tables.of(house.hall.accounts.named((await house.newcomer("Ada")).name))


@pytest.mark.parametrize("name", ["Forgot", "accept", "reply", "watch", "help"])
async def test_an_account_whose_name_has_become_a_command_still_logs_in(house, name):
    await house.hall.accounts.add(
        name, await house.hall.accounts.passwords.hash(PASSWORD), Profile()
    )
    assert "welcome_back" in (await house.returning(name)).greeting.codes

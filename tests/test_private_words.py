"""Talk reaches only the audience that it had, and a private message is kept until it is seen."""

import pytest

from tests.support.club import Club


def unread(house, name):
    return [message.text for message in house.hall.inbox.unread(house.hall.accounts.named(name))]


@pytest.fixture
async def club(house):
    """Return a night at which Ada and Bruno play, and Chiara has stayed in its room."""
    club = await Club().gather(house)
    await club.chiara.do("rsvp no; say before the game")
    await house.leap(club.night.starts - house.clock.now())
    await club.ada.do("start")
    (club.table,) = club.night.tables
    return club


@pytest.mark.parametrize("name", [None, "Dario"])
@pytest.mark.parametrize("line", ["tv", "watch {table}"])
async def test_a_nights_talk_is_for_its_members(house, club, name, line):
    guest = await (house.newcomer(name) if name else house.connect())
    await guest.do(line.format(table=club.table))
    await club.ada.do("say during the game")
    await club.chiara.do(f"watch {club.table}; say from the gallery")
    await guest.heard()
    assert not any(words in guest.text for words in ("before the", "during the", "from the gal"))
    assert "from the gallery" in await club.bruno.heard()


async def test_a_removed_member_talks_to_their_table_and_hears_no_member(house, club):
    await club.ada.do("night remove Bruno; say now he is gone")
    said = await club.bruno.do("leave; back; say am I?")
    assert "members_talk" in said.codes
    assert "he is gone" not in club.bruno.text
    assert "am I?" in await club.ada.heard()
    assert "am I?" not in await club.chiara.heard()


async def test_a_removed_member_is_turned_out_of_a_private_gallery(house, club):
    await club.ada.do("private")
    await club.chiara.do(f"watch {club.table}")
    await club.ada.do("night remove Chiara")
    await club.chiara.heard()
    assert club.chiara.prompt == "hall> "


async def test_a_new_member_does_not_read_earlier_talk(house, club):
    dario = await house.newcomer("Dario")
    assert "earlier_remark" not in (await dario.do(f"night {club.code}")).codes
    assert "before the game" in await club.bruno.do("night")


async def test_a_tables_talk_is_not_shown_to_those_who_come_later(house):
    code, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await house.drop(bruno)
    await ada.do("private; say between us")
    await ada.do("public")
    assert "between us" not in await (await house.newcomer("Carla")).do(f"join {code}")
    assert "between us" in (await house.returning("Bruno")).greeting


async def test_a_message_is_unread_until_its_reader_acts_after_seeing_it(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await ada.do("tell Bruno first")
    await bruno.do("who")  # too soon to have read it
    assert unread(house, "Bruno") == ["first"]
    await house.wait(2)
    await bruno.do("who")
    await ada.do("tell Bruno second")
    await house.wait(2)
    bruno = await house.returning("Bruno")
    assert bruno.greeting.figures_of("unread_messages") == ["1"]
    await bruno.do("who")
    assert unread(house, "Bruno") == ["second"]


async def test_a_message_to_a_line_that_has_just_gone_silent_is_alerted(house, mail):
    await house.restart(alerts_email=mail.url)
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await mail.confirm(house, bruno, "bruno@example.org")
    await ada.do("tell Bruno are you there?")
    await house.wait(330)
    (sent,) = mail.new()
    assert "are you there?" in sent.text


async def test_a_page_that_reconnects_by_itself_has_not_seen_the_news(site, house, mail):
    await site.restart(alerts_email=mail.url)
    ada, bruno = await house.newcomer("Ada"), await site.newcomer("Bruno")
    await mail.confirm(house, bruno, "bruno@example.org")
    await ada.do("tell Bruno your move")
    await house.drop(bruno)
    await house.wait(1)
    await site.connect(cookie=bruno.cookie, again="")
    await house.wait(330)
    assert len(mail.new()) == 1


async def test_the_messages_of_someone_ignored_crowd_out_nobodys(house):
    await house.drop(await house.newcomer("Bruno"))
    ada, _ = await house.newcomer("Ada"), await house.newcomer("Pest")
    await ada.do("tell Bruno the oldest")
    house.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 99) "
        "INSERT INTO inbox SELECT NULL, 1, 3, '', 'pest', 0, 1, '', '' FROM n"
    )
    await (await house.returning("Bruno")).do("ignore Pest")
    await ada.do("tell Bruno the newest")
    assert unread(house, "Bruno") == ["the oldest", "the newest"]


async def test_reply_answers_in_private_and_asks_if_two_have_just_written(house):
    ada, bruno, carla = [await house.newcomer(name) for name in ("Ada", "Bruno", "Carla")]
    assert "no_message" in (await bruno.do("reply to nobody")).codes
    await ada.do("tell Bruno a secret")
    await bruno.do("reply one; two")
    await carla.do("tell Bruno another")
    await bruno.heard()
    bruno.send("reply three")
    await bruno.until(r"\? $")
    await bruno.do("ada")
    await ada.heard()
    await carla.heard()
    assert unread(house, "Ada") == ["one; two", "three"]
    assert not any(word in carla.text for word in ("one; two", "three"))


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("night move sat 21:00", "Saturday 9 January, 15:00"),
        ("night skip 2027-01-15", "15 January, 14:00"),
    ],
)
async def test_a_change_of_date_is_in_the_inbox_in_the_members_own_zone(house, line, date):
    club = await Club().gather(house)
    await club.bruno.do("set zone America/New_York")
    await house.drop(club.bruno)
    await club.ada.do(f"set questions off; {line}")
    await house.wait(2)
    await club.chiara.do("who")
    (notice,) = unread(house, "Bruno")
    assert date in notice
    assert unread(house, "Chiara") == unread(house, "Ada") == []


async def test_a_member_is_told_that_a_guest_at_their_table_did_not_hear(house, club):
    assert "members_only_hear" not in (await club.ada.do("say hello")).codes
    await club.ada.do("night remove Bruno")
    assert "Bruno" in (await club.ada.do("say hello")).text_of("members_only_hear")


async def test_a_reply_does_not_reach_a_new_account_with_the_senders_name(house, admin):
    ada, bruno = [await house.newcomer(name) for name in ("Ada", "Bruno")]
    await ada.do("tell Bruno a secret")
    await bruno.heard()
    await admin("delete-account", "Ada")
    await house.newcomer("Ada")
    await bruno.do("reply the same to you")
    assert unread(house, "Ada") == []

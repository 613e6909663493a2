"""Messages for people who are away."""

import pytest

from tests.support.club import Club


@pytest.fixture
async def ada(house):
    """Ada is here, and Bruno is away."""
    await house.drop(await house.newcomer("Bruno"))
    return await house.newcomer("Ada")


def kept(house, name):
    return [message.text for message in house.hall.inbox.of(house.hall.accounts.named(name))]


async def test_a_message_waits_through_a_restart_and_login_mentions_it_until_read(house, ada):
    assert "left_in_inbox" in (await ada.do("tell bruno Friday? Bring wine; and bread")).codes
    await house.restart()
    bruno = await house.returning("Bruno")
    assert bruno.greeting.figures_of("unread_messages") == ["1"]
    message = (await bruno.do("inbox")).text_of("message")
    assert "Ada" in message
    assert message.endswith("Friday? Bring wine; and bread")
    bruno = await house.returning("Bruno")
    assert "unread_messages" not in bruno.greeting.codes
    assert "message" in (await bruno.do("inbox all")).codes
    assert "inbox_empty" in (await bruno.do("inbox clear; inbox")).codes


async def test_nothing_is_kept_from_someone_ignored_and_they_are_not_told(house, ada):
    before = await ada.do("tell Bruno hello")
    bruno = await house.returning("Bruno")
    await bruno.do("ignore Ada")
    assert kept(house, "Bruno") == []
    await house.drop(bruno)
    assert (await ada.do("tell Bruno again")).codes == before.codes
    await (await house.returning("Bruno")).do("unignore Ada")
    assert kept(house, "Bruno") == ["hello"]


async def test_one_sender_has_twenty_unread_and_an_inbox_a_hundred(house, ada):
    assert "bad_remark" in (await ada.do(f"tell Bruno {'x' * 401}")).codes
    for number in range(20):
        await ada.do(f"tell Bruno {number}")
    assert "inbox_full" in (await ada.do("tell Bruno more")).codes
    chiara = await house.newcomer("Chiara")
    house.sql(
        "INSERT INTO inbox SELECT NULL, 1, 2, '', 'old', 0, 1, '', '' FROM inbox, inbox b LIMIT 80"
    )
    assert "inbox_full" in (await chiara.do("tell Bruno hello")).codes
    bruno = await house.returning("Bruno")
    await bruno.do("inbox")
    await house.drop(bruno)
    await chiara.do("tell Bruno hello")
    texts = kept(house, "Bruno")
    assert (len(texts), texts[0], texts[-1]) == (100, "1", "hello")


async def test_help_states_the_limits(ada):
    for topic in ("tell", "inbox"):
        assert (await ada.do(f"help {topic}")).figures_of("inbox_rules") == ["400", "100", "20"]


async def test_a_message_that_cannot_be_saved_is_refused(house, ada):
    house.faulty = True
    house.sql("CREATE TRIGGER fault BEFORE INSERT ON inbox BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert (await ada.do("tell Bruno hello")).codes == ["not_saved"]


@pytest.mark.parametrize(
    "lines",
    [
        ("night tell {text}",),
        ("Night  WRITE {code} {text}",),
        ("night tell", "{text}"),
    ],
)
async def test_an_organiser_writes_to_all_members(house, lines):
    club, text = await Club().gather(house), "play starts at 9; quit then leave"
    await house.drop(club.bruno)
    for line in lines:
        said = await club.ada.do(line.format(text=text, code=club.code))
    assert said.figures_of("told_members") == ["2"]
    assert text in await club.chiara.heard()
    assert (kept(house, "Ada"), kept(house, "Bruno")) == ([], [text])
    assert club.code in (await (await house.returning("Bruno")).do("inbox")).text_of("message")


async def test_only_the_organiser_writes_to_all_and_learns_who_is_not_reached(house):
    club = await Club().gather(house)
    await house.drop(club.bruno)
    assert "not_owner" in (await club.chiara.do("night tell hello")).codes
    for number in range(20):
        await club.ada.do(f"tell Bruno {number}")
    said = await club.ada.do("night tell hello")
    assert said.figures_of("told_members") == ["1"]
    assert "Bruno" in said.text_of("inbox_full")


async def test_an_organiser_of_two_nights_is_asked_which(house):
    club = await Club().gather(house)
    await house.drop(club.bruno)
    await club.ada.do("night new Other sat 20:00; leave")
    assert "question" in (await club.ada.do("night tell who brings wine?")).codes
    await club.ada.do(club.code)
    assert kept(house, "Bruno") == ["who brings wine?"]

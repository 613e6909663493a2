"""The hall holds every permission itself, whichever door or command asks."""

import asyncio
from contextlib import suppress

import pytest

from paravia_server.hall import DeniedError
from paravia_server.hall.account_changes import change_password
from paravia_server.hall.nights import schedule
from paravia_server.hall.operator import Operator
from paravia_server.hall.records.account import Profile
from paravia_server.hall.tables import seating
from tests.support.client import PASSWORD
from tests.support.house import eventually

HOME = "127.0.0.1"


async def denial(request):
    with pytest.raises(DeniedError) as denied:
        await request
    return denied.value.code


@pytest.fixture
def operator(house):
    return Operator(house.hall, house.server.store)


async def test_a_barred_account_cannot_be_seated(house):
    code, ada, _ = await house.table("Ada", "Bruno", start=False)
    await ada.do("kick Bruno")
    table, bruno = house.hall.tables.find(code), house.hall.accounts.find("Bruno")
    assert await denial(table.change(seating.sit, bruno)) == "barred"
    assert len(table.record.seats) == 1


async def test_signing_up_takes_the_invitation_word(house):
    sign_up = house.hall.sign_up
    await sign_up.set_policy("invited", "basil")
    assert await denial(sign_up.create("Ada", PASSWORD, Profile(), "", HOME)) == "wrong_word"
    assert (await sign_up.create("Ada", PASSWORD, Profile(), "Basil", HOME)).name == "Ada"


@pytest.mark.parametrize(
    ("before", "after", "code"),
    [
        (("invited", "basil"), ("invited", "thyme"), "wrong_word"),
        (("open", ""), ("invited", "thyme"), "wrong_word"),
        (("open", ""), ("closed", ""), "sign_up_closed"),
    ],
)
async def test_a_change_of_policy_stops_a_sign_up_under_way(house, before, after, code):
    sign_up = house.hall.sign_up
    await sign_up.set_policy(*before)
    hashing = asyncio.create_task(sign_up.create("Ada", PASSWORD, Profile(), before[1], HOME))
    await asyncio.sleep(0)
    await sign_up.set_policy(*after)
    assert await denial(hashing) == code
    assert house.hall.accounts.find("Ada") is None


async def test_a_new_password_takes_the_old_one(house):
    await house.newcomer("Ada")
    hall, ada = house.hall, house.hall.accounts.find("Ada")
    change = change_password(hall, house.session("Ada"), "a guess", "a new one", keep_address=True)
    assert await denial(change) == "wrong_password"
    assert (await hall.log_in("Ada", PASSWORD, HOME)).id == ada.id


async def test_a_change_of_password_that_the_servers_stop_overtakes_is_denied(house):
    await house.newcomer("Ada")
    hall, ada = house.hall, house.hall.accounts.find("Ada")
    await hall.close()
    assert await denial(hall.replace_password(ada, "a new one")) == "stopping"


async def test_a_watchers_remark_goes_to_the_gallery(house):
    code, ada, bruno = await house.table("Ada", "Bruno")
    await bruno.do("set gallery on")
    await (await house.newcomer("Chiara")).do(f"watch {code}")
    await house.hall.talk.say(house.session("Chiara"), code, "sell everything")
    assert "sell everything" in await bruno.heard()
    assert "sell everything" not in await ada.heard()


@pytest.mark.parametrize("act", ["delete_account", "reset_password", "ban"])
async def test_nobody_slips_back_in_while_the_operator_shuts_them_out(house, operator, act):
    code, ada, _ = await house.table("Ada", "Bruno")
    await ada.do("leave; play; leave; hamurabi")
    hall, account = house.hall, house.hall.accounts.find(ada.name)
    session = house.session(ada.name)
    shutting = asyncio.create_task(getattr(operator, act)(ada.name))
    logging_in = asyncio.create_task(hall.log_in(ada.name, PASSWORD, HOME))
    await shutting
    await ada.closed()
    with suppress(DeniedError):
        await hall.enter(session, await logging_in)
    assert account.id not in hall.presence
    if act == "delete_account":
        assert await denial(hall.enter(session, account)) == "dismissed"
        assert account.id not in house.record(code).players


async def test_a_change_to_a_night_outlasts_a_caller_that_is_cancelled(house):
    ada = await house.newcomer("Ada")
    await ada.do("night new Club fri 20:00 UTC")
    account = house.hall.accounts.find("Ada")
    (night,) = house.hall.nights.of(account)
    skipping = asyncio.create_task(house.hall.nights.change(night.code, schedule.skip, account))
    await asyncio.sleep(0)
    skipping.cancel()
    await eventually(lambda: house.hall.nights.find(night.code).day == "2027-01-15")
    assert "date_skipped" in (await ada.until("Club: ")).codes

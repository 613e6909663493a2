"""The main path through the page, in Firefox and in Safari's engine."""

import pytest

from paravia_server.hall.records.game import Status
from tests.support.client import PASSWORD
from tests.support.house import play_to_the_end
from tests.support.webdriver import firefox, webkit

# This notes the event in which sound is first started, since Safari allows it only in a gesture.
NOTE_SOUND = """window.AudioContext = class extends AudioContext {
    constructor() {
        super();
        document.documentElement.dataset.soundIn = window.event?.type;
    }
}"""


@pytest.mark.parametrize("browser", [firefox, webkit])
async def test_a_friend_follows_a_link_plays_reloads_and_sees_the_replay(site, house, browser):
    code, bruno = await house.table("Bruno", terms="years=1", start=False)
    table = house.hall.tables.find(code)
    async with browser() as ada:
        await ada.ask("url", url=f"{site.url}/t/{code}")
        await ada.ask("execute/sync", script=NOTE_SOUND, args=[])
        await ada.unfold("Make an account with a password")
        await ada.fill("Name", "Ada")
        await ada.fill("Password", PASSWORD)
        await ada.tap("Sign up")
        await ada.find("//*[@role='group'][@aria-label='Ada']")
        await ada.find("//html[@data-sound-in='keydown' or @data-sound-in='click']")
        await bruno.do("start")
        await play_to_the_end(bruno)
        await ada.tap("Settlers")
        settlers = f"{table.game.ledger(table.view).settlers_release:,}"
        await ada.find(f"//form[@aria-label='Feed the city'][contains(., '{settlers}')]")
        await ada.tap("Feed the city")
        await ada.find("//form[@aria-label='Collect the taxes']")
        await ada.ask("refresh")
        await ada.fill("Customs", "30")
        await ada.tap("Collect the taxes")
        await ada.tap("End the year")
        await ada.find("//body[not(contains(@class, 'turn'))]")
        await play_to_the_end(bruno)
        await ada.find("//*[@role='img'][starts-with(@aria-label, 'Points by year')]")
        await ada.tap("Replay")
        await ada.find("//input[@aria-label='Timeline']")
    record = house.record(code)
    seat = record.seat_of(house.hall.accounts.named("Ada").id)
    assert (record.status, house.view(code).realms[seat].customs) == (Status.FINISHED, 30)

"""The page's address says where the player is, and leads back there."""

import re

from playwright.async_api import expect

from tests.support.club import Club
from tests.support.house import play_to_the_end, room_in
from tests.support.page import LAPTOP


async def stays(site, visitor, mark):
    """Check that a reconnection and a reload both lead to the screen with this mark."""
    await expect(mark).to_be_visible()
    address, heading = visitor.address, await visitor.heading.text_content()
    for come_back in (lambda: visitor.lose_the_line(site), visitor.page.reload):
        await come_back()
        await expect(mark).to_be_visible()
        await visitor.settle()
        await expect(visitor.heading).to_have_text(heading)
        assert visitor.address == address


async def test_a_player_is_led_back_to_every_screen(site, house, visit):
    night = (await Club().gather(house)).code
    dino = await visit("/")
    await stays(site, dino, dino.button("Play now"))
    await dino.sign_up("Dino")
    await dino.tap("Play", within="Hamurabi")
    sumer = dino.address
    await dino.tap("Hall")
    await dino.tab("Club")
    await stays(site, dino, dino.button("Scores"))

    await dino.tab("Play")
    await dino.tap("Open", within="A table for friends")
    await stays(site, dino, dino.button("Start the game"))
    await dino.tap("Start the game")
    await dino.tap("Feed the city")
    await dino.agree()
    await stays(site, dino, dino.button("Collect the taxes"))
    await dino.tab("More")
    await dino.tap("End the game")
    await dino.agree()
    await stays(site, dino, dino.button("Rematch"))

    await dino.page.goto(site.url + sumer)
    await stays(site, dino, dino.button("Keep the land as it is"))
    await dino.page.goto(f"{site.url}/t/{night.lower()}/")
    await stays(site, dino, dino.button("I will play"))


async def test_a_guest_is_led_back_to_the_gallery_a_lobby_and_the_television(site, house, visit):
    code, _ = await house.table("Ada", terms="private", start=False)
    guest = await visit(f"/t/{code}-{house.record(code).key}")
    await guest.tap("Only watch")
    await stays(site, guest, guest.button("Sign in to sit down"))
    await guest.page.goto(site.url)
    await guest.tap("Watch a game")
    await stays(site, guest, guest.button("Switch on"))
    await guest.tap("Switch on")
    await expect(guest.page).to_have_url(f"{site.url}/tv")
    await guest.lose_the_line(site)
    await expect(guest.region("Television")).to_contain_text("Exhibition")
    await guest.page.go_back()
    await expect(guest.button("Switch on")).to_be_visible()


async def test_a_replay_counts_every_press_and_keeps_its_step_speed_and_ruler(site, house, visit):
    code, ada = await house.table("Ada", terms="bots=2 years=3")
    await play_to_the_end(ada)
    guest = await visit(f"/t/{code}")
    timeline = guest.page.get_by_role("slider", name="Timeline")
    await guest.tap("Pause")
    await timeline.fill("1401")
    await expect(timeline).to_have_attribute("aria-valuetext", "1401")
    room = room_in(house)
    for _ in range(12):
        room.take_step()
    step = room.step
    room.go_to(room.year_starts[1401])
    await guest.button("Forward").evaluate("b => { for (let n = 0; n < 12; n++) b.click() }")
    await guest.tap("4×")
    await guest.tab("Standings")
    await guest.page.get_by_role("group", name="Ada").get_by_role("button", name="Follow").click()
    await guest.tab("Replay")
    await expect(guest.page).to_have_url(re.compile(rf"\?step={step}&speed=4&pin=\d"))
    await stays(site, guest, timeline)
    assert room_in(house).step == step
    await expect(guest.heading).to_contain_text("Ada")
    await expect(guest.button("4×")).to_have_attribute("aria-pressed", "true")


async def test_back_closes_a_sheet_then_leaves_the_room_and_a_second_tab_plays_too(visit):
    ada = await visit("/", LAPTOP)
    await ada.sign_up("Ada")
    await ada.tap("Play", within="Santa Paravia")
    game = ada.address
    await ada.tab("More")
    await ada.tap("How to play")
    for shown in ("How to play", "Feed the city", "Resume"):
        await ada.page.go_back()
        await expect(ada.button(shown)).to_be_visible()
    await ada.page.go_forward()
    await expect(ada.button("Feed the city")).to_be_visible()

    second = await visit(game, beside=ada)
    await expect(second.button("Feed the city")).to_be_visible()
    await ada.tap("Feed the city")
    await ada.agree()
    for tab in (ada, second):
        await expect(tab.button("Collect the taxes")).to_be_visible()

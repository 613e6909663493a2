"""Every screen of the page fits each size, and axe-core finds nothing serious on it."""

import pytest
from playwright.async_api import expect

from paravia_server.hall.tables.television import PACE, READING_SECONDS
from tests.support.club import Club
from tests.support.house import play_to_the_end
from tests.support.page import LAPTOP, PHONE, SIDEWAYS, TELEVISION, ZOOMED

DARK = {"color_scheme": "dark", "reduced_motion": "reduce"}
LONG_NAME = "Massimilianowwww"
# This lists the words and pictures in an element that are not wholly on the screen.
CUT_OFF = """(part) => [...part.querySelectorAll("h2, p, tr, li, text, .picture")].filter((e) => {
    const { top, bottom, left, right } = e.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
}).map((e) => e.textContent)"""
OVERFLOW = "(element) => element.scrollWidth - element.clientWidth"


async def every_tab(visitor, *names):
    for name in names:
        await visitor.tab(name)
        await visitor.check()


@pytest.mark.parametrize(
    "device",
    [PHONE, SIDEWAYS | DARK, LAPTOP | DARK, ZOOMED],
    ids=["phone", "sideways", "laptop", "zoomed"],
)
async def test_from_an_invitation_to_the_replay(house, visit, device):
    code, owner = await house.table(LONG_NAME, terms="bots=4 years=2", start=False)
    ada = await visit(f"/t/{code}", device)
    await ada.check()
    await ada.sign_up("Ada")
    await ada.check()
    await owner.do("start")
    for decision in ("Feed the city", "Collect the taxes", "End the year") * 2:
        await play_to_the_end(owner)
        await expect(ada.button(decision)).to_be_visible()
        if "1401" in await ada.heading.inner_text():
            await ada.check()
        await ada.tap(decision)
        await ada.agree()
        if decision == "End the year":
            await ada.check()
    await play_to_the_end(owner)
    await every_tab(ada, "Standings", "More", "Result")
    await ada.tap("Replay")
    await ada.check()


@pytest.mark.parametrize("device", [PHONE | DARK, LAPTOP], ids=["phone", "laptop"])
async def test_the_hall_and_a_night(site, house, visit, device):
    own = f"127.0.0.1:{site.port}"  # nothing is sent, since nobody here asks for alerts
    await site.restart(
        alerts_ntfy=f"http://{own}", alerts_email=f"mailto://{own}?from=a@example.org"
    )
    club = await Club().gather(house)
    await play_to_the_end((await house.table("Dino", terms="bots=1 years=1"))[1])
    await house.table("Elena", start=False)
    await club.bruno.do("tell Ada Bring the wine.")
    ada = await visit("/hall", device)
    await ada.check()
    await ada.sign_in("Ada")
    await ada.check()
    await ada.unfold("Rules")
    await ada.tap("Editions")
    await ada.check()
    await ada.tap("Close")
    await every_tab(ada, "Watch", "Account", "Club")
    for sheet in ("Read", "News", "Scores", "Your profile"):
        await ada.tap(sheet)
        await ada.check()
        if await ada.button("Close").is_visible():
            await ada.tap("Close")
    await ada.tab("Play")
    await ada.tap("Go", within="Club")
    await every_tab(ada, "Night", "More")


async def test_long_names_cut_nothing_off_and_the_television_forgets_another_game(house, visit):
    television = await visit("/tv", TELEVISION)
    log = television.page.get_by_role("log", name="Chronicle", include_hidden=True)
    await expect(log).to_contain_text("exhibition")
    names = LONG_NAME, "Wolfgangwwwmmmww"
    _, *players = await house.table(*names, terms="intrigue bots=4 clock=off")
    await house.wait(PACE)
    await expect(television.page.locator(".figures .grid")).to_contain_text(LONG_NAME)
    await expect(log).not_to_contain_text("exhibition")
    laptop = await visit("/", LAPTOP | {"viewport": {"width": 1366, "height": 768}})
    await laptop.sign_in(LONG_NAME)
    await players[1].do("auto")
    standings = laptop.page.locator(".figures .grid")
    await expect(standings).to_contain_text("sealed")
    assert await standings.evaluate(OVERFLOW) == 0
    await players[0].do("auto")
    await expect(television.region("Reckoning")).to_contain_text("Settlers")
    assert await television.page.locator("#reckoning .words").evaluate(OVERFLOW) == 0


async def test_a_fold_comes_into_view_as_it_opens(house, visit):
    code, _ = await house.table(LONG_NAME, terms="bots=4", start=False)
    ada = await visit(f"/t/{code}")
    await ada.sign_up("Ada")
    await ada.unfold("QR code, for those in the room")
    await expect(ada.page.locator(".qr").first).to_be_in_viewport(ratio=0.95)


async def test_the_television(house, visit):
    television = await visit("/tv/", TELEVISION)
    await house.wait(30)
    await expect(television.region("Television")).to_contain_text("Exhibition")
    await television.check()

    _, *players = await house.table(LONG_NAME, "Ada", terms="intrigue bots=4 years=5")
    for player in players * 3:
        await player.do("auto")
    await house.wait(PACE)
    television = await visit("/tv", TELEVISION | DARK)
    await expect(television.page.get_by_role("log", name="Chronicle")).to_contain_text("Ada")
    await television.check()
    for player in players:
        await player.do("pause")
    await expect(television.region("Television")).to_contain_text("paused")
    await television.check()
    assert (await television.page.locator(".picture").bounding_box())["height"] > 1080 * 0.6

    for player in players:
        await player.do("unpause")
    for player in players * 2:
        await player.do("auto")
    reckoning = television.region("Reckoning")
    await expect(reckoning).to_contain_text("The reckoning of 1404")
    assert await reckoning.evaluate(CUT_OFF) == []
    assert await television.page.evaluate("document.getAnimations().length") == 0  # as it prefers
    await television.check()
    await television.page.clock.fast_forward(READING_SECONDS * 1000)
    await expect(reckoning).to_be_hidden()
    await expect(television.region("Television").locator(".chart li")).to_have_count(6)
    assert await television.region("Television").evaluate(CUT_OFF) == []

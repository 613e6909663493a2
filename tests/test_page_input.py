"""What the page does with taps, keys and news."""

import re

import pytest
from playwright.async_api import expect

from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.orders import BuyLand
from tests.support.client import PASSWORD
from tests.support.page import LAPTOP, WATCH_NOTIFICATIONS, notifications

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(2)>"
# This is what a browser does when it blocks cookies.
NO_STORAGE = """for (const store of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, store, { get() { throw new DOMException("Blocked"); } });
}"""


@pytest.fixture
async def game(house, visit):
    """Ada is to move on a phone. Bruno sits at her table, by telnet."""
    code, bruno = await house.table("Bruno", terms="clock=off", start=False)
    ada = await visit(f"/t/{code}")
    await ada.sign_up("Ada")
    await bruno.do("start")
    if bruno.to_move:
        await bruno.do("auto")
    await expect(ada.page).to_have_title(re.compile("Your turn"))
    return code, ada, bruno


async def test_two_taps_count_once_and_none_while_the_line_is_down(site, house, game):
    code, ada, _ = game
    await ada.tap("Feed the city")
    await ada.agree()
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 1"))
    await ada.button("Collect the taxes").click()
    await expect(ada.button("End the year")).to_be_visible()
    await ada.page.clock.run_for(400)
    await ada.button("End the year").click(force=True)
    await ada.page.clock.resume()
    await ada.settle()
    await ada.tap("Advice")
    assert house.view(code).phase is Phase.WORKS

    await house.stop()
    await expect(ada.status).to_contain_text("line is down")
    await expect(ada.button("End the year")).to_be_disabled()
    await ada.button("End the year").click(force=True)
    await site.restart()
    await ada.tap("Undo")
    assert house.view(code).phase is Phase.TAXES


async def test_news_leaves_a_form_alone_and_talk_is_marked_and_stays_text(house, game):
    code, ada, bruno = game
    await ada.tap("Buy land")
    await ada.page.get_by_role("slider", name="Land to buy").fill("200")
    await expect(ada.field("Land to buy")).to_have_value("200")
    await ada.field("Land to buy").fill("123")
    await expect(ada.page.get_by_role("form", name="Buy").filter(visible=True)).to_contain_text(
        "10,123"
    )
    await bruno.do("clock 10m")
    await bruno.do(f"say {MARKUP}")
    await expect(ada.page.get_by_role("link", name="Talk unread")).to_be_visible()
    await expect(ada.field("Land to buy")).to_be_focused()
    await bruno.do("pause")
    await expect(ada.region("Realm")).to_contain_text("The game is paused")
    await bruno.do("unpause")
    await ada.tap("Buy")
    *_, move = house.hall.tables.find(code).history()
    assert move.entry.order == BuyLand(amount=123)
    await expect(ada.region("Notice")).to_contain_text("123 hectares")

    await ada.tap("Buy land")
    await ada.field("Land to buy").fill("lots and lots")
    await ada.tap("Buy")
    await expect(ada.field("Land to buy")).to_have_value("lots and lots")
    await ada.check()

    await ada.tab("Talk")
    talk = ada.page.get_by_role("log", name="Talk")
    await expect(talk).to_contain_text(MARKUP)
    await expect(talk.locator("script, img")).to_have_count(0)
    await expect(ada.page.get_by_role("link", name="unread")).to_have_count(0)
    await ada.field("Say something").fill("wait; done")
    await ada.tap("Say")
    await bruno.until("wait; done")
    assert house.view(code).phase is Phase.MARKET
    await ada.check()


async def test_a_hidden_tab_notifies_of_the_turn(game):
    _, ada, bruno = game
    await ada.page.context.grant_permissions(["notifications"])
    await ada.page.reload()
    await ada.tab("More")
    await ada.tap("Go ahead")
    await ada.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    await ada.page.evaluate(WATCH_NOTIFICATIONS)
    await bruno.do("auto")
    await expect(ada.page).to_have_title(re.compile("Your turn"))
    assert [shown["tag"] for shown in await notifications(ada.page)] == ["turn"]


async def test_the_keyboard_alone_signs_up_and_plays_a_year_with_storage_blocked(visit):
    async def press(name):
        while not await ada.button(name).evaluate("b => b === document.activeElement"):
            await keys.press("Tab")
        await ada.settle()
        await keys.press("Enter")
        await ada.settle()

    ada = await visit("/", LAPTOP)
    await ada.page.add_init_script(NO_STORAGE)
    await ada.page.reload()
    keys = ada.page.keyboard
    await ada.page.locator("summary", has_text="Make an account").press("Enter")
    await expect(ada.field("Password")).to_have_attribute("autocapitalize", "none")
    for text in ("Ada", PASSWORD):
        await keys.press("Tab")
        await keys.type(text)
    await keys.press("Enter")
    await press("Open")
    for name in ("Start the game", "Settlers", "Feed the city", "Collect the taxes"):
        await press(name)
    await press("End the year")
    await expect(ada.heading).to_contain_text("1401")


async def test_the_typed_line_takes_pasted_lines_and_keeps_a_draft(site, house, game):
    code, ada, bruno = game
    await ada.tap("Type commands")
    await ada.type("market>", "set questions off; feed 100%")
    await expect(ada.page.get_by_label("taxes>")).to_be_visible()
    await ada.check()
    await ada.typed_line.fill("say ")
    await ada.page.keyboard.insert_text("who\n" * 101)
    await expect(ada.page.get_by_text("100 lines at most").first).to_be_visible()
    await ada.page.context.grant_permissions(["clipboard-write"])
    await ada.page.evaluate("navigator.clipboard.writeText('one\\ncustoms 7\\r\\nsay two\\n')")
    await ada.typed_line.press("Control+v")
    await bruno.until("(?s)<Ada> one\n.*<Ada> two")
    await ada.page.keyboard.insert_text("sales 3\nsay three")
    await bruno.until("<Ada> three")
    assert (house.view(code).realm.customs, house.view(code).realm.sales_tax) == (7, 3)

    tools = await ada.page.context.new_cdp_session(ada.page)
    await tools.send(
        "Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1}
    )
    await ada.typed_line.press("ArrowUp")
    await expect(ada.typed_line).to_have_value("に")
    await ada.page.keyboard.insert_text("に")
    await ada.typed_line.fill("say half a thou")
    await ada.typed_line.press("ArrowUp")
    await expect(ada.typed_line).to_have_value("say three")
    await ada.typed_line.press("ArrowDown")
    await bruno.do("say Hurry")
    await ada.lose_the_line(site)
    await expect(ada.typed_line).to_have_value("say half a thou")
    await expect(ada.typed_line).to_be_focused()


async def test_a_secret_on_the_typed_line_is_never_shown_or_recalled(site, visit):
    async def is_hidden():
        for _ in range(4):
            await ada.typed_line.press("ArrowUp")
            assert PASSWORD not in await ada.typed_line.input_value()
        return PASSWORD not in await ada.page.content()

    ada = await visit("/", LAPTOP)
    await ada.sign_up("Ada")
    await ada.tap("Type commands")
    for come_back in (lambda: ada.lose_the_line(site), ada.page.reload):
        await ada.type("hall>", "password")
        await ada.type("Password:", f"{PASSWORD}!")
        await expect(ada.page.get_by_role("log").locator(".bad").last).to_be_visible()
        await come_back()
        await ada.type("Press Enter", PASSWORD)
        await expect(ada.page.get_by_label("hall>")).to_be_visible()
        assert await is_hidden()

    # Both lines are entered before the server can answer the first.
    await ada.typed_line.evaluate(
        """(field, lines) => lines.forEach((line) => {
            field.value = line;
            field.form.requestSubmit();
        })""",
        ["password", PASSWORD],
    )
    await ada.type("New password:", "")
    await ada.type("hall>", "logout")
    await expect(ada.button("Play now")).to_be_visible()
    assert await is_hidden()
    await expect(ada.page.locator(".echo")).to_have_count(0)
    await ada.check()


async def test_the_first_load_is_small_and_can_be_added_to_a_home_screen(site, visit):
    page = (await visit("/t/")).page
    loaded = {request.url for request in await page.requests()}
    assert {f"{site.url}/static/{name}" for name in ("page.css", "chart.js")} < loaded
    assert all(address.startswith(site.url) for address in loaded)
    sizes = [len(await (await page.request.get(address)).body()) for address in loaded]
    assert sum(sizes) < 250_000
    tools = await page.context.new_cdp_session(page)
    manifest = await tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{site.url}/")


async def test_a_line_typed_ahead_answers_no_warning(house, game):
    code, ada, _ = game
    await ada.page.locator("#typing").click()
    await ada.typed_line.evaluate("""input => ["feed 60%", "y"].forEach(line => {
        input.value = line;
        input.form.requestSubmit();
    })""")
    await expect(ada.page.get_by_text("was not run").first).to_be_attached()
    assert house.view(code).phase is Phase.MARKET


async def test_a_time_from_a_form_has_one_reading(game):
    time = await game[1].page.evaluate("""async () => {
        const main = document.querySelector("script[type=module]").src;
        const { renderField } = await import(new URL("fields.js", main));
        return renderField({ kind: "time", label: "", note: "", value: "10:30" }).value();
    }""")
    assert time == "10:30am"

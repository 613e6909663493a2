"""The rows that measure the page in Chromium, held to the speed of a slow phone."""

import os
import shutil
from collections.abc import AsyncIterator
from statistics import median

from playwright.async_api import Browser, CDPSession, Page, async_playwright

from benchmarks.speed import process, seed
from benchmarks.speed.client import BenchmarkError
from benchmarks.speed.fixture import Options, folder
from benchmarks.speed.report import Figure, shown
from benchmarks.speed.slow_line import ROUND_TRIP_SECONDS, slow_line

SLOWDOWN = 4
MOST_BYTES, FIRST_SCREEN_SECONDS, TAP_SECONDS = 250_000, 2.5, 0.4
TAPS_A_ROUND = 3  # a year's
USUAL_STEP = "[role=dialog] button:text-is('Yes'), main:not([inert]) .dock .strong"

# This notes when the first screen, and the result of each tap, have been drawn.
STOPWATCH = """
    const drawn = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
    const times = (window.times = { first: 0, taps: [] });
    new MutationObserver((_, observer) => {
        if (!document.querySelector("#tabs button")) return;
        observer.disconnect();
        drawn((now) => (times.first = now));
    }).observe(document, { childList: true, subtree: true });
    let tapped = 0;
    addEventListener("click", (event) => (tapped = event.timeStamp), { capture: true });
    window.WebSocket = class extends WebSocket {
        constructor(...parts) {
            super(...parts);
            this.addEventListener("message", ({ data }) => {
                if (tapped && data.includes('"answered"')) {
                    const since = tapped;
                    tapped = 0;
                    drawn((now) => times.taps.push(now - since));
                }
            });
        }
    };
"""


async def phone(options: Options) -> AsyncIterator[Figure]:
    """Follow an invitation with an empty cache in each round, and then play a game of six."""
    if not (chromium := shutil.which("chromium")):
        raise BenchmarkError("Chromium is not installed")
    with folder(options) as data:
        seed.accounts(data, 1)
        async with (
            process.paravia(data, None, "--web-port=0") as server,
            slow_line(await server.port_in(rb"http://\S+:(\d+)")) as port,
            async_playwright() as playwright,
        ):
            owner = await server.open_page()
            await owner.ask(seed.name(1))
            await owner.ask(seed.PASSWORD)
            await owner.ask("new bots=4 clock=off")
            link = f"http://127.0.0.1:{port}/t/{owner.table}"
            browser = await playwright.chromium.launch(
                executable_path=chromium, chromium_sandbox=os.geteuid() != 0
            )
            loads = [await _first_load(browser, link) for _ in range(options.rounds)]
            page, _ = await _slow_phone(browser)
            await _sit_down(page, link)
            await owner.ask("start")
            await owner.ask("resign")
            await owner.ask("y")
            taps = await _taps(page, TAPS_A_ROUND * options.rounds)
            await browser.close()
    if min(taps) < ROUND_TRIP_SECONDS:
        raise BenchmarkError("a tap was answered sooner than the slow line allows")
    seconds, size = map(median, zip(*loads, strict=True))
    yield Figure("the page's first load", size, "bytes", "under 250,000", size < MOST_BYTES)
    yield _timed("link to first screen", seconds, FIRST_SCREEN_SECONDS, f"{len(loads)} loads")
    notes = f"{len(taps)} taps, the slowest {shown(max(taps), 'ms')}"
    yield _timed("a tap to its result", median(taps), TAP_SECONDS, notes)


def _timed(what: str, seconds: float, most: float, notes: str) -> Figure:
    target = f"at most {shown(most, 'ms')}"
    return Figure(f"{what}, slow phone", seconds, "ms", target, seconds <= most, notes=notes)


async def _slow_phone(browser: Browser) -> tuple[Page, CDPSession]:
    page = await browser.new_page(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
    )
    await page.add_init_script(STOPWATCH)
    tools = await page.context.new_cdp_session(page)
    await tools.send("Network.enable")
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page, tools


async def _first_load(browser: Browser, link: str) -> tuple[float, int]:
    """Return the seconds to the first screen, and the bytes of all the files with their headers."""
    page, tools = await _slow_phone(browser)
    sizes: list[int] = []
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await page.goto(link)
    first = await (await page.wait_for_function("() => times.first")).json_value()
    await page.close()
    return first / 1000, sum(sizes)


async def _sit_down(page: Page, link: str) -> None:
    await page.goto(link)
    await page.locator("summary", has_text="I have an account").click()
    await page.get_by_label("Name", exact=True).filter(visible=True).fill(seed.name(2))
    await page.get_by_label("Password", exact=True).filter(visible=True).fill(seed.PASSWORD)
    async with page.expect_response("**/signin"):
        await page.get_by_role("button", name="Sign in", exact=True).click()


async def _taps(page: Page, count: int) -> list[float]:
    """Take the usual next step so many times, and return the seconds that each took."""
    await page.evaluate("times.taps.length = 0")
    for taken in range(count):
        await page.locator(USUAL_STEP).filter(visible=True).first.click()
        await page.wait_for_function("taken => times.taps.length > taken", arg=taken)
    return [ms / 1000 for ms in await page.evaluate("times.taps")]

"""A person at the page in a real browser, who finds everything by its role and its label."""

import asyncio
import os
import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.client import PASSWORD, PATIENCE
from tests.support.process import program

TOUCH = {"is_mobile": True, "has_touch": True}
PHONE = {"viewport": {"width": 360, "height": 640}, **TOUCH}
SIDEWAYS = {"viewport": {"width": 640, "height": 360}, **TOUCH}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
ZOOMED = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}  # a laptop at 200%
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
REST_MS = 600  # for which the page's controls rest after a tap
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# Chromium takes only the last such list, so this repeats what matters here of Playwright's.
DISABLED = (
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "LensOverlay"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
    # These prepare pages that nobody sees, at more than a second of CPU for each profile.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
)
QUIET = (
    f"--disable-features={','.join(DISABLED)}",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
expect.set_options(timeout=PATIENCE * 1000)

# This lists whatever is too small to tap, or is cut off at the side.
MISFITS = """() => {
    const shown = (e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest(".unseen");
    const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
    const small = all("button, a, input, select, summary").filter((e) => {
        const { width, height } = e.getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    });
    const cut = all("body, .scroll, .dock, button, td, th, dd, dt, h1").filter(
        (e) => e.scrollWidth > e.clientWidth + 1 && e.clientWidth,
    );
    return [...small, ...cut].map((e) => e.outerHTML.slice(0, 120));
}"""
# This lists each rule of axe-core that is seriously broken, and where.
VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.map((node) => node.html)])"""
# Asking for the list while a notification is on its way can make Chromium lose it. So after this,
# in a page or a worker, `notified` resolves to the list once one has been shown.
WATCH_NOTIFICATIONS = """() => {
    const { prototype } = ServiceWorkerRegistration;
    const show = prototype.showNotification;
    self.notified = new Promise((done) => {
        prototype.showNotification = function (...parts) {
            return show.apply(this, parts).then(() => done(this.getNotifications()));
        };
    });
}"""


async def notifications(scope):
    """Wait for a notification in a watched page or worker, and return all that are on show."""
    listed = "notified.then((all) => all.map(({ title, tag }) => ({ title, tag })))"
    async with asyncio.timeout(PATIENCE):
        return await scope.evaluate(listed)


def starting(words):
    return re.compile(f"^{re.escape(words)}([ :]|$)")


class Visitor:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def button(self, name, within=None):
        scope = self.page.get_by_role("group", name=starting(within)) if within else self.page
        return scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}( [\\d,]+%?)?$"))

    def field(self, label):
        fields = self.page.locator("input:not([type=range]), select")
        return self.page.get_by_label(label, exact=True).and_(fields).filter(visible=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    @property
    def heading(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def status(self):
        return self.page.get_by_role("status")

    @property
    def typed_line(self):
        return self.page.locator("#typed")

    @property
    def address(self):
        return "/" + self.page.url.split("/", 3)[3]

    async def tap(self, name, within=None):
        """Tap a button, and wait until the page takes another."""
        await self.button(name, within).click()
        self.taps += 1
        await self.settle()

    async def answer(self, name):
        await self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
        self.taps += 1
        await self.settle()

    async def agree(self):
        """Say yes to a warning, if there is one."""
        if await self.page.get_by_role("dialog").is_visible():
            await self.answer("Yes")

    async def settle(self):
        await expect(self.page.locator("body.waiting")).to_have_count(0)
        await self.page.clock.fast_forward(REST_MS)
        await expect(self.page.locator("[aria-disabled]")).to_have_count(0)

    async def tab(self, name):
        await self.page.get_by_role("navigation").get_by_role("link", name=name).click()

    async def choose_city(self, ruler):
        await self.page.get_by_role("button", name=re.compile(f"^{ruler} of ")).click()

    async def unfold(self, title):
        await self.page.locator("summary").filter(has_text=title, visible=True).click()

    async def fill(self, **values):
        """Fill in fields by their labels, in which "_" stands for a space."""
        for label, value in values.items():
            field = self.field(label.replace("_", " "))
            is_choice = await field.evaluate("field => field.tagName === 'SELECT'")
            await (field.select_option(value) if is_choice else field.fill(value))

    async def sign_up(self, name):
        await self.unfold("Make an account")
        await self.fill(Name=name, Password=PASSWORD)
        async with self.page.expect_response("**/signin"):
            await self.tap("Sign up")

    async def sign_in(self, name, password=PASSWORD):
        await self.unfold("I have an account")
        await self.fill(Name=name, Password=password)
        async with self.page.expect_response("**/signin"):
            await self.tap("Sign in")

    async def lose_the_line(self, site, **settings):
        """Restart the server, and wait until the page is back."""
        await site.house.stop()
        await expect(self.status).to_contain_text("line is down")
        await site.restart(**settings)
        await self.page.evaluate("dispatchEvent(new Event('online'))")
        await expect(self.status).to_be_empty()

    async def type(self, prompt, line):
        """Answer a prompt on the typed line."""
        field = self.page.get_by_label(re.compile(prompt)).and_(self.typed_line)
        await field.fill(line)
        await field.press("Enter")

    async def check(self):
        """Check that the screen fits, and that axe-core finds nothing serious on it."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed: that needs Node and npm")
        misfits = await self.page.evaluate(MISFITS)
        assert not misfits, misfits
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text())
        assert await self.page.evaluate(VIOLATIONS) == []


@asynccontextmanager
async def chromium(site):
    """Yield a function that opens a page. Any error there fails the test.

    The browser reports a breach of the content security policy as an error too.
    """
    faults = []

    def note(message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            faults.append(message.text)

    async def visit(path, device=PHONE, beside=None, **options):
        """With `beside`, open another tab of that visitor's browser."""
        context = beside.page.context if beside else await browser.new_context(**device | options)
        if not beside:
            await context.clock.install()
        page = await context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", note)
        page.on("pageerror", faults.append)
        await page.goto(site.url + path)
        await expect(page.get_by_role("region").first).to_be_attached()
        return Visitor(page)

    executable = program("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=executable, args=QUIET, chromium_sandbox=os.geteuid() != 0
        )
        yield visit
        await browser.close()
    assert not faults, faults

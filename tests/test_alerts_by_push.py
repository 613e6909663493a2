"""Web Push, against a stand-in on loopback. No real push service is ever called."""

import asyncio
import json
import re

import aiohttp
import pytest
from playwright.async_api import expect

from paravia_server.hall.accounts.credentials import BROWSER_SECONDS
from paravia_server.hall.alerts.subscriptions import MOST_BROWSERS
from paravia_server.settings import SettingsError
from tests.support.client import PASSWORD, PATIENCE
from tests.support.house import eventually
from tests.support.page import WATCH_NOTIFICATIONS, notifications
from tests.support.process import command
from tests.support.push import encoded, push_service

AWAY = 301  # seconds since the last line


@pytest.fixture
async def service(site):
    async with push_service(site) as service:
        yield service


async def post(site, cookie, request, origin=None):
    headers = {"Origin": origin or site.url, "Cookie": f"paravia={cookie}"}
    async with aiohttp.request("POST", f"{site.url}/push", json=request, headers=headers) as reply:
        return await reply.json() if reply.ok else reply.status


async def subscribe(site, service, name):
    """Sign in with a new browser, subscribe, and close the page."""
    browser = await site.connect()
    await browser.log_in(name)
    device = service.device((await post(site, browser.cookie, "ask"))["key"])
    device.cookie = browser.cookie
    stored = await post(site, browser.cookie, device.subscription)
    assert stored["endpoint"] == device.subscription["endpoint"]
    await site.house.drop(browser)
    return device


async def reached(admin, name, *devices):
    await admin("test-alert", name)
    return [len(device.new()) for device in devices]


async def test_every_turn_of_a_short_clock_is_pushed_under_the_usual_rules(house, site, service):
    code, mover, away = await house.table("Ada", "Bruno", terms="clock=10m")
    await house.drop(away)
    phone = await subscribe(site, service, away.name)
    await house.wait(11)
    await mover.do("auto")
    await house.wait(0)
    (alert,) = phone.new()
    assert (alert["code"], alert["title"]) == (code, f"Your move at table {code}")
    assert mover.name in alert["body"]
    assert "type" not in alert["body"]
    assert 0 < alert["ttl"] <= house.record(code).turns[0].clock.runs_out - house.clock.now()

    async def next_turn(after):
        await away.do(f"resume {code}")
        await away.do("auto")
        await house.wait(after)
        await mover.do("auto")
        await house.wait(0)
        return len(phone.new())

    away = await house.returning(away.name)
    assert await next_turn(after=AWAY) == 1
    assert await next_turn(after=60) == 0  # they have typed lately, and now type again

    await house.drop(away)
    name, away = away.name, await site.connect(cookie=phone.cookie, link=code)
    await away.do("auto")
    await away.do(b'{"hidden": true}')  # so it is sent at once, though they have just played
    await mover.do("auto")
    await house.wait(0)
    assert len(phone.new()) == 1
    await away.do("alerts turns off")
    assert await next_turn(after=AWAY) == 0

    await mover.do(f"tell {name} {'👑' * 400}")
    await house.wait(0)
    assert "👑" * 400 in phone.new()[0]["body"]
    assert len(service.tokens) == 1


async def test_each_browser_is_told_once_and_a_gone_one_is_dropped(
    house, site, service, admin, log
):
    await house.drop(await house.newcomer("Ada"))
    oldest, *devices = [await subscribe(site, service, "Ada") for _ in range(MOST_BROWSERS + 1)]
    assert await reached(admin, "Ada", oldest, *devices) == [0, 1, 1, 1, 1, 1]

    _, busy, moved, *gone = devices
    service.redirect = oldest.subscription["endpoint"]
    for device, status in zip(devices, (201, 503, 307, 404, 410), strict=True):
        device.status, device.requests = status, 0
    await (await house.newcomer("Bruno")).do("tell Ada hello")
    await house.wait(20)
    busy.status = 201
    await house.wait(3600)
    assert [device.requests for device in (oldest, *devices)] == [0, 1, 3, 1, 1, 1]
    assert [len(device.new()) for device in devices] == [1, 1, 0, 0, 0]
    assert (await post(site, moved.cookie, "ask"))["endpoint"]
    assert not any([(await post(site, device.cookie, "ask"))["endpoint"] for device in gone])
    assert not any("token=" in line for line in (*log(), await admin("status")))

    await site.restart(**service.settings | {"alerts_push_hosts": ""})
    await (await house.returning("Ada")).do("alerts test")
    await house.wait(0)
    assert (busy.requests, house.hall.sender.given_up["push"]) == (3, 1)


async def test_a_slow_answer_holds_up_nobody_else(house, site, service):
    for name in ("Ada", "Bruno"):
        await house.drop(await house.newcomer(name))
    slow, quick = [await subscribe(site, service, name) for name in ("Ada", "Bruno")]
    service.stalled.add(slow)
    chiara = await house.newcomer("Chiara")
    for name in ("Ada", "Bruno"):
        await chiara.do(f"tell {name} hello")
    await eventually(lambda: quick.messages and slow.requests)
    assert not slow.messages
    service.answers.set()
    await house.wait(60)
    assert [len(device.new()) for device in (slow, quick)] == [1, 1]


async def test_it_ends_with_the_sign_in_and_outlasts_a_restore(house, site, service, admin):
    await house.drop(await house.newcomer("Ada"))
    kept, stopped, left = [await subscribe(site, service, "Ada") for _ in range(3)]
    backup = (await command(house.data, "backup")).strip()
    assert not (await post(site, stopped.cookie, "stop"))["endpoint"]
    (browser := await site.connect(cookie=left.cookie)).send("quit")
    await browser.closed()
    assert await reached(admin, "Ada", kept, stopped, left) == [1, 0, 0]

    for flags, expected in (((), [1, 0, 0]), (("--exact",), [1, 1, 1])):
        await house.stop()
        await command(house.data, "restore", backup, *flags)
        await site.restart(**service.settings)
        assert await reached(admin, "Ada", kept, stopped, left) == expected

    def count():
        return len(house.hall.alerts.of(house.hall.accounts.named("Ada")).browsers)

    await house.leap(BROWSER_SECONDS)
    assert count() == 0
    await subscribe(site, service, "Ada")
    await (await house.returning("Ada")).do("alerts forget")
    assert count() == 0
    await subscribe(site, service, "Ada")
    await admin("reset-password", "Ada")
    assert count() == 0


async def test_only_known_or_listed_services_are_taken(house, site, service):
    """These addresses go to the check alone."""
    for host in (
        *("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com"),
        *("web.push.apple.com", "wns2-par02p.notify.windows.com", "push.example.org"),
    ):
        assert house.hall.alerts.push.service_of(f"https://{host}/a:b?c=%2b") == f"https://{host}"
    for endpoint in (
        *("http://fcm.googleapis.com/a", "https://fcm.googleapis.com:8443/a", "", "/a"),
        *("https://fcm.googleapis.com.example.org/a", "https://fcm.googleapis.com@example.org/a"),
        *("https://example.org\\.push.apple.com/a", "https://example.org#.push.apple.com/a"),
        *("https://notpush.apple.com/a", "http://push.example.org/a", f"{service.url}0/a"),
        *("https://web.push.apple.com/a\r\nb", f"https://web.push.apple.com/{'a' * 2000}"),
    ):
        assert house.hall.alerts.push.service_of(endpoint) is None, endpoint

    ada = await site.newcomer("Ada")
    assert "push_needs_browser" in (await ada.do("alerts push")).codes
    good = service.device("").subscription
    for wrong in (
        {"endpoint": f"{site.url}/push"},
        {"keys": good["keys"] | {"auth": "é"}},
        {"keys": good["keys"] | {"p256dh": encoded(b"\4" + bytes(64))}},
    ):
        reply = await post(site, ada.cookie, good | wrong)
        assert (bool(reply["refusal"]), reply["endpoint"]) == (True, "")
    assert await post(site, ada.cookie, {"endpoint": 1}) == 400
    assert await post(site, ada.cookie, good, origin="https://example.org") == 403
    assert not (await post(site, "nobody", good))["key"]

    with pytest.raises(SettingsError, match="HTTPS"):
        await site.restart(alerts_push=True)
    await site.restart()
    assert not (await post(site, ada.cookie, good))["key"]


# Chromium's own `subscribe` would call Google.
STAND_IN = """
const stored = () => JSON.parse(localStorage.subscription ?? "null");
const unsubscribe = async () => delete localStorage.subscription;
const live = () => stored() && { ...stored(), toJSON: stored, unsubscribe };
PushManager.prototype.getSubscription = async () => live();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscription = JSON.stringify(await window.subscribe(applicationServerKey));
    return live();
};
"""
CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    // Only a real tap lets a worker focus a page, or wait for that.
    const click = new NotificationEvent("notificationclick", { notification });
    click.waitUntil = (work) => work.catch(() => {});
    dispatchEvent(click);
}"""


async def test_the_page_subscribes_and_its_worker_shows_one_alert_that_leads_to_the_table(
    house, service, visit
):
    code, mover, away = await house.table("Ada", "Bruno", terms="clock=2d")
    await house.drop(away)
    player, devices = await visit("/hall"), []
    page, context = player.page, player.page.context

    def new_device(key):
        devices.append(service.device(key))
        return devices[-1].subscription

    await context.expose_function("subscribe", new_device)
    await context.add_init_script(STAND_IN)
    await context.grant_permissions(["notifications"])
    await page.reload()
    await player.sign_in(away.name, PASSWORD)
    await page.goto(page.url.replace(player.address, "/hall"))
    await player.tab("Account")
    await player.tap("Notify me")
    await expect(player.button("Stop").first).to_be_visible()
    await player.check()

    await page.evaluate("delete localStorage.subscription")  # the browser has lost its address
    await page.reload()
    me = house.hall.accounts.named(away.name)
    await eventually(lambda: "%2b1" in house.hall.alerts.of(me).browsers[0].endpoint)
    await player.tab("Account")
    await player.unfold("Change your password")
    await player.field("Present password").fill(PASSWORD)
    await player.field("New password").fill(f"{PASSWORD}!")
    await player.tap("Change the password")
    await eventually(lambda: "%2b2" in str(house.hall.alerts.of(me).browsers))

    await page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    await house.wait(AWAY)
    async with page.expect_response("**/push"):
        await mover.do("auto")
    await house.wait(0)
    (alert,) = devices[2].new()
    (worker,) = context.service_workers
    tools, registrations = await context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    await tools.send("ServiceWorker.enable")
    await eventually(lambda: any(each["registrations"] for each in registrations))
    (known,) = next(filter(None, (each["registrations"] for each in registrations)))
    origin = known["scopeURL"].removesuffix("/static/")
    message = {"origin": origin, "registrationId": known["registrationId"]}
    message["data"] = json.dumps(alert)
    async with asyncio.timeout(2 * PATIENCE):
        await worker.evaluate(WATCH_NOTIFICATIONS)
        await tools.send("ServiceWorker.deliverPushMessage", message)
        (shown,) = await notifications(worker)  # and none of the page's own
        assert shown["title"] == alert["title"]
        await worker.evaluate(CLICK)
    await expect(page).to_have_url(re.compile(f"/t/{code}"))

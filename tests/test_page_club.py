"""Accounts, lobbies and nights, by tapping."""

import re
import subprocess

from playwright.async_api import expect

from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import Rsvp
from tests.support.client import PASSWORD
from tests.support.club import Club
from tests.support.page import LAPTOP
from tests.support.process import program
from tests.test_nights import reach_the_hour


async def test_the_entrance_suits_password_managers_and_explains_a_taken_name(house, visit):
    await house.newcomer("Ada")
    guest = await visit("/")
    await guest.unfold("I have an account")
    await expect(guest.field("Name")).to_have_attribute("autocomplete", "username")
    await expect(guest.field("Password")).to_have_attribute("autocomplete", "current-password")
    await guest.unfold("I have an account")
    await guest.unfold("Make an account")
    await expect(guest.field("Password")).to_have_attribute("autocomplete", "new-password")
    await guest.fill(Name="ada", Password=PASSWORD)
    await guest.tap("Sign up")
    await expect(guest.page.get_by_role("form", name="Sign up")).to_contain_text("Ada is taken")
    await guest.check()
    await guest.fill(Name="Adele", Title="lady")
    await guest.tap("Sign up")
    assert house.hall.accounts.find("Adele").profile.lady
    assert await guest.page.evaluate("document.cookie") == ""


async def test_an_owner_invites_by_qr_code_and_runs_the_table(site, house, visit, tmp_path):
    ada = await visit("/")
    await ada.sign_up("Ada")
    await ada.tap("Open", within="A table for friends")
    code = ada.address.removeprefix("/t/")
    await ada.unfold("QR code")
    await ada.page.get_by_role("img", name="QR code").screenshot(path=tmp_path / "qr.png")
    scan = program("zbarimg"), "--quiet", "--raw", "--nodbus", tmp_path / "qr.png"
    assert subprocess.check_output(scan, text=True).strip() == f"{site.url}/t/{code}"  # noqa: ASYNC221
    await ada.check()

    for name in ("Bruno", "Chiara"):
        await (await house.newcomer(name)).do(f"join {code}")
    await ada.tap("Remove", within="Chiara")
    await ada.answer("Yes")
    await ada.tap("Hard")
    await ada.tap("Start the game")
    assert {seat.name for seat in house.record(code).seats if seat.account} == {"Ada", "Bruno"}
    await ada.tab("More")
    await ada.tap("No", within="Watchers")
    await ada.tap("By key")
    await ada.answer("Yes")
    key = house.record(code).key
    await ada.tap("By key")
    await ada.check()
    await ada.answer("No")
    assert house.record(code).key == key
    assert ada.address == f"/t/{code}-{house.record(code).key}#more"
    await ada.unfold("Clock")
    await ada.fill(Everyone="300s")
    await ada.tap("Set the clock")
    await ada.tap("Pause")
    await ada.check()
    record = house.record(code)
    assert (record.status, record.terms.clock, record.terms.watchers) == (Status.PAUSED, 300, False)
    await ada.tap("Unpause")
    assert house.record(code).status is Status.PLAYING


async def test_a_night_is_founded_in_the_browsers_zone_and_run_by_tapping(house, visit):
    ada = await visit("/", timezone_id="America/New_York")
    await ada.sign_up("Ada")
    await ada.tab("Club")
    await ada.unfold("Found a game night")
    await ada.fill(Its_name="Friday 13", Adjourn_after="22:30")
    await ada.check()
    await ada.tap("Found the night")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Ada"))
    assert (night.name, night.terms.zone, night.hour) == ("Friday 13", "America/New_York", "20:00")
    await ada.check()

    bruno = await visit(f"/t/{night.code}", LAPTOP, timezone_id="Europe/Rome")
    await bruno.sign_up("Bruno")
    await expect(bruno.page.get_by_role("heading", level=2).first).to_contain_text("02:00")
    await bruno.tap("I will watch")
    await expect(ada.page.get_by_role("group", name="Watching: 1")).to_contain_text("Bruno")

    await ada.tab("More")
    await ada.unfold("Settings of future tables")
    await ada.tap("Clear: Adjourn after")
    await ada.tap("Keep the settings")
    assert (night.terms.until, house.hall.nights.find(night.code).terms.until) == ("22:30", None)
    await ada.unfold("Write to all members")
    await ada.fill(Message="Bring wine; and cheese")
    await ada.tap("Send")
    await expect(bruno.page.get_by_role("log", name="Talk")).to_contain_text("wine; and cheese")
    await ada.unfold("Move the next date")
    await ada.fill(Time="21:30")
    await ada.tap("Move it")
    await expect(bruno.page.get_by_role("heading", level=2).first).to_contain_text("03:30")
    await bruno.check()
    await bruno.tap("I will play")
    await ada.unfold("Call off a date")
    await ada.tap("Call it off")
    await ada.agree()
    await ada.tap("Restore")
    await ada.unfold("Hand the night over")
    await ada.tap("Hand it over")
    await ada.agree()
    night = house.hall.nights.find(night.code)
    assert (night.member(night.organiser).name, night.members[1].rsvp) == ("Bruno", Rsvp.YES)


async def test_a_latecomer_is_given_a_realm_by_tapping(house, visit):
    club = await Club().gather(house, "bots=1")
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    await house.wait(20)
    (table,) = house.hall.tables.of(house.hall.accounts.named("Ada"))
    owner = await visit("/")
    await owner.sign_in(table.seats[table.seat_of(table.owner)].name)
    dino = await visit(f"/t/{club.code}")
    await dino.sign_up("Dino")
    await dino.check()
    await dino.button("Ask").first.click()
    await expect(owner.region("Awaiting you")).to_contain_text("Dino")
    await owner.check()
    await owner.tap("Refuse")
    await dino.settle()
    await dino.button("Ask").first.click()
    await expect(owner.button("Admit")).to_be_visible()
    await owner.tap("Hall")
    await owner.tap("Go", within="Club")
    await owner.tap("Admit")
    await expect(dino.region("Board")).to_be_visible()
    await expect(owner.button("Refuse")).to_have_count(0)
    assert "Dino" in [seat.name for seat in house.record(table.code).seats]


async def give_password(visitor):
    await visitor.page.get_by_role("dialog").locator("input").fill(PASSWORD)
    await visitor.answer("Go on")


async def test_alerts_the_inbox_a_holiday_and_the_account(site, house, visit, mail, ntfy):
    await site.restart(alerts_email=mail.url, alerts_ntfy=ntfy.url)
    await house.drop(await house.newcomer("Ada"))
    await (await house.newcomer("Bruno")).do("tell Ada Bring the wine.")
    ada = await visit("/")
    await ada.sign_in("Ada")
    await ada.check()
    await ada.region("Notice").get_by_role("button", name="Read").click()
    await expect(ada.page.get_by_text("Bring the wine.").filter(visible=True).first).to_be_visible()
    await ada.check()

    await ada.tab("Account")
    await ada.tap("Set up")
    await give_password(ada)
    await expect(ada.region("Sheet").get_by_role("link").first).to_contain_text("ntfy://")
    await ada.check()
    await ada.tap("Close")
    await ada.unfold("By mail")
    await ada.fill(Mail_address="ada@example.org")
    await ada.tap("Mail me a code")
    await give_password(ada)
    await house.wait(0)
    await ada.fill(Code=mail.code())
    await ada.tap("Confirm the address")
    await expect(ada.button("On", within="Alerts by mail")).to_be_visible()
    await ada.unfold("Go on holiday")
    await ada.fill(Last_day="2027-01-20")
    await ada.tap("Take these days")
    await ada.check()
    await ada.tap("I am back")
    await ada.unfold("SSH keys and bots")
    await ada.tap("New token")
    await give_password(ada)
    await ada.page.clock.fast_forward("01:00")
    await expect(ada.region("Notice")).to_contain_text("Token: ")
    await ada.unfold("Change your password")
    await expect(ada.field("Name")).not_to_be_editable()
    await ada.fill(Present_password=PASSWORD, New_password="another one")
    await ada.field("Keep my address").check()
    await ada.tap("Change the password")
    await expect(ada.region("Notice")).to_contain_text("other browser")
    await ada.tap("Sign out")

    await ada.unfold("I have an account")
    await ada.unfold("I have forgotten")
    await ada.fill(Your_name_or_mail_address="ada@example.org")
    await ada.tap("Mail me a code")
    await house.wait(0)
    await ada.check()
    for text in (mail.code(), "a third one", "a third one"):
        await ada.page.get_by_role("dialog").locator("input").fill(text)
        await ada.answer("Go on")
    await ada.tab("Account")
    await ada.tap("Delete the account")
    await ada.check()
    await ada.agree()
    await ada.page.get_by_role("dialog").locator("input").fill("a third one")
    await ada.page.keyboard.press("Enter")
    await ada.answer("Come back in")
    await expect(ada.button("Play now")).to_be_visible()
    assert house.hall.accounts.find("Ada") is None


async def test_a_private_message_is_answered_in_private_by_its_button(house, visit):
    bruno, carla = await house.newcomer("Bruno"), await house.newcomer("Carla")
    ada = await visit("/")
    await ada.sign_up("Ada")
    await bruno.do("tell Ada shall we raid Carla?")
    await expect(ada.region("Notice")).to_contain_text("shall we raid Carla?")
    await ada.tab("Talk")
    await expect(ada.field("Say something")).to_have_accessible_description(re.compile("the hall"))
    await ada.check()
    await ada.page.get_by_role("log", name="Talk").get_by_role("button", name="Reply").click()
    await ada.fill(Message="tonight; at dusk")
    await ada.answer("Go on")
    assert "at dusk" in (await bruno.heard()).text_of("private_remark")
    assert await carla.heard() == ""


async def test_an_offered_seat_is_taken_by_its_button(house, visit):
    code, bruno = await house.table("Bruno", terms="private", start=False)
    ada = await visit("/")
    await ada.sign_up("Ada")
    await bruno.do("invite Ada")
    await expect(ada.button("Decline")).to_be_visible()
    await ada.page.reload()
    await ada.check()
    await ada.tap("Accept")
    assert len(house.record(code).players) == 2

    await ada.tab("More")
    await ada.tap("Give up your seat")
    await ada.answer("Yes")
    await ada.page.go_back()
    await expect(ada.page.get_by_text("1 of 6 seats taken ·")).to_be_visible()
    await ada.tab("Table")
    await expect(ada.button("Sit down")).to_be_visible()
    assert len(house.record(code).players) == 1

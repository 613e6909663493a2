"""A monthly night, its remarks and its rounds, by tapping."""

from playwright.async_api import expect

from paravia_server.hall.timing.repeats import LAST, Repeat
from tests.support.house import play_to_the_end
from tests.test_nights import reach_the_hour


async def test_a_monthly_night_is_run_to_its_winner_by_tapping(house, site, mail, visit):
    await site.restart(alerts_email=mail.url)
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await ada.do("night new Club fri 20:00 UTC years=1")
    (code,) = (night.code for night in house.hall.nights.listed(1))
    await bruno.do(f"night join {code}; rsvp yes, 30 minutes late")
    phone = await visit(f"/t/{code}")
    await phone.sign_in("Ada")
    page, room = phone.page, phone.region("Night")
    await expect(room.get_by_text("30 minutes late")).to_be_visible()
    await expect(room.get_by_role("button", name="Set up")).to_be_visible()
    await phone.tab("More")
    await phone.unfold("Change the standing date")
    await phone.fill(How_often="last")
    await phone.tap("Change it")
    await phone.tab("Night")
    await phone.unfold("Answer with a remark")
    await phone.fill(Answer="maybe", Remark="if the train is on time")
    await phone.tap("Send the answer")
    night = house.hall.nights.find(code)
    assert (night.repeat, night.members[0].remark) == (Repeat(nth=LAST), "if the train is on time")

    await reach_the_hour(house, code)
    await expect(room.get_by_text("Seating in 10 minutes")).to_be_visible()
    await house.wait(65)
    await page.clock.fast_forward(5000)
    await expect(room.get_by_text("Seating in 8 minutes 55 seconds")).to_be_visible()
    await phone.tap("Seat the tables now")
    await play_to_the_end(ada, bruno)
    await expect(phone.button("Leaders together")).to_be_visible()
    await phone.tap("Leaders together")
    await bruno.do("rsvp yes")
    await expect(phone.button("I will sit out")).to_be_visible()
    await phone.check()
    await phone.tap("Seat the tables now")
    await play_to_the_end(ada, bruno)
    await phone.tap("End the evening")
    await phone.tap("Yes")
    await expect(page.get_by_text("The evening goes to").first).to_be_visible()
    assert len(house.hall.nights.find(code).evenings_won) == 1

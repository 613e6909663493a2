"""What a turn shows on a small screen, and what can be done without knowing a command."""

from itertools import chain, product

import pytest
from playwright.async_api import expect

from paravia_protocol.blocks import Page, Prose
from paravia_protocol.controls import Field
from paravia_protocol.terminal.capabilities import Capabilities
from paravia_protocol.terminal.layout import lines_of
from paravia_server.screens import clocks
from paravia_server.screens.presenter import presenter_for
from tests.support.annals import played, presenter
from tests.support.intrigue import TO_THE_COUNCIL, seated, to_the_first_council

# This lists the words of a map over which a march or a peace is drawn.
CROSSED = """(map) => [...map.querySelectorAll("text")].filter((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return [...map.querySelectorAll(".trail, .peace:not(.sample)")].some((road) => {
        for (let along = 0; along < road.getTotalLength(); along += 2) {
            const { x, y } = road.getPointAtLength(along).matrixTransform(road.getScreenCTM());
            if (left < x && x < right && top < y && y < bottom) return true;
        }
    });
}).map((text) => text.textContent)"""
# This draws every march and peace that six cities can have, on the board and at the council.
BUSIEST_MAPS = """async () => {
    const { CitiesMap } = await import("/static/cities.js");
    const seats = [0, 1, 2, 3, 4, 5];
    const pairs = [null, ...seats].flatMap((a) => seats.filter((b) => b !== a).map((b) => [a, b]));
    const scene = {
        cities: seats.map(() => ["Santa Paravia", "Massimilianowwww", true, 30, 200, ["marsh"]]),
        peaces: pairs.filter(([a]) => a !== null),
        marches: pairs.map((pair) => ["aid", ...pair]),
        band: 500, year: 1405, sealed: [], sieges: [],
    };
    const maps = [false, true].map((isCouncil) => new CitiesMap(scene, { isCouncil }).element);
    document.body.replaceChildren(...maps);
}"""


async def test_the_realm_and_the_open_folds_question_are_in_view(house, visit):
    table, terminal, bruno = await seated(house, "Ada", "Bruno", terms="clock=off")
    await to_the_first_council(table, terminal, bruno)
    await bruno.do(TO_THE_COUNCIL)
    ada = await visit("/")
    await ada.sign_in("Ada")
    question = ada.region("Realm").get_by_role("heading")
    for fold, asked in (("Sell land", "land will you sell"), ("Feed", "feed the city")):
        await ada.tap(fold)
        await expect(question).to_contain_text(asked)
    for step in ("Feed the city", "Collect the taxes", "Go to the council"):
        await expect(ada.region("Realm").get_by_role("img")).to_be_in_viewport(ratio=0.9)
        await ada.tap(step)
        await ada.agree()

    await ada.page.evaluate(BUSIEST_MAPS)
    maps = await ada.page.locator(".cities").all()
    assert [await each.evaluate(CROSSED) for each in maps] == [[], []]


@pytest.mark.parametrize("terms", ["standard bots=1", "intrigue bots=1", "hamurabi"])
async def test_the_pages_plan_plays_a_whole_year(house, terms):
    code, ada = await house.table("Ada", terms=terms)
    await house.wait(0)
    await ada.do("set questions off")
    table = house.hall.tables.find(code)
    parts = presenter_for(table.record.terms).plan_parts()
    line = " ".join(p.words.format(p.value) if isinstance(p, Field) else p for p in parts)
    assert "plan" in (await ada.do(f"plan {line}")).codes
    (before,) = table.record.turns
    await ada.do("go")
    await house.wait(0)
    assert before.number not in [turn.number for turn in table.record.turns]


async def test_the_policy_names_the_pages_socket_for_safari_15(site):
    _, headers, _ = await site.get("/", **{"X-Forwarded-Host": "a; script-src *"})
    own = f"127.0.0.1:{site.port}"
    assert headers["Content-Security-Policy"].endswith(f"connect-src 'self' ws://{own} wss://{own}")


async def test_an_invitation_keeps_its_button_in_the_inbox_and_a_copy_of_its_words_has_none(house):
    code, ada = await house.table("Ada", terms="bots=1")
    await house.drop(await house.newcomer("Bruno"))
    await ada.do("invite Bruno")
    await ada.do(f'tell Bruno Come to my table. Type "watch {code}".')
    said = await (await house.returning("Bruno")).do("inbox all")
    offers = [block.offer.command for block in said.of_kind(Prose) if block.code == "message"]
    assert offers == [f"watch {code}", "tell Ada"]


async def test_a_lobby_obeys_plain_words_about_bots_and_the_clock(house):
    code, ada = await house.table("Ada", terms="clock=2m", start=False)
    assert "bad_count" in (await ada.do("add 9 bots")).codes
    for line in ("add 2 bots", "add two hard bots", "add a bot?", "no clock"):
        await ada.do(line)
    record = house.record(code)
    assert [seat.strength for seat in record.seats] == [None, "normal", "normal", "hard", "hard"]
    assert not record.terms.clock


def test_every_reckoning_of_six_fits_a_terminal_of_24_rows():
    moves = played(0)
    for move, seat in product(moves, range(6)):
        beats = presenter(moves, move.view).beats([move], seat, False)
        blank, *lines = lines_of(Page(*chain(*beats)), Capabilities())
        assert not blank
        assert len(lines) <= 20  # beside the title, the foot, the choices and the prompt


@pytest.mark.parametrize("seconds", [600, 5 * 3600, 3 * 86_400])
async def test_the_page_counts_the_clock_down_from_the_servers_time(house, visit, seconds):
    table, *players = await seated(house, "Ada", "Bruno", terms=f"clock={seconds}s")
    await house.wait(90)
    ada = await visit("/")
    await ada.sign_in("Ada")
    clock, timer = (
        table.public.turns[table.record.seat_of(house.session("Ada").me.id)].clock,
        ada.page.get_by_role("timer"),
    )
    left = clock.remaining(house.clock.now())

    async def shows(remaining):
        await expect(timer).to_have_text(clocks.face(remaining))

    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 1"))
    await ada.page.evaluate("dispatchEvent(new Event('online'))")  # so it asks for the time
    await shows(left)
    await ada.page.clock.run_for(2500)
    await shows(left - 2.5)
    owner = next(p for p in players if house.session(p.name).me.id == table.record.owner)
    await owner.do("pause")
    await shows(left)
    await ada.page.clock.run_for(2500)
    await shows(left)

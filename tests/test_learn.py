"""The guided reign: it can be completed, takes any order, tells the truth, and leaves no trace."""

import random
import re

from playwright.async_api import expect

from paravia_protocol.blocks import Choices
from paravia_rules.santa_paravia import events
from paravia_rules.santa_paravia.intrigue.orders import Raid
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL, Stance
from paravia_server.games.santa_paravia.intrigue.lesson.scenario import LESSON, on_dice
from paravia_server.games.santa_paravia.intrigue.lesson.steps import Topic
from paravia_server.hall.tables.duties import SCENARIO_LIFE
from paravia_server.screens.places import Place
from paravia_server.shell.entry.login import SCENARIO_RETURN
from paravia_server.shell.panels import Panels
from tests.support import lesson
from tests.support.house import figures
from tests.test_panels import controls, line_of
from tests.test_tapping import TYPING, shown

WILD = (
    *("feed 30%", "feed 400%", "release max", "sell grain max", "buy grain max", "sell land max"),
    *("buy land 4000", "buy land max", "customs 100", "sales 0", "customs 0; sales 0; income 0"),
    *("justice 4", "justice 1", "build soldiers max", "build market max", "build mill 1", "again"),
    *("raid Bertoldo", "aid Smeraldina", "guard", "bid max", "bid 0", "bribe max Bertoldo", "undo"),
    *("give Bertoldo 50", "offer Smeraldina aid for peace", "offer Bertoldo 900 for peace"),
    *("accept", "decline", "done", "done", "advice", "auto", "learn", "sing", "finish", "public"),
)


async def learner(house, line="learn"):
    await (ada := await house.newcomer("Ada")).do(line)
    return ada, house.session("Ada")


async def to_the_end(player):
    while player.to_move:
        said = await player.do("1")
    return said


async def test_the_suggestions_teach_every_topic_and_win_a_title(house):
    await house.newcomer("Ada")
    ada = house.hall.accounts.find("Ada")
    table, steps = await lesson.follow(house.hall, ada, LESSON)
    seat, last = table.record.seat_of(ada.id), table.view.reckoning
    assert [*dict.fromkeys(step.topic for step in steps)] == [*Topic]
    assert table.view.cities[seat].realm.rank > 1
    assert last.year == FIRST_COUNCIL
    assert last.cities[seat].stance is Stance.RAID
    assert last.sale.bids
    assert any(seat in deal.seats for deal in last.deals)


async def test_it_needs_no_lucky_dice(house):
    await house.newcomer("Ada")
    ada, titles = house.hall.accounts.find("Ada"), 0
    for number in range(4):
        table, steps = await lesson.follow(house.hall, ada, on_dice(number))
        assert {step.topic for step in steps} == {*Topic}
        titles += table.view.cities[table.record.seat_of(ada.id)].realm.rank > 1
    assert titles > 2


async def test_after_wild_orders_there_is_always_a_step_that_can_be_taken(house):
    ada, session = await learner(house, "set questions off")
    luck = random.Random(1)
    for _ in range(4):
        await ada.do("learn again")
        while session.room.place is Place.TURN:
            if session.question:
                await ada.do("")
                continue
            realm = Panels(session).current().tabs[0]
            assert not [text for text in shown(realm) if TYPING.search(text)]
            offered = [line_of(control) for control in controls(realm.dock)]
            offered += [choice.command for choice in session.room.choices().choices[:-1]]
            if (roll := luck.random()) < 0.15:
                table = session.room.table
                step = lesson.step_at(table, session.me)
                assert not (await lesson.give(table, session.me, step.orders)).stop, step
            else:
                await ada.do(luck.choice(offered if roll < 0.35 else WILD))
        assert "lesson_over" in (await ada.do("")).codes


async def test_each_step_tells_what_came_of_the_learners_own_choice(house):
    ada, session = await learner(house)
    room = session.room

    async def outcome(line):
        await ada.do(line)
        return figures(room.presenter.step.outcome)

    def own(kind):
        return [event for event in house.events(room.code, kind) if event.seat == room.seat]

    room.table.history = lambda: room.table.journal.moves(0)  # with its secrets
    fed, share, _, bare = await outcome("feed 115%")
    assert fed == 115
    assert share > bare
    taxed, fewer, before, _ = await outcome("customs 60")
    assert (taxed > before, fewer < share) == (True, True)
    assert (await outcome("done"))[0] == taxed == own(events.Collected)[0].revenue
    points = room.presenter.ledger().points
    assert await outcome("build market") == [1, room.presenter.ledger().points - points]
    settlers = await outcome("done")
    came = [city.arrivals.serfs for city in room.view.reckoning.cities]
    assert settlers == [came.pop(room.seat), *came]


async def test_it_is_taken_up_after_leaving_or_a_restart_and_can_be_begun_again(house):
    ada, session = await learner(house, "learn; feed 100%")
    code, step = session.room.code, session.room.presenter.step
    await ada.do("leave")
    assert "lesson_resumed" in (await ada.do("learn")).codes
    await house.restart()
    ada = await house.returning("Ada")
    session = house.session("Ada")
    assert (session.room.code, session.room.presenter.step) == (code, step)
    await ada.do("learn again")
    assert session.room.presenter.step.topic is Topic.BREAD
    assert [record.code for record in house.hall.tables.of(session.me)] == [session.room.code]
    assert (room := session.room).record.seed == house.record(code).seed
    await house.leap(SCENARIO_RETURN)
    await house.drop(ada)
    assert (await house.returning("Ada")).prompt == "hall> "
    await house.leap(SCENARIO_LIFE)
    assert house.record(room.code).ended


async def test_it_is_closed_to_others_counts_for_nothing_and_ends_with_a_real_game(house):
    ada, session = await learner(house)
    bruno, code = await house.newcomer("Bruno"), session.room.code
    for line in "public", "gallery open", "substitute Bertoldo Bruno":
        assert "fixed_terms" in (await ada.do(line)).codes
    assert "no_tables" in (await bruno.do("tables")).codes
    assert "no_watchers" in (await bruno.do(f"watch {code}")).codes
    assert "started" in (await bruno.do(f"join {code}")).codes
    offered = (await to_the_end(ada)).of_kind(Choices)[-1].choices
    assert [choice.command for choice in offered[:2]] == ["play intrigue", "new intrigue"]
    assert house.hall.tables.to_replay(session.me) == []
    assert house.hall.careers.tally(session.me, session.me) == []
    await ada.do("1")
    assert (session.room.place, session.room.record.terms.counts) == (Place.TURN, True)


async def test_it_is_offered_once_to_each_newcomer_who_has_not_found_it(house):
    ada, guest, pupil = [await house.connect() for _ in range(3)]
    assert "lesson_offered" in (await ada.sign_up("Ada")).codes
    assert "lesson_offered" not in (await ada.do("hamurabi; leave")).codes
    assert "lesson_offered" not in (await house.returning("Ada")).greeting.codes
    await guest.do("play")
    assert "lesson_offered" in (await guest.do("leave")).codes
    await pupil.do("learn")
    assert "lesson_offered" not in (await pupil.do("leave")).codes

    late = await house.connect()
    word = re.search(r'password\s"(\w+)"', await late.do("play"))[1]
    for expected in (True, False):  # their first connection never reached the hall
        await house.restart()
        await (late := await house.connect()).log_in("Guest4", word)
        assert ("lesson_offered" in (await late.do("leave")).codes) is expected


async def test_a_phone_goes_from_the_entrance_to_a_real_game_by_taps(house, visit):
    ada = await visit("/")
    realm, seen = ada.region("Realm"), set()
    await ada.page.locator('[data-command$="learn"]').click()
    await expect(realm).to_be_visible()
    await ada.settle()
    (session,) = house.hall.presence.everyone
    while session.room.place is Place.TURN:
        step = session.room.presenter.step
        seen.add(step.topic)
        await expect(realm.get_by_text(step.teaching)).to_be_in_viewport(ratio=1)
        if isinstance(order := step.orders[0], Raid):
            await ada.choose_city(session.room.record.seats[order.seat].name)
            await ada.tap("Raid")
        else:
            await realm.locator(".dock :is(.strong, [type=submit])").click()
            await ada.settle()
    assert seen == {*Topic}
    await ada.tap("Close")
    await ada.check()
    await ada.tap("Play a real game")
    assert session.room.record.terms.counts


async def test_the_lessons_own_dice_are_kind_to_one_who_follows_it(house):
    await house.newcomer("Ada")
    ada = house.hall.accounts.find("Ada")
    table, _ = await lesson.follow(house.hall, ada, LESSON)
    assert lesson.fortunes(table, ada) == ["title", "raid", "bid", "deal", "safety", "win"]

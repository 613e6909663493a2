"""Nobody is seated unasked, and a result counts only for those who played it."""

import pytest

from paravia_server.hall.records.game import Status
from tests.support import intrigue
from tests.support.club import Club, offered
from tests.support.house import mover_among, play_to_the_end
from tests.test_results import NEWCOMER, leader, ratings, wins


def account(house, name):
    return house.hall.accounts.named(name)


def seats_of(house, name):
    return [record.code for record in house.hall.tables.of(account(house, name))]


def points(club):
    return {score.name: score.points for score in club.house.hall.scores.season(club.code, 1)}


async def agree(player, line):
    """Type a line, and say yes to its question."""
    await player.do(line)
    assert player.prompt.endswith("[y/N] ")
    return await player.do("y")


async def behind(house, terms=""):
    """Return a game at Ada's table, in which Bruno has just taken the lead."""
    code, ada, bruno = await house.table("Ada", "Bruno", terms=terms, start=False)
    for player in (ada, bruno):
        await player.do("set questions off")
    await ada.do("start")
    for _ in range(10):
        await play_idly(ada, bruno)
        if leader(house, code) == "Bruno":
            return code, ada, bruno
    raise AssertionError("Bruno did not take the lead")


async def play_idly(idle, keen):
    """Play a year in which one ruler only feeds the city, and the other has the adviser."""
    for _ in range(2):
        mover = await mover_among([idle, keen])
        await mover.do("auto" if mover is keen else "feed 100%; done; done")


async def overtake_the_regent(house, code, ada):
    for _ in range(80):
        await ada.heard()
        if ada.to_move and leader(house, code) == "Ada":
            return
        await (ada.do("auto") if ada.to_move else house.wait(4))
    raise AssertionError("Ada did not take the lead")


@pytest.fixture
async def finished(house):
    code, ada, bruno = await behind(house)
    await agree(ada, "private; finish")
    await ada.do("set questions on")
    await bruno.heard()
    return code, ada, bruno


@pytest.mark.parametrize("answer", ["accept", "accept ada", "rematch", "join {code}"])
async def test_a_rematch_is_offered_and_taken_with_a_yes(house, finished, answer):
    _, ada, bruno = finished
    code = await ada.open_table("rematch")
    assert offered(await bruno.heard()) == [f"accept {code}", f"decline {code}"]
    assert seats_of(house, "Bruno") == []
    await bruno.do(answer.format(code=code))
    assert (seats_of(house, "Bruno"), house.record(code).offers) == ([code], ())


async def test_an_offer_outlasts_a_restart_and_can_be_declined(house, finished):
    code = await finished[1].open_table("rematch")
    await house.restart()
    ada, bruno = await house.returning("Ada"), await house.returning("Bruno")
    assert code in bruno.greeting.text_of("offer")
    await ada.do(f"resume {code}")
    await bruno.do("decline")
    assert "offer_declined" in (await ada.heard()).codes
    assert "no_offer" in (await bruno.do("accept")).codes


async def test_rematches_without_a_player_bring_them_no_seat_rating_or_mail(house, finished, mail):
    before = ratings(house)
    await house.restart(alerts_email=mail.url)
    ada, bruno = await house.returning("Ada"), await house.returning("Bruno")
    await mail.confirm(house, bruno, "bruno@example.org")
    await house.drop(bruno)
    await house.leap(60)
    await ada.do("rematch; clock 5s")
    assert "Bruno" in (await ada.do("start")).text_of("confirm_start")
    await ada.do("y")
    await ada.do("auto; auto")
    await agree(ada, "finish")
    await house.wait(600)
    assert (ratings(house), seats_of(house, "Bruno"), mail.new()) == (before, [], [])
    assert "offer" not in (await house.returning("Bruno")).greeting.codes


async def test_the_offers_of_someone_ignored_are_not_shown(house, finished):
    _, ada, bruno = finished
    await bruno.do("ignore Ada")
    await ada.do("rematch; invite Bruno")
    assert await bruno.heard() == ""
    assert "offer" not in (await bruno.do("leave")).codes
    assert "no_offer" in (await bruno.do("accept")).codes


async def test_of_two_offers_the_player_is_asked_which(house):
    ada, bruno, carla = [await house.newcomer(name) for name in ("Ada", "Bruno", "Carla")]
    codes = [await owner.open_table("new; invite Carla") for owner in (ada, bruno)]
    assert "question" in (await carla.do("accept")).codes
    await carla.do(codes[0])
    assert seats_of(house, "Carla") == codes[:1]


@pytest.mark.parametrize("lines", [[], ["accept"], ["accept", "auto"]])
async def test_a_computers_ruined_realm_gives_nobody_a_rating(house, lines):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    code = await ada.open_table("play bots=1 strength=easy")
    await ada.do("; ".join(["auto"] * 6))
    await ada.do("substitute Bertoldo Bruno")
    assert seats_of(house, "Bruno") == []
    for line in lines:
        await bruno.do(line)
        await ada.do("auto")
    await agree(ada, "finish")
    assert house.record(code).ended
    absent = account(house, "Bruno")
    assert (ratings(house), house.hall.careers.tally(absent, absent)) == ({}, [])


async def test_a_player_who_gave_no_order_is_not_beaten(house):
    code, ada, bruno = await house.table("Ada", "Bruno", terms="clock=2d", start=False)
    await house.drop(bruno)
    await ada.do("clock 5s; start")
    for _ in range(8):
        await ada.heard()
        await (ada.do("auto") if ada.to_move else house.wait(15))
    assert house.record(code).turns[0].round > 2
    assert "no_winner" in (await agree(ada, "finish")).codes
    assert (ratings(house), wins(house, "Ada")) == ({}, 0)


@pytest.mark.parametrize(
    ("terms", "while_here", "once_gone"),
    [
        ("", "", "kick Bruno"),
        ("clock=2d", "", "clock 5s"),
        ("clock=off", "", "clock 5s"),
        ("", "pause", "unpause"),
        ("", "adjourn", "reopen; unpause"),
    ],
)
async def test_going_on_without_a_leader_does_not_beat_them(house, terms, while_here, once_gone):
    code, ada, bruno = await behind(house, terms)
    await ada.do(while_here)
    await house.drop(bruno)
    await ada.do(once_gone)
    await overtake_the_regent(house, code, ada)
    await ada.do("invite Bruno")
    await agree(ada, "finish")
    assert ratings(house)["Ada"] < NEWCOMER < ratings(house)["Bruno"]
    assert (wins(house, "Ada"), wins(house, "Bruno")) == (0, 1)


@pytest.mark.parametrize(("by_ada", "by_bruno"), [("clock 10s", ""), ("kick Bruno", "accept")])
async def test_a_player_who_makes_up_the_missed_turns_is_rated_by_the_end(house, by_ada, by_bruno):
    code, ada, bruno = await behind(house)
    await house.drop(bruno)
    await ada.do(by_ada)
    await overtake_the_regent(house, code, ada)
    await ada.do("invite Bruno")
    bruno = await house.returning("Bruno")
    await bruno.do(by_bruno)
    for _ in range(house.record(code).departures[0].missed):
        assert house.record(code).departures[0].stands
        await play_idly(bruno, ada)
    await agree(ada, "finish")
    assert ratings(house)["Bruno"] < NEWCOMER < ratings(house)["Ada"]


async def test_a_leader_who_simply_leaves_does_not_keep_the_lead(house):
    code, ada, bruno = await behind(house)
    await house.drop(bruno)
    await overtake_the_regent(house, code, ada)
    await agree(ada, "finish")
    assert ratings(house)["Bruno"] < NEWCOMER < ratings(house)["Ada"]


async def test_a_seat_that_is_being_played_is_not_given_away(house):
    code, ada, bruno = await behind(house)
    carla = await house.newcomer("Carla")
    assert "seat_in_use" in (await ada.do("substitute Bruno Carla")).codes
    await house.drop(bruno)
    await ada.do("substitute Bruno Carla")
    await house.returning("Bruno")
    assert "seat_in_use" in (await carla.do("accept")).codes
    assert seats_of(house, "Bruno") == [code]


@pytest.mark.parametrize("council", ["bribe 7 Ada; raid Ada", "bribe 7 Ada; raid Ada; done"])
async def test_a_new_holder_never_sees_or_changes_a_year_that_was_begun(house, council):
    table, ada, bruno, _ = await intrigue.in_council(house, "Ada", "Bruno", "Chiara")
    await bruno.do(council)
    at, secret = intrigue.seat(table, bruno), intrigue.own(table, bruno)
    await house.drop(bruno)
    dario = await house.newcomer("Dario")
    await ada.do("substitute Bruno Dario")
    await dario.do("accept")
    assert "sealed_by_another" in (await dario.do("council")).codes
    assert table.view_for(at).own is None
    assert table.draft().state.own_years[at] == secret
    await play_one_year(table, ada, _)
    await dario.heard()
    assert dario.to_move
    seen = [*table.since_last_turn(at).past.entries, *table.since_last_turn(at).present]
    assert [entry for entry in seen if entry.order] == []
    assert "Dario" in (await (await house.returning("Bruno")).do("inbox")).text_of("message")


async def play_one_year(table, *players):
    for player in players:
        await player.do("auto")
    await table.catch_up()


@pytest.fixture
async def evening(house):
    """Return a night's game of six years so far, which Bruno leads and in which Ada is last."""
    club = await Club().gather(house)
    await club.chiara.do("rsvp no")
    await house.leap(club.night.starts - house.clock.now())
    for player in club.players:
        await player.do("set questions off")
    await club.ada.do("start")
    for _ in range(6):
        await play_idly(club.ada, club.bruno)
    return club


async def test_a_nights_points_go_to_whoever_earned_them(house, evening):
    ada, chiara = evening.ada, evening.chiara
    await ada.do("kick Bruno; substitute Ada Chiara")
    await chiara.do("accept")
    assert "bad_seat" in (await chiara.do("substitute Bruno Ada")).codes
    await chiara.do("auto")
    await agree(chiara, "finish")
    assert points(evening) == {"Bruno": 10, "Ada": 1}


async def test_a_latecomer_scores_for_playing_most_of_the_game(house):
    club = await Club().gather(house, "bots=1 years=6")
    await house.drop(club.chiara)
    await house.leap(club.night.starts - house.clock.now())
    await club.ada.do("start")
    for _ in range(2):
        await (await mover_among([club.ada, club.bruno])).do("auto")
    chiara = await house.returning("Chiara")
    await chiara.do("night take Fiammetta")
    await club.ada.do("night admit Chiara")
    await play_to_the_end(club.ada, club.bruno, chiara)
    assert sorted(points(club).values()) == [1, 5.5, 10]
    assert ratings(house).keys() == {"Ada", "Bruno"}


async def test_a_removed_member_scores_only_for_the_game_that_they_began_as_one(house, evening):
    ada, bruno = evening.ada, evening.bruno
    await ada.do("owner Bruno; night remove Bruno")
    await agree(bruno, "finish")
    assert points(evening) == {"Ada": 1, "Bruno": 10}
    assert house.record(await bruno.open_table("rematch")).night is None


async def test_a_run_of_rematches_does_not_grow_a_nights_work(house, evening, monkeypatch):
    for _ in range(6):
        await agree(evening.ada, "finish")
        await evening.ada.do("rematch; start")
    found, find = [], house.hall.repository.find
    monkeypatch.setattr(house.hall.repository, "find", lambda c: found.append(c) or find(c))
    await evening.chiara.do("night")
    assert len(set(found)) == 2


async def test_a_deleted_account_gains_no_result(house, admin):
    _, ada, bruno = await behind(house)
    gone = account(house, "Bruno")
    await house.drop(bruno)
    await admin("delete-account", "Bruno")
    await agree(ada, "finish")
    rows = house.server.store.database.rows
    for table in ("results", "ratings", "feats"):
        assert rows(f"SELECT * FROM {table} WHERE account = ?", gone.id) == []
    assert ratings(house)["Ada"] > NEWCOMER


async def test_a_game_that_every_person_has_left_is_not_played_out(house):
    ada = await house.newcomer("Ada")
    code = await ada.open_table("new bots=5; start")
    played = house.record(code).number
    await agree(ada, "resign")
    assert (house.record(code).status, house.record(code).number) == (Status.FINISHED, played + 1)


async def test_a_player_opens_only_so_many_tables_a_day(house):
    await house.restart(tables_per_day=2)
    ada = await house.newcomer("Ada")
    await ada.do("new; resign; play")
    await agree(ada, "resign")
    for line in ("rematch", "new", "hamurabi"):
        assert "too_many_tables" in (await ada.do(line)).codes
    await house.leap(43_200)
    assert await ada.open_table("rematch")


async def test_a_turns_limit_of_orders_holds_against_undo(house):
    await house.restart(orders_per_turn=20)
    ada = await house.newcomer("Ada")
    code = await ada.open_table("play bots=0")
    await ada.do("feed 100%")
    for _ in range(30):
        said = await ada.do("done; undo")
        if "too_many_orders" in said.codes:
            break
    assert 20 < house.record(code).turns[0].entries <= 22


async def test_a_turns_limit_of_orders_holds_against_reopening(house):
    await house.restart(orders_per_turn=20)
    _, ada, _ = await intrigue.in_council(house, "Ada", "Bruno")
    for _ in range(2):
        said = await ada.do("; ".join(["raid Bruno; guard"] * 6 + ["done; council"]))
    assert "too_many_orders" in said.codes


async def test_coming_back_for_one_turn_does_not_undo_a_kick(house):
    code, ada, bruno = await behind(house)
    await ada.do("kick Bruno")
    await overtake_the_regent(house, code, ada)
    await ada.do("invite Bruno")
    await bruno.do("accept")
    assert house.record(code).departures[0].missed > 1
    await play_idly(bruno, ada)
    await agree(ada, "finish")
    assert ratings(house)["Ada"] < NEWCOMER < ratings(house)["Bruno"]


async def test_finishing_after_one_turn_more_than_a_rival_does_not_beat_them(house):
    code, *players = await house.table("Ada", "Bruno", start=False)
    for player in players:
        await player.do("set questions off")
    await players[0].do("start")
    first = await mover_among(players)
    (second,) = set(players) - {first}
    for player, works in ((first, ""), (second, "build market;"), (first, "build market 4;")):
        await player.do(f"sell land 2000; feed 100%; done; {works} done")
    assert leader(house, code) == first.name
    await agree(players[0], "finish")
    assert ratings(house)[first.name] < NEWCOMER < ratings(house)[second.name]


async def test_driving_a_member_out_early_scores_nothing_for_beating_them(house):
    club = await Club().gather(house, "years=3")
    await house.leap(club.night.starts - house.clock.now())
    await club.ada.do("start")
    players = club.ada, club.bruno, club.chiara
    for _ in range(4):
        await (await mover_among(players)).do("auto")
    await club.ada.do("kick Bruno; kick Chiara")
    await play_to_the_end(club.ada)
    assert points(club)["Ada"] == 1

"""What the rooms offer: nothing that is then refused, and forms that open on present values."""

from datetime import date, timedelta

import pytest

from paravia_protocol.blocks import Prose, Role
from paravia_protocol.controls import Button, Buttons, FieldKind, Fold, Form, OneOf, Timeline
from paravia_server.shell.menus import terms
from paravia_server.shell.panels import MOST_TABS, Panels
from paravia_server.shell.parsing import table_settings
from tests.support.client import PROMPT
from tests.support.club import Club, offered
from tests.support.house import House, play_to_the_end
from tests.support.intrigue import in_council
from tests.test_nights import reach_the_hour

BAD_NEWS = {"", "last_round", "peppone_threatens"}  # these are red, but refuse nothing


def controls(parts):
    for part in parts:
        match part:
            case Fold(_, inside) | OneOf(inside):
                yield from controls(inside)
            case Buttons(buttons):
                yield from buttons
            case Form() | Timeline():
                yield part


def session_of(house, name):
    return house.session(name)


def on_the_page(session):
    for number in range(MOST_TABS):
        (panels := Panels(session)).open(number)
        for tab in panels.current().tabs[number : number + 1]:
            yield from controls(tab.parts + tab.dock)


def form_of(house, name, label):
    page = on_the_page(session_of(house, name))
    (form,) = [each for each in page if isinstance(each, Form) and each.label == label]
    return {field.label: field for field in form.fields}


def line_of(control):
    """Return what a control sends if nothing is changed, or None if it needs typing."""
    if isinstance(control, Button):
        return control.command
    if isinstance(control, Timeline):
        return f"{control.command} {control.year}"
    words = []
    for part in control.parts:
        if isinstance(part, str):
            words.append(part)
        elif not part.optional:
            value = part.value or next((option.value for option in part.options), "")
            if part.kind is FieldKind.DATE and value and control.command == "night move":
                value = str(date.fromisoformat(value) + timedelta(days=1))  # its hour may be past
            if control.command == "substitute" and part.kind is FieldKind.TEXT:
                value = "Zeno"
            if control.name or not value:
                return None
            words.append(part.words.format(value))
    return " ".join(words)


def lines_of(session):
    """Return all that the page and a terminal's menu offer."""
    lines = [
        *map(line_of, on_the_page(session)),
        *(c.command for c in session.room.choices().choices),
    ]
    return [*dict.fromkeys(filter(None, lines))]


async def lobby(house, terms=""):
    return (await house.table("Ada", "Bruno", terms=terms, start=False))[1:]


async def short_lobby(house):
    return (await house.table("Ada", terms="intrigue clock=off", start=False))[1:]


async def full_lobby(house):
    code, *players = await house.table("Ada", "Bruno", terms="seats=2", start=False)
    await (watcher := await house.newcomer("Dario")).do(f"watch {code}")
    return *players, watcher


async def game(house, line="", terms="bots=1"):
    players = await lobby(house, terms)
    await players[0].do(f"start; {line}")
    return players


async def paused(house):
    return await game(house, "pause")


async def adjourned(house):
    return await game(house, "adjourn", "clock=off")


async def resigned(house):
    ada, bruno = await game(house)
    for line in ("resign", "y"):
        await bruno.do(line)
    return ada, bruno


async def last_year(house):
    _, *players = await house.table("Ada", "Bruno", terms="years=1")
    await players[0].do("auto")
    return players[:1]


async def sealed(house):
    _, ada, _ = await in_council(house, "Ada", "Bruno")
    await ada.do("done")
    return [ada]


async def finished(house):
    players = await game(house, terms="years=1")
    await play_to_the_end(*players)
    return players


async def rematch_begun(house):
    ada, bruno = await finished(house)
    code = session_of(house, "Ada").room.code
    await (watcher := await house.newcomer("Dario")).do(f"watch {code}")
    await ada.do("set questions off; rematch; gallery closed; start")
    return bruno, watcher


async def replay(house):
    ada, _ = await finished(house)
    await ada.do(f"replay {session_of(house, 'Ada').room.code}")
    return [ada]


async def barred_in_the_hall(house):
    ada, bruno = await lobby(house)
    await ada.do("kick Bruno")
    return [bruno]


async def night_alone(house):
    await (ada := await house.newcomer("Ada")).do("night new Club once fri 20:00; night skip")
    if ada.prompt.endswith("[y/N] "):
        await ada.do("y")
    return [ada]


async def night_lobby(house):
    club = await Club().gather(house, "seats=2 watchers=off")
    await reach_the_hour(house, club.code)
    return club.ada, club.bruno


async def latecomer(house):
    club = await Club().gather(house, "bots=1")
    await club.chiara.do("rsvp no")
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    await club.chiara.do(offered(await club.chiara.do(""))[0])
    await club.ada.do("night")
    return club.ada, club.chiara


SCENES = (
    *(short_lobby, full_lobby, game, paused, adjourned, resigned, last_year, sealed, finished),
    *(rematch_begun, replay, barred_in_the_hall, night_alone, night_lobby, latecomer),
)


def state_of(house, players):
    """Return what a press may change, so that the scene is set again only after one that does."""
    sessions = [house.session(p.name) for p in players]
    return [session and (session.room, session.question, lines_of(session)) for session in sessions]


@pytest.mark.parametrize("scene", SCENES)
async def test_nothing_that_is_offered_is_refused(tmp_path, scene, caplog):
    houses = (House(tmp_path / str(number)) for number in range(200))

    async def set_scene():
        await (house := next(houses)).start()
        await house.newcomer("Zeno")
        players = await scene(house)
        await house.wait(0)
        for player in players:
            await player.do("")  # which shows a terminal's menu afresh
        return house, players

    house, players = await set_scene()
    presses = [
        (n, line) for n, p in enumerate(players) for line in lines_of(session_of(house, p.name))
    ]
    refused, before = [], state_of(house, players)
    try:
        for n, line in presses:
            await players[n].heard()
            players[n].send(line)
            said = await (players[n].closed() if line == "quit" else players[n].until(PROMPT))
            bad = {b.code for b in said.of_kind(Prose) if b.spans[0].role is Role.BAD}
            if not players[n].prompt.endswith("[y/N] "):  # before which they are warnings
                refused += [(players[n].name, line, code) for code in bad - BAD_NEWS]
            if state_of(house, players) != before:
                await house.stop()
                house, players = await set_scene()
                before = state_of(house, players)
    finally:
        await house.stop()
    assert presses
    assert refused == []
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_what_would_be_refused_is_offered_once_it_is_allowed(house):
    def lines(name):
        return set(lines_of(session_of(house, name)))

    code, ada = await house.table("Ada", terms="intrigue seats=2", start=False)
    assert {"start", "bot easy"} & lines("Ada") == {"bot easy"}
    await (await house.newcomer("Bruno")).do(f"join {code}")
    assert offered(await ada.heard())[0] == "start"
    assert {"start", "bot easy"} & lines("Ada") == {"start"}
    for stop, go_on in (("start; pause", "unpause"), ("adjourn", "reopen")):
        await ada.do(stop)
        assert (go_on in lines("Ada"), go_on in lines("Bruno")) == (True, False)


async def test_a_terminal_is_asked_with_the_options_of_the_pages_form(house):
    ada, _ = await game(house)
    seats = [
        option.value for option in form_of(house, "Ada", "Offer the seat")["Whose seat"].options
    ]
    assert (len(seats), "Ada" in seats, "Bruno" in seats) == (2, True, False)
    await ada.do("substitute")
    assert list(session_of(house, "Ada").question.choices) == seats


async def test_the_organisers_forms_open_on_the_night_as_it_is(house):
    def values(label):
        return {name: field.value for name, field in form_of(house, "Ada", label).items()}

    club = await Club().gather(house, "seats=4 bots=2 strength=hard until=22:30")
    await club.ada.do("night date tue 19:00; night move 2027-01-06 21:30")
    assert values("Change it") == {
        "How often": "every",
        "Day": "tuesday",
        "Time": "19:00",
        "First date": "",
    }
    assert values("Move it") == {"Day": "2027-01-06", "Time": "21:30"}
    settings = form_of(house, "Ada", "Keep the settings")
    assert (settings["Their strength"].value, settings["Computer rulers"].value) == ("hard", "2")
    assert [option.value for option in settings["Computer rulers"].options] == [*"0123"]
    assert [option.value for option in settings["Seats"].options] == [*"3456"]
    until = settings["Adjourn after"]
    await club.ada.do(f"night set {until.words.format(until.blank)}")
    assert club.night.terms.until is None


def test_the_form_has_every_table_setting_and_offers_only_what_is_read():
    usual = table_settings.usual("UTC")
    fields = terms.fields(usual)
    assert {field.words.partition("=")[0] for field in fields} == set(table_settings.KEYS)
    for field in fields:
        lines = [field.words.format(option.value) for option in field.options if option.value]
        assert len({table_settings.read(line, usual) for line in lines}) == len(lines)

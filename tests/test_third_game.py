"""A third game brings its rules, screens and commands, and touches no hall, store or door."""

from dataclasses import dataclass

import pytest

from paravia_protocol.blocks import Choice, Choices, Column, Fact, Facts, Grid, prose
from paravia_protocol.picture import Cell, Picture
from paravia_rules import Amount, Event, Finish, Game, Outcome, Played, Refusal, Turn, catalogue
from paravia_server.hall.records.terms import Terms
from paravia_server.screens.presenter import PRESENTERS, About, Presenter
from paravia_server.shell import conversation
from paravia_server.shell.command import Command
from paravia_server.shell.game_commands import GAME_COMMANDS, GameCommands
from paravia_server.shell.parsing.words import with_amount
from paravia_server.shell.room import Place
from paravia_server.shell.rooms.table import sit_at
from tests.support.house import play_to_the_end


@dataclass(frozen=True)
class Heap:
    stones: int
    moves: int = 0


class Take(Amount):
    tag = "take"


@dataclass(frozen=True)
class Took(Event):
    tag = "took"
    seat: int
    stones: int


class Nim(Game):
    """Whoever takes the last stone wins."""

    name, edition, revision, seats, levels = "nim", "plain", 1, 2, 1
    orders, events, state_type, view_type = (Take, Finish), (Took,), Heap, Heap

    def start(self, setup, dice):
        return Played(Heap(20 + dice.below(3)))

    def play(self, state, order, dice):
        if not 1 <= order.amount <= min(3, state.stones):
            return Played(state, refusal=Refusal("too_many", min(3, state.stones)))
        taken = Took(state.moves % 2, order.amount)
        return Played(Heap(state.stones - order.amount, state.moves + 1), (taken,))

    def view(self, state):
        return state

    def turn(self, view):
        return Turn(view.moves % 2, view.moves + 1, view.moves // 2 + 1) if view.stones else None

    def outcome(self, view):
        winner = (view.moves - 1) % 2
        return None if view.stones else Outcome("taken", winner, (1 + winner, 2 - winner), ({}, {}))

    def advise(self, view, strength=None):
        return (Take(view.stones % 4 or 1),)


class NimPresenter(Presenter):
    title, phase, first_year = "Nim", "take", 1
    editions = {"plain": About("Take one to three.")}  # noqa: RUF012
    topics = {"nim": [prose("Take the last stone.")]}  # noqa: RUF012
    measures = {"stones": lambda game, heap, seat: heap.stones}  # noqa: RUF012
    date = staticmethod(str)
    usual_years = staticmethod(lambda terms: 5)
    phrase = staticmethod(lambda order: f"take {order.amount}")

    def ruler(self, seat):
        return self.seats[seat].name

    def picture(self, seat):
        return Picture(((Cell("o"),) * self.view.stones,), ("A heap.",))

    def status(self, seat):
        return Facts((Fact("Stones", str(self.view.stones)),))

    def standings(self):
        rows = tuple((seat.name, str(seat.turns)) for seat in self.seats)
        return Grid((Column("Player"), Column("Turns", numeric=True)), rows)

    def survey(self):
        return [self.status(0)]

    def counsel(self):
        return []

    def choices(self):
        return Choices((Choice("take"),))

    def narrate(self, moves, viewer, brief):
        events = (event for move in moves for event in move.entry.events)
        return [prose(f"{self.ruler(event.seat)} takes {event.stones}.") for event in events]

    def verdict(self):
        return [prose(f"{self.ruler(self.game.outcome(self.view).winner)} has the last stone.")]

    def question(self, order):
        return "How many?"

    def refusal(self, order, refusal):
        return f"At most {refusal.limit}."

    def warning(self, caution):
        return ""


async def open_nim(session, _):
    sit_at(session, await session.hall.tables.open(session.me, Terms("nim", "plain", seats=2)))


@pytest.fixture(autouse=True)
def nim(monkeypatch):
    take = Command(
        "take", "N", "take stones", Place.TURN, order=lambda text: with_amount(Take, text)
    )
    opening = Command("nim", "", "open a table of Nim", Place.HALL, open_nim)
    monkeypatch.setattr(catalogue, "GAMES", (*catalogue.GAMES, Nim()))
    monkeypatch.setitem(PRESENTERS, "nim", NimPresenter)
    monkeypatch.setitem(GAME_COMMANDS, "nim", GameCommands((take,)))
    monkeypatch.setattr(conversation, "COMMANDS", (*conversation.COMMANDS, opening))


async def test_it_is_played_saved_watched_timed_and_replayed(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    code = await ada.open_table("nim")
    await bruno.do(f"join {code}")
    await ada.do("start")
    first = ada if ada.to_move else bruno
    assert "At most 3" in await first.do("take 4")
    await first.do("take 2")

    await house.restart()
    players = [await house.returning(name) for name in ("Ada", "Bruno")]
    watcher = await house.terminal()
    assert f"Stones {house.view(code).stones}" in await watcher.do(f"watch {code}")
    await house.wait(360)
    assert "a regent finishes the turn" in await players[0].heard()
    await house.wait(2)
    await play_to_the_end(*players)
    assert "has the last stone" in players[0].text
    assert f"{first.name} takes 2." in await players[1].do(f"replay {code}; next")

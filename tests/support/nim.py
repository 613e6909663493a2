"""Nim, as a game that is added from outside: its rules, its presenter and its commands."""

from dataclasses import dataclass

from paravia_protocol.blocks import Column, Fact, Facts, Grid, prose
from paravia_protocol.controls import Button, buttons
from paravia_protocol.picture import Cell, Picture
from paravia_protocol.prompts import Limits, amount_question
from paravia_rules import Amount, Event, Finish, Game, Outcome, Played, Refusal, Turn, catalogue
from paravia_server.hall.records.game import Terms
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import PRESENTERS, About, Presenter
from paravia_server.screens.turn_menu import MenuItem
from paravia_server.shell.command import GAME_COMMANDS, Command, GameCommands
from paravia_server.shell.parsing.grammar import Grammar
from paravia_server.shell.parsing.words import MissingError
from paravia_server.shell.rooms.table import sit_at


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

    def play_for(self, state, seat, order, dice):
        if not 1 <= order.amount <= min(3, state.stones):
            return Played(state, refusal=Refusal("too_many", min(3, state.stones)))
        taken = Took(seat, order.amount)
        return Played(Heap(state.stones - order.amount, state.moves + 1), (taken,))

    def view_for(self, state, seat):
        return state

    def turns(self, view):
        return (Turn(view.moves % 2, view.moves + 1, view.moves // 2 + 1),) if view.stones else ()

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
        return Picture(lambda: ((Cell("o"),) * self.view.stones,), ("A heap.",))

    def status(self, seat):
        return Facts((Fact("Stones", str(self.view.stones)),))

    def standings(self):
        rows = tuple((seat.name, str(seat.turns)) for seat in self.seats)
        return Grid((Column("Player"), Column("Turns", numeric=True)), rows)

    def decision_figures(self):
        return [self.status(0)]

    def briefing(self):
        return []

    def menu(self):
        return (MenuItem(("take",), lambda: (buttons(Button("take", "Take")),)),)

    def narrate(self, moves, viewer, brief):
        events = (event for move in moves for event in move.entry.events)
        return [prose(f"{self.ruler(event.seat)} takes {event.stones}.") for event in events]

    def verdict(self):
        return [prose(f"{self.ruler(self.game.outcome(self.view).winner)} has the last stone.")]

    def question(self, order):
        return amount_question("How many?", Limits("stones", 1, 3))

    def refusal(self, order, refusal):
        return f"At most {refusal.limit}."

    def warning(self, caution):
        return ""


def read(sentence, position):
    if sentence.amount is None:
        raise MissingError(Take(0))
    return [Take(sentence.amount)]


GRAMMAR = Grammar({"take": "take"}, read, verbs=("take",), example=("take 1",))


def install(monkeypatch, game, presenter=NimPresenter):
    """Do for this game what `paravia_rules.catalogue` and `paravia_server.games` do for ours."""

    async def open_table(session, _):
        terms = Terms(game.name, game.edition, game.seats)
        sit_at(session, await session.hall.tables.open(session.me, terms))

    take = Command("take", "N", "take stones", Place.TURN)
    opener = Command(game.name, "", "open a table", Place.HALL, open_table)
    monkeypatch.setattr(catalogue, "GAMES", (*catalogue.GAMES, game))
    monkeypatch.setitem(PRESENTERS, game.name, presenter)
    monkeypatch.setitem(GAME_COMMANDS, game.name, GameCommands((take,), GRAMMAR, (opener,)))

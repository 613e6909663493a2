"""The computer rulers: five of each strength, so that any table can be filled with one kind."""

from typing import NamedTuple

from paravia_rules import Strength


class Rival(NamedTuple):
    name: str
    lady: bool
    character: str


RIVALS = {
    Strength.EASY: (
        Rival("Bertoldo", False, "who keeps the accounts in his head"),
        Rival("Smeraldina", True, "who would rather be dancing"),
        Rival("Calandrino", False, "who believes whatever he is told"),
        Rival("Pasquella", True, "who saves string"),
        Rival("Gianduia", False, "who governs after lunch"),
    ),
    Strength.NORMAL: (
        Rival("Fiammetta", True, "who reads every ledger twice"),
        Rival("Ottaviano", False, "who builds a little every year"),
        Rival("Pampinea", True, "who has never missed a market day"),
        Rival("Panfilo", False, "who trusts in bread and masonry"),
        Rival("Neifile", True, "who is in no hurry"),
    ),
    Strength.HARD: (
        Rival("Malatesta", False, "who has already measured your fields"),
        Rival("Marozia", True, "to whom the bankers owe money"),
        Rival("Castruccio", False, "who has ordered the crown in his size"),
        Rival("Vannozza", True, "who knows the price of everything"),
        Rival("Ezzelino", False, "who does not sleep"),
    ),
}

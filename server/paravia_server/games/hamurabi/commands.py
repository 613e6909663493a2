"""The commands of Hamurabi: its answers, and the word that opens a reign."""

from functools import partial

from paravia_protocol.controls import Button, Fold, buttons
from paravia_rules.hamurabi.orders import ANSWERS
from paravia_server.games.hamurabi import manual
from paravia_server.games.hamurabi.grammar import GRAMMAR
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, GameCommands, Phrases, offering
from paravia_server.shell.commands.navigation import play_alone

OPENER = Command(
    "hamurabi",
    "[EDITION]",
    "rule Sumer alone",
    Place.INSIDE,
    partial(play_alone, "hamurabi"),
    aliases=("hammurabi",),
    completions=offering(*manual.EDITIONS),
)
COMMANDS = GameCommands(
    (
        *(Command(word, "N", "or just the number, when asked", Place.TURN) for word in ANSWERS),
        Command("yes", "", "go on, when the steward asks", Place.TURN),
        Command("no", "", "end the reign, when the steward asks", Place.TURN),
    ),
    GRAMMAR,
    openers=(OPENER,),
    help_words=manual.HELP_WORDS,
    phrases=Phrases(
        {
            (
                "hamurabi",
                Place.HALL,
            ): "play hamurabi, play hammurabi, new hamurabi, start hamurabi, sumer, play sumer",
            ("status", Place.GAME): "price, prices, land price, price of land, how much is land, "
            "population, how many people, how much grain do i have, how much land do i have",
            ("chart", Place.GAME): "history",
        }
    ),
    starts=(
        buttons(
            Button("hamurabi", "Play"),
            title="Hamurabi",
            note="Rule Sumer alone.",
            about="rule Sumer alone for ten years",
        ),
        Fold(
            "Hamurabi's editions",
            tuple(
                buttons(Button(f"hamurabi {name}", "Play"), title=name, note=about.summary)
                for name, about in manual.EDITIONS.items()
            ),
        ),
    ),
)

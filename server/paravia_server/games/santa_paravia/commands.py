"""The orders of Santa Paravia, as help, completion and the menu know them."""

from collections.abc import Mapping
from dataclasses import replace

from paravia_protocol.blocks import Block
from paravia_protocol.controls import Button, buttons
from paravia_rules.santa_paravia.italy import Work
from paravia_rules.santa_paravia.orders import Build
from paravia_server.games.santa_paravia import grammar
from paravia_server.games.santa_paravia.intrigue.lesson.scenario import LESSON
from paravia_server.games.santa_paravia.manual import AGAIN, HELP_WORDS, TOPICS
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, GameCommands, Phrases, offering

INTRIGUE = "Santa Paravia all at once, with fiefs, deals and raids"


def _order(word: str, usage: str, summary: str, *offers: str) -> Command:
    aliases = ("wealth",) if word == "income" else ()
    return Command(word, usage, summary, Place.TURN, None, aliases, completions=offering(*offers))


_BY_PHASE = (
    _order("buy", "grain|land N", "market: buy, on credit if need be", "grain", "land"),
    _order("sell", "grain|land N", "market: sell", "grain", "land"),
    _order("feed", "P%", "market: give P% of the demand, buying what is lacking"),
    _order("release", "N", "market: give N steres from the store"),
    _order("customs", "N", "taxes: 0 to 100%"),
    _order("sales", "N", "taxes: 0 to 50%"),
    _order("income", "N", "taxes: 0 to 25%"),
    _order("justice", "N", "taxes: 1, very fair, to 4, outrageous", *grammar.TEMPERS),
    _order("build", "WHAT [N]", "works: N of them, or max", *Work),
)


def at_home(topics: Mapping[str, tuple[Block, ...]]) -> tuple[Command, ...]:
    """Return the orders of a year at home. The help on each is an edition's page on its phase."""
    return (
        *(replace(order, details=topics[order.summary.partition(":")[0]]) for order in _BY_PHASE),
        Command("again", "", "feed and tax as last year", Place.TURN, details=AGAIN),
    )


PHRASES = {
    ("play", Place.HALL): "santa paravia, paravia, play santa paravia, play paravia",
    ("play intrigue", Place.HALL): "intrigue",
    ("look", Place.TURN): "price, prices, grain price, land price, price of grain, "
    "price of land, how much is grain, how much is land",
    ("status", Place.GAME): "treasury, money, gold, florins, balance, "
    "population, how much money do i have, how much grain do i have, how much land do i have, "
    "how many soldiers do i have, how much do they need, how much grain do i need",
    ("help works", Place.GAME): "costs, building costs",
    ("chart", Place.GAME): "history",
}
COMMANDS = GameCommands(
    (*at_home(TOPICS), _order("done", "", "collect the taxes, or end the year")),
    grammar.GRAMMAR,
    counted={f"build {what}": Build(what) for what in Work},
    ask_again=grammar.ask_again,
    help_words=HELP_WORDS,
    phrases=Phrases(PHRASES),
    lesson=LESSON,
    starts=(
        buttons(
            Button("play intrigue", "Play"), title="Intrigue", note=f"{INTRIGUE}.", about=INTRIGUE
        ),
    ),
)

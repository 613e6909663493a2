"""The commands of `intrigue`, which add the council's to those of every edition."""

from dataclasses import replace
from functools import lru_cache

from paravia_protocol.blocks import Heading, prose
from paravia_server.games.santa_paravia.commands import COMMANDS, at_home
from paravia_server.games.santa_paravia.intrigue import fiefs, grammar, herald, manual
from paravia_server.games.santa_paravia.intrigue.council import NO_COUNCIL
from paravia_server.games.santa_paravia.intrigue.dealing import commands as deal_commands
from paravia_server.games.santa_paravia.intrigue.dealing.grammar import DealGrammar
from paravia_server.games.santa_paravia.intrigue.history import looking_back
from paravia_server.games.santa_paravia.intrigue.presenter import IntriguePresenter
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, GameCommands, Phrases
from paravia_server.shell.commands.game import rulers
from paravia_server.shell.lines.orders import reopen
from paravia_server.shell.rooms.game import at_game
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.sessions.session import Session


def _presenter(session: Session) -> IntriguePresenter:
    presenter = at_game(session).presenter
    assert isinstance(presenter, IntriguePresenter)
    return presenter


async def council(session: Session, _: str) -> None:
    """Reopen the council of a ruler who has sealed, and show its odds to one who has not."""
    if seated(session).place is not Place.TURN:
        await reopen(session)
    elif (presenter := _presenter(session)).view.has_council:
        session.show(*presenter.council())
    else:
        raise DeniedError("no_council", NO_COUNCIL)


async def marches(session: Session, _: str) -> None:
    presenter = _presenter(session)
    cities = ", ".join(f"{at} {seat.name}" for at, seat in enumerate(presenter.seats, 1))
    key = [] if session.spoken else [prose(f"{cities}, P Peppone. {manual.MAP_KEY}")]
    session.show(Heading("Last year's marches"), presenter.marches(), *key)


def _with_fiefs(session: Session) -> IntriguePresenter:
    presenter = _presenter(session)
    if not fiefs.in_play(presenter.view):
        raise DeniedError("no_fiefs", fiefs.NONE)
    return presenter


async def list_fiefs(session: Session, _: str) -> None:
    presenter = _with_fiefs(session)
    session.show(*fiefs.listing(presenter.seats, presenter.view))


async def tell_news(session: Session, _: str) -> None:
    view = _with_fiefs(session).view
    if not (news := herald.news(view)):
        raise DeniedError("no_news", "The herald has no more news.")
    session.show(Heading("The herald"), *news, *herald.danger(view), *herald.reward(view))


def _order(word: str, usage: str, summary: str, topic: str = "council") -> Command:
    details = manual.TOPICS[topic]
    return Command(word, usage, summary, Place.TURN, details=details, completions=rulers)


ORDERS = (
    *at_home(manual.TOPICS),
    _order("guard", "", "council: defend your own city"),
    _order("raid", "RULER", "council: attack their city"),
    _order("aid", "RULER", "council: defend their city"),
    _order("bribe", "N RULER", "council: pay Peppone to ride on them; 0 withdraws", "peppone"),
    Command(
        "bid",
        "N",
        "council: bid in secret for the fief; 0 withdraws",
        Place.TURN,
        details=manual.TOPICS["fiefs"],
    ),
    Command(
        "send",
        "N",
        "council: send florins against a common danger",
        Place.TURN,
        details=manual.TOPICS["herald"],
        whole=True,
    ),
    Command("done", "", "collect the taxes, end the works, or seal the year", Place.TURN),
    Command(
        "council", "", "see the odds; once sealed, go back in", Place.TURN | Place.WAITING, council
    ),
    *looking_back.COMMANDS,
    Command("fiefs", "", "who holds what, and what is for sale", Place.GAME, list_fiefs),
    Command("herald", "", "this year's news, and next year's", Place.GAME, tell_news, whole=True),
    Command("marches", "", "a map of last year's marches", Place.GAME, marches, whole=True),
)

_PHRASES = Phrases(
    {
        ("story", Place.GAME): "history, chronicle",
        ("reckoning", Place.GAME): "last year, results, who attacked me, who raided me",
        ("deals", Place.TURN | Place.WAITING): "offers, pacts, treaties, alliances",
        ("council", Place.TURN): "odds",
        ("advice", Place.TURN): "who should i attack, who should i raid",
        **COMMANDS.phrases.said,
    }
)


@lru_cache(maxsize=1024)  # a table's grammar is needed several times for each line
def for_rulers(names: tuple[str, ...]) -> GameCommands:
    return replace(
        COMMANDS,
        orders=(*ORDERS, *deal_commands.COMMANDS),
        grammar=DealGrammar(names),
        ask_again=grammar.ask_again,
        help_words={**COMMANDS.help_words, **manual.HELP_WORDS},
        phrases=_PHRASES,
        reopening="council",
    )

"""These commands show the club's news, and a player's profile and honours."""

from paravia_server.hall.records.account import Account
from paravia_server.screens import careers
from paravia_server.screens.places import Place
from paravia_server.shell import club_news
from paravia_server.shell.command import Command
from paravia_server.shell.sessions.session import Session


async def news(session: Session, _: str) -> None:
    session.show(*club_news.in_full(session))


async def profile(session: Session, name: str) -> None:
    career = session.hall.careers.of(_player(session, name), session.me, careers.boards())
    session.show(*careers.profile(career, session.me))


async def honours(session: Session, name: str) -> None:
    player = _player(session, name)
    session.show(*careers.honours(player, session.hall.careers.honours(player.id, session.me)))


def _player(session: Session, name: str) -> Account:
    return session.hall.accounts.named(name) if name else session.me


_IDLE = Place.HALL | Place.NIGHT | Place.AFTERWARDS
_PRIVATE = "A private game is left out for anyone who had no seat at it and is not of its night."
COMMANDS = (
    Command(
        "news",
        "",
        "what has happened at the club since you were last here",
        _IDLE,
        news,
        details=(_PRIVATE, 'While you play, "news" is your realm\'s report: type "club news".'),
        whole=True,
    ),
    Command(
        "profile",
        "[NAME]",
        "one player's results, rating, rivals and best games",
        _IDLE,
        profile,
        details=(_PRIVATE,),
    ),
    Command(
        "honours",
        "[NAME]",
        "the honours that can be earned, and one player's",
        _IDLE,
        honours,
        details=(careers.HONOURS_RULE,),
        whole=True,
    ),
)

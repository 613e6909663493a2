"""What the daily games show and offer: in the hall, on a day's board, and at a game's end."""

from datetime import date

from paravia_protocol.blocks import Block, Heading, Role, actions, prose
from paravia_protocol.controls import Button, Buttons, buttons
from paravia_server.hall.records.game import DAILY_GAMES, Terms
from paravia_server.hall.standings.daily import DAY, Standing, day_of
from paravia_server.hall.tables.daily import DAYS_BACK
from paravia_server.screens import daily as screens
from paravia_server.screens.daily import command
from paravia_server.screens.presenter import PRESENTERS, main_game
from paravia_server.screens.words import some
from paravia_server.shell.sessions.session import Session


def linked_game(session: Session) -> str | None:
    """Return the game whose daily the person's link leads to, if it is such a link."""
    named = session.arrival.query.get("daily")
    return None if named is None else named if named in DAILY_GAMES else main_game()


def _way_in(session: Session, game: str) -> str:
    """Say what `daily` would do for the person, or return nothing if today's try has ended."""
    daily, me = session.hall.daily, session.account
    if me and daily.unfinished(game, me):
        return "Go on"
    return "" if me and daily.try_of(game, daily.today(), me) else "Begin"


def row(session: Session, game: str) -> Buttons:
    """Return the hall's row for a game's daily."""
    daily, way_in = session.hall.daily, _way_in(session, game)
    days = daily.streak(game, session.me, daily.today())
    state = {"Begin": "One try", "Go on": "Under way"}.get(way_in, "Done for today")
    return buttons(
        Button(command(game, "board"), "Board"),
        bool(way_in) and Button(command(game), way_in),
        title=f"Daily {PRESENTERS[game].title}",
        note=f"{state} · a streak of {some(days, 'day')}" if days else state,
    )


def results(session: Session, game: str, day: date, shares: bool = True) -> list[Block]:
    """Return a day's board, after the reader's own result as lines to paste."""
    daily, me = session.hall.daily, session.account
    standings, winner = daily.board(game, day, me), daily.winner(game, day)
    has_guests = any(each.account and each.result and not each.place for each in standings)
    return [
        Heading(screens.title(game, day)),
        *(_own(session, game, day, standings) if me and shares else ()),
        *([prose(f"{winner.name} won the day.", role=Role.STRONG)] if winner else ()),
        screens.board(standings, me.id if me else None, daily.shows_tries(game, day, me)),
        *[prose(screens.GUESTS, role=Role.FAINT)] * has_guests,
    ]


def _own(session: Session, game: str, day: date, standings: list[Standing]) -> list[Block]:
    """Return the reader's result, or until there is one the streak that hangs on it."""
    hall, by_account = session.hall, {each.account: each for each in standings}
    own, days = by_account.get(session.me.id), hall.daily.streak(game, session.me, day)
    if own and own.result:
        is_final = hall.daily.is_over(game, day)
        return screens.to_paste(game, day, own, by_account.get(None), days, is_final, hall.ways_in)
    return [screens.streak(days)] if days and day == hall.daily.today() else []


def _offers(session: Session, game: str, day: date) -> dict[str, str]:
    """Return the commands that lead on from a day's board, with their captions."""
    daily, offers = session.hall.daily, {}
    is_over = daily.is_over(game, day)
    if day == daily.today() and (way_in := _way_in(session, game)):
        offers[command(game)] = way_in
    if daily.shows_tries(game, day, session.account):
        first = (each for each in daily.board(game, day) if each.place == 1)
        whom = "winner" if is_over else "leader"
        offers |= {f"replay {each.code}": f"Replay the {whom}" for each in first}
    if is_over:
        offers[command(game, "practice", day)] = "Practise this day"
    return offers


async def show_board(session: Session, game: str, day: date) -> None:
    hall = session.hall
    await hall.daily_tables.prepare(game, day)
    offers, age = _offers(session, game, day), (hall.daily.today() - day).days
    offers[command(game, "week", *[day] * bool(age))] = "The week"
    if age < DAYS_BACK:
        offers[command(game, day - DAY if age else "yesterday")] = "The day before"
    rule = [] if age else [screens.rule(game)]
    session.show(*results(session, game, day), *rule, actions(offers))


def afterwards(session: Session, terms: Terms, code: str) -> Buttons:
    """Return what the end of a try or a practice offers."""
    game, day = terms.game, day_of(terms)
    is_today = day == session.hall.daily.today()
    others = (other for other in DAILY_GAMES if other != game and _way_in(session, other))
    return buttons(
        Button(command(game, "board" if is_today else day), "The day's board"),
        Button(f"replay {code}", "Replay"),
        *(Button(command(other), f"Daily {PRESENTERS[other].title}") for other in others),
    )

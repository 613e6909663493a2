"""This module words the club's news."""

from collections.abc import Sequence

from paravia_protocol.blocks import Block, Choice, Prose, Role, Span, prose
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Night, with_points
from paravia_server.hall.standings.careers import HeldFeat
from paravia_server.hall.standings.daily import DailyWin
from paravia_server.hall.standings.headlines import (
    Betrayal,
    EveningWin,
    Headline,
    Honoured,
    SeasonLead,
    Victory,
)
from paravia_server.screens import careers, nights
from paravia_server.screens.daily import short_date
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.screens.words import series, some


def words(headline: Headline) -> tuple[str, str]:
    """Return a headline's code and its sentence."""
    match headline:
        case Victory(result, beaten, others):
            over = f", over {series(beaten)}" if beaten else ""
            more = f", and won {some(others, 'game')} besides" if others else ""
            return "news_victory", f"{result.name} {careers.victory(result)}{over}{more}."
        case Honoured(result, name):
            title = careers.every_honour()[name].title
            return "news_honour", f"{result.name} is henceforth called {title}."
        case Betrayal(result, victims):
            return "news_oath", f"{result.name} broke faith with {series(victims)}. It is noted."
        case HeldFeat(result=result):
            return "news_record", f"A record for {result.name}. {careers.feat(headline)}."
        case DailyWin(game, day, winner):
            won = f"the daily {PRESENTERS[game].title} of {day:%a} {short_date(day)}"
            return "news_daily", f"{winner.name} won {won}: {winner.result}."
        case EveningWin(night, won):
            winners = with_points(won.names, won.points)
            return "news_evening", f"The last evening of {night.name} went to {winners}."
        case SeasonLead(night, leaders, points):
            lead = f"{series(leaders)} {'leads' if len(leaders) == 1 else 'lead'}"
            return "news_season", f"{lead} the season of {night.name}, on {some(points, 'point')}."


def in_hall(headlines: Sequence[Headline]) -> list[Prose]:
    """Return the sentences, under a line that leads to the rest."""
    lines = [prose(text, code=code) for code, text in map(words, headlines)]
    if not lines:
        return []
    more = Choice("news", "All the news")
    lead = Span("The talk of the town", Role.STRONG), Span(' ("news"):', Role.HINT)
    return [prose(*lead, code="club_news", offer=more), *lines]


def in_full(headline: Headline, reader: Account) -> Block:
    code, text = words(headline)
    match headline:
        case Victory(result):
            return careers.with_replay(reader, result, text, code)
        case HeldFeat():
            return careers.with_replay(reader, headline, text, code)
        case DailyWin(winner=winner):
            return careers.replayed(text, code, winner.code)
    return prose(text, code=code)


def next_dates(own: Sequence[Night], zone: str | None) -> list[Block]:
    return [
        prose(f"{night.name} meets on {nights.next_date(night, zone)}.", code="news_night")
        for night in own
        if night.day
    ]

"""An evening after its first seating: further rounds, and its winner.

A round here is one seating of the night's tables. Rematches and latecomers' tables are no part of
any, so a table that plays fast cannot win the evening by playing more games.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from paravia_protocol.blocks import Choice
from paravia_rules import Dice
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.nights.evening import count_down, divide
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import (
    EVENING,
    Evening,
    EveningWon,
    Lobby,
    Member,
    NextRound,
    Night,
    Rsvp,
    Sitting,
    with_points,
)
from paravia_server.hall.records.table import Record
from paravia_server.hall.standings.scores import Scores, SeasonScore, leaders
from paravia_server.hall.tables import seating

LOBBY_SECONDS = 300
BREAK_SECONDS = 3600  # with no game and no round called, after which the evening ends
MOST_ROUNDS = 12


def wake(night: Night, run: int, now: float) -> float | None:
    if (evening := night.evening) is None:
        return None
    if evening.next_round:
        return evening.next_round.lobby.due(run, now)
    if evening.idle_since is not None:
        return evening.idle_since + BREAK_SECONDS
    return evening.began + EVENING if now < evening.began + EVENING else None


def run_due(draft: NightDraft) -> None:
    night, evening = draft.night, draft.night.evening
    if evening is None or night.sittings:  # its tables are yet to be made
        return
    if night.lobby:
        _end(draft, evening)
    elif evening.next_round:
        _run_lobby(draft, evening, evening.next_round)
    elif _in_play(draft, evening):
        _amend(draft, idle_since=None)
        if draft.now >= evening.began + EVENING and not _attended(draft, evening):
            _end(draft, evening)
    elif evening.idle_since is None:
        _amend(draft, idle_since=draft.now)
        if best := leaders(scores(draft)):
            lead = with_points([score.name for score in best], best[0].points)
            text = f"Round {len(evening.rounds)} is over. In the lead: {lead}."
            draft.announce("round_over", text)
    elif draft.now >= evening.idle_since + BREAK_SECONDS:
        _end(draft, evening)


def scores(draft: NightDraft) -> list[SeasonScore]:
    """Return the standings of the evening under way, which may have outlasted its season."""
    night, evening = draft.night, draft.night.evening
    if evening is None:
        return []
    seasons = range(evening.season, night.season + 1)
    return Scores(draft.services.store.results).at_tables(night.code, seasons, evening.tables)


def call(draft: NightDraft, organiser: Account, by_points: bool) -> None:
    """Open the lobby of another round, or change how the one that is open will be seated."""
    evening, night = _require_break(draft, organiser), draft.night
    if len(evening.rounds) >= MOST_ROUNDS:
        raise DeniedError("too_many_rounds", f"An evening has room for {MOST_ROUNDS} rounds.")
    seating.check_allowance(draft.services, organiser)
    name, was = f"round {len(evening.rounds) + 1}", evening.next_round
    if was and was.by_points == by_points:
        raise DeniedError("called_already", "That round is called.", '"start" seats it.')
    called = replace(was or NextRound(_lobby(draft), False, (organiser.id,)), by_points=by_points)
    _amend(draft, next_round=called)
    if was:
        draft.announce("round_changed", f"{organiser.name} will seat {name} {called.manner}.")
    else:
        text = f"{organiser.name} calls {name}, {called.manner}."
        play = Choice(f"rsvp yes {night.code}", "I will play")
        draft.announce("round_called", text, f'Type "{play.command}" to play.', play)


def answer(draft: NightDraft, account: Account, rsvp: Rsvp) -> None:
    """Take a member's answer for the round that is called. "Maybe" withdraws any other."""
    draft.require_member(account)
    _, called = _require_called(draft)
    playing, out = ({*each} - {account.id} for each in (called.playing, called.sitting_out))
    if rsvp is Rsvp.YES:
        playing.add(account.id)
    elif rsvp is not Rsvp.MAYBE:
        out.add(account.id)
    _amend(
        draft, next_round=replace(called, playing=(*sorted(playing),), sitting_out=(*sorted(out),))
    )
    does = {Rsvp.YES: "will play", Rsvp.MAYBE: "is not sure of"}.get(rsvp, "sits out")
    draft.announce("answered_round", f"{account.name} {does} the next round.")


def start(draft: NightDraft, organiser: Account) -> None:
    draft.require_organiser(organiser)
    evening, called = _require_called(draft)
    seating.check_allowance(draft.services, organiser)
    if len(_players(draft, called)) < 2:
        raise DeniedError("nobody_here", "A round needs two who are here and have said yes to it.")
    _seat(draft, evening, called)


def end(draft: NightDraft, organiser: Account) -> None:
    evening = _require_break(draft, organiser)
    if not scores(draft):
        draft.announce("evening_over", "The evening is over. No game counted, so nobody wins it.")
    _end(draft, evening)


def arrange(draft: NightDraft, evening: Evening, called: NextRound) -> list[list[Member]]:
    """Return the tables as they would be seated now."""
    dice = Dice(f"{draft.night.code}{evening.began}{len(evening.rounds)}".encode())
    players = sorted(_players(draft, called), key=lambda _: dice.draw())
    if called.by_points:
        figures = {score.name: (score.points, score.wins) for score in scores(draft)}
        ranked = iter(sorted(players, key=lambda m: figures.get(m.name, (0, 0)), reverse=True))
        return [[*islice(ranked, len(table))] for table in divide(players, draft.night.terms.seats)]
    # Dealt out table by table, those who have just played each other are parted.
    last = {a: r.code for r in _records(draft, evening.rounds[-1]) for a in r.players}
    return divide(sorted(players, key=lambda m: last.get(m.account, "")), draft.night.terms.seats)


def _players(draft: NightDraft, called: NextRound) -> list[Member]:
    here = (m for m in draft.night.members if m.account in draft.services.presence)
    # A move to a table holds for the first seating alone.
    return [replace(member, table=None) for member in here if member.account in called.playing]


def _run_lobby(draft: NightDraft, evening: Evening, called: NextRound) -> None:
    players = len(_players(draft, called))
    if called.lobby.run != draft.services.uptime.run:
        _amend(draft, next_round=replace(called, lobby=_lobby(draft)))
    elif draft.now < called.lobby.seats_at:
        _amend(draft, next_round=replace(called, lobby=count_down(draft, called.lobby, players)))
    elif players > 1:
        _seat(draft, evening, called)
    else:
        _amend(draft, next_round=None, idle_since=draft.now)
        draft.announce("round_lapsed", "Fewer than two would play, so the round is not seated.")


def _seat(draft: NightDraft, evening: Evening, called: NextRound) -> None:
    sittings = tuple(
        Sitting(draft.repository.new_code(), tuple(m.account for m in members), evening.began)
        for members in arrange(draft, evening, called)
    )
    codes, night = tuple(sitting.code for sitting in sittings), draft.night
    draft.amend(sittings=(*night.sittings, *sittings), tables=(*night.tables, *codes))
    _amend(draft, rounds=(*evening.rounds, codes), idle_since=None, next_round=None)
    draft.announce("round_seated", f"Round {len(evening.rounds) + 1} is seated.")


def _end(draft: NightDraft, evening: Evening) -> None:
    if best := leaders(scores(draft)):
        names = tuple(score.name for score in best)
        won = EveningWon(evening.began, draft.now, evening.season, names, best[0].points)
        draft.amend(evenings_won=(*draft.night.evenings_won, won))
        draft.announce("evening_won", won.verdict)
    draft.amend(evening=None)


def _lobby(draft: NightDraft) -> Lobby:
    return Lobby(draft.services.uptime.run, draft.now + LOBBY_SECONDS)


def _amend(draft: NightDraft, **changed: Any) -> None:
    assert draft.night.evening
    draft.amend(evening=replace(draft.night.evening, **changed))


def _records(draft: NightDraft, codes: Iterable[str]) -> Iterator[Record]:
    for code in codes:
        with suppress(DeniedError):  # it is damaged or cleared
            yield draft.repository.find(code).record


def _in_play(draft: NightDraft, evening: Evening) -> list[Record]:
    playing = Status.PLAYING, Status.PAUSED
    return [record for record in _records(draft, evening.tables) if record.status in playing]


def _attended(draft: NightDraft, evening: Evening) -> list[Record]:
    """Return the games in play, but for any that all its players have left."""
    people = draft.services.presence.people.keys()
    return [record for record in _in_play(draft, evening) if people & record.players]


def _require_break(draft: NightDraft, organiser: Account) -> Evening:
    draft.require_organiser(organiser)
    if (evening := draft.night.evening) is None:
        raise DeniedError(
            "no_evening", "No evening is under way. One begins when a date is seated."
        )
    if playing := _attended(draft, evening):
        text = f"Table {playing[0].code} is still playing. Its game must end or be adjourned first."
        raise DeniedError("still_playing", text)
    return evening


def _require_called(draft: NightDraft) -> tuple[Evening, NextRound]:
    evening = draft.night.evening
    if evening is None or evening.next_round is None:
        raise DeniedError("no_round", "No round is waiting to be seated.")
    return evening, evening.next_round

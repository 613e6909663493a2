"""This module works out the results, high scores and ratings that a finished game leaves."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from paravia_protocol.wire.codec import pack
from paravia_rules import Game
from paravia_server.hall import finishing_order, season_points
from paravia_server.hall.records.holders import Departure, Place
from paravia_server.hall.records.table import Record
from paravia_server.store.results import FeatRow, GameResults, ResultRow, Skill, Skills


def results_of(before: Record, record: Record, game: Game[Any, Any], view: Any) -> GameResults:
    """Return the results, high scores and rating changes to store for a game that has ended."""
    outcome = game.outcome(view)
    assert outcome
    places = _places(record, outcome.places)
    contest = _is_contest(record, places)
    winner = finishing_order.winner(outcome, record.seats, record.void)
    cut_short = record.ended_early and season_points.is_too_short(before)
    night = record.night if contest and not cut_short else None
    results, feats = [], []
    for own in places:
        at, account, place = own
        seat = record.seats[at]
        if seat.account != account:
            continue
        points = season_points.scored(record, own, places) if night else 0
        figures = place, len(places), winner == at and seat.held, night, points
        results.append(ResultRow(record.code, account, game.name, record.updated, *figures))
        feat = game.feat(view, at)
        if feat and seat.held and 2 * seat.own_turns >= seat.turns:
            scores = pack({"ending": outcome.ending, **outcome.scores[at]})
            feats.append(FeatRow(feat.board, account, feat.merit, record.code, scores))
    if not (contest and game.rated):
        return GameResults(results, feats, game.edition, (), lambda _: {})
    rankings = places, *(departure.places for departure in record.departures)
    accounts = {place.account for ranking in rankings for place in ranking}
    return GameResults(results, feats, game.edition, accounts, partial(_new_skills, record, places))


def departures_with(
    record: Record, game: Game[Any, Any], view: Any, at: int, chosen: bool
) -> tuple[Departure, ...]:
    """Return the record's departures once this seat's holder has been substituted or kicked."""
    seat = record.seats[at]
    if not game.rated or seat.account is None or seat.program or seat.substitute or seat.kicked:
        return record.departures
    order = game.standings(view)
    places = _places(record, [order.index(other) for other in range(len(record.seats))])
    departure = Departure(at, seat.account, places if _is_contest(record, places) else (), chosen)
    return *record.departures, departure


def _places(record: Record, by_seat: Sequence[int]) -> tuple[Place, ...]:
    """Return the place of each seat that a person has held, under the last person to hold it."""
    seats = record.seats
    holders = *((h.seat, h.former) for h in record.handovers), *enumerate(seats)
    people = {at: s.account for at, s in holders if s.account is not None and not s.program}
    stayed = [by_seat[at] for at in people if not seats[at].resigned]

    def place(at: int) -> int:
        return len(people) if seats[at].resigned else 1 + sum(p < by_seat[at] for p in stayed)

    return tuple(Place(at, people[at], place(at)) for at in sorted(people))


def _is_contest(record: Record, places: Sequence[Place]) -> bool:
    # Otherwise points could be won by playing alone, or by finishing as soon as the game begins.
    return len({place.account for place in places}) > 1 and all(seat.turns for seat in record.seats)


def _new_skills(record: Record, places: Sequence[Place], skills: Skills) -> Skills:
    """Return the skills that the game changes, by account, as docs/playing.md describes."""
    changed = {}
    for at, account, _ in places:
        seat = record.seats[at]
        # A kicked ruler or a substitute is an opponent, but the place is not their own doing.
        if not (seat.kicked or seat.substitute):
            changed[account] = _rate(places, at, skills)
    for at, account, then, chosen in record.departures:
        own = [p._replace(account=account) if p.seat == at else p for p in places if chosen]
        if rated := [_rate(ranking, at, skills) for ranking in (then, own) if ranking]:
            changed[account] = min(rated, key=lambda skill: skill.rating)
    return changed


def _rate(places: Sequence[Place], seat: int, skills: Skills) -> Skill:
    """Return the skill that these places leave to the person at this seat."""
    from openskill.models import PlackettLuce  # slow to import, and needed only here

    model = PlackettLuce()
    before = (skills.get(place.account) for place in places)
    teams = [[model.rating(skill.mu, skill.sigma) if skill else model.rating()] for skill in before]
    after = model.rate(teams, ranks=[float(place.place) for place in places])
    (rating,) = after[[place.seat for place in places].index(seat)]
    # The rating is three deviations below the mean, on a scale where a newcomer stands at 1,000.
    return Skill(rating.mu, rating.sigma, 1000 + 40 * rating.ordinal())

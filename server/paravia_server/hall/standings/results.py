"""What a finished game leaves: results, season points, high scores and ratings.

A result counts only for those who played it. Any two people are compared as the game stood when
the first of them departed from it, or else at its end. So nobody gains by what a regent or a
substitute makes of a rival's realm, and nobody loses by it.
"""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from paravia_protocol.wire.codec import pack
from paravia_rules import Game, Outcome, Strength
from paravia_server.hall.records.seat import Departure, Placing, Seat
from paravia_server.hall.records.table import Record
from paravia_server.store.results import NOT_COUNTED, FeatRow, GameResults, ResultRow, Skill, Skills

FOR_PLAYING = 1  # season points
FOR_EACH_BEATEN = 3
FOR_WINNING = FOR_PLAYING + 3 * FOR_EACH_BEATEN  # where the night chose the size: as among four
LEAST_ROUNDS = 5  # of a game that is ended early, for it to count in a season


class Ranking:
    """The people for whom a game counts, and who has beaten whom."""

    def __init__(self, record: Record, order: Sequence[int]) -> None:
        """`order` is every seat, computers included, the best first."""
        self.departures = {d.account: d for d in record.departures if d.stands}
        self.seats = {  # by account
            seat.account: at
            for at, seat in enumerate(record.seats)
            if seat.account and seat.is_earned and not seat.kicked
        }
        for departure in self.departures.values():
            self.seats.pop(departure.account, None)
            if any(place.account == departure.account for place in departure.places):
                self.seats[departure.account] = departure.seat
        self._last = [
            len(order) if s.resigned else order.index(at) for at, s in enumerate(record.seats)
        ]

    def beats(self, one: int, other: int) -> bool:
        in_the_end = self._last[self.seats[one]] < self._last[self.seats[other]]
        for departure in self.departures.values():
            if departure.account not in (one, other):
                continue
            then = {place.account: place.place for place in departure.places}
            if one not in then or other not in then:  # they never played each other
                return False
            leader = min(one, other, key=then.__getitem__)
            if not (departure.chosen and departure.account == leader):
                # Whoever comes to a night does not lose to an absent leader whom they pass.
                return then[one] < then[other] and (in_the_end or not departure.excused)
        return in_the_end

    def places(self, among: Collection[int]) -> dict[int, int]:
        return {own: 1 + sum(self.beats(other, own) for other in among) for own in among}

    def placings(self) -> tuple[Placing, ...]:
        places = self.places(self.seats)
        return tuple(Placing(self.seats[each], each, place) for each, place in places.items())

    def points(self, account: int, sized_by_night: bool) -> float:
        """Return someone's season points. Driving a rival out early does not beat them."""
        driven_out = (d for d in self.departures.values() if not (d.chosen or d.excused))
        early = {d.account for d in driven_out if d.early}
        beaten = sum(self.beats(account, other) for other in self.seats.keys() - early)
        if sized_by_night:
            return even_points(beaten, len(self.seats.keys() | early))
        return FOR_PLAYING + FOR_EACH_BEATEN * beaten


def even_points(beaten: int, people: int) -> float:
    """Return points that give a table of any size the same best, worst and mean.

    It is the distance from the mean that is rounded to a half, so the roundings cancel in pairs.
    """
    halves = Fraction((FOR_WINNING - FOR_PLAYING) * (2 * beaten - (people - 1)), people - 1)
    return (FOR_WINNING + FOR_PLAYING + round(halves)) / 2


def departure(record: Record, at: int) -> Departure:
    """Return how the game stood for this seat's holder when the present round began."""
    account, order = record.seats[at].account, record.standings
    assert account
    placings = Ranking(record, order).placings() if _has_a_round(record) else ()
    return Departure(at, account, placings, False, led=order[0] == at, early=is_too_short(record))


def is_too_short(record: Record) -> bool:
    """Say whether a game in play would not count in a season, if it were ended now."""
    return any(turn.round <= LEAST_ROUNDS for turn in record.turns)


def final_ranking(record: Record, outcome: Outcome) -> Ranking:
    """Rank a game that was ended early by its last whole round, in which all had as many turns."""
    order = record.standings if record.ended_early else final_order(outcome, record.seats)
    return Ranking(record, order)


def results_of(before: Record, record: Record, game: Game[Any, Any], view: Any) -> GameResults:
    """Return what is stored of a game that has ended."""
    outcome = game.outcome(view)
    assert outcome
    ranking, first = final_ranking(record, outcome), winner(outcome, record.seats, record.void)
    places = ranking.places(ranking.seats) if record.terms.counts else {}
    outsiders = {seat.account for _, seat in record.holders if seat.guest}
    # Otherwise points could be won by playing alone, or by finishing as soon as the game begins.
    contest = len(places) > 1 and _has_a_round(record)
    in_season = contest and not (record.ended_early and is_too_short(before))
    if first is not None and record.ended_early:
        first = min(record.standings, key=lambda at: record.seats[at].resigned)
    is_hard = all(seat.strength is not Strength.EASY for seat in record.seats)
    results, feats = [], []
    for account, place in places.items():
        at, left = ranking.seats[account], ranking.departures.get(account)
        seat = record.seats[at]
        keeps_lead = left and not (left.chosen or left.excused)
        led = (left is None or left.led) and (keeps_lead or first == at)
        night = record.night if in_season and account not in outsiders else None
        scoring = night and (left or not seat.resigned)
        points = ranking.points(account, record.sized_by_night) if scoring else 0
        figures = place, len(places), bool(led and place == 1 and not record.void), night, points
        is_own_work = not left and seat.held and 2 * seat.own_turns >= seat.turns
        scores = pack({"ending": outcome.ending, **outcome.scores[at]})
        results.append(
            ResultRow(
                record.code,
                account,
                game.name,
                record.updated,
                *figures,
                game.edition,
                contested=contest,
                scores=scores if outcome.winner == at and not left else None,
                honours=" ".join(game.honours(view, at)) if is_own_work and is_hard else "",
                betrayed=" ".join(map(str, _betrayed(record, game.betrayed(view, at), at))),
            )
        )
        if is_own_work and (feat := game.feat(view, at)):
            feats.append(FeatRow(feat.board, account, feat.merit, record.code, scores))
    # The others too must be told of the end, and be able to find the game.
    for seat in (seat for seat in record.seats if not seat.aside):
        is_other = not (seat.program or record.terms.scenario or seat.account in places)
        if seat.account and is_other:
            figures = NOT_COUNTED, len(places), False, None, 0
            results.append(
                ResultRow(
                    record.code, seat.account, game.name, record.updated, *figures, game.edition
                )
            )
    contenders = (_starters(record) & places.keys()).difference(record.unrated)
    rated = ranking.places(contenders) if contest and game.rated else {}
    return GameResults(results, feats, game.edition, rated.keys(), partial(_rate, rated))


def _betrayed(record: Record, victims: Collection[int], at: int) -> list[int]:
    """Return the people whom a seat betrayed, where it is certain who held both seats then."""
    changed = {handover.seat for handover in record.handovers}
    if at in changed or not record.seats[at].held:
        return []
    seats = (record.seats[victim] for victim in sorted(victims) if victim not in changed)
    return [seat.account for seat in seats if seat.account and seat.held and not seat.program]


def _has_a_round(record: Record) -> bool:
    return all(seat.turns for seat in record.seats)


def _starters(record: Record) -> set[int]:
    """Return the accounts that began the game. A substitute did not begin on equal terms."""
    first = dict(reversed(record.holders)).values()
    return {seat.account for seat in first if seat.account and not seat.substitute}


def _rate(places: Mapping[int, int], skills: Skills) -> Skills:
    """Return the skills that these places leave, by account."""
    if len(places) < 2:
        return {}
    from openskill.models import PlackettLuce  # slow to import, and needed only here

    model = PlackettLuce()
    before = map(skills.get, places)
    teams = [[model.rating(skill.mu, skill.sigma) if skill else model.rating()] for skill in before]
    after = model.rate(teams, ranks=[*map(float, places.values())])
    # A rating is three deviations below the mean, on a scale where a newcomer stands at 1,000.
    return {
        account: Skill(rating.mu, rating.sigma, 1000 + 40 * rating.ordinal())
        for account, (rating,) in zip(places, after, strict=True)
    }


def final_order(outcome: Outcome, seats: Sequence[Seat]) -> list[int]:
    """Return the seats, best first, with those who resigned last."""
    return sorted(range(len(seats)), key=lambda at: (seats[at].resigned, outcome.places[at]))


def winner(outcome: Outcome, seats: Sequence[Seat], void: bool) -> int | None:
    """Return the rules' winner or, if that ruler resigned, the best who did not."""
    if void or outcome.winner is None:
        return None
    contenders = outcome.winner, *final_order(outcome, seats)
    return next((at for at in contenders if not seats[at].resigned), None)

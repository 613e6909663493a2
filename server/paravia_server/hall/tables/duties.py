"""What the server does at a table unasked, and when. Each duty says when it is next due."""

from collections.abc import Callable, Iterator
from functools import partial

from paravia_server.hall.play import absence, automatic_turns, keyboard, reminders, turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.game import STOPPED, UNDER_WAY, Status
from paravia_server.hall.records.seat import AWAY, OpenTurn
from paravia_server.hall.standings import results
from paravia_server.hall.tables import local_players, offers, succession
from paravia_server.hall.timing import zones

LOBBY_LIFE = 86_400  # seconds that an empty lobby lasts; seven times as long by correspondence
# A deserted table is adjourned, or one player's return would hand all the other seats to regents.
DESERTED_SECONDS = 3 * 3600
SCENARIO_LIFE = 7 * 86_400  # seconds that a scenario waits for its player, before it is ended
Duty = Callable[[TableDraft], None]


def run_due(draft: TableDraft) -> None:
    """Do the first thing that is due."""
    update(draft)
    if duty := next((duty for when, duty in _duties(draft) if when <= draft.now), None):
        duty(draft)


def update(draft: TableDraft) -> None:
    """After a change, bring the clocks and the owner up to date, and note when a duty is due."""
    _apply_closing_time(draft)
    if not (draft.record.terms.counts and draft.record.turns):  # a shared game never counts
        keyboard.update(draft)
        local_players.make_way(draft)
    record = draft.record
    is_held = any(seat.held for seat in record.seats)
    if not is_held and record.status in UNDER_WAY and any(seat.resigned for seat in record.seats):
        draft.finish()  # nobody is left to play it for
    offers.drop_lapsed(draft)
    if draft.record.status in STOPPED and not draft.record.has_people:
        draft.amend(status=Status.PLAYING)  # nobody is left who could reopen it
    turn_clock.update(draft)
    succession.update(draft)
    if draft.record.status is Status.FINISHED and not draft.before.ended:
        outcome = draft.game.outcome(draft.view)
        assert outcome
        if draft.record.terms.counts:
            draft.amend(placings=results.final_ranking(draft.record, outcome).placings())
        absence.note_who_missed_the_end(draft)
        reminders.erase_notes(draft)
    draft.amend(wake=min((when for when, _ in _duties(draft)), default=None))


def _duties(draft: TableDraft) -> Iterator[tuple[float, Duty]]:
    record = draft.record
    if record.owner_away_since is not None:
        yield record.owner_away_since + AWAY, succession.replace_absent_owner
    if record.status is Status.OPEN:
        yield record.updated + LOBBY_LIFE * (7 if record.terms.by_correspondence else 1), _clear
    if record.status is Status.PLAYING:
        if record.terms.scenario:
            yield record.terms.deadline or record.updated + SCENARIO_LIFE, TableDraft.finish
        for turn in draft.record.turns:
            yield from _for_a_turn(draft, turn)


def _for_a_turn(draft: TableDraft, turn: OpenTurn) -> Iterator[tuple[float, Duty]]:
    record, clock = draft.record, turn.clock
    if clock and clock.deserted_since and not record.terms.by_correspondence:
        yield clock.deserted_since + DESERTED_SECONDS, _adjourn
    if play := automatic_turns.automatic(draft, turn):
        yield min(record.updated, draft.now), lambda draft: play(draft, turn)
    elif clock and not record.seats[turn.seat].absent:
        if when := clock.runs_out:
            yield when, partial(automatic_turns.time_out, turn=turn)
        if when := clock.holiday_starts or clock.holiday:  # so that the table says where they are
            yield when, turn_clock.update
        if when := turn_clock.warns(clock):
            yield when, partial(turn_clock.warn, turn=turn)


def _adjourn(draft: TableDraft) -> None:
    draft.amend(status=Status.ADJOURNED, closing=None)
    draft.announce("deserted", "Everyone has gone, so the game is adjourned.")


def _clear(draft: TableDraft) -> None:
    if any(account in draft.services.presence for account in draft.record.players):
        draft.amend(updated=draft.now)
    else:
        draft.amend(status=Status.CLEARED)


def _apply_closing_time(draft: TableDraft) -> None:
    record = draft.record
    if record.status is not Status.PLAYING or not record.terms.until:
        return
    before, after = draft.before.turns, record.turns
    if record.closing is None:
        draft.amend(closing=zones.next_at(record.terms.until, record.terms.zone, draft.now))
    elif draft.now >= record.closing and before and before[0].round < after[0].round:
        draft.amend(status=Status.ADJOURNED, closing=None)
        draft.announce("closing_time", f"It is past {record.terms.until}, and the round is over.")

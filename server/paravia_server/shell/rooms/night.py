"""A game night has its own room, which becomes its lobby when the night begins."""

from collections.abc import Hashable, Iterable

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, Role, Span, prose
from paravia_server.hall.audience.views import Arrangement, TableView
from paravia_server.hall.nights import evening, latecomers, rounds
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import Evening, Night
from paravia_server.hall.records.table import Record
from paravia_server.screens import listings, nights, tables
from paravia_server.screens.places import Place, Screen
from paravia_server.screens.talk import recent
from paravia_server.shell.menus import choices
from paravia_server.shell.menus import night as menus
from paravia_server.shell.rooms.room import Room
from paravia_server.shell.sessions.session import Session


class NightRoom(Room):
    place = Place.NIGHT

    def __init__(self, session: Session, code: str) -> None:
        self.code = self.chat = code
        self._session = session
        self._live = session.hall.nights.load(code)  # held, so that no prompt reads the store
        self._choices = Choices(())  # as last shown, so that a number means what it stood beside

    @property
    def night(self) -> Night:
        return self._live.night

    def screen(self) -> Screen:
        night = self.night
        stage = night.lobby is None, night.evening and _stage(night.evening)
        return self._plain_screen("night> ", (night.revision, night.organiser, stage))

    def enter(self) -> list[Page]:
        return [Page(*recent(self._session.hall.talk.recent(self.code, self._session.me)))]

    def briefing(self) -> Page:
        """Return the night as it stands for this member, with all that they can do about it.

        It reads the store, so call it after the night's news and not for every prompt.
        """
        session, draft = self._session, self._live.draft()
        night, me, ways_in = draft.night, session.me, session.hall.ways_in
        blocks: list[Block] = [
            Heading(night.name),
            prose("Night code: ", Span(night.code, Role.STRONG)),
            *tables.link(ways_in, night.code),
            *nights.calendar_link(ways_in, night.code),
            prose(f'Friends become members with "night join {night.code}".'),
            *nights.details(night, session.zone, draft.now),
            *([] if night.next_round else nights.coming(night, me, session.zone)),
            *menus.alerts_offer(session),
            *self._tables(draft),
            *progress(session, draft),
        ]
        ways = menus.requests, menus.tonight, menus.next_step
        menu = [part for way in ways for part in way(session, draft)]
        self._choices = choices(menu, *map(Choice, ("night season", "help night", "leave")))
        blocks += *lateness(session, draft), self._choices
        if organisers := menus.organiser(session, draft):
            blocks.append(choices(organisers, numbered=False))
        return Page(*blocks)

    def choices(self) -> Choices:
        return self._choices

    def _tables(self, draft: NightDraft) -> list[Block]:
        if draft.night.lobby or not (games := evening.unfinished(draft)):
            return []
        how = ' ("watch CODE")' if watchable(self._session, games) else ""
        listed = listings.tables(map(TableView.of, games), self._session.me.id)
        return [prose(f"Its tables{how}:"), listed]


def _stage(tonight: Evening) -> Hashable:
    """Return what changes with the room's choices, as an evening goes on."""
    return len(tonight.rounds), tonight.idle_since is None, tonight.next_round is None


def progress(session: Session, draft: NightDraft) -> list[Block]:
    """Return how the evening stands, and the countdown and the tables of any lobby."""
    night, now = draft.night, draft.now
    blocks = nights.tonight(night, rounds.scores(draft), session.zone)
    if night.lobby:
        blocks += nights.lobby(evening.arrange(draft), night.lobby.seats_at - now)
    elif night.evening and (called := night.next_round):
        arranged = Arrangement([], rounds.arrange(draft, night.evening, called), [])
        called_first = nights.next_round(night, len(night.evening.rounds) + 1, called)
        blocks[:0] = *called_first, *nights.lobby(arranged, called.lobby.seats_at - now)
    return blocks


def lateness(session: Session, draft: NightDraft) -> list[Block]:
    member = draft.night.member(session.me.id)
    late = latecomers.openings(draft, session.me)
    return [nights.lateness(member.asks_for)] if member and late else []


def watchable(session: Session, records: Iterable[Record]) -> list[str]:
    """Return the codes of the tables that `watch` would let this person into."""
    tables = session.hall.tables
    return [record.code for record in records if tables.admits(record, session.me, watching=True)]


def galleries(session: Session, draft: NightDraft) -> list[str]:
    """Return the codes of the night's games in play that this person may watch."""
    playing = (Status.PLAYING, Status.PAUSED)
    return watchable(session, (r for r in evening.games(draft) if r.status in playing))


def own_nights(session: Session) -> list[Block]:
    """Tell a member of each of their nights that has a date to come, or is under way."""
    hall, me = session.hall, session.me
    own = hall.nights.of(me)
    blocks: list[Block] = []
    for night in own:
        late = latecomers.openings(hall.nights.draft(night.code), me) is not None
        if night.day or late or night.next_round:
            blocks += nights.in_hall(night, me, session.zone, late, alone=len(own) == 1)
    return blocks

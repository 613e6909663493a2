"""Those who are looking at a table, and what each of them is told of a change."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import filterfalse
from operator import methodcaller

from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.news import News, Visitor
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.play import automatic_turns
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.services import Services


@dataclass(slots=True)
class _Link:
    """The news forms a chain, so a watcher who lags needs only their place in it."""

    news: News | None = None  # the last link has none yet
    next: "_Link | None" = None


class Viewers:
    def __init__(self, services: Services, table: TableView) -> None:
        self.everyone: set[Visitor] = set()
        self.watchers: dict[Visitor, Hashable] = {}  # those who have no seat, and who each is
        self._devices: Counter[Hashable] = Counter()  # of each person who watches
        self.public = table  # as of the latest change that everyone was told of
        self._services = services
        self._latest = table
        self._own_tables: dict[int | None, TableView] = {}  # by seat, after a secret change
        self._can_wait: dict[Visitor, None] = {}  # the watchers who may be told later, in order
        self._untold: dict[Visitor, _Link] = {}  # the first news that each of them has yet to hear
        self._last = _Link()
        self._more = False  # everyone is waiting for the news that was to follow the last

    @property
    def watching(self) -> int:
        """Return how many watch. Someone on several devices counts once."""
        return len(self._devices)

    def table_for(self, seat: int | None) -> TableView:
        """Return the table as of the latest change that a seat's holder was told of.

        Screens are cached by this value, so another seat's secret order draws nothing afresh.
        """
        return self._own_tables.get(seat, self.public)

    def add(self, visitor: Visitor, watching: bool) -> None:
        self.everyone.add(visitor)
        if watching:
            person = self.watchers[visitor] = visitor.account.id if visitor.account else visitor
            self._devices[person] += 1
            # With each piece of news a bot is sent the table as it then stands, so it cannot lag.
            if not (visitor.account and visitor.account.is_bot):
                self._can_wait[visitor] = None
            self._show_watchers()

    def remove(self, visitor: Visitor) -> None:
        self.everyone.discard(visitor)
        self._can_wait.pop(visitor, None)
        self._untold.pop(visitor, None)
        if visitor in self.watchers:
            self._devices[person := self.watchers.pop(visitor)] -= 1
            if not self._devices[person]:
                del self._devices[person]
            self._show_watchers()

    def publish(self, draft: TableDraft, more: bool) -> None:
        """Tell of a committed change. `more` says that the server acts again at once."""
        news = self._news(draft, more)
        is_public = news.moves or news.notices or news.called or self._more
        seats = None if is_public else secrets.concerned_seats(draft.before, draft.record)
        self._latest = news.after
        if seats is None:
            self.public, self._own_tables, self._more = news.after, {}, more
            self.tell(news)
        else:
            self._tell_seats(news, seats)

    def tell(self, news: News) -> None:
        """Tell the table's players at once, wherever they are, and its watchers soon."""
        players = self._services.presence.of((*news.before.players, *news.called, *news.offers))
        if self._can_wait:
            self._add_to_chain(news)
            notify_each(self._can_wait.keys() & players, self.tell_untold)
        at_once = (players | self.everyone).difference(self._can_wait)
        notify_each(at_once, methodcaller("on_news", news))

    def _add_to_chain(self, news: News) -> None:
        link, self._last = self._last, _Link()
        link.news, link.next = news, self._last
        newly_behind = [*filterfalse(self._untold.__contains__, self._can_wait)]
        self._untold |= dict.fromkeys(newly_behind, link)
        self._services.backlog.add(newly_behind, self.tell_untold)

    def tell_untold(self, visitor: Visitor) -> None:
        """Tell a watcher the news that has been waiting for them, if there is any."""
        link = self._untold.pop(visitor, None)
        while link and link.news and visitor in self._can_wait:  # some news sends them away
            visitor.on_news(link.news)
            link = link.next

    def _news(self, draft: TableDraft, more: bool) -> News:
        turns = draft.record.turns if more else ()
        insiders = {at for entry, _ in draft.moves for at in secrets.insiders(draft.game, entry)}
        return News(
            self._latest,
            TableView.of(draft.record, self.watching, self.public.read_openings),
            draft.moves_for(None),
            tuple(draft.notices),
            draft.called,
            more,
            frozenset([turn.seat for turn in turns if automatic_turns.automatic(draft, turn)]),
            {seat: draft.moves_for(seat) for seat in insiders},
            tuple(draft.messages),
        )

    def _tell_seats(self, news: News, seats: list[int]) -> None:
        """Tell only these seats' players. Others must not even learn that something was done."""
        self._own_tables |= dict.fromkeys(seats, news.after)
        holders = [news.after.seats[seat] for seat in seats]
        listeners = self._services.presence.of([s.account for s in holders if s.account and s.held])
        notify_each(listeners, lambda visitor: visitor.on_news(news))

    def _show_watchers(self) -> None:
        """Show the players the new number of watchers. Others see it with the next news."""
        players = self._services.presence.of(self.public.players) & self.everyone
        notify_each(players, lambda visitor: visitor.redraw())

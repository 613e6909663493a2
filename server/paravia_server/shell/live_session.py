"""A live session is a session that also handles the news that the hall sends it."""

from collections.abc import Iterable
from functools import partial

from paravia_protocol.blocks import Choice, Page, Role, hint, prose
from paravia_server.hall.audience.news import News, NightNews, Notice, Remark
from paravia_server.hall.records.game import Author, Status
from paravia_server.hall.talk.inbox import Delivery
from paravia_server.screens import tables
from paravia_server.screens.news import brings_offer, from_elsewhere, story
from paravia_server.screens.places import Place
from paravia_server.screens.talk import remark_page
from paravia_server.shell.menus.table import may_watch
from paravia_server.shell.rooms import night_news
from paravia_server.shell.rooms.board_clock import schedule_beat
from paravia_server.shell.rooms.table import TableRoom, sit_at
from paravia_server.shell.sessions.session import Session

IDLE = Place.HALL | Place.NIGHT | Place.AFTERWARDS


class LiveSession(Session):
    def on_news(self, news: News) -> None:
        me = self.account.id if self.account else None
        told = me in news.involves and self._on_personal_news(news, me)
        room = self.room
        if not (isinstance(room, TableRoom) and room.code == news.code):
            self._on_news_elsewhere(news, me, told)
        elif news.notices and self._must_leave(room, news, told):
            room.eject()
            self.refresh()
        else:
            self._show_story(room, news)
            if me in news.summoned and room.briefer.untold_halt():
                self.brief_again()
            if news.called or news.rematch:
                self._show_call(room, news)
            behind = news.after is not room.table.viewers.public and not room.is_player
            if self.reader.listening and not (news.more or behind):
                self.prompt()

    def _on_personal_news(self, news: News, me: int | None) -> bool:
        """Act on what the news means for this person. Say whether they were shown a message."""
        if me in news.called and self._can_be_moved_to(news.code):
            sit_at(self, self.hall.tables.find(news.code))
        if me in news.concerns:
            self._on_own_seat_news(news, me)
        if brings_offer(news, me):
            self.ring()
        if me in news.after.keyboards and isinstance(self.room, TableRoom):
            self.room.note_keyboard()
        return self._show_own_messages(news)

    def _on_news_elsewhere(self, news: News, me: int | None, told: bool) -> None:
        if told:
            self.refresh()
        elif page := from_elsewhere(news, me):
            self.interrupt(page)
        elif news.notices and any(offer.account == me for offer in news.before.offers):
            self.refresh()  # it may have been answered on another device

    def _must_leave(self, room: TableRoom, news: News, told: bool) -> bool:
        """Say whether the news ends the stay at this table, and tell why if nothing has yet."""
        if not told and room.has_stood_up(news):
            self.say("stood_up_elsewhere", "You have given up your seat on another device.")
            return True
        if room.is_admitted:
            return False
        if not told:
            self.complain("closed_to_you", "The table's owner has closed it to you.")
        return True

    def _show_story(self, room: TableRoom, news: News) -> None:
        """Show the news, beat by beat if it has several and the turn clocks wait for them."""
        if keyboard := room.keyboard:
            whole, beats = story(news, keyboard.before(news), self.spoken, room.covered)
        else:
            whole, beats = story(news, room.seat, self.spoken)
        if beats and self._is_told_in_beats(news):
            self.tell(beats, news.after.updated, partial(schedule_beat, self.hall, room.table))
        else:
            self.put(whole)
        if keyboard:
            keyboard.after(news)

    def _is_told_in_beats(self, news: News) -> bool:
        allowed = news.reveals and self.hall.settings.reveal_seconds > 0
        return allowed and self.wants("questions") and not self.spoken

    def _show_own_messages(self, news: News) -> bool:
        """Show the offer of a seat, or the loss of one. Say whether there was either."""
        if (me := self.account) is None:
            return False
        for message in (lost := self._showing(news.messages)):
            self.put(Page(prose(message.text, role=Role.STRONG, code="seat_lost")))
        offer = news.offers.get(me.id)
        if offered := offer and offer.sender not in me.profile.ignored:
            self.ask_to_answer(*tables.offer(news.after, me.id))
            self.ring()
        return bool(lost or offered)

    def _showing(self, messages: Iterable[Delivery]) -> list[Delivery]:
        """Return the person's own messages, which count as read once they have been seen."""
        own = [message for message in messages if message.account == self.me.id]
        for message in own:
            self.when_seen(partial(self.hall.inbox.mark_seen, message))
        return own

    def _show_call(self, room: TableRoom, news: News) -> None:
        """Show a watcher the way to a rematch, and a player who is called back the story so far."""
        if news.rematch and not room.is_player and may_watch(self, news.rematch):
            watch = Choice(f"watch {news.rematch}", "Watch")
            how = hint(f'"{watch.command}" follows it.')
            self.say("rematch_to_watch", "There is a rematch.", how, offer=watch)
        if news.called and news.after.status is Status.PAUSED and room.is_player:
            self.put(Page(*room.recap("The story so far:", 0)))

    def _on_own_seat_news(self, news: News, me: int | None) -> None:
        if me in news.warned or (me in news.summoned and len(news.after.seats) > 1):
            self.ring()
        by_regent = {entry.seat for entry, _ in news.moves if entry.author is Author.REGENT}
        for seat, turn in news.before.turns.items():
            if seat in by_regent and news.after.seats[seat].account == me:
                self.reader.note_regent_turn(turn.number)
                self.may_be_awaited = True

    def _can_be_moved_to(self, code: str) -> bool:
        """Say whether the player may be moved here. Nobody is taken from a game or a question."""
        room = self.room
        if isinstance(room, TableRoom) and room.code == code:
            return not room.is_player
        return self._is_idle

    @property
    def _is_idle(self) -> bool:
        room = self.room
        adjourned = isinstance(room, TableRoom) and room.record.status is Status.ADJOURNED
        return (adjourned or room.place in IDLE) and not self.question

    def on_night_news(self, news: NightNews) -> None:
        self._showing(news.messages)
        night_news.show(self, news, self._is_idle)
        self.refresh()

    def on_remark(self, remark: Remark) -> None:
        if remark.kept:
            self._showing([remark.kept])
        if remark.rings:
            self.ring()
        others = remark.account not in (None, self.account and self.account.id)
        if self.spoken and self.room.place is Place.TURN and others:
            self.hold(remark_page(remark))
        else:
            self.interrupt(remark_page(remark))

    def keep_alive(self) -> None:
        if self.wants("keepalive"):
            self.connection.keep_alive()

    def disconnect(self, notice: Notice) -> None:
        self.has_left = True
        self.tell_the_rest()
        self.show(prose(notice.text, role=Role.STRONG, code=notice.code))
        self.connection.close()

"""What a screen does when the keyboard that it shares passes from one player to the next.

The hall says which seat has the keyboard. Where orders are secret, each connection then clears its
screen and is covered: it knows only what a watcher knows, until the next player says `ready`.
"""

from typing import TYPE_CHECKING
from weakref import proxy

from paravia_protocol.blocks import Block, Page, Role
from paravia_protocol.controls import Button, Part, buttons
from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.news import News
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.play.keyboard import awaited
from paravia_server.hall.records.game import Status
from paravia_server.screens import guests
from paravia_server.screens import keyboard as words
from paravia_server.screens import news as news_words
from paravia_server.screens.presenter import presenter_for, presenter_of
from paravia_server.shell.parsing.words import fold
from paravia_server.shell.sessions.session import Session

if TYPE_CHECKING:
    from paravia_server.shell.rooms.table import TableRoom


class Keyboard:
    """A keyboard is one connection's share of an account that has local players at a table."""

    def __init__(self, session: Session, room: "TableRoom") -> None:
        self._session = session
        self._room: TableRoom = proxy(room)  # so that no cycle keeps the table in memory
        self._account = session.me.id
        self._asked_for: int | None = None  # the seat that is to have it, though not awaited

    @property
    def holder(self) -> int | None:
        return self._room.table.public.seat_by_account.get(self._account)

    @property
    def _next(self) -> str:
        """Return who should now uncover the screen, or nothing if all may watch it."""
        table, at = self._room.table.public, self.holder
        is_due = at in table.turns and table.status is Status.PLAYING
        return table.seats[at].name if at is not None and (is_due or at == self._asked_for) else ""

    @property
    def who(self) -> str:
        """Return the words that begin the prompt."""
        table, at = self._room.table.public, self.holder
        if self._room.covered:
            return self._next and f"(pass to {self._next})"
        return table.seats[at].name if at is not None and table.turns else ""

    @property
    def is_being_passed(self) -> bool:
        return self._room.covered and bool(self._next)

    def _has_secrets(self, table: TableView) -> bool:
        """Say whether several players at this keyboard keep secrets from each other."""
        sharing = sum(seat.held and seat.account == self._account for seat in table.seats)
        return sharing > 1 and _is_secret(table)

    def enter(self) -> None:
        """Cover the screen, since nobody knows who is at it or what an earlier line left there."""
        if self._has_secrets(self._room.table.public):
            self._room.cover()
            self._session.clear_screen(keep_unshown=True)

    def leave(self) -> None:
        room = self._room
        shares = len(room.record.seats_of(self._account)) > 1  # even if they have been sent away
        if shares and _is_secret(room.table.public) and not room.covered:
            self._session.clear_screen(keep_unshown=True)

    def before(self, news: News) -> int | None:
        """Clear the screen if this news ends a player's time at it. Return the seat to tell."""
        room, was, now = self._room, news.before, news.after
        if room.covered:
            if was.round != now.round:
                self._asked_for = None
            if not self._has_secrets(now):
                room.uncover()
            return room.seat
        earlier = was.seat_by_account.get(self._account)
        if not (self._has_secrets(was) or self._has_secrets(now)):
            # The player who has just moved is told what came of it, and the next has a report.
            has_moved = was.turns and any(entry.seat == earlier for entry, _ in news.moves)
            return earlier if has_moved else room.seat
        has_sealed = earlier in was.turns and earlier not in now.turns
        if has_sealed or (was.round, earlier) != (now.round, self.holder):
            if self._has_secrets(now):
                room.cover()
            first = news.moves[0].entry.number if news.moves else room.record.number + 1
            room.entered_after = first - 1
            self._session.clear_screen(keep_unshown=was.status is Status.OPEN)
        return room.seat

    def after(self, news: News) -> None:
        """Say whose turn has come, or that an offer awaits someone who is not at the screen."""
        room, table, at = self._room, news.after, self.holder
        own = (seat for seat in news.own_moves if table.seats[seat].account == self._account)
        brings_offer = presenter_for(table.terms).brings_offer
        if any(seat != room.seat and brings_offer(news.moves_for(seat), seat) for seat in own):
            self._session.put(Page(*self.waiting_offers()))
        was = news.before.turns.get(at) if at is not None else None
        is_new = room.acting is not None and not (was and was.number == room.turn)
        if is_new and room.acting not in news.automatic:
            self._session.put(Page(words.turn_of(self.who)))

    def ask_for(self, seat: int) -> None:
        """Cover the screen for a player to whom the keyboard has been passed by hand."""
        self._asked_for = seat
        if self._has_secrets(self._room.table.public) and not self._room.covered:
            self._room.cover()
            self._room.entered_after = self._room.record.number
            self._session.clear_screen(keep_unshown=False)

    def uncover(self, name: str) -> None:
        """Show the screen to the next player, with what others have said to them in secret."""
        room, table = self._room, self._room.table
        if not self.is_being_passed:
            raise DeniedError("no_hand_over", "The keyboard is not being passed to anyone.")
        if name and fold(name) != fold(self._next):  # as when a regent has just moved for them
            raise DeniedError("not_your_turn", f"The keyboard is for {self._next} now.")
        self._asked_for = None
        room.uncover()
        seat, room.entered_after = room.subject, room.record.number
        told = [
            move
            for move in table.history(room.record.seats[seat].seen, seat)
            if move.entry.seat != seat
            and not move.entry.changes
            and seat in secrets.insiders(table.game, move.entry)
        ]
        if told:
            self._session.put(Page(*news_words.recap("In confidence:", room.presenter, told)))
        for offer in room.open_offers():
            self._session.put(Page(*offer.in_full))

    def is_taken_by(self, folded: str) -> bool:
        """Say whether these words are the next player's way of saying that they are ready."""
        name = self._room.covered and fold(self._next)
        return bool(name) and folded in (name, f"i am {name}", "i am ready", "i'm ready")

    def refusal(self) -> DeniedError:
        """Return the denial of anything that needs one player's secrets, on a covered screen."""
        how = f'{self._next} types "ready".' if self._next else '"keyboard NAME" passes it.'
        return DeniedError("covered", "First one player must take the keyboard.", how)

    def require_same(self, draft: TableDraft, seat: int | None) -> None:
        """Deny a line whose player has lost the keyboard while it waited, as to a regent."""
        if draft.record.seat_of(self._account) != seat:
            raise DeniedError("stale", "That came too late: the keyboard has passed on.")

    def waiting_offers(self) -> list[Block]:
        return words.offers_await(self._with_offers())

    def _with_offers(self) -> list[str]:
        """Return who has an offer, and no turn left in which they would see it."""
        room, table = self._room, self._room.table
        return [
            room.record.seats[at].name
            for at in room.record.at_keyboard(self._account)
            if at != room.seat and at != self._asked_for and at not in table.public.turns
            if table.public.turns and presenter_of(table.public, table.view_for(at)).open_offers()
        ]

    def _awaited_instead(self) -> str:
        """Return who at this keyboard must move, if the player at the screen need not."""
        room = self._room
        due = [] if room.covered or room.acting is not None else awaited(room.record, self._account)
        return room.record.seats[due[0]].name if due else ""

    def briefing(self) -> list[Block]:
        blocks = self.waiting_offers()
        if name := self._awaited_instead():
            blocks.append(words.pass_on(name))
        if self._room.covered and (word := self._session.guests_word):  # which a clearing erases
            blocks.append(guests.greeting(self._session.me.name, word))
        if self._room.covered and not self._session.connection.can_clear:
            blocks.append(words.CANNOT_CLEAR)
        if self.is_being_passed:
            blocks.append(words.pass_to(self._next))
        return blocks

    def controls(self) -> tuple[Part, ...]:
        """Return the ways in which the keyboard should now be passed on."""
        parts: list[Part] = [
            buttons(Button(f"keyboard {name}", f"Pass to {name}"), title=f"An offer awaits {name}")
            for name in self._with_offers()
        ]
        if name := self._awaited_instead():
            parts.append(buttons(Button("keyboard", f"Pass to {name}", role=Role.STRONG)))
        if self._room.covered and (name := self._next):
            ready = Button(f"ready {name}", f"I am {name}", role=Role.STRONG)
            parts += words.pass_to(name, "device"), buttons(ready)
        return tuple(parts)


def _is_secret(table: TableView) -> bool:
    return bool(table.turns) and secrets.has_secret_orders(table.terms.rules, 0)

"""What a table's room offers, as controls and as a terminal's numbered choices."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from paravia_protocol.blocks import Choice, Choices
from paravia_protocol.controls import Button, buttons
from paravia_rules import find
from paravia_server.hall.records.game import UNSTARTED, Status
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.shell.command import commands_at
from paravia_server.shell.menus import Menu, choices, daily, offered, passes
from paravia_server.shell.menus import table as menus
from paravia_server.shell.sessions.session import Session

if TYPE_CHECKING:
    from paravia_server.shell.rooms.table import TableRoom

# A terminal asks for these, which the page has on show.
_FIGURES = {
    Place.WAITING: ("status", "standings", "chart"),
    Place.AFTERWARDS: ("standings", "chart"),
    Place.WATCHING: ("status", "standings", "map", "chart", "help"),
}


def menu(session: Session, room: "TableRoom") -> Menu:
    table, seated = room.table, room.seat is not None
    if table.public.status is Status.OPEN:
        return menus.lobby(table, session.account, seated, room.key)
    if table.public.status is Status.FINISHED:
        if sequels := room.presenter.sequels():
            return sequels
        if table.public.terms.day and seated:
            ways_on = daily.afterwards(session, table.public.terms, room.code)
            return offered(ways_on, session.me.is_guest and menus.KEEPING)
        words = room.presenter.onlookers_words(seated=False)
        return menus.afterwards(session, table, seated, room.key, words)
    if not table.public.turns or room.place is Place.TURN:
        return ()
    reopening, own = commands_at(table.public).reopening, room.presenter.onlookers_words(seated)
    offers = [word for word in own if word != reopening or room.may_reopen()]
    if seated:
        offers += ("report", "forecast") if passes(room.require_next_year) else ("report",)
    stopped = room.is_player and table.public.status is not Status.PLAYING
    going_on = menus.going_on(table, session.me) if stopped else ()
    looks = buttons(*(Button(word, word.capitalize()) for word in offers), *going_on)
    # The looks come last, where a tap that closes a sheet may land twice.
    return offered(*(room.keyboard.controls() if room.keyboard else ()), looks)


def numbered(room: "TableRoom") -> Choices:
    place, seat, table = room.place, room.seat, room.table.public
    if place is Place.TURN:
        own = room.presenter.choices()
        return _without_advice(own) if table.terms.is_try else own
    words = [] if table.status in UNSTARTED else [*_FIGURES[place]]
    if place is Place.LOBBY:
        words += "invite", "help rules"
    if place is Place.WAITING and seat is not None and table.seats[seat].held:
        words.append("plan")
    if place in (Place.LOBBY, Place.WAITING):  # offer solo games to those who wait
        words += [name for name in PRESENTERS if find(name).seats == 1]
    if place is not Place.WAITING:
        words.append("leave")
    elif room.offers_nudge:  # last, so that no other number changes as time passes
        words.append("nudge")
    # A number that was typed once too often must not uncover the next player's screen.
    return choices(room.menu(), *map(Choice, words), numbered=not room.covered)


def _without_advice(own: Choices) -> Choices:
    return replace(own, choices=tuple([each for each in own.choices if each.command != "advice"]))

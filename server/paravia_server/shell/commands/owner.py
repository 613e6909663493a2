"""These commands are the controls of a table's owner."""

from collections.abc import Callable
from contextlib import suppress

from paravia_protocol.blocks import Choice, Page, Role, prose
from paravia_protocol.prompts import choice_question
from paravia_server.hall import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.standings import results
from paravia_server.hall.tables import owner_controls, succession
from paravia_server.screens import clocks, tables
from paravia_server.screens.places import Place
from paravia_server.shell.command import Action, Command
from paravia_server.shell.commands.game import rulers
from paravia_server.shell.commands.offers import ask_for_rematch
from paravia_server.shell.menus import missing
from paravia_server.shell.menus.table import owner
from paravia_server.shell.parsing import dates
from paravia_server.shell.parsing.table_settings import YES_OR_NO
from paravia_server.shell.parsing.words import MissingError, first_word, pick
from paravia_server.shell.rooms.table import at_own_table, at_table
from paravia_server.shell.sessions.questions import require_confirmation
from paravia_server.shell.sessions.session import Session


def _without_arguments(edit: Callable[[TableDraft, Account], None]) -> Action:
    async def act(session: Session, _: str) -> None:
        await at_own_table(session).table.change(edit, session.me)

    return act


async def finish(session: Session, _: str) -> None:
    table = at_own_table(session).table
    owner_controls.finish(draft := table.draft(), session.me)  # so that a denial comes first
    result = "and nobody wins" if draft.record.void else "ranked as things stand"
    if table.record.night and results.is_too_short(table.record):
        years = results.LEAST_ROUNDS
        session.say("not_for_season", f"A game of under {years} years scores no season points.")
    warning = f"That ends the game at table {table.record.code} for everyone, {result}."
    await require_confirmation(session, "confirm_finish", warning, "Finish?")
    await table.change(owner_controls.finish, session.me)


async def extend(session: Session, text: str) -> None:
    table, seconds = at_own_table(session).table, dates.length(text) if text else None
    await table.change(owner_controls.extend, session.me, seconds)


async def clock(session: Session, text: str) -> None:
    name, time = first_word(text)
    if not text:
        session.put(Page(*clocks.report(at_table(session).table.public, session.hall.clock.now())))
    elif time and name[0].isalpha():
        await at_own_table(session).table.change(
            owner_controls.give_clock, session.me, name, dates.length(time)
        )
    else:
        await at_own_table(session).table.change(
            owner_controls.set_clock, session.me, dates.clock(text)
        )


async def invite(session: Session, name: str) -> None:
    table, hall = at_own_table(session).table, session.hall
    if not name:
        session.show(*tables.invitation(table.public, hall.ways_in))
        return
    invitee = hall.accounts.named(name)
    await table.change(owner_controls.invite, session.me, invitee)
    record = table.record
    if record.offer_to(invitee.id):
        if not hall.presence.is_connected(invitee.id):
            session.say(
                "invitee_away", f"{invitee.name} is away, and is offered the seat at login."
            )
        return
    is_seated = record.seat_of(invitee.id) is not None
    if record.turns and not is_seated:
        session.put(Page(tables.way_in(table.public, invitee.name, invitee.name)))
    words, offer = "Come to my table.", Choice(f"watch {record.code}", "Watch")
    if is_seated:
        words, offer = "Come back to my table.", Choice(f"resume {record.code}", "Go there")
    absence = "is not logged in, and will need the code but no key"
    with suppress(DeniedError):  # the invitation stands, even if their inbox is full
        await hall.talk.tell(
            session.me, invitee, words, offer, alert=False
        )  # it has an alert of its own
        absence = "is away, so the invitation waits in their inbox"
    if not hall.presence.is_connected(invitee.id):
        session.say("invitee_away", f"{invitee.name} {absence}.")


async def private(session: Session, _: str) -> None:
    table = at_own_table(session).table
    await table.change(owner_controls.set_private, session.me, True)
    session.show(prose(f"Key: {table.record.key}", role=Role.STRONG))


async def public(session: Session, _: str) -> None:
    await at_own_table(session).table.change(owner_controls.set_private, session.me, False)


async def gallery(session: Session, text: str) -> None:
    table = at_own_table(session).table
    if not text:
        raise MissingError(choice_question("Open or closed?", "open", "closed"))
    is_open = pick(text, {"open": True, "closed": False} | YES_OR_NO, "a state of the gallery")
    await table.change(owner_controls.set_gallery, session.me, is_open)


async def programs(session: Session, text: str) -> None:
    table = at_own_table(session).table
    await table.change(owner_controls.allow_bots, session.me, pick(text, YES_OR_NO, "an answer"))


def _missing(session: Session, command: str, given: int = 0) -> Exception:
    table = at_own_table(session).table
    succession.claim(table.draft(), session.me)  # so that a denial comes before any question
    return missing(owner(table, session.me), command, given)


async def kick(session: Session, name: str) -> None:
    table = at_own_table(session).table
    if not name:
        raise _missing(session, "kick")
    await table.change(owner_controls.kick, session.me, name, session.hall.accounts.find(name))


async def substitute(session: Session, text: str) -> None:
    table, (ruler, heir) = at_own_table(session).table, first_word(text)
    if not heir:
        raise _missing(session, "substitute", given=len(text.split()))
    await table.change(
        owner_controls.substitute, session.me, ruler, session.hall.accounts.named(heir)
    )


async def hand_over(session: Session, name: str) -> None:
    table = at_own_table(session).table
    if name:
        await table.change(owner_controls.hand_over, session.me, name)
    else:
        session.say("owner_named", f"{tables.owners_name(table.public)} owns this table.")


def _control(word: str, usage: str, summary: str, act: Action, *details: str) -> Command:
    return Command(
        word,
        usage,
        summary,
        Place.SEATED,
        act,
        details=details,
        whole=True,
        owners=True,
        completions=rulers,
    )


COMMANDS = (
    _control("invite", "[NAME]", "show the invitation, or admit someone by name", invite),
    _control("private", "", "take the table off the lists, behind a new key", private),
    _control("public", "", "list the table, and drop its key", public),
    _control("gallery", "open|closed", "admit watchers, or not", gallery),
    _control("programs", "on|off", "let players' own bots sit down, or not", programs),
    _control(
        "kick",
        "NAME",
        'send someone away, and have a regent play; "invite NAME" offers the seat back',
        kick,
    ),
    _control(
        "substitute",
        "RULER NAME",
        "offer someone your seat, a computer's or an absent ruler's",
        substitute,
    ),
    _control("owner", "[NAME]", "pass the table on", hand_over),
    _control("pause", "", "stop the game and its clock", _without_arguments(owner_controls.pause)),
    _control(
        "unpause",
        "",
        "go on",
        _without_arguments(owner_controls.unpause),
        "By correspondence, any player may once the pause has lasted a day.",
    ),
    _control(
        "adjourn",
        "",
        "put the game away for another day",
        _without_arguments(owner_controls.adjourn),
    ),
    _control(
        "reopen", "", "take up an adjourned game, paused", _without_arguments(owner_controls.reopen)
    ),
    _control("finish", "", "end the game now, ranked as things stand", finish),
    _control("extend", "[TIME]", "give the present turn more time", extend),
    _control(
        "clock",
        "[[NAME] TIME]",
        "see the clock; set it; or give one player a longer one",
        clock,
        'For example "clock 90s", "clock off" or "clock Ada 5m".',
    ),
    _control(
        "rematch",
        "",
        "a new table with the same settings, offered to the same company",
        ask_for_rematch,
    ),
)

"""The commands of game nights: `night` with all that it does, `nights` and `rsvp`."""

from paravia_protocol.blocks import Block, Glossary, Heading, prose
from paravia_server.hall.nights.schedule import LONGEST_REMARK
from paravia_server.hall.records.night import Rsvp
from paravia_server.screens import nights as screens
from paravia_server.screens.places import Place
from paravia_server.shell.command import Action, Command, offering
from paravia_server.shell.commands.nights import choosing, club, evening, rsvp, schedule
from paravia_server.shell.parsing import repeats
from paravia_server.shell.parsing.words import UnreadableError, choose, first_word, fold
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.sessions.session import Session

Actions = dict[str, tuple[Action, str, str]]  # by word: what runs, its usage and its summary
MEMBERS: Actions = {
    "new": (club.found, "NAME DAY TIME [ZONE] [KEY=VALUE ...]", "found one"),
    "join": (club.join, "CODE", "become a member"),
    "season": (club.season, "[N]", "the season's table"),
    "chronicle": (club.chronicle, "[N]", "the season's games"),
    "leave": (club.leave, "", "stop being a member"),
    "take": (evening.take, "RULER [TABLE]", "if late, ask for a free realm"),
    "table": (evening.open_table, "", "if late, open another table"),
}
OWNERS: Actions = {
    "admit": (evening.admit, "NAME", "give a latecomer the realm"),
    "refuse": (evening.refuse, "NAME", "say no to them"),
}
ORGANISERS: Actions = {
    "start": (evening.start, "", "seat the lobby now"),
    "seat": (evening.seat, "NAME N", "move someone in the lobby to table N"),
    "round": (evening.call_round, "[mixed|leaders]", "call another round, once the tables finish"),
    "end": (evening.end, "", "end the evening, and name its winner"),
    "skip": (schedule.skip, "[DAY]", "call off the next date, or that one"),
    "unskip": (schedule.unskip, "[DAY]", "restore it, with its answers"),
    "move": (schedule.move, "DAY TIME", "move the next date only"),
    "date": (schedule.reschedule, "DAY TIME [ZONE]", "change the standing date"),
    "set": (club.set_terms, "KEY=VALUE ...", "change the settings of future tables"),
    "tell": (club.tell_members, "TEXT", "write to every member's inbox"),
    "rename": (club.rename, "NAME", "change the night's name"),
    "remove": (club.remove, "NAME", "put a member out, and keep them out"),
    "readmit": (club.readmit, "NAME", "let them join again"),
    "organiser": (club.hand_over, "NAME", "hand the night over"),
    "close": (club.close, "", "close the season, and crown its champion"),
}
ACTIONS = MEMBERS | OWNERS | ORGANISERS
_OTHER_WORDS = {"kick": "remove", "restore": "unskip", "name": "rename", "cancel": "skip"}
_OTHER_WORDS |= dict.fromkeys(("organizer", "owner", "handover"), "organiser")
_OTHER_WORDS |= dict.fromkeys(club.TELL_WORDS, "tell")


def _glossary(actions: Actions) -> Block:
    return Glossary(
        tuple((f"night {w} {u}".strip(), s) for w, (_, u, s) in actions.items()), commands=True
    )


GUIDE = (
    prose(f"For example: {club.EXAMPLE} until=22:30"),
    prose('A weekday means every week. "once fri" or a date like 2027-03-05 means once.'),
    prose(f"For fewer dates, write {repeats.EXAMPLES}."),
    _glossary(MEMBERS),
    prose("If you have several nights, add the code of the one that you mean."),
    prose("For a table's owner:"),
    _glossary(OWNERS),
    prose("For the organiser:"),
    _glossary(ORGANISERS),
)


async def night(session: Session, text: str) -> None:
    nights, (word, rest) = session.hall.nights, first_word(text)
    own = nights.of(session.me)
    if not text and not own:
        session.show(Heading("Game nights"), *GUIDE)
    elif not text:
        code = choosing.only(session, "").code
        if others := [other for other in own if other.code != code]:
            session.show(prose('Your other nights ("night CODE"):', code="other_nights"))
            session.show(screens.listing(others, session.zone))
        session.move_to(NightRoom(session, code))
    elif nights.exists(text) or (fold(word) not in ACTIONS and choosing.called(session, text)):
        await club.join(session, text)
    else:
        word = _OTHER_WORDS.get(fold(word), word)
        action = choose(word, ACTIONS, 'something that "night" does')
        if action not in MEMBERS and fold(word) != action:
            raise UnreadableError("whole_word", f'Type the whole word for that: "night {action}".')
        await ACTIONS[action][0](session, rest)


async def list_nights(session: Session, _: str) -> None:
    own = session.hall.nights.of(session.me)
    session.show(*([screens.listing(own, session.zone)] if own else GUIDE))


_HOME = Place.HALL | Place.NIGHT
COMMANDS = (
    Command(
        "night",
        "[CODE]",
        "go to your game night, or found one",
        _HOME,
        night,
        details=GUIDE,
        whole_line_if=lambda text: fold(first_word(text)[0]) in club.TELL_WORDS,
        completions=offering(*ACTIONS),
    ),
    Command(
        "start", "", "seat the lobby now (the organiser)", Place.NIGHT, evening.start, whole=True
    ),
    Command("nights", "", "list your game nights", Place.NIGHT, list_nights),
    Command(
        "rsvp",
        "yes|no|maybe|watch [next] [CODE] [TEXT]",
        "say whether you are coming",
        _HOME,
        rsvp.rsvp,
        whole_line_if=lambda text: "," in text,  # which begins the remark
        details=(
            "For example: rsvp yes, 30 minutes late",
            f"The organiser sees the remark, which has room for {LONGEST_REMARK} characters.",
        ),
        completions=offering(*Rsvp),
    ),
)

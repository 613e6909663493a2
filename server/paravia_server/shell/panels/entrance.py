"""The entrance's panel lets a guest in, says what a link invites to, and has forms for accounts."""

from paravia_protocol.blocks import Role, prose
from paravia_protocol.controls import (
    Button,
    Field,
    FieldKind,
    Fold,
    Form,
    Panel,
    Part,
    Tab,
    buttons,
)
from paravia_server.hall import DeniedError
from paravia_server.hall.accounts.sign_up import CLOSED
from paravia_server.hall.tables import codes
from paravia_server.screens import daily, manual, tables
from paravia_server.screens.words import series
from paravia_server.shell.entry import guests, links, password_reset, sign_up
from paravia_server.shell.menus import passes
from paravia_server.shell.menus.daily import linked_game
from paravia_server.shell.sessions.session import Session

SIGN_IN = Form(
    "Sign in",
    (Field(FieldKind.NAME, "Name", "name"), Field(FieldKind.OLD_SECRET, "Password", "password")),
    name="sign_in",
)
FORGOT = Form(
    "Mail me a code", (Field(FieldKind.NAME, "Your name or mail address", "name"),), name="forgot"
)


def panel(session: Session) -> Panel:
    link = session.arrival.link
    game = linked_game(session)
    invitation = _invitation(session, link) if link else ()
    way_back = FORGOT if password_reset.is_offered(session) else prose(password_reset.ASK_THE_HOST)
    returning = SIGN_IN, Fold("I have forgotten my name or password", (way_back,))
    is_open = session.hall.sign_up.policy != CLOSED
    closed = prose("The host has closed sign-up.", code="sign_up_closed")
    new = sign_up.form(session) if is_open else closed
    folds = Fold("I have an account", returning), Fold("Make an account with a password", (new,))
    onlooking = Button("watch", "Watch a game"), Button("help rules", "Rules")
    heading = invitation[:1] or ([links.LOG_IN_FIRST] if link else [])
    parts = (
        *heading,
        prose(manual.about()),
        *(_daily(session, game, is_open) if game else _as_guest(session, link) if is_open else ()),
        *invitation[1:],
        *folds,
        buttons(*onlooking[bool(invitation) :]),
    )
    address = f"t/{link}" if link else daily.path(game) if game else ""
    return Panel("Paravia", address, (Tab("Entrance", parts),))


def _as_guest(session: Session, link: str) -> tuple[Part, ...]:
    if link and links.invites(session, link):
        return (guests.form(session, "Join" if session.hall.nights.exists(link) else "Sit down"),)
    # The slash keeps the word from being read as the name of an older account.
    return (
        buttons(Button("/play", "Play now", role=Role.STRONG), Button("/learn", "Learn to play")),
    )


def _daily(session: Session, game: str, admits_guests: bool) -> tuple[Part, ...]:
    """Return what a link to a daily game offers. A member should not spend the day as a guest."""
    play = Button(f"/{daily.command(game)}", "Play as a guest", role=Role.STRONG)
    return (
        prose(daily.title(game, session.hall.daily.today()), role=Role.STRONG),
        daily.rule(game),
        prose(f"If you have an account, sign in first. {daily.GUESTS}"),
        buttons(admits_guests and play, Button(daily.command(game, "board"), "The board")),
    )


def _invitation(session: Session, link: str) -> tuple[Part, ...]:
    """Say who invites the stranger to what, or nothing if the link leads nowhere."""
    hall = session.hall
    if hall.nights.exists(link):
        night = hall.nights.find(link)
        organiser = night.member(night.organiser)
        who = f"{organiser.name} invites you" if organiser else "You are invited"
        return (prose(f"{who} to the game night {night.name}.", role=Role.STRONG),)
    try:
        table = hall.tables.find_for(link, None).public
    except DeniedError:
        return ()
    game, company = tables.game_name(table.terms), series([seat.name for seat in table.seats])
    watch = Button(" ".join(("watch", *codes.split(link))).strip(), "Only watch")
    return (
        prose(f"{tables.owners_name(table)} invites you to {game}.", role=Role.STRONG),
        buttons(
            passes(hall.tables.find_for, link, None, watching=True) and watch,
            title=f"{len(table.seats)} of {table.terms.seats} seats taken",
            note=company,
        ),
    )

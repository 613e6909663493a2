"""The controls of a player's own account."""

from paravia_protocol.blocks import Heading, Role, prose
from paravia_protocol.controls import (
    Button,
    Buttons,
    Field,
    FieldKind,
    Fold,
    Form,
    Part,
    buttons,
    choice_field,
    folded,
)
from paravia_server.hall.accounts import holidays
from paravia_server.hall.accounts.credentials import CredentialKind
from paravia_server.hall.forgetting import GUEST_DAYS
from paravia_server.hall.records.account import AlertKind, Subscription, Way
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.screens.alerts import ABOUT, browsers
from paravia_server.shell.entry import guests
from paravia_server.shell.entry.password_reset import password_field
from paravia_server.shell.menus import offered
from paravia_server.shell.sessions import preferences
from paravia_server.shell.sessions.session import Session

# The other preferences are about terminals.
PREFERENCES = {"bell": "Bell", "questions": "Warnings", "gallery": "Watchers' talk"}


def parts(session: Session) -> tuple[Part, ...]:
    warning = "Your other connections are closed, and your other browsers signed out."
    close = Button("devices close", "Close the others", warning=warning)
    name = Field(FieldKind.TEXT, "Player")
    is_guest = session.me.is_guest
    new_name = Field(FieldKind.TEXT, "New name", note="Once a day. Your games follow it.")
    logging_in = (
        Fold("Change your password", _password(session)),
        Fold("SSH keys and bots", _programs(session)),
    )
    return (
        *(_keeping(session) if is_guest else ()),
        *_alerts(session),
        Heading("Holiday"),
        *_holiday(session),
        Heading("Preferences"),
        *(_preference(session, word, title) for word, title in PREFERENCES.items()),
        Fold(f"Time zone: {session.zone or zones.hosts_zone()}", (_zone(session),)),
        Fold(
            "Ignore a player",
            (Form("Ignore", ("ignore", name)), Form("Stop ignoring", ("unignore", name))),
        ),
        Heading("Account"),
        folded("Change your name", "Change the name", "rename", new_name),
        *(() if is_guest else logging_in),
        buttons(Button("devices", "List"), close, title="Your devices"),
        buttons(
            Button("quit", "Sign out"),
            Button("delete account", "Delete the account", role=Role.BAD),
        ),
    )


def _keeping(session: Session) -> tuple[Part, ...]:
    about = (
        f"You are a guest, and not rated. This browser remembers you until {GUEST_DAYS} days "
        "after your last visit. With a password, everything stays for good."
    )
    return prose(about), Fold("Keep my games", (guests.keep_form(session),))


def _holiday(session: Session) -> tuple[Part, ...]:
    profile, now = session.me.profile, session.hall.clock.now()
    left = f"{duration(holidays.left(profile, now))} left this year."
    zone = session.zone or zones.hosts_zone()
    if holiday := holidays.present(profile, now):
        begun = holidays.has_begun(holiday, now)
        when = holidays.in_words(0 if begun else holiday.starts, holiday.until, zone)
        end = Button("holiday off", "I am back" if begun else "Cancel it")
        return (buttons(end, title=f"Away {when}", note=left),)
    first = Field(FieldKind.DATE, "First day", value=zones.local(now, zone).date().isoformat())
    last = Field(FieldKind.DATE, "Last day", note=f"Clocks of an hour or more wait. {left}")
    going = folded("Go on holiday", "Take these days", "holiday from", first, "until", last)
    return (going if holidays.left(profile, now) > 0 else prose(left),)


def _preference(session: Session, word: str, title: str) -> Buttons:
    about, options, _ = preferences.PREFERENCES[word]
    now = preferences.value(session.preferences, word)
    states = (Button(f"set {word} {o}", o.capitalize(), chosen=o == now) for o in options)
    return buttons(*states, title=title, note=f"{about[0].upper()}{about[1:]}.")


def _zone(session: Session) -> Form:
    note = "A city, such as Rome, or auto for this browser's zone."
    now = preferences.value(session.preferences, "zone")
    return Form("Set the zone", ("set zone", Field(FieldKind.TEXT, "Zone", value=now, note=note)))


def _password(session: Session) -> tuple[Part, ...]:
    address = session.hall.alerts.of(session.me).address
    note = f"Tick this if {address} is your own. Otherwise it is erased."
    keep = Field(FieldKind.SWITCH, "Keep my address", "keep_address", "off", note=note)
    fields = (
        Field(FieldKind.NAME, "Name", "name", session.me.name, fixed=True),  # for password managers
        Field(FieldKind.OLD_SECRET, "Present password", "password"),
        password_field(session, "New password"),
        *([keep] if address else []),
    )
    return (
        prose(
            "A new password signs out every other device, and revokes any SSH keys, bot's token "
            "and ntfy topic.",
            role=Role.FAINT,
        ),
        Form("Change the password", fields, name="password"),
    )


def _programs(session: Session) -> tuple[Part, ...]:
    revoke = Button("token revoke", "Revoke", warning="Your bot's token stops working for good.")
    token = Button("token", "New token"), revoke
    keys = session.hall.credentials.of(session.me, CredentialKind.KEY)
    number = choice_field("Its number in the list", map(str, range(1, len(keys) + 1)))
    return offered(
        Form("Add the key", ("key add", Field(FieldKind.LINE, "Public SSH key"))),
        Form("Remove the key", ("key remove", number), warning="Key {0} no longer logs you in."),
        buttons(Button("key", "List the keys")),
        buttons(*token, title="A bot of your own", note="A new token replaces the old one."),
    )


def _alerts(session: Session) -> list[Part]:
    alerts, me = session.hall.alerts, session.me
    if not alerts.ways:
        return []
    chosen = alerts.of(me)
    parts: list[Part] = [Heading("Alerts, for when you are away")]
    if Way.PUSH in alerts.ways and chosen.browsers:
        parts.append(_switch(chosen, Way.PUSH, "Alerts by push", f"To {browsers(chosen)}."))
    elif Way.PUSH in alerts.ways:
        here = Button("alerts push", "Turn on")
        parts.append(buttons(here, title="By push", note="To this browser, with the page closed."))
    if Way.NTFY in alerts.ways:
        topic = Button("alerts ntfy", "Show the topic" if chosen.topic else "Set up")
        parts.append(buttons(topic, title="On your phone", note="With the free app ntfy."))
        if chosen.topic:
            parts.append(_switch(chosen, Way.NTFY, "Alerts by ntfy"))
    if Way.EMAIL in alerts.ways:
        address = Field(FieldKind.EMAIL, "Mail address", note="It also lets you reset a password.")
        parts.append(folded("By mail", "Mail me a code", "alerts email", address))
        if mailed := alerts.mailed(me.id, AlertKind.CONFIRMATION):
            code = Field(FieldKind.TEXT, "Code", note=f"It was mailed to {mailed.address}.")
            parts.append(Form("Confirm the address", ("alerts confirm", code)))
        if chosen.address:
            parts.append(_switch(chosen, Way.EMAIL, "Alerts by mail", chosen.address))
    if any(map(chosen.known, Way)):
        kinds = (
            _switch(chosen, word, word.capitalize(), f"When {why}.") for word, why in ABOUT.items()
        )
        warning = "No alert comes until you set them up afresh."
        forget = Button("alerts forget", "Erase my addresses", role=Role.BAD, warning=warning)
        test = bool(alerts.ways_to(me)) and Button("alerts test", "Send a test")
        parts += Fold("Which alerts", tuple(kinds)), buttons(test, forget)
    return parts


def _switch(chosen: Subscription, word: str, title: str, note: str = "") -> Buttons:
    on = word not in chosen.off
    return buttons(
        Button(f"alerts {word} on", "On", chosen=on),
        Button(f"alerts {word} off", "Off", chosen=not on),
        title=title,
        note=note,
    )

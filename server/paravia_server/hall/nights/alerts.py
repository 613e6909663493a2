"""The alerts and messages that a change to a night causes, and the reminder of the day before."""

from collections.abc import Iterator

from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import CHOICES, AlertKind
from paravia_server.hall.records.night import Night
from paravia_server.hall.timing import zones
from paravia_server.store.alerts import AlertRow
from paravia_server.store.talk import SERVER, Delivery

REMINDER_SECONDS = 24 * 3600
_CHANGES = {
    AlertKind.MOVED: "now meets on",
    AlertKind.CALLED_OFF: "does not meet on",
    AlertKind.RESTORED: "meets after all on",
}


def reminder_due(night: Night) -> float | None:
    if night.starts is None or night.reminded == night.starts:
        return None
    return night.starts - REMINDER_SECONDS


def remind(draft: NightDraft) -> None:
    due = reminder_due(draft.night)
    if due is not None and due <= draft.now:
        draft.amend(reminded=draft.night.starts)


def caused_by(draft: NightDraft) -> Iterator[AlertRow]:
    outbox, night = draft.services.outbox, draft.night
    for kind, mark in _events(draft):
        yield from outbox.to_channel(night.code, kind, night.code, mark)
        for member in night.members if kind in CHOICES["nights"] else ():
            yield from outbox.to_player(member.account, kind, night.code, mark)


def messages(draft: NightDraft, accounts: AccountDirectory) -> Iterator[Delivery]:
    """Yield what must reach even a member who has no alerts: a change of date, or their removal."""
    night = draft.night
    for kind, starts in _events(draft):
        others = (m.account for m in night.members if m.account != night.organiser)
        for reader in filter(None, map(accounts.by_id, others if kind in _CHANGES else ())):
            date = zones.in_words(starts, reader.profile.zone or night.terms.zone)
            text = f"{night.label} {_CHANGES[kind]} {date}."
            yield Delivery(reader.id, SERVER, "", text, draft.now)
    for account in {*night.barred} - {*draft.before.barred}:
        yield Delivery(account, SERVER, "", f"You were removed from {night.label}.", draft.now)


def _events(draft: NightDraft) -> Iterator[tuple[AlertKind, float]]:
    """Yield what has happened, each with the start of its date or the number of its season."""
    night, before = draft.night, draft.before
    codes = {notice.code for notice in draft.notices}
    if "evening_won" in codes:
        yield AlertKind.EVENING, night.evenings_won[-1].began
    if night.season > before.season:
        yield AlertKind.SEASON, before.season
    # A change of date gives the next date, so it also serves as that date's reminder.
    if "date_skipped" in codes:
        yield AlertKind.CALLED_OFF, night.start_of(night.skipped[-1])
    elif "date_restored" in codes:
        yield from (
            (AlertKind.RESTORED, night.start_of(d)) for d in {*before.skipped} - {*night.skipped}
        )
    elif night.starts is None:
        return
    elif codes & {"date_moved", "date_changed"} and night.starts != before.starts:
        yield AlertKind.MOVED, night.starts
    elif night.lobby and not before.lobby:
        yield AlertKind.OPENING, night.starts
    elif night.reminded != before.reminded:
        yield AlertKind.REMINDER, night.starts

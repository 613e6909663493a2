"""The operator's commands. Each returns the lines to print, and never an alert's URL."""

import asyncio
import logging
import secrets
from ipaddress import ip_network
from urllib.parse import urlsplit

from paravia_protocol.text import clean, quoted
from paravia_server.hall import account_changes
from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.admission import address_group
from paravia_server.hall.alerts.addresses import mail_address, without_login
from paravia_server.hall.alerts.delivery import is_usable
from paravia_server.hall.alerts.sender import name_of
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.hall import Hall
from paravia_server.hall.nights import club
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Target, Way
from paravia_server.hall.records.game import UNDER_WAY, Status
from paravia_server.hall.tables import codes
from paravia_server.hall.talk.chat import LONGEST_REMARK
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.store import Store, backups
from paravia_server.store.folder import routine_backups

log = logging.getLogger(__name__)
MOST_LISTED = 200
CLOSED = Notice("disconnected", "The host has closed your line.")
LONGEST_URL = 2000
_PUBLIC_NTFY = "ntfy.sh takes 250 messages a day from you, for all players together, unless you pay"
_OWN_NTFY = (
    "iPhones are told at once only if your ntfy server sets upstream-base-url to ntfy.sh, "
    "which passes on 250 messages a day unless you pay"
)


class Operator:
    def __init__(self, hall: Hall, store: Store) -> None:
        self._hall = hall
        self._store = store
        self.backup_failure = ""  # why the latest daily backup failed, if it did

    async def status(self) -> list[str]:
        hall = self._hall
        figures = {
            "connections": hall.admission.connections,
            "logged in": len(hall.presence.connected()),
        }
        lines = [
            f"{name}: {count}" for name, count in (figures | self._store.operator.census()).items()
        ]
        lines += [*self._backups(), *self._alerts()]
        policy = hall.sign_up.policy
        return [*lines, f"sign-up: {policy}", f"message of the day: {hall.talk.motd or 'none'}"]

    def _backups(self) -> list[str]:
        settings, now = self._hall.settings, self._hall.clock.system_time()
        latest = backups.latest_time(settings.data, now)
        daily = f"keeping {settings.daily_backups}" if settings.daily_backups else "off"
        if self.backup_failure:
            daily = f"failing: {self.backup_failure}"
        if latest:
            age = f"{duration(now - latest)} old"
        else:
            age = "dated in the future" if routine_backups(settings.data, now) else "none"
        return [f"latest backup: {age}", f"daily backups: {daily}"]

    def _alerts(self) -> list[str]:
        sender, lines = self._hall.sender, []
        for way in sender.urls:
            line = (
                f"alerts by {name_of(way)}: {sender.sent[way]} sent, "
                f"{sender.waiting(way)} waiting, {sender.failures[way]} failed tries, "
                f"{sender.given_up[way]} given up"
            )
            failure = sender.failing.get(way)
            lines.append(f"{line}; failing: {failure}" if failure else line)
            if way == Way.NTFY:
                is_public = urlsplit(without_login(sender.urls[way])).hostname == "ntfy.sh"
                lines.append(f"  {_PUBLIC_NTFY if is_public else _OWN_NTFY}")
        return lines or ["alerts: off"]

    async def who(self) -> list[str]:
        visitors = self._hall.presence.everyone
        return sorted(f"{v.account.name}\t{v.address}" for v in visitors if v.account)

    async def tables(self) -> list[str]:
        lines = []
        for code, status in self._store.operator.unfinished(MOST_LISTED):
            try:
                record = self._hall.tables.find(code).record
            except DeniedError:
                lines.append(f"{code}\tdamaged")
            else:
                seats = ", ".join(seat.name for seat in record.seats)
                lines.append(f"{code}\t{status}\t{record.terms.edition}\t{seats}")
        return lines

    async def nights(self) -> list[str]:
        lines = []
        for night in self._hall.nights.listed(MOST_LISTED):
            organiser = night.member(night.organiser)
            who = f"{organiser.name if organiser else 'nobody'}\tmembers: {len(night.members)}"
            when = zones.in_words(night.starts, night.terms.zone) if night.starts else "no date"
            lines.append(f"{night.code}\t{night.name}\t{who}\t{when}")
        return lines

    async def organiser(self, code: str, name: str) -> list[str]:
        account = self._hall.accounts.named(name)
        night = await self._hall.nights.change(code, club.appoint, account)
        return [f"{account.name} is the organiser of {night.name}."]

    async def announce(self, text: str) -> list[str]:
        if not _checked(text):
            raise DeniedError("bad_remark", "There is nothing to announce.")
        await self._hall.talk.announce(text)
        return [f"Told {len(self._hall.presence.everyone)} connections."]

    async def motd(self, text: str) -> list[str]:
        await self._hall.talk.set_motd(_checked(text))
        return ["The message of the day is set." if text else "There is no message of the day."]

    async def sign_up(self, policy: str, word: str) -> list[str]:
        await self._hall.sign_up.set_policy(policy, _checked(word))
        return [f"Sign-up: {self._hall.sign_up.policy}."]

    async def kick(self, name: str) -> list[str]:
        account = self._hall.accounts.named(name)
        if account.id not in self._hall.presence:
            raise DeniedError("not_here", f"{account.name} is not logged in.")
        self._hall.attendance.disconnect(account, CLOSED)
        return [f"{account.name} is disconnected."]

    async def ban(self, whom: str) -> list[str]:
        hall, ban = self._hall, _ban(whom)
        await saved(self._store.operator.ban(ban))
        hall.admission.read_bans()
        notice = Notice("banned", "The host has banned you.")
        for person in tuple(hall.presence.people.values()):
            if names.key(names.maker_of(person.account.name)) == ban:
                hall.attendance.disconnect(person.account, notice)
        for visitor in tuple(hall.presence.everyone):
            if hall.admission.bans_address(visitor.address):
                visitor.disconnect(notice)
        return [f"Banned: {ban}"]

    async def unban(self, whom: str) -> list[str]:
        if not await saved(self._store.operator.unban(ban := _ban(whom))):
            raise DeniedError("no_ban", f"{ban} is not banned.")
        self._hall.admission.read_bans()
        return [f"No longer banned: {ban}"]

    async def bans(self) -> list[str]:
        return self._store.operator.bans()

    async def reset_password(self, name: str) -> list[str]:
        """Give a new password, and revoke every other way in, a mail address included."""
        hall, password = self._hall, secrets.token_hex(6)
        account = hall.accounts.named(name)
        if account.is_bot:
            raise DeniedError("bad_name", "A bot has a token, not a password.")
        await account_changes.reset_password(hall, account, password, CLOSED, forget_address=True)
        return [f"New password for {account.name}: {password}"]

    async def delete_account(self, name: str) -> list[str]:
        person = self._hall.accounts.named(name)
        await account_changes.delete(self._hall, person, CLOSED)
        return [f"{person.name} is deleted."]

    async def channel(self, typed: str, url: str) -> list[str]:
        """Give a night or a table a channel, or with "off" take it away."""
        code = codes.tidy(typed)
        if not (code in self._hall.alerts.channels or self._hall.sender.may_have_channel(code)):
            why = "No night or unfinished table has that code. Give it before the URL."
            raise DeniedError("no_such_night", why)  # which is not repeated: it may be the URL
        if url.lower() == "off":
            await self._hall.alerts.remove_channel(code)
            return [f"{self._named(code)} has no channel."]
        is_one_url = len(url) <= LONGEST_URL and " " not in url
        if not (is_one_url and await asyncio.to_thread(is_usable, code, url)):
            why = f'Give "off", or one URL that Apprise knows, of at most {LONGEST_URL} characters.'
            raise DeniedError("bad_url", why)
        await saved(self._store.subscriptions.set_channel(code, url))
        self._hall.alerts.channels[code] = url
        return [
            f"{self._named(code)} has its channel. Try it with: paravia admin test-alert {code}"
        ]

    def _named(self, code: str) -> str:
        return f"{'Night' if self._store.nights.load(code) else 'Table'} {code}"

    async def test_alert(self, whom: str) -> list[str]:
        """Send a test at once, to a mail address, a channel, or a player."""
        targets = self._targets(whom)
        tries = map(self._hall.sender.test, targets, targets.values())
        failures = await asyncio.gather(*tries)
        lines = [
            f"Not sent by {name_of(way)}: {failure.why}." if failure else f"Sent by {name_of(way)}."
            for way, failure in zip(targets, failures, strict=True)
        ]
        if any(failures):
            raise DeniedError("not_sent", " ".join(lines))
        return lines

    def _targets(self, whom: str) -> dict[str, Target]:
        """Return where the test is to go, by each way."""
        if "@" in whom:
            self._hall.alerts.require(Way.EMAIL)
            return {Way.EMAIL: mail_address(whom)}
        if (code := codes.tidy(whom)) in self._hall.alerts.channels:
            return {code: ""}
        if self._hall.sender.may_have_channel(code):
            raise DeniedError("no_alerts", f"{self._named(code)} has no channel.")
        account = self._hall.accounts.named(whom)
        if not (ways := self._hall.alerts.ways_to(account)):
            raise DeniedError(
                "no_alerts", f"{account.name} gets no alerts by any way that is set up."
            )
        return {way: self._hall.alerts.of(account).target(way) for way in ways}

    async def end_game(self, code: str) -> list[str]:
        table = self._hall.tables.find(codes.tidy(code))
        await table.change(_end)
        return [f"Table {table.record.code} is {table.record.status}."]


def _end(draft: TableDraft) -> None:
    draft.require(Status.OPEN, *UNDER_WAY)
    draft.announce("ended_by_host", "The host has ended this game.")
    if draft.record.status is Status.OPEN:
        draft.amend(status=Status.CLEARED)
    else:
        draft.finish()


def _checked(text: str) -> str:
    if len(text := clean(text)) > LONGEST_REMARK:
        raise DeniedError("bad_remark", f"There is room for {LONGEST_REMARK} characters.")
    return text


def _ban(whom: str) -> str:
    """Return a ban's stored form: a name's key, or a network. An address bans its address group."""
    whom = whom.strip()
    try:
        return str(ip_network(whom if "/" in whom else address_group(whom), strict=False))
    except ValueError:
        if whom[:1].isalpha() and not set(whom) & set("./: "):
            return names.key(names.maker_of(whom))
        raise DeniedError("bad_name", f"{quoted(whom)} is not a name or a network.") from None

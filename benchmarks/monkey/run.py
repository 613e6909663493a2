"""The monkey's steps, and a whole run of them."""

import asyncio
import random
from collections import Counter, deque
from contextlib import suppress

from benchmarks.monkey import checks, club, controls, daily, devices, keyboards
from benchmarks.monkey.lines import NAMES, Lines
from benchmarks.monkey.people import (
    SIZES,
    TERMINAL_TYPES,
    BrowserPerson,
    SshPerson,
    TelnetPerson,
    negotiated,
)
from benchmarks.monkey.spite import Episode
from benchmarks.monkey.world import World
from paravia_protocol.prompts import AnswerKind
from paravia_server.app import admin_socket
from paravia_server.cli.admin import ACTS, TWO_ARGUMENTS
from paravia_server.hall import DeniedError
from paravia_server.screens.places import Place
from tests.support.client import PASSWORD

PEOPLE, BOTS = 8, 2
LOOKS = 3  # in one check of secrecy
STEPS_BETWEEN_AUDITS = 2000
SHARED_LINES = 25  # in one visit to a shared keyboard
STEPS_REPORTED = 60
UNDER_WAY = "playing", "paused", "adjourned"


class Monkey:
    def __init__(self, world, seed):
        self.world, self.luck = world, random.Random(seed)
        self.lines = Lines(self.luck, world)
        self.counts, self.latest = Counter(), deque(maxlen=STEPS_REPORTED)
        self._cookies = [None]
        self._verified = set()

    def note(self, kind, what=""):
        self.counts[kind] += 1
        self.latest.append(f"{kind}: {what}"[:300])

    async def step(self):
        weights = {
            self.type: 650,
            self.use_a_control: 100,
            self.type_at_once: 50,
            self.move_a_bot: 60,
            self.check_secrecy: 50,
            self.wait: 40,
            self.fill_a_table: 8,
            self.fill_a_night: 3,
            self.hold_an_evening: 2,
            self.share_a_keyboard: 3,
            self.take_a_lesson: 4,
            self.play_the_daily: 7,
            self.be_spiteful: 3,
            self.change_a_name: 10,
            self.let_months_pass: 1,
            self.resize: 10,
            self.arrive: 10,
            self.drop: 10,
            self.add_a_device: 10,
            self.doze: 10,
            self.check_private_talk: 10,
            self.operate: 10,
            self.restart: 2,
        }
        (step,) = self.luck.choices([*weights], weights.values())
        await (step if len(self.world.people) >= PEOPLE else self.arrive)()
        await self.world.settle()
        devices.check_presence(self.world)
        self._check_keyboards()

    def _check_keyboards(self):
        checked = map(keyboards.check_keyboard, self.world.people)
        self.counts["shared keyboards checked"] += sum(checked)

    async def type(self):
        await self._type(self.luck.choice(self.world.people))

    async def _type(self, person, line=None):
        # A set line, typed twice, could become a password, and the audit must log in again.
        if not line or person.tap.prompt.kind is AnswerKind.NEW_SECRET:
            line = self.lines.next_for(person)
        self.note(f"lines by {person.door}", f"{person} types {line!r}")
        person.tap.shown.clear()
        await person.type(line)

    async def use_a_control(self):
        if browsers := [p for p in self.world.people if isinstance(p, BrowserPerson)]:
            person = self.luck.choice(browsers)
            text, fields = controls.answer(self.luck, person.session)
            self.note("controls used", f"{person} sends {text!r} with {fields}")
            await person.type(text, fields=fields)

    async def type_at_once(self):
        """Have several people type in the same instant, as a clock runs out or the host acts."""
        luck = self.luck
        self.note("races")
        people = luck.sample(self.world.people, luck.randint(2, PEOPLE))
        other = luck.choice((self.wait, self.wait, self.wait, self.move_a_bot, self.operate))
        await asyncio.gather(*map(self._type, people), other())

    async def fill_a_table(self):
        """Bring several people to one table, which chance alone seldom does."""
        if not (party := await self._party()):
            return
        edition = self.luck.choice(("", "edition=intrigue", "edition=intrigue"))
        terms = self.lines.fill(f"years=6 programs=on [KEY=VALUE ...] {edition}")
        await self._type(party[0], f"new {terms}")
        if code := party[0].tap.prompt.location.table:
            for person in party[1:]:
                await self._type(person, self.lines.fill(f"join|join|join|watch {code}"))
            for person in party[: self.luck.choice((0, 0, 1, 2))]:
                await self._type(person, self.lines.fill("add NAME|Gina|Hugo"))
            for bot in self.world.bots[: self.luck.randint(0, 1)]:
                await self._move(bot, code)
            await self._type(party[0], "start")

    async def share_a_keyboard(self):
        """Have one person play for several, long enough for the keyboard to go round."""
        for person in (await self._party())[:1]:
            terms = self.lines.fill("intrigue|intrigue|standard [bots=1] [clock=5s]")
            await self._type(person, f"play players=Ada,Gina,Hugo years=4 {terms}")
            for _ in range(SHARED_LINES):
                if person in self.world.people:
                    await self._type(person, self.luck.choice((None, None, "ready; auto")))
                    await self.world.settle()
                    self._check_keyboards()

    async def fill_a_night(self):
        """Found a night that begins in a few minutes, and have several people come to it."""
        if not (party := await self._party()):
            return
        usage = f"night new Club {self.world.time_in(240)} UTC years=2 [KEY=VALUE ...]"
        await self._type(party[0], self.lines.fill(usage))
        if code := party[0].session.room.chat:
            for person in party:
                await self._type(person, f"night {code}; rsvp yes")

    async def hold_an_evening(self):
        """Take a night through two short rounds, with any other line in between."""
        if not (party := await self._party()):
            return
        luck, world, organiser = self.luck, self.world, party[0]
        self.note("evenings", organiser)

        async def each(people, *lines):
            for person in people:
                if person in world.people:
                    await self._type(person, luck.choice(lines) if luck.random() < 0.95 else None)
                    await world.settle()

        await each([organiser], f"night new Club {world.time_in(90)} UTC years=1 seats=3")
        await each(party, f"night {organiser.session.room.chat}")
        await world.wait(90)
        for last in ("night round", "night round leaders"), ("night end", "leave"):
            await each([organiser], "start")
            await each(party * 3, "auto")
            await each([organiser], *last)
            await each(party, "yes", "yes", "rsvp yes, one more", "rsvp no")
        nights = map(world.hall.nights.find, world.night_codes())
        self.counts["evenings won"] = sum(len(night.evenings_won) for night in nights)

    async def take_a_lesson(self):
        """Have someone follow the lesson for a while, with any other line in between."""
        if not (known := self._logged_in()):
            return
        person, luck = self.luck.choice(known), self.luck
        self.note("lessons", person)
        for line in luck.choice(("learn", "learn again")), *luck.choices(("1", None), (3, 1), k=20):
            await self._type(person, line)
            await self.world.settle()
            if person not in self.world.people:
                break
        checks.check_scenarios_are_private(self.world)

    async def play_the_daily(self):
        """Have someone play a daily game, with any other line in between, and another look on."""
        if not (known := self._logged_in()):
            return
        person, luck, world = self.luck.choice(known), self.luck, self.world
        self.note("daily games", person)
        for step in range(45):
            line = daily.next_line(luck, person) if step else luck.choice(daily.OPENERS)
            await self._type(person, line)
            await world.settle()
            if person not in world.people or person.session.room.place is not Place.TURN:
                break
        if (codes := world.column("SELECT code FROM tries")) and world.people:
            look = f"{luck.choice(('watch', 'replay'))} {luck.choice(codes)}; dice"
            await self._type(luck.choice(world.people), look)
            await world.settle()
        daily.check(world)

    async def change_a_name(self):
        """Have someone type `keep` or `rename`, and see it through, which chance seldom does."""
        person = self.luck.choice(self.world.people)
        if self.luck.random() < 0.5:
            person = await self._new_guest()
        if account := person.session.account:
            name, keeps = account.name, account.is_guest and self.luck.random() < 0.5
            await self._type(person, "keep" if keeps else f"rename {self.lines.new_name()}")
            for _ in range(3):
                if person.tap.prompt.question and not person.tap.gone:
                    await self._type(person)
            self.counts["guests kept" if keeps else "names changed"] += account.name != name

    async def _new_guest(self):
        person = await TelnetPerson.connect("netcat", self.world.port, None, (), (80, 24))
        await self.world.admit(person)
        await self._type(person, self.luck.choice(("play", f"join {self.world.codes()[0]}")))
        if person.tap.prompt.question:
            await self._type(person)
        return person

    async def let_months_pass(self):
        """Let so much time pass that absent guests are forgotten."""
        world, query = self.world, "SELECT id FROM accounts WHERE guest_seen NOT NULL"
        self.note("long waits")
        guests = {*world.column(query)}
        await world.leap(self.luck.choice((31, 91)) * 86_400)
        self.counts["guests forgotten"] += len(guests - {*world.column(query)})

    async def be_spiteful(self):
        self.note("spiteful episodes")
        await Episode(self.world, self.luck, self.counts["spiteful episodes"], self.note).run()

    async def _party(self):
        """Return some people who are logged in, once they have gone to the hall."""
        known = self._logged_in()
        party = self.luck.sample(known, min(len(known), self.luck.randint(2, 6)))
        for person in party:
            await self._type(person, "leave")
        return party

    async def arrive(self):
        """Connect at any door. The name may be logged in already, or the link lead nowhere."""
        luck, world, ports = self.luck, self.world, self.world.server.ports
        door = luck.choice(("telnet", "telnet", "netcat", "tls", "ssh", "browser", "browser"))
        terminal, size = luck.choice(TERMINAL_TYPES), luck.choice(SIZES[:1] * 6 + SIZES)
        self.note("connections", f"{door} {terminal} {size}")
        if door == "ssh":
            person = await SshPerson.connect(ports["ssh"], luck.choice(NAMES), terminal, size)
        elif door == "browser":
            query = luck.choice(({}, {}, {"tv": ""}, {"link": luck.choice(world.codes())}))
            cookie = luck.choice(self._cookies[-4:])
            person = await BrowserPerson.connect(ports["web"], cookie=cookie, **query)
        else:
            port, trust = (ports["tls"], world.trust) if door == "tls" else (ports["telnet"], None)
            types = () if door == "netcat" else (terminal,)
            person = await TelnetPerson.connect(door, port, trust, types, size)
        if person:
            await world.admit(person)

    async def drop(self):
        """Cut someone's line, perhaps with a command on its way."""
        person = self.luck.choice(self.world.people)
        line = self.lines.next_for(person)
        self.note("drops", f"{person} after {line!r}")
        if isinstance(person, BrowserPerson):
            self._cookies.append(person.client.cookie)
        await person.send(line)
        await person.drop()

    def _logged_in(self):
        return [person for person in self.world.people if person.session.account]

    async def add_a_device(self):
        """Have one person give way to another device of someone who is logged in."""
        if known := self._logged_in():
            account = self.luck.choice(known).session.account
            door = self.luck.choice(("telnet", "ssh", "browser"))
            self.note("devices added", f"{account.name} by {door}")
            await self.luck.choice(self.world.people).drop()
            await devices.connect_as(self.world, account, door)

    async def doze(self):
        if known := self._logged_in():
            person, seconds = self.luck.choice(known), self.luck.choice((1, 20, 70, 400))
            self.note("dozes", f"{person} for {seconds} s")
            await devices.doze(self.world, person, seconds, self.luck.random() < 0.3)

    async def check_private_talk(self):
        if free := [person for person in self._logged_in() if not person.tap.prompt.question]:
            speaker, hearer = self.luck.choice(free), self.luck.choice(self._logged_in())
            self.note("private messages", f"{speaker} to {hearer}")
            words = f"quince{self.counts['private messages']}q"
            sent = await devices.check_private_talk(
                self.world, speaker, hearer.session.account, words
            )
            self.counts["private messages checked"] += sent

    async def resize(self):
        person, size = self.luck.choice(self.world.people), self.luck.choice(SIZES)
        self.note("resizes", f"{person} to {size}")
        await person.resize(size)
        await negotiated()

    async def wait(self):
        seconds = self.luck.choices((1, 5, 16, 70, 1800, 30_000), (20, 20, 20, 10, 3, 3))[0]
        self.note("waits", f"{seconds} s")
        await (self.world.wait if seconds < 100 else self.world.leap)(seconds)

    async def restart(self):
        """Stop the server while everyone is typing, and start it again."""
        world, down = self.world, self.luck.choice((0, 100, 100_000))
        self.note("restarts", f"after {down} s")
        for person in world.people:
            await person.send(self.lines.next_for(person))
        for _ in range(self.luck.randint(0, 8)):
            await asyncio.sleep(0)
        await world.restart(down, **world.settings)

    async def move_a_bot(self):
        luck, world = self.luck, self.world
        if len(world.bots) < BOTS:
            return await self._connect_a_bot()
        return await self._move(luck.choice(world.bots), luck.choice(world.codes()))

    async def _move(self, bot, code):
        self.note("bots' steps", f"{bot.name}, perhaps at {code}")
        try:
            await bot.act(self.luck, code)
        except ConnectionError:
            self.world.bots.remove(bot)
            bot.drop()

    async def _connect_a_bot(self):
        hall, luck = self.world.hall, self.luck
        if maker := hall.accounts.find(luck.choice(NAMES)):
            self.note("connections", f"{maker.name}'s bot")
            with suppress(DeniedError):  # the maker is being deleted
                account = hall.accounts.bot_of(maker) or await hall.accounts.make_bot(maker)
                await self.world.connect_bot(account)

    async def operate(self):
        """Do any of the operator's acts, and then see that everyone could log in again."""
        act, world = self.luck.choice([*ACTS]), self.world
        # The only URL that the server is ever given is that of the monkey's own receiver.
        usage = ACTS[act][0].replace("URL", world.channel).replace("NETWORK", "192.0.2.0/24")
        text = self.lines.fill(usage)
        arguments = text.partition(" ")[::2] if act in TWO_ARGUMENTS else [text] * bool(usage)
        self.note("operator's acts", f"{act} {text}")
        done, _ = await self._ask(act.replace("-", "_"), *arguments)
        if done and act == "ban":
            await self._ask("unban", text)
        elif done and act == "sign-up":
            await self._ask("sign_up", "open", "")
        elif done and act == "reset-password" and (account := world.hall.accounts.find(text)):
            await world.hall.replace_password(account, PASSWORD)

    async def _ask(self, act, *arguments):
        return await asyncio.to_thread(admin_socket.ask, self.world.data, act, arguments)

    async def check_secrecy(self):
        """Have a rival or a watcher look at a table before and after a secret order."""
        luck, people = self.luck, self.world.people
        moving = [person for person in people if person.session.room.place is Place.TURN]
        if not (rulers := [*filter(checks.secret_table, moving)]):
            return
        table = checks.secret_table(ruler := luck.choice(rulers))
        own = devices.of(self.world, ruler.session.account)
        other = luck.choice([person for person in people if person not in own])
        if checks.secret_table(other) is not table:
            await self._type(other, f"watch {table.record.code}")
            await self.world.settle()
        for _ in range(LOOKS):
            if checks.secret_table(other) is checks.secret_table(ruler) is table:
                look = self.lines.look(other.session)
                self.latest.append(f"{other} types {look!r} around an order from {ruler}")
                checked = await checks.check_secrecy(self.world, ruler, other, look)
                self.counts["secret orders checked"] += checked

    async def audit(self):
        """See that every game under way can move. Then end them all, and verify each."""
        world = self.world
        await world.restart(**world.settings)
        checks.check_names(world)
        daily.check(world)
        for code in world.tables(*UNDER_WAY):
            if not world.record(code).ended:
                self.note("tables seen to move", code)
                await checks.check_table_moves(world, code)
        for code in world.tables(*UNDER_WAY):
            await self._ask("end_game", code)
        await world.settle()
        for code in sorted({*world.tables("finished")} - self._verified):
            self.note("games verified", code)
            checks.check_game_verifies(world, code)
            self._verified.add(code)
        club.check_club_keeps_secrets(world)


async def run(folder, seed, steps):
    """Return counts of what was done. A fault raises, with the latest steps as a note."""
    monkey = Monkey(world := World(folder, seed), seed)
    try:
        with checks.logged_errors() as errors:
            async with world.running():
                for number in range(1, steps + 1):
                    await monkey.step()
                    if number % STEPS_BETWEEN_AUDITS == 0 or number == steps:
                        await monkey.audit()
                    if errors:
                        break
        assert not errors, "\n".join(errors)
    except Exception as fault:
        fault.add_note("\n".join((f"Seed {seed}. The latest steps:", *monkey.latest)))
        raise
    return monkey.counts + Counter(
        {"commands drawn": len(monkey.lines.drawn), "alerts received": world.alerts}
    )

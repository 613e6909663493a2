"""What the monkey types. It is drawn from the command table, so a new command needs nothing here.

A usage's words in capitals are filled in from the live server, or from `VALUES`.
"""

import re

from paravia_protocol.blocks import Glossary
from paravia_protocol.prompts import AnswerKind
from paravia_rules import GAMES
from paravia_server.screens.places import Place
from paravia_server.shell.command import every_order, openers
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.lines import lookup
from paravia_server.shell.sessions.preferences import PREFERENCES
from tests.support.client import PASSWORD

NAMES = ("Ada", "Bruno", "Chiara", "Dario", "Elena", "Fabio", "王小明")
ODD = (
    *("", "0", "-1", "1e9", "9" * 30, "1.5", "½", "²", "٣", "nan", "%", "max", "all", "off", "me"),
    *(";", "'", '"', "=", "?", "then", "👑", "e\u0301", "\u202e", "ß", "İ", "{0}", "%s", "<b>"),
    *("x" * 450, "x" * 1100, "watch", "forgot"),
)
VALUES = {
    "N": ("1", "2", "3", "5", "20", "100", "1,000", "2k", "1401", "50%", "max"),
    "P%": ("100%", "130%", "50%", "0%"),
    "TEXT": ("good evening", "buy grain 5; done", "你好"),
    "TIME": ("5s", "5s", "90s", "1h", "2d", "off", "12:20", "20:00", "00:00", "2:30am"),
    "DAY": (
        *("mon", "tue", "fri", "today", "tomorrow", "once wed", "yesterday", "2027-03-28"),
        *("every other fri", "fortnightly", "last sun of the month", "every third tue"),
    ),
    "LENGTH": ("2 days", "a week", "1h", "31 days"),
    "ZONE": ("UTC", "Europe/Rome", "Pacific/Kiritimati"),
    "STRENGTH": ("easy", "normal", "hard"),
    "EDITION": tuple(game.edition for game in GAMES),
    "ADDRESS": ("ada@example.test", "o'brien@example.test"),
    "ORDERS": ("auto", "off", "feed 100% then done then done", "buy land max then feed 120%"),
    "KEY=VALUE": (
        *("clock=5s", "clock=5s", "clock=1h", "clock=off", "years=1", "years=4", "until=13:00"),
        *("bots=1", "bots=3", "seats=2", "level=4", "private", "watchers=off", "programs=on"),
        *("players=Gina,Hugo", "players=Ada,Bruno,Ivo"),
        *(["edition=intrigue"] * 3),
    ),
}
KEYS = ("\t", "\x1b[A", "\x1b[5~", "\x1b[6~", "\x1b[D", "\x7f", "\x01", "\x03", "\x0c", "\x17")
_OPTIONAL = re.compile(r"\[([^][]*)\]")


def every_command():
    return (*COMMANDS, *openers(), *every_order())


def usages(command):
    """Return the command's synopsis, and each that its page of help lists."""
    listed = (entry for d in command.details if isinstance(d, Glossary) for entry, _ in d.entries)
    return [command.synopsis, *(entry for entry in listed if entry.startswith(command.word))]


class Lines:
    def __init__(self, luck, world):
        self._luck, self._world = luck, world
        self.drawn = set()  # commands

    def next_for(self, person):
        """Return what the person types next. Mostly it fits the prompt, so that games get on."""
        luck, session, prompt = self._luck, person.session, person.tap.prompt
        place, roll = session.room.place, luck.random()
        if prompt.question and roll < 0.85:
            return self._answer(prompt, session)
        if place is Place.ENTRANCE and roll < 0.7:
            return luck.choice(NAMES) if roll < 0.45 else self.fill("play|learn|daily|CODE")
        if roll < 0.3:
            return self._progress(session)
        line = "; ".join(self._command(session) for _ in range(luck.choice((1, 1, 1, 1, 2, 4))))
        return self._mistyped(line) if luck.random() < 0.1 else line

    def new_name(self):
        """Return a name that is often free, and sometimes another's."""
        luck = self._luck
        return luck.choice(("", "Lady ")) + luck.choice(NAMES) + luck.choice(("", "*", *"23456"))

    def look(self, session):
        """Return a line that is at home in this place alone, and is not an order or an owner's."""
        place, commands = session.room.place, lookup.known(session, COMMANDS)
        local = (c for c in commands if place in c.home and Place.HALL not in c.home)
        looks = [c for c in local if c.act and not c.owners]
        return self._written(self._luck.choice(looks), session)

    def fill(self, usage, offers=()):
        """Return words that fit a usage, such as `night seat NAME N`."""
        luck, count = self._luck, 1
        while count:
            usage, count = _OPTIONAL.subn(lambda part: part[1] * (luck.random() < 0.7), usage)
        usage = re.sub(r"(\S+) \.\.\.", lambda many: f"{many[1]} " * luck.randint(1, 4), usage)
        return " ".join(self._word(luck.choice(word.split("|")), offers) for word in usage.split())

    def _word(self, word, offers):
        if not word.isupper():
            return word
        world, luck = self._world, self._luck
        if luck.random() < 0.07:
            return luck.choice(ODD)
        match word:
            case "NAME" | "RULER":
                return luck.choice((*offers, *NAMES, *world.bot_names()))
            case "CODE" | "TABLE":
                return luck.choice(world.codes())
            case "KEY":
                return luck.choice((*world.keys(), "", ""))
            case "VALUE":
                return luck.choice(luck.choice([*PREFERENCES.values()]).options)
        return luck.choice(VALUES.get(word) or offers or ODD)

    def _command(self, session):
        here = [c for c in lookup.known(session, COMMANDS) if session.room.place in c.home]
        commands = here if self._luck.random() < 0.8 else every_command()
        weights = [len(usages(command)) ** 0.7 for command in commands]
        return self._written(self._luck.choices(commands, weights)[0], session)

    def _written(self, command, session):
        luck = self._luck
        self.drawn.add(command)
        offers = lookup.complete(session, COMMANDS, f"{command.word} ")
        if offers and luck.random() < 0.2:
            return f"{command.word} {luck.choice(offers)} {self.fill('[N|NAME|VALUE]')}"
        return self.fill(luck.choice(usages(command)), offers)

    def _progress(self, session):
        """Return a line that tends to fill tables and lobbies, and to bring games to an end."""
        luck, world, place = self._luck, self._world, session.room.place
        if place is Place.TURN and luck.random() < 0.6:
            return "auto"
        if getattr(session.room, "covered", False) and luck.random() < 0.8:
            return "ready"
        if place is Place.HALL:
            return luck.choice(
                (
                    f"new years={luck.randint(1, 6)} programs=on {self.fill('KEY=VALUE ...')}",
                    self.fill("night new Club DAY 20:00 UTC years=2 [KEY=VALUE ...]"),
                    *(f"join {code}" for code in world.tables("open")[:3]),
                    *(f"night {code}" for code in world.night_codes()[-2:]),
                    self.fill("watch CODE"),
                    "resume",
                )
            )
        if place is Place.WAITING and luck.random() < 0.2:
            return "nudge"
        if place is Place.NIGHT and luck.random() < 0.5:
            return self.fill("rsvp yes|yes|yes|maybe [TEXT]")
        menu = session.room.choices().choices
        return luck.choice((*(choice.command for choice in menu), str(luck.randint(1, 9)), "leave"))

    def _answer(self, prompt, session):
        luck = self._luck
        if prompt.secret:
            return PASSWORD
        if prompt.text == "Name: ":
            return self.new_name()
        if prompt.kind is AnswerKind.YES_OR_NO:
            return luck.choice("yyyn")
        if limits := prompt.limits:
            least, most = limits.least, limits.most
            return str(luck.choice((least, most, most + 1, (least + most) // 2)))
        return luck.choice(prompt.choices) if prompt.choices else self.fill("NAME|CODE|N|TIME")

    def _mistyped(self, line):
        luck = self._luck
        at, odd = luck.randint(0, len(line)), luck.choice((*ODD, *KEYS))
        return luck.choice(
            (line[:at], line.upper(), line[:at] + odd + line[at:], f"{line} {odd}", odd)
        )

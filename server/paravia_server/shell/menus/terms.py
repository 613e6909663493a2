"""The fields for a table's settings, which a new table and a night share."""

from collections.abc import Iterable

from msgspec.structs import replace

from paravia_protocol.controls import Field, FieldKind, Option
from paravia_rules import Strength
from paravia_server.hall.records.game import MOST_YEARS, check_terms
from paravia_server.hall.timing.durations import duration
from paravia_server.screens import clocks
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.shell.menus import passes
from paravia_server.shell.parsing.table_settings import TableRequest, read

CLOCKS = (0, 30, 60, 90, 120, 300, 600, 3600, 43_200, 86_400, 172_800, 259_200, 604_800)  # seconds


def fields(present: TableRequest) -> tuple[Field, ...]:
    """Return a field for each setting. Only those that are changed go into the command."""

    def fitting(label: str, key: str, value: object, options: Iterable[Option]) -> Field:
        """Return a choice among the options that go with the other settings as they are."""
        fit = (o for o in options if passes(_check, f"{key}={o.value}", present))
        return _choice(label, key, value, fit)

    terms, strength = present.terms, present.strength or Strength.NORMAL
    presenter, game = PRESENTERS[terms.game], terms.rules
    editions = [Option(name, name, " ".join(about)) for name, about in presenter.editions.items()]
    levels = [Option(str(n), f"{n}, {name}") for n, name in enumerate(presenter.levels, 1)]
    strengths = [Option(each, each.capitalize()) for each in Strength]
    usual = [Option("", "The usual", f"{clocks.rule(terms).capitalize()}.")] * (terms.clock is None)
    lengths = *usual, *map(_clock_option, clock_lengths(terms.clock or 0))
    clock = "" if terms.clock is None else _clock_option(terms.clock).value
    years = Option("off", "No limit"), *_numbers(1, MOST_YEARS)
    until = Field(FieldKind.TIME, "Adjourn after", "until={}", terms.until or "", blank="off")
    return (
        fitting("Edition", "edition", terms.edition, editions),
        _choice("Level", "level", terms.level, levels, "A title takes more points at each."),
        fitting("Seats", "seats", terms.seats, _numbers(1, game.seats)),
        fitting("Computer rulers", "bots", present.computers or 0, _numbers(0, game.seats)),
        _choice("Their strength", "strength", strength, strengths),
        _choice("Clock", "clock", clock, lengths, "An hour or more plays by correspondence."),
        _choice("Years", "years", terms.years or "off", years),
        replace(until, optional=True),
        _switch("Private, behind a key", "private", terms.private),
        _switch("Admit watchers", "watchers", terms.watchers),
        _switch("Admit players' own bots", "programs", terms.programs),
    )


def clock_lengths(present: int) -> list[int]:
    return sorted({*CLOCKS, present})


def clock_field(label: str, lengths: Iterable[int], present: int) -> Field:
    options = tuple(map(_clock_option, lengths))
    return Field(FieldKind.CHOICE, label, value=_clock_option(present).value, options=options)


def _clock_option(n: int) -> Option:
    return Option(f"{n}s", f"{duration(n)} a turn") if n else Option("off", "No clock")


def _check(setting: str, present: TableRequest) -> None:
    check_terms(read(setting, present).terms)


def _numbers(least: int, most: int) -> list[Option]:
    return [Option(str(n), str(n)) for n in range(least, most + 1)]


def _choice(label: str, key: str, value: object, among: Iterable[Option], note: str = "") -> Field:
    words = f"{key}={{}}"
    return Field(FieldKind.CHOICE, label, words, str(value), (*among,), optional=True, note=note)


def _switch(label: str, key: str, value: bool) -> Field:
    return Field(FieldKind.SWITCH, label, f"{key}={{}}", "on" if value else "off", optional=True)

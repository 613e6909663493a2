"""The fields for a table's settings, which a new table and a night share."""

from paravia_protocol.controls import Field, FieldKind, Option
from paravia_rules import Strength
from paravia_server.hall.records.terms import MOST_YEARS, Terms
from paravia_server.hall.timing.durations import duration
from paravia_server.screens import clocks
from paravia_server.screens.presenter import PRESENTERS

CLOCKS = (30, 60, 90, 120, 300, 600, 3600, 43_200, 86_400, 172_800, 259_200, 604_800)  # seconds


def clock_options(present: int | None = None) -> tuple[Option, ...]:
    lengths = sorted({*CLOCKS, present or CLOCKS[0]})
    return Option("off", "No clock"), *(Option(f"{n}s", f"{duration(n)} a turn") for n in lengths)


def fields(terms: Terms, computers: int = 0) -> tuple[Field, ...]:
    """Return a field for each setting. Only those that are changed go into the command."""
    presenter, game = PRESENTERS[terms.game], terms.rules
    editions = [Option(name, name, " ".join(about)) for name, about in presenter.editions.items()]
    levels = [Option(str(n), f"{n}, {name}") for n, name in enumerate(presenter.levels, 1)]
    strengths = [Option(strength, strength.capitalize()) for strength in Strength]
    clock = "" if terms.clock is None else f"{terms.clock}s" if terms.clock else "off"
    usual = [] if clock else [Option("", "The usual", f"{clocks.rule(terms).capitalize()}.")]
    years = [Option("off", "No limit"), *_numbers(1, MOST_YEARS)]
    return (
        _choice("Edition", "edition", terms.edition, editions),
        _choice("Level", "level", terms.level, levels, "A title takes more points at each."),
        _choice("Seats", "seats", terms.seats, _numbers(1, game.seats)),
        _choice("Computer rulers", "bots", computers, _numbers(0, game.seats - 1)),
        _choice("Their strength", "strength", Strength.NORMAL, strengths),
        _choice(
            "Clock",
            "clock",
            clock,
            [*usual, *clock_options(terms.clock)],
            "An hour or more plays by correspondence.",
        ),
        _choice("Years", "years", terms.years or "off", years),
        Field(FieldKind.TIME, "Adjourn after", "until={}", terms.until or "", optional=True),
        _switch("Private, behind a key", "private", terms.private),
        _switch("Admit watchers", "watchers", terms.watchers),
        _switch("Admit players' own bots", "programs", terms.programs),
    )


def _numbers(least: int, most: int) -> list[Option]:
    return [Option(str(n), str(n)) for n in range(least, most + 1)]


def _choice(label: str, key: str, value: object, options: list[Option], note: str = "") -> Field:
    words = f"{key}={{}}"
    return Field(FieldKind.CHOICE, label, words, str(value), (*options,), optional=True, note=note)


def _switch(label: str, key: str, value: bool) -> Field:
    return Field(FieldKind.SWITCH, label, f"{key}={{}}", "on" if value else "off", optional=True)

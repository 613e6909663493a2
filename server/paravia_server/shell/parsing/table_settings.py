"""This module parses the KEY=VALUE settings of `new`, `play` and `night`."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravia_protocol.text import quoted
from paravia_rules import Strength, find
from paravia_server.hall.records.game import Terms, check_terms
from paravia_server.hall.records.seat import Player
from paravia_server.hall.timing import zones
from paravia_server.screens.presenter import PRESENTERS, main_game
from paravia_server.shell.parsing import dates, settings_in_words
from paravia_server.shell.parsing.words import (
    UnreadableError,
    choose,
    first_word,
    fold,
    pick,
    whole_number,
)

STRENGTHS = {strength.value: strength for strength in Strength}
YES_OR_NO = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_SWITCHES = ("private", "watchers", "programs")
_NEVER = ("off", "no", "none", "never")
HELP = (
    "level=1 to 4: the higher, the more points a title takes.",
    'edition=NAME: see "editions". seats=1 to 6.',
    "bots=0 to 5 computer rulers, of strength=easy, normal or hard.",
    "clock=90s, 5m, 2d or off: the time for a turn. An hour or more plays by correspondence.",
    "until=22:30 adjourns after that round. years=N ends the game after N years.",
    "private keeps the table off the lists, behind a key. watchers=off admits none.",
    "programs=on lets players' own bots sit down.",
)
PLAYERS_HELP = 'players=Ann,Bo seats those people at your keyboard: see "help keyboard".'


class TableRequest(NamedTuple):
    terms: Terms
    computers: int | None = None
    strength: Strength | None = None
    players: tuple[Player, ...] = ()  # at the keyboard of whoever opens the table

    @property
    def rivals(self) -> tuple[Strength, ...]:
        return (self.strength or Strength.NORMAL,) * (self.computers or 0)


def usual(zone: str) -> TableRequest:
    game = find(main_game())
    return TableRequest(Terms(game.name, game.edition, game.seats, zone=zone))


def edition_named(game: str, word: str) -> str:
    """Return the edition that the word names, by its year or by the start of its name."""
    editions = list(PRESENTERS[game].editions)
    dated = [edition for edition in editions if edition.endswith(f"-{word}")]
    return dated[0] if len(dated) == 1 else choose(word, editions, "an edition of this game")


def read(text: str, wanted: TableRequest) -> TableRequest:
    text = re.sub(
        r"(?<=\d) (?=([ap]m|[smhd]|(sec|min|hour|day)\w*)\b(?!=))", "", dates.with_plain_times(text)
    )
    plain = " ".join(re.sub(" ?= ?", "=", text).replace(",", " ").split())
    words = settings_in_words.rewritten(plain, _WITH_VALUES)
    before = wanted
    while words:
        key, equals, value = words.pop(0).partition("=")
        if key in ("private", "public") and not equals:
            key, value = "private", str(key == "private")
        elif not equals and key in KEYS:
            value = words.pop(0) if words else ""
        elif not equals:
            key, value = _guess_key(key, words, wanted.terms), key
        if key == "players":
            raise UnreadableError(
                "bad_terms", 'Name the players at a table\'s own lobby, with "add".'
            )
        key = choose(key, KEYS, "a setting of a table")
        if not value:
            how = next(line for line in HELP if re.search(rf"\b{key}[= ]", line))
            raise UnreadableError("bad_terms", f"{quoted(key)} needs a value. {how}")
        wanted = _with(wanted, key, value)
    if (wanted.terms.seats, wanted.computers) != (before.terms.seats, before.computers):
        _check_room(wanted.terms, wanted.computers or 0)
    return wanted


def with_players(wanted: TableRequest, players: tuple[Player, ...]) -> TableRequest:
    seats, computers = wanted.terms.seats, wanted.computers or 0
    if players and len(players) + computers > seats:
        rulers = f"{len(players)} players{f' and bots={computers}' * bool(computers)}"
        raise UnreadableError("bad_terms", f"With seats={seats} there is no room for {rulers}.")
    return wanted._replace(players=players)


def split_off(text: str) -> tuple[str, str]:
    """Return a date, and the settings that follow it."""
    words = re.sub(" ?= ?", "=", text).split()
    editions = PRESENTERS[main_game()].editions
    for at in range(len(words)):
        word, following = first_word(rest := fold(" ".join(words[at:]).replace(",", " ")))
        is_edition = any(word in (name, *name.split("-")) for name in editions)
        if (
            "=" in word
            or word in ("public", *KEYS, *STRENGTHS)
            or (is_edition and not following.startswith("time"))  # as in "Eastern Standard Time"
            or (at > 1 and settings_in_words.begins_a_setting(rest))  # after a day and a time
        ):
            return " ".join(words[:at]), " ".join(words[at:])
    return text, ""


def _check_room(terms: Terms, computers: int) -> None:
    check_terms(terms)
    if not 0 <= computers < terms.seats:
        room = f"0 to {terms.seats - 1}" if terms.seats > 1 else "no"
        raise UnreadableError(
            "bad_terms",
            f"With seats={terms.seats}, and one kept for a player, "
            f"there is room for {room} computer rulers, not bots={computers}.",
        )


def _guess_key(word: str, following: list[str], terms: Terms) -> str:
    if word in STRENGTHS:
        return "strength"
    if any(e.startswith(word) or e.endswith(f"-{word}") for e in PRESENTERS[main_game()].editions):
        return "edition"
    if any(map(dates.names_a_zone, accumulate([word, *following[:3]], "{} {}".format))):
        raise UnreadableError(
            "bad_terms",
            f"The settings take no time zone: here, until= is read in {zones.shown(terms.zone)}. "
            'A night has the zone of its date, and another table has yours ("set zone").',
        )
    raise UnreadableError(
        "bad_terms", f'{quoted(word)} is not a setting. Write them like "level=2 seats=4".'
    )


def _with(wanted: TableRequest, key: str, value: str) -> TableRequest:
    setting = _READERS[key](value)
    if key == "bots":
        return wanted._replace(computers=setting)
    if key == "strength":
        return wanted._replace(strength=setting)
    return wanted._replace(terms=replace(wanted.terms, **{key: setting}))


def _level(value: str) -> int:
    levels = {name.lower(): n for n, name in enumerate(PRESENTERS[main_game()].levels, 1)}
    return pick(value, levels, "a level") if value[:1].isalpha() else whole_number(value)


_READERS: dict[str, Callable[[str], Any]] = {
    "level": _level,
    "edition": lambda value: edition_named(main_game(), value),
    "seats": whole_number,
    "bots": whole_number,
    "strength": lambda value: pick(value, STRENGTHS, "a strength"),
    "clock": dates.clock,
    "until": lambda value: None if value in _NEVER else dates.hour(value),
    "years": lambda value: None if value in _NEVER else whole_number(value),
    **dict.fromkeys(_SWITCHES, lambda value: pick(value, YES_OR_NO, "an answer")),
}
KEYS = tuple(_READERS)
_WITH_VALUES = set(KEYS) - {"private"}

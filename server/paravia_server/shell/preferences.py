"""What `set` can change. Each is kept with the account, as the word that was chosen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from paravia_protocol.terminal.profile import Charset, Presentation, Wishes
from paravia_server.shell import dates
from paravia_server.shell.reading import choose


class Preference(NamedTuple):
    about: str
    options: tuple[str, ...]  # the first is the default
    read: Callable[[str], str] | None = None  # for a value that is none of the options

    def chosen(self, text: str) -> str:
        if self.read and text.lower() not in self.options:
            return self.read(text)
        return choose(text, self.options, "one of the choices")


PREFERENCES = {
    "view": Preference("spoken suits a screen reader", ("auto", *Presentation)),
    "charset": Preference("the characters that your terminal has", ("auto", *Charset)),
    "colours": Preference("how many your terminal has", ("auto", "off", "16", "256")),
    "questions": Preference("ask before a famine, a debt or a raid", ("on", "off")),
    "bell": Preference("ring when your turn comes", ("on", "off")),
    "zone": Preference("your time zone, such as Europe/Rome", ("auto",), dates.zone),
}


def value(chosen: Mapping[str, str], name: str) -> str:
    return chosen.get(name, PREFERENCES[name].options[0])


def wishes(chosen: Mapping[str, str]) -> Wishes:
    view, charset, colours = (value(chosen, name) for name in ("view", "charset", "colours"))
    return Wishes(
        view=None if view == "auto" else Presentation(view),
        charset=None if charset == "auto" else Charset(charset),
        colours={"auto": None, "off": 0, "16": 16, "256": 256}[colours],
    )

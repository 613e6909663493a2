"""The controls with which a player who taps makes, answers and withdraws offers."""

from collections.abc import Iterable, Sequence

from paravia_protocol.controls import (
    Button,
    Buttons,
    Field,
    FieldKind,
    Form,
    Option,
    buttons,
)
from paravia_rules.santa_paravia.intrigue import council, deals
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.state import Deal, IntrigueView
from paravia_server.games.santa_paravia.intrigue.dealing.reader import may_be_mistaken
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange
from paravia_server.games.santa_paravia.names import CITIES
from paravia_server.screens.words import some

# Round sums keep the form to four short lists. Any other sum can be typed.
MOST_PRICE = deals.MOST_FLORINS + deals.FIEF_FLORINS
SUMS = (*range(100, 1000, 100), *range(1000, 2000, 250), *range(2000, MOST_PRICE + 1, 500))
_NOTHING = Option("nothing", "Nothing")


def answers(names: Sequence[str], view: IntrigueView, deal: Deal) -> Buttons:
    # A changed offer's button may appear under a falling thumb, so it has no number, and asks.
    number = "" if may_be_mistaken(view, deal.seat) else f" {deal.number}"
    return buttons(
        Button(f"accept {CITIES[deal.seat]}{number}", "Accept"),
        Button(f"decline {CITIES[deal.seat]}", "Decline"),
        title=f"{names[deal.seat]} offers",
        note=exchange(deal),
    )


def withdrawal(names: Sequence[str], deal: Deal) -> Buttons:
    withdraw = Button(f"withdraw {CITIES[deal.to]}", "Withdraw")
    return buttons(withdraw, title=f"You offer {names[deal.to]}", note=exchange(deal))


def offer(names: Sequence[str], view: IntrigueView, rivals: Sequence[int]) -> Form:
    cities = [Option(CITIES[seat], names[seat]) for seat in rivals]
    years = range(1, deals.MOST_PEACE + 1)
    peaces = [Option(f"with {n} years of peace", some(n, "year")) for n in years]
    mine = [Option(key, key.capitalize()) for key in view.cities[view.seat].fiefs]
    theirs = [
        Option(key, f"{key.capitalize()} ({names[seat]})", FIEFS[key].power)
        for seat in rivals
        for key in view.cities[seat].fiefs
    ]
    parts = (
        "offer",
        _choice("To", "{}", cities),
        _choice("Peace", "{}", [*peaces, Option("", "None")]),
        _choice(
            "You give",
            "{}",
            _goods(
                mine, min(council.free_florins(view), MOST_PRICE if theirs else deals.MOST_FLORINS)
            ),
        ),
        _choice("You ask", "for {}", _goods(theirs, MOST_PRICE if mine else deals.MOST_FLORINS)),
    )
    return Form("Make the offer", parts, previewed=True)


def _goods(fiefs: Iterable[Option], most: int) -> list[Option]:
    sums = (Option(f"{n} florins", some(n, "florin")) for n in SUMS if n <= most)
    return [_NOTHING, Option("aid", "Aid this year"), *fiefs, *sums]


def _choice(label: str, words: str, options: Sequence[Option]) -> Field:
    return Field(FieldKind.CHOICE, label, words, options[0].value, tuple(options))

"""The forms that answer Hamurabi's steward, and what each answer would cost or bring."""

from dataclasses import replace

from paravia_protocol.blocks import Role
from paravia_protocol.controls import Button, Fold, Form, Option, amount_field, buttons
from paravia_protocol.prompts import Limits
from paravia_rules.hamurabi import steward
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, RATION, City, Question
from paravia_rules.hamurabi.editions import BEST_ROLL, Edition
from paravia_server.games.hamurabi.decisions import safe_trade
from paravia_server.screens.asking import asking
from paravia_server.screens.turn_menu import MenuItem
from paravia_server.screens.words import number, some

_BUYING = asking(
    "How much land will you buy?", "More acres raise your rating, but cost food and seed."
)
_SELLING = asking(
    "How much land will you sell?", "It brings food and seed, but your reign is rated by its acres."
)


def for_question(rules: Edition, city: City) -> MenuItem:
    """Return the answers that a terminal suggests, with the page's form for the question."""
    most, demand = steward.most(rules, city), steward.demand(city)
    match city.asks:
        case Question.BUY:
            return MenuItem(("0", "max"), lambda: _trades(rules, city))
        case Question.SELL:
            return MenuItem(("0", "max"), lambda: (_sale(rules, city),))
        case Question.FEED:
            limits = Limits("bushels", 0, most, min(most, demand))
            form = _form("Feed", "Bushels for the people", limits, (demand, "Feeds all"))
            return MenuItem((str(limits.suggestion),), lambda: (form,))
        case Question.PLANT:
            limits = Limits("acres", 0, most, most)
            form = _form("Plant", "Acres to plant", limits, (most, "All you can"))
            return MenuItem(("0", "max"), lambda: (form,))
    go_on = Button("yes", "Rule another year", role=Role.STRONG)
    end = Button("no", "End the reign", role=Role.BAD, warning="The game ends here, for good.")
    # A second tap on "Plant" must not find the end.
    return MenuItem(("yes", "no"), lambda: (buttons(end, minor=True), buttons(go_on)))


def _trades(rules: Edition, city: City) -> tuple[Fold, ...]:
    spare, limits = safe_trade(rules, city), Limits("acres", 0, steward.most(rules, city))
    role = Role.PLAIN if spare < 0 else Role.STRONG
    keep = buttons(Button("buy 0; sell 0", "Keep the land as it is", role=role))
    buy = _form("Buy", "Acres to buy", limits, (spare, "Most that is safe"))
    others = Fold("No trade", (keep,)), Fold("Buy land", (buy,), _BUYING)
    sale = Fold("Sell land", (_sale(rules, city),), _SELLING)
    return (sale, *others) if spare < 0 else (*others, sale)


def _sale(rules: Edition, city: City) -> Form:
    needed = max(0, -safe_trade(rules, city))
    limits = Limits("acres", 0, steward.most(rules, replace(city, asks=Question.SELL)), needed)
    return _form("Sell", "Acres to sell", limits, (needed, "Needed"))


def _form(verb: str, label: str, limits: Limits, mark: tuple[int, str]) -> Form:
    marks = [Option(str(mark[0]), mark[1])] if mark[0] > 0 else []
    return Form(verb, (verb.lower(), amount_field(label, "{}", limits, *marks)), previewed=True)


def preview(rules: Edition, city: City, amount: int) -> str:
    """Word what this answer to the city's question would do, if the steward allows it."""
    left = steward.bushels_after(city, amount)
    store, price = f"leaving {number(left)}", some(abs(city.bushels - left), "bushel")
    match city.asks:
        case Question.BUY:
            return f"Costs {price}, {store}. You would own {some(city.acres + amount, 'acre')}."
        case Question.SELL:
            owned = some(city.acres - amount, "acre")
            return f"Brings {price}, making {number(left)}. You would own {owned}."
        case Question.FEED:
            fed, sown = min(city.people, amount // RATION), int(left) * ACRES_A_BUSHEL
            if sown and not rules.has_seed(int(left), left):  # the last bushel cannot be sown
                sown -= 1
            people = f"{number(fed)} of {number(city.people)}"
            return f"Feeds {people}, {store}: seed for {some(sown, 'acre')}."
    harvest = f"{number(amount)} to {number(BEST_ROLL * amount)}"
    return f"Takes {price} of seed, {store}. It yields {harvest} bushels."

"""The menus of a year at home: the market, the taxes and the works."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from paravia_protocol.blocks import Role, prose
from paravia_protocol.controls import (
    Button,
    Buttons,
    Field,
    FieldKind,
    Fold,
    Form,
    Option,
    amount_field,
    buttons,
)
from paravia_protocol.prompts import Limits
from paravia_rules.santa_paravia import granary, market, works
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import (
    Build,
    BuyGrain,
    BuyLand,
    SellGrain,
    SellLand,
    SetCustoms,
    SetIncomeTax,
    SetRate,
    SetSalesTax,
    Trade,
)
from paravia_server.games.santa_paravia.briefing import UNITS, worth_of
from paravia_server.games.santa_paravia.names import JUSTICE, RATES, WORK_NAMES
from paravia_server.screens.asking import asking
from paravia_server.screens.turn_menu import Listed, MenuItem, TurnMenu
from paravia_server.screens.words import number, some

FEEDING_REACH = 200  # percent of the demand
LAND_REACH = 1000  # hectares, for a ruler whose cash buys fewer
USUAL_TRADE = {"grain": 1000, "land": 100}
TRADES: Mapping[str, type[Trade]] = {  # in the order of `Prices`
    "buy grain": BuyGrain,
    "sell grain": SellGrain,
    "buy land": BuyLand,
    "sell land": SellLand,
}


class Prices(NamedTuple):
    """Grain is priced by the thousand steres, and land by the hectare."""

    buy_grain: float
    sell_grain: float
    buy_land: float
    sell_land: float


def for_phase(
    ledger: Ledger, prices: Prices, generous: str, ending: str, uses: Mapping[Work, str]
) -> TurnMenu:
    """Return the present phase's menu.

    `generous` labels a feeding of 130%, `ending` labels "done", and `uses` say what works are for.
    """
    match ledger.phase:
        case Phase.MARKET:
            feeding = MenuItem(("feed",), partial(_feeding, ledger, generous), Listed.ENDS_PHASE)
            return feeding, *[
                MenuItem((command,), partial(_trade, ledger, command, deal, price))
                for (command, deal), price in zip(TRADES.items(), prices, strict=True)
            ]
        case Phase.TAXES:
            return (MenuItem((*RATES.values(), "done"), partial(_taxes, ledger)),)
    built = [MenuItem((f"build {w}",), partial(_work, ledger, w, use)) for w, use in uses.items()]
    return *built, done(ending)


def done(label: str) -> MenuItem:
    button = Button("done", label, role=Role.STRONG)
    return MenuItem((button.command,), lambda: (buttons(button),), Listed.ENDS_PHASE)


def _feeding(ledger: Ledger, generous: str) -> tuple[Fold]:
    realm, demand = ledger.realm, ledger.demand
    for_cash = realm.grain + market.most(ledger.rules, ledger.italy, BuyGrain)
    without_debt = granary.most_release(realm._replace(grain=for_cash)) * 100 // demand
    most = ledger.most_providable * 100 // demand
    least = min(most, granary.least_release(realm) * 100 // demand)
    marks = [Option("100", "Demand"), Option("130", generous)]
    if without_debt <= FEEDING_REACH:
        marks.append(Option(str(without_debt), "No debt"))
    limits = Limits("%", least, most, max(least, min(most, 100)))
    reach = min(most, max(FEEDING_REACH, 2 * least))
    field = amount_field("Share of the demand", "{}%", limits, *marks, reach=reach)
    return (Fold("Feed", (Form("Feed the city", ("feed", field), previewed=True),)),)


def _trade(ledger: Ledger, command: str, deal: type[Trade], price: float) -> tuple[Fold]:
    rules, italy, _ = ledger
    realm, verb = ledger.realm, "buy" if deal.buys else "sell"
    most = reach = for_cash = market.most(rules, italy, deal)
    if deal.buys:
        most = market.most_on_credit(rules, italy, deal)
        reach = min(most, max(for_cash, ledger.demand if deal is BuyGrain else LAND_REACH))
    spare_grain = realm.grain - ledger.settlers_release - ledger.seed
    useful = {
        BuyGrain: (-spare_grain, "130% and seed"),
        SellGrain: (spare_grain, "Spare"),
        SellLand: (realm.land - ledger.workable, "Idle"),
    }
    amounts = useful.get(deal, (0, "")), (for_cash, "No debt" if deal.buys else "Most")
    marks = [Option(str(amount), label) for amount, label in amounts if amount > 0]
    question = asking(f"How much {deal.good} will you {verb}?", _terms(ledger, deal, price))
    if not most:
        why = f"You cannot afford any {deal.good}." if deal.buys else f"No {deal.good} can be sold."
        return (Fold(command.capitalize(), (prose(why),), question),)
    limits = Limits(f"{UNITS[deal.good]}s", 1, most, min(reach, USUAL_TRADE[deal.good]))
    field = amount_field(f"{deal.good.capitalize()} to {verb}", "{}", limits, *marks, reach=reach)
    form = Form(verb.capitalize(), (command, field), previewed=True)
    return (Fold(command.capitalize(), (form,), question),)


def _terms(ledger: Ledger, deal: type[Trade], price: float) -> str:
    """Give a trade's price, and what speaks for and against it."""
    verb = "costs" if deal.buys else "fetches"
    if deal.good == "grain":
        cost = f"Grain {verb} {some(round(price), 'florin')} for 1,000 steres."
        return f"{cost} What you keep is seed and food, but rats eat some."
    worked = number(min(ledger.realm.land, ledger.workable))
    held = f"You have {number(ledger.realm.land)}, and serfs work {worked}."
    return f"Land {verb} {price:.2f} florins a hectare. {held} It earns points, but tempts raiders."


def _taxes(ledger: Ledger) -> tuple[Form]:
    def rate(kind: type[SetRate]) -> Field:
        word = RATES[kind.rate]
        limits = Limits("%", 0, kind.allowed[-1], getattr(ledger.realm, kind.rate))
        return replace(amount_field(word.capitalize(), f"{word} {{}};", limits), optional=True)

    tempers = tuple(Option(str(step), word.capitalize()) for step, word in JUSTICE.items())
    now = str(ledger.realm.justice)
    justice = Field(FieldKind.CHOICE, "Justice", "justice {};", now, tempers, optional=True)
    rates = map(rate, (SetCustoms, SetSalesTax, SetIncomeTax))
    return (Form("Collect the taxes", (*rates, justice, "done"), previewed=True),)


def _work(ledger: Ledger, what: Work, use: str) -> tuple[Buttons]:
    """Return a work with its price. It offers one, and as many as cash allows and points reward."""
    realm, each = ledger.realm, works.PLATOON if what is Work.SOLDIERS else 1
    offered = []
    # The button for one comes last, so that it stays put when the other comes or goes.
    for count in sorted({1, max(1, ledger.most_for_points(what))}, reverse=True):
        if not works.refusal(ledger.rules, realm, Build(what, amount=count)):
            command = f"build {what} {count}{' companies' if what is Work.SOLDIERS else ''}"
            price = number(ledger.cost(what, count))
            offered.append(Button(command, f"+{count * each}", price, repeats=count == 1))
    note = f"{some(ledger.cost(what), 'florin')}, {worth_of(ledger, what)}"
    owned = realm.soldiers if what is Work.SOLDIERS else works.owned(realm, what)
    title = f"{WORK_NAMES[what]}: {number(owned)}"
    note += f"; {use}.{_shortfall(ledger, what, offered)}"
    return (buttons(*offered, title=title, note=note),)


def _shortfall(ledger: Ledger, what: Work, offered: Sequence[Button]) -> str:
    if (lacking := ledger.cost(what) - ledger.realm.treasury) <= 0:
        return "" if offered else " You have too few serfs."
    return " Only on credit." if offered else f" You lack {some(lacking, 'florin')}."

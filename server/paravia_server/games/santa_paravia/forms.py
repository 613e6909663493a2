"""The forms of a year at home: the market, the taxes and the works."""

from collections.abc import Mapping, Sequence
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
    OneOf,
    Option,
    Part,
    amount_field,
    buttons,
)
from paravia_protocol.prompts import Limits
from paravia_rules.santa_paravia import granary, market, works
from paravia_rules.santa_paravia.governing import preview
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
from paravia_server.screens.words import number, some

FEEDING_REACH = 200  # percent of the demand
LAND_REACH = 1000  # hectares, for a ruler whose cash buys fewer
USUAL_TRADE = {"grain": 1000, "land": 100}


class Prices(NamedTuple):
    """Grain is priced by the thousand steres, and land by the hectare."""

    buy_grain: float
    sell_grain: float
    buy_land: float
    sell_land: float


def for_phase(
    ledger: Ledger, prices: Prices, generous: str, ending: str, uses: Mapping[Work, str]
) -> tuple[Part, ...]:
    """Return the present phase's forms.

    `generous` labels a feeding of 130%, `ending` labels "done", and `uses` say what works are for.
    """
    match ledger.phase:
        case Phase.MARKET:
            deals = zip((BuyGrain, SellGrain, BuyLand, SellLand), prices, strict=True)
            trades = (_trade(ledger, deal, price) for deal, price in deals)
            return (OneOf((Fold("Feed", (_feeding(ledger, generous),)), *trades)),)
        case Phase.TAXES:
            return (_taxes(ledger),)
    end = Button("done", ending, role=Role.STRONG)
    return *(_work(ledger, what, uses[what]) for what in Work), buttons(end)


def _feeding(ledger: Ledger, generous: str) -> Form:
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
    return Form("Feed the city", ("feed", field), previewed=True)


def _trade(ledger: Ledger, deal: type[Trade], price: float) -> Fold:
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
    unit, title = f"{UNITS[deal.good]}s", f"{verb} {deal.good}"
    question = asking(f"How much {deal.good} will you {verb}?", _terms(ledger, deal, price))
    if not most:
        why = f"You cannot afford any {deal.good}." if deal.buys else f"No {deal.good} can be sold."
        return Fold(title.capitalize(), (prose(why),), question)
    limits = Limits(unit, 1, most, min(reach, USUAL_TRADE[deal.good]))
    field = amount_field(f"{deal.good.capitalize()} to {verb}", "{}", limits, *marks, reach=reach)
    form = Form(verb.capitalize(), (title, field), previewed=True)
    return Fold(title.capitalize(), (form,), question)


def _terms(ledger: Ledger, deal: type[Trade], price: float) -> str:
    """Give a trade's price, and what speaks for and against it."""
    verb = "costs" if deal.buys else "fetches"
    if deal.good == "grain":
        cost = f"Grain {verb} {some(round(price), 'florin')} for 1,000 steres."
        return f"{cost} What you keep is seed and food, but rats eat some."
    worked = number(min(ledger.realm.land, ledger.workable))
    held = f"You have {number(ledger.realm.land)}, and serfs work {worked}."
    return f"Land {verb} {price:.2f} florins a hectare. {held} It earns points, but tempts raiders."


def _taxes(ledger: Ledger) -> Form:
    def rate(kind: type[SetRate]) -> Field:
        word = RATES[kind.rate]
        limits = Limits("%", 0, kind.allowed[-1], getattr(ledger.realm, kind.rate))
        return replace(amount_field(word.capitalize(), f"{word} {{}};", limits), optional=True)

    tempers = tuple(Option(str(step), word.capitalize()) for step, word in JUSTICE.items())
    now = str(ledger.realm.justice)
    justice = Field(FieldKind.CHOICE, "Justice", "justice {};", now, tempers, optional=True)
    rates = map(rate, (SetCustoms, SetSalesTax, SetIncomeTax))
    return Form("Collect the taxes", (*rates, justice, "done"), previewed=True)


def _work(ledger: Ledger, what: Work, use: str) -> Buttons:
    """Return a work with its price. It offers one, and as many as cash allows and points reward."""
    realm, each = ledger.realm, works.PLATOON if what is Work.SOLDIERS else 1
    offered = []
    # The button for one comes last, so that it stays put when the other comes or goes.
    for count in sorted({1, max(1, ledger.most_for_points(what))}, reverse=True):
        if isinstance(preview(ledger, Build(what, amount=count)), Ledger):
            command = f"build {what} {count}{' companies' if what is Work.SOLDIERS else ''}"
            price = number(ledger.cost(what, count))
            offered.append(Button(command, f"+{count * each}", price, repeats=count == 1))
    note = f"{some(ledger.cost(what), 'florin')}, {worth_of(ledger, what)}"
    owned = realm.soldiers if what is Work.SOLDIERS else works.owned(realm, what)
    title = f"{WORK_NAMES[what]}: {number(owned)}"
    return buttons(*offered, title=title, note=f"{note}; {use}.{_shortfall(ledger, what, offered)}")


def _shortfall(ledger: Ledger, what: Work, offered: Sequence[Button]) -> str:
    if (lacking := ledger.cost(what) - ledger.realm.treasury) <= 0:
        return "" if offered else " You have too few serfs."
    return " Only on credit." if offered else f" You lack {some(lacking, 'florin')}."

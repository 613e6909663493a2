"""What a ruler can order."""

from dataclasses import dataclass, field
from typing import ClassVar

from paravia_rules.game import Amount, Finish, Most, Order
from paravia_rules.santa_paravia.italy import Phase, Work


class Trade(Amount):
    good: ClassVar[str]
    buys: ClassVar[bool]


class BuyGrain(Trade):
    tag, good, buys = "buy_grain", "grain", True


class SellGrain(Trade):
    tag, good, buys = "sell_grain", "grain", False


class BuyLand(Trade):
    tag, good, buys = "buy_land", "land", True


class SellLand(Trade):
    tag, good, buys = "sell_land", "land", False


class Release(Amount):
    tag = "release"


class Provide(Amount):
    """Release this much, or the legal minimum if that is more, buying any grain that is lacking."""

    tag = "provide"


class Feed(Amount):
    """Provide this percentage of the demand."""

    tag = "feed"


class SetRate(Amount):
    rate: ClassVar[str]
    allowed: ClassVar[range]


class SetCustoms(SetRate):
    tag, rate, allowed = "set_customs", "customs", range(101)


class SetSalesTax(SetRate):
    tag, rate, allowed = "set_sales_tax", "sales_tax", range(51)


class SetIncomeTax(SetRate):
    tag, rate, allowed = "set_income_tax", "income_tax", range(26)


class SetJustice(SetRate):
    tag, rate, allowed = "set_justice", "justice", range(1, 5)


class Collect(Order):
    tag = "collect"


@dataclass(frozen=True)
class Build(Amount):
    """Build this many of a work. If they cannot all be built, none is."""

    tag = "build"
    what: Work
    amount: int = field(default=1, kw_only=True)


class EndTurn(Order):
    tag = "end_turn"


class Done(Order):
    """Collect the taxes, end the works or seal the year, whichever is due."""

    tag = "done"


class CouncilOrder(Order):
    """An order of the council, which only `intrigue` has."""


class Seal(CouncilOrder):
    tag = "seal"


ORDERS = (
    *(BuyGrain, SellGrain, BuyLand, SellLand, Release, Provide, Feed),
    *(SetCustoms, SetSalesTax, SetIncomeTax, SetJustice, Collect),
    *(Build, EndTurn, Done, Most, Finish),
)


def phases(order: Order) -> tuple[Phase, ...]:
    """Return the phases in which this order may be given."""
    match order:
        case Trade() | Release() | Provide() | Feed():
            return (Phase.MARKET,)
        case SetRate() | Collect():
            return (Phase.TAXES,)
        case Build() | EndTurn():
            return (Phase.WORKS,)
        case CouncilOrder():
            return (Phase.COUNCIL,)
        case Done():
            return (Phase.TAXES, Phase.WORKS, Phase.COUNCIL)
        case Most(inner):
            return phases(inner)
    return ()

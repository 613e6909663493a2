"""What a ruler can order at the council."""

from dataclasses import dataclass

from paravia_rules.game import Amount, Order
from paravia_rules.santa_paravia import orders
from paravia_rules.santa_paravia.orders import CouncilOrder, Seal


class Guard(CouncilOrder):
    tag = "guard"


@dataclass(frozen=True)
class Raid(CouncilOrder):
    tag = "raid"
    seat: int


@dataclass(frozen=True)
class Aid(CouncilOrder):
    tag = "aid"
    seat: int


@dataclass(frozen=True)
class Bribe(Amount, CouncilOrder):
    """Offer Peppone this many florins to ride on a seat. An amount of 0 withdraws the offer."""

    tag = "bribe"
    seat: int | None = None


class Unseal(Order):
    """Go back into the council, while another ruler has still to seal the year."""

    tag = "unseal"


ORDERS = (*orders.ORDERS, Guard, Raid, Aid, Bribe, Seal, Unseal)

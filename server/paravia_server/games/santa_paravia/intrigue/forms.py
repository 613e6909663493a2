"""The forms of the council."""

from collections.abc import Sequence

from paravia_protocol.blocks import Role
from paravia_protocol.controls import (
    Button,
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
from paravia_rules.santa_paravia.intrigue import peppone
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, OwnYear, Stance
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable
from paravia_server.games.santa_paravia.names import CITIES
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, some


def for_council(seats: Sequence[Seat], view: IntrigueView, own: OwnYear) -> tuple[Part, ...]:
    table, council = CouncilTable(seats, view, own), own.council
    guard = Button("guard", "Guard", chosen=council.stance is Stance.GUARD)
    army = some(view.cities[own.seat].realm.soldiers, "soldier")
    rows: list[Part] = [buttons(guard, title="Your own city", note=f"You have {army}.")]
    for seat in table.rivals:
        marches = (
            Button(
                f"{stance} {CITIES[seat]}",
                stance.capitalize(),
                chosen=(council.stance, council.target) == (stance, seat),
            )
            for stance in (Stance.RAID, Stance.AID)
        )
        rows.append(buttons(*marches, title=seats[seat].name, note=table.prospects(seat)))
    folds = [Fold("Your army", tuple(rows))]
    if table.rivals and own.realm.treasury > 0:
        folds.append(Fold("Bribe Peppone", _bribe(seats, table.rivals, own)))
    return OneOf(tuple(folds)), buttons(Button("done", "Seal the year", role=Role.STRONG))


def _bribe(seats: Sequence[Seat], rivals: Sequence[int], own: OwnYear) -> tuple[Part, ...]:
    council, cash = own.council, own.realm.treasury
    limits = Limits("florins", 1, cash, council.purse or min(cash, 10 * peppone.FLORINS_A_RIDER))
    purse = amount_field("Purse", "{}", limits, Option(str(cash), "All"))
    cities = tuple(Option(CITIES[seat], seats[seat].name) for seat in rivals)
    against = CITIES[rivals[0] if council.against is None else council.against]
    target = Field(FieldKind.CHOICE, "To ride on", "{}", against, cities)
    offer = Form("Offer the purse", ("bribe", purse, target), previewed=True)
    if not council.purse:
        return (offer,)
    title = f"You offer {number(council.purse)}"
    return offer, buttons(Button("bribe 0", "Withdraw"), title=title)

"""The menu of the council."""

from collections.abc import Sequence
from functools import partial

from paravia_protocol.blocks import prose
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
from paravia_rules.santa_paravia.intrigue import awards, peppone
from paravia_rules.santa_paravia.intrigue.council import most
from paravia_rules.santa_paravia.intrigue.orders import Bid, Bribe, Send
from paravia_rules.santa_paravia.intrigue.roads import FIEF_POINTS
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, OwnYear, Stance
from paravia_server.games.santa_paravia.forms import done
from paravia_server.games.santa_paravia.intrigue import fiefs, herald, scenes
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable
from paravia_server.games.santa_paravia.names import CITIES
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.asking import asking
from paravia_server.screens.turn_menu import Listed, MenuItem, TurnMenu
from paravia_server.screens.words import number

_SENDING = asking(
    "How much will you send?", "One danger threatens every city, and all pay towards it in secret."
)
_BRIBING = asking(
    "Will you pay Peppone to raid a rival?",
    "The robber baron rides on whoever most is offered against, and returns the other purses.",
)


def for_council(seats: Sequence[Seat], view: IntrigueView, own: OwnYear) -> TurnMenu:
    council = own.council
    menu = [MenuItem(("guard", "raid", "aid"), partial(_army, seats, view, own))]
    if fief := view.for_sale:
        menu.append(MenuItem(("bid",), partial(_bid, view, fief, council.bid), Listed.SOME_YEARS))
    if awards.needed(view):
        menu.append(MenuItem(("send",), partial(_send, view, council.sent), Listed.SOME_YEARS))
    return *menu, MenuItem(("bribe",), partial(_bribe, seats, view, own)), done("Seal the year")


def _army(seats: Sequence[Seat], view: IntrigueView, own: OwnYear) -> tuple[Fold]:
    table, council = CouncilTable(seats, view, own), own.council
    guard = Button("guard", "Guard", chosen=council.stance is Stance.GUARD)
    rows = {own.seat: buttons(guard, title="Your own city", note=table.defence())}
    for seat in table.rivals:
        marches = (
            Button(
                f"{stance} {CITIES[seat]}",
                stance.capitalize(),
                chosen=(council.stance, council.target) == (stance, seat),
            )
            for stance in (Stance.RAID, Stance.AID)
        )
        rows[seat] = buttons(*marches, title=seats[seat].name, note=table.prospects(seat))
    cities = tuple(Fold(seats[at].name, (rows[at],)) for at in view.living)
    return (Fold("Your army", (OneOf(cities, scenes.at_the_council(view, seats, own)),)),)


def _bid(view: IntrigueView, fief: str, bid: int) -> tuple[Fold]:
    worth = f"It is worth {FIEF_POINTS} points. Only the best bid is paid."
    question = asking("What will you bid?", f"For sale: {fiefs.described(fief)}. {worth}")
    parts: tuple[Part, ...] = (prose("You have no florins free to bid."),)
    if cash := most(view, Bid(0)):
        limits = Limits("florins", 1, cash, bid or -(-cash // 2))
        amount = amount_field("Your secret bid", "{}", limits, Option(str(cash), "All"))
        form = Form(f"Bid for the {fief}", ("bid", amount), previewed=True, stands=bid > 0)
        parts = form, *_withdrawal("bid", "bid", bid)
    return (Fold("Bid for a fief", parts, question),)


def _send(view: IntrigueView, sent: int) -> tuple[Fold]:
    parts: tuple[Part, ...] = (prose("You have no florins free to send."),)
    if cash := most(view, Send(0)):
        share = herald.even_share(view)
        marks = [Option(str(share), "Even share")] if share <= cash else []
        limits = Limits("florins", 1, cash, sent or min(cash, share))
        amount = amount_field("To send", "{}", limits, *marks, reach=min(cash, awards.needed(view)))
        form = Form("Send them", ("send", amount), previewed=True, stands=sent > 0)
        parts = *herald.reward(view), form, *_withdrawal("send", "send", sent)
    return (Fold("Send florins", (*herald.danger(view), *parts), _SENDING),)


def _bribe(seats: Sequence[Seat], view: IntrigueView, own: OwnYear) -> tuple[Fold]:
    rivals, council = CouncilTable(seats, view, own).rivals, own.council
    why = "You have no florins free to offer." if rivals else "You have no rival left."
    parts: tuple[Part, ...] = (prose(why),)
    if rivals and (cash := most(view, Bribe(0))):
        usual = council.purse or min(cash, 10 * peppone.FLORINS_A_RIDER)
        purse = amount_field(
            "Purse", "{}", Limits("florins", 1, cash, usual), Option(str(cash), "All")
        )
        cities = tuple(Option(CITIES[seat], seats[seat].name) for seat in rivals)
        against = CITIES[rivals[0] if council.against is None else council.against]
        words = "bribe", purse, Field(FieldKind.CHOICE, "To ride on", "{}", against, cities)
        offer = Form("Offer the purse", words, previewed=True, stands=council.purse > 0)
        parts = offer, *_withdrawal("bribe", "offer", council.purse)
    return (Fold("Bribe Peppone", parts, _BRIBING),)


def _withdrawal(command: str, verb: str, florins: int) -> tuple[Part, ...]:
    button = Button(f"{command} 0", "Withdraw")
    return (buttons(button, title=f"You {verb} {number(florins)}"),) if florins else ()

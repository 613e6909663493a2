"""What a ruler is shown at the council: the odds, the spoils, the threats and their own orders."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Column, Fact, Facts, Grid, Prose, Role, hint, prose
from paravia_protocol.prompts import Limits, Prompt, amount_question, choice_question
from paravia_rules import Order, Refusal
from paravia_rules.santa_paravia.intrigue import awards, battles, home, oaths, peppone, sale
from paravia_rules.santa_paravia.intrigue.council import decide, free_florins, most
from paravia_rules.santa_paravia.intrigue.crown import is_near, near_the_crown
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bid, Bribe, Guard, Raid, Send
from paravia_rules.santa_paravia.intrigue.state import (
    FIRST_COUNCIL,
    Council,
    IntrigueView,
    OwnYear,
    Stance,
)
from paravia_rules.santa_paravia.orders import CouncilOrder, Seal
from paravia_server.games.santa_paravia.briefing import YEARS_OF_LESSONS
from paravia_server.games.santa_paravia.intrigue import herald, odds
from paravia_server.games.santa_paravia.names import CITIES
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, series, short, some

COLUMNS = (
    Column("Chance to sack"),
    Column("Guarding", numeric=True),
    Column("Away", numeric=True),
    *(Column(label, True, True) for label in ("Army", "Points", "Loot", "Land")),
    Column("At stake"),
)
MOST_FACTS = 5  # which leave room at 80 by 24 for the odds of six rulers, and for the herald
NO_COUNCIL = f"There is no council until {FIRST_COUNCIL}."
LESSON = "All choose in secret. The odds are of a sack."
HOW = 'Choose "guard", "raid RULER" or "aid RULER", perhaps {also}, then "done".'


def orders_in_words(seats: Sequence[Seat], council: Council) -> str:
    said = ["guard" if council.target is None else f"{council.stance} {seats[council.target].name}"]
    if council.against is not None:
        purse = some(council.purse, "florin")
        said.append(f"offer Peppone {purse} to ride on {seats[council.against].name}")
    if council.bid:
        said.append(f"bid {some(council.bid, 'florin')}")
    if council.sent:
        said.append(f"send {some(council.sent, 'florin')} against the danger")
    return series(said)


def in_words(order: Order) -> str | None:
    """Return an order of the council as something to do, or None for any other."""
    match order:
        case Guard():
            return "guard your city"
        case Raid(seat) | Aid(seat):
            return f"{order.tag} {CITIES[seat]}"
        case Bribe(florins, int(seat)) if florins:
            return f"offer Peppone {some(florins, 'florin')} to ride on {CITIES[seat]}"
        case Bribe():
            return "offer Peppone nothing"
        case Bid(florins):
            return f"bid {some(florins, 'florin')} for the fief"
        case Send(florins):
            return f"send {some(florins, 'florin')} against the danger"
        case Seal():
            return "seal the year"
    return None


def prize_in_words(prize: odds.Prize) -> str:
    won = prize.land and some(prize.land, "hectare"), prize.fief and f"the {prize.fief}"
    return series([some(prize.florins, "florin"), *(part for part in won if part)])


class CouncilTable:
    """This words one ruler's council, from that ruler's own view."""

    def __init__(self, seats: Sequence[Seat], view: IntrigueView, own: OwnYear) -> None:
        self._seats, self._view, self._own = seats, view, own

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self._view.living if seat != self._own.seat]

    def odds(self) -> Grid:
        living, target = self._view.living, self._own.council.target
        marked = None if target is None else living.index(target)
        return Grid(COLUMNS, tuple(map(self._row, living)), marked, whole=True)

    def _row(self, seat: int) -> tuple[str, ...]:
        view, city = self._view, self._view.cities[seat]
        if seat == self._own.seat:
            force = odds.largest_force(view)
            name, won = f"you, by {short(force)} men", ["", ""]
            chances = odds.of_force(view, force, seat)
        else:
            name = self._seats[seat].name + ("*" if self._peace(seat) else "")
            chances, won = odds.of_raid(view, seat), [*map(short, odds.prize(view, seat)[:2])]
        standing = short(city.realm.soldiers), str(home.points(city))
        return name, *chances, *standing, *won, battles.fief_at_stake(city) or ""

    def _peace(self, seat: int) -> int | None:
        return oaths.at_peace(self._view, self._own.seat, seat)

    def facts(self) -> Facts:
        view, council, threatened = self._view, self._own.council, peppone.threatened(self._view)
        target, against = (
            self._names([] if at is None else [at]) for at in (council.target, council.against)
        )
        facts = [
            Fact("Orders", council.stance, target, Role.STRONG),
            Fact("Bribe", number(council.purse), against and f"against {against}"),
        ]
        if view.for_sale:
            facts.append(Fact("Bid", number(council.bid), f"for the {view.for_sale}"))
        if needed := awards.needed(view):
            facts.append(Fact("Send", number(council.sent), f"of {number(needed)} needed"))
        role = Role.BAD if self._own.seat in threatened else Role.PLAIN
        free = free_florins(view)
        treasury = Fact("Treasury", number(free), "florins free" if free >= 0 else "florins")
        band = riders(peppone.band(view), [self._names([at]) for at in threatened], role)
        return Facts((*facts, treasury, band)[:MOST_FACTS])  # the briefing also tells of Peppone

    def briefing(self) -> list[Block]:
        """Return what the figures do not say. The most pressing is last, so it stays in view."""
        return [*self._lesson(), *self._terms(), *self._peaces(), *self._threats()]

    def _lesson(self) -> Iterator[Prose]:
        if self._view.year < FIRST_COUNCIL + YEARS_OF_LESSONS:
            also = '"bribe N RULER" and "bid N"' if self._view.for_sale else '"bribe N RULER"'
            yield prose(LESSON, hint(HOW.format(also=also)), code="council_lesson")

    def _terms(self) -> Iterator[Prose]:
        if fief := self._view.for_sale:
            yield prose(f"For sale, the {fief}: {FIEFS[fief].power}.", code="council_terms")
        yield from (replace(line, code="council_terms") for line in herald.danger(self._view))

    def _peaces(self) -> Iterator[Prose]:
        ends = {self._seats[at].name: self._peace(at) for at in self.rivals}
        if friends := [f"{name} to {year}" for name, year in ends.items() if year]:
            yield prose(f"* At peace with you: {series(friends)}.", code="at_peace")

    def _threats(self) -> Iterator[Prose]:
        view = self._view
        threatened = peppone.threatened(view)
        role = Role.BAD if self._own.seat in threatened else Role.PLAIN
        whom = self._names(threatened, "or")
        if len(threatened) > 2:
            whom = "you or another leader" if self._own.seat in threatened else "one of the leaders"
        unpaid = f"If nobody pays him, Peppone rides on {whom}."
        yield prose(unpaid, role=role, code="peppone_threatens")
        if near := near_the_crown(view):
            who = as_sentence(self._names(near))
            text = f"{who} may be crowned this year. Battles come first."
            yield prose(text, role=Role.STRONG, code="near_the_crown")

    def prospects(self, seat: int) -> str:
        """Say in brief what a lone raid on a seat's city would risk and win."""
        (guarding, away), prize = odds.of_raid(self._view, seat), odds.prize(self._view, seat)
        peace = f" At peace with you to {year}." if (year := self._peace(seat)) else ""
        near = " May be crowned this year!" if is_near(self._view, seat) else ""
        wins = f"Wins {prize_in_words(prize)}."
        return f"Your chance: {guarding} if they guard, {away} if not. {wins}{peace}{near}"

    def risk(self) -> Fact:
        """Return the chance that the largest force would sack this city, under the orders given."""
        force, guards = odds.largest_force(self._view), self._own.council.stance is Stance.GUARD
        guarding, away = odds.of_force(self._view, force, self._own.seat)
        note = f"of a sack, if {number(force)} men attack"
        return Fact(
            "Your risk", guarding if guards else away, note, Role.PLAIN if guards else Role.BAD
        )

    def defence(self) -> str:
        """Say in brief what guarding does for this ruler's city."""
        force, city = odds.largest_force(self._view), self._view.cities[self._own.seat]
        guarding, away = odds.of_force(self._view, force, self._own.seat)
        stake = f" The {fief} is at stake." if (fief := battles.fief_at_stake(city)) else ""
        army = f"You have {some(city.realm.soldiers, 'soldier')}."
        return f"{army} Risk of a sack: {guarding} if you guard, {away} if you march.{stake}"

    def preview(self, orders: Sequence[Order]) -> list[Block]:
        own = self._own
        for order in takewhile(lambda order: not isinstance(order, Seal), orders):
            council = decide(self._view._replace(own=own), order)
            if isinstance(council, Refusal):
                why = explain(self._view, order, council) or "That is not for the council."
                return [prose(why, role=Role.BAD, code=council.reason)]
            own = own._replace(council=council)
        said = self._in_words(own.council, "would")
        if own.council.against is not None:
            band = odds.band(self._view, own.council.purse)
            said += " His chance is {} if they guard, and {} if not.".format(
                *odds.of_force(self._view, band, own.council.against)
            )
        return [prose(said, code="preview")]

    def decided(self) -> str:
        return self._in_words(self._own.council, "will")

    def _in_words(self, council: Council, will: str) -> str:
        view, said = self._view, f"You {will} {orders_in_words(self._seats, council)}."
        if council.stance is Stance.RAID and council.target is not None:
            guarding, away = odds.of_raid(view, council.target)
            said += f" Your chance is {guarding} if they guard, and {away} if not."
        ally = council.target if council.stance is Stance.AID else None
        if ally is not None and battles.aids_again(view, self._own.seat, ally):
            counts = f"{battles.AIDING_AGAIN:.0%}, not {battles.AIDING:.0%}"
            said += f" You aided them last year too, so your army counts for {counts}."
        if council.purse:
            said += f" The purse would make his band {number(odds.band(view, council.purse))}."
        if (weighed := sale.weighed(view, self._own.seat, council.bid)) != council.bid:
            said += f" Your bid counts as {number(weighed)}."
        return said

    def question(self, order: Order) -> Prompt:
        if isinstance(order, Bid | Send) or (isinstance(order, Bribe) and order.seat is not None):
            cash = most(self._view, order)
            text = f"How many florins? You have {number(cash)}, and {self._what_it_buys(order)}."
            return amount_question(text, Limits("florins", 0, cash))
        asked = (
            "On whom shall Peppone ride"
            if isinstance(order, Bribe)
            else f"Whom will you {order.tag}"
        )
        names = [self._seats[seat].name for seat in self.rivals]
        return choice_question(f"{asked}: {series(names, 'or')}?", *names)

    def _what_it_buys(self, order: Bid | Send | Bribe) -> str:
        if isinstance(order, Bid):
            return "only the best bid is paid"
        if isinstance(order, Send):
            return f"an even share is {number(herald.even_share(self._view))}"
        return f"1,000 would add {odds.band(self._view, 1000) - peppone.band(self._view)} riders"

    def _names(self, seats: Sequence[int], last: str = "and") -> str:
        return series(
            ["you" if at == self._own.seat else self._seats[at].name for at in seats], last
        )


def as_sentence(text: str) -> str:
    """Capitalise an opening "you". A name is left as its owner wrote it."""
    return "Y" + text[1:] if text.split()[0].rstrip(",") == "you" else text


def riders(band: int, threatened: Sequence[str], role: Role = Role.PLAIN) -> Fact:
    """Return Peppone's band, and whom he rides on if nobody pays him."""
    whom = threatened[0] if len(threatened) == 1 else f"one of {len(threatened)}"
    return Fact("Peppone", number(band), f"riders, for {whom}", role)


def explain(view: IntrigueView, order: Order, refusal: Refusal) -> str | None:
    """Explain a refusal that only the council has. Return None for any other."""
    match refusal.reason:
        case "own_city":
            return 'That is your own city. "guard" defends it.'
        case "no_such_ruler":
            return "Nobody rules that city."
        case "no_cash" if isinstance(order, Bribe | Bid | Send):
            return (
                f"There is no credit here, and you have {some(refusal.limit or 0, 'florin')} free."
            )
        case "no_sale":
            return "No fief is for sale this year."
        case "no_danger":
            return (
                "There is no common danger this year, so there is nothing to send florins against."
            )
        case "reopened_too_often":
            return f"A council can be reopened {refusal.limit} times a year."
        case "over":
            return "Your reign is over, but you may watch and talk."
        case "no_council":
            return NO_COUNCIL
        case "wrong_phase" if isinstance(order, CouncilOrder) and not view.has_council:
            return NO_COUNCIL
    return None

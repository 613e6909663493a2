"""From the words of a deal to its order, with a question for whatever they leave out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from paravia_protocol.prompts import Limits, amount_question, choice_question
from paravia_protocol.text import quoted
from paravia_rules import Order
from paravia_rules.santa_paravia.intrigue import council, deals
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.orders import (
    Accept,
    Aid,
    DealOrder,
    Decline,
    Offer,
    Withdraw,
)
from paravia_rules.santa_paravia.intrigue.state import Deal, IntrigueView, Status, Terms
from paravia_server.games.santa_paravia.intrigue.dealing import refusals
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.words import number, series
from paravia_server.shell.parsing.grammar import AMOUNT, Position, Word
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    UnreadableError,
    whole_number,
)

_NOUNS = ("offer", "deal")  # as in "accept the offer", where they add nothing
_LIKELY_YEARS = 9  # a larger number beside "peace" is florins
_USUAL_YEARS = 2


@dataclass
class Side:
    """This is one side of an offer, as far as it has been typed."""

    florins: int | None = None
    has_florins: bool = False  # perhaps without their number
    most: bool = False
    fief: str | None = None
    peace: bool = False
    aid: bool = False
    nothing: bool = False

    @property
    def is_stated(self) -> bool:
        return self != Side()

    def add(self, word: Word) -> None:
        second_fief = word.term in FIEFS and self.fief not in (None, word.term)
        if second_fief or (word.term == AMOUNT and self.florins is not None):
            text = 'Each side has one sum and one fief at most. Put "for" between the sides.'
            raise UnreadableError("ambiguous", text)
        if word.term == AMOUNT:
            self.florins, self.has_florins = whole_number(word.text), True
        elif word.term in ("florins", "most"):
            self.has_florins, self.most = True, self.most or word.term == "most"
        elif word.term in FIEFS:
            self.fief = word.term
        elif word.term == "peace":
            self.peace = True
        elif word.term in ("aid", "help", "aid me"):
            self.aid = True
        elif word.term == "none":
            self.nothing = True
        elif word.term not in ("my", "for", *_NOUNS):
            text = f"{quoted(word.text)} does not fit the rest of that deal, so nothing was done."
            raise UnreadableError("unexpected_words", text)

    def terms(self, years: int | None) -> Terms:
        return Terms(self.florins or 0, self.fief, (years or 0) * self.peace, self.aid)

    def typed(self) -> str:
        """Return the side as it could be typed. Florins come last, so that their sum can follow."""
        florins = "max" if self.most else "" if self.florins is None else str(self.florins)
        words = self.fief, self.peace and "peace", self.aid and "aid", self.nothing and "nothing"
        return " ".join(word for word in (*words, florins, self.has_florins and "florins") if word)


class DealReader:
    """This reads one deal for the ruler whose own view it is given."""

    def __init__(self, names: Sequence[str], position: Position, verb: str, seat: int | None):
        view: IntrigueView = position.view
        if not view.has_council:
            raise DeniedError("no_deals_yet", refusals.NO_DEALS_YET)
        self._names, self._view, self._verb, self._seat = names, view, verb, seat
        self._unseen = position.unseen
        self._rivals = [at for at in view.living if at != view.seat]

    def read(self, words: list[Word]) -> Order:
        if self._seat is not None and self._seat not in self._rivals:
            self._check(Offer(self._seat))
        if self._verb in ("accept", "decline"):
            return self._answer(words)
        if self._verb in ("withdraw", "cancel"):
            return self._withdrawal(words)
        seat, terms = self._other(words), {word.term for word in words}
        if self._verb == "give" and terms in ({"aid"}, {"help"}):
            return Aid(seat)
        self._ask_what_is_meant(seat, words)
        return self._offer(seat, words)

    def whom(self, words: Sequence[Word]) -> MissingError:
        asked = {"ask": "Of whom", "buy": "From whom", "peace": "With whom", "ally": "With whom"}
        stem = " ".join((self._verb, *(word.text for word in words), "with"))
        return self._which(asked.get(self._verb, "To whom"), self._rivals, stem)

    def _check(self, offer: Offer) -> None:
        """Refuse an offer as far as it has been typed, so that no question is asked in vain."""
        refusal = deals.refusal(self._view, offer)
        if refusal and refusal.reason != "empty_offer":
            why = refusals.explain(self._names, self._view, offer, refusal)
            raise DeniedError(refusal.reason, why)

    def _which(self, asked: str, seats: Sequence[int], stem: str) -> MissingError:
        names = [self._names[seat] for seat in seats]
        return MissingError(choice_question(f"{asked}: {series(names, 'or')}?", *names), stem)

    def _other(self, words: Sequence[Word]) -> int:
        """Return the other ruler: the one named, the one whose fief is named, or the only one."""
        if self._seat is not None:
            return self._seat
        view, fiefs = self._view, {word.term for word in words} & FIEFS.keys()
        if view.for_sale in fiefs:
            text = f'The {view.for_sale} is sold at the council, to the highest "bid".'
            raise UnreadableError("for_sale", text)
        holders = [at for at in self._rivals if fiefs.intersection(view.cities[at].all_fiefs)]
        if len(likely := holders or self._rivals) == 1:
            return likely[0]
        raise self.whom(words)

    def _ask_what_is_meant(self, seat: int, words: Sequence[Word]) -> None:
        """Ask about the words that could as well be meant for the council."""
        name, terms = self._names[seat], {word.term for word in words}
        rest = " ".join(word.text for word in words)
        if self._verb == "help":
            question = f"Send your army to aid {name}, or give {name} florins?"
            raise TwoReadingsError(question, {"aid": f"aid {name}", "give": f"give {name} florins"})
        if self._verb == "ally":
            question = f"Offer {name} peace, or send your army to aid {name}?"
            readings = {"peace": f"peace with {name} {rest}".strip(), "aid": f"aid {name}"}
            raise TwoReadingsError(question, readings)
        if self._verb == "pay" and terms <= {AMOUNT, "florins", "most"}:
            question = f"Give the florins to {name}, or bribe Peppone to ride on {name}?"
            give, bribe = f"give {name} {rest or 'florins'}", f"bribe {name} {rest}".strip()
            raise TwoReadingsError(question, {"give": give, "bribe": bribe})

    def _offer(self, seat: int, words: list[Word]) -> Offer:
        verb, name = self._verb, self._names[seat]
        years, words = self._years([Word("peace", "peace"), *words] if verb == "peace" else words)
        gives, asks = self._sides(words)
        if years is not None and not gives.peace:
            asks.peace = True
        self._check(Offer(seat, gives.terms(years), asks.terms(years)))
        lasting = "" if years is None else f" lasting {years} years"
        # Each stem ends where the answer to its question belongs.
        to_ask = f"offer {name}{lasting} {gives.typed()} for {asks.typed()}"
        to_give = f"{verb} {name}{lasting} {gives.typed()}"
        if asks.is_stated:
            to_give = f"ask {name}{lasting} {asks.typed()} for {gives.typed()}"
        if verb == "peace" and replace(asks, peace=False).is_stated:
            price = replace(asks, peace=False).typed()
            pay, get = f"offer {name} {price} for peace", f"offer {name} peace for {price}"
            question = f"Will you pay for the peace, or ask {name} to?"
            raise TwoReadingsError(question, {"pay": pay + lasting, "ask": get + lasting})
        if not (gives.is_stated or asks.is_stated):
            if verb in ("ask", "buy"):
                raise self._what(f"What do you ask of {name}", seat, f"{verb} {name}")
            raise self._what(f"What will you {verb}", self._view.seat, f"{verb} {name}")
        self._settle_florins(gives, asks, self._view.seat, seat, to_give)
        if gives.terms(years).has_goods and not (
            asks.is_stated or gives.peace or verb in ("give", "send")
        ):
            raise self._what("In return for what", seat, to_ask, "nothing")
        self._settle_florins(asks, gives, seat, self._view.seat, to_ask)
        if years is None and (gives.peace or asks.peace):
            limits = Limits("years", 1, deals.MOST_PEACE, min(_USUAL_YEARS, deals.MOST_PEACE))
            text = f"Peace for how many years, counting this one? At most {limits.most}."
            raise MissingError(amount_question(text, limits), f"{to_ask} lasting")
        return Offer(seat, gives.terms(years), asks.terms(years))

    def _years(self, words: list[Word]) -> tuple[int | None, list[Word]]:
        """Return the length of the peace if it is stated, and the words that remain."""
        terms = ["", "", *(word.term for word in words), ""]
        for at, word in enumerate(words):
            earlier, before, _, after = terms[at : at + 4]
            has_unit, led = after in ("years", "year"), before in ("lasting", "until")
            if word.term == "year":
                years = 1
            elif word.term == "most" and (has_unit or led):
                years = deals.MOST_PEACE
            elif word.term == AMOUNT and after != "florins":
                years = whole_number(word.text)
                by_peace = before == "peace" or (earlier, before) == ("peace", "for")
                if not (has_unit or led or (by_peace and years <= _LIKELY_YEARS)):
                    continue
            else:
                continue
            years -= self._view.year - 1 if before == "until" else 0
            if years < 1:
                raise UnreadableError("too_few", "A peace lasts at least for this year.")
            joined = led or (earlier, before) == ("peace", "for")
            return years, [*words[: at - joined], *words[at + 1 + has_unit :]]
        return None, words

    def _sides(self, words: Sequence[Word]) -> tuple[Side, Side]:
        """Return what is given and what is asked. The verb says which of them comes first."""
        verb, gives, asks = self._verb, Side(), Side()
        first, second = (asks, gives) if verb in ("ask", "buy") else (gives, asks)
        side = first
        for word in words:
            if word.term == "for" and (first.is_stated or verb != "ask"):
                side = second
            is_price = verb in ("buy", "sell") and word.term in (AMOUNT, "florins")
            (asks if word.term == "aid me" else second if is_price else side).add(word)
        if verb in ("buy", "sell") and first.is_stated and not second.is_stated:
            second.has_florins = True
        if verb in ("give", "send", "pay") and not first.is_stated:
            first.has_florins = True
        return gives, asks

    def _settle_florins(self, side: Side, other: Side, giver: int, taker: int, stem: str) -> None:
        """Work out what "max" comes to, or ask for a sum that was left out."""
        if not side.has_florins or side.florins is not None:
            return
        view, mine = self._view, giver == self._view.seat
        sides = side.terms(_USUAL_YEARS), other.terms(_USUAL_YEARS)
        most = deals.most_florins(view, Deal(view.year, giver, taker, *sides, number=0))
        if mine:
            replaced = deals.open_offer(view, giver, taker)
            freed = replaced.gives.florins if replaced else 0
            most = max(0, min(most, council.free_florins(view) + freed))
        if not side.most:
            text = f"How many florins will you {'give' if mine else 'ask'}? At most {number(most)}."
            raise MissingError(amount_question(text, Limits("florins", 0, most)), stem)
        side.florins = most

    def _what(self, asked: str, giver: int, stem: str, *others: str) -> MissingError:
        choices = "florins", "peace", "aid", *self._view.cities[giver].fiefs, *others
        return MissingError(choice_question(f"{asked}: {series(choices, 'or')}?", *choices), stem)

    def _withdrawal(self, words: Sequence[Word]) -> DealOrder:
        if self._seat is not None:
            return Withdraw(self._seat)
        view = self._view
        made = [
            deal.to for deal in view.deals if deal.status is Status.OPEN and deal.to != view.seat
        ]
        if not made:
            raise DeniedError("no_offer", "You have no open offer to withdraw.")
        if len(made) > 1:
            raise self._which("Your offer to whom", made, "withdraw")
        return Withdraw(made[0])

    def _answer(self, words: Sequence[Word]) -> DealOrder:
        offers = [deal for deal in deals.offers_to(self._view) if self._seat in (None, deal.seat)]
        if not offers:
            who = "Nobody has an" if self._seat is None else f"{self._names[self._seat]} has no"
            raise DeniedError("no_offer", f"{who} offer open to you.")
        if len(offers) > 1:
            raise self._which("Whose offer", [deal.seat for deal in offers], self._verb)
        deal, said = offers[0], [word for word in words if word.term not in _NOUNS]
        if self._verb == "decline":
            return Decline(deal.seat)
        shown = whole_number(said[0].text) if [word.term for word in said] == [AMOUNT] else 0
        if self._seat is not None and 0 < shown <= deals.MOST_OFFERS and not self._unseen:
            return Accept(deal.seat, shown)
        if said or self._unseen or may_be_mistaken(self._view, self._seat):
            name = self._names[deal.seat]
            question = f"As it now stands, {name} offers {exchange(deal)}. Accept or decline?"
            readings = {"accept": f"accept {name} {deal.number}", "decline": f"decline {name}"}
            raise TwoReadingsError(question, readings)
        return Accept(deal.seat, deal.number)


def may_be_mistaken(view: IntrigueView, sender: int | None) -> bool:
    """Say whether an "accept" could be meant for an offer that has since been withdrawn.

    A terminal cannot say what was on its screen, so such an acceptance must give the number.
    """
    gone = (deal for deal in view.deals if deal.status is Status.WITHDRAWN)
    return any(deal.to == view.seat and sender in (None, deal.seat) for deal in gone)

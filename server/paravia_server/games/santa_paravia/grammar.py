"""How the orders of Santa Paravia are read: verbs, goods, units and amounts, in any order."""

from collections.abc import Callable, Sequence
from math import floor

from paravia_protocol.prompts import choice_question
from paravia_rules import Amount, Most, Order, Refusal
from paravia_rules.santa_paravia import market
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.italy import Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.works import PLATOON
from paravia_server.games.santa_paravia.names import JUSTICE, RATES
from paravia_server.shell.parsing.grammar import (
    AMOUNT_TERMS,
    FILLER,
    Grammar,
    Position,
    Sentence,
    required,
)
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    UnreadableError,
    whole_number,
)

LIKELY_PERCENT = 1000  # a larger number with no % is more likely steres
WORDS = {
    FILLER: "set put change adjust make be rate rates level new stage stages part parts out them x",
    "buy": "buy purchase get acquire spend",
    "sell": "sell sell_off",
    "feed": "feed give distribute provide",
    "release": "release",
    "build": "build construct erect add upgrade enlarge expand improve",
    "hire": "hire recruit arm train enlist equip",
    "raise": "raise increase higher up",
    "lower": "lower reduce cut decrease down",
    "by": "by",
    "less": "less",
    "none": "abolish",
    "all but": "all_but all_except everything_but everything_except",
    "collect": "collect",
    "borrow": "borrow loan take_a_loan repay credit",
    "done": "done ok okay skip pass next continue proceed finished end no_change no_changes "
    "end_turn end_year end_my_turn end_the_turn end_the_year finish_turn finish_my_turn "
    "next_year next_turn go_on move_on carry_on that's_all i'm_done i_am_done i'm_finished "
    "all_done keep_them keep_it keep_taxes keep_the_taxes keep_the_rates do_nothing "
    "build_nothing nothing_else nothing_more as_is leave_as_is as_they_are unchanged",
    "again": "again same same_again as_before as_last_year like_last_year",
    "anyway": "anyway regardless",
    "grain": "grain wheat corn food",
    "land": "land lands field fields",
    "steres": "stere steres bushel bushels",
    "hectares": "hectare hectares ha acre acres",
    "florins": "florin florins gold money",
    "people": "people serfs peasants city population subjects",
    "everyone": "everyone everybody",
    "demand": "demand enough what_they_need",
    "customs": "customs custom duty duties tariff tariffs",
    "sales": "sales",
    "income": "income wealth",
    "justice": "justice",
    "taxes": "tax taxes",
    "very fair": "very_fair fair very lenient",
    "moderate": "moderate",
    "harsh": "harsh",
    "outrageous": "outrageous",
    "market": "market markets marketplace marketplaces",
    "mill": "mill mills woolen_mill woollen_mill windmill windmills",
    "palace": "palace palaces castle",
    "cathedral": "cathedral cathedrals church churches",
    "soldiers": "soldiers soldier troops guards",
    "army": "army",
    "men": "men man",
    "companies": "company companies platoon platoons unit units",
}
TEMPERS = {temper: step for step, temper in JUSTICE.items()}
TRADES: dict[tuple[str, str], type[o.Trade]] = {
    (("buy" if deal.buys else "sell"), deal.good): deal
    for deal in (o.BuyGrain, o.SellGrain, o.BuyLand, o.SellLand)
}
TAXES: dict[str, type[o.SetRate]] = {
    RATES[kind.rate]: kind for kind in (o.SetCustoms, o.SetSalesTax, o.SetIncomeTax, o.SetJustice)
}
_GOODS = {"grain": "grain", "steres": "grain", "land": "land", "hectares": "land"}
_ARMY = ("soldiers", "army", "men", "companies")
_BUILDING = ("build", "hire", *Work, *_ARMY)


def stem(order: Order) -> str:
    """Return what is typed before this order's amount."""
    match order:
        case o.Trade():
            return order.tag.replace("_", " ")
        case o.SetRate():
            return RATES[order.rate]
        case o.Build(what):
            return "build companies" if what is Work.SOLDIERS else f"build {what}"
    return "feed" if isinstance(order, o.Feed) else "release"


def ask_again(order: Order, refusal: Refusal | None) -> MissingError | None:
    """Return the question that follows an order which was refused, or thought better of."""
    cannot_repeat = isinstance(order, o.Again) and refusal and refusal.limit is not None
    if cannot_repeat or (isinstance(order, o.Done) and refusal):
        order = o.Feed(0)  # the way on from the market is to feed the city
    elif not isinstance(order, Amount) or (refusal and refusal.limit is None):
        return None
    order = o.Release(0) if isinstance(order, o.Provide) else order
    return MissingError(order, stem(order))


def read_sentence(sentence: Sentence, position: Position | None) -> Sequence[Order] | None:
    has = sentence.has
    if has("borrow"):
        text = "There is no borrowing as such: the bankers lend what you lack for grain or land."
        raise UnreadableError("no_loans", f'{text} They add half to a debt. See "help market".')
    if has("again"):
        sentence.allow("again")
        if sentence.amounts:
            raise UnreadableError(
                "unexpected_words", '"again" takes no number, so nothing was done.'
            )
        return [o.Again()]
    if has("done", "collect") and not sentence.amounts:
        sentence.allow("done", "collect", "taxes")
        return [o.Collect() if has("collect", "taxes") else o.Done()]
    if has("taxes", *TAXES):
        return _rates(sentence, position)
    if has(*_BUILDING):
        return [_build(sentence)]
    if has("feed", "release") or (has("percent") and not has("buy", "sell", *_GOODS)):
        return [_feed(sentence)]
    if has("buy", "sell", *_GOODS):
        return _both_goods(sentence) or [_trade(sentence, position)]
    return None


def _with_amount(blank: Order, read: Callable[[], Order | None]) -> Order:
    """Return the order that `read` makes. If its amount is missing or unreadable, ask for it."""
    try:
        order = read()
    except UnreadableError as slip:
        raise MissingError(blank, stem(blank), slip) from None
    if order is None:
        raise MissingError(blank, stem(blank))
    return order


def _ledger(position: Position | None) -> Ledger:
    game, view, *_ = required(position)
    ledger: Ledger = game.ledger(view)
    return ledger


def _both_goods(sentence: Sentence) -> list[Order]:
    """Read "buy 100 land and 200 grain", but no barter such as "sell 200 grain for 100 land"."""
    goods = list(dict.fromkeys(_GOODS[term] for term in sentence.terms if term in _GOODS))
    verbs = [term for term in sentence.terms if term not in (*_GOODS, "to", "more")]
    is_barter = any(word.text in ("for", "with", "worth", "at") for word in sentence.words)
    if is_barter or verbs not in (["buy"], ["sell"]) or not len(goods) == len(sentence.amounts) > 1:
        return []
    pairs = zip(goods, sentence.amounts, strict=True)
    return [TRADES[verbs[0], good](whole_number(amount)) for good, amount in pairs]


def _trade(sentence: Sentence, position: Position | None) -> Order:
    sentence.allow("buy", "sell", "florins", "all but", *_GOODS, *AMOUNT_TERMS)
    goods = {_GOODS[term] for term in sentence.all_of(_GOODS)}
    if len(goods) > 1:
        raise UnreadableError("ambiguous", 'Trade one thing at a time. Put "then" between orders.')
    if not goods:
        raise MissingError(choice_question("Grain or land?", "grain", "land"))
    if not (verb := sentence.one_of(("buy", "sell"))):
        raise MissingError(choice_question("Buy or sell?", "buy", "sell"))
    deal = TRADES[verb, goods.pop()]

    def read() -> Order | None:
        if sentence.has("all but"):
            if deal.buys or sentence.has("florins", *AMOUNT_TERMS) or not sentence.amount:
                raise UnreadableError("not_a_number", 'Write it like "sell all but 5000 grain".')
            return deal(max(0, getattr(_ledger(position).realm, deal.good) - sentence.amount))
        if sentence.wants_most and sentence.share is None:
            return Most(deal(0))
        if (share := sentence.share) is not None:
            if deal.buys:
                raise UnreadableError("not_a_number", "A share can be sold, but not bought.")
            return deal(floor(share * getattr(_ledger(position).realm, deal.good)))
        amount = sentence.amount
        if amount is not None and sentence.has("florins"):
            rules, italy, _ = _ledger(position)
            amount = market.affordable(rules, italy, deal, amount)
        return None if amount is None else deal(amount)

    return _with_amount(deal(0), read)


def _feed(sentence: Sentence) -> Order:
    sentence.allow(
        "feed", "release", "people", "everyone", "demand", "grain", "steres", *AMOUNT_TERMS
    )
    releases = sentence.has("release")

    def read() -> Order | None:
        if sentence.has("percent"):
            base = 100 if sentence.has("more") else 0  # "30% more"
            return None if sentence.amount is None else o.Feed(base + sentence.amount)
        if sentence.share is not None:
            raise UnreadableError("ambiguous", "That could be of the store or of the demand.")
        if (amount := sentence.amount) is None:
            if sentence.has("demand", "everyone") or (
                sentence.has("people") and sentence.has("most")
            ):
                return o.Feed(100)
            return Most(o.Release(0) if releases else o.Feed(0)) if sentence.has("most") else None
        if releases:
            return o.Release(amount)
        if sentence.has("steres", "grain"):
            return o.Provide(amount)
        if amount > LIKELY_PERCENT:
            steres = f"{amount:,} steres"
            raise TwoReadingsError(f"Do you mean {steres}?", {"yes": f"feed {steres}"})
        return o.Feed(amount)

    return _with_amount(o.Release(0) if releases else o.Feed(0), read)


def _rates(sentence: Sentence, position: Position | None) -> Sequence[Order]:
    sentence.allow("taxes", "raise", "lower", "by", "less", *TAXES, *TEMPERS, *AMOUNT_TERMS)
    named = sentence.all_of(TAXES)
    if not named:
        question = "Which tax: customs, sales or income?"
        raise MissingError(choice_question(question, "customs", "sales", "income"))
    signed = any(amount.startswith("+") for amount in sentence.amounts)
    relative = sentence.has("by", "more", "less")
    if len(named) == len(sentence.amounts) > 1 and not (relative or signed):  # customs 30 sales 10
        pairs = zip(named, sentence.amounts, strict=True)
        return [TAXES[name](whole_number(amount)) for name, amount in pairs]
    kind = TAXES[sentence.one_of(TAXES) or ""]

    def read() -> Order | None:
        if kind is o.SetJustice and (temper := sentence.one_of(TEMPERS)):
            return kind(TEMPERS[temper])
        if sentence.wants_most:
            return kind(kind.allowed[0]) if sentence.has("lower", "less") else Most(kind(0))
        if (amount := sentence.amount) is None:
            return None
        if sentence.has("to", "none") or not (relative or signed or sentence.has("raise", "lower")):
            return kind(amount)
        direction = sentence.one_of(("raise", "lower")) or sentence.one_of(("more", "less"))
        if not direction and signed:
            raise _to_or_by(kind, "raise", amount)
        if not direction:
            raise MissingError(choice_question("Raise it, or lower it?", "raise", "lower"))
        now = getattr(_ledger(position).realm, kind.rate)
        sign = 1 if direction in ("raise", "more") else -1
        if relative or (amount - now) * sign <= 0:
            return kind(now + sign * amount)
        if now + sign * amount == amount or now + sign * amount not in kind.allowed:
            return kind(amount)
        raise _to_or_by(kind, direction, amount)

    return [_with_amount(kind(0), read)]


def _to_or_by(kind: type[o.SetRate], verb: str, amount: int) -> TwoReadingsError:
    rate = RATES[kind.rate]
    readings = {"to": f"{rate} to {amount}", "by": f"{verb} {rate} by {amount}"}
    return TwoReadingsError(f"Set it to {amount}, or {verb} it by {amount}?", readings)


def _build(sentence: Sentence) -> Order:
    if sentence.has("sell"):
        raise UnreadableError("not_on_the_market", "Only grain and land can be sold.")
    sentence.allow(
        "build", "hire", "buy", "raise", "people", *Work, *_ARMY, "most", "none", "anyway"
    )
    named = {Work(term) for term in sentence.all_of(tuple(Work))}
    named |= {Work.SOLDIERS} if sentence.has("hire", *_ARMY) else set()
    if len(named) > 1:
        raise UnreadableError("ambiguous", 'Build one thing at a time. Put "then" between orders.')
    if not named:
        question = "Build what: market, mill, palace, cathedral or soldiers?"
        raise MissingError(choice_question(question, *Work))
    what = named.pop()

    def read() -> Order | None:
        if sentence.wants_most:
            return Most(o.Build(what)) if sentence.has("anyway") else o.BuildForPoints(what)
        if (amount := sentence.amount) is None:
            return None if sentence.has("hire") else o.Build(what)
        return o.Build(
            what, amount=_companies(sentence, amount) if what is Work.SOLDIERS else amount
        )

    return _with_amount(o.Build(what), read)


def _companies(sentence: Sentence, amount: int) -> int:
    """Return how many companies are meant. `build` counts companies, and other verbs count men."""
    if sentence.has("men", "people") or not sentence.has("build", "companies"):
        if amount % PLATOON and amount > 0:
            raise UnreadableError("not_whole", f"Soldiers come in companies of {PLATOON}.")
        return amount // PLATOON
    if amount >= PLATOON and not sentence.has("companies"):
        question = f"Do you mean {amount:,} men, or {amount:,} companies of {PLATOON}?"
        readings = {"men": f"hire {amount} men", "companies": f"build {amount} companies"}
        raise TwoReadingsError(question, readings)
    return amount


VERBS = (
    *("buy", "sell", "feed", "release", "build", "hire", "done", "collect", "borrow", "again"),
    *TAXES,
    *(work for work in Work if work is not Work.SOLDIERS),  # a building's name builds it
)
ABBREVIATED = ("grain", "land", *Work, "fair", "very", "moderate", "harsh", "outrageous")
EXAMPLE = ("feed 130%", "done", "build market max", "done")
CONVERSATIONAL = ("done", "again", "anyway", *Work)
GRAMMAR = Grammar(WORDS, read_sentence, VERBS, EXAMPLE, ABBREVIATED, CONVERSATIONAL)

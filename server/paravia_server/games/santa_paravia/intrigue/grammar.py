"""How the orders of the council are read, beside those of every edition."""

from collections.abc import Collection, Sequence

from paravia_rules import Most, Order, Refusal
from paravia_rules.santa_paravia.intrigue import awards
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bid, Bribe, Guard, Raid, Send
from paravia_rules.santa_paravia.orders import Seal
from paravia_server.games.santa_paravia import grammar
from paravia_server.games.santa_paravia.names import CITIES, TITLES
from paravia_server.shell.parsing.grammar import Grammar, Position, Sentence, required
from paravia_server.shell.parsing.words import MissingError, UnreadableError, fold, starting_with

VERBS = {
    "guard": "guard stay stay_home stay_at_home",
    "raid": "raid attack invade sack march ride",
    "aid": "aid assist support reinforce send_help",
    "defend": "defend protect",
    "bribe": "bribe pay offer",
    "bid": "bid bids",
    "send": "send contribute",
    "seal": "seal seal_the_year seal_it",
}
_SPELLED = {city: fold(city).replace(" ", "_") for city in CITIES}
WORDS = {
    **grammar.WORDS,
    **VERBS,
    **_SPELLED,
    "peppone": "peppone him",
    "against": "against upon home myself",
    "withdraw": "withdraw cancel",
    "title": " ".join(fold(title).replace(" ", "_") for both in TITLES.values() for title in both),
}
_CITY_WORDS = {word for city in CITIES for word in fold(city).split()}
# These may follow "bid" or "send", and mean nothing anywhere else.
_FIEF_WORDS = {
    "fief",
    *FIEFS,
    *(word for fief in FIEFS.values() for word in fold(fief.name).split()),
}
_DANGERS = (fold(herald.name) for herald in HERALDS.values() if herald.need)
_DANGER_WORDS = {"danger", "common", *" ".join(_DANGERS).split()}
_HELP = ("aid", "army", "soldiers")  # to send any of these is to aid
EXAMPLE = (*grammar.EXAMPLE, "guard", "done")
_SPARE = (*CITIES, "against", "title", "people", "army", "soldiers")
_CONVERSATIONAL = (*grammar.CONVERSATIONAL, "raid", "aid", "defend", *_SPARE)  # "let's raid Ada"


class CouncilGrammar(Grammar):
    """In an order of the council, a ruler's name or the start of one stands for their city."""

    def __init__(self, rulers: Sequence[str]) -> None:
        verbs = *grammar.VERBS, *VERBS
        super().__init__(WORDS, _read, verbs, EXAMPLE, grammar.ABBREVIATED, _CONVERSATIONAL)
        self._cities = {fold(name): city for name, city in zip(rulers, CITIES, strict=False)}

    def _parse(self, text: str, abbreviated: Collection[str]) -> Sentence:
        sentence = super()._parse(text, ())
        words = [word.strip(",.!").removesuffix("'s") for word in fold(text).split()]
        if sentence.has("bid") or (sentence.has("buy") and {"fief", *FIEFS}.intersection(words)):
            return self._parse_bid(words)
        if not sentence.has(*VERBS):
            return super()._parse(text, abbreviated)
        if sentence.has("send"):
            words = [word for word in words if word not in _DANGER_WORDS]
            sentence = super()._parse(" ".join(words), ())
            if not (sentence.unknown or sentence.has(*_HELP)):  # "send max" names no ruler
                return sentence
        # A name may also be a word, as in "bribe Bruno max" and "bribe max Max". So a known word
        # is taken for a name only if there is no unknown word and no city, and the last first.
        places = range(len(words) - 1, 0, -1)
        unknown = [at for at in places if words[at].startswith(sentence.unknown)]
        cities = [at for at in places if words[at] in _CITY_WORDS]
        for at in unknown or cities or places:
            if city := self._city(words[at], whole=not unknown):
                return super()._parse(" ".join((*words[:at], city, *words[at + 1 :])), ())
        return sentence

    def _parse_bid(self, words: Sequence[str]) -> Sentence:
        """Parse a bid, in which a fief's word names the fief, whatever it means elsewhere."""
        rest = super()._parse(" ".join(w for w in words if w not in _FIEF_WORDS), ())
        named = (f"the {word}" for word in words if word in FIEFS)
        return rest._replace(terms=("bid", *rest.terms, *named))

    def _city(self, word: str, whole: bool) -> str | None:
        if whole:
            return self._cities.get(word)
        names = {fold(city): city for city in CITIES} | self._cities
        found = {names[name] for name in starting_with(word, names)}
        return found.pop() if len(found) == 1 else None


def _read(sentence: Sentence, position: Position | None) -> Sequence[Order] | None:
    if not sentence.has(*VERBS):
        return grammar.read_sentence(sentence, position)
    city = sentence.one_of(CITIES)
    seat = CITIES.index(city) if city else None
    if sentence.has("bribe"):
        return [_bribe(sentence, seat)]
    if sentence.has("bid"):
        return [_bid(sentence, position)]
    if sentence.has("send"):
        return [_send(sentence, seat, position)]
    verb = sentence.one_of(VERBS)
    sentence.allow(*VERBS, *_SPARE)
    if sentence.amounts:
        text = "That order takes no number. The whole army marches, or none of it."
        raise UnreadableError("unexpected_words", text)
    if verb == "seal":
        return [Seal()]
    if seat is None and verb in ("guard", "defend"):
        return [Guard()]
    march = Raid if verb == "raid" else Aid
    if seat is None:
        raise MissingError(march(0), march.tag)
    return [march(seat)]


def _bribe(sentence: Sentence, seat: int | None) -> Order:
    sentence.allow("bribe", "raid", "peppone", "florins", "withdraw", "most", "none", *_SPARE)
    amount = 0 if sentence.has("withdraw") else sentence.amount
    if amount == 0:
        return Bribe(0)
    if seat is None:
        raise MissingError(Bribe(0), f"bribe {'max' if sentence.wants_most else amount or ''}")
    if sentence.wants_most:
        return Most(Bribe(0, seat))
    if amount is None:
        raise MissingError(Bribe(0, seat), f"bribe {CITIES[seat]}")
    return Bribe(amount, seat)


def _bid(sentence: Sentence, position: Position | None) -> Order:
    named = [f"the {fief}" for fief in FIEFS]
    sentence.allow("bid", "buy", "florins", "withdraw", "most", "none", *named)
    if fief := sentence.one_of(named):
        on_sale = required(position).view.for_sale
        if on_sale and fief != f"the {on_sale}":
            text = f"Only the {on_sale} is for sale this year, so no bid was made."
            raise UnreadableError("not_for_sale", text)
    if (order := _with_florins(Bid, sentence)) is not None:
        return order
    if required(position).view.for_sale:
        raise MissingError(Bid(0), "bid")
    return Bid(0)  # which is refused, with the reason


def _send(sentence: Sentence, seat: int | None, position: Position | None) -> Order:
    if sentence.has(*_HELP) and not sentence.amounts:
        sentence.allow("send", "aid", "defend", *_SPARE)
        if seat is None:
            raise MissingError(Aid(0), "aid")
        return Aid(seat)
    if seat is not None:
        text = '"send" is for a common danger. "give RULER N" passes florins to a ruler.'
        raise UnreadableError("unexpected_words", text)
    sentence.allow("send", "florins", "withdraw", "most", "none", "against")
    if (order := _with_florins(Send, sentence)) is not None:
        return order
    if awards.needed(required(position).view):
        raise MissingError(Send(0), "send")
    return Send(0)  # which is refused, with the reason


def _with_florins(kind: type[Bid | Send], sentence: Sentence) -> Order | None:
    if sentence.wants_most:
        return Most(kind(0))
    amount = 0 if sentence.has("withdraw") else sentence.amount
    return None if amount is None else kind(amount)


def ask_again(order: Order, refusal: Refusal | None) -> MissingError | None:
    """Return the question that follows an order which was refused."""
    reason = refusal.reason if refusal else ""
    match order:
        case Raid() | Aid() if reason != "wrong_phase":
            return MissingError(order, order.tag)
        case Bribe(florins) if reason in ("own_city", "no_such_ruler"):
            return MissingError(Bribe(0), f"bribe {florins}")
        case Bribe(_, int(seat)) if refusal and refusal.limit:
            return MissingError(order, f"bribe {CITIES[seat]}")
        case Bid() | Send() if refusal and refusal.limit:
            return MissingError(order, order.tag)
        case Bribe() | Bid() | Send():
            return None
    return grammar.ask_again(order, refusal)


def phrase(order: Order) -> str | None:
    """Return an order of the council as a player would type it, or None for any other."""
    match order:
        case Guard():
            return order.tag
        case Raid(seat) | Aid(seat):
            return f"{order.tag} {_city(seat)}"
        case Bid(florins) | Send(florins):
            return f"{order.tag} {florins:,}"
        case Most(Bid() | Send() as inner):
            return f"{inner.tag} max"
        case Most(Bribe(_, seat)):
            return f"bribe max {_city(seat)}"
        case Bribe(florins, seat):
            return f"bribe {florins:,} {_city(seat)}".strip()
    return None


def with_rulers_names(line: str, rulers: Sequence[str]) -> str:
    """Put each ruler's name for their city, unless the name could be taken for another word."""
    for city, name in zip(CITIES, rulers, strict=False):
        if city in line and CouncilGrammar(()).unknown_words(name) and fold(name) not in FIEFS:
            line = line.replace(city, name)
    return line


def _city(seat: int | None) -> str:
    return "" if seat is None else CITIES[seat]

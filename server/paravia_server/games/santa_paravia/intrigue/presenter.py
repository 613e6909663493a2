"""This presenter shows `intrigue`."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from paravia_protocol.blocks import (
    Block,
    Choice,
    Fact,
    Facts,
    Grid,
    Heading,
    Prose,
    Role,
    prose,
)
from paravia_protocol.controls import Button, Field, Part
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import Prompt
from paravia_protocol.scenes import Cue
from paravia_rules import Caution, Order, Refusal
from paravia_rules.santa_paravia.intrigue import Intrigue, home, peppone
from paravia_rules.santa_paravia.intrigue.oaths import Perjury
from paravia_rules.santa_paravia.intrigue.orders import DealOrder
from paravia_rules.santa_paravia.intrigue.roads import FIEF_POINTS
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, OwnYear
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import CouncilOrder
from paravia_server.games.santa_paravia import briefing, decisions, forms, previews, report
from paravia_server.games.santa_paravia.figures import STANDINGS, Figures, standing
from paravia_server.games.santa_paravia.home import HomePresenter, realm_measures
from paravia_server.games.santa_paravia.intrigue import (
    appeal,
    council,
    counsel,
    fiefs,
    grammar,
    herald,
    manual,
    narration,
    roads,
)
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable
from paravia_server.games.santa_paravia.intrigue.dealing import grammar as deal_grammar
from paravia_server.games.santa_paravia.intrigue.dealing import news as deal_news
from paravia_server.games.santa_paravia.intrigue.dealing.overview import Deals
from paravia_server.games.santa_paravia.intrigue.forms import for_council
from paravia_server.games.santa_paravia.intrigue.history import annals, last_year, reckoning
from paravia_server.games.santa_paravia.intrigue.history.story import Story
from paravia_server.games.santa_paravia.intrigue.marches import marches_picture
from paravia_server.games.santa_paravia.intrigue.rivals import characters, replies
from paravia_server.games.santa_paravia.names import PEPPONE, titled
from paravia_server.games.santa_paravia.points import Other
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.records.game import Move, Terms
from paravia_server.screens.presenter import Beat, BoardParts, Measure, OpenOffer
from paravia_server.screens.turn_menu import TurnMenu
from paravia_server.screens.words import number, short

MEASURES: Mapping[str, Measure] = {
    "points": lambda _, view, seat: home.points(view.cities[seat]),
    **realm_measures(lambda view, seat: view.cities[seat].realm),
    "glory": lambda _, view, seat: view.cities[seat].glory,
}


class IntriguePresenter(HomePresenter[Intrigue, IntrigueView]):
    topics = manual.TOPICS
    measures = MEASURES
    has_deals = True

    @staticmethod
    def usual_years(terms: Terms) -> int:
        return 9 + 2 * terms.level

    @staticmethod
    def usual_time(terms: Terms, years: int) -> str:
        return f"at two minutes a year, {2 * years} minutes however many play"

    def ledger(self, seat: int | None = None) -> Ledger:
        return self.game.ledger(self.view, seat)

    @property
    def _own(self) -> OwnYear:
        assert self.view.own, "only a seat's own view has a decision"
        return self.view.own

    @property
    def _council(self) -> CouncilTable:
        return CouncilTable(self.seats, self.view, self._own)

    @property
    def _deals(self) -> Deals:
        return Deals(self.seats, self.view)

    @property
    def phase(self) -> str:
        return self.view.phases[self.view.own.seat] if self.view.own else ""

    def marches(self) -> Picture:
        return marches_picture(self.view, self.seats)

    def status(self, seat: int) -> Facts:
        show, city = self.figures(seat), self.view.cities[seat]
        character = characters.facts(self.seats[seat])
        worth = self._glory(seat), *fiefs.held(city), roads.sources(city, show.ledger.realm)
        return Facts((*character, *self.key_figures(seat).facts, *show.details(), *worth))

    def key_figures(self, seat: int, deciding: bool = False) -> Facts:
        show = self.figures(seat)
        match deciding and self.phase:
            case Phase.MARKET:
                grain = show.grain(), show.demand(), self._generous_release(show)
                city = self.view.cities[seat]
                market = show.market(roads.prices(city.season, home.powers(self.view, seat)))
                return Facts((*grain, *market, self._soldiers(show)))
            case Phase.TAXES:
                share = appeal.settlers_share(self.view, self._own)
                settlers = Fact("Settlers", share, "your likely share")
                return Facts((*show.taxes(), show.points(), settlers))
            case Phase.WORKS:
                surcharge = Fact("Each more", f"+{home.SURCHARGE}%", "of a kind this year")
                band = Fact("Peppone", number(peppone.band(self.view)), "riders")
                return Facts(
                    (show.treasury(), show.points(), *show.works(by_points=True), band, surcharge)
                )
            case Phase.COUNCIL:
                return self._council.facts()
        return Facts((show.points(), *show.stocks(), self._soldiers(show), *show.town()))

    def forecast(self, seat: int) -> Facts:
        show, city = self.figures(seat), self.view.cities[seat]
        grain = show.next_store(), show.demand(), self._generous_release(show)
        taxes = replace(show, ledger=self._at_next_taxes(show.ledger)).next_taxes()
        rents = fiefs.rents(home.rents(city, show.ledger.realm))
        points = show.points(), self._glory(seat)
        return Facts((*grain, *taxes, *rents, self._soldiers(show), *points))

    def _at_next_taxes(self, ledger: Ledger) -> Ledger:
        """Return the ledger under the herald of the year whose taxes are the next to come."""
        if ledger.phase in (Phase.MARKET, Phase.TAXES):
            return ledger
        city = self.view.cities[ledger.seat]
        return ledger._replace(rules=home.rules_for(city, self.view.next_herald, None))

    def _generous_release(self, show: Figures) -> Fact:
        own = self.view.own  # which one who has just taken over a seat may not see
        share = own and appeal.settlers_share(self.view, own, appeal.USUAL_FEEDING)
        return show.generous_release(f"{share} of settlers" if share else "draws settlers")

    def _soldiers(self, show: Figures) -> Fact:
        view = self.view
        return show.soldiers(f"Peppone has {number(peppone.band(view))}" if view.living else "")

    def _glory(self, seat: int) -> Fact:
        return Fact("Glory", number(self.view.cities[seat].glory), "a point each")

    def _other_points(self, seat: int) -> Sequence[Other]:
        city = self.view.cities[seat]
        won = ("Fiefs won", len(city.fiefs), FIEF_POINTS * len(city.fiefs))
        return won, ("Glory", city.glory, city.glory)

    def board_parts(self, seat: int, deciding: bool, pinned: bool) -> BoardParts:
        view, last = self.view, self.view.reckoning
        if not (deciding or pinned):
            title = f"{view.year}, the cities" if view.awaited else "At the end"
            return BoardParts(self.marches(), self._progress, self._rulers(), title)
        marched = deciding and self.phase == Phase.MARKET and last and last.ride
        picture = self.marches() if marched else self.picture(seat)
        facts = partial(self.key_figures, seat, deciding)
        if deciding and self.phase == Phase.COUNCIL:
            return BoardParts(picture.top(council.MOST_FACTS), facts, self._council.odds())
        return BoardParts(picture, facts, self._rulers())

    def _rulers(self) -> Grid:
        """Return the standings without Peppone, whose row would crowd them out at 80 by 24."""
        standings = self.standings()
        return replace(standings, rows=standings.rows[:-1])

    def _progress(self) -> Facts:
        """Return how far each ruler has got, and their part in last year's battles."""
        view, facts = self.view, []
        for at, (seat, phase) in enumerate(zip(self.seats, view.phases, strict=True)):
            state = "" if view.order else "dead" if phase is Phase.OVER else phase
            role = Role.GOOD if phase is Phase.SEALED else Role.PLAIN
            deed = last_year.deed(self.seats, view.reckoning, at)
            facts.append(Fact(f"[{at + 1}] {seat.name}", state, deed, role))
        if view.awaited and view.has_council:
            threatened = [self.seats[at].name for at in peppone.threatened(view)]
            facts.append(council.riders(peppone.band(view), threatened))
        return Facts(tuple(facts))

    @property
    def is_last_round(self) -> bool:
        return bool(self.view.awaited) and self.view.round == self.view.years

    def report(self, seat: int, play: RecentPlay, was_told: bool = False) -> list[Prose]:
        last, at_home = self.view.reckoning, report.report(self.names(seat), seat, play)
        own = fiefs.home_fief(self.view.cities[seat]) if self.view.year == FIRST_YEAR else []
        news = *own, *herald.news(self.view)
        if last and was_told:
            past = last_year.untold(last, seat)
        else:
            past = last_year.report(self.seats, last, seat, play) if last else []
        return [*news, *self._deals.report(), *past, *at_home]

    def beside_figures(self, report: tuple[Prose, ...]) -> tuple[Prose, ...]:
        """Keep only the herald outside the market, and only its headlines for an onlooker."""
        if not report:
            return tuple(herald.news(self.view, in_full=False))
        if self.phase == Phase.MARKET:
            return report
        return *(line for line in report if line.code == "last_round"), *herald.news(self.view)

    def standings(self) -> Grid:
        view, order, rows = self.view, self.order, []
        for at in order:
            city, seat = view.cities[at], self.seats[at]
            name = titled(home.INTRIGUE, city.realm.rank, seat)
            note = "sealed" if view.phases[at] is Phase.SEALED and seat.held else seat.standing
            rows.append(standing(at, name, note, home.points(city), city.realm))
        land, purse = map(short, view.peppone)
        band = short(peppone.band(view)) if view.living else ""
        rows.append((PEPPONE, "", "", land, "", band, purse, "Monterana"))
        marked = None if self.winner is None else order.index(self.winner)
        return Grid(STANDINGS, tuple(rows), marked, seats=order)

    def decision_figures(self) -> list[Block]:
        if self.phase == Phase.COUNCIL:
            return [self._heading(), self._council.odds(), self._council.facts()]
        return super().decision_figures()

    def council(self) -> list[Block]:
        table = self._council
        return [Heading("The council"), table.odds(), table.facts(), *table.briefing()]

    def briefing(self) -> list[Block]:
        if self.phase == Phase.COUNCIL:
            return self._council.briefing()
        blocks = briefing.at_home(self.ledger(), manual.LESSONS)
        if self.phase == Phase.MARKET:
            blocks.append(prose(appeal.in_words(self.view, self._own), code="appeal"))
            blocks += self._deals.lesson()
        if self.phase == Phase.WORKS:  # so that florins are kept for the council
            blocks += *fiefs.for_sale(self.view), *herald.danger(self.view)
        return blocks

    @classmethod
    def plan_parts(cls) -> tuple[str | Field, ...]:
        return *super().plan_parts(), "then guard then done"

    def shortcuts(self) -> tuple[Button, ...]:
        listing = (Button("fiefs", "Fiefs"),) if fiefs.in_play(self.view) else ()
        return *super().shortcuts(), *listing

    def menu(self) -> TurnMenu:
        if self.phase == Phase.COUNCIL:
            return for_council(self.seats, self.view, self._own)
        ending = "Go to the council" if self.view.has_council else "Seal the year"
        ledger, powers = self.ledger(), home.powers(self.view, self._own.seat)
        prices = roads.trading_prices(ledger.italy.season, powers)
        return forms.for_phase(ledger, prices, "Usual", ending, roads.uses(powers))

    def decision(self) -> list[Block]:
        if self.phase == Phase.COUNCIL:
            return decisions.decision(Phase.COUNCIL, self._council.risk())
        band = Fact("Bandits", number(peppone.band(self.view)), "led by Peppone")
        return decisions.at_home(self.ledger(), self.picture(self._own.seat), band)

    def open_offers(self) -> tuple[OpenOffer, ...]:
        return self._deals.open_offers()

    def deal_forms(self) -> tuple[Part, ...]:
        return self._deals.forms()

    brings_offer = staticmethod(deal_news.has_offer)

    def way_back(self, order: Order) -> str | None:
        return self._deals.way_back(order)

    def warning(self, caution: Caution) -> str:
        if isinstance(caution, Perjury):
            return self._deals.warning(caution)
        return super().warning(caution)

    def preview(self, orders: Sequence[Order]) -> list[Block]:
        if deal := next((order for order in orders if isinstance(order, DealOrder)), None):
            return self._deals.preview(deal)
        if self.phase == Phase.COUNCIL:
            plain = (self.game.resolve(self.view, order) for order in orders)
            return self._council.preview([x for p in plain if isinstance(p, tuple) for x in p])

        def settlers(after: Ledger, release: int | None) -> str:
            fed = None if release is None else release / after.demand
            share = appeal.settlers_share(self.view, self._own._replace(realm=after.realm), fed)
            return f"About {share} of the settlers would come."

        return previews.of(self.names(), self.ledger(), orders, settlers)

    def onlookers_words(self, seated: bool) -> tuple[str, ...]:
        reopen = ("council",) if seated and self.view.has_council else ()
        cards = ("fiefs", "herald") if fiefs.in_play(self.view) else ()
        if self.view.order:
            return ("story", "reckoning") if self.view.reckoning else ()
        deals = ("deals",) if self.view.has_council else ()
        return (*reopen, "reckoning", *deals, *cards) if self.view.reckoning else cards

    def narrate(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
        beats = self.beats(moves, viewer, brief)
        return [block for beat in beats for block in beat if not isinstance(block, Cue)]

    def beats(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Beat]:
        return narration.beats(self.seats, moves, viewer, brief, self.past)

    def reckonings(self) -> tuple[Button, ...]:
        years = (year.reckoning.year for year in annals.resolved(self.past()))
        return tuple(Button(f"reckoning {year}", str(year)) for year in years)

    def story(self) -> list[Block]:
        years = annals.before(self.view.year, self.past())
        return Story(years, self.seats, self.view, self.order).blocks(self.winner) if years else []

    def reply(self, seat: int, asker: int) -> tuple[str, Sequence[Choice]]:
        words, offers = replies.reply(self.seats, self.view, seat, asker)
        return words, [self.suggestion([offer]) for offer in offers]

    def suggestion(self, orders: Sequence[Order]) -> Choice:
        names = [seat.name for seat in self.seats]
        usual = super().suggestion(counsel.without_needless(self.view, orders))
        return Choice(*(grammar.with_rulers_names(x, names) for x in (usual.command, usual.label)))

    def reasons(self, advice: Sequence[Order]) -> list[str]:
        dealing = self._deals.reasons(advice)
        if all(isinstance(order, DealOrder) for order in advice):
            return dealing
        if self.phase == Phase.COUNCIL:
            return [*dict.fromkeys(counsel.reasons(self.seats, self.view, advice))]
        return [*dealing, *appeal.reasons(self.view, advice)]

    def verdict(self) -> list[Block]:
        books = reckoning.accounts(self.seats, self.view.payments)
        return [*self._outcome("points decide, then treasury, then lots"), *books]

    def question(self, order: Order) -> Prompt:
        if isinstance(order, CouncilOrder):
            return self._council.question(order)
        return super().question(order)

    def refusal(self, order: Order, refusal: Refusal) -> str:
        if isinstance(order, DealOrder):
            return self._deals.refusal(order, refusal)
        return council.explain(self.view, order, refusal) or super().refusal(order, refusal)

    @classmethod
    def in_words(cls, order: Order) -> str:
        return deal_grammar.in_words(order) or council.in_words(order) or super().in_words(order)

    @staticmethod
    def phrase(order: Order) -> str:
        return deal_grammar.phrase(order) or grammar.phrase(order) or HomePresenter.phrase(order)

"""This presenter shows the editions of Santa Paravia that are played in turn."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Fact, Facts, Grid, Prose
from paravia_rules import Order
from paravia_rules.santa_paravia import SantaParavia, granary
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Italy, Phase, Realm, Work, merit, points
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.games.santa_paravia import (
    briefing,
    decisions,
    forms,
    manual,
    narration,
    previews,
    report,
)
from paravia_server.games.santa_paravia.figures import STANDINGS, Figures, standing
from paravia_server.games.santa_paravia.home import HomePresenter, realm_measures
from paravia_server.games.santa_paravia.honours import HONOURS
from paravia_server.games.santa_paravia.names import PEPPONE, titled
from paravia_server.games.santa_paravia.reasons import reasons
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.records.game import Move, Terms
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.presenter import BoardParts, Measure
from paravia_server.screens.turn_menu import TurnMenu
from paravia_server.screens.words import number, series, short, some

MEASURES: Mapping[str, Measure] = {
    "points": lambda game, italy, seat: game.ledger(italy, seat).points,
    **realm_measures(lambda italy, seat: italy.realms[seat]),
}
USES = {  # of each work, besides its points
    Work.MARKET: f"earns {granary.MARKET_INCOME} a year",
    Work.MILL: f"earns {granary.LEAST_MILL_INCOME} or more a year",
    Work.PALACE: "may draw a noble",
    Work.CATHEDRAL: "draws clergy",
    Work.SOLDIERS: "they keep raiders off",
}


class SantaParaviaPresenter(HomePresenter[SantaParavia, Italy]):
    title = "Santa Paravia"
    editions = manual.EDITIONS
    levels = manual.LEVELS
    topics = manual.TOPICS
    boards = manual.BOARDS
    honours = HONOURS
    measures = MEASURES

    @staticmethod
    def usual_years(terms: Terms) -> int:
        return 10 + 2 * terms.level

    @staticmethod
    def feat(scores: Mapping[str, Any]) -> str:
        return f"{some(scores['years'], 'year')}, {some(scores['points'], 'point')}"

    @staticmethod
    def victory(edition: str, scores: Mapping[str, Any]) -> str:
        won = "took the crown" if scores["ending"] == "crowned" else "stood first"
        return f"{won} after {some(scores['years'], 'year')} of {edition}"

    def ledger(self, seat: int | None = None) -> Ledger:
        return self.game.ledger(self.view, seat)

    @property
    def phase(self) -> str:
        return self.view.phase

    def status(self, seat: int) -> Facts:
        italy, show = self.view, self.figures(seat)
        phase = Phase.OVER if italy.phase is Phase.OVER else Phase.MARKET
        alone = Italy(italy.level, (italy.realms[seat],), phase=phase)
        return _status(Figures(Ledger(self.game.rules, alone, 0), show.lady), _soldiers(show))

    def key_figures(self, seat: int, deciding: bool = False) -> Facts:
        show = self.figures(seat)
        match deciding and self.view.phase:
            case Phase.MARKET:
                grain = show.grain(), show.demand(), show.generous_release("draws settlers")
                return Facts((*grain, *show.market(show.prices()), _soldiers(show)))
            case Phase.TAXES:
                return Facts((*show.taxes(), show.points(), *show.newcomers()))
            case Phase.WORKS:
                ledger = show.ledger
                peppone = Fact(
                    "Peppone", number(ledger.soldiers_against_peppone), "soldiers stop him"
                )
                rivals = Fact(
                    "Rivals", number(ledger.soldiers_against_anyone), "soldiers stop them"
                )
                return Facts((show.treasury(), show.points(), *show.works(), peppone, rivals))
        return Facts(_in_brief(show, _soldiers(show)))

    def forecast(self, seat: int) -> Facts:
        show, ledger = self.figures(seat), self.ledger(seat)
        attack = " and ".join(map(self.names().name, ledger.attackers))
        soldiers = show.soldiers(f"{attack} will attack") if attack else _soldiers(show)
        threat = f"hectares; threatens {series(self._threatened()) or 'nobody'}"
        peppone = Fact("Peppone", number(self.view.peppone_land), threat)
        grain = show.next_store(), show.demand(), show.generous_release("draws settlers")
        return Facts((*grain, *show.next_taxes(), soldiers, show.points(), peppone))

    def _threatened(self) -> list[str]:
        """Name the rulers whom Peppone would attack at their next release, as things stand."""
        reigning = [at for at in range(len(self.seats)) if self.game.reigns(self.view, at)]
        return [self.seats[at].name for at in reigning if None in self.ledger(at).attackers]

    @cached_property
    def is_last_round(self) -> bool:
        italy, crown = self.view, self.game.rules.crown
        agreed = italy.realm.year - FIRST_YEAR + 1 == italy.years
        return italy.phase is not Phase.OVER and (
            agreed or crown in [realm.rank for realm in italy.realms]
        )

    def report(self, seat: int, play: RecentPlay, was_told: bool = False) -> list[Prose]:
        return report.report(self.names(), seat, play)

    def board_parts(self, seat: int, deciding: bool, pinned: bool) -> BoardParts:
        """Leave Peppone out of the standings, since at 80 by 24 his row would crowd them out."""
        facts = partial(self.key_figures, seat, deciding)
        return BoardParts(self.picture(seat), facts, self._rulers)

    def standings(self) -> Grid:
        note = ""
        if threatened := self._threatened():
            first, *others = threatened  # the row has room to name only one
            note = f"threatens {first}{f' +{len(others)}' if others else ''}"
        land = short(self.view.peppone_land)
        peppone = PEPPONE, note, "", land, "", "", "", "Monterana"
        return replace(self._rulers, rows=(*self._rulers.rows, peppone))

    @cached_property
    def _rulers(self) -> Grid:
        rules, realms, order = self.game.rules, self.view.realms, self.order
        rows = [_standing(rules, at, self.seats[at], realms[at]) for at in order]
        marked = self.winner if self.view.phase is Phase.OVER else self.view.seat
        return Grid(STANDINGS, tuple(rows), None if marked is None else order.index(marked))

    def briefing(self) -> list[Block]:
        ledger = self.ledger()
        return [*briefing.at_home(ledger, briefing.LESSONS), *briefing.attack(self.names(), ledger)]

    def menu(self) -> TurnMenu:
        season = self.view.season
        prices = forms.Prices(*[season.grain_price] * 2, *[season.land_price] * 2)
        return forms.for_phase(self.ledger(), prices, "Settlers", "End the year", USES)

    def decision(self) -> list[Block]:
        ledger = self.ledger()
        army = Fact("Safe with", number(ledger.soldiers_against_anyone), "soldiers")
        return decisions.at_home(ledger, self.picture(ledger.seat), army)

    def preview(self, orders: Sequence[Order]) -> list[Block]:
        def settlers(after: Ledger, release: int | None) -> str:
            if release is None:
                return _newcomers(after)
            return (
                f"{'Settlers' if release >= after.settlers_release else 'No settlers'} will come."
            )

        return previews.of(self.names(), self.ledger(), orders, settlers)

    def narrate(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
        return narration.narrate(self.names(), moves, viewer, brief)

    def reasons(self, advice: Sequence[Order]) -> list[str]:
        return [*reasons(self.ledger(), advice)]

    def verdict(self) -> list[Block]:
        if merit(self.view, self.game.rules.whole)[0] == self.view.winner:
            return self._outcome("points decide, then treasury")
        return self._outcome("the port lets the later seat win")


def _newcomers(ledger: Ledger) -> str:
    """Say what the rates cost in people."""
    realm = ledger.realm
    merchants = "draw" if granary.draws_merchants(realm) else "put off"
    chance = f"{granary.gentry_chance(ledger.rules, realm):.0%}"
    flight = " Serfs may flee." if granary.drives_serfs_away(realm) else ""
    return f"The rates {merchants} merchants. Chance of new nobles or clergy: {chance}.{flight}"


def _soldiers(show: Figures) -> Fact:
    return show.soldiers(f"{number(show.ledger.soldiers_against_anyone)} stop any raid")


def _in_brief(show: Figures, soldiers: Fact) -> tuple[Fact, ...]:
    return show.points(), *show.stocks(), soldiers, *show.town()


@lru_cache(maxsize=2048)  # a realm's figures stay the same while the others move
def _status(alone: Figures, soldiers: Fact) -> Facts:
    """Return the status of a realm that is given without its rivals, who bear only on soldiers."""
    return Facts((*_in_brief(alone, soldiers), *alone.details()))


@lru_cache(maxsize=8192)  # an order usually changes only one ruler's row
def _standing(rules: Edition, at: int, seat: Seat, realm: Realm) -> tuple[str, ...]:
    name = titled(rules, realm.rank, seat)
    return standing(at, name, seat.standing, points(realm, rules.whole), realm)

"""The advice at the council. Chance has a say in it, so that rivals cannot foresee it."""

from paravia_rules.game import Order
from paravia_rules.santa_paravia.intrigue import awards, home, oaths, sale
from paravia_rules.santa_paravia.intrigue.adviser.styles import NEVER, Style
from paravia_rules.santa_paravia.intrigue.adviser.war import War
from paravia_rules.santa_paravia.intrigue.adviser.worth import dice
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bid, Bribe, Guard, Raid, Send
from paravia_rules.santa_paravia.intrigue.reasons import Counsel, Reason
from paravia_rules.santa_paravia.intrigue.state import Council, IntrigueView, Stance

FULL_TABLE_RIVALS = 5
STEP = 50  # florins, so that sums are round
BEHIND_TO_DOUBLE = 6  # the points behind the leader at which a purse is doubled
# A rival with so many fiefs is outbid, so much more often and up to so many times a fief's worth.
HOARD, HOARD_KEENNESS, HOARD_WORTH = 2, 2, 1.4
SURPRISE = 0.7  # of a raid's worth, added when it breaks a peace


def rounded(florins: float) -> int:
    return max(0, int(florins) // STEP * STEP)


class Councillor:
    def __init__(self, view: IntrigueView, style: Style) -> None:
        self._view, self._style = view, style
        self._war = War(view, view.seat, style)

    def dues(self) -> int:
        """Return the florins to keep back from the works, for Peppone and a common danger."""
        return self._purse() + self._share()

    def savings(self, florins: int) -> int:
        """Return how many of these florins to keep back for a bid, which is none in some years."""
        keenness = self._style.keenness * (HOARD_KEENNESS if self._hoarders_price() else 1)
        return self._bid(florins) if dice(self._view, "savings").draw() < keenness else 0

    def _bid(self, florins: int) -> int:
        view, worth, luck = self._view, self._fief(), dice(self._view, "bid").draw()
        wanted = worth * self._style.bid * (0.6 + 0.6 * luck)
        if self._style.bid:
            wanted = max(
                wanted, min(HOARD_WORTH * worth, self._hoarders_price() * (1.1 + 0.4 * luck))
            )
        return rounded(min(florins, wanted / (sale.weighed(view, view.seat, 100) / 100) ** 0.5))

    def _hoarders_price(self) -> int:
        """Return the last sale's price if a rival who is gathering fiefs paid it, or else 0."""
        view = self._view
        sold = view.reckoning.sale if view.reckoning else None
        if sold is None or sold.buyer is None or sold.buyer == view.seat:
            return 0
        return sold.price if len(view.cities[sold.buyer].fiefs) >= HOARD else 0

    def _fief(self) -> int:
        key = self._view.for_sale
        return round(self._war.worth.fief(key) * self._war.keeps_fief()) if key else 0

    def _share(self) -> int:
        view = self._view
        if not (needed := awards.needed(view)):
            return 0
        share = self._style.public_spirit * needed / len(view.living)
        return rounded(share * (0.7 + 0.6 * dice(view, "send").draw()))

    def _purse(self) -> int:
        view, style, war = self._view, self._style, self._war
        if not self._bribable():
            return 0
        cause = view.seat in war.field.threatened or any(at in war.field.near for at in war.rivals)
        # With fewer rivals, Peppone is likelier to be sent here, and a sack counts for more.
        urgency = FULL_TABLE_RIVALS / len(war.rivals)
        chance = urgency**2 * (style.bribes_with_cause if cause else style.bribes)
        luck = dice(view, "bribe")
        if luck.draw() >= chance:
            return 0
        wanted = urgency * style.purse * sum(home.ledger(view, view.seat).revenue)
        behind = war.field.most_points - war.field.points[view.seat]
        wanted *= min(2, 1 + behind / BEHIND_TO_DOUBLE)
        return max(STEP, rounded(wanted * (0.5 + luck.draw())))

    def _bribable(self) -> list[int]:
        """Return the rivals against whom this ruler would pay Peppone."""
        view, rivals = self._view, self._war.rivals
        return [
            at for at in rivals if self._style.treachery or not oaths.at_peace(view, view.seat, at)
        ]

    def counsel(self) -> list[Counsel]:
        """Return the stance, and then any purse, florins sent and bid."""
        view, war, luck = self._view, self._war, dice(self._view, "council")
        assert view.own
        florins, spending = rounded(view.own.realm.treasury), []
        if purse := min(self._purse(), florins):
            worths = {at: war.bribe(at, purse) for at in self._bribable()}
            against = max(worths, key=lambda at: worths[at] + self._style.caprice * luck.draw())
            reason = Reason.THREATENED if view.seat in war.field.threatened else self._why(against)
            spending.append(Counsel(Bribe(purse, against), reason, round(worths[against])))
            war.pay(against, purse)
        if sent := min(self._share(), florins - purse):
            spending.append(Counsel(Send(sent), Reason.FAIR_SHARE))
        if bid := self._bid(left := florins - purse - sent):
            reason = Reason.ALL_IT_HAS if bid == left else Reason.WORTH_IT
            spending.append(Counsel(Bid(bid), reason, self._fief()))
        return [self._stance(), *spending]

    def _stance(self) -> Counsel:
        view, war, style = self._view, self._war, self._style
        luck = dice(view, "stance")
        tempted = luck.draw() < style.treachery
        guarded, away = war.at_home(guards=True), war.at_home(guards=False)
        worths = {Council(): guarded}
        owed = oaths.aid_owed(view)
        for at in war.rivals:
            surprise = SURPRISE if oaths.at_peace(view, view.seat, at) else 0
            worths[Council(Stance.RAID, at)] = away + war.raid(at) * (1 + surprise) + style.boldness
            if at == owed:
                worths[Council(Stance.AID, at)] = away + war.aid(at)
            elif at not in war.field.near and not war.grudges(at):
                worths[Council(Stance.AID, at)] = away + war.aid(at) + style.helpfulness
        if oaths.in_force(view, view.deals):
            for council in worths:
                if perjury := oaths.perjury(view, council):
                    worths[council] += -self._penalty(perjury) if tempted else NEVER
        best = max(worths, key=lambda council: worths[council] + style.caprice * luck.draw())
        order: Order = Guard()
        reason = Reason.THREATENED if guarded - away > war.worth.point / 2 else Reason.NO_GOOD_RAID
        if best.target is not None and best.stance is Stance.RAID:
            order, reason = Raid(best.target), self._why(best.target, raids=True)
        elif best.target is not None:
            order, reason = (
                Aid(best.target),
                Reason.PROMISED if best.target == owed else Reason.GLORY,
            )
        return Counsel(order, reason)

    def _penalty(self, perjury: oaths.Perjury) -> float:
        worth, city = self._war.worth, self._view.cities[self._view.seat]
        price = sum(t.florins + (worth.fief(t.fief) if t.fief else 0) for t in perjury.price)
        return price + worth.point * min(city.glory, oaths.OATH_GLORY * len(perjury.oaths))

    def _why(self, target: int, raids: bool = False) -> Reason:
        war = self._war
        if target in war.field.near:
            return Reason.STOP_LEADER
        if raids and war.field.fiefs[target]:
            return Reason.SEIZE_FIEF
        if war.grudges(target):
            return Reason.REVENGE
        return Reason.STOP_LEADER if war.leads(target) else Reason.SPOILS

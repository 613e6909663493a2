"""The adviser, who also plays the computer rulers: one module for each strength."""

from paravia_rules.game import Order, Strength
from paravia_rules.santa_paravia.adviser import easy, hard, normal
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Collect, EndTurn

MARKET = {Strength.EASY: easy.market, Strength.NORMAL: normal.market, Strength.HARD: hard.market}
TAXES = {Strength.EASY: easy.taxes, Strength.NORMAL: normal.taxes, Strength.HARD: hard.taxes}
WORKS = {Strength.EASY: easy.works, Strength.NORMAL: normal.works, Strength.HARD: hard.works}


def advise(ledger: Ledger, strength: Strength) -> tuple[Order, ...]:
    proposal = Proposal(ledger)
    match ledger.phase:
        case Phase.MARKET:
            release = proposal.release(MARKET[strength](proposal))
            return (*proposal.orders, release)
        case Phase.TAXES:
            TAXES[strength](proposal)
            return (*proposal.orders, Collect())
        case Phase.WORKS:
            WORKS[strength](proposal)
            return (*proposal.orders, EndTurn())
    return ()

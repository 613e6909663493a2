"""The adviser, who also plays the computer rulers: one module for each strength."""

from paravia_rules.game import Order, Strength
from paravia_rules.santa_paravia.adviser import easy, hard, normal
from paravia_rules.santa_paravia.adviser.draft import Draft
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Collect, EndTurn

MARKET = {Strength.EASY: easy.market, Strength.NORMAL: normal.market, Strength.HARD: hard.market}
TAXES = {Strength.EASY: easy.taxes, Strength.NORMAL: normal.taxes, Strength.HARD: hard.taxes}
WORKS = {Strength.EASY: easy.works, Strength.NORMAL: normal.works, Strength.HARD: hard.works}


def advise(ledger: Ledger, strength: Strength) -> tuple[Order, ...]:
    draft = Draft(ledger)
    match ledger.phase:
        case Phase.MARKET:
            release = draft.release(MARKET[strength](draft))
            return (*draft.orders, release)
        case Phase.TAXES:
            TAXES[strength](draft)
            return (*draft.orders, Collect())
        case Phase.WORKS:
            WORKS[strength](draft)
            return (*draft.orders, EndTurn())
    return ()

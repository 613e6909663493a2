"""The map of a realm."""

from paravia_protocol.picture import Cell, Picture
from paravia_rules.santa_paravia.ledger import Ledger


def realm_picture(ledger: Ledger, *, grade: int | None, raided: bool) -> Picture:
    return Picture(((Cell("."),) * 38,) * 10, (f"Wall: {ledger.realm.land:,} hectares.",))

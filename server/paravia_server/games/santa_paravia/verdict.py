"""This module says who has won a game of Santa Paravia, in any edition."""

from typing import Any

from paravia_protocol.blocks import Block, Role, prose
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.screens.presenter import Presenter


def verdict(presenter: Presenter[Any, Any], ledger: Ledger, tie_break: str) -> list[Block]:
    """Name the table's winner. The ledger has the rules' own, who may have resigned."""
    winner, italy = presenter.winner, ledger.italy
    if italy.winner is None:
        return [prose("Every ruler is dead. In this edition that means nobody wins.")]
    if winner is None:
        why = "The game was not played out" if presenter.void else "Every ruler has resigned"
        return [prose(f"{why}, so nobody wins.", code="no_winner")]
    rank = italy.realms[winner].rank
    how = (
        "wears the crown, and wins"
        if rank == ledger.rules.crown
        else "wins, though without a crown"
    )
    blocks: list[Block] = [
        prose(f"{presenter.ruler(winner)} {how}.", role=Role.GOOD, code="winner")
    ]
    if winner != italy.winner:
        passed_over = f"{presenter.ruler(italy.winner)} stood higher, but had resigned."
        blocks.append(prose(passed_over, code="leader_resigned"))
    elif sum(realm.rank == rank for realm in italy.realms) > 1:
        blocks.append(prose(f"Between equal titles, {tie_break}."))
    return blocks

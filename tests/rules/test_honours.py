"""Every honour can be earned, seldom is, and has its words."""

from collections import Counter

import pytest

from paravia_rules import find
from paravia_rules.hamurabi import honours as sumer
from paravia_rules.santa_paravia import honours as standard
from paravia_rules.santa_paravia.intrigue import honours as intrigue
from paravia_server import games
from paravia_server.arena import play
from paravia_server.screens.careers import every_honour

TABLE = ("hard", "normal", "normal", "normal")
GAMES, RARE = 40, 0.1  # the share of them in which any ruler at all may earn one honour


@pytest.mark.parametrize(
    ("game", "rulers", "honours", "likely"),
    [
        (find("hamurabi"), TABLE[:1], sumer, (8, 51)),
        (find("santa-paravia"), TABLE, standard, (16, 42, 396)),
        (find("santa-paravia", "intrigue"), TABLE, intrigue, (0, 6, 9, 10, 16, 29)),
    ],
)
def test_each_can_be_earned(game, rulers, honours, likely):
    """The likely games only make this quick, and a change to the rules may need others."""
    missing = {*honours.HONOURS}
    for number in (*likely, *range(1000)):
        if not (missing := missing - {*play(game, rulers, 1, 0, number).honours}):
            break
    assert not missing


@pytest.mark.parametrize(
    ("game", "rulers"), [(find("hamurabi"), TABLE[:1]), (find("santa-paravia"), TABLE)]
)
def test_each_is_rare(game, rulers):
    """`intrigue` is too slow for this, and docs/results.md has the arena's figures for it."""
    earned = Counter(name for n in range(GAMES) for name in play(game, rulers, 1, 0, n).honours)
    assert max(earned.values()) <= RARE * GAMES


def test_each_has_its_words():
    games.install()
    assert sorted(every_honour()) == sorted((*sumer.HONOURS, *standard.HONOURS, *intrigue.HONOURS))

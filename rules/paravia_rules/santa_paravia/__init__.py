"""Santa Paravia en Fiumaccio, after George Blank (1978), Thomas Knox and Daniel Gilbert."""

from paravia_rules.santa_paravia.editions import EDITIONS
from paravia_rules.santa_paravia.game import SantaParavia

__all__ = ["EDITIONS", "SantaParavia"]

"""The deck of fiefs. To add one, add it here. Stored games name a fief by its key, so keys stay."""

from typing import NamedTuple

from paravia_rules.santa_paravia.intrigue.powers import Powers
from paravia_rules.santa_paravia.intrigue.state import Gains


class Fief(NamedTuple):
    name: str
    power: str  # as players read it, in at most 50 characters
    powers: Powers = Powers()
    yearly: Gains = Gains()  # which it brings at each reckoning


# Each key is the one word that a player types.
FIEFS = {
    "quarry": Fief(
        "the Quarry of Carrara",
        "palace and cathedral cost 40% less",
        Powers(palace_cost=-40, cathedral_cost=-40),
    ),
    "port": Fief("the Port of Talamone", "customs bring 45% more", Powers(customs=45)),
    "granary": Fief(
        "the Granary of Foggia",
        "no rats, and your harvest is 20% larger",
        Powers(rats=-100, harvest=20),
    ),
    "pass": Fief("the Pass of Cisa", "your defence is 20% stronger", Powers(defence=20)),
    "abbey": Fief("the Abbey of Farfa", "your appeal is 30% greater", Powers(appeal=30)),
    "bank": Fief(
        "the Bank of Lucca",
        "florins earn 50% a year, safe from a sack",
        Powers(interest=50, florins_lost=-100),
    ),
    "stables": Fief(
        "the Stables of Mantua",
        "brings 7 soldiers a year; raids are 50% stronger",
        Powers(raids=50),
        Gains(soldiers=7),
    ),
    "marsh": Fief(
        "the Marsh of Maremma",
        "land costs 30% less, and a sack takes none",
        Powers(land_cost=-30, land_lost=-100),
    ),
    "cousin": Fief(
        "a Cousin at Monterana",
        "sends 550 florins, and word of who paid Peppone",
        Powers(spies=1),
        Gains(florins=550),
    ),
    "river": Fief("the River Nera", "mills cost 50% less", Powers(mill_cost=-50)),
    "looms": Fief("the Looms of Prato", "each mill earns 275 florins more", Powers(mill_rent=275)),
    "vineyard": Fief(
        "the Vineyard of Chianti",
        "each 1,000 hectares earn 95 florins a year",
        Powers(land_rent=95),
    ),
    "saltworks": Fief(
        "the Saltworks of Cervia", "brings 650 florins a year", yearly=Gains(florins=650)
    ),
    "fair": Fief(
        "the Fair of Senigallia", "each market draws 2 merchants a year", Powers(market_merchants=2)
    ),
    "shrine": Fief(
        "the Shrine of Loreto",
        "2 clergy a year; sacking you brings no glory",
        Powers(raiders_glory=-100),
        Gains(clergy=2),
    ),
    "villa": Fief(
        "the Villa of Fiesole",
        "a noble a year; peace adds 70% more to appeal",
        Powers(peace_appeal=70),
        Gains(nobles=1),
    ),
    "forge": Fief("the Forge of Brescia", "soldiers cost 25% less", Powers(soldiers_cost=-25)),
    "barracks": Fief(
        "the Barracks of Faenza", "brings 11 soldiers a year", yearly=Gains(soldiers=11)
    ),
    "plain": Fief("the Plain of Lodi", "your harvest is 35% larger", Powers(harvest=35)),
    "mint": Fief(
        "the Mint of Pavia",
        "brings 200 florins a year; bids count 50% more",
        Powers(bids=50),
        Gains(florins=200),
    ),
    "bridge": Fief(
        "the Bridge of Rimini",
        "each rival who raids or aids pays you 300 florins",
        Powers(toll=300),
    ),
    "forest": Fief("the Forest of Casentino", "brings 600 hectares a year", yearly=Gains(land=600)),
}

"""The names of cities, titles, harvests, rates and levels of justice."""

from collections.abc import Sequence

from paravia_protocol.values import Value
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import Italy, Work
from paravia_server.hall.records.seat import Seat

CITIES = ("Santa Paravia", "Fiumaccio", "Torricella", "Molinetto", "Fontanile", "Romagna")
PEPPONE = "Baron Peppone"
JUSTICE = {1: "very fair", 2: "moderate", 3: "harsh", 4: "outrageous"}
HARVESTS = (
    "a drought",
    "a poor harvest",
    "an average harvest",
    "a fine harvest",
    "an excellent harvest",
)
RATES = {"customs": "customs", "sales_tax": "sales", "income_tax": "income", "justice": "justice"}
WORK_NAMES = {
    Work.MARKET: "Markets",
    Work.MILL: "Mills",
    Work.PALACE: "Palace",
    Work.CATHEDRAL: "Cathedral",
    Work.SOLDIERS: "Soldiers",
}
TITLES = {
    "sir": ("Sir", "Lady"),
    "baron": ("Baron", "Baroness"),
    "count": ("Count", "Countess"),
    "marquis": ("Marquis", "Marquise"),
    "duke": ("Duke", "Duchess"),
    "grand_duke": ("Grand Duke", "Grand Duchess"),
    "prince": ("Prince", "Princess"),
    "king": ("King", "Queen"),
}


def title_of(rules: Edition, rank: int, lady: bool) -> str:
    return TITLES[rules.titles[rank - 1]][lady]


def titled(rules: Edition, rank: int, seat: Seat) -> str:
    return f"{title_of(rules, rank, seat.lady)} {seat.name}"


class Names(Value, frozen=True):
    rules: Edition
    seats: Sequence[Seat]
    italy: Italy

    def title(self, seat: int, rank: int) -> str:
        return title_of(self.rules, rank, self.seats[seat].lady)

    def name(self, seat: int | None) -> str:
        if seat is None:
            return PEPPONE
        return titled(self.rules, self.italy.realms[seat].rank, self.seats[seat])

    def in_full(self, seat: int) -> str:
        return f"{self.name(seat)} of {CITIES[seat]}"

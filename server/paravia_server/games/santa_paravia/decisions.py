"""What the page asks at each phase of a year, what hangs on it, and the few figures that matter."""

from paravia_protocol.blocks import Block, Fact, Facts, Role
from paravia_protocol.picture import Picture
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.screens.asking import asking
from paravia_server.screens.words import number

QUESTIONS = {
    Phase.MARKET: (
        "How well will you feed the city?",
        "Too little is famine. Plenty draws settlers, who earn points.",
    ),
    Phase.TAXES: (
        "How hard will you tax the city?",
        "High rates pay for buildings, but put off newcomers. Harsh justice costs titles.",
    ),
    Phase.WORKS: (
        "What will you build?",
        "Buildings earn points. What you keep can buy grain next year.",
    ),
    Phase.COUNCIL: (
        "Where will your army go?",
        "A sack wins points and spoils, but an army that raids or aids cannot guard your city.",
    ),
}


def decision(phase: Phase, *facts: Fact) -> list[Block]:
    return [*asking(*QUESTIONS[phase]), Facts(facts)]


def at_home(ledger: Ledger, picture: Picture, threat: Fact) -> list[Block]:
    """Return the present decision. The threat is the figure that says what soldiers are for."""
    return [picture, *decision(ledger.italy.phase, *_figures(ledger, threat))]


def _figures(ledger: Ledger, threat: Fact) -> tuple[Fact, ...]:
    phase, realm = ledger.italy.phase, ledger.realm
    role = Role.BAD if realm.treasury < 0 else Role.PLAIN
    treasury = Fact("Treasury", number(realm.treasury), "florins", role)
    if phase is Phase.MARKET:
        demand = Fact("Demand", number(ledger.demand), "steres")
        return demand, Fact("In store", number(realm.grain), "steres"), treasury
    return (treasury, threat) if phase is Phase.WORKS else (treasury,)

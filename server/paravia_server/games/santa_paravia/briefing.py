"""What a ruler is told before deciding: the state of the year, questions, and warnings."""

from collections.abc import Mapping

from paravia_protocol.blocks import Block, Role, prose
from paravia_rules.santa_paravia import cautions, granary, market, works
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import BuyGrain
from paravia_rules.santa_paravia.points import MOST_A_TERM, SOLDIERS_A_POINT
from paravia_server.games.santa_paravia.names import HARVESTS, Names
from paravia_server.screens.words import number, series, some

UNITS = {"grain": "stere", "land": "hectare"}
MOST_THAT_SCORE = {
    Work.MARKET: f"{MOST_A_TERM} markets",
    Work.MILL: f"{MOST_A_TERM} mills",
    Work.PALACE: f"{MOST_A_TERM} palace stages",
    Work.CATHEDRAL: f"{MOST_A_TERM} cathedral stages",
    Work.SOLDIERS: f"{MOST_A_TERM * SOLDIERS_A_POINT} soldiers",
}
YEARS_OF_LESSONS = 2
LESSONS = {
    Phase.MARKET: 'Trade if you wish, then feed the city. "feed 100%" meets the demand and '
    '"feed 130%" draws settlers; either buys what is lacking.',
    Phase.TAXES: f"Customs and sales under {granary.LOW_DUTIES}% together draw merchants, and a "
    'low income tax draws nobles. "done" collects.',
    Phase.WORKS: "Points win titles, and the last title is the crown. Each building is a "
    'point, up to ten of a kind. "done" ends your year.',
}


def harvest(weather: str, steres: int, rats: int) -> str:
    if steres < 0:
        lost = f"the fields swallow {some(-steres, 'stere')}, as they did in Knox's port"
        return f"{weather}: {lost}. Rats ate {rats}% of the store."
    return f"{weather}: {some(steres, 'stere')}. Rats ate {rats}% of the store."


def before_deciding(
    names: Names, ledger: Ledger, lessons: Mapping[Phase, str] = LESSONS
) -> list[Block]:
    phase, season = ledger.italy.phase, ledger.italy.season
    blocks: list[Block] = []
    if phase is Phase.MARKET:
        weather = HARVESTS[ledger.rules.grade(season.weather)].capitalize()
        blocks.append(prose(harvest(weather, season.harvest, season.rats)))
    if phase is Phase.TAXES:
        blocks.append(prose("Each step of justice brings florins, and costs a title."))
    if ledger.realm.year < FIRST_YEAR + YEARS_OF_LESSONS:
        blocks.append(prose(lessons[phase], code="lesson"))
    if phase is Phase.WORKS:
        realm = ledger.realm
        if past := [what for what in Work if ledger.most(what) > left_to_score(realm, what)]:
            blocks.append(prose(last_point(past), code="last_point_near"))
    return blocks + [prose(danger, role=Role.BAD) for danger in _dangers(names, ledger)]


def left_to_score(realm: Realm, what: Work) -> int:
    """Return how many more of a work count towards its points. It is negative past the last."""
    if what is Work.SOLDIERS:
        return -((realm.soldiers - MOST_A_TERM * SOLDIERS_A_POINT) // works.PLATOON)
    return MOST_A_TERM - works.owned(realm, what)


def last_point(kinds: list[Work]) -> str:
    return f"Only the first {series([MOST_THAT_SCORE[what] for what in kinds])} earn points."


def _dangers(names: Names, ledger: Ledger) -> list[str]:
    dangers = []
    if ledger.phase is Phase.MARKET and (lacking := ledger.lacking(ledger.demand)):
        dangers.append(
            "The store cannot feed the city, since a fifth must stay. "
            f"Feeding it 100% buys {purchase(ledger, lacking)}."
        )
    if ledger.phase is Phase.TAXES and ledger.treasury_after_taxes < 0:
        fate = "bankruptcy" if ledger.faces_bankruptcy else "a debt"
        dangers.append(f"These rates leave {fate}: the bankers add half to whatever is owed.")
    if ledger.phase is not Phase.TAXES and ledger.attackers:
        who = series([names.name(attacker) for attacker in ledger.attackers])
        if ledger.phase is Phase.MARKET:
            excess = some(ledger.realm.land - ledger.land_guarded, "hectare")
            dangers.append(f"{who} will attack once you feed the city, unless you sell {excess}.")
        else:
            dangers.append(f"{who} will attack next year unless you raise soldiers.")
    return dangers


def purchase(ledger: Ledger, steres: int) -> str:
    cost = market.florins(ledger.rules, ledger.italy, BuyGrain, steres)
    return f"{some(steres, 'stere')} for {some(cost, 'florin')}"


def percent_of_demand(ledger: Ledger, steres: int) -> str:
    return f"{number(steres * 100 // ledger.demand)}%"


def warning(names: Names, trap: cautions.Trap) -> str:
    match trap:
        case cautions.Famine(release, demand):
            return f"That is {release * 100 // demand}% of the demand: famine, and serfs will die."
        case cautions.SeedSold(left) if left < 0:
            return f"That leaves the city {some(-left, 'stere')} short, and nothing to sow."
        case cautions.SeedSold(left, seed):
            return (
                f"That uses up the seed: once the city is fed {some(left, 'stere')} remain, "
                f"and the fields need {number(seed)}."
            )
        case cautions.Raid(attacker, needed):
            return (
                f"So much land invites a raid by {names.name(attacker)} this very turn: "
                f"it takes {some(needed, 'soldier')} to guard."
            )
        case cautions.Debt(treasury, after_taxes, bankrupt):
            debt = f"That leaves a debt of {some(-treasury, 'florin')}." if treasury < 0 else ""
            if after_taxes >= 0:
                return f"{debt} The coming taxes should clear it before any interest is due."
            fate = "you will be bankrupt" if bankrupt else "not enough for bankruptcy"
            return f"{debt} After taxes and interest it is {number(-after_taxes)}: {fate}.".lstrip()

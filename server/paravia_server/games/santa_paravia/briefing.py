"""What a ruler is told before deciding: the state of the year, questions, and warnings."""

from collections.abc import Mapping
from typing import Any

from paravia_protocol.blocks import Block, Prose, Role, hint, prose
from paravia_rules.santa_paravia import cautions, granary, market, works
from paravia_rules.santa_paravia.italy import (
    FIRST_YEAR,
    SOLDIERS_A_POINT,
    Phase,
    Realm,
    Work,
)
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import BuyGrain
from paravia_server.games.santa_paravia.names import HARVESTS, Names
from paravia_server.screens.words import number, series, some

UNITS = {"grain": "stere", "land": "hectare"}
COUNTED = {
    Work.MARKET: "markets",
    Work.MILL: "mills",
    Work.PALACE: "palace stages",
    Work.CATHEDRAL: "cathedral stages",
    Work.SOLDIERS: "soldiers",
}
YEARS_OF_LESSONS = 2


def lesson(text: str, how: str) -> Prose:
    return prose(text, hint(how), code="lesson")


LESSONS = {
    Phase.MARKET: lesson(
        "Trade if you wish, then feed the city, which buys any grain that is lacking.",
        '"feed 100%" meets the demand and "feed 130%" draws settlers.',
    ),
    Phase.TAXES: lesson(
        f"Customs and sales under {granary.LOW_DUTIES}% together draw merchants, and a low income "
        "tax draws nobles.",
        '"done" collects.',
    ),
    Phase.WORKS: lesson(
        "Points win titles, and the last title is the crown. Each building is a point, up to ten "
        "of a kind.",
        '"done" ends your year.',
    ),
}


def at_home(ledger: Ledger, lessons: Mapping[Phase, Prose]) -> list[Block]:
    phase, realm = ledger.italy.phase, ledger.realm
    blocks: list[Block] = []
    if phase is Phase.MARKET:
        blocks.append(prose(_harvest(ledger)))
    if phase is Phase.TAXES:
        blocks.append(
            prose("Each step of justice brings florins, and costs a title.", code="justice")
        )
    if realm.year < FIRST_YEAR + YEARS_OF_LESSONS:
        blocks.append(lessons[phase])
    if phase is Phase.MARKET and (lacking := ledger.lacking(ledger.demand)):
        short = "The store cannot feed the city, since a fifth must stay."
        remedy = f"Feeding it 100% buys {purchase(ledger, lacking)}."
        blocks.append(prose(f"{short} {remedy}", role=Role.BAD))
    if phase is Phase.TAXES and ledger.treasury_after_taxes < 0:
        fate = "bankruptcy" if ledger.faces_bankruptcy else "a debt"
        debt = f"These rates leave {fate}: the bankers add half to whatever is owed."
        blocks.append(prose(debt, role=Role.BAD))
    if phase is Phase.WORKS:
        if dear := [COUNTED[what] for what in COUNTED if ledger.cost(what) > realm.treasury]:
            blocks.append(prose(f"You lack the cash for {series(dear, 'or')}.", code="too_dear"))
        past = [what for what in COUNTED if ledger.most(what) > ledger.most_for_points(what)]
        how = hint('"max" stops there, and "max anyway" does not.')
        blocks += [prose(last_point(ledger, past), how, code="last_point_near")] if past else []
    return blocks


def _harvest(ledger: Ledger) -> str:
    season = ledger.italy.season
    weather = HARVESTS[ledger.rules.grade(season.weather)].capitalize()
    crop = some(abs(season.harvest), "stere")
    if season.harvest < 0:
        crop = f"the fields swallow {crop}, as they did in Knox's port"
    return f"{weather}: {crop}. Rats ate {season.rats}% of the store."


def attack(names: Names, ledger: Ledger) -> list[Block]:
    """Warn of whoever will attack at the next release, while that can still be prevented."""
    if ledger.phase is Phase.TAXES or not ledger.attackers:
        return []
    who, when = series([*map(names.name, ledger.attackers)]), "next year unless you raise soldiers"
    if ledger.phase is Phase.MARKET:
        excess = some(ledger.realm.land - ledger.land_guarded, "hectare")
        when = f"once you feed the city, unless you sell {excess}"
    return [prose(f"{who} will attack {when}.", role=Role.BAD)]


def is_past_points(ledger: Ledger, what: Work) -> bool:
    """Say whether the realm has all of a work that earn points."""
    left = ledger.left_to_score(what)
    return left is not None and left <= 0


def points_each(ledger: Ledger, what: Work) -> int:
    """Return the points for one market, mill or stage, by trying the edition's own rule."""
    rules = ledger.rules
    one: dict[str, Any] = {works.FIELDS[what]: 1}
    return rules.points(Realm(**one), rules.whole) - rules.points(Realm(), rules.whole)


def worth_of(ledger: Ledger, what: Work) -> str:
    """Say what more of a work would be worth in points."""
    if ledger.last_to_score(what) == 0:
        return "no points"
    if is_past_points(ledger, what):
        return "no more points"
    if what is Work.SOLDIERS:
        return f"a point for {SOLDIERS_A_POINT}"
    each = points_each(ledger, what)
    return "a point each" if each == 1 else f"{each} points each"


def last_point(ledger: Ledger, kinds: list[Work]) -> str:
    limits = [f"{ledger.last_to_score(what)} {COUNTED[what]}" for what in kinds]
    return f"Only the first {series(limits)} earn points."


def purchase(ledger: Ledger, steres: int) -> str:
    cost = market.florins(ledger.rules, ledger.italy, BuyGrain, steres)
    return f"{some(steres, 'stere')} for {some(cost, 'florin')}"


def percent_of_demand(ledger: Ledger, steres: int) -> str:
    return f"{number(steres * 100 // ledger.demand)}%"


def warning(names: Names, caution: cautions.Traps) -> str:
    return " ".join(_trap(names, trap) for trap in caution.traps)


def _trap(names: Names, trap: cautions.Trap) -> str:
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
            return (
                f"{debt} After taxes and interest you owe {number(-after_taxes)}: {fate}.".lstrip()
            )

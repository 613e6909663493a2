"""Last year's reckoning in brief: for a ruler's report, and beside a name on the board."""

from collections.abc import Iterator, Sequence

from paravia_protocol.blocks import Prose, Role, prose
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.state import Battle, CityYear, Reckoning
from paravia_server.games.santa_paravia.intrigue.council import as_sentence
from paravia_server.games.santa_paravia.intrigue.history import results
from paravia_server.games.santa_paravia.intrigue.history.reckoning import (
    attackers,
    new_title,
)
from paravia_server.games.santa_paravia.intrigue.odds import percent
from paravia_server.games.santa_paravia.report import labelled
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import some


def report(seats: Sequence[Seat], last: Reckoning, you: int, play: RecentPlay) -> list[Prose]:
    """Return last year's news, and then the ruler's results in any years that a regent played."""
    own = {each.year: each for each in results.of(you, (*play.past.entries, *play.present))}
    told = labelled(f"In {last.year}: ", _news(seats, last, you, own.pop(last.year, None)))
    for year in sorted(own, reverse=True):
        told += labelled(f"In {year}: ", results.report(seats, own[year], None))
    return told


def untold(last: Reckoning, you: int) -> list[Prose]:
    """Return the part of the report that the reckoning itself does not tell."""
    return labelled(f"In {last.year}: ", _settlers(_city(last, you)))


def _news(
    seats: Sequence[Seat], reckoning: Reckoning, you: int, result: Result | None
) -> Iterator[Prose]:
    """Yield the year's sentences, with what concerns this ruler first."""
    own = _city(reckoning, you)
    for oath in reckoning.broken:
        if oath.victim == you:
            text = f"{seats[oath.seat].name} broke an oath to you."
            yield prose(text, role=Role.BAD, code="report_betrayed")
    yield from (_outcome(seats, b, you) for b in reckoning.battles if _concerns(b, you))
    if result:
        yield from results.report(seats, result, reckoning)
    if own and own.promoted:
        yield prose(f"You became {new_title(seats, own)}.", role=Role.GOOD, code="report_promoted")
    yield from (_outcome(seats, b, you) for b in reckoning.battles if not _concerns(b, you))
    yield from _settlers(own)


def _city(reckoning: Reckoning, seat: int) -> CityYear | None:
    return next((city for city in reckoning.cities if city.seat == seat), None)


def _settlers(city: CityYear | None) -> Iterator[Prose]:
    if city:
        serfs, merchants, *_ = city.arrivals
        came = f"{some(serfs, 'settler')} and {some(merchants, 'merchant')} came."
        yield prose(came, code="report_settlers")


def _concerns(battle: Battle, seat: int) -> bool:
    return seat in (battle.city, *battle.raiders, *battle.allies)


def _outcome(seats: Sequence[Seat], battle: Battle, you: int) -> Prose:
    who = attackers(seats, battle, you)
    city = "you" if battle.city == you else seats[battle.city].name
    if battle.sacked:
        text = f"{who} sacked {city}"
    else:
        text = f"{city} held you off" if who == "you" else f"{city} held off {who}"
    won = battle.sacked == (you in battle.raiders)
    role = (Role.GOOD if won else Role.BAD) if _concerns(battle, you) else Role.PLAIN
    odds = f"attackers {percent(battle.chance)}"
    return prose(f"{as_sentence(text)} ({odds}).", role=role, code="report_battle")


def deed(seats: Sequence[Seat], reckoning: Reckoning | None, seat: int) -> str:
    """Return a few words on a ruler's part in last year's battles."""
    battles = reckoning.battles if reckoning else ()
    deeds = ["sacked" if b.sacked else "held" for b in battles if b.city == seat]
    for battle in battles:
        name = seats[battle.city].name
        if seat in battle.raiders:
            deeds.append(f"beat {name}" if battle.sacked else f"lost to {name}")
        elif seat in battle.allies:
            deeds.append(f"aided {name}")
    return ", ".join(deeds)

"""The turn's report: what has befallen one realm, in a few short sentences."""

from collections.abc import Iterator, Sequence

from paravia_protocol.blocks import Prose, Role, Span, prose
from paravia_rules.santa_paravia import events as e
from paravia_rules.santa_paravia.granary import is_famine
from paravia_server.games.santa_paravia.briefing import UNITS
from paravia_server.games.santa_paravia.names import CITIES, Names
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.records.game import Author, Entry
from paravia_server.screens.words import number, series, some


def report(names: Names, seat: int, play: RecentPlay) -> list[Prose]:
    past = play.past
    label = f"Last {past.ended} turns: " if past.ended > 1 else "Last turn: "
    key = "report", *[each.name for each in names.seats]
    earlier = past.once(key, lambda: (*labelled(label, _sentences(names, seat, past.entries)),))
    return [*labelled("This turn: ", _sentences(names, seat, play.present)), *earlier]


def labelled(label: str, sentences: Iterator[Prose]) -> list[Prose]:
    if first := next(sentences, None):
        return [Prose((Span(label, Role.STRONG), *first.spans), code=first.code), *sentences]
    return []


def _sentences(names: Names, seat: int, entries: Sequence[Entry]) -> Iterator[Prose]:
    """Yield the report's sentences, with the rarer news first."""
    own: list[e.RealmEvent] = []
    regents: list[e.RealmEvent] = []
    forays: list[e.Invaded] = []
    for entry in entries:
        for event in entry.events:
            if isinstance(event, e.RealmEvent) and event.seat == seat:
                own.append(event)
                if entry.seat == seat and entry.author is Author.REGENT:
                    regents.append(event)
            elif isinstance(event, e.Invaded) and event.attacker == seat:
                forays.append(event)
    if ranks := [event.rank for event in own if isinstance(event, e.Promoted)]:
        text = f"You became {names.title(seat, ranks[-1])}."
        yield prose(text, role=Role.GOOD, code="report_promoted")
    if any(isinstance(event, e.Bankrupted) for event in own):
        text = "You went bankrupt, and lost every building."
        yield prose(text, role=Role.BAD, code="report_bankrupt")
    if raids := [event for event in own if isinstance(event, e.Invaded)]:
        yield prose(_raids(names, raids), role=Role.BAD, code="report_raid")
    if forays:
        cities = series([*dict.fromkeys(CITIES[foray.seat] for foray in forays)])
        yield prose(f"Your soldiers raided {cities} and {_land(forays)}.", code="report_foray")
    if regents:
        yield prose(f"A regent {series(_deeds(regents))}.", code="report_regent")
    if releases := [event for event in own if isinstance(event, e.Released)]:
        yield _census(releases)


def _land(raids: Sequence[e.Invaded]) -> str:
    land = sum(raid.land for raid in raids)
    return f"{'lost' if land < 0 else 'took'} {some(abs(land), 'hectare')}"


def _raids(names: Names, raids: Sequence[e.Invaded]) -> str:
    who = series([*dict.fromkeys(names.name(raid.attacker) for raid in raids)])
    fallen = sum(raid.soldiers for raid in raids)
    losses = f"; {some(fallen, 'soldier')} fell" if fallen > 0 else ""
    return f"{who} raided you and {_land(raids)}{losses}."


def _deeds(events: Sequence[e.RealmEvent]) -> list[str]:
    """Return what a regent did, added up over all its turns."""
    deeds = []
    for good, unit in UNITS.items():
        if amount := sum(x.amount for x in events if isinstance(x, e.Traded) and x.good == good):
            deeds.append(f"{'bought' if amount > 0 else 'sold'} {some(abs(amount), unit)}")
    if releases := [x for x in events if isinstance(x, e.Released)]:
        share = 100 * sum(x.release for x in releases) / sum(x.demand for x in releases)
        deeds.append(f"fed the city {number(round(share))}%")
    if taxes := [x.revenue for x in events if isinstance(x, e.Collected)]:
        deeds.append(f"collected {some(sum(taxes), 'florin')}")
    built = [x for x in events if isinstance(x, e.Built)]
    for what in dict.fromkeys(x.what for x in built):
        deeds.append(f"raised {works_built(what, sum(x.amount for x in built if x.what is what))}")
    return deeds or ["ended your year"]


def _census(releases: Sequence[e.Released]) -> Prose:
    born, died, settlers, fled = map(
        sum, zip(*[(x.born, x.died, x.settlers, x.fled) for x in releases], strict=True)
    )
    parts = [f"{number(born)} born", f"{number(died)} died"]
    parts += [f"{some(settlers, 'settler')} came"] if settlers else []
    parts += [f"{number(fled)} fled"] if fled else []
    famine = any(is_famine(x.release, x.demand) for x in releases)
    text = f"{'Famine! ' if famine else ''}{', '.join(parts)}."
    return prose(text, role=Role.BAD if famine else Role.PLAIN, code="report_people")

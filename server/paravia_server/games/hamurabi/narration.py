"""The steward's reports, and the verdict on a reign."""

from paravia_protocol.blocks import Block, Heading, Prose, Role, Span, prose
from paravia_rules import Event
from paravia_rules.hamurabi import events as e
from paravia_rules.hamurabi.city import City, Ending, YearReport
from paravia_rules.hamurabi.year import acres_a_head
from paravia_server.screens.words import number, some

VERDICTS = {
    Ending.STOPPED: "The ruler lays down the sceptre, and the scribes close the tablet.",
    Ending.STEWARD_QUIT: "The steward has had enough of such orders. He leaves; the reign ends.",
    Ending.DESERTED: "Nobody is left to bring in the harvest. The sand takes the city.",
    Ending.IMPEACHED: "So many starved in one year that the survivors throw the ruler out.",
    Ending.RATED_IMPEACHED: "The scribes call it a calamity. The ruler is thrown out of office.",
    Ending.RATED_TYRANT: "A hard reign. The survivors speak of Nero and of Ivan the Terrible.",
    Ending.RATED_FAIR: "A fair reign, though it might have been better.",
    Ending.RATED_FANTASTIC: "A fantastic reign! Charlemagne, Disraeli and Jefferson fall short.",
}


def tell(event: Event, ruler: str | None) -> list[Block]:
    """Return the event as blocks. If `ruler` is None, address the ruler as "you"."""

    def does(verb: str) -> str:
        return f"{ruler} {verb}s" if ruler else f"You {verb}"

    match event:
        case e.Reported(year, report):
            return [Heading(f"Year {year}: the steward begs to report"), *_report(report)]
        case e.Traded(acres, price) if acres:
            deal = f"{does('buy' if acres > 0 else 'sell')} {some(abs(acres), 'acre')}"
            return [prose(f"{deal} for {some(abs(acres) * price, 'bushel')}.")]
        case e.Fed(bushels, people):
            fed = some(people, "person", "people")
            return [prose(f"{does('feed')} {fed} with {some(bushels, 'bushel')}.")]
        case e.Planted(acres):
            return [prose(f"{does('plant')} {some(acres, 'acre')}.")]
        case e.StoreEmptied(0):
            return [prose("The store is empty, so nothing is planted.")]
        case e.StoreEmptied(acres):
            meal = f"As in the original, the {number(acres)} acres bought are taken for food."
            return [prose(f"The store is empty, so nothing is planted. {meal}")]
        case e.Rebuked(patience):
            mood = "will walk out at the next such order" if patience < 0 else "sighs"
            return [prose(f"The steward {mood}.", role=Role.BAD)]
    return []


def _report(report: YearReport) -> list[Block]:
    starved = f"{some(report.starved, 'person', 'people')} starved" if report.starved else ""
    rats = f"Rats ate {number(report.rats)}." if report.rats else "The rats stayed away."
    plague = prose("Plague! Half the people have died.", role=Role.BAD)
    return [
        prose(f"{starved or 'Nobody starved'}, and {number(report.arrivals)} came to the city."),
        *([plague] if report.plague else []),
        prose(
            f"The fields gave {some(report.harvest, 'bushel')}, at {report.crop} an acre. {rats}"
        ),
    ]


def year_in_brief(city: City) -> list[Prose]:
    """Return the steward's latest report in a few short sentences."""
    report, label = city.report, Span("Last year: ", Role.STRONG)
    starved = Span(f"{number(report.starved)} starved", Role.BAD if report.starved else Role.PLAIN)
    if city.ending is Ending.IMPEACHED:  # the rest of that year's report was never made
        return [prose(label, starved, ".", code="report_people")]
    plague = prose("Plague killed half the people.", role=Role.BAD, code="report_plague")
    harvest = f"Harvest {number(report.harvest)}, at {report.crop} an acre"
    rats = f"; rats ate {number(report.rats)}" if report.rats else ""
    return [
        prose(label, starved, f", {number(report.arrivals)} came.", code="report_people"),
        *([plague] if report.plague else []),
        prose(f"{harvest}{rats}.", code="report_harvest"),
    ]


def verdict(city: City) -> list[Block]:
    assert city.ending
    role = Role.GOOD if city.ending is Ending.RATED_FANTASTIC else Role.STRONG
    blocks: list[Block] = [prose(VERDICTS[city.ending], role=role)]
    if city.ending is Ending.IMPEACHED:
        blocks.append(prose(f"{number(city.report.starved)} of {number(city.people)} had no food."))
    if city.ending.startswith("rated"):
        hunger = f"{city.average_starved:.1f}% starved in an average year"
        land = f"{acres_a_head(city):.1f} acres a head remain, of the 10 there were"
        blocks.append(prose(f"{hunger}, {number(city.total_starved)} in all; {land}."))
    if city.assassins:
        blocks.append(prose(f"{some(city.assassins, 'subject')} would welcome an assassin."))
    return blocks

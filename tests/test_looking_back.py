"""What a table of `intrigue` tells: own results, past years, the story, and computer rulers."""

from playwright.async_api import expect

from paravia_protocol.blocks import Facts, Heading, Prose
from paravia_rules.santa_paravia.intrigue import battles
from paravia_rules.santa_paravia.intrigue.state import Source, Status
from paravia_server.formats import chronicle
from paravia_server.games.santa_paravia.intrigue.history import results
from tests.support.intrigue import (
    TO_THE_COUNCIL,
    in_council,
    seat,
    seated,
    to_the_first_council,
)


def told(said, code):
    blocks = (block for block in said.of_kind(Prose) if block.code == code)
    return ["".join(span.text for span in block.spans) for block in blocks]


async def after_a_sack(house, monkeypatch):
    """Return the table, and Ada and Bruno, of whom she has sacked him and been outbid by him."""
    monkeypatch.setattr(battles, "chance", lambda *_: 1.0)
    table, ada, bruno = await in_council(house, "Ada", "Bruno")
    await ada.do("raid Bruno; bid 11; bribe 3 Bruno; done")
    await house.drop(ada)
    return table, await bruno.do("bid 57; bribe 41 Ada; done"), bruno


async def test_a_result_is_told_to_its_ruler_alone_and_waits_for_one_who_was_away(
    house, monkeypatch
):
    table, said, _ = await after_a_sack(house, monkeypatch)
    assert {"57", "41"} <= {*said.figures_of("own_result")}
    assert not {"11", "3"} & {*said.figures_of("sold")}
    await house.restart()
    ada, watcher = await house.returning("Ada"), await house.connect()
    *_, hers = results.of(
        seat(table, ada), house.hall.tables.find(table.record.code).journal.entries(0)
    )
    (raid,) = [item.gains for item in hers.items if item.source is Source.RAID]
    report = " ".join(told(await ada.do("report"), "report_result"))
    again = (await ada.do("reckoning")).text_of("own_result")
    for text in (report, again):
        for figure in (f"{raid.florins:,} florins", f"{raid.land:,} hectares", " 11 f", " 3 f"):
            assert figure in text
    await watcher.do(f"watch {table.record.code}")
    assert "own_result" not in (await watcher.do("reckoning")).codes
    assert bool(table.view.reckoning.books) == ("story_purse" in (await watcher.do("story")).codes)


async def test_a_result_has_what_was_razed_and_why_an_equal_bid_lost(house, monkeypatch):
    monkeypatch.setattr(battles, "chance", lambda *_: 1.0)
    table, ada, bruno = await seated(house, "Ada", "Bruno")
    await to_the_first_council(table, ada, bruno)
    await ada.do(f"{TO_THE_COUNCIL}; raid Bruno; bid 9; done")
    await bruno.do("sell land 2000; release max; done; build market; done; bid 9; done")
    year = table.view.reckoning
    (sack,) = [battle for battle in year.battles if battle.city == seat(table, bruno)]
    own = {seat(table, p): (await p.do("reckoning")).text_of("own_result") for p in (ada, bruno)}
    assert results.razed(sack) in own[sack.city]
    assert ["a tie" in text for text in own.values()] == [at != year.sale.buyer for at in own]


async def test_a_report_has_the_results_of_every_year_that_a_regent_played(house):
    table, ada = await seated(house, "Ada", terms="bots=1 clock=60s")
    await to_the_first_council(table, ada)
    await ada.do(f"{TO_THE_COUNCIL}; bid 1; done")
    for _ in range(4):
        if table.view.year < 1404:
            await house.wait(200)
            await table.catch_up()
    report = await ada.do("report")
    assert report.index(f"In {table.view.year - 1}:") < report.index("In 1402:")
    assert "1 florin" in report.partition("In 1402:")[2]


async def test_any_year_is_told_and_a_wrong_one_is_explained(house):
    table, ada, bruno = await seated(house, "Ada", "Bruno")
    for line in ("reckoning", "reckoning 1400", "story"):
        assert "no_reckoning" in (await ada.do(line)).codes
    await to_the_first_council(table, ada, bruno)
    for line, year in {"": 1401, "last year": 1401, "1400": 1400, "of 1,400.": 1400}.items():
        assert (await ada.do(f"reckoning {line}")).of_kind(Heading)[0].text.endswith(str(year))
    for text, code in {"1402": "no_such_year", "6": "no_such_year", "soon": "not_a_year"}.items():
        assert (await ada.do(f"reckoning {text}")).figures_of(code)[-2:] == ["1400", "1401"]


async def with_computers_to_the_end(house):
    """Return the table, its player, and all that the computer rulers said to her."""
    table, ada = await seated(house, "Ada", terms="bots=2 years=6")
    heard = []
    while not table.record.ended:
        heard += told(await ada.do("auto"), "computer_speaks")
        if table.view.year == 1403:
            await house.restart()
            ada, table = await house.returning("Ada"), house.hall.tables.find(table.record.code)
    return table, ada, heard


async def test_speech_and_story_are_the_same_after_a_restart_in_a_replay_and_an_export(house):
    table, ada, heard = await with_computers_to_the_end(house)
    story = await ada.do("story")
    assert "story_ending" in story.codes
    await ada.do(f"replay {table.record.code}")
    assert "no_reckoning" in (await ada.do("story")).codes
    await ada.do(f"goto {table.record.number}")
    assert (await ada.do("story")).blocks == story.blocks
    years = [await ada.do(f"reckoning {year}") for year in range(1400, 1406)]
    assert [line for said in years for line in told(said, "computer_speaks")] == heard != []
    text = " ".join(chronicle.as_text(table.record, [*table.history()]).split())
    assert all(line in text for line in (*heard, story.text_of("story_leads")))


async def test_the_story_names_whoever_held_a_seat_at_the_time(house):
    table, ada = await seated(house, "Ada", terms="bots=1")
    (computer,) = [each.name for each in table.record.seats if each.strength]
    await ada.do("auto")
    bruno = await house.newcomer("Bruno")
    await ada.do(f"substitute {computer} Bruno")
    await bruno.do("accept")
    assert f"Bruno took over from {computer} in 1401" in (await ada.do("story"))
    assert computer in await ada.do("reckoning 1400")
    assert "not_at_your_table" in (await ada.do(f"tell {computer} hello")).codes


async def test_the_page_offers_a_computers_terms_and_at_the_end_the_story(site, visit):
    _, ada = await seated(site.house, "Ada", terms="bots=2 years=3")
    for _ in range(2):
        await ada.do("auto")
    phone = await visit("/")
    await phone.sign_in("Ada")
    await phone.tab("Standings")
    await phone.button("Terms").first.tap()
    await expect(phone.page.get_by_role("button", name="Offer ").first).to_be_visible()
    await phone.tab("More")
    await phone.tap("Go ahead")
    await phone.tap("Close")
    await phone.tap("Story")
    await expect(phone.region("Sheet")).to_contain_text("The story, 1400 to 1402")
    await phone.check()


async def test_a_computer_ruler_names_offers_that_it_then_takes(house):
    code, ada = await house.table("Ada", terms="intrigue bots=2", start=False)
    table = house.hall.tables.find(code)
    assert "normal banker" in await ada.do("status")
    assert "computer_replies" in (await ada.do("tell fiammetta")).codes
    await ada.do("start; set questions off")
    (facts,) = (await ada.do("status Fiammetta")).of_kind(Facts)
    assert "banker" in [fact.value for fact in facts.facts]
    assert (await ada.do("tell Fiammetta peace?")).figures_of("computer_replies") == ["1402"]
    await to_the_first_council(table, ada)
    await ada.do(TO_THE_COUNCIL)
    lines = told(await ada.do("tell Fiammetta, what would you take?"), "suggested")
    assert not [line for line in lines if line.endswith("for nothing")]
    await ada.do(lines[0])
    assert Status.STRUCK in [deal.status for deal in table.view_for(seat(table, ada)).deals]


async def test_in_another_edition_a_computer_ruler_has_no_terms_and_elsewhere_no_ear(house):
    code, ada = await house.table("Ada", terms="bots=1")
    said = await ada.do("tell Fiammetta peace?")
    assert said.codes == ["computer_replies"]
    bruno = await house.newcomer("Bruno")
    assert "not_at_your_table" in (await bruno.do("tell Fiammetta hello")).codes
    await bruno.do(f"watch {code}")
    assert "not_at_your_table" in (await bruno.do("tell Fiammetta hello")).codes

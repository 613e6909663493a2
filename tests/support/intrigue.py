"""Ways to seat people at a table of `intrigue`, and to bring them to its council."""

from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL

# These orders are allowed whatever the harvest and the prices.
TO_THE_COUNCIL = "release max; done; done"


async def seated(house, *names, terms=""):
    """Return the table, and its players as they were named. The first is the owner."""
    code, *players = await house.table(*names, terms=f"intrigue {terms}")
    for player in players:
        await player.do("set questions off")
    return house.hall.tables.find(code), *sorted(players, key=lambda p: names.index(p.name))


async def to_the_first_council(table, *players):
    """Play the years that have no council, and stop at the opening of the first that has."""
    while table.view.year < FIRST_COUNCIL:
        for player in players:
            await player.do(TO_THE_COUNCIL)
        await table.catch_up()
    for player in players:
        await player.heard()


async def in_council(house, *names, terms=""):
    """Return what `seated` does, with everyone at the prompt of the first council."""
    table, *players = await seated(house, *names, terms=terms)
    await to_the_first_council(table, *players)
    for player in players:
        await player.do(TO_THE_COUNCIL)
    return table, *players


def seat(table, player):
    return [each.name for each in table.record.seats].index(player.name)


def own(table, player):
    """Return the secret year of a player's seat."""
    return table.draft().state.own_years[seat(table, player)]

"""The check that the club's news and the profiles tell nobody of a game that is not theirs."""

from paravia_server.screens.careers import boards

MOST_HEADLINES = 1000


def check_club_keeps_secrets(world):
    """Check every account's news and its view of every career, against the tables' records."""
    hall = world.hall
    accounts = [*map(hall.accounts.by_id, world.column("SELECT id FROM accounts"))]
    for reader in accounts:
        nights = hall.nights.of(reader)
        told = hall.headlines.since(reader, 0, nights, boards(), MOST_HEADLINES)
        results = [headline.result for headline in told if hasattr(headline, "result")]
        for career in (hall.careers.of(player, reader, boards()) for player in accounts):
            results += *career.wins, *career.honours.values(), *(f.result for f in career.feats)
        for record in map(world.record, {result.code for result in results}):
            had_seat = any(seat.account == reader.id for _, seat in record.holders)
            is_member = record.night in {night.code for night in nights}
            assert record.terms.counts, f"{record.code} counts for nothing, and is told of"
            assert not record.key or had_seat or is_member, f"{reader.name} knows of {record.code}"

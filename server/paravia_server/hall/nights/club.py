"""A night's name, members, organiser, settings and seasons."""

from wcwidth import width

from paravia_protocol.text import clean
from paravia_rules import Strength
from paravia_server.hall.accounts import names
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Terms, check_terms
from paravia_server.hall.records.night import Member
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.standings.scores import Scores, leaders

MOST_MEMBERS = 60
MOST_BARRED = 100  # beyond that the oldest are forgotten
WIDEST_NAME = 30


def valid_name(name: str) -> str:
    name = clean(name)
    if width(name) < 1:
        raise DeniedError("bad_name", "A night needs a name.")
    if excess := names.too_long(name, WIDEST_NAME):
        raise DeniedError("bad_name", f"A night's name {excess}.")
    return name


def check_night_limit(services: Services, account: Account) -> None:
    most = services.settings.nights_per_player
    if len(services.store.nights.of(account.id)) >= most:
        raise DeniedError("too_many_nights", f"You belong to {most} nights already.")


def join(draft: NightDraft, account: Account) -> None:
    night = draft.night
    if night.member(account.id):
        return
    if account.id in night.barred:
        raise DeniedError("barred", "That night's organiser has removed you.")
    check_night_limit(draft.services, account)
    if len(night.members) >= MOST_MEMBERS:
        raise DeniedError("night_full", f"A night has room for {MOST_MEMBERS} members.")
    draft.announce("joined", f"{account.name} joins.")
    _set_members(draft, *night.members, Member(account.id, account.name))


def leave(draft: NightDraft, account: Account) -> None:
    draft.announce("left", f"{account.name} is no longer a member.")
    _drop(draft, account)


def drop_deleted(draft: NightDraft) -> None:
    """Drop the members whose accounts no longer exist, however they were deleted."""
    existing = draft.services.store.nights.members(draft.night.code)
    members = [member for member in draft.night.members if member.account in existing]
    if len(members) < len(draft.night.members):
        _set_members(draft, *members)


def remove(draft: NightDraft, organiser: Account, member: Account) -> None:
    """End a membership, and keep that account from joining again."""
    draft.require_organiser(organiser)
    draft.require_member(member)
    if member.id == organiser.id:
        raise DeniedError("bad_name", 'To end your own membership, type "night leave".')
    draft.announce("member_removed", f"{organiser.name} removes {member.name}.")
    draft.amend(barred=(*draft.night.barred, member.id)[-MOST_BARRED:])
    _drop(draft, member)


def readmit(draft: NightDraft, organiser: Account, removed: Account) -> None:
    draft.require_organiser(organiser)
    if removed.id not in draft.night.barred:
        raise DeniedError("not_removed", f"{removed.name} has not been removed.")
    draft.amend(barred=tuple(other for other in draft.night.barred if other != removed.id))
    draft.announce(
        "readmitted",
        f"{removed.name} may join again.",
        f'They type "night join {draft.night.code}".',
    )


def hand_over(draft: NightDraft, organiser: Account, successor: Account) -> None:
    draft.require_organiser(organiser)
    appoint(draft, successor)


def appoint(draft: NightDraft, successor: Account) -> None:
    """Make a member the organiser without asking the present one, as only the operator may."""
    _set_organiser(draft, draft.require_member(successor))


def rename(draft: NightDraft, organiser: Account, name: str) -> None:
    draft.require_organiser(organiser)
    draft.amend(name=valid_name(name))
    draft.announce("renamed", f"{organiser.name} renames the night, which was {draft.before.name}.")


def set_terms(
    draft: NightDraft, organiser: Account, terms: Terms, rivals: tuple[Strength, ...]
) -> None:
    draft.require_organiser(organiser)
    check_terms(terms)
    draft.amend(terms=terms, rivals=rivals)
    draft.announce("terms_changed", f"{organiser.name} changes the settings of future tables.")


def close_season(draft: NightDraft, organiser: Account) -> None:
    draft.require_organiser(organiser)
    night = draft.night
    scores = Scores(draft.services.store.results).season(night.code, night.season)
    if not scores:
        raise DeniedError("no_games", "No game has counted in this season.")
    best, tied = scores[0], [score.name for score in leaders(scores)]
    draft.amend(season=night.season + 1, champions=(*night.champions, " and ".join(tied)))
    champion, points = draft.night.champion(night.season), f"{best.points:g} points"
    if len(tied) > 1:
        result = f"{champion} share the title, on {points} each and level on wins."
    elif any(score.points == best.points for score in scores[1:]):
        result = f"Champion: {champion}, level on {points} but with more wins."
    else:
        result = f"Champion: {champion}, on {points}."
    draft.announce("season_closed", f"Season {night.season} is closed. {result}")


def _drop(draft: NightDraft, account: Account) -> None:
    _set_members(draft, *(m for m in draft.night.members if m.account != account.id))


def _set_members(draft: NightDraft, *members: Member) -> None:
    """Set the members. If the organiser is not among them, the earliest to join takes over."""
    draft.amend(members=members)
    if not members:
        draft.amend(day=None, moved=None, lobby=None, skipped=(), kept=(), missed=None)
    elif draft.night.member(draft.night.organiser) is None:
        _set_organiser(draft, members[0])


def _set_organiser(draft: NightDraft, member: Member) -> None:
    draft.amend(organiser=member.account)
    draft.announce("new_organiser", f"{member.name} is now the organiser.")

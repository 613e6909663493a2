"""This module words the passing of a shared keyboard from one player to the next."""

from paravia_protocol.blocks import Block, Prose, Role, hint, prose, typing_help
from paravia_server.screens.words import series

CANNOT_CLEAR = prose(
    "This terminal can only be scrolled, not cleared, so on your honour do not scroll back.",
    hint('If it understands ANSI, "set view board" mends that.'),
    role=Role.FAINT,
    code="cannot_clear",
)
HELP = (
    '"play players=Ann,Bo,Cy" seats several people at this keyboard, and so does "add NAME" in '
    'a table\'s lobby. Write "Lady Ann" for a lady. The prompt says whose turn it is.',
    'In intrigue the screen is cleared between rulers, and the next types "ready". '
    '"keyboard NAME" passes it out of turn, as to answer an offer before the year ends.',
    "Such a game earns nobody a rating, a record or a night's points.",
)
NOT_AT_A_NIGHT = (
    "A night seats each member alone, since a shared keyboard would cost the whole table its "
    "points. A friend can join by the night's code on any other device, with only a name.",
    'To share this one, open a table of your own with "new", and "add" them there.',
)


def pass_to(name: str, what: str = "keyboard") -> Prose:
    text = f"Pass the {what} to {name}. Everyone else, look away."
    how = hint(f'{name}, type "ready".')
    return prose(text, how, role=Role.STRONG, code="hand_over")


def turn_of(name: str) -> Prose:
    return prose(f"{name}, it is your turn.", role=Role.STRONG, code="keyboard_passed")


def offers_await(names: list[str]) -> list[Block]:
    """Name those who have sealed the year and have an offer, which would lapse unseen."""
    if not names:
        return []
    how = hint(f'"keyboard {names[0]}" lets them answer before the year ends.')
    return [prose(f"An offer awaits {series(names)}.", how, role=Role.STRONG, code="offer_awaits")]


def pass_on(name: str) -> Block:
    return typing_help(f'When you have finished, "keyboard" passes it to {name}.', code="pass_on")

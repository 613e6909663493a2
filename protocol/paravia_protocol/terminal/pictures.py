"""A picture's cells as lines of a terminal."""

from paravia_protocol.picture import Picture
from paravia_protocol.terminal.profile import Profile


def draw(picture: Picture, profile: Profile, scale: int = 1) -> list[str]:
    return ["".join(cell.glyph for cell in row) for row in picture.rows]

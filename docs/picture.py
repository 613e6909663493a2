"""Draws docs/board.png from a seeded game on a real server, as a terminal emulator shows it.

It needs the checks' environment (`make lint` sets it up), Pillow (`.venv/bin/pip install pillow`)
and DejaVu Sans Mono (Debian's fonts-dejavu-core). From the project's root:

    .venv/bin/python -m docs.picture [--size 132 50] [--light] [--output FILE]
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from PIL import Image, ImageDraw, ImageFont

from tests.support.house import House, fixed_seeds, mover_among

SALT, YEAR = "e", 1413  # of the seed, and of the turn shown
CATHEDRAL_YEARS = range(1407, YEAR)  # the adviser prefers a palace
WATCHERS = 3

WIDTH, HEIGHT, MARGIN, TYPE_SIZE = 14, 28, 20, 23  # pixels
DARK, LIGHT = ("#d8d8d8", "#16161c"), ("#202020", "#ffffff")  # ink and paper
# A font's own blocks leave seams. Left, top, right and bottom, as fractions of a cell.
RECTANGLES = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "─": (0, 0.5, 1, 0.54),
}


async def play(size, data):
    """Ada's screen, in the middle of an order."""
    house = House(data)
    house.seeds = fixed_seeds(SALT)
    await house.start()
    try:
        ada = await house.terminal(size=size)
        await ada.sign_up("Ada", "lady")
        await ada.do("set view board; set questions off")
        bruno, chiara = await house.newcomer("Bruno"), await house.newcomer("Chiara", "lady")
        code = await bruno.open_table("new bots=3 level=3")
        for player in (ada, chiara):
            await player.do(f"join {code}")
        await bruno.do("start")
        for _ in range(WATCHERS):
            await (await house.connect()).do(f"watch {code}")
        while (mover := await mover_among([ada, bruno, chiara])) is not ada or (
            house.view(code).realm.year < YEAR
        ):
            if mover is ada and house.view(code).realm.year in CATHEDRAL_YEARS:
                await ada.do("feed 130%; done; build cathedral")
            await mover.do("auto")
        await bruno.do("say a palace AND a cathedral? somebody stop her")
        await house.wait(18)
        await ada.press("feed 130%; done; build mill")
        return ada.cells, ada.screen.cursor
    finally:
        await house.stop()


def draw(cells, cursor, ink, paper):
    size = len(cells[0]) * WIDTH + 2 * MARGIN, len(cells) * HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    pen = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", TYPE_SIZE) for face in ("", "-Bold")]

    def fill(x, y, colour, left=0, top=0, right=1, bottom=1):
        x, y = MARGIN + x * WIDTH, MARGIN + y * HEIGHT
        corner = x + right * WIDTH - 1, y + bottom * HEIGHT - 1
        pen.rectangle((x + left * WIDTH, y + top * HEIGHT, *corner), colour)

    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            fill(x, y, paper if cell.bg == "default" else f"#{cell.bg}")
        for x, cell in enumerate(row):
            colour = ink if cell.fg == "default" else f"#{cell.fg}"
            if cell.data in RECTANGLES:
                fill(x, y, colour, *RECTANGLES[cell.data])
            else:
                middle = MARGIN + (x + 0.5) * WIDTH, MARGIN + (y + 0.5) * HEIGHT
                pen.text(middle, cell.data, colour, fonts[cell.bold], anchor="mm")
    fill(cursor.x, cursor.y, ink)
    return image


@click.command()
@click.option("--size", type=(int, int), default=(80, 28), metavar="COLUMNS ROWS")
@click.option("--light", is_flag=True, help="Dark text on white.")
@click.option("--output", type=click.Path(), default=Path(__file__).with_name("board.png"))
def main(size, light, output):
    with TemporaryDirectory() as folder:
        cells, cursor = asyncio.run(play(size, Path(folder) / "data"))
    image = draw(cells, cursor, *(LIGHT if light else DARK))
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(output, optimize=True)


if __name__ == "__main__":
    main()

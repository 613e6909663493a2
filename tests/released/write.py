"""Write the data folder of the present format: python -m tests.released.write"""

import asyncio
import re
import tempfile
from pathlib import Path

from paravia_server.store import backups, schema
from tests.support.house import House, play_to_the_end, take_advice


async def fill(house):
    ada, bruno = await house.newcomer("Ada", "lady"), await house.newcomer("Bruno")
    zoe = await house.newcomer("Zoë", "lady")
    await zoe.do("set view spoken; set zone Europe/Paris; ignore Bruno; token")

    await zoe.do("hamurabi")
    while zoe.to_move:
        await take_advice(zoe)
    await zoe.do("hamurabi focal; yes; 5000")
    await zoe.do("new private clock=2d")

    code = await bruno.open_table("new edition=intrigue years=4 bots=1")
    await ada.do(f"join {code}")
    await bruno.do("start")
    await bruno.do("buy land 1; undo")
    for council in ("", "", "raid Ada; done", "bribe 10 Ada; done"):
        await bruno.do(f"feed 100%; done; done; {council}")
        await ada.do("auto")
    await ada.do("leave")
    await bruno.do("new edition=intrigue bots=2 clock=30d; start")
    for line in ("auto", "auto", "feed 100%; done; done", "bribe 10 Fiammetta", "adjourn", "leave"):
        await bruno.do(line)

    founded = await ada.do('night new "Friday Club" fri 20:00 Europe/Rome years=2 bots=1')
    night = re.search(r"Night code: (\w+)", founded)[1]
    await bruno.do(f"night join {night}")
    await house.leap(house.hall.nights.find(night).starts - house.clock.now())
    await ada.do("start")
    await play_to_the_end(ada, bruno)
    await ada.do("rematch; start; say until next week")
    await bruno.do("plan feed 130%; done; build market max; done")
    await ada.do("adjourn")

    code = await ada.open_table("new knox clock=2d")
    await bruno.do(f"join {code}")
    await ada.do("start")
    await (ada if ada.to_move else bruno).do("buy land 10")


async def main():
    target = Path(__file__).with_name(f"format-{len(schema.MIGRATIONS)}") / "paravia.db"
    if target.exists():
        raise SystemExit(f"{target} exists, and what was released must stay as it is")
    with tempfile.TemporaryDirectory() as folder:
        house = House(Path(folder))
        await house.start()
        try:
            await fill(house)
        finally:
            await house.stop()
        backups.copy(house.data / "paravia.db", target)


if __name__ == "__main__":
    asyncio.run(main())

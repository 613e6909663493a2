"""Write the data folder of the present format: python -m tests.released.write"""

import asyncio
import re
import tempfile
from pathlib import Path

from paravia_server.store import backups, schema
from tests.support.client import PASSWORD
from tests.support.house import House, play_to_the_end, take_advice
from tests.support.services import mail_server, ntfy_server


async def fill(house):
    ada, bruno = await house.newcomer("Ada", "lady"), await house.newcomer("Bruno")
    zoe = await house.newcomer("Zoë", "lady")
    await zoe.do("set view spoken; set zone Europe/Paris; ignore Bruno; token")
    await zoe.do(PASSWORD)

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
    await ada.do("rematch")
    await bruno.do("accept")
    await ada.do("start; say until next week")
    await bruno.do("plan feed 130%; done; build market max; done")
    await ada.do("adjourn")

    code = await ada.open_table("new knox clock=2d")
    await bruno.do(f"join {code}")
    await ada.do("start")
    await (ada if ada.to_move else bruno).do("buy land 10")


async def fill_for_the_absent(house, mail):
    """Add a second night with a closed season, a holiday, an inbox, and alerts in every state."""
    chiara, dario = await house.newcomer("Chiara", "lady"), await house.newcomer("Dario")
    await chiara.do("night new Sabato sat 20:00 UTC years=2")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Chiara"))
    await dario.do(f"night join {night.code}")
    await house.leap(night.starts - house.clock.now())
    await chiara.do("start")
    await play_to_the_end(chiara, dario)
    await chiara.do("leave; night end")
    await chiara.do("y")
    for line in ("night close", "y", "night skip 2027-01-23", "y", "night move sun 19:00"):
        await chiara.do(line)

    code = await chiara.open_table("new clock=2d")
    await dario.do(f"join {code}")
    for line in ("alerts ntfy", PASSWORD, "alerts email dario@example.org", PASSWORD):
        await dario.do(line)
    await house.wait(0)
    await dario.do(f"alerts confirm {mail.code()}; alerts results off; holiday 10 days")
    await chiara.do("alerts email chiara@example.org")
    await chiara.do(PASSWORD)
    await house.drop(dario)
    mail.refusing = True  # so ntfy's alerts are stored as sent, and the mails as waiting
    await chiara.do("start")
    if chiara.to_move:
        await chiara.do("auto")
    await chiara.do("leave; night tell bring wine")
    await house.wait(0)
    # Apprise knows no such service, so a server that opens this folder calls nobody.
    await house.server.store.subscriptions.set_channel(night.code, "nowhere://")


async def fill_for_newcomers(house):
    """Add a guest, a shared keyboard, a lesson, a daily game, a note and a fortnightly night."""
    guest = await house.connect()
    await guest.do("play")
    await guest.do("buy land 7")
    await guest.do("rename Gina")
    await house.drop(guest)

    elena = await house.newcomer("Lena", "lady")
    await elena.do("rename Elena")
    await elena.do(PASSWORD)
    await elena.do("learn")
    await elena.do("feed 100%")
    await elena.do("leave; daily hamurabi")
    await elena.do("set questions off")
    while elena.to_move:
        await elena.do("0")
    await elena.do("leave; night new Alterni every other thursday 20:00 UTC")
    await elena.do("rsvp maybe, if the train runs")
    await elena.do("leave; play edition=intrigue players=Elena,Bo")
    await elena.do("ready")
    await elena.do("note sell the vineyard")
    await elena.do("sell land 137")


async def main():
    target = Path(__file__).with_name(f"format-{len(schema.MIGRATIONS)}") / "paravia.db"
    if target.exists():
        raise SystemExit(f"{target} exists, and what was released must stay as it is")
    with tempfile.TemporaryDirectory() as folder, ntfy_server(Path(folder)) as ntfy:
        house = House(Path(folder) / "data")
        async with mail_server() as mail:
            await house.start(alerts_ntfy=ntfy.url, alerts_email=mail.url)
            try:
                await fill(house)
                await fill_for_the_absent(house, mail)
                await fill_for_newcomers(house)
            finally:
                await house.stop()
        backups.copy(house.data / "paravia.db", target)


if __name__ == "__main__":
    asyncio.run(main())

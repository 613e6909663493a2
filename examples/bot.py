"""A bot that does as the adviser says: BOT_TOKEN=... python examples/bot.py HOST PORT [CODE]"""

import asyncio
import os
import sys

from paravia_protocol.wire.client import connect
from paravia_protocol.wire.messages import Create
from paravia_rules import Strength


async def main(host: str, port: str, code: str = "") -> None:
    async with connect(host, int(port), os.environ["BOT_TOKEN"]) as client:
        if code:
            followed = await client.join(code)
        else:
            followed = await client.create(Create("santa-paravia", computers=(Strength.NORMAL,)))
            await client.start(followed)
        print(f"{client.name} plays at table {followed.table.code}", flush=True)

        while await client.my_move(followed):
            # Your own strategy goes here.
            for order in followed.game.advise(followed.view, Strength.HARD):
                if refusal := await client.play(followed, order):
                    sys.exit(f"{order} was refused: {refusal}")

        if outcome := followed.table.outcome:
            for place, ruler in zip(outcome.places, followed.table.rulers, strict=True):
                print(f"{ruler.name}: place {place}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

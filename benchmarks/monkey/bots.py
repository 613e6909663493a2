"""A bot that makes any request about any table, and checks that it is told no secret."""

import asyncio
from contextlib import suppress

from paravia_protocol.wire import messages
from paravia_protocol.wire.client import Client, ServerError
from paravia_protocol.wire.codec import codec_for
from paravia_rules import AT_ONCE_GAMES, GAMES, Event, Strength, find
from tests.support.client import PATIENCE


class Bot(Client):
    @classmethod
    async def connect(cls, port, token, version):
        """Return None if the bot is refused."""
        bot = cls(*await asyncio.open_connection("127.0.0.1", port))
        try:
            await bot.hello(token, version)
        except ServerError:
            return bot.drop()
        return bot

    def drop(self):
        self._writer.transport.abort()

    async def receive(self):
        report = await super().receive()
        if isinstance(report, messages.Update) and report.table.status != "finished":
            game, seat = find(report.table.game, report.table.edition), report.table.you
            own = (report.view or {}).get("own")
            assert own is None or own["seat"] == seat, f"{self.name} was sent {own}"
            for data in report.events:
                event = codec_for(game).from_data(data, Event)
                assert game.is_public(event) or event.seat == seat, f"{self.name} was sent {event}"
        return report

    async def act(self, luck, code):
        """Make a request, or a few. Raise ConnectionError if the server has closed the line."""
        with suppress(ServerError):
            async with asyncio.timeout(PATIENCE):
                await self.tables()  # which also reads the news
                await self._act(luck, code)

    async def _act(self, luck, code):
        followed = [each for each in self._followed.values() if not each.over]
        if (moving := [each for each in followed if each.to_move]) and luck.random() < 0.8:
            await self.follow_advice(luck.choice(moving))
        elif followed and luck.random() < 0.4:
            act = luck.choice((self.start, self.start, self.resume, self.leave, self.resign))
            await act(luck.choice(followed))
        elif luck.random() < 0.8:
            await luck.choice((self.join, self.join, self.watch))(code)
        else:
            game, computers = (
                luck.choice(GAMES + AT_ONCE_GAMES * 4),
                (Strength.EASY,) * luck.randint(0, 1),
            )
            await self.create(
                messages.Create(game.name, game.edition, years=3, clock=5, computers=computers)
            )

    async def follow_advice(self, followed):
        for order in followed.game.advise(followed.view):
            await self.play(followed, order)

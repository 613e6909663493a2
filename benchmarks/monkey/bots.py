"""A bot that makes any request about any table, and checks that it is told no secret."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from paravia_protocol.wire import messages
from paravia_protocol.wire.client import Client, ServerError
from paravia_rules import GAMES, Strength, find
from tests.support.client import PATIENCE

INTRIGUE = find("santa-paravia", "intrigue")
PUBLIC_EVENTS = "unsealed", "reckoned", "ended"  # in intrigue


def check_no_secret(report, seat):
    """Check that a view or an entry of `intrigue` holds the secrets of this seat alone."""
    if isinstance(report, messages.View):
        own = (report.view or {}).get("own")
        assert own is None or own["seat"] == seat, f"seat {seat} was sent {own}"
        return
    private = [event for event in report.events if event["event"] not in PUBLIC_EVENTS]
    for event in private:
        audience = (deal["seat"], deal["to"]) if (deal := event.get("deal")) else (event["seat"],)
        assert seat in audience, f"seat {seat} was sent {event}"
    if report.seat not in (None, seat):
        assert report.order is None, f"seat {seat} was sent {report.order}"
        assert report.changes or report.events, f"seat {seat} was told of a secret order"


class Bot(Client):
    def __init__(self, *streams):
        super().__init__(*streams)
        self._unchecked = defaultdict(list)  # by code, until a `table` says whose seat is the bot's
        self._resuming = False  # then the entries that were on their way come twice

    @classmethod
    async def connect(cls, port, token):
        """Return None if the bot is refused."""
        bot = cls(*await asyncio.open_connection("127.0.0.1", port))
        try:
            await bot.hello(token)
        except ServerError:
            return bot.drop()
        return bot

    def drop(self):
        self._writer.transport.abort()

    async def resume(self, followed):
        self._resuming = True
        try:
            await super().resume(followed)
        finally:
            self._resuming = False

    async def receive(self):
        numbers = {code: followed.number for code, followed in self._followed.items()}
        match report := await super().receive():
            case messages.Entry():
                step = report.number - numbers[report.code]
                assert step == 1 or (step < 1 and self._resuming), f"{self.name} was sent {report}"
                self._unchecked[report.code].append(report)
            case messages.View():
                self._unchecked[report.code].append(report)
            case messages.Table():
                assert report.number == numbers[report.code], f"{self.name} was sent {report}"
                for each in self._unchecked.pop(report.code, ()):
                    if report.edition == INTRIGUE.edition:
                        check_no_secret(each, report.you)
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
            game = luck.choice((*GAMES, *[INTRIGUE] * 3))
            computers = (Strength.EASY,) * luck.randint(0, 1)
            await self.create(
                messages.Create(game.name, game.edition, years=3, clock=5, computers=computers)
            )

    async def follow_advice(self, followed):
        for order in followed.game.advise(followed.view):
            await self.play(followed, order)

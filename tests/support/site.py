"""The browser door of a server in the test's own process."""

import aiohttp

from tests.support.browser import WebClient


class Site:
    def __init__(self, house):
        self.house = house
        self.port = 0

    async def restart(self, **settings):
        await self.house.restart(web_port=self.port, **settings)
        self.port = self.house.server.ports["web"]
        self.url = f"http://127.0.0.1:{self.port}"

    async def connect(self, **options):
        self.house.clients.append(client := await WebClient.connect(self.port, **options))
        return client

    async def newcomer(self, name, **options):
        client = await self.connect(**options)
        await client.sign_up(name)
        return client

    async def get(self, path, method="GET", **headers):
        async with aiohttp.request(method, self.url + path, headers=headers) as response:
            return response.status, response.headers, await response.text()

    def line_of(self, name):
        return self.house.session(name).connection

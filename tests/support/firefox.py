"""Debian's Firefox, driven through geckodriver. Playwright drives only its own build."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from tests.support.client import PATIENCE
from tests.support.process import program

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the key that the WebDriver standard gives
SHOWN = "not(ancestor-or-self::*[@hidden])"


class Firefox:
    def __init__(self, http, session):
        self._http, self._session = http, session

    async def ask(self, command, **body):
        async with self._http.post(f"/session/{self._session}/{command}", json=body) as response:
            value = (await response.json())["value"]
            assert response.ok, (command, body, value["message"])
            return value

    async def find(self, path):
        """Wait for an element, and return the path of its commands."""
        return f"element/{(await self.ask('element', using='xpath', value=path))[ELEMENT]}"

    async def tap(self, name):
        ready = f"//button[normalize-space(text())='{name}'][not(@aria-disabled)][{SHOWN}]"
        await self.ask(f"{await self.find(ready)}/click")

    async def fill(self, label, text):
        field = await self.find(f"//input[@id=//label[.='{label}']/@for][{SHOWN}]")
        await self.ask(f"{field}/clear")
        await self.ask(f"{field}/value", text=text)


@asynccontextmanager
async def firefox():
    options = {"binary": program("firefox-esr"), "args": ["-headless"]}
    wanted = {"moz:firefoxOptions": options, "timeouts": {"implicit": PATIENCE * 1000}}
    driver = await asyncio.create_subprocess_exec(
        *(program("geckodriver"), "--host=127.0.0.1", "--port=0", "--websocket-port=0"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        address = (await driver.stdout.readline()).split()[-1].decode()  # "Listening on ..."
        async with aiohttp.ClientSession(f"http://{address}") as http:
            opened = await http.post("/session", json={"capabilities": {"alwaysMatch": wanted}})
            session = (await opened.json())["value"]["sessionId"]
            try:
                yield Firefox(http, session)
            finally:
                await http.delete(f"/session/{session}")
    finally:
        driver.terminate()
        await driver.wait()

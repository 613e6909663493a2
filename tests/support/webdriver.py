"""Debian's Firefox and WebKit, driven by WebDriver. Playwright drives only its own builds."""

import asyncio
import os
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager

import aiohttp

from tests.support.client import PATIENCE
from tests.support.process import program
from tests.support.services import await_port, free_port

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the key that the WebDriver standard gives
SHOWN = "not(ancestor-or-self::*[@hidden] or ancestor::details[not(@open)])"


class Browser:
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

    async def unfold(self, title):
        summary = await self.find(f"//summary[.='{title}']")
        await self.ask(f"{summary}/click")

    async def fill(self, label, text):
        field = await self.find(f"//input[@id=//label[.='{label}']/@for][{SHOWN}]")
        await self.ask(f"{field}/clear")
        await self.ask(f"{field}/value", text=text)


@asynccontextmanager
async def _running(name, *arguments, **options):
    process = await asyncio.create_subprocess_exec(
        program(name), *arguments, stdout=PIPE, stderr=DEVNULL, **options
    )
    try:
        yield process
    finally:
        process.terminate()
        await process.wait()


@asynccontextmanager
async def _session(address, wanted):
    wanted["timeouts"] = {"implicit": PATIENCE * 1000}
    async with aiohttp.ClientSession(f"http://{address}") as http:
        opened = await http.post("/session", json={"capabilities": {"alwaysMatch": wanted}})
        value = (await opened.json())["value"]
        assert opened.ok, value["message"]
        try:
            yield Browser(http, value["sessionId"])
        finally:
            await http.delete(f"/session/{value['sessionId']}")


@asynccontextmanager
async def firefox():
    options = {"binary": program("firefox-esr"), "args": ["-headless"]}
    flags = "--host=127.0.0.1", "--port=0", "--websocket-port=0"
    async with _running("geckodriver", *flags) as driver:
        address = (await driver.stdout.readline()).split()[-1].decode()  # "Listening on ..."
        async with _session(address, {"moz:firefoxOptions": options}) as browser:
            yield browser


@asynccontextmanager
async def webkit():
    """Start Safari's engine, which needs a display."""
    async with _running("Xvfb", "-displayfd", "1", "-nolisten", "tcp") as xvfb:
        display, port = int(await xvfb.stdout.readline()), free_port()
        environment = os.environ | {
            "DISPLAY": f":{display}",
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        flags = "--host=127.0.0.1", f"--port={port}"
        async with _running("WebKitWebDriver", *flags, env=environment):
            await asyncio.to_thread(await_port, port)
            async with _session(f"127.0.0.1:{port}", {}) as browser:
                yield browser

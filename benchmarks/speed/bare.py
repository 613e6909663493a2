"""The floor's server, a bare line server on the standard loop.

The line `N` is answered with N bytes. The line `N all` first sends N bytes to everyone else.
"""

import asyncio
from functools import cache

PROMPT = b"hall> "
everyone: set[asyncio.Transport] = set()


@cache
def reply_to(line: bytes) -> bytes:
    return (line + b"\r\n").ljust(int(line.split()[0]) - len(PROMPT), b".") + PROMPT


class Bare(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport, self._unfinished = transport, b""
        everyone.add(transport)
        transport.write(PROMPT)

    def connection_lost(self, error: Exception | None) -> None:
        everyone.discard(self._transport)

    def data_received(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\r\n")
        for line in lines:
            reply = reply_to(line)
            if line.endswith(b"all"):
                for other in everyone:
                    if other is not self._transport:
                        other.write(reply)
            self._transport.write(reply)


async def main() -> None:
    server = await asyncio.get_running_loop().create_server(Bare, "127.0.0.1", 0)
    print("telnet", *server.sockets[0].getsockname(), flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())

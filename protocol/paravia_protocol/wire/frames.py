"""A stream of msgpack maps, each after its length in four big-endian bytes."""

from collections.abc import Iterator
from typing import Any

from msgpack import StackError

from paravia_protocol.wire.codec import CodecError, pack, unpack

HEADER = 4
LARGEST_REQUEST = 4096
LARGEST_REPORT = 2**20
DEEPEST = 16  # maps and arrays within one another, the frame's own map among them


class FrameError(Exception):
    """The peer sent a bad frame, so the rest of the stream cannot be trusted."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def frame(data: dict[str, Any]) -> bytes:
    body = pack(data)
    return len(body).to_bytes(HEADER) + body


class Frames:
    """A frame decoder. Feed it bytes as they come, and iterate over the maps that are complete."""

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def __iter__(self) -> Iterator[dict[str, Any]]:
        while len(self._buffer) >= HEADER:
            length = int.from_bytes(self._buffer[:HEADER])
            if length > self._largest:
                raise FrameError("too_large", f"A frame holds at most {self._largest} bytes.")
            if len(self._buffer) < HEADER + length:
                return
            body = bytes(self._buffer[HEADER : HEADER + length])
            del self._buffer[: HEADER + length]
            yield _read(body)


def _read(body: bytes) -> dict[str, Any]:
    try:
        data = unpack(body)
    except CodecError as error:
        raise (_too_deep() if isinstance(error.__cause__, StackError) else _malformed()) from error
    if not isinstance(data, dict):
        raise _malformed()
    if not _within(data, DEEPEST):
        raise _too_deep()
    return data


def _within(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(_within(item, depth - 1) for item in inner)


def _too_deep() -> FrameError:
    return FrameError("too_deep", f"Maps and arrays nest at most {DEEPEST} deep.")


def _malformed() -> FrameError:
    return FrameError("malformed", "A frame holds exactly one msgpack map, with text for keys.")

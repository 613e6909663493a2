"""telnetlib3's reader and writer, adapted for a server that strangers can reach.

This is the only module that touches the library's private attributes. It has no public way to
measure either of its buffers or to drop all its callbacks. Its version is pinned for that
reason, and a test fails if one of the four attributes changes.
"""

from collections import deque

from telnetlib3 import TelnetReader, TelnetWriter
from telnetlib3.telopt import DONT, NAWS, TTYPE, WONT


class Reader(TelnetReader):
    def unread_bytes(self) -> int:
        """Return how much parsed input is waiting to be read."""
        return len(self._buffer)


class Writer(TelnetWriter):
    # Nothing waits for an option, and `close` leaves this callback in a reference cycle.
    _check_waiters = None  # type: ignore[assignment]

    def subnegotiation_bytes(self) -> int:
        """Return the length so far of an unfinished subnegotiation, or 0 outside one."""
        return len(self._sb_buffer)

    def drop_editing_keys(self) -> None:
        """Free this connection's tables of editing keys, since our own editor handles them."""
        self.slc_simulated, self.slctab = False, self.default_slc_tab
        self._slc_callback.clear()

    def handle_dont(self, opt: bytes) -> None:
        """Acknowledge the end of an option, as RFC 854 asks. Until then a client waits."""
        if self.local_option.enabled(opt):
            self.iac(WONT, opt)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)
        self.remote_option[opt] = False

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        """Handle only type and size. Others could start decompression or pile up messages."""
        if buf and buf[0] in (TTYPE, NAWS):
            super().handle_subnegotiation(buf)

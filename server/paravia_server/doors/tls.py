"""Loads the one certificate that every door with TLS shares."""

import logging
import ssl
from pathlib import Path

from paravia_server.settings import SettingsError

log = logging.getLogger(__name__)


class Certificate:
    """A TLS context and the files that it is loaded from. Bad files raise SettingsError."""

    def __init__(self, chain: Path | None, key: Path | None) -> None:
        if chain is None:
            raise SettingsError("TLS needs --tls-cert, and --tls-key if the key is in another file")
        self._files = chain, key
        self.context = self._load(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))

    def reload(self) -> None:
        """Load the files again. If they are bad, log why and keep the old certificate."""
        try:
            # A failed load can leave a context with half a certificate, so a spare one goes first.
            self._load(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            self._load(self.context)
        except SettingsError as error:
            log.error("the old certificate stays: %s", error)
        else:
            log.info("certificate reloaded")

    def _load(self, context: ssl.SSLContext) -> ssl.SSLContext:
        names = " and ".join(str(file) for file in self._files if file)
        try:
            # Without a password callback, OpenSSL would ask for one on the console.
            context.load_cert_chain(*self._files, password=lambda: "")
        except ssl.SSLError as error:
            why = "not a PEM certificate with its own unencrypted key"
            raise SettingsError(f"cannot use {names}: {why}") from error
        except OSError as error:
            raise SettingsError(f"cannot read {names}: {error.strerror}") from error
        return context

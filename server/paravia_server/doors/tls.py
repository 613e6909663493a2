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
        self.context = self._latest = self._load()
        # A context keeps one certificate for each type of key, so loading it again would leave the
        # old one in use. Each handshake moves to the latest context, with or without a server name.
        self.context.sni_callback = self._use_latest

    def reload(self) -> None:
        """Load the files again. If they are bad, log why and keep the old certificate."""
        try:
            self._latest = self._load()
        except SettingsError as error:
            log.error("the old certificate stays: %s", error)
        else:
            log.info("certificate reloaded")

    def _use_latest(self, connection: ssl.SSLObject | ssl.SSLSocket, *_: object) -> None:
        connection.context = self._latest

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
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

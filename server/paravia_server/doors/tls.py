"""One certificate for every door that wants it."""

import logging
import ssl
from pathlib import Path

from paravia_server.settings import SettingsError

log = logging.getLogger(__name__)


class Certificate:
    def __init__(self, chain: Path | None, key: Path | None) -> None:
        if chain is None:
            raise SettingsError("TLS needs --tls-cert, and --tls-key if the key is in another file")
        self._files = chain, key
        self.context = self._load(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))

    def reload(self) -> None:
        """Tried aside first, since a failed load can leave a context with half a certificate."""
        try:
            self._load(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            self._load(self.context)
        except SettingsError as error:
            log.error("the old certificate stays: %s", error)
        else:
            log.info("certificate reloaded")

    def _load(self, context: ssl.SSLContext) -> ssl.SSLContext:
        names = " and ".join(str(file) for file in self._files if file)
        try:
            context.load_cert_chain(*self._files, password=lambda: "")  # never ask the console
        except ssl.SSLError as error:
            why = "not a PEM certificate with its own unencrypted key"
            raise SettingsError(f"cannot use {names}: {why}") from error
        except OSError as error:
            raise SettingsError(f"cannot read {names}: {error.strerror}") from error
        return context

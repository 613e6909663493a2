"""A certificate for 127.0.0.1, made on the spot."""

import ssl
import subprocess

from tests.support.process import program


def make(folder, name="first", key_type="ed25519"):
    """The settings for a server, and a context that trusts it."""
    chain, key = folder / "cert.pem", folder / "key.pem"
    command = f"req -x509 -newkey {key_type} -nodes -days 2 -addext subjectAltName=IP:127.0.0.1"
    files = ["-subj", f"/CN={name}", "-out", chain, "-keyout", key]
    subprocess.run([program("openssl"), *command.split(), *files], check=True, capture_output=True)
    return {"tls_cert": chain, "tls_key": key}, ssl.create_default_context(cafile=chain)

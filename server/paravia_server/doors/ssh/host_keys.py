"""The server's SSH host keys, which are kept in the data folder."""

from pathlib import Path

import asyncssh

from paravia_server.settings import SettingsError

# By OpenSSH's name for each type: the algorithm, and its options. Older clients lack the first.
KEY_TYPES: dict[str, tuple[str, dict[str, int]]] = {
    "ed25519": ("ssh-ed25519", {}),
    "ecdsa": ("ecdsa-sha2-nistp256", {}),
    "rsa": ("ssh-rsa", {"key_size": 3072}),
}


def host_key(folder: Path, key_type: str) -> asyncssh.SSHKey:
    """Return the folder's key of this type, making it on first use. Raise SettingsError if bad."""
    file = folder / f"ssh_host_{key_type}_key"
    try:
        if not file.exists():
            algorithm, options = KEY_TYPES[key_type]
            key = asyncssh.generate_private_key(algorithm, comment=None, **options)
            unfinished = file.with_suffix(".new")
            unfinished.touch(mode=0o600)
            unfinished.write_bytes(key.export_private_key())
            unfinished.rename(file)
        # Testing the primes of our own key would slow every start.
        return asyncssh.read_private_key(file, unsafe_skip_rsa_key_validation=True)
    except (OSError, asyncssh.KeyImportError) as error:
        raise SettingsError(f"cannot use the host key {file}: {error}") from error

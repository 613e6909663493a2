"""Reading the line that `key add` is given."""

import base64

import asyncssh
import pytest
from asyncssh.packet import MPInt, String

from paravia_server.hall import DeniedError
from paravia_server.hall.accounts.credentials import fingerprint, public_key
from tests.support.process import program
from tests.support.ssh import new_key, run


def generated(kind):
    return asyncssh.generate_private_key(kind).export_public_key().decode().strip()


def line_of(kind, *fields):
    return f"{kind} {base64.b64encode(String(kind) + b''.join(fields)).decode()}"


def on_a_security_key(line, kind):
    """Return the line that the same key has when a FIDO device holds it."""
    plain, encoded = line.split()
    return line_of(kind, base64.b64decode(encoded).removeprefix(String(plain)), String("ssh:"))


@pytest.mark.parametrize(
    ("kind", "device"),
    [
        ("ssh-ed25519", None),
        ("ssh-rsa", None),
        ("ecdsa-sha2-nistp256", None),
        ("ecdsa-sha2-nistp384", None),
        ("ecdsa-sha2-nistp521", None),
        ("ssh-ed25519", "sk-ssh-ed25519@openssh.com"),
        ("ecdsa-sha2-nistp256", "sk-ecdsa-sha2-nistp256@openssh.com"),
    ],
)
async def test_a_key_has_the_fingerprint_that_openssh_prints(kind, device):
    line = on_a_security_key(generated(kind), device) if device else generated(kind)
    _, printed = await run(program("ssh-keygen"), "-l", "-f", "-", typed=line)
    for pasted in (line, f"  {line}  Zoë's laptop "):
        assert public_key(pasted) == base64.b64decode(line.split()[1])
        assert fingerprint(public_key(pasted)) == printed.split()[1]


async def test_anything_else_is_denied(tmp_path):
    private, good = await new_key(tmp_path)
    for bad in (
        "",
        "ssh-ed25519",
        "ssh-ed25519 é",
        good[:60],
        good.replace("ssh-ed25519", "ssh-rsa"),
        private.read_text(),
        generated("ssh-ed448"),
        line_of("ssh-ed25519", String("short")),
        line_of("ssh-rsa", MPInt(-3), MPInt(-5)),
        line_of("ssh-rsa", MPInt(0), MPInt(0)),
        line_of("ecdsa-sha2-nistp256", String("nistp256"), String(b"\x04" + bytes(64))),
        line_of("ecdsa-sha2-nistp256", String("unknown"), String("")),
    ):
        with pytest.raises(DeniedError) as denied:
            public_key(bad)
        assert denied.value.code == "bad_key"

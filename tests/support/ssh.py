"""OpenSSH's own client, kept apart from whatever the machine's user has set up."""

import asyncio

from tests.support.process import program

OPTIONS = ("UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "LogLevel=ERROR")
OPTIONS += ("IdentityAgent=none", "IdentitiesOnly=yes", "IdentityFile=none")


def ssh(port, name, *options):
    settings = (word for option in OPTIONS for word in ("-o", option))
    return [
        program("ssh"),
        "-F",
        "/dev/null",
        *options,
        *settings,
        "-p",
        str(port),
        f"{name}@127.0.0.1",
    ]


async def run(*command, typed=""):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *map(str, command),
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,
    )
    output, _ = await asyncio.wait_for(process.communicate(typed.encode()), 20)
    return process.returncode, output.decode()


async def new_key(folder, kind="ed25519"):
    """The private key's file, and the public key's line."""
    file = folder / kind
    await run(program("ssh-keygen"), "-q", "-t", kind, "-N", "", "-C", "a; comment", "-f", file)
    return file, file.with_suffix(".pub").read_text().strip()

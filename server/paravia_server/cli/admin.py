"""`paravia admin`, which manages a running or a stopped server."""

import asyncio
from collections.abc import Sequence

import click

from paravia_server.app import admin_socket, maintenance
from paravia_server.app.flags import with_settings
from paravia_server.hall.operator import Operator
from paravia_server.settings import Settings
from paravia_server.store.folder import DATABASE
from paravia_server.store.inspection import inspect

# Each act, with its arguments and what it does. The operator's method has the same name.
ACTS = {
    "status": ("", "counts, backups, alerts, sign-up and the message of the day"),
    "who": ("", "who is logged in, and from where"),
    "tables": ("", "unfinished tables, private and damaged ones too"),
    "nights": ("", "nights, with their organisers and next dates"),
    "announce": ("TEXT", "tell everyone who is connected"),
    "motd": ("[TEXT]", "set the message of the day, or clear it"),
    "kick": ("NAME", "close someone's connection"),
    "ban": ("NAME|NETWORK", "keep out a name, an address or a network"),
    "unban": ("NAME|NETWORK", "lift a ban"),
    "bans": ("", "list the bans"),
    "reset-password": ("NAME", "print a new password, and revoke every other way in"),
    "delete-account": ("NAME", "resign its games, and delete it with its results"),
    "end-game": ("CODE", "finish a game as it stands, or clear a lobby"),
    "organiser": ("CODE NAME", "hand a night to one of its members"),
    "sign-up": ("open|closed|invited WORD", "who may make an account"),
    "channel": ("CODE URL|off", "send a night's or a table's news to an Apprise URL"),
    "test-alert": ("NAME|CODE|ADDRESS", "send a test to a player, a channel or a mail address"),
}
TWO_ARGUMENTS = ("sign-up", "channel", "organiser")
NEED_A_SERVER = ("who", "announce", "kick")
_HELP = "\n".join(f"{f'{act} {usage}':34}{about}" for act, (usage, about) in ACTS.items())


@click.command(help=f"Manage a server, running or stopped.\n\n\b\n{_HELP}")
@click.argument("act", type=click.Choice(list(ACTS)), metavar="ACT")
@click.argument("words", nargs=-1)
@with_settings()
def admin(settings: Settings, act: str, words: Sequence[str]) -> None:
    usage, method = ACTS[act][0], act.replace("-", "_")
    if not usage.startswith("[") and bool(words) != bool(usage):
        raise click.UsageError(f"write it as: paravia admin {act} {usage}")
    arguments = [" ".join(words)] if usage else []
    if act in TWO_ARGUMENTS:
        arguments = [words[0], " ".join(words[1:])]
    try:
        reply = admin_socket.ask(settings.data, method, arguments)
    except OSError as error:
        raise click.ClickException(
            f"cannot reach the server in {settings.data}: {error}"
        ) from error
    if reply is None:
        if act in NEED_A_SERVER:
            raise click.ClickException(f"no server is running on {settings.data}")
        inspect(settings.data / DATABASE)  # or a mistyped folder would become a new one
    done, lines = reply or asyncio.run(_perform_on_database(settings, method, arguments))
    if not done:
        raise click.ClickException(" ".join(lines))
    if act == "status":
        click.echo(f"server: {'running' if reply else 'stopped'}")
    for line in lines:
        click.echo(line)


async def _perform_on_database(
    settings: Settings, act: str, arguments: Sequence[str]
) -> admin_socket.ActResult:
    async with maintenance.opened(settings) as (hall, store):
        return await admin_socket.perform(Operator(hall, store), act, arguments)

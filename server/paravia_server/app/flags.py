"""The command-line flags that stand for settings."""

import os
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from paravia_server import settings
from paravia_server.store import StoreError

Function = Callable[..., None]


def with_settings(names: Iterable[str] = ("data",)) -> Callable[[Function], Function]:
    """Give a command these flags and --config, and pass it the settings that result.

    A wrong setting, or a folder or file that cannot be used, ends the command with one line.
    """
    names = tuple(names)

    def decorate(function: Function) -> Function:
        @wraps(function)
        def command(config: Path | None, **arguments: Any) -> None:
            flags = {name: arguments.pop(name) for name in names}
            try:
                function(settings.load(flags, os.environ, config), **arguments)
            except (settings.SettingsError, StoreError) as error:
                raise click.ClickException(str(error)) from error
            except OSError as error:
                if error.filename is None:
                    raise
                message = f"cannot use {error.filename}: {error.strerror}"
                raise click.ClickException(message) from error

        flagged: Function = command
        for name in reversed(names):
            flagged = _flag(name)(flagged)
        return click.option(
            "--config",
            envvar="PARAVIA_CONFIG",
            type=click.Path(path_type=Path),
            metavar="FILE",
            help="a TOML file of settings",
        )(flagged)

    return decorate


def _flag(name: str) -> Callable[[Function], Function]:
    entry, flag = settings.SETTINGS[name], name.replace("_", "-")
    kind, about = entry.metadata["kind"], entry.metadata["about"]
    if kind is bool:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=about)
    default = "" if entry.default in (None, "") else f"  [default: {entry.default}]"
    metavar = {int: "N", Path: "PATH"}.get(kind, "TEXT")
    return click.option(f"--{flag}", metavar=metavar, help=about + default)

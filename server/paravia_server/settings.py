"""The server's settings.

Each is a flag, a PARAVIA_* variable and a TOML key. A flag overrides a variable, and a variable
overrides the file.
"""

import difflib
import json
import os
import re
import stat
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import Field, dataclass, field, fields
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, Final, Literal, TypeVar

import click
import platformdirs

from paravia_protocol.text import is_plain, quoted

T = TypeVar("T")
PREFIX = "PARAVIA_"
LARGEST_FILE = 64 * 1024
LAST_PORT = 65535
OFF: Final = "off"
Port = int | Literal["off"] | None
PARTY_PORTS = {"ssh": 2222, "web": 8080}
_URL = r"(https?://[^/?#\s]+(/[^?#\s]*)?)?", "an address like https://games.example.org"
_NTFY = (
    r"(https?://([^/?#@\s]+@)?[^/?#@\s]+/?)?",
    "a server's address like https://ntfy.example.org",
)
_MAIL = r"(mailtos?://\S+)?", "an Apprise mail URL like mailtos://USER:PASSWORD@example.org"
_HOSTS = (
    r"((https?://)?[A-Za-z\d.-]+(:\d+)?/?([, ]+|$))*",
    "host names like push.example.org, with commas between",
)


class SettingsError(Exception):
    """A setting is wrong. The message says which one, and where it came from."""


def setting(default: T, about: str, *, kind: type | None = None, **limits: Any) -> T:
    """Declare a field of Settings, with `about` as its help.

    `limits` are `least` and `most` for a number, `choices` for a word, or a `pattern` for text.
    The value of a `secret` one is never repeated.
    """
    metadata = {"about": about, "kind": kind or type(default), **limits}
    return field(default=default, repr=not limits.get("secret"), metadata=metadata)


def _default_folder() -> Path:
    try:
        return platformdirs.user_data_path("paravia", appauthor=False)
    except RuntimeError:  # a service's user may have no home
        return Path("paravia-data")


def _port(door: str, default: int | None = None) -> Port:
    return setting(
        default, f"the port for {door}, or off", kind=int, most=LAST_PORT, may_be_off=True
    )


@dataclass(frozen=True)
class Settings:
    host: str = setting("", "the address to listen on; all of them if empty")
    port: Port = _port("telnet", 2323)
    data: Path = setting(_default_folder(), "the data folder", kind=Path)
    public_host: str = setting("", "the name that friends reach this machine by, for invitations")

    party: bool = setting(
        False, f"also open SSH on {PARTY_PORTS['ssh']} and the browser on {PARTY_PORTS['web']}"
    )
    ssh_port: Port = _port("SSH")
    web_port: Port = _port("the browser")
    tls_port: Port = _port("telnet over TLS")
    bot_port: Port = _port("bots")
    tls_cert: Path | None = setting(None, "the certificate chain, in PEM", kind=Path)
    tls_key: Path | None = setting(None, "its key, if that is in another file", kind=Path)
    web_tls: bool = setting(False, "serve the browser with that certificate")
    bot_tls: bool = setting(False, "serve bots with that certificate")
    public_url: str = setting("", "where browsers reach this server, for links", pattern=_URL)
    trust_proxy: bool = setting(False, "believe the X-Forwarded headers of a reverse proxy")

    alerts_ntfy: str = setting(
        "", "the URL of an ntfy server, for alerts to phones", pattern=_NTFY, secret=True
    )
    alerts_email: str = setting(
        "", "an Apprise mail URL, for alerts by mail", pattern=_MAIL, secret=True
    )
    alerts_push: bool = setting(False, "send alerts to browsers by Web Push; this needs HTTPS")
    alerts_push_hosts: str = setting(
        "", "push services to allow besides those of the usual browsers", pattern=_HOSTS
    )

    reveal_seconds: int = setting(
        8, "the most that telling a reckoning beat by beat takes; 0 tells it at once", most=30
    )

    metrics_port: Port = _port("Prometheus metrics and /healthz")
    metrics_host: str = setting("127.0.0.1", "the address for those")
    log_format: str = setting("text", "text or json", choices=("text", "json"))
    daily_backups: int = setting(7, "back up every day, and keep so many; 0 for never")

    # Limits. All are well above what a party of 30 behind one router needs.
    max_connections: int = setting(12_000, "connections in all; 0 for no limit")
    max_per_address: int = setting(
        200, "connections from one address; 0 lifts every limit by address"
    )
    login_seconds: int = setting(300, "to log in, or to begin watching", least=1)
    failed_logins_per_address: int = setting(120, "in an hour; 0 for no limit")
    failed_logins_per_name: int = setting(10, "in an hour, before tries are slowed; 0 for never")
    sign_ups_per_address: int = setting(100, "in an hour; 0 for no limit")
    password_hashes: int = setting(200, "being worked out or waiting", least=1)
    line_length: int = setting(1000, "characters in a typed line", least=200, most=10_000)
    commands_per_second: int = setting(30, "from one player; 0 lifts this limit and chat's")
    chat_per_second: int = setting(2, "remarks by one player; 0 for no limit")
    orders_per_turn: int = setting(
        200,
        "beyond which only an order that ends a phase is taken, and none is taken back",
        least=20,
    )
    devices_per_player: int = setting(5, "connections of one account", least=1)
    sleep_seconds: int = setting(900, "for which someone whose line is lost still counts as here")
    tables_per_player: int = setting(50, "unfinished ones", least=1)
    tables_per_day: int = setting(200, "that one player opens; 0 for no limit")
    nights_per_player: int = setting(10, "that one belongs to", least=1)
    outbox_bytes: int = setting(262_144, "unread output before disconnecting", least=16_384)

    @property
    def doors(self) -> dict[str, int]:
        """Return the port of each door that is to open."""
        asked = {
            "telnet": self.port,
            "ssh": self.ssh_port,
            "web": self.web_port,
            "tls": self.tls_port,
            "bot": self.bot_port,
        }
        usual = PARTY_PORTS if self.party else {}
        ports = {door: usual.get(door) if port is None else port for door, port in asked.items()}
        return {door: port for door, port in ports.items() if isinstance(port, int)}


SETTINGS: dict[str, Field[Any]] = {entry.name: entry for entry in fields(Settings)}


def load(flags: Mapping[str, object], environ: Mapping[str, str], file: Path | None) -> Settings:
    """Return the settings from all three sources, or raise SettingsError if one is wrong."""
    values = {} if file is None else _from_file(file)
    for name in SETTINGS:
        variable = PREFIX + name.upper()
        if environ.get(variable, "").strip():
            values[name] = _read(name, environ[variable], variable)
        if flags.get(name) is not None:
            values[name] = _read(name, flags[name], "--" + name.replace("_", "-"))
    return Settings(**values)


def unknown_variables(environ: Iterable[str]) -> list[str]:
    """Return a warning for each PARAVIA_* variable that is not a setting.

    These are not errors, because container platforms define such names for their own use.
    """
    known = [PREFIX + name.upper() for name in (*SETTINGS, "config")]
    unknown = (name for name in environ if name.startswith(PREFIX) and name not in known)
    return [f"{quoted(name, 40)} is not a setting; {_nearest(name, known)}" for name in unknown]


def exposed_passwords(file: Path) -> list[str]:
    """Return a warning for each password in a settings file that every user can read."""
    if os.name != "posix" or not file.is_file() or not file.stat().st_mode & stat.S_IROTH:
        return []
    return [
        f"{file} is readable by all, and holds the login of {name}; give the file to the "
        "server's user or group, and run chmod o-r on it"
        for name, value in _from_file(file).items()
        if SETTINGS[name].metadata.get("secret") and re.search("[@?]", value)  # it has a login
    ]


def _from_file(file: Path) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, raw in _parse(file).items():
        name = key.strip().lower().replace("-", "_")
        if isinstance(raw, dict):
            raise SettingsError(f"{file}: remove the heading {quoted(key)}; there are no sections")
        if name not in SETTINGS:
            raise SettingsError(
                f"{file}: {quoted(key)} is not a setting; {_nearest(name, SETTINGS)}"
            )
        if name in values:
            raise SettingsError(f"{file}: {name} is set twice")
        value = _read(name, raw, f"{file}: {key}")
        # A path in a file starts from that file, wherever the server is started.
        values[name] = file.parent / value if isinstance(value, Path) else value
    return values


def _parse(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            raw = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(f"cannot read {file}: {error.strerror}") from error
    if len(raw) > LARGEST_FILE:
        raise SettingsError(f"{file} is over {LARGEST_FILE // 1024} KiB: is it the right file?")
    try:
        return tomllib.loads(TextIOWrapper(BytesIO(raw), json.detect_encoding(raw)).read())
    except UnicodeDecodeError as error:
        raise SettingsError(f"{file} is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        advice = "text needs quotes, and a Windows path 'single' ones"
        raise SettingsError(f"{file} is not valid TOML: {error}; {advice}") from error


def _read(name: str, raw: object, source: str) -> Any:
    """Return the raw value as the setting's type, or raise SettingsError naming its source."""
    about = SETTINGS[name].metadata
    text = str(raw).strip()
    if about["kind"] is int:
        least, most = about.get("least", 0), about.get("most", 10**9)
        with suppress(click.BadParameter):
            return click.IntRange(least, most)(text)
        wanted = f"a whole number from {least} to {most}"
        if about.get("may_be_off"):
            if text.lower() in (OFF, "false", "no", "none"):
                return OFF
            wanted += ', or "off"'
    elif about["kind"] is bool:
        with suppress(click.BadParameter):
            return click.BOOL(text)
        wanted = "true or false"
    elif "choices" in about:
        if text.lower() in about["choices"]:
            return text.lower()
        wanted = " or ".join(about["choices"])
    elif not isinstance(raw, str) or not all(map(is_plain, text)):
        wanted = "one line of text (in 'single' quotes if it holds a backslash)"
    elif "pattern" in about and not re.fullmatch(about["pattern"][0], text):
        wanted = about["pattern"][1]
    elif about["kind"] is not Path:
        return text
    elif text:
        with suppress(RuntimeError):
            return Path(text).expanduser()
        wanted = "a path whose ~ stands for a home folder that exists"
    else:
        wanted = "a path"
    given = "" if about.get("secret") else f", not {quoted(text)}"
    raise SettingsError(f"{source} must be {wanted}{given}")


def _nearest(name: str, known: Iterable[str]) -> str:
    return f"the nearest is {difflib.get_close_matches(name, list(known), 1, 0)[0]}"

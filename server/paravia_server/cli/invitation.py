"""What the host is told at the start: how friends connect, and where the data is."""

import socket
from collections.abc import Mapping
from ipaddress import ip_address

import ifaddr

from paravia_server.settings import Settings


def address(host: str) -> tuple[str, str]:
    """The address to give to friends, and how far it reaches. It asks nothing of the network."""
    if host in ("", "0.0.0.0", "::"):
        own = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
        useful = [a for a in own if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]
        # A home network's address before a container bridge's.
        host = min(
            useful, key=lambda a: (not ip_address(a).is_global, a.startswith("172.")), default=""
        )
        host = host or socket.gethostname()
    try:
        parsed = ip_address(host)
    except ValueError:
        return host, "machine" if host == "localhost" else "world"
    return host, "machine" if parsed.is_loopback else "world" if parsed.is_global else "network"


def ways_in(settings: Settings, ports: Mapping[str, int]) -> list[str]:
    host, _ = address(settings.public_host or settings.host)
    return [f"telnet {host} {ports['telnet']}"]


def invitation(settings: Settings, ports: Mapping[str, int]) -> list[str]:
    _, reach = address(settings.public_host or settings.host)
    ways = [f"    {way}" for way in ways_in(settings, ports)]
    lines = ["Paravia is open. Friends connect with:", "", *ways, ""]
    if reach == "machine":
        lines.append("That address is good for this machine only.")
    if reach == "network":
        forward = ", ".join(map(str, ports.values()))
        lines.append(
            f"That address is good for this network only. Beyond it, forward port {forward}."
        )
    return [
        *lines,
        f"The data is in {settings.data.absolute()}",
        "Ctrl-C stops it; no game is lost.",
    ]

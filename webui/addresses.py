"""Where other devices reach this machine."""

import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import dataclass, field

import ifaddr

# By an adapter's name, or its description on Windows. A tunnel often takes the default route.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier"
    r"|nordlynx|anyconnect|pangp|fortinet|hamachi|warp",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|lx[cd]br|cni)|docker|podman|vbox|virtual|vmnet|vmware|hyper-v",
    re.IGNORECASE,
)
_ELSEWHERE = "192.0.2.1", 9  # reserved for documentation, so only a default route leads there


@dataclass
class Addresses:
    """Known once the server listens, and renewed when the network changes."""

    page: str = ""
    secure: str = ""
    hosts: list[str] = field(default_factory=list)  # the first is that of the other two
    ports: tuple[int, int] = 0, 0  # theirs

    def move(self, hosts: list[str]) -> None:
        self.page, self.secure = self._urls(hosts[0])
        self.hosts = hosts

    def at(self, host: str) -> "Addresses":
        hosts = self.hosts
        return Addresses(*self._urls(host), hosts, self.ports) if host in hosts else self

    def _urls(self, host: str) -> tuple[str, str]:
        return f"http://{host}:{self.ports[0]}", f"https://{host}:{self.ports[1]}"


def adapters() -> dict[str, str]:
    """Each IPv4 address of this machine, with its adapter's name."""
    return {"127.0.0.1": ""} | {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def local_addresses() -> list[str]:
    """The likeliest to be on the tablet's network first."""
    names, routed = adapters(), _default_route()

    def rank(address: str) -> tuple[bool | str, ...]:
        known = ipaddress.ip_address(address)
        return (
            known.is_loopback or known.is_link_local,
            bool(_TUNNEL.search(names[address])),
            address != routed,
            bool(_VIRTUAL.search(names[address])),
            not address.startswith("192.168."),
            address,
        )

    return sorted(names, key=rank)


def _default_route() -> str | None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)  # this looks the route up, and sends nothing
        return str(probe.getsockname()[0])
    return None

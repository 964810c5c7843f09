"""This machine's networks, and the addresses and invitations that people type."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import NamedTuple

import ifaddr

from net.messages import Refusal
from net.names import CODE_LENGTH
from net.wire import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# The likeliest home network first.
_HOME_RANGES = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_LOCAL_RANGES = [*_HOME_RANGES, IPv4Network("127.0.0.0/8"), IPv4Network("169.254.0.0/16")]
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|virbr|lx[cd]|cni|podman|vmnet|vbox|tun|tap|utun|wg|zt|ppp|ipsec|ham)"
    r"|vpn|virtual|vmware|tailscale|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)
_INVITATION = re.compile(r"(?P<host>[\w.-]+)(?::(?P<port>[0-9]{1,5}))?(?:/(?P<code>[A-Za-z]{4})?)?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Invitation(NamedTuple):
    """A code, an address, or both."""

    address: Address | None
    code: str | None

    @classmethod
    def parse(cls, text: str) -> "Invitation":
        text = "".join(text.split())
        if len(text) == CODE_LENGTH and text.isascii() and text.isalpha():
            return cls(None, text.upper())
        parts = _INVITATION.fullmatch(text)
        port = int(parts["port"] or DEFAULT_PORT) if parts else 0
        if not parts or not 0 < port < 65536:
            raise Refusal(
                "badAddress", "Give a four-letter code, or an address such as 192.168.1.20:47600/KQZT."
            )
        return cls(Address(parts["host"], port), parts["code"] and parts["code"].upper())


class Interface(NamedTuple):
    name: str
    address: IPv4Interface


def interfaces(bind: str = EVERYWHERE) -> list[Interface]:
    """The IPv4 interfaces that `--bind` allows."""
    found = [
        Interface(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    if bind == EVERYWHERE:
        return found
    around = [each for each in found if IPv4Address(bind) in each.address.network]
    around.sort(key=lambda each: str(each.address.ip) != bind)
    return [Interface(name, IPv4Interface((bind, address.network.prefixlen))) for name, address in around[:1]]


def best_for_friends(candidates: Iterable[Interface]) -> str:
    """The address on the local network, rather than a VPN's or a container bridge's."""

    def unlikeliness(interface: Interface) -> tuple[bool, bool, bool, list[bool]]:
        ip = interface.address.ip
        virtual = bool(_VIRTUAL.search(interface.name)) or interface.address.network.prefixlen == 32
        return ip.is_loopback, ip.is_link_local, virtual, [ip not in net for net in _HOME_RANGES]

    best = min(candidates, key=unlikeliness, default=None)
    return str(best.address.ip) if best else LOOPBACK


def is_admitted(address: str, also: Iterable[IPv4Network] = ()) -> bool:
    """Whether a peer is in a private range, on one of our own subnets, or in `also`."""
    ip = IPv4Address(address)
    return any(ip in net for net in (*_LOCAL_RANGES, *also)) or any(
        ip in interface.address.network for interface in interfaces()
    )

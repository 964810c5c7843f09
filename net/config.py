"""How a host is set up."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network
from pathlib import Path

from net.discovery import Network


@dataclass(frozen=True)
class HostConfig:
    data: Path
    network: Network = field(default_factory=Network)
    port: int | None = None
    solo: bool = False  # loopback only, and no discovery
    allow: tuple[IPv4Network, ...] = ()
    resume: str | None = None  # the id of the saved host to take up, if the data directory has several

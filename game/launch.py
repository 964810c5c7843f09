"""What the command line hands to the window."""

from dataclasses import dataclass
from typing import Literal

from game.folders import Folders
from net.config import HostConfig
from net.host_process import Catalogue


@dataclass(frozen=True)
class Launch:
    folders: Folders
    host: HostConfig
    catalogue: Catalogue
    name: str | None = None
    command: Literal["home", "host", "join", "edit"] = "home"
    target: str | None = None  # the game, the invitation or the file

"""Where Parlour's own files and the user's files are."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
SHIPPED_LEVELS = ROOT / "levels"


@dataclass(frozen=True)
class Folders:
    """The folders that `--data`, `--levels` and `--games` chose."""

    data: Path
    extra_levels: Path | None = None
    extra_games: Path | None = None

    @property
    def level_roots(self) -> list[Path]:
        """Where levels are found. Of two with one name, the earlier root's wins."""
        return [root for root in (self.extra_levels, self.data / "levels", SHIPPED_LEVELS) if root]

    @property
    def game_roots(self) -> list[Path]:
        return [root for root in (self.extra_games, self.data / "games") if root]

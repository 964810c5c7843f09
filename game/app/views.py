"""Where each game's view and the level editor are. They are imported when first shown."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from game.app.contract import GameView, Screen, Shell
from net.events import GameInfo

# Game name: (title in the settings, "module:class").
VIEWS: dict[str, tuple[str, str]] = {
    "vault": ("Vault", "game.vault.view.view:VaultView"),
    "ten": ("Jeu du 10", "game.ten.view.screen:TenView"),
    "ricochet": ("Ricochet", "game.ricochet.view.screen:RicochetView"),
}
# For games whose screens arrive as UI configs.
PAGED_VIEW = "game.app.paged_view:PagedView"
EDITOR = "game.vault.editor.screen:Editor"


def load(place: str) -> Any:
    modules = len(sys.modules)
    loaded = resolve_name(place)
    if len(sys.modules) > modules:
        # Modules last, and each full collection that scanned them would cost a frame or two.
        gc.freeze()
    return loaded


def view_class(game: GameInfo) -> type[GameView] | None:
    """None if this window cannot show the game."""
    place = VIEWS[game.name][1] if game.name in VIEWS else PAGED_VIEW if game.paged else ""
    return load(place) if place else None


def editor_class() -> Callable[[Shell, Path | None], Screen]:
    editor: Callable[[Shell, Path | None], Screen] = load(EDITOR)
    return editor

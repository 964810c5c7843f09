"""Tilted widgets as pictures. Turning one is the slowest thing that a page does, so they are kept long."""

from collections.abc import Callable, Hashable

from pygame import Surface, Vector2

from game.ui import sprites
from game.ui.box import Box
from game.ui.cache import Cache, weight
from game.ui.ui import Ui


class TiltedPictures:
    """The window's own cache forgets one phase's pictures during the next, and they come back each round."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._cache = Cache()
        self._scale = ui.scale

    def trim(self) -> None:
        """Call it between frames."""
        if self._scale != self._ui.scale:
            self._scale = self._ui.scale
            self._cache.clear()
        self._cache.budget = self._ui.cache.budget // 2
        self._cache.trim()

    def draw(self, key: Hashable, box: Box, draw: Callable[[Box], None], angle: float, zoom: float) -> None:
        """The key names all that `draw` shows."""
        ui, look = self._ui, (key, box.w, box.h, angle, zoom)
        if (kept := self._cache.get(look)) is None:
            kept = _turned(ui.bake(key, (box.w, box.h), draw), angle, zoom)
            self._cache.put(look, kept, weight(kept[0]))
        picture, shift = kept
        ui.image(picture, (box.cx + shift.x / ui.scale, box.cy + shift.y / ui.scale))


def _turned(flat: Surface, angle: float, zoom: float) -> tuple[Surface, Vector2]:
    """Leaves out the clear margins. Returns the rest, and how far its centre is from the whole's."""
    inked = flat.get_bounding_rect()
    shift = Vector2(inked.topleft) + (Vector2(inked.size) - flat.size) / 2
    return sprites.turned(flat.subsurface(inked), angle, zoom), shift.rotate(angle) * zoom

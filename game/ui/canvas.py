"""Turns each frame's list of strokes into pixels, repainting only where it differs from the last."""

from itertools import zip_longest
from operator import itemgetter

import pygame
from pygame import Rect, Surface

# Source, the target's x, y, width and height, the source's x and y, and opacity up to 255. A source is
# a surface, which must never change afterwards, or a colour.
Stroke = tuple[Surface | str, int, int, int, int, int, int, int]

# As an opacity: multiply by the colour, which dims a whole 4K screen six times faster than blending.
MULTIPLY = -1
_MAX_PATCHES = 64
_WORTH_SKIPPING = 60_000  # pixels


class Canvas:
    def __init__(self) -> None:
        self._shown: list[Stroke] | None = None
        self._unpainted: list[Rect] = []
        # The picture as it was before a dialog dimmed it, and its strokes.
        self._undimmed = Surface((0, 0))
        self._undimmed_strokes: list[Stroke] | None = None

    def forget(self) -> None:
        """The target's pixels are no longer the last frame's."""
        self._shown, self._unpainted = None, []

    def spread(self, target: Surface, strokes: list[Stroke]) -> None:
        """Starts on a target that nobody sees yet: each of the next two `show`s paints half of it."""
        w, h = target.size
        self._shown, self._unpainted = strokes, [Rect(0, 0, w, h // 2), Rect(0, h // 2, w, h - h // 2)]

    def show(self, target: Surface, strokes: list[Stroke]) -> list[Rect]:
        """Returns the patches that were repainted."""
        shown, self._shown = self._shown, strokes
        whole = [target.get_rect()]
        if shown is None:
            self._undimmed_strokes = None
            return _paint_patches(target, strokes, whole)
        if self._unpainted:
            return _paint_patches(target, strokes, [*_patches(shown, strokes), self._unpainted.pop()])
        if shown == strokes:
            return []
        was_dimmed, dimmed = _dimming(shown), _dimming(strokes)
        if dimmed is not None and was_dimmed is None:
            self._keep_undimmed(target, shown, strokes[:dimmed])
            paint(target, strokes[dimmed:])
            return whole
        if dimmed is None and was_dimmed is not None and (kept := self._undimmed_strokes) is not None:
            self._undimmed_strokes = None
            target.blit(self._undimmed)
            _paint_patches(target, strokes, _patches(kept, strokes))
            return whole
        return _paint_patches(target, strokes, _patches(shown, strokes))

    def _keep_undimmed(self, target: Surface, shown: list[Stroke], under: list[Stroke]) -> None:
        _paint_patches(target, under, _patches(shown, under))
        if self._undimmed.size != target.size:
            self._undimmed = Surface(target.size, 0, target)
        self._undimmed.blit(target)
        self._undimmed_strokes = under


def _dimming(strokes: list[Stroke]) -> int | None:
    opacities = list(map(itemgetter(7), strokes))
    return opacities.index(MULTIPLY) if MULTIPLY in opacities else None


def _paint_patches(target: Surface, strokes: list[Stroke], patches: list[Rect]) -> list[Rect]:
    areas = [Rect(stroke[1:5]) for stroke in strokes]
    for patch in patches:
        _repaint(target, patch, strokes, areas)
    target.set_clip(None)
    return patches


def _repaint(target: Surface, patch: Rect, strokes: list[Stroke], areas: list[Rect]) -> None:
    """Skips what lies under an opaque stroke that hides the patch, or much of it, as a dialog does."""
    touching = patch.collidelistall(areas)
    size = patch.w * patch.h
    enough = min(size, max(size // 6, _WORTH_SKIPPING))
    for place in range(len(touching) - 1, 0, -1):
        stroke = strokes[touching[place]]
        if stroke[3] * stroke[4] >= enough and _opaque(stroke):
            hidden = patch.clip(areas[touching[place]])
            if hidden.w * hidden.h >= enough:
                for rest in _around(hidden, patch):
                    _repaint(target, rest, strokes, areas)
                patch, touching = hidden, touching[place:]
                break
    target.set_clip(patch)
    paint(target, [strokes[index] for index in touching])


def _around(hole: Rect, whole: Rect) -> list[Rect]:
    sides = (
        Rect(whole.x, whole.y, whole.w, hole.y - whole.y),
        Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom),
        Rect(whole.x, hole.y, hole.x - whole.x, hole.h),
        Rect(hole.right, hole.y, whole.right - hole.right, hole.h),
    )
    return [side for side in sides if side]


def paint(target: Surface, strokes: list[Stroke]) -> None:
    for source, x, y, w, h, source_x, source_y, opacity in strokes:
        if isinstance(source, Surface):
            if opacity == 255:
                target.blit(source, (x, y), (source_x, source_y, w, h))
            else:
                before = source.get_alpha()
                source.set_alpha(opacity)
                target.blit(source, (x, y), (source_x, source_y, w, h))
                source.set_alpha(before)
        elif opacity == MULTIPLY:
            target.fill(source, (x, y, w, h), pygame.BLEND_RGB_MULT)
        elif opacity == 255 and len(source) == 7:
            target.fill(source, (x, y, w, h))
        else:
            _blend(target, source, opacity, target.get_clip().clip(x, y, w, h))


def _blend(target: Surface, source: str, opacity: int, area: Rect) -> None:
    colour = pygame.Color(source)
    colour.a = colour.a * opacity // 255
    band = Surface((area.w, min(area.h, 32)), pygame.SRCALPHA)
    band.fill(colour)
    for y in range(area.top, area.bottom, 32):
        target.blit(band, (area.x, y), (0, 0, area.w, area.bottom - y))


def _opaque(stroke: Stroke) -> bool:
    source = stroke[0]
    solid = not source.get_masks()[3] if isinstance(source, Surface) else len(source) == 7
    return solid and stroke[7] == 255


def _changed(before: list[Stroke], after: list[Stroke]) -> set[Stroke]:
    changed = set(before) ^ set(after)
    kept_before = [stroke for stroke in before if stroke not in changed]
    kept_after = [stroke for stroke in after if stroke not in changed]
    if kept_before != kept_after:
        for old, new in zip_longest(kept_before, kept_after):
            if old != new:
                changed.update(stroke for stroke in (old, new) if stroke)
    return changed


def _patches(before: list[Stroke], after: list[Stroke]) -> list[Rect]:
    patches: list[Rect] = []
    for stroke in _changed(before, after):
        patch = Rect(stroke[1:5])
        while (index := patch.collidelist(patches)) >= 0:
            patch.union_ip(patches.pop(index))
        patches.append(patch)
    return [patches[0].unionall(patches)] if len(patches) > _MAX_PATCHES else patches

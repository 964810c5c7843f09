"""Areas that scroll by wheel, bar, keys and focus, and lists that draw only the rows in view."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil

from game.ui import actions, theme
from game.ui.box import Box, BoxLike
from game.ui.fields import Fields

_BAR = 14
_WHEEL_STEP = 64
_PAGES = (actions.PAGE_UP, actions.PAGE_DOWN)
_LINES = (actions.UP, actions.DOWN)


@dataclass
class _Scroll:
    offset: float = 0
    limit: float = 0
    grab: float = 0
    glide: float = 0
    focus: str = ""
    revealed: object = None


class Scrolling(Fields):
    @contextmanager
    def scroll(
        self,
        id: str,
        box: BoxLike,
        length: float,
        *,
        sideways: bool = False,
        reveal: tuple[float, float] | None = None,
        follow_end: bool = False,
        focusable: bool = False,
        bar: str = theme.EDGE,
    ) -> Iterator[Box]:
        """Clips to the box and yields where content of this length lies.

        `reveal` is a span of the content to bring into view whenever it changes. Content without
        controls should be `focusable`, so that the arrows can scroll it.
        """
        box = Box(*box)
        axis = 0 if sideways else 1
        window = box[2 + axis]
        state = self.remember(("scroll", id), _Scroll)
        limit = max(0, length - window)
        if follow_end and limit != state.limit and state.offset >= state.limit - 1:
            state.offset, state.glide = limit, 0
        if reveal and reveal != state.revealed:
            state.offset, state.glide = min(reveal[0], max(state.offset, reveal[1] - window)), 0
        state.revealed, state.limit = reveal, limit
        if limit and focusable and self.control(id, box, ring=8).focused:
            at_end = (state.offset <= 0, state.offset >= limit)
            for line, step, stuck in zip(_LINES, (-48, 48), at_end, strict=True):
                if not stuck and self.pressed(line):
                    state.offset += step
        state.offset = max(0, min(limit, state.offset))
        offset = round(self.ease(("scroll", id), state.offset, state.glide) * self.scale) / self.scale
        bar_room = _BAR if limit else 0
        if sideways:
            content = Box(box.x - offset, box.y, length, box.h - bar_room)
        else:
            content = Box(box.x, box.y - offset, box.w - bar_room, length)
        outer, self._scroller = self._scroller, id
        first = len(self._new_controls)
        try:
            with self.clipped(box):
                yield content
        finally:
            self._scroller = outer
        if limit:
            self._follow_input(id, state, box, content, axis, first)
            self._scroll_bar(id, state, box, axis, offset, bar)

    def _follow_input(self, id: str, state: _Scroll, box: Box, content: Box, axis: int, first: int) -> None:
        window = box[2 + axis]
        focused = next((control for control in self._new_controls[first:] if control.id == self.focus), None)
        if focused and focused.id != state.focus and self.focus_visible:
            start = focused.box[axis] - content[axis]
            end = start + focused.box[2 + axis]
            state.offset, state.glide = min(start - 8, max(state.offset, end + 8 - window)), 0
            self._changed = True
        state.focus = self.focus
        right, up = self.wheel(box)
        if right or up:
            state.offset, state.glide = state.offset + ((0 if axis else right) - up) * _WHEEL_STEP, 0.12
        near = focused or self.focus == id or box.holds(self.mouse)
        if near and (page := self.which(_PAGES)) is not None:
            state.offset, state.glide = state.offset + (page * 2 - 1) * window * 0.9, 0
            if focused:
                self.set_focus("")
                self._refocus_in = id
        state.offset = max(0, min(state.limit, state.offset))

    def _scroll_bar(self, id: str, state: _Scroll, box: Box, axis: int, offset: float, colour: str) -> None:
        window = box[2 + axis]
        track = box.cut_right(_BAR - 4)[0] if axis else box.cut_bottom(_BAR - 4)[0]
        size = min(window - 1, max(32, window * window / (window + state.limit)))
        start = box[axis] + (window - size) * offset / state.limit
        touch = self.control(f"{id}/bar", track, focusable=False)
        if touch.down:
            grab = self.mouse[axis] - start
            state.grab = grab if 0 <= grab <= size else size / 2
        if touch.held:
            share = (self.mouse[axis] - state.grab - box[axis]) / (window - size)
            target = max(0, min(1, share)) * state.limit
            if target != state.offset:
                state.offset, state.glide = target, 0
                self.wake()
        thumb = (track.x + 2, start, 7, size) if axis else (start, track.y + 2, size, 7)
        self.rect(thumb, theme.GOLD if touch.hovered or touch.held else colour, 3.5)

    def rows(
        self,
        id: str,
        box: BoxLike,
        count: int,
        height: float = 52,
        gap: float = 6,
        *,
        columns: int = 1,
        reveal: int | None = None,
        focusable: bool = False,
        bar: str = theme.EDGE,
    ) -> Iterator[tuple[int, Box]]:
        """Yields the index and box of the items in view, however many there are. Loop to its end."""
        step, lines = height + gap, ceil(count / columns)
        span = None if reveal is None else (reveal // columns * step, reveal // columns * step + height)
        with self.scroll(id, box, lines * step - gap, reveal=span, focusable=focusable, bar=bar) as content:
            # One more line each way gives the focus somewhere to go.
            first = int((box[1] - content.y) // step) - 1
            for line in range(max(0, first), min(lines, first + ceil(box[3] / step) + 3)):
                cells = Box(content.x, content.y + line * step, content.w, height).columns(columns, gap)
                yield from zip(range(line * columns, count), cells, strict=False)

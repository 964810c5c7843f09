"""The map: it shows the draft, and turns the mouse, the keys and the gamepad into strokes."""

from functools import partial

from pygame import BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT, KMOD_SHIFT

from game.ui import actions, theme
from game.ui.box import Box, Point
from game.ui.interaction import Touch
from game.ui.ui import Ui
from game.vault.editor import edits, keys, marks, reshape
from game.vault.editor.draft import Draft
from game.vault.editor.edits import CannotEdit
from game.vault.editor.hand import TWO_ENDED, Hand, Tool
from game.vault.editor.lens import Lens
from game.vault.editor.review import Note
from game.vault.level import Direction, Level, Spot
from game.vault.view.board.picture import BoardPicture, Grid

MAP = "editor/map"
_RULER = 28
_RIM = 16
_DRAG = 5  # how far the right button may stray and still be a click
_EDGE_SCROLL = 9


class Canvas:
    def __init__(self, draft: Draft, hand: Hand) -> None:
        self.draft, self.hand = draft, hand
        self.lens = Lens()
        self.cursor: Spot = (draft.level.width // 2, draft.level.height // 2)
        self.pointing = False  # whether the cursor shows
        self._picture = BoardPicture(draft.level, stair_wires=True)
        self._held_by = ""  # "mouse" or "key" while one is down for the stroke
        self._grabbed: Point = (0, 0)
        self._panned = False
        self._wheel = 0.0

    def draw(self, ui: Ui, box: Box, notes: tuple[Note, ...], spotlight: Spot | None) -> None:
        level = self.draft.level
        view = Box(box.x + _RULER, box.y + _RULER, box.w - _RULER - _RIM, box.h - _RULER - _RIM)
        grid = self.lens.frame(ui, level, view)
        self.cursor = self._clamped(self.cursor)
        if self.hand.stroke and (self.hand.stroke.base is not level or not ui.active):
            self.hand.stroke = None
        touch = ui.control(MAP, box, "Map", default=True, ring=20)
        self._mouse(ui, touch, grid, view)
        self._keys(ui)
        if self.draft.level is not level:
            grid = self.lens.frame(ui, self.draft.level, view)

        stroke = self.hand.stroke
        shown = stroke.result if stroke else self.draft.level
        ui.panel(box, theme.DARK)
        self._picture.show(shown)
        self._picture.draw(ui, grid, view)
        cursor, size = self.cursor if self.pointing else None, (shown.width, shown.height)
        for axis in (0, 1):
            ruler = (size[axis], axis, grid, view, cursor[axis] if cursor else None)
            ui.repeat(("editor ruler", ruler), partial(marks.ruler, ui, *ruler))
        with ui.clipped(view.inset(-8)):
            marked = (grid, notes, spotlight)
            ui.repeat(("editor problems", marked), partial(marks.problems, ui, *marked))
            if self.pointing:
                marks.tool(ui, grid, view, shown, self.hand, self.cursor)
        if not stroke:
            self._handles(ui, grid, view)

    def show(self, spot: Spot) -> None:
        self.cursor = spot
        self.lens.reveal(spot)

    def zoom(self, steps: int) -> None:
        self.lens.zoom(steps, self.lens.grid.centre(self.cursor))

    def commit(self, ui: Ui, level: Level) -> None:
        if self.draft.change(level):
            ui.play("paint")

    def _clamped(self, spot: Spot) -> Spot:
        level = self.draft.level
        return max(0, min(level.width - 1, spot[0])), max(0, min(level.height - 1, spot[1]))

    def _point_at(self, spot: Spot) -> None:
        self.cursor = self._clamped(spot)
        if self.hand.stroke and self.hand.stroke.end != self.cursor:
            self.hand.extend(self.cursor)

    def _press(self, ui: Ui, by: str) -> None:
        hand = self.hand
        if hand.stroke:
            return self._finish(ui)
        if hand.tool is Tool.PICK:
            return self._pick(ui)
        try:
            hand.begin(self.draft.level, self.cursor)
            self._held_by = by
        except CannotEdit as refusal:
            _refuse(ui, str(refusal))

    def _release(self, ui: Ui) -> None:
        stroke, by, self._held_by = self.hand.stroke, self._held_by, ""
        if stroke:
            waits = stroke.tool in TWO_ENDED if by == "key" else stroke.tool is Tool.WIRE
            if not (waits and stroke.start == stroke.end):
                self._finish(ui)

    def _finish(self, ui: Ui) -> None:
        stroke, self.hand.stroke, self._held_by = self.hand.stroke, None, ""
        if stroke and stroke.refusal:
            _refuse(ui, stroke.refusal)
        elif stroke:
            self.commit(ui, stroke.result)

    def _pick(self, ui: Ui) -> None:
        self.hand.pick(self.draft.level, self.cursor)
        ui.play("toggle")

    def _mouse(self, ui: Ui, touch: Touch, grid: Grid, view: Box) -> None:
        under = grid.spot_at(ui.mouse)
        over = view.holds(ui.mouse) and edits.inside(self.draft.level, under)
        dragging = self._held_by == "mouse"
        self.pointing = ui.active and (touch.focused or dragging or (touch.hovered and over))
        if dragging or (over and (touch.hovered or touch.down)):
            self._point_at(under)
        if touch.down == BUTTON_LEFT and over:
            self._press(ui, "mouse")
        elif dragging and touch.held != BUTTON_LEFT:
            self._release(ui)
        elif dragging and self.lens.size and not view.holds(ui.mouse):
            (x, y), step = ui.mouse, _EDGE_SCROLL
            self.lens.pan(step * ((x > view.right) - (x < view.x)), step * ((y > view.bottom) - (y < view.y)))
            ui.wake()

        if touch.down:
            self._grabbed, self._panned = ui.mouse, False
        elif touch.held in (BUTTON_MIDDLE, BUTTON_RIGHT) and self.lens.size:
            dx, dy = self._grabbed[0] - ui.mouse[0], self._grabbed[1] - ui.mouse[1]
            if (dx or dy) and (self._panned or abs(dx) + abs(dy) > _DRAG):
                self.lens.pan(dx, dy)
                self._grabbed, self._panned = ui.mouse, True
                ui.wake()
        if touch.released == BUTTON_RIGHT and over and not self._panned:
            self._pick(ui)

        across, up = ui.wheel(view)
        if ui.inputs.mods & KMOD_SHIFT:
            across, up = across - up, 0
        self.lens.pan(across * 40, 0)
        # A touchpad turns the wheel in fractions.
        self._wheel += up
        if steps := int(self._wheel):
            self._wheel -= steps
            self.lens.zoom(steps, ui.mouse)

    def _keys(self, ui: Ui) -> None:
        level, hand = self.draft.level, self.hand
        if hand.stroke and ui.pressed(actions.BACK):
            hand.stroke, self._held_by = None, ""
            ui.play("back")
        if self._held_by == "key" and not ui.held(keys.USE):
            self._release(ui)
        if ui.focus != MAP:
            return
        # At the level's edge an arrow is left to move the focus, which a gamepad has no other way to do.
        x, y = self.cursor
        ways = [
            way
            for way in Direction
            if hand.stroke or edits.inside(level, (x + way.delta[0], y + way.delta[1]))
        ]
        if (index := ui.which([keys.CURSOR[way] for way in ways])) is not None:
            dx, dy = ways[index].delta
            self._point_at((x + dx, y + dy))
            self.lens.reveal(self.cursor)
        elif ui.pressed(keys.USE):
            self._press(ui, "key")
        elif ui.pressed(keys.RUB_OUT):
            self.commit(ui, edits.erase(level, [self.cursor]))
        elif ui.pressed(keys.SAMPLE):
            self._pick(ui)
        elif (index := ui.which(keys.STRETCH)) is not None:
            dx, dy = Direction(index).delta
            self.commit(ui, reshape.resized(level, Direction.RIGHT if dx else Direction.DOWN, dx + dy))

    def _handles(self, ui: Ui, grid: Grid, view: Box) -> None:
        """One on each edge that is in view, to drag the level larger or smaller."""
        level = self.draft.level
        whole = Box(grid.x, grid.y, level.width * grid.tile, level.height * grid.tile)
        seen = whole.overlap(view)
        for side in Direction:
            dx, dy = side.delta
            x = whole.cx + dx * whole.w / 2 if dx else seen.cx
            y = whole.cy + dy * whole.h / 2 if dy else seen.cy
            if not view.inset(-2).holds((x, y)):
                continue
            handle = Box.around((x + dx * 3, y + dy * 3), 12 if dx else 46, 46 if dx else 12)
            touch = ui.control(
                f"editor/edge/{side.word}", handle.inset(-2), tip="Drag to resize", focusable=False
            )
            pulled = round(((ui.mouse[0] - x) * dx + (ui.mouse[1] - y) * dy) / grid.tile)
            amount = reshape.allowed_growth(level, side, pulled)
            if touch.held == BUTTON_LEFT:
                marks.new_size(ui, whole, grid, side, amount, level)
            else:
                colour = theme.GOLD if touch.hovered else theme.HAZE
                ui.rect(handle.inset(2), colour, 4, theme.NIGHT, 1)
            if touch.released == BUTTON_LEFT:
                self.commit(ui, reshape.resized(level, side, amount))


def _refuse(ui: Ui, why: str) -> None:
    ui.play("error")
    ui.toast(why, "warning")

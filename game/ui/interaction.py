"""Gives each frame's input to the action or control that it is meant for.

A key goes to the text field being typed in, else to the first action that asks for it, else to the focus.
The mouse is matched against the controls of the frame before, which is what the player was looking at.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import dist, inf

import pygame

from game.ui import actions, theme
from game.ui.actions import Action, Bindings
from game.ui.box import Box, BoxLike, Point
from game.ui.canvas import Stroke
from game.ui.focus import Control, neighbour
from game.ui.inputs import KEYBOARD, Click, Inputs, Press, Typed
from game.ui.motion import Motion

_MOVES = (actions.UP, actions.DOWN, actions.LEFT, actions.RIGHT, actions.NEXT, actions.PREVIOUS)
_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_DOUBLE_CLICK = 0.4


@dataclass(slots=True)
class Touch:
    """What is happening to a control. It is true when the control was clicked or confirmed."""

    clicked: bool = False
    hovered: bool = False
    focused: bool = False  # and the keyboard or a gamepad is in use
    down: int = 0  # the mouse button that went down on it in this frame: 1 left, 2 middle, 3 right
    held: int = 0  # the mouse button that went down on it and has not come up
    released: int = 0  # the one that came up in this frame, wherever the mouse is by now
    double: bool = False  # `down` is the second of a double click

    def __bool__(self) -> bool:
        return self.clicked


class Interaction(Motion):
    def __init__(self) -> None:
        super().__init__()
        self.inputs = Inputs()
        self.bindings = Bindings()
        self.play: Callable[[str], None] = lambda sound: None
        self.mouse: Point = (-1e6, -1e6)
        self.focus = ""
        self.controls: list[Control] = []  # of the last whole frame, from the bottom up
        self.event: Press | Click | Typed | None = None  # this frame's, until something takes it
        self.caret: Box | None = None  # where text is being typed
        self.hovered: Control | None = None
        self._typing = ""
        self._new_controls: list[Control] = []
        self._wheel: Point = (0, 0)
        self._grip = ("", 0)
        self._last_down = (self.mouse, -inf)
        self._mouse_touch = ("", Touch())
        self._confirmed = ""
        self._touched: tuple[str | None, ...] = ()
        self._focus_moved = False
        self._had_event = self._changed = False
        self._overlays: list[list[Stroke]] = []
        self._depth = 0
        self._scroller = ""
        self._refocus_in = ""  # a list that has been paged, and whose first row in view gets the focus
        self._modal = self._top_modal = self._new_top_modal = ""
        self._focus_under: dict[str, str] = {}

    @property
    def typing(self) -> bool:
        return bool(self._typing) and self._typing == self.focus

    @property
    def active(self) -> bool:
        """Whether what is being drawn gets input: no dialog lies over it."""
        return self._modal == self._top_modal

    @property
    def focus_visible(self) -> bool:
        return self.inputs.device != "mouse"

    @property
    def unsettled(self) -> bool:
        """Whether this frame took input, so that drawing it again would show something newer."""
        return self._changed or self.backlog

    @property
    def backlog(self) -> bool:
        """Whether input is waiting for another pass."""
        return bool(self._confirmed or self.inputs.queue)

    def set_focus(self, id: str) -> None:
        """An empty id takes the focus away."""
        if id != self.focus:
            self.focus, self._focus_moved = id, True
            self.wake()

    def release_mouse(self) -> None:
        """Ends a drag before the button comes up."""
        self._grip = ("", 0)

    def pressed(self, action: Action, source: int | None = None) -> bool:
        """Whether the action was just asked for, or repeats: from anywhere, KEYBOARD, or one gamepad."""
        return self.which((action,), source) is not None

    def which(self, choices: Sequence[Action], source: int | None = None) -> int | None:
        """The index of the action asked for. Of several that are held, only the latest repeats."""
        if not self.active or not (self.event or self.inputs.held):
            return None
        if self.typing and isinstance(self.event, Press) and _is_typing(self.event):
            return None
        return self.take(choices, source)

    def take(self, choices: Sequence[Action], source: int | None = None) -> int | None:
        """As `which`, but for the control being typed in, whose keys no shortcut can have."""
        press = self.event
        if isinstance(press, Press) and source in (None, press.source):
            bound = self.bindings.keys_of if press.source == KEYBOARD else self.bindings.pad_of
            for name in press.names:
                for index, action in enumerate(choices):
                    if name in bound(action):
                        self.event = None
                        press.action, press.repeat_at = action.id, self.now + action.delay
                        return index
        for press in reversed(self.inputs.held.values()):
            for index, action in enumerate(choices):
                if press.action == action.id and action.repeat and source in (None, press.source):
                    return index if self._repeats(press, action) else None
        return None

    def _repeats(self, press: Press, action: Action) -> bool:
        due = self.now >= press.repeat_at
        if due:
            # Counted from when it was due, so that steps stay even; but a stall is not made up for.
            stalled = self.now - press.repeat_at > action.repeat / 2
            press.repeat_at = (self.now if stalled else press.repeat_at) + action.repeat
            self._changed = True
        self.wake(press.repeat_at - self.now)
        return due

    def held(self, action: Action) -> bool:
        """Whether a key that `pressed` took for this action is still down."""
        return self.active and any(press.action == action.id for press in self.inputs.held.values())

    def key_label(self, action: Action, pad: bool | None = None) -> str:
        """What is printed on the action's key, or on its button if a gamepad is in use."""
        if self.inputs.device == "pad" if pad is None else pad:
            return next(map(actions.pad_label, self.bindings.pad_of(action)), "")
        return next(map(actions.key_label, self.bindings.keys_of(action)), "")

    def wheel(self, box: BoxLike) -> Point:
        """Takes the wheel's turn, right and up, if the mouse is over the box."""
        if self._wheel == (0, 0) or not self.active or not Box(*box).holds(self.mouse):
            return 0, 0
        turn, self._wheel = self._wheel, (0, 0)
        self.wake()
        return turn

    def control(
        self,
        id: str,
        box: BoxLike,
        label: str = "",
        *,
        disabled: str = "",
        tip: str = "",
        focusable: bool = True,
        default: bool = False,
        ring: float | None = 14,
    ) -> Touch:
        """An area that can be clicked and focused, for the caller to draw. `disabled` says why it is.

        The `default` control gets the focus when nothing has it. `ring` is the focus ring's radius.
        """
        clip, visible = self._clip, True
        if self._scroller:
            x, y, w, h = self.pixels(box)
            visible = x < clip[2] and y < clip[3] and x + w > clip[0] and y + h > clip[1]
        if not isinstance(box, Box):
            box = Box(*box)
        where = (self._depth, self._modal, self._scroller, visible)
        self._new_controls.append(
            Control(id, box, clip, label, disabled, tip, focusable, default, ring, *where)
        )
        if not self.active:
            return Touch()
        if id != self.focus and id not in self._touched:
            return Touch()
        touch = self._mouse_touch[1] if id == self._mouse_touch[0] else Touch()
        touch.hovered = self.hovered is not None and self.hovered.id == id and not self.focus_visible
        touch.focused = id == self.focus and self.focus_visible
        touch.held = self._grip[1] if id == self._grip[0] else 0
        if id == self._confirmed:
            touch.clicked, self._confirmed, self._changed = True, "", True
        if disabled:
            if touch.clicked:
                self.play("error")
            return Touch(hovered=touch.hovered, focused=touch.focused)
        return touch

    @contextmanager
    def overlay(self, modal: str = "") -> Iterator[None]:
        """Draws above the rest, unclipped. A `modal` id keeps all input until it is no longer drawn."""
        before = self._strokes, self._clip, self._opacity, self._depth, self._modal, self._scroller
        self._strokes, self._clip, self._opacity, self._scroller = [], (0, 0, *self._size), 255, ""
        self._overlays.append(self._strokes)
        self._depth = len(self._overlays)
        if modal:
            self._modal = self._new_top_modal = modal
        try:
            yield
        finally:
            self._strokes, self._clip, self._opacity, self._depth, self._modal, self._scroller = before

    def _begin_input(self) -> None:
        inputs = self.inputs
        self.event = event = inputs.queue.popleft() if inputs.queue else None
        self._had_event, self._changed = event is not None, False
        self._wheel, inputs.wheel = inputs.wheel, (0, 0)
        pixel = event.pixel if isinstance(event, Click) else inputs.pixel
        self.mouse = self.units(pixel)
        self.hovered = self._control_at(pixel)
        self._mouse_touch = ("", Touch())
        if isinstance(event, Click):
            self._click(event)
        self._touched = (
            self._mouse_touch[0],
            self._grip[0],
            self._confirmed,
            self.hovered.id if self.hovered else None,
        )
        self._new_controls, self._new_top_modal, self.caret = [], "", None

    def _control_at(self, pixel: Point) -> Control | None:
        for control in reversed(self.controls):
            if control.modal == self._top_modal and control.box.holds(self.mouse):
                left, top, right, bottom = control.clip
                if left <= pixel[0] < right and top <= pixel[1] < bottom:
                    return control
        return None

    def _click(self, click: Click) -> None:
        target = self.hovered.id if self.hovered else ""
        if click.down:
            place, time = self._last_down
            double = dist(place, self.mouse) < 6 and self.now - time < _DOUBLE_CLICK
            self._last_down = (self.mouse, -inf if double else self.now)
            self._grip = target, click.button
            self._mouse_touch = target, Touch(down=click.button, double=double)
            self.focus = target if self.hovered and self.hovered.focusable else ""
        elif click.button == self._grip[1]:
            gripped, self._grip = self._grip[0], ("", 0)
            clicked = gripped == target and click.button == pygame.BUTTON_LEFT
            self._mouse_touch = gripped, Touch(clicked=clicked, released=click.button)

    def _end_input(self) -> Control | None:
        """Moves the focus by the keys that nothing took, and returns the control that has it."""
        self.controls = sorted(self._new_controls, key=lambda control: control.depth)
        self._confirmed = ""
        self._typing = self.focus if self.caret else ""
        self._follow_modal()
        self._modal = self._top_modal
        reachable = [c for c in self.controls if c.focusable and c.modal == self._top_modal]
        current = next((control for control in reachable if control.id == self.focus), None)
        if current is None and not self._focus_moved:
            paged = (c for c in reachable if c.visible and c.scroller and c.scroller == self._refocus_in)
            current = next(paged, None) or next((control for control in reachable if control.default), None)
            self._refocus_in = ""
            self.set_focus(current.id if current else "")
        elif self._focus_moved:
            # The control may be one that the next frame draws for the first time.
            self._focus_moved = False
            self.wake()
        # Only what a screen took can have changed it; a move of the focus shows without another pass.
        changed = self._changed or (self._had_event and not isinstance(self.event, Press))
        move = self.take(_MOVES)
        if move is not None and reachable:
            current = self._move_focus(current, move, reachable)
        elif current and self.which((actions.CONFIRM,)) is not None:
            self._confirmed = current.id
        self._modal = ""
        self._changed = changed
        if self._had_event or self.unsettled:
            self.wake()
        return current

    def _follow_modal(self) -> None:
        """A dialog takes the focus, and gives it back when it closes."""
        if self._new_top_modal != self._top_modal:
            self._focus_under[self._top_modal] = self.focus
            self._top_modal = self._new_top_modal
            under = self._focus_under.pop(self._top_modal, "")
            if not self._top_modal:
                self._focus_under.clear()
            if not self._focus_moved:
                self.focus = under
            self.event = None
            self.wake()

    def _move_focus(self, current: Control | None, move: int, reachable: list[Control]) -> Control:
        if current is None:
            target = next((control for control in reachable if control.visible), reachable[0])
        elif move < len(_DIRECTIONS):
            target = neighbour(current, _DIRECTIONS[move], reachable) or current
        else:
            step = 1 if _MOVES[move] is actions.NEXT else -1
            target = reachable[(reachable.index(current) + step) % len(reachable)]
        if target is not current:
            self.play("hover")
            self.set_focus(target.id)
        return target

    def _draw_ring(self, control: Control) -> None:
        if control.ring is not None:
            with self.overlay():
                left, top, right, bottom = control.clip
                margin = round(7 * self.scale)
                w, h = self._size
                self._clip = (
                    max(0, left - margin),
                    max(0, top - margin),
                    min(w, right + margin),
                    min(h, bottom + margin),
                )
                self.ring(control.box, control.ring)

    def ring(self, box: Box, radius: float) -> None:
        """The focus ring: ink on cream, so that it shows on dark and on paper, around any colour."""
        self.rect(box.inset(-7), None, radius + 7, theme.CREAM, 7)
        self.rect(box.inset(-4.5), None, radius + 4.5, theme.INK, 2.5)


def _is_typing(press: Press) -> bool:
    """Function keys and most Ctrl shortcuts stay shortcuts in a text field."""
    if press.source != KEYBOARD:
        return False
    name = press.names[-1]
    if name.startswith("ctrl+"):
        return name.rpartition("+")[2] in _EDITING
    return not (name[0] == "f" and name[1:].isdigit())


_EDITING = {*"acvxzy", "left", "right", "home", "end", "backspace", "delete"}

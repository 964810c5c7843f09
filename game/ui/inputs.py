"""SDL's events as a queue of presses, clicks and text, of which each frame takes one."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

import pygame
from pygame.event import Event

from game.ui import actions
from game.ui.box import Point

Device = Literal["mouse", "keyboard", "pad"]
KEYBOARD = -1


@dataclass(eq=False)
class Press:
    """A key or a gamepad's button, from when it goes down until it comes up."""

    names: tuple[str, ...]
    source: int  # KEYBOARD, or a gamepad's number from 0
    held: bool = True
    action: str = ""  # the action that took it, which alone may repeat it
    repeat_at: float = 0


@dataclass(frozen=True)
class Click:
    pixel: Point
    button: int
    down: bool


@dataclass(frozen=True)
class Typed:
    text: str
    composing: bool = False


_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("lt", "lt"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("rt", "rt"),
}
# Two thresholds, so that a stick resting near one does not chatter.
_STICK_ON, _STICK_OFF = 20_000, 12_000
_MAX_QUEUE = 512


class Inputs:
    def __init__(self) -> None:
        self.queue: deque[Press | Click | Typed] = deque(maxlen=_MAX_QUEUE)
        self.held: dict[tuple[int, int | str], Press] = {}  # oldest first
        self.pixel: Point = (-1e6, -1e6)
        self.pixel_ratio = 1.0  # SDL reports the mouse in points, which on a dense screen are not pixels
        self.wheel: Point = (0, 0)
        self.device: Device = "mouse"
        self.mods = 0
        self.pads: list[int | None] = []  # SDL's instance ids; an unplugged pad leaves a gap

    def feed(self, event: Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self.pixel = self._pixel(event)
                if any(event.rel):
                    self.device = "mouse"
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self.pixel, self.device = self._pixel(event), "mouse"
                self.queue.append(Click(self.pixel, event.button, event.type == pygame.MOUSEBUTTONDOWN))
            case pygame.MOUSEWHEEL:
                self.wheel = self.wheel[0] + event.precise_x, self.wheel[1] + event.precise_y
            case pygame.WINDOWLEAVE if not any(pygame.mouse.get_pressed()):
                self.pixel = (-1e6, -1e6)
            case pygame.KEYDOWN:
                self.mods = event.mod
                if names := actions.key_names(event.scancode, event.key, event.mod, event.unicode):
                    self._press(KEYBOARD, event.scancode, names)
            case pygame.KEYUP:
                self.mods = event.mod
                self._release(KEYBOARD, event.scancode)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                self.queue.append(Typed(event.text, event.type == pygame.TEXTEDITING))
            case pygame.KEYMAPCHANGED:
                actions.layout_changed()
            case pygame.CONTROLLERBUTTONDOWN if event.button in _PAD_BUTTONS:
                self._press(self.pad_number(event.instance_id), event.button, (_PAD_BUTTONS[event.button],))
            case pygame.CONTROLLERBUTTONUP:
                self._release(self.pad_number(event.instance_id), event.button)
            case pygame.CONTROLLERAXISMOTION if event.axis in _PAD_AXES:
                self._tilt(self.pad_number(event.instance_id), event.axis, event.value)
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self.pads:
                number = self.pads.index(event.instance_id)
                self.pads[number] = None
                self._release_all(number)
            case pygame.WINDOWFOCUSLOST:
                self.mods = 0
                self._release_all(KEYBOARD)

    def pad_number(self, instance_id: int) -> int:
        if instance_id not in self.pads:
            if None not in self.pads:
                self.pads.append(None)
            self.pads[self.pads.index(None)] = instance_id
        return self.pads.index(instance_id)

    def _pixel(self, event: Event) -> Point:
        return event.pos[0] * self.pixel_ratio, event.pos[1] * self.pixel_ratio

    def _press(self, source: int, code: int | str, names: tuple[str, ...]) -> None:
        self._release(source, code)
        self.device = "keyboard" if source == KEYBOARD else "pad"
        self.held[source, code] = press = Press(names, source)
        self.queue.append(press)

    def _release(self, source: int, code: int | str) -> None:
        if press := self.held.pop((source, code), None):
            press.held = False

    def _release_all(self, source: int) -> None:
        for key in [key for key in self.held if key[0] == source]:
            self._release(*key)

    def _tilt(self, pad: int, axis: int, value: int) -> None:
        code, names = f"axis {axis}", (_PAD_AXES[axis][value > 0],)
        press = self.held.get((pad, code))
        if abs(value) > _STICK_ON and not (press and press.names == names):
            self._press(pad, code, names)
        elif abs(value) < _STICK_OFF or (press and press.names != names):
            self._release(pad, code)

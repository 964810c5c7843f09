"""The system's window: its pixels, its events, its gamepads and its input method."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame import Surface
from pygame._sdl2 import controller
from pygame.event import Event

from game.ui import sprites, theme
from game.ui.canvas import Canvas, Stroke, paint
from game.ui.ui import Ui

MIN_SIZE = (960, 540)
_HINTS = {
    # Without it Windows stretches a blurry picture on a dense screen.
    "SDL_WINDOWS_DPI_SCALING": "1",
    # SDL hides an input method's list of candidates unless asked.
    "SDL_IME_SHOW_UI": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_APP_NAME": "Parlour",
}
# Everything is drawn anew at each size, so that waits until the player stops dragging.
_RESIZE_SETTLES = 0.15


class Display:
    def __init__(self, size: tuple[int, int] | None, fullscreen: bool) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        _name_the_program()
        pygame.display.init()
        pygame.font.init()
        if pygame.display.get_driver() == "x11":
            # Shared memory, rather than an OpenGL texture that takes a tenth of a second to set up.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.window = pygame.Window("Parlour", _first_size(size), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = MIN_SIZE
        self.window.set_icon(sprites.load("app-icon", 128, 128))
        self.fullscreen = False
        self.set_fullscreen(fullscreen)
        # SDL starts with text input on, and an input method would then swallow the keys of a game.
        pygame.key.stop_text_input()
        self._caret: tuple[int, ...] | None = None
        self._field: str | None = None
        self._canvas = Canvas()
        self._strokes: list[Stroke] = []
        self._drawn_size = self.surface.size
        self._snapshot: Surface | None = None
        self._aside = Surface((0, 0))
        self._fade_step = 0
        self._resized = (self._drawn_size, 0.0)
        self._pads: dict[int, controller.Controller] = {}

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    def set_fullscreen(self, on: bool) -> None:
        if on != self.fullscreen:
            self.fullscreen = on
            with suppress(pygame.error):
                self.window.set_fullscreen(desktop=True) if on else self.window.set_windowed()

    def start_gamepads(self) -> None:
        with suppress(pygame.error):
            controller.init()

    def events(self, ui: Ui) -> Iterator[Event]:
        """Hands SDL's events to the toolkit, and yields them."""
        for event in pygame.event.get():
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_pad(ui, event.device_index)
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._canvas.forget()
            ui.inputs.feed(event)
            yield event

    def _open_pad(self, ui: Ui, index: int) -> None:
        with suppress(pygame.error):
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            self._pads[instance] = pad
            ui.toast(f"Gamepad {ui.inputs.pad_number(instance) + 1} is connected.", "gamepad")

    def size_to_draw(self, ui: Ui, now: float) -> tuple[int, int]:
        size = self.surface.size
        ui.inputs.pixel_ratio = size[0] / max(1, self.window.size[0])
        if size != self._resized[0]:
            self._resized = size, now
        if not self._strokes or now >= self._resized[1] + _RESIZE_SETTLES or size == self._drawn_size:
            if self._snapshot or size != self._drawn_size:
                self._canvas.forget()
            self._drawn_size, self._snapshot = size, None
        return self._drawn_size

    def show(self, ui: Ui, strokes: list[Stroke], brightness: float = 1) -> None:
        self._strokes, surface = strokes, self.surface
        if surface.size != self._drawn_size:
            self._show_stretched(surface)
            ui.wake(_RESIZE_SETTLES / 2)
        elif brightness < 1 or self._fade_step:
            self._show_faded(surface, brightness)
        elif self._canvas.show(surface, strokes):
            self.window.flip()
        self._place_input_method(ui)

    def _show_faded(self, surface: Surface, brightness: float) -> None:
        """The picture is painted aside, so that a step of the fade only copies and darkens it.

        The three darkest steps stay blank: one makes a new screen's art, and two paint half of it each.
        """
        if self._aside.size != surface.size:
            self._aside, self._fade_step = Surface(surface.size, 0, surface), 0
        # After a stall the fade may be over before its blank steps are.
        if brightness >= 1 and self._fade_step < 3:
            self._canvas.forget()
            self._fade_step = 3
        self._fade_step += 1
        if self._fade_step == 1:
            self._canvas.spread(self._aside, self._strokes)
            surface.fill(theme.DEEP)
            self.window.flip()
            return
        self._canvas.show(self._aside, self._strokes)
        if self._fade_step > 3:
            surface.blit(self._aside)
            if brightness < 1:
                shade = theme.mix(theme.DUSK, theme.WHITE, brightness)
                surface.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
            else:
                self._fade_step = 0
            self.window.flip()

    def _show_stretched(self, surface: Surface) -> None:
        if self._snapshot is None:
            self._snapshot = Surface(self._drawn_size, depth=32)
            paint(self._snapshot, self._strokes)
        area = self._snapshot.get_rect().fit(surface.get_rect())
        surface.fill(theme.NIGHT)
        surface.blit(pygame.transform.scale(self._snapshot, area.size), area)
        self.window.flip()

    def _place_input_method(self, ui: Ui) -> None:
        # SDL wants the place in points, and before text input starts.
        caret = (
            tuple(round(side / ui.inputs.pixel_ratio) for side in ui.pixels(ui.caret)) if ui.caret else None
        )
        field = ui.focus if caret else None
        if field != self._field and self._field is not None:
            # Also between two fields, or a half-composed word would follow the focus.
            pygame.key.stop_text_input()
        if caret and caret != self._caret:
            pygame.key.set_text_input_rect(caret)
        if field != self._field and caret:
            pygame.key.start_text_input()
        self._caret, self._field = caret, field

    def close(self) -> None:
        self._pads.clear()
        self.window.destroy()


def _name_the_program() -> None:
    """Otherwise the taskbar files the window under Python or main.py, with their icon."""
    os.environ["SDL_VIDEO_X11_WMCLASS"] = os.environ["SDL_VIDEO_WAYLAND_WMCLASS"] = "Parlour"
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Parlour")


def _first_size(wanted: tuple[int, int] | None) -> tuple[int, int]:
    """The size last used, or else about two thirds of the desktop; never more than the desktop."""
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = min(max(1, min(width / 1920, height / 1080)), width / 1340, height / 800)
    w, h = wanted or (round(1280 * scale), round(720 * scale))
    return max(MIN_SIZE[0], min(width, w)), max(MIN_SIZE[1], min(height, h))

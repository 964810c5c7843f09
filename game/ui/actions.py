"""Named things that a player can do, and the keys and gamepad buttons that do them.

A key is written as its character ("z"), as its name ("up", "space", "f1"), or as "@" and the letter that
an American keyboard has in its place ("@w"). Digits go by place too. "ctrl+" and "shift+" may come first;
"ctrl" is Command on a Mac.
"""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

import pygame


@dataclass(frozen=True)
class Action:
    id: str  # stored with the player's own keys, so it must never change: "vault.undo"
    label: str
    keys: tuple[str, ...] = ()
    # "a", "b", "x", "y", "lb", "rb", "lt", "rt", "start", "back", and "up"... for the pad or the left stick
    pad: tuple[str, ...] = ()
    repeat: float = 0  # seconds between repeats while it is held
    delay: float = 0.24  # before the first repeat


UP = Action("ui.up", "Up", ("up",), ("up",), 0.09, 0.35)
DOWN = Action("ui.down", "Down", ("down",), ("down",), 0.09, 0.35)
LEFT = Action("ui.left", "Left", ("left",), ("left",), 0.09, 0.35)
RIGHT = Action("ui.right", "Right", ("right",), ("right",), 0.09, 0.35)
NEXT = Action("ui.next", "Next control", ("tab",), (), 0.12, 0.35)
PREVIOUS = Action("ui.previous", "Previous control", ("shift+tab",), (), 0.12, 0.35)
CONFIRM = Action("ui.confirm", "Choose", ("enter", "space"), ("a",))
BACK = Action("ui.back", "Back", ("escape",), ("b",))
PAGE_UP = Action("ui.page-up", "Page up", ("pageup",), ("lt",), 0.15, 0.35)
PAGE_DOWN = Action("ui.page-down", "Page down", ("pagedown",), ("rt",), 0.15, 0.35)

_NAMED = {
    getattr(pygame, "KSCAN_" + name.upper()): name
    for name in (
        *("up", "down", "left", "right", "space", "tab", "escape", "backspace", "delete", "insert"),
        *("home", "end", "pageup", "pagedown", *"0123456789", *(f"f{number}" for number in range(1, 13))),
    )
} | {pygame.KSCAN_RETURN: "enter", pygame.KSCAN_KP_ENTER: "enter"}
_NAMED |= {getattr(pygame, f"KSCAN_KP_{digit}"): str(digit) for digit in range(10)}
_PLACES = {getattr(pygame, "KSCAN_" + letter.upper()): letter for letter in "abcdefghijklmnopqrstuvwxyz"} | {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SLASH: "/",
}
_KEYPAD_SIGNS = {pygame.KSCAN_KP_PLUS: "+", pygame.KSCAN_KP_MINUS: "-"}
SCANCODES = {name: code for code, name in reversed(_NAMED.items())} | {"@" + c: s for s, c in _PLACES.items()}
_CAPS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "delete": "Del"}
_CAPS |= {"pageup": "PgUp", "pagedown": "PgDn", "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl"}
_COMMAND = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
_END_OF_LATIN = 0x250
_END_OF_ALPHABETS = 0x1100


def key_names(scancode: int, key: int, mod: int, typed: str = "") -> tuple[str, ...]:
    """Every way to write the key that was pressed, the most exact first."""
    names = []
    if scancode in _NAMED:
        names.append(_NAMED[scancode])
    elif scancode in _PLACES:
        names.append("@" + _PLACES[scancode])
    if scancode in _KEYPAD_SIGNS:
        names.append(_KEYPAD_SIGNS[scancode])
    elif 32 < key < _END_OF_LATIN and key != 127 and scancode not in _NAMED:
        names.append(chr(key))
    elif scancode in _PLACES:
        # A Greek or Cyrillic keyboard has the Latin letters printed in their American places.
        names.append(_PLACES[scancode])
    # Windows reports AltGr as Ctrl and Alt.
    command = "ctrl+" if mod & _COMMAND and not mod & pygame.KMOD_ALT else ""
    if mod & pygame.KMOD_ALT:
        command = "alt+"
    if not mod & pygame.KMOD_SHIFT:
        return tuple(command + name for name in names)
    shifted = [f"{command}shift+{name}" for name in names]
    if names and names[0].isdigit():
        # A French keyboard's digits are typed with Shift.
        shifted.append(command + names[0])
    elif not command and len(typed) == 1 and typed.isprintable() and not typed.isalpha():
        shifted += [typed] if typed != " " else ["space"]
    return tuple(shifted)


@cache
def _layout() -> dict[int, str]:
    # pygame has no call from place to character, but its table of pressed keys looks up the reverse.
    places = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {int(places[key]): chr(key) for key in range(_END_OF_ALPHABETS, 32, -1)}


def layout_changed() -> None:
    for known in (_layout, local_key, key_label):
        known.cache_clear()


def _split(key: str) -> tuple[list[str], str]:
    *modifiers, name = key[:-1].split("+")
    return modifiers, name + key[-1:]


@lru_cache(256)
def local_key(key: str) -> str:
    """The key with its place replaced by the character that this keyboard has there."""
    modifiers, name = _split(key)
    if name in SCANCODES and name.startswith("@"):
        name = _layout().get(SCANCODES[name], name[1:])
    return "+".join((*modifiers, name))


@lru_cache(256)
def key_label(key: str) -> str:
    modifiers, name = _split(local_key(key))
    return " ".join(_CAPS.get(part, part.capitalize()) for part in (*modifiers, name))


def pad_label(button: str) -> str:
    return _CAPS.get(button, button.upper() if len(button) <= 2 else button.capitalize())


@dataclass
class Bindings:
    """The player's own choices, by action id, over each action's defaults."""

    keys: dict[str, list[str]] = field(default_factory=dict)
    pad: dict[str, list[str]] = field(default_factory=dict)

    def keys_of(self, action: Action) -> tuple[str, ...] | list[str]:
        return self.keys.get(action.id, action.keys)

    def pad_of(self, action: Action) -> tuple[str, ...] | list[str]:
        return self.pad.get(action.id, action.pad)

    def rebind(
        self, action: Action, names: Sequence[str], pad: bool, group: Iterable[Action]
    ) -> Action | None:
        """Gives the action this key. If another in the group had it, that one gets the old key."""
        chosen, bound = (self.pad, self.pad_of) if pad else (self.keys, self.keys_of)
        by_place = action.repeat > 0 or any(key.startswith("@") for key in action.keys)
        old = [key for key in bound(action) if key not in names]
        rival = next((other for other in group if other != action and set(names) & set(bound(other))), None)
        if rival:
            chosen[rival.id] = [key for key in bound(rival) if key not in names] + old[:1]
        chosen[action.id] = [names[0] if by_place else names[min(1, len(names) - 1)]]
        return rival

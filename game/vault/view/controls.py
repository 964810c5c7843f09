"""Vault's keys and gamepad buttons, and which of them belong to whom at a shared window."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui import actions
from game.ui.actions import Action
from game.ui.inputs import KEYBOARD
from game.ui.ui import Ui
from game.vault.level import MAX_HEROES, Direction
from game.vault.view.board.playfield import STEP_SECONDS

_FIRST_REPEAT = 0.2


class KeySet(NamedTuple):
    moves: tuple[Action, ...]  # by Direction
    act: Action
    switch: Action

    @property
    def actions(self) -> tuple[Action, ...]:
        return (*self.moves, self.act, self.switch)

    @property
    def shown_moves(self) -> list[Action]:
        """In the order in which people name them, as in WASD."""
        return [self.moves[way] for way in (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)]


def _key_set(player: int, moves: Sequence[str], act: tuple[str, ...], switch: str) -> KeySet:
    """Every gamepad uses the first set's buttons."""
    first = player == 1
    id, who = f"vault.{player}", "" if first else f"Player {player}: "

    def action(
        name: str, label: str, keys: tuple[str, ...], pad: tuple[str, ...], repeat: float = 0
    ) -> Action:
        text = (who + label).capitalize()
        return Action(f"{id}.{name}", text, keys, pad if first else (), repeat, _FIRST_REPEAT)

    return KeySet(
        tuple(
            action(way.word, f"move {way.word}", (key,), (way.word,), STEP_SECONDS)
            for way, key in zip(Direction, moves, strict=True)
        ),
        action("act", "act", act, ("a",)),
        action("switch", "switch hero", (switch,), ("rb", "lb")),
    )


KEY_SETS = (
    _key_set(1, ("up", "right", "down", "left"), ("space", "enter"), "tab"),
    _key_set(2, ("@w", "@d", "@s", "@a"), ("@e",), "@q"),
    _key_set(3, ("@i", "@l", "@k", "@j"), ("@o",), "@u"),
    _key_set(4, ("home", "pagedown", "end", "delete"), ("pageup",), "insert"),
)
# Movement comes first, and on some layouts it takes a letter, so each of these has a second key.
UNDO = Action("vault.undo", "Undo", ("z", "backspace", "ctrl+z"), ("b",), 0.2, 0.4)
RESTART = Action("vault.restart", "Restart the level", ("r", "f5"))
HINT = Action("vault.hint", "Hint", ("h", "f2"), ("y",))
POINT = Action("vault.point", "Point at a tile", ("p", "f3"), ("x",))
OVERVIEW = Action("vault.overview", "See all of a large level", ("m", "f4"), ("lt",))
LEVELS = Action("vault.levels", "Browse the levels", ("b", "f6"), ("rt",))
HERO_KEYS = tuple(Action(f"vault.hero-{n}", f"Take hero {n}", (str(n),)) for n in range(1, MAX_HEROES + 1))
ACTIONS = (
    *KEY_SETS[0].actions,
    *(UNDO, RESTART, HINT, POINT, OVERVIEW, LEVELS, *HERO_KEYS),
    *(action for keys in KEY_SETS[1:] for action in keys.actions),
)


class Seat(NamedTuple):
    """What one person at the window holds."""

    key_sets: tuple[KeySet, ...]
    pads: tuple[int, ...]

    @property
    def sources(self) -> list[tuple[KeySet, int]]:
        return [*((keys, KEYBOARD) for keys in self.key_sets), *((KEY_SETS[0], pad) for pad in self.pads)]


def seats(ui: Ui, people: int) -> list[Seat]:
    """Someone alone has the arrows, WASD and every gamepad. Too few gamepads go to the last people."""
    pads = [number for number, pad in enumerate(ui.inputs.pads) if pad is not None]
    if people == 1:
        return [Seat(KEY_SETS[:2], tuple(pads))]
    without = max(0, people - len(pads))
    return [
        Seat(KEY_SETS[index : index + 1], (pads[index - without],) if index >= without else ())
        for index in range(people)
    ]


def seat_label(ui: Ui, seat: Seat) -> str:
    if seat.pads:
        return f"Gamepad {seat.pads[0] + 1}"
    labels = [ui.key_label(move, pad=False) for move in seat.key_sets[0].shown_moves]
    if labels == list("↑←↓→"):
        return "Arrows"
    return "".join(labels) if all(len(label) == 1 for label in labels) else " ".join(labels)


class Shortcuts:
    """Names each action by its first key that nobody here moves with: on a French keyboard, Z is WASD's W."""

    def __init__(self, ui: Ui, people: int = 1, pad: bool | None = None) -> None:
        self._ui = ui
        self._pad = ui.inputs.device == "pad" if pad is None else pad
        used = (action for keys in KEY_SETS[: max(2, people)] for action in keys.actions)
        self._taken = {actions.key_label(key) for action in used for key in ui.bindings.keys_of(action)}

    def label(self, action: Action) -> str:
        if self._pad:
            return self._ui.key_label(action, True)
        labels = map(actions.key_label, self._ui.bindings.keys_of(action))
        return next((label for label in labels if label not in self._taken), "")

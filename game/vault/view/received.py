"""Levels as they arrive from a host, which may send anything."""

from game.vault.level import MAX_SIDE, Level
from game.vault.messages import LoadLevel
from game.vault.packing import PackedLevel
from game.vault.problems import problems
from game.vault.rules import Position
from game.vault.scene import restore
from net.messages import Refusal


def nonsense(cause: object) -> Refusal:
    return Refusal("communicationError", f"The host's level cannot be shown. {cause}.")


def drawable(packed: PackedLevel) -> Level:
    """Raises ValueError."""
    if not (packed.rows and len(packed.rows) <= MAX_SIDE and 0 < len(packed.rows[0]) <= MAX_SIDE):
        raise ValueError(f"A level has 1 to {MAX_SIDE} tiles a side")
    level = packed.unpack()
    for x, y, _ in (*packed.things, *packed.heroes, *packed.links):
        if not (0 <= x < level.width and 0 <= y < level.height):
            raise ValueError("Something lies outside the level")
    return level


def playable(load: LoadLevel, level: Level | None) -> tuple[Level, Position]:
    """`level` is given if the same one came before, as with an undo, and need not be checked again."""
    try:
        if level is None:
            level = drawable(load.level)
            if fatal := next((problem for problem in problems(level) if problem.fatal), None):
                raise ValueError(fatal.text.rstrip("."))
        return level, restore(level, load.position)
    except ValueError as problem:
        raise nonsense(problem) from None

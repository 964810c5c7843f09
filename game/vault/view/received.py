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


def playable(load: LoadLevel, known: Level | None) -> tuple[Level, Position]:
    """An undo brings the level that is `known` again, which need not be checked twice."""
    try:
        level = drawable(load.level)
        if level == known:
            level = known
        elif fatal := next((problem for problem in problems(level) if problem.fatal), None):
            raise ValueError(fatal.text.rstrip("."))
        return level, restore(level, load.position)
    except ValueError as problem:
        raise nonsense(problem) from None

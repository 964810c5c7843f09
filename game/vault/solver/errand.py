"""The beginning of a solution, in words."""

from collections.abc import Sequence
from itertools import takewhile

from game.vault.level import Level, Role, Spot, Tile, spot_name
from game.vault.rules import Event, Outcome, Position, spot_of
from game.vault.steps import Step, replay

_ADVICE = {
    Event.PUSH: "push the crate at {} {way}",
    Event.FILL: "push the crate at {} {way} into the pit",
    Event.KEY: "pick up the key at {}",
    Event.RELIC: "pick up the relic at {}",
    Event.LILY: "lay a lily pad at {}",
    Event.SWITCH: "throw the switch at {}",
    Event.SMASH: "smash the rock at {}",
    Event.DEFEAT: "defeat the guard at {}",
    Event.BEACON: "drop the beacon at {}",
    Event.WARP: "jump back to the beacon at {}",
}
_STANDING = {
    Tile.PLATE: "stand on the plate at {}",
    Tile.EXIT: "go to the exit at {}",
    Tile.DOOR: "stand in the doorway at {}",
    Tile.GATE_A: "stand in the gate at {}",
    Tile.GATE_B: "stand in the gate at {}",
}
_PASSING = {
    Tile.DOOR: "go through the door to {}",
    Tile.GATE_A: "go through the gate to {}",
    Tile.GATE_B: "go through the gate to {}",
}
_AT_ARMS_LENGTH = (Event.SWITCH, Event.LILY, Event.SMASH, Event.DEFEAT)


def first_errand(
    level: Level, position: Position, solution: Sequence[Step]
) -> tuple[tuple[Step, ...], Spot, str]:
    """The first hero's steps up to their first change to the world, where that is, and a sentence."""
    role = solution[0].role
    steps = tuple(takewhile(lambda step: step.role == role, solution))
    outcomes = list(replay(level, steps, position))
    count = next((at for at, outcome in enumerate(outcomes, 1) if outcome.changed), len(steps))
    after, events, changed, _ = outcomes[count - 1]
    (x, y), facing = spot_of(level, after, role), after.facing[role]
    way = facing.word
    if events[0] in _AT_ARMS_LENGTH:
        x, y = x + facing.delta[0], y + facing.delta[1]
    elif events[0] == Event.PUSH:
        first = count
        while events == (Event.PUSH,) and steps[count : count + 1] == (steps[first - 1],):
            count, events = count + 1, outcomes[count].events
        if count > first and events[-1] == Event.PUSH:
            way = f"{way} by {count - first + 1} tiles"
    advice = _ADVICE[events[-1]] if changed else _walking_advice(level, role, outcomes)
    return steps[:count], (x, y), f"The {role.label} should {advice.format(spot_name((x, y)), way=way)}"


def _walking_advice(level: Level, role: Role, outcomes: list[Outcome]) -> str:
    tiles = [level.tile(spot_of(level, outcome.position, role)) for outcome in outcomes]
    if tiles[-1] in _STANDING:
        return _STANDING[tiles[-1]]
    passed = next((words for tile, words in _PASSING.items() if tile in tiles), None)
    return passed or ("step aside to {}" if len(tiles) == 1 else "go to {}")

"""Random small levels, and the plain breadth-first search that the solver must agree with.

`python -m tests.vault.solver.chance FIRST LAST` compares the two on any range of seeds.
"""

import random
import sys
from collections import Counter, deque
from dataclasses import replace

from game.vault.level import Direction, Level, Role, Thing, Tile
from game.vault.problems import can_hold, can_start_on, problems
from game.vault.rules import act, move, start, won
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import replay, walk_to
from tests.vault.sketch import sketch

# What each hero's powers bear on. A level draws mostly from its cast's lists, so that they matter.
FEATURES = {
    Role.PORTER: [Thing.CRATE, Thing.CRATE, Thing.CRATE, Tile.PIT, Tile.PIT],
    Role.GHOST: [Tile.GHOST_WALL, Tile.WATER, Tile.WATER, Tile.LILY],
    Role.TINKER: [Tile.SWITCH, Tile.SWITCH, *[Tile.GATE_A, Tile.GATE_B] * 3],
    Role.KNIGHT: [Thing.ROCK, Thing.GUARD],
    Role.SCOUT: [Tile.LADDER, Thing.GUARD],
}
COMMON = [Tile.WALL, Tile.WALL, Tile.PLATE, Tile.PLATE, Tile.DOOR, Tile.DOOR, Tile.DOOR, Thing.KEY]


def random_level(seed):
    chance = random.Random(seed)
    while True:
        level = _draft(chance)
        # Most drafts are won by walking to the exit, which tests little.
        if not any(problem.fatal for problem in problems(level)) and not _is_a_stroll(level):
            return level


def _is_a_stroll(level):
    exits = list(level.spots(Tile.EXIT))
    if not exits or level.board.pads:
        return False
    return all(walk_to(level, start(level), role, exits[0]) is not None for role in level.cast)


def random_errand(seed):
    """A key at the end of a passage whose doors and gates may shut behind, which calls for the beacon."""
    chance = random.Random(seed)
    friend = chance.choice(["", "", "P", "G", "K", "S"])
    pieces = [
        "aA",
        "aA",
        "Bb",
        "A",
        "b",
        "]",
        "[",
        " ",
        " ",
        *chance.sample(["$ ", "o", "?", "~", "%", "H"], 2),
    ]
    passage = f">T{friend}2{''.join(chance.choices(pieces, k=chance.randint(2, 4)))}k"
    return sketch(f"{passage}|{''.join(chance.choices('#######// ab01', k=len(passage)))}")


def random_warehouse(seed):
    chance = random.Random(seed)
    spots = [(x, y) for y in range(5) for x in range(6)]
    floor = chance.sample(spots, chance.randint(21, 27))
    inner = [(x, y) for x, y in floor if 0 < x < 5 and 0 < y < 4]
    crates = chance.sample(inner, min(len(inner), chance.randint(2, 4)))
    pads = chance.sample(floor, len(crates))
    porter = next(spot for spot in floor if spot not in crates)
    ground = (
        dict.fromkeys(spots, Tile.WALL) | dict.fromkeys(floor, Tile.FLOOR) | dict.fromkeys(pads, Tile.PAD)
    )
    rows = tuple(tuple(ground[x, y] for x in range(6)) for y in range(5))
    return Level(rows, tuple((spot, Thing.CRATE) for spot in crates), ((Role.PORTER, porter),))


def _draft(chance):
    cast = chance.sample(list(Role), chance.choice([1, 2, 2, 2, 3, 3, 4]))
    width, height = chance.choice(
        [[(5, 4), (7, 3), (8, 2)], [(5, 3), (7, 2), (4, 4)], [(5, 2), (4, 3)], [(4, 2)]][len(cast) - 1]
    )
    spots = [(x, y) for y in range(height) for x in range(width)]
    pool = COMMON + [
        feature for role in [*cast, *cast, chance.choice(list(Role))] for feature in FEATURES[role]
    ]
    drawn = chance.choices(pool, k=int(len(spots) * chance.uniform(0.25, 0.7)))
    drawn += [Thing.relic(role) for role in cast if chance.random() < 0.75]
    pads = Role.PORTER in cast and chance.random() < 0.5
    if pads:
        drawn += [Tile.PAD, Thing.CRATE]
    if not pads or chance.random() < 0.5:
        drawn.append(Tile.EXIT)
    if chance.random() < 0.25:
        drawn += [Tile.STAIRS] * 2
    tiles = [feature for feature in drawn if isinstance(feature, Tile)][-len(spots) :]
    tiles += [Tile.FLOOR] * (len(spots) - len(tiles))
    chance.shuffle(tiles)
    ground = dict(zip(spots, tiles, strict=True))
    heroes = [
        (role, chance.choice([s for s in spots if can_start_on(ground[s], role)] or spots)) for role in cast
    ]
    things = {}
    for thing in drawn:
        if isinstance(thing, Thing):
            free = [s for s in spots if can_hold(ground[s], thing) and s not in dict(heroes).values()]
            things[chance.choice(free or spots)] = thing
    links = [(s, 1) for s in spots if ground[s] == Tile.STAIRS]
    links += [(s, chance.choice([1, 1, 2])) for s in spots if ground[s] in (Tile.PLATE, Tile.DOOR)]
    rows = tuple(tuple(tiles[y * width : (y + 1) * width]) for y in range(height))
    return Level(rows, tuple(things.items()), tuple(heroes), tuple(links))


def any_level(seed):
    return (random_level, random_level, random_level, random_errand, random_warehouse)[seed % 5](seed)


def breadth_first(level, position, limit):
    """Whether single steps can win; None if that takes more than `limit` positions to tell."""

    def key(position):
        # Anyone can turn to what they act on by walking into it. Only the beacon needs facing away.
        return position.world, position.cells, position.facing[Role.TINKER]

    def outcomes(position, role):
        yield act(level, position, role)
        for direction in Direction:
            yield (outcome := move(level, position, role, direction))
            if outcome.reason:
                yield act(level, outcome.position, role)

    seen, queue = {key(position)}, deque([position])
    while queue:
        position = queue.popleft()
        if won(level, position):
            return True
        if len(seen) > limit:
            return None
        for role in level.cast:
            for outcome in outcomes(position, role):
                if key(outcome.position) not in seen:
                    seen.add(key(outcome.position))
                    queue.append(outcome.position)
    return False


def compare(level, seed, limit):
    """Check the solver on one level. Returns the verdict and the kinds of event in the solution."""
    chance = random.Random(seed)
    powerless = [chance.choice(level.cast)] if chance.random() < 0.1 else []
    played = replace(level, powerless=frozenset(powerless))
    position = start(level)
    for _ in range(chance.choice([0, 0, 30])):
        role, direction = chance.choice(level.cast), chance.choice([*Direction, None])
        outcome = (
            act(played, position, role) if direction is None else move(played, position, role, direction)
        )
        position = outcome.position
    result = solve(level, position, 600, powerless)
    if result.verdict == Verdict.SOLVABLE:
        outcomes = list(replay(played, result.steps, position))
        assert won(played, outcomes[-1].position if outcomes else position), seed
        return result.verdict, {event for outcome in outcomes for event in outcome.events}
    truth = breadth_first(played, position, limit)
    assert truth is not True and result.verdict == Verdict.UNSOLVABLE, (seed, truth, result.verdict)
    return "too large" if truth is None else result.verdict, set()


if __name__ == "__main__":
    tally = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        verdict, events = compare(any_level(seed), seed, 20_000)
        tally.update([str(verdict), *map(str, events)])
    print(dict(tally))

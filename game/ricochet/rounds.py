"""The jobs that run in workers: making a round of a proved difficulty, and finding a hint."""

from collections.abc import Iterator
from random import Random

from game.ricochet.boards import scatter
from game.ricochet.options import LENGTHS
from game.ricochet.rules import MAX_MOVES, ROBOTS, STEPS, Board, Move, Puzzle, Robots, tile_at
from game.ricochet.state import Round, Setting

_SCATTERS = 200
_ROUND_STATES = 250_000  # about a tenth of a second; a target that needs more is passed over
_DETOUR_STATES = 60_000
_DETOURS = 6


def shortest(puzzle: Puzzle, longest: int = MAX_MOVES, max_states: int | None = None) -> list[Move] | None:
    """None if there is no solution within the limits."""
    # Imported here because the host imports this module to name its jobs, and must not load NumPy.
    from game.ricochet.solver.search import MAX_STATES, TooHard, solve

    try:
        return solve(puzzle, longest, max_states or MAX_STATES)
    except TooHard:
        return None


def make_round(setting: Setting, robots: Robots | None, played: tuple[int, ...], seed: int) -> Round | None:
    """Leaves the robots where they are if any target fits. Targets that were `played` lately come last."""
    random, board, lengths = Random(seed), Board(setting.walls), LENGTHS[setting.difficulty]
    targets = [(tile_at((x, y)), robot) for x, y, robot in setting.targets]
    random.shuffle(targets)
    age = {target: index for index, target in enumerate(played)}
    targets.sort(key=lambda target: age.get(target[0], -1))
    for attempt in range(_SCATTERS):
        start = robots if robots and not attempt else scatter(setting.targets, random)
        for target, robot in targets:
            puzzle = Puzzle(board, start, robot, target)
            best = shortest(puzzle, lengths[-1], _ROUND_STATES)
            if best and len(best) in lengths:
                longer = {len(route): route for route in _detours(puzzle, random) if len(route) > len(best)}
                routes = [best, *(longer[length] for length in sorted(longer))]
                return Round(start, robot, target, bool(robots and attempt), routes)
    return None


def _detours(puzzle: Puzzle, random: Random) -> Iterator[list[Move]]:
    """Solutions as a person finds them: set off the wrong way, then finish well."""
    for attempt in range(_DETOURS):
        opening: list[Move] = []
        for _ in range(2 + attempt // 2):
            robot = puzzle.robot if random.random() < 0.7 else random.randrange(ROBOTS)
            visited = puzzle.positions(opening)
            moves = [(robot, direction) for direction in STEPS]
            fresh = [move for move in moves if puzzle.board.slide(visited[-1], move) not in visited]
            opening += random.sample(fresh, min(1, len(fresh)))
        rest = shortest(puzzle.after(opening), MAX_MOVES - len(opening), _DETOUR_STATES)
        if rest:
            yield _without_waste(puzzle, opening + rest)


def _without_waste(puzzle: Puzzle, moves: list[Move]) -> list[Move]:
    """Drops single moves that make no difference, which nobody would announce."""
    for index in range(len(moves)):
        shorter = moves[:index] + moves[index + 1 :]
        if not puzzle.fault(shorter):
            return _without_waste(puzzle, shorter)
    return moves

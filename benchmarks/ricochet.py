"""Times the Ricochet solver: `python -m benchmarks.ricochet FILE`.

FILE has a puzzle on each line, in JSON shaped like the `board` message. Each gets a line of JSON back, with a
shortest solution and the CPU time that it took, tables included.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import msgspec

from game.ricochet.messages import Board
from game.ricochet.rules import MAX_MOVES
from game.ricochet.solver.search import TooHard, solve
from game.textfile import UnreadableText, read_text

_MAX_BYTES = 256 << 20


def answer(board: Board) -> dict[str, object]:
    began = time.process_time()
    try:
        moves = solve(board.puzzle())
        error = f"there is no solution within {MAX_MOVES} moves" if moves is None else None
    except TooHard as problem:
        moves, error = None, str(problem)
    return {"moves": moves, "seconds": time.process_time() - began} | ({"error": error} if error else {})


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ricochet", description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args(arguments).file
    try:
        lines = read_text(path, _MAX_BYTES).split("\n")
    except UnreadableText as problem:
        print(f"{path}: {problem}", file=sys.stderr)
        return 1
    failed = False
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                outcome = answer(msgspec.json.decode(line, type=Board))
            except (msgspec.DecodeError, RecursionError) as problem:
                outcome = {"moves": None, "seconds": 0.0, "error": str(problem)}
            print(json.dumps(outcome), flush=True)
            if "error" in outcome:
                print(f"{path}, line {number}: {outcome['error']}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

"""The top Jeu du 10 bot against another program, under the onze referee.

    python -m benchmarks.ten_onze RIVAL --count 200 --think 10

RIVAL is a folder with an executable named `run`, as onze expects. Each seed's deals are played from both
sides. The bot thinks by the wall clock here, so a busy machine weakens it.
"""

import argparse
import ast
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tqdm import trange

from benchmarks.ten import print_matches
from game.folders import ROOT
from game.ten.onze import HOUSE

_RESULT = "[server] results="
_DEAL = "[server] player 0 - hand="


def play_match(referee: str, ours: Path, rival: Path, seed: int, side: int) -> tuple[bool, float]:
    """Whether our team won, and its margin a deal. A match in which both teams pass 500 is not a win."""
    first, second = (rival, ours) if side else (ours, rival)
    command = [*shlex.split(referee), f"--seed={seed}", f"--seat={first}", f"--seat={second}"]
    log = subprocess.check_output(command, text=True)
    totals = ast.literal_eval(log.partition(_RESULT)[2].splitlines()[0])
    won = totals[side] >= HOUSE.target > totals[1 - side]
    return won, (totals[side] - totals[1 - side]) / log.count(_DEAL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rival", type=Path)
    parser.add_argument("--referee", default="onze", metavar="COMMAND")
    parser.add_argument("--count", type=int, default=200, help="both sides of one count as two")
    parser.add_argument("--think", type=int, default=10, metavar="MS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bot = [sys.executable, str(ROOT / "main.py"), "bot", "ten", "--think", str(args.think)]
        run = Path(folder) / "run"
        run.write_text(f"#!/bin/sh\nexec {shlex.join(bot)}\n")
        run.chmod(0o755)
        print_matches(
            [
                [play_match(args.referee, run.parent, args.rival, seed, side) for side in (0, 1)]
                for seed in trange(max(args.count // 2, 2), disable=None)
            ]
        )


if __name__ == "__main__":
    main()

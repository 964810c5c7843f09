"""How many levels the Vault solver decides in a given CPU time each.

python -m benchmarks.vault_solver FILE_OR_FOLDER... [--seconds 2] [--without-powers]
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from statistics import median

from game.vault.files.load import map_names, open_levels, walk
from game.vault.level import Level, Role
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import check_solution, format_steps


def levels_in(path: Path) -> dict[str, Level]:
    files = [Path(file) for _, file in walk(path)] if path.is_dir() else [path]
    levels = {}
    for file in files:
        sources = open_levels(file)
        for name, source in zip(map_names(file.stem, len(sources)), sources, strict=False):
            if level := source.read().level:
                levels[name] = level
    return levels


def measure(path: Path, seconds: float, without_powers: bool) -> None:
    verdicts: Counter[Verdict] = Counter()
    times, lengths, undecided = [], [], []
    for name, level in levels_in(path).items():
        handicaps: list[list[Role]] = [[role] for role in level.cast] if without_powers else [[]]
        for powerless in handicaps:
            began = time.process_time()
            result = solve(level, None, seconds, powerless, time.process_time)
            times.append(time.process_time() - began)
            verdicts[result.verdict] += 1
            if result.verdict == Verdict.SOLVABLE:
                lengths.append(len(check_solution(level, format_steps(level, result.steps))))
            elif result.verdict == Verdict.OUT_OF_TIME:
                undecided.append(" without the ".join([name, *(role.label for role in powerless)]))
    print(f"{path.name}: " + ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict))
    if times:
        print(
            f"  CPU: median {median(times) * 1000:.0f} ms, most {max(times):.2f} s, in all {sum(times):.1f} s"
        )
    if lengths:
        print(f"  steps in a solution: median {median(lengths):.0f}, most {max(lengths)}")
    if undecided:
        print(f"  out of time: {', '.join(undecided)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Vault solver on level files.")
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE_OR_FOLDER")
    parser.add_argument("--seconds", type=float, default=2, help="CPU time for each level")
    parser.add_argument("--without-powers", action="store_true", help="take each hero's powers away in turn")
    arguments = parser.parse_args()
    for path in arguments.paths:
        measure(path, arguments.seconds, arguments.without_powers)


if __name__ == "__main__":
    main()

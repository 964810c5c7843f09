"""The `check` command: reports on level files, and solves them if asked."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from game.vault.files.load import (
    NO_BOARD,
    Source,
    map_names,
    natural_key,
    open_levels,
    walk,
    without_extension,
)
from game.vault.files.reading import FileProblem
from game.vault.level import Level
from game.vault.steps import format_steps

Report = dict[str, Any]


class _Item(NamedTuple):
    file: Path
    map: str
    source: Source


def run(paths: list[Path], *, solve: bool, seconds: float, as_json: bool) -> int:
    """Prints a report on each level, and returns the exit status."""
    items = [item for path in paths for item in _items(path)]
    reports = []
    # The bar goes to standard error, and only if that is a terminal.
    for item in tqdm(items, unit="level", disable=None, leave=False, delay=0 if solve else 1):
        report = _report(item, seconds if solve else None)
        reports.append(report)
        for line in [json.dumps(report)] if as_json else _lines(report):
            _print(line)
    if not as_json:
        _print(_summary(reports, solve))
    return int(any(report["problems"] for report in reports))


def _print(line: str) -> None:
    # A title may hold letters that the terminal's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    tqdm.write(line.encode(encoding, "replace").decode(encoding))
    sys.stdout.flush()


def _items(path: Path) -> list[_Item]:
    if path.is_dir():
        files = sorted(walk(path), key=lambda found: natural_key(without_extension(found[0])))
        lack = "The folder has no .level, .sok, .xsb or .txt file with a level"
    else:
        files, lack = [(path.name, str(path))], NO_BOARD
    items = []
    for name, file in files:
        sources = open_levels(Path(file))
        names = map_names(without_extension(name), len(sources))
        items += [_Item(Path(file), *pair) for pair in zip(names, sources, strict=True)]
    return items or [_Item(path, without_extension(path.name), Source(FileProblem(1, 1, lack), ""))]


def _report(item: _Item, seconds: float | None) -> Report:
    reading = item.source.read(replay=True)
    report = {
        "file": str(item.file),
        "map": item.map,
        "title": reading.title,
        "width": reading.draft.width if reading.draft else 0,
        "height": reading.draft.height if reading.draft else 0,
        "problems": [problem._asdict() for problem in reading.problems],
        "warnings": [warning._asdict() for warning in reading.warnings],
    }
    if seconds is not None:
        report |= _solved(reading.level, seconds) if reading.level else {"solvable": None, "solution": None}
    return report


def _solved(level: Level, seconds: float) -> Report:
    from game.vault.solver.solve import Verdict, solve

    result = solve(level, seconds=seconds)
    if result.verdict == Verdict.SOLVABLE:
        return {"solvable": True, "solution": format_steps(level, result.steps), "moves": len(result.steps)}
    return {"solvable": False if result.verdict == Verdict.UNSOLVABLE else None, "solution": None}


def _lines(report: Report) -> Iterator[str]:
    for key, label in (("problems", ""), ("warnings", "warning: ")):
        for problem in report[key]:
            yield f"{report['file']}:{problem['line']}:{problem['column']}: {label}{problem['message']}"
    if "solvable" in report and not report["problems"]:
        if report["solvable"]:
            verdict = f"solvable in {report['moves']} moves: {report['solution']}"
        else:
            verdict = "out of time" if report["solvable"] is None else "cannot be won"
        yield f"{report['map']} ({report['title']}): {verdict}"


def _summary(reports: list[Report], solve: bool) -> str:
    sound = [report for report in reports if not report["problems"]]
    parts = [f"{len(reports):,} checked", f"{len(reports) - len(sound):,} with problems"]
    if solve:
        verdicts = [report["solvable"] for report in sound if "solvable" in report]
        labels = {True: "solvable", False: "cannot be won", None: "out of time"}
        parts += [f"{verdicts.count(verdict):,} {label}" for verdict, label in labels.items()]
    return ", ".join(parts) + "."

"""The `check` command: reports on levels, added games, UI configs and question packs."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from game import added
from game.configfiles import Finding
from game.livefiles import files_in
from game.textfile import UnreadableText, read_text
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
from game.vault.steps import count_moves, format_steps
from game.whodunit.packs import read_pack

_SCRIPT_BYTES = 1024 * 1024

Report = dict[str, Any]
Check = Callable[[], Report]


def run(paths: list[Path], *, solve: bool, seconds: float, as_json: bool) -> int:
    """Prints a report on each level or other file, and returns the exit status."""
    checks = [check for path in paths for check in _checks(path, seconds if solve else None)]
    try:
        return _report(checks, solve, as_json)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would try the pipe again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _report(checks: list[Check], solve: bool, as_json: bool) -> int:
    reports = []
    # The bar goes to standard error, and only if that is a terminal.
    for check in tqdm(checks, unit="level", disable=None, leave=False, delay=0 if solve else 1):
        reports.append(report := check())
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


def _checks(path: Path, seconds: float | None) -> list[Check]:
    if not path.is_dir():
        if path.suffix.lower() == ".json":
            return [partial(_other_report, path, added.check_config)]
        if path.suffix.lower() == ".py" and path.exists():
            return [partial(_other_report, path.parent, added.check_game)]
        checks, lack = _file_checks(path, path.name, seconds), NO_BOARD
    elif _is_game(path):
        return [partial(_other_report, path, added.check_game)]
    else:
        files = sorted(walk(path), key=lambda found: natural_key(without_extension(found[0])))
        checks = [check for name, file in files for check in _file_checks(Path(file), name, seconds)]
        games = filter(_is_game, sorted(path.glob("[!._]*/")))
        checks += [partial(_other_report, folder, added.check_game) for folder in games]
        checks = checks or [
            partial(_other_report, file, added.check_config) for file in files_in(path, ".json")
        ]
        lack = "The folder has no level, and no game: a .py file with a PagedMatch beside a .json UI config"
    nothing = Source(FileProblem(1, 1, lack), "")
    return checks or [partial(_level_report, path, without_extension(path.name), nothing, seconds)]


def _is_game(folder: Path) -> bool:
    """Checking a game runs its code, so a script that merely lies in a folder does not count."""
    for script in files_in(folder, ".py"):
        with suppress(UnreadableText):
            if "PagedMatch" in read_text(script, _SCRIPT_BYTES) and files_in(folder, ".json"):
                return True
    return False


def _file_checks(file: Path, name: str, seconds: float | None) -> list[Check]:
    if file.suffix.lower() == ".txt" and file.resolve().parent.name == "questions":
        return [partial(_other_report, file, _check_questions)]
    sources = open_levels(file)
    names = map_names(without_extension(name), len(sources))
    return [partial(_level_report, file, *named, seconds) for named in zip(names, sources, strict=True)]


def _check_questions(file: Path) -> list[Finding]:
    problem = read_pack(file).problem
    return [Finding(file, 1, 1, problem)] if problem else []


def _other_report(path: Path, check: Callable[[Path], list[Finding]]) -> Report:
    problems = [finding._asdict() | {"file": str(finding.file)} for finding in check(path)]
    name = path.resolve().stem
    size = {"width": 0, "height": 0}
    return {"file": str(path), "map": name, "title": name, **size, "problems": problems, "warnings": []}


def _level_report(file: Path, name: str, source: Source, seconds: float | None) -> Report:
    reading = source.read(replay=True)
    report = {
        "file": str(file),
        "map": name,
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
        solution, moves = format_steps(level, result.steps), count_moves(level, result.steps)
        return {"solvable": True, "solution": solution, "moves": moves}
    return {"solvable": False if result.verdict == Verdict.UNSOLVABLE else None, "solution": None}


def _lines(report: Report) -> Iterator[str]:
    for key, label in (("problems", ""), ("warnings", "warning: ")):
        for problem in report[key]:
            file = problem.get("file", report["file"])
            yield f"{file}:{problem['line']}:{problem['column']}: {label}{problem['message']}"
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

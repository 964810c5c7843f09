"""Added games: a folder with one Python file and its UI configs. The code runs on the host only."""

import inspect
import sys
import traceback
from collections.abc import Collection, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

import msgspec

from game.configfiles import ConfigFiles, Finding, read_config
from game.folders import ASSETS, Folders
from game.livefiles import files_in, watching
from game.timelimit import TimeLimit
from net.events import GameInfo
from net.limits import NAME_LENGTH, PEOPLE_IN_ROOM
from net.match import Game
from net.pages.config import Config
from net.pages.errors import ConfigError, called, suggestion
from net.pages.match import PagedMatch
from net.pages.page import Page
from net.pages.widgets import List, Spec, kind_of

SHIPPED_GAMES = ASSETS / "games"
BUILT_IN_NAMES = ("vault", "ten", "ricochet", "whodunit")


class BrokenGame(Exception):
    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = list(findings)


def is_game_folder(path: Path) -> bool:
    return bool(files_in(path, ".py"))


def load_games(folders: Folders, taken: Collection[str] = BUILT_IN_NAMES) -> tuple[list[Game], list[str]]:
    """The games that load, and a sentence about each that does not. Of two with one name, the first wins."""
    games: dict[str, Game] = {}
    skipped = []
    for folder in _game_folders([*folders.game_roots, SHIPPED_GAMES]):
        try:
            if folder.name not in games:
                games[folder.name] = load_game(folder, taken)
        except BrokenGame as broken:
            skipped.append(f"The game in {folder} is skipped. {broken.findings[0]}")
    return list(games.values()), skipped


def load_game(folder: Path, taken: Collection[str] = BUILT_IN_NAMES) -> Game:
    name = folder.resolve().name
    if name.lower() in taken:
        raise _broken(folder, f"“{name}” is the name of a built-in game. Rename the folder.")
    if len(name) > NAME_LENGTH or not name.isprintable():
        raise _broken(folder, f"A game’s folder needs a name of at most {NAME_LENGTH} printable characters.")
    sources = files_in(folder, ".py")
    if len(sources) != 1:
        raise _broken(folder, f"A game’s folder holds one Python file, and this one has {len(sources)}.")
    configs = ConfigFiles(name, folder)
    configs.update()
    if configs.findings:
        raise BrokenGame(*configs.findings)
    source, limit = sources[0], TimeLimit()
    try:
        kind = _match_class(_run(source, name, limit), source)
        limit.apply_to(kind)
        game = kind.as_game(name, _state_class(kind, source), partial(watching, [configs]), configs=configs)
        _check_listing(game, source)
    except BrokenGame:
        raise
    except (Exception, SystemExit) as problem:
        raise BrokenGame(failure_in(source, problem)) from None
    if not configs.current:
        raise _broken(folder, "A game’s folder needs a UI config, such as page.json.")
    return game


def check_game(folder: Path) -> list[Finding]:
    """Loads the game, and plays it with random input to find what raises."""
    from game.rehearsal import rehearse

    try:
        game = load_game(folder)
    except BrokenGame as broken:
        return broken.findings
    findings = [finding for path in files_in(folder, ".json") for finding in check_config(path)]
    if problem := rehearse(game):
        findings.append(failure_in(files_in(folder, ".py")[0], problem))
    return findings


def check_config(path: Path) -> list[Finding]:
    try:
        config = read_config(path, path.stem)
    except ConfigError as problem:
        return [Finding(path, problem.line, problem.column, str(problem))]
    return [Finding(path, 1, 1, sentence) for sentence in _missing_assets(config)]


def failure_in(source: Path, problem: BaseException) -> Finding:
    """Points at the last line of the game's own file that led to an exception."""
    if isinstance(problem, SyntaxError):
        return Finding(source, problem.lineno or 1, problem.offset or 1, f"SyntaxError: {problem.msg}.")
    frames = [frame for frame in traceback.extract_tb(problem.__traceback__) if frame.filename == str(source)]
    cause = str(problem) if isinstance(problem, ConfigError) else f"{type(problem).__name__}: {problem}"
    return Finding(source, (frames[-1].lineno or 1) if frames else 1, 1, cause)


def _broken(path: Path, message: str) -> BrokenGame:
    return BrokenGame(Finding(path, 1, 1, message))


def _game_folders(roots: list[Path]) -> Iterator[Path]:
    for root in roots:
        if is_game_folder(root) and files_in(root, ".json"):
            yield root  # `--games` was given the game itself
            continue
        try:
            folders = sorted(path for path in root.iterdir() if not path.name.startswith((".", "__")))
        except OSError:
            continue
        yield from (folder for folder in folders if is_game_folder(folder) or files_in(folder, ".json"))


def _run(source: Path, name: str, limit: TimeLimit) -> ModuleType:
    module = ModuleType(f"added_game_{name}")
    module.__file__ = str(source)
    sys.modules[module.__name__] = module  # msgspec looks annotations up there
    # `serve` and `check --json` own standard output.
    with redirect_stdout(sys.stderr):
        limit.run(source, module)
    return module


def _match_class(module: ModuleType, source: Path) -> type[PagedMatch[Any]]:
    kinds = {
        kind
        for kind in vars(module).values()
        if inspect.isclass(kind) and kind.__module__ == module.__name__ and issubclass(kind, PagedMatch)
    }
    kinds -= {base for kind in kinds for base in kind.__mro__[1:]}
    if len(kinds) != 1:
        raise _broken(source, f"The file must define one subclass of PagedMatch, and it has {len(kinds)}.")
    (kind,) = kinds
    if inspect.isabstract(kind):
        missing = " and ".join(sorted(kind.__abstractmethods__))
        raise _broken(source, f"{kind.__name__} must define {missing}.")
    return kind


def _state_class(kind: type[PagedMatch[Any]], source: Path) -> type[msgspec.Struct]:
    for base in getattr(kind, "__orig_bases__", ()):
        for state in get_args(base):
            if inspect.isclass(state) and issubclass(state, msgspec.Struct):
                try:
                    msgspec.msgpack.decode(msgspec.msgpack.encode(state()), type=state)
                except (TypeError, msgspec.ValidationError) as problem:
                    rule = f"Each field of {state.__name__} needs a default, and a type that can be saved"
                    raise _broken(source, f"{rule}: {problem}.") from None
                return state
    raise _broken(source, f"Name the state, a msgspec.Struct: class {kind.__name__}(PagedMatch[State]).")


def _check_listing(game: Game, source: Path) -> None:
    """Every guest is sent the listing, so a wrong one must not get as far as a room."""
    try:
        msgspec.convert(msgspec.to_builtins(GameInfo.of(game)), GameInfo)
    except (TypeError, msgspec.ValidationError) as problem:
        raise _broken(source, f"The game’s title, description or options are wrong: {problem}.") from None
    if not 1 <= game.min_players <= game.max_players <= PEOPLE_IN_ROOM:
        raise _broken(source, f"Expected 1 ≤ min_players ≤ max_players ≤ {PEOPLE_IN_ROOM}.")


def _missing_assets(config: Config) -> Iterator[str]:
    known = {
        "image": [*config.pictures, *(path.stem for path in files_in(ASSETS / "sprites", ".svg"))],
        "sound": [path.stem for path in files_in(ASSETS / "sounds" / "effects", ".ogg")],
    }
    for node in Page(config.layout).nodes.values():
        for spec in _with_templates(node.spec):
            for key, names in known.items():
                if (name := getattr(spec, key, "")) and name not in names:
                    subject = called(kind_of(spec), getattr(spec, "id", ""))
                    yield f"{subject}, key “{key}”: there is no {key} “{name}”; {suggestion(name, names)}"


def _with_templates(spec: Spec, in_template: bool = False) -> Iterator[Spec]:
    yield spec
    if isinstance(spec, List) and spec.item:
        yield from _with_templates(spec.item, True)
    for child in getattr(spec, "children", ()) if in_template else ():
        yield from _with_templates(child, True)

"""The levels that a host offers. A thread keeps them in memory, and each is parsed when first needed."""

import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from game.vault.files.load import (
    Source,
    is_vault_file,
    map_names,
    natural_key,
    open_levels,
    title_from,
    walk,
    without_extension,
)
from game.vault.messages import AskCards, Card, Cards, Maps, Pack, Packs
from game.vault.packing import PackedLevel, pack

log = logging.getLogger(__name__)

POLL_SECONDS = 0.7
# While nobody chooses levels, each poll looks at every folder but only at so many files, in turn.
_IDLE_FILES = 250
_BUSY_SECONDS = 600
# What one answer may cost the host thread, and the guest's link.
_PARSED_TILES = 1500
_PICTURED_TILES = 50_000
_LOOSE_TITLE = "Your levels"

Stamp = tuple[int, int, int] | None


class Parsed(NamedTuple):
    title: str
    author: str
    problem: str
    level: PackedLevel | None
    fingerprint: str
    solution: str
    tiles: int


class LevelFile:
    """One version of a file."""

    def __init__(self, path: str, stamp: Stamp) -> None:
        self.path = path
        self.stamp = stamp
        self.parsed: dict[int, Parsed] = {}
        self._sources: list[Source] | None = None

    def sources(self) -> list[Source]:
        if self._sources is None:
            self._sources = open_levels(Path(self.path))
        return self._sources

    def count(self) -> int:
        """A `.level` file need not be read for this, so the list of names is ready sooner."""
        return 1 if is_vault_file(self.path) else len(self.sources())


class Entry(NamedTuple):
    name: str
    pack: str
    number: int  # in the pack, from 1
    file: LevelFile
    place: int  # in the file, from 0

    def parse(self) -> Parsed:
        if self.place not in self.file.parsed:
            reading = self.file.sources()[self.place].read()
            level, draft = reading.level, reading.draft
            packed = pack(level) if level else None
            self.file.parsed[self.place] = Parsed(
                reading.title,
                reading.author,
                str(reading.problems[0]) if reading.problems else "",
                packed,
                packed.fingerprint if packed else "",
                level.solution if level else "",
                draft.width * draft.height if draft else _PARSED_TILES,
            )
        return self.file.parsed[self.place]

    def card(self, picture: bool = True) -> Card:
        title, author, problem, level, fingerprint, _, _ = self.parse()
        shown = level if picture else None
        return Card(self.name, title, self.pack, self.number, author, fingerprint, problem, shown)


@dataclass(frozen=True)
class Index:
    entries: dict[str, Entry]
    packs: dict[str, list[Entry]]

    @cached_property
    def maps(self) -> Maps:
        return Maps(list(self.entries))

    @cached_property
    def listing(self) -> Packs:
        titles = (" · ".join(map(title_from, name.split("/"))) or _LOOSE_TITLE for name in self.packs)
        counts = map(len, self.packs.values())
        return Packs(list(map(Pack, self.packs, titles, counts)))

    def cards(self, request: AskCards) -> Cards:
        entries = self.packs.get(request.pack, [])
        cards: list[Card] = []
        parsed = pictured = 0
        for entry in entries[request.start : request.start + request.count]:
            if parsed >= _PARSED_TILES or pictured >= _PICTURED_TILES:
                break
            if entry.place not in entry.file.parsed:
                parsed += max(entry.parse().tiles, 100)
            pictured += entry.parse().tiles * request.pictures
            cards.append(entry.card(request.pictures))
        return Cards(request.pack, request.start, len(entries), cards)

    def first(self) -> Entry | None:
        return _first_playable(self.entries.values())

    def after(self, pack_name: str, name: str) -> Entry | None:
        """The next level of the pack that can be played. The named one may have been deleted."""
        entries = self.packs.get(pack_name, [])
        if name in self.entries:
            return _first_playable(entries[self.entries[name].number :])
        key = natural_key(name)
        return _first_playable(entry for entry in entries if natural_key(entry.name) > key)


def _first_playable(entries: Iterable[Entry]) -> Entry | None:
    """After a long run of broken levels it settles for any, since parsing them holds up the host."""
    for count, entry in enumerate(entries):
        if count == 50 or entry.parse().level:
            return entry
    return None


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


class Library:
    """Of two files with one name, the earlier root's wins. The last root's packs are listed first."""

    def __init__(self, roots: Sequence[Path]) -> None:
        self._roots = roots
        self._index = Index({}, {})
        self._scanned = threading.Event()
        self._watched = False
        self._files: dict[str, LevelFile] = {}
        self._folders: dict[str, Stamp] = {}
        self._turns: Iterator[LevelFile] = iter(())
        self._played: deque[str] = deque(maxlen=_IDLE_FILES)
        self._busy_until = 0.0
        self._woken = threading.Event()
        self._next_look = threading.Event()  # set once a look that has not yet begun is over

    @property
    def index(self) -> Index:
        """Always complete: just after the start, it waits for the first listing."""
        if not self._watched and not self._scanned.is_set():
            self.scan()
        self._scanned.wait()
        return self._index

    @property
    def starting(self) -> bool:
        """Whether the thread is still making the first listing."""
        return self._watched and not self._scanned.is_set()

    def attend(self, entry: Entry | None = None) -> None:
        """Someone is choosing levels: every file is watched closely for a while, and this one for longer."""
        self._busy_until = time.monotonic() + _BUSY_SECONDS
        if entry and entry.file.path not in self._played:
            self._played.append(entry.file.path)

    def look(self) -> Callable[[], bool]:
        """Has the thread look for changed files now. The result tells when the index has caught up."""
        look = self._next_look
        self._woken.set()
        return lambda: look.is_set() or not self._watched

    def cards(self, request: AskCards) -> Cards:
        self.attend()
        return self.index.cards(request)

    def scan(self) -> bool:
        """Lists the folders again, and says whether any level file has changed."""
        folders: dict[str, Stamp] = {}
        files: dict[str, LevelFile] = {}
        named: dict[str, LevelFile] = {}
        here: dict[str, LevelFile] = {}
        for root in self._roots:
            here = {}
            found = walk(root, lambda folder: folders.setdefault(folder, stamp_of(folder)))
            for relative, path in sorted(found, key=lambda pair: (not is_vault_file(pair[0]), pair[0])):
                stamp, known = stamp_of(path), self._files.get(path)
                file = files[path] = known if known and known.stamp == stamp else LevelFile(path, stamp)
                if file.count():
                    name = without_extension(relative)
                    here[name + Path(relative).suffix if name in here else name] = file
            named = here | named
        changed = files != self._files
        if changed:
            order = sorted(named, key=lambda name: (name not in here, natural_key(name)))
            self._index = index_of({name: named[name] for name in order})
            self._files, self._turns = files, cycle(list(files.values()))
        self._folders = folders
        self._scanned.set()
        return changed

    @contextmanager
    def watch(self, changed: Callable[[], None]) -> Iterator[None]:
        stop = threading.Event()
        thread = threading.Thread(target=self._poll, args=(changed, stop), name="levels", daemon=True)
        self._watched = True
        thread.start()
        try:
            yield
        finally:
            stop.set()
            self._woken.set()
            thread.join()

    def _poll(self, changed: Callable[[], None], stop: threading.Event) -> None:
        # A change earns a second look: another in the same tick of the disk's clock leaves no trace.
        unsettled, due = True, 0.0
        unread: Iterator[LevelFile] = iter(())
        while not stop.is_set():
            look, self._next_look = self._next_look, threading.Event()
            routine = time.monotonic() >= due
            try:
                if (unsettled and routine) or self.touched(briefly=not routine):
                    first = not self._scanned.is_set()
                    unsettled = self.scan()
                    unread = iter(self._files.values())
                    if unsettled and not first:
                        _read_ahead(unread, until=stop)
                        changed()
                look.set()
                _read_ahead(unread, until=self._woken)
            except Exception:
                log.exception("The levels could not be listed")
                unsettled = False
                self._scanned.set()
                look.set()
            if routine:
                due = time.monotonic() + POLL_SECONDS
            self._woken.wait(due - time.monotonic())
            self._woken.clear()

    def touched(self, briefly: bool = False) -> bool:
        """Whether a folder or a file seems to have changed since the last scan."""
        if any(stamp_of(folder) != stamp for folder, stamp in self._folders.items()):
            return True
        files = list(self._files.values())
        if len(files) > _IDLE_FILES and (briefly or time.monotonic() > self._busy_until):
            played = (self._files[path] for path in self._played.copy() if path in self._files)
            files = [*played, *islice(self._turns, _IDLE_FILES)]
        return any(stamp_of(file.path) != file.stamp for file in files)


def _read_ahead(files: Iterator[LevelFile], until: threading.Event) -> None:
    for file in files:
        file.sources()
        if until.is_set():
            break


def index_of(files: dict[str, LevelFile]) -> Index:
    packs: dict[str, list[Entry]] = {}
    for name, file in files.items():
        count = file.count()
        pack_name = name if count > 1 else name.rpartition("/")[0]
        entries = packs.setdefault(pack_name, [])
        for place, map_name in enumerate(map_names(name, count)):
            entries.append(Entry(map_name, pack_name, len(entries) + 1, file, place))
    return Index({entry.name: entry for entries in packs.values() for entry in entries}, packs)

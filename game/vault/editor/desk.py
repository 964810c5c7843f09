"""The editor's dealings with files and the clipboard, and the questions that keep them from losing work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from msgspec import structs

from game.app.contract import Shell
from game.textfile import UnreadableText
from game.ui import theme
from game.ui.editing import copy_text, pasted_text
from game.vault.editor import dialogs, saving
from game.vault.editor.dialogs import Answers, Deed, Dialog
from game.vault.editor.draft import Draft
from game.vault.editor.opener import Opener
from game.vault.editor.recovery import Recovery
from game.vault.editor.reshape import empty_room
from game.vault.editor.saving import Origin
from game.vault.editor.trials import stored_steps
from game.vault.files.document import read_document
from game.vault.files.load import is_level_file, is_vault_file, title_from, without_extension
from game.vault.files.reading import Reading
from game.vault.files.writer import write_level
from game.vault.level import Level
from game.vault.library import LevelFile, Library, Stamp, index_of, stamp_of
from game.vault.problems import problems

_LOOK_SECONDS = 1.0
_LISTED_PROBLEMS = 4


def _nothing() -> None:
    pass


class Desk:
    def __init__(self, shell: Shell, path: Path | None) -> None:
        self.shell, self.ui = shell, shell.ui
        self.draft = Draft(empty_room(), Origin())
        self.dialog: Dialog | None = None
        self.saved_at = float("-inf")
        self._stamp: Stamp = None
        self._look_at = 0.0
        self._recovery = Recovery(shell.folders.data, shell.report)
        left = self._recovery.left_behind()
        if left:
            self.draft = left
        if left and path and left.origin.path != str(path.absolute()):
            self._offer_recovery(path)
        elif left:
            self.ui.toast("Your unsaved work is back, just as you left it.", "check", theme.MINT)
        elif path:
            self._open(path)

    @property
    def name(self) -> str:
        return f"“{self.draft.level.title}”" if self.draft.level.title else "This level"

    def update(self) -> None:
        self._recovery.follow(self.draft)
        if self.draft.origin.digest:
            if self.ui.now >= self._look_at:
                self._look_at = self.ui.now + _LOOK_SECONDS
                self._follow_file()
            self.ui.wake(self._look_at - self.ui.now)

    def close(self) -> None:
        self._recovery.follow(self.draft)
        self._recovery.close()

    def once_safe(self, then: Deed) -> None:
        """Asks about unsaved changes first."""

        def discard() -> None:
            self.draft = Draft(self.draft.level, self.draft.origin)
            then()

        if not self.draft.dirty:
            then()
            return
        answers: Answers = {"Save": partial(self.save, then), "Don’t save": discard, "Cancel": None}
        self._ask("Save your changes?", f"{self.name} has changes that are not saved.", answers)

    def _ask(self, title: str, text: str, answers: Answers, danger: bool = False) -> None:
        self.dialog = dialogs.question(title, text, answers, danger)

    def _tell(self, title: str, text: str) -> None:
        self.ui.play("error")
        self._ask(title, text, {"OK": None})

    # Opening

    def new(self) -> None:
        self.once_safe(lambda: setattr(self, "draft", Draft(empty_room(), Origin())))

    def browse(self) -> None:
        library = Library(self.shell.folders.level_roots)
        self.dialog = Opener(
            lambda: library.index, self.shell.wake, self._open_safely, self.draft.origin.path
        )

    def dropped(self, path: Path) -> None:
        if path.is_dir() or is_level_file(path.name):
            self._open(path)
        else:
            self._tell("That is not a level file", f"{path.name} is not a .level, .sok, .xsb or .txt file.")

    def _offer_recovery(self, path: Path) -> None:
        def later() -> None:
            self._recovery.set_aside()
            self.draft = Draft(empty_room(), Origin())
            self._open(path)

        text = f"{self.name} was never saved. If you open {path.name}, it is kept for next time."
        self._ask("There is unsaved work", text, {"Carry on with it": None, "Open the file": later})

    def _open(self, path: Path) -> None:
        if path.is_dir():
            library = Library([path])
            self.dialog = Opener(lambda: library.index, self.shell.wake, self._open_safely, "")
        elif not path.exists():
            target = path.absolute() if is_vault_file(path.name) else path.absolute().with_suffix(".level")
            level = replace(empty_room(), title=title_from(without_extension(target.name)))
            self.once_safe(lambda: setattr(self, "draft", Draft(level, Origin(str(target)))))
        elif (file := LevelFile(str(path), None)).count() > 1:
            files = {without_extension(path.name): file}
            self.dialog = Opener(partial(index_of, files), self.shell.wake, self._open_safely, "")
        else:
            self._open_safely(path, 1)

    def _open_safely(self, path: Path, board: int) -> None:
        self.once_safe(partial(self._load, path, board))

    def _load(self, path: Path, board: int) -> None:
        try:
            reading, origin = saving.open_level(path, board)
        except UnreadableText as problem:
            return self._tell(f"{path.name} cannot be opened", str(problem))
        if reading.draft is None and (origin.text.strip() or origin.board):
            return self._tell(f"{path.name} cannot be opened", f"{reading.problems[0]}.")
        self.draft = Draft(reading.draft or replace(empty_room(), title=reading.title), origin)
        if reading.draft and (slips := _slips(reading)):
            self._tell(f"{path.name} has problems", f"{slips}\nWhat could not be read is shown as floor.")

    def _follow_file(self) -> None:
        """A file that is saved in a text editor shows here too, unless that would lose changes."""
        draft = self.draft
        before, self._stamp = self._stamp, stamp_of(draft.origin.path)
        if draft.dirty or self.dialog or self._stamp == before:
            return
        try:
            reading, origin = saving.open_level(Path(draft.origin.path), max(1, draft.origin.board))
        except UnreadableText:
            return
        if origin.digest != draft.origin.digest and reading.draft and not _slips(reading):
            if draft.change(reading.draft):
                self.ui.toast("The file has changed on disk, so this is its new version.", "folder")
            draft.saved_as(reading.draft, origin)

    # Saving

    def save(self, then: Deed = _nothing) -> None:
        origin = self.draft.origin
        if origin.board:
            return self._save_board(then)
        if not origin.path:
            title = self.draft.level.title
            path = saving.path_for(title.replace("/", " "), saving.home_folder(self.shell.folders))
            return self._save_new(then, title, path) if title else self.save_as(then)
        path = saving.writable_twin(Path(origin.path), self.shell.folders)
        if saving.digest_of(path) in ("", origin.digest):
            return self._write_level(path, then)
        text = f"{path.name} has changed since you opened it. Replacing it loses those changes."
        self._ask_to_replace("The file has changed on disk", text, path, then)

    def save_as(self, then: Deed = _nothing) -> None:
        folder = saving.home_folder(self.shell.folders)
        self.dialog = dialogs.save_as(self.draft.level.title, folder, partial(self._save_new, then))

    def _save_new(self, then: Deed, title: str, path: Path) -> None:
        if not self.draft.level.title:
            self.draft.change(replace(self.draft.level, title=title))
        if path.exists():
            self._ask_to_replace("That name is taken", f"There is already a {path.name}.", path, then)
        else:
            self._write_level(path, then)

    def _ask_to_replace(self, title: str, text: str, path: Path, then: Deed) -> None:
        keep_both = partial(self._write_level, saving.unused_path(path), then)
        self._ask(
            title,
            text,
            {"Keep both": keep_both, "Replace": partial(self._write_level, path, then), "Cancel": None},
        )

    def _save_board(self, then: Deed) -> None:
        origin, level = self.draft.origin, self._finished()
        path = Path(origin.path)
        text = saving.collection_with(level, origin)
        if text is None or saving.writable_twin(path, self.shell.folders) != path:
            return self.save_as(then)
        in_place = partial(self._write, level, path, lambda: saving.save_collection(text, origin), then)
        if origin.boards == 1:
            return in_place()
        question = (
            f"This is level {origin.board} of {origin.boards:,} in {path.name}. The others stay as they are."
        )
        answers: Answers = {
            "As a new file": partial(self.save_as, then),
            "In the collection": in_place,
            "Cancel": None,
        }
        self._ask("Where should it be saved?", question, answers)

    def _finished(self) -> Level:
        """Without a solution that the edits have spoilt."""
        level = self.draft.level
        stale = _playable(level) and stored_steps(level) is None
        return replace(level, solution="") if stale else level

    def _write_level(self, path: Path, then: Deed) -> None:
        level = self._finished()
        self._write(level, path, partial(saving.save_level, level, self.draft.origin, path), then)

    def _write(self, level: Level, path: Path, write: Callable[[], Origin], then: Deed) -> None:
        try:
            origin = write()
        except OSError as problem:
            self.ui.play("error")
            answers: Answers = {"Save as…": partial(self.save_as, then), "Cancel": None}
            return self._ask(
                "The level was not saved", f"{path} cannot be written: {problem.strerror}.", answers
            )
        self.draft.saved_as(level, origin)
        self.saved_at = self.ui.now
        slips = _slips(read_document(origin.text).reading) if origin.text else ""
        if slips:
            self.ui.toast(f"Saved, but the file still has a problem. {slips}", "warning")
        elif not _playable(level):
            self.ui.toast(f"Saved as {path.name}. It cannot be played until its problems are mended.", "save")
        else:
            self.ui.toast(f"Saved as {path.name}", "check", theme.MINT)
        self.ui.play("ready")
        then()

    # The clipboard

    def copy(self) -> None:
        origin = self.draft.origin
        copy_text(write_level(self._finished(), origin.text, origin.author))
        self.ui.toast("The level is copied as text.", "copy")

    def paste(self) -> None:
        found = saving.read_pasted(pasted_text())
        level = found[0].draft if found else None
        if not (found and level):
            self.ui.play("error")
            return self.ui.toast(
                "The clipboard holds no level. Copy a board, or a .level file’s text.", "paste"
            )
        (reading, count), draft = found, self.draft
        draft.change(replace(level, title=level.title or draft.level.title))
        if not draft.origin.path:
            draft.origin = structs.replace(draft.origin, author=reading.author)
        which = f"the first of {count:,} levels" if count > 1 else "the level"
        self.ui.play("paint")
        self.ui.toast(f"Pasted {which}. {_slips(reading) or 'Undo brings back what was here.'}", "paste")


def _playable(level: Level) -> bool:
    return not any(problem.fatal for problem in problems(level))


def _slips(reading: Reading) -> str:
    """The problems of the text itself. Those of the drawing are marked on the map."""
    drawn = {problem.text for problem in problems(reading.draft)} if reading.draft else set()
    slips = [problem for problem in reading.problems if problem.message not in drawn]
    return "\n".join(f"{problem}".rstrip("?") + "." for problem in slips[:_LISTED_PROBLEMS])

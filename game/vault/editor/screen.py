"""The editor's screen: it lays out the panels, and carries out the commands."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from game.app.contract import Screen, Shell
from game.app.keys import MENU
from game.ui import theme
from game.ui.actions import BACK
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.theme import HAZE, PLUM
from game.ui.ui import Ui
from game.ui.widgets import Keys
from game.vault.editor import dialogs, edits, keys, reshape, saving
from game.vault.editor.canvas import MAP, Canvas
from game.vault.editor.desk import Desk
from game.vault.editor.dialogs import Command, Deed, Dialog
from game.vault.editor.hand import Hand, Tool
from game.vault.editor.items import label_of
from game.vault.editor.judge import Case, Judge
from game.vault.editor.opener import Opener
from game.vault.editor.palette import draw_palette, draw_tools
from game.vault.editor.rehearsal import Playing, Watching
from game.vault.editor.report import Report
from game.vault.files.reading import MAX_TITLE
from game.vault.level import Level, spot_name
from game.vault.library import POLL_SECONDS
from game.vault.messages import ChangeMap
from game.vault.steps import Step, format_steps

_TITLE = "editor/title"
_VERBS = {Tool.BRUSH: "Paint", Tool.RECTANGLE: "Draw"}


class Editor(Screen):
    wallpaper = theme.WALL_EDITOR
    actions = keys.ACTIONS

    def __init__(self, shell: Shell, path: Path | None) -> None:
        self.shell = shell
        self.desk = Desk(shell, path)
        self.hand = Hand()
        self.canvas = Canvas(self.desk.draft, self.hand)
        self.judge = Judge(shell.wake)
        self.case: Case = self.judge.follow(self.level)
        self.rehearsal: Playing | Watching | None = None
        self._report = Report()
        self._title = TextBuffer(self.level.title, MAX_TITLE)
        self._hosting = False

    @property
    def level(self) -> Level:
        return self.desk.draft.level

    def dropped(self, path: Path) -> bool:
        self.rehearsal = None
        self.desk.dropped(path)
        return True

    def may_quit(self) -> bool:
        if self.desk.draft.dirty:
            self.rehearsal = None
            self.desk.once_safe(self.shell.quit)
        return not self.desk.draft.dirty

    def close(self) -> None:
        self.judge.close()
        self.desk.close()

    def draw(self, ui: Ui) -> None:
        desk = self.desk
        desk.update()
        if self.canvas.draft is not desk.draft:
            self.canvas = Canvas(desk.draft, self.hand)
        self.case = self.judge.follow(self.level)
        if self.rehearsal:
            if not self.rehearsal.draw(ui):
                self.rehearsal = None
                ui.set_focus(MAP)
            return
        before = self.level
        if not isinstance(desk.dialog, Opener):  # which hides nearly all of them
            self._panels(ui)
        commands = (
            [command for command in self._commands() if command.action] if ui.event or ui.inputs.held else []
        )
        if (index := ui.which([command.action for command in commands if command.action])) is not None:
            self._run(ui, commands[index])
        if self._hosting:
            self._host_when_listed(ui)
        # Last, since an answer may close this screen.
        if (dialog := desk.dialog) and not dialog(ui) and desk.dialog is dialog:
            desk.dialog = None
        if self.level is not before:
            ui.wake()

    def _panels(self, ui: Ui) -> None:
        top, body = ui.screen.inset(24, 16).cut_top(50, 18)
        left, body = body._replace(h=body.h - 4).cut_left(244, 14)
        right, middle = body.cut_right(232, 14)
        tools, middle = middle.cut_top(48, 16)
        foot, middle = middle.cut_bottom(40, 10)
        self._top_bar(ui, top)
        draw_palette(ui, left._replace(h=left.h - 5), self.hand, self.level)
        draw_tools(ui, tools.inset(6, 0), self.hand)
        self.canvas.draw(ui, middle, self.case.review.notes, self._report.spotlight)
        for command, cell in zip(self._history(), tools.cut_right(104)[0].columns(2, 8), strict=True):
            self._button(ui, cell, command)
        self._foot(ui, foot)
        watch, right = self._report.verdict(ui, right, self.case)
        if watch:
            self._watch()
        row, right = right.cut_bottom(46, 12)
        if spot := self._report.details(ui, right, self.case):
            self.canvas.show(spot)
            ui.set_focus(MAP)
        hint, host = row.columns(2, 8)
        self._button(ui, hint, Command("Hint", "hint", self._details, keys.DETAILS), labelled=True)
        self._button(ui, host, self._host_command()._replace(label="Host"), labelled=True)

    def _button(self, ui: Ui, box: Box, command: Command, colour: str = PLUM, labelled: bool = False) -> None:
        label, icon, run, action, why = command
        tip = f"{label} ({key})" if action and (key := ui.key_label(action)) else label * (not labelled)
        if ui.button(f"editor/{label}", box, label * labelled, colour, icon=icon, tip=tip, disabled=why):
            if ui.inputs.device == "mouse":
                ui.set_focus(MAP)
            run()

    def _run(self, ui: Ui, command: Command) -> None:
        if not command.disabled:
            command.run()
        elif command.action is keys.PLAYTEST:
            ui.play("error")
            ui.toast(command.disabled, "warning")

    def _top_bar(self, ui: Ui, box: Box) -> None:
        draft = self.desk.draft
        cell, box = box.cut_left(104, 18)
        self._button(ui, cell, Command("Back", "back", self._leave), labelled=True)
        cell, box = box.cut_left(166, 14)
        ui.text("Level editor", cell, theme.TITLE)
        save, box = box.cut_right(128, 10)
        play, box = box.cut_right(164, 10)
        menu, box = box.cut_right(52, 14)
        cell, box = box.cut_left(min(520, box.w - 156), 14)
        if self._title.text.strip() != self.level.title:
            self._title.text = self.level.title
        edit = ui.field(
            _TITLE,
            cell._replace(h=48),
            self._title,
            "Give it a title",
            style=theme.display(21),
            icon="pencil",
        )
        if edit.changed:
            draft.change(replace(self.level, title=self._title.text.strip()), typing="title")
        if edit:
            ui.set_focus(MAP)
        file = Path(draft.origin.path).name if draft.origin.digest else ""
        ui.text("Unsaved changes" if draft.dirty else file, box._replace(h=48), theme.semibold(16), HAZE)
        self._button(ui, menu, Command("Menu", "menu", self._menu, MENU))
        self._button(ui, play, self._playtest_command(), theme.MINT, labelled=True)
        self._button(ui, save, Command("Save", "save", self.desk.save, keys.SAVE), theme.GOLD, labelled=True)

    def _foot(self, ui: Ui, box: Box) -> None:
        level, canvas = self.level, self.canvas
        cell, box = box.cut_left(104)
        size = f"{level.width} × {level.height}"
        if ui.flat_button("editor/size", cell, size, HAZE, icon="resize", tip="Resize the level"):
            self._show(dialogs.resize(self.desk.draft))
        for command in self._zooms()[1::-1]:
            cell, box = box.cut_left(34)
            if ui.flat_button(
                f"editor/{command.icon}",
                cell,
                "",
                HAZE,
                icon=command.icon,
                tip=command.label,
                disabled=command.disabled,
            ):
                command.run()
        cell, box = box.cut_left(150)
        if canvas.pointing:
            under = f"{spot_name(canvas.cursor)} · {label_of(edits.top_item(level, canvas.cursor))}"
            ui.text(under, cell.inset(8, 0), theme.semibold(16), HAZE, fit=True)
        verb = _VERBS.get(self.hand.tool, self.hand.tool.capitalize())
        hints: list[tuple[Keys, str]]
        if ui.inputs.device == "mouse":
            hints = [("Drag", verb), ("Right click", "Pick"), (keys.HELP, "Keys")]
        elif self.hand.stroke:
            hints = [(keys.USE, "Finish"), (BACK, "Cancel")]
        else:
            more = (keys.HELP, "Keys") if ui.inputs.device == "keyboard" else (MENU, "Menu")
            hints = [(keys.USE, verb), ((keys.PREVIOUS_ITEM, keys.NEXT_ITEM), "Palette"), more]
        ui.hints(hints, box, "right")

    # Commands

    def _commands(self) -> list[Command]:
        return [*self._menu_commands(), *self._zooms()[2:], Command("Menu", "menu", self._menu, MENU)]

    def _menu_commands(self) -> list[Command]:
        desk, draft = self.desk, self.desk.draft
        return [
            self._playtest_command(),
            Command(
                "Show solution", "eye", self._watch, keys.WATCH, "" if self.case.solved else "None is known."
            ),
            Command("Save", "save", desk.save, keys.SAVE),
            Command("Save as…", "save", desk.save_as, keys.SAVE_AS),
            Command("Open…", "folder", desk.browse, keys.OPEN),
            Command("New level", "plus", desk.new, keys.NEW),
            Command("Copy as text", "copy", desk.copy, keys.COPY),
            Command("Paste a level", "paste", desk.paste, keys.PASTE),
            self._host_command(),
            Command("Leave the editor", "exit", self._leave),
            *self._history(),
            Command("Hint and players…", "hint", self._details, keys.DETAILS),
            Command("Resize…", "resize", lambda: self._show(dialogs.resize(draft))),
            Command("Turn clockwise", "restart", lambda: draft.change(reshape.turned(draft.level))),
            Command("Mirror", "move", lambda: draft.change(reshape.mirrored(draft.level))),
            *self._zooms()[:2],
            Command("Controls", "keyboard", lambda: self._show(dialogs.help_page), keys.HELP),
        ]

    def _history(self) -> list[Command]:
        draft = self.desk.draft
        return [
            Command(
                "Undo",
                "undo",
                lambda: self._travel(draft.undo),
                keys.UNDO,
                "" if draft.past else "Nothing to undo.",
            ),
            Command(
                "Redo",
                "redo",
                lambda: self._travel(draft.redo),
                keys.REDO,
                "" if draft.future else "Nothing to redo.",
            ),
        ]

    def _travel(self, step: Deed) -> None:
        step()
        self.shell.ui.play("undo")

    def _zooms(self) -> list[Command]:
        canvas, lens = self.canvas, self.canvas.lens
        nearest = "" if lens.can_zoom_in else "This is as close as it gets."
        furthest = "" if lens.size else "The whole level is in view."
        return [
            Command("Zoom in", "zoom-in", lambda: canvas.zoom(2), keys.ZOOM_IN, nearest),
            Command("Zoom out", "zoom-out", lambda: canvas.zoom(-2), keys.ZOOM_OUT, furthest),
            Command("Show all", "zoom-out", lambda: canvas.zoom(-100), keys.ZOOM_FIT, furthest),
        ]

    def _unplayable(self) -> str:
        return "" if self.case.review.playable else f"{self.case.review.notes[0].problem.text}."

    def _playtest_command(self) -> Command:
        return Command("Playtest", "play", self._playtest, keys.PLAYTEST, self._unplayable())

    def _host_command(self) -> Command:
        return Command("Host it for friends", "people", self._host, None, self._unplayable())

    def _show(self, dialog: Dialog) -> None:
        self.desk.dialog = dialog

    def _menu(self) -> None:
        self._show(dialogs.menu(self._menu_commands))

    def _details(self) -> None:
        self._show(dialogs.details(self.desk.draft))

    def _leave(self) -> None:
        self.desk.once_safe(self.shell.go_home)

    def _playtest(self) -> None:
        level = self.level

        def keep(steps: Sequence[Step]) -> None:
            if self.level.tiles is level.tiles:
                self.desk.draft.change(replace(self.level, solution=format_steps(level, steps)))

        if self.judge.follow(level).review.playable:
            self.rehearsal = Playing(level, keep)

    def _watch(self) -> None:
        if finding := self.judge.follow(self.level).solved:
            self.rehearsal = Watching(self.level, finding.steps)

    def _host(self) -> None:
        def saved() -> None:
            self._hosting = True

        draft = self.desk.draft
        if draft.origin.digest and saving.map_name(draft.origin, self.shell.folders) is None:
            self.shell.ui.toast("To host it, save a copy among your levels.", "folder")
            self.desk.save_as(saved)
        elif draft.dirty or not draft.origin.digest:
            self.desk.save(saved)
        else:
            saved()

    def _host_when_listed(self, ui: Ui) -> None:
        """A host that is already running needs a moment to notice the file."""
        wait = self.desk.saved_at + POLL_SECONDS * 1.3 - ui.now
        if wait > 0:
            return ui.wake(wait)
        self._hosting = False
        if name := saving.map_name(self.desk.draft.origin, self.shell.folders):
            self.shell.open_room("vault", solo=False, requests=[ChangeMap(name)])
        else:
            self._host()

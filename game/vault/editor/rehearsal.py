"""The two ways to see a draft in motion: playing it, and watching its solution."""

from collections.abc import Callable, Sequence

from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.ui import Ui
from game.vault.editor import keys
from game.vault.level import Level
from game.vault.steps import Step
from game.vault.view.cards import counted
from game.vault.view.heroes import HEROES
from game.vault.view.practice import Demonstration, Playtest

_LEAVE = Action("editor.leave", "Back to editing", ("escape",), ("start",))
_SPEEDS = (0.5, 1.0, 2.0, 4.0)


def _frame(ui: Ui, title: str, detail: str, toggle: Action) -> tuple[bool, Box, Box]:
    """Whether the author wants to go back, and where the board and the foot go."""
    top, rest = ui.screen.inset(24, 16).cut_top(50, 16)
    foot, board = rest.cut_bottom(46, 14)
    back, top = top.cut_left(196, 18)
    leaving = ui.button(
        "editor/leave", back, "Back to editing", theme.PLUM, icon="back", action=_LEAVE, focusable=False
    )
    width = ui.text(title, top, theme.TITLE)
    ui.text(detail, Box(top.x + width + 16, top.y + 2, top.w / 2 - width, top.h), theme.BODY, theme.HAZE)
    return leaving or ui.pressed(toggle), board, foot


class Playing:
    def __init__(self, level: Level, won: Callable[[Sequence[Step]], None]) -> None:
        self.test = Playtest(level)
        self._level, self._won = level, won
        self._was_won = False

    def draw(self, ui: Ui) -> bool:
        """Returns whether it goes on."""
        test, level = self.test, self._level
        leaving, board, foot = _frame(ui, "Playtest", level.title, keys.PLAYTEST)
        moves = counted(test.moves, "move")
        corner = (ui.screen.right - 24, ui.screen.y + 40)
        pill = ui.pill(moves, corner, theme.NIGHT, align="right", height=36)
        look = HEROES[test.role]
        ui.pill(
            f"{test.role.label}: {look.power.lower()}",
            (pill.x - 10, corner[1]),
            look.colour,
            align="right",
            height=36,
        )
        if test.won:
            leaving |= ui.pressed(actions.CONFIRM)
        if level.hint:
            line, board = board.cut_bottom(24, 8)
            ui.text(level.hint, line, theme.BODY, theme.HAZE, "centre", fit=True)
        test.draw(ui, board)
        if test.won and not self._was_won:
            self._won(test.steps)
        self._was_won = test.won
        if test.won:
            text = f"Won in {moves}, and kept as the level’s solution"
            ui.pill(text, (foot.cx - 90, foot.cy), theme.MINT, icon="trophy", style=theme.LABEL, height=44)
            ui.hints([(actions.CONFIRM, "Back to editing")], Box(foot.cx + 200, foot.y, 260, foot.h), "left")
        else:
            ui.hints([*test.hints(ui), (keys.PLAYTEST, "Edit")], foot)
        return not leaving


class Watching:
    def __init__(self, level: Level, steps: Sequence[Step]) -> None:
        self.show = Demonstration(level, steps)
        self._level = level

    def draw(self, ui: Ui) -> bool:
        show = self.show
        leaving, board, foot = _frame(ui, "A solution", self._level.title, keys.WATCH)
        leaving |= ui.pressed(actions.BACK)
        show.draw(ui, board)
        row = foot.centred(860, foot.h)
        cell, row = row.cut_left(130, 8)
        icon, label = (
            ("restart", "Again") if show.finished else ("play", "Play") if show.paused else ("pause", "Pause")
        )
        if ui.button("editor/pause", cell, label, icon=icon, default=True):
            if show.finished:
                self.show = Demonstration(self._level, show.steps)
                self.show.speed = show.speed
            show.paused = not show.paused
        cell, row = row.cut_left(110, 20)
        why = "That was the last step." * show.finished
        if ui.button("editor/step", cell, "Step", theme.PLUM, icon="next", disabled=why, sound=""):
            show.paused = True
            show.step(ui)
        cell, row = row.cut_right(250, 20)
        speeds = ["½×", "1×", "2×", "4×"]
        show.speed = _SPEEDS[
            ui.segmented("editor/speed", cell.inset(0, 3), speeds, _SPEEDS.index(show.speed))
        ]
        ui.bar(row.centred(row.w, 12), show.played / max(1, len(show.steps)), theme.MINT, theme.NIGHT)
        return not leaving

"""A level played without a host: the editor's playtest, and watching a solution."""

from collections.abc import Sequence

from game.ui.box import Box
from game.ui.ui import Ui
from game.ui.widgets import Keys
from game.vault import rules
from game.vault.level import Level, Role
from game.vault.rules import Event, Position
from game.vault.steps import Step
from game.vault.view import controls
from game.vault.view.board.markers import Tag
from game.vault.view.board.playfield import STEP_SECONDS, Playfield
from game.vault.view.steering import Steering, Wish, can_work

_PAUSE = 0.45


class Playtest:
    """One person steers every hero. The level must have no fatal problem."""

    def __init__(self, level: Level) -> None:
        self.field = Playfield(level)
        self.role: Role = level.cast[0]
        self.steps: list[Step] = []  # from the start to here, without what was undone
        self.moves = 0
        self._undos: list[tuple[Position, int, int]] = []
        self._steering = Steering()

    @property
    def won(self) -> bool:
        return self.field.won

    def hints(self, ui: Ui) -> list[tuple[Keys, str]]:
        """For `Ui.hints`."""
        keys = controls.KEY_SETS[0]
        switch: list[tuple[Keys, str]] = (
            [(keys.switch, "Switch hero")] if len(self.field.level.cast) > 1 else []
        )
        undo, restart = map(controls.Shortcuts(ui).label, (controls.UNDO, controls.RESTART))
        return [(keys.shown_moves, "Move"), (keys.act, "Act"), *switch, (undo, "Undo"), (restart, "Restart")]

    def undo(self, ui: Ui) -> None:
        if self._undos:
            self._go_back(ui, *self._undos.pop())

    def restart(self, ui: Ui) -> None:
        self._undos.clear()
        self._go_back(ui, rules.start(self.field.level), 0, 0)

    def _go_back(self, ui: Ui, position: Position, steps: int, moves: int) -> None:
        del self.steps[steps:]
        self.moves = moves
        self._steering.stop()
        self.field.reset(ui, position)
        ui.play("undo")

    def draw(self, ui: Ui, box: Box) -> None:
        """Takes the input too. Once the level is won, that is only undo and restart."""
        field, steering = self.field, self._steering
        free = [role for role in field.level.cast if role != self.role]
        if not self.won:
            self._grant(ui, steering.keys(ui, field, controls.seats(ui, 1)[0], self.role, free))
        if ui.pressed(controls.UNDO):
            self.undo(ui)
        elif ui.pressed(controls.RESTART):
            self.restart(ui)
        elif ui.pressed(controls.OVERVIEW):
            field.camera.overview = not field.camera.overview
        field.trail = steering.trail
        field.targets = [field.ahead(self.role)] if can_work(field.level, field.position, self.role) else []
        touch = field.draw(ui, box, {self.role: Tag("", True)})
        if not self.won:
            self._grant(ui, steering.mouse(ui, field, touch, self.role, free))

    def _grant(self, ui: Ui, wish: Wish) -> None:
        if wish.hero is not None and wish.hero != self.role:
            self.role = wish.hero
            ui.play("toggle")
        if wish.step is None:
            return
        before = self.field.position, len(self.steps), self.moves
        outcome = self.field.play(ui, wish.step)
        if outcome.changed:
            self._undos.append(before)
        # A blocked step is kept if it turned the hero, since an action may depend on that.
        if outcome.position != before[0] and outcome.events != (Event.REFUSED,):
            self.steps.append(wish.step)
        self.moves += not outcome.reason
        if self.won:
            self.field.cheer(ui)
            ui.play("win")


class Demonstration:
    """Plays the steps by itself. Set `paused` and `speed` at any time."""

    def __init__(self, level: Level, steps: Sequence[Step]) -> None:
        self.field = Playfield(level)
        self.steps = steps
        self.played = 0
        self.paused = False
        self.speed = 1.0
        self._due: float | None = None

    @property
    def finished(self) -> bool:
        return self.played >= len(self.steps)

    def draw(self, ui: Ui, box: Box) -> None:
        if self._due is None:
            self._due = ui.now + _PAUSE
        if not (self.paused or self.finished):
            if ui.now >= self._due:
                self._due = ui.now + self.step(ui) / self.speed
            ui.wake(self._due - ui.now)
        steering = self.steps[min(self.played, len(self.steps) - 1)].role if self.steps else None
        self.field.draw(ui, box, {} if steering is None else {steering: Tag("", True)}, "vault/demonstration")

    def step(self, ui: Ui) -> float:
        """Plays the next step, and returns how long it deserves to be looked at."""
        step = self.steps[self.played]
        outcome = self.field.play(ui, step, local=False)
        self.played += 1
        if self.finished:
            if self.field.won:
                self.field.cheer(ui)
            return 0
        if self.steps[self.played].role != step.role:
            return _PAUSE
        return STEP_SECONDS * (2 if outcome.changed else 1)

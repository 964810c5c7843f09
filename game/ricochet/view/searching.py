"""The screen while a round is open: the player's own moves, the clock and the hints."""

from math import ceil
from typing import TYPE_CHECKING

from game.ricochet import messages
from game.ricochet.rules import MAX_MOVES, ROBOTS, Direction, Move
from game.ricochet.view import art, keys, panels
from game.ricochet.view.art import Grid
from game.ricochet.view.attempt import Attempt
from game.ricochet.view.pointer import Pointer, draw_intent
from game.ricochet.view.race import Race, moves_text, short_name
from game.ricochet.view.scene import Scene
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.session import Session

_TICKING_SECONDS = 5


class Searching:
    def __init__(self, session: "Session", race: Race, scene: Scene, attempt: Attempt) -> None:
        self._session, self._race, self._scene, self.attempt = session, race, scene, attempt
        self._pointer = Pointer()
        self._sent = MAX_MOVES + 1  # the shortest length on its way to the host
        self._asked: list[Move] | None = None
        self._hint: messages.Hint | None = None
        self._ticked = 0

    def hear_hint(self, hint: messages.Hint) -> None:
        self._asked, self._hint = None, hint
        if hint.move and hint.moves == self.attempt.moves:
            self.attempt.picked = hint.move[0]
            self._session.play("reveal")

    @property
    def _playing(self) -> bool:
        return self._session.me in self._session.room.players

    @property
    def _best(self) -> int:
        return min(self._sent, self._race.ranking.get(self._session.me, self._sent))

    @property
    def _hint_here(self) -> messages.Hint | None:
        return self._hint if self._hint and self._hint.moves == self.attempt.moves else None

    def draw(self, ui: Ui, grid: Grid) -> None:
        attempt, scene = self.attempt, self._scene
        self._read_input(ui, grid)
        scene.show(ui, attempt.moves)
        scene.draw_floor(ui, grid)
        if (hint := self._hint_here) and hint.move:
            draw_intent(ui, grid, attempt, *hint.move, 0.45 + 0.3 * ui.pulse())
        self._pointer.draw(ui, grid, attempt)
        scene.draw_robots(ui, grid, attempt.picked)

        clicked = panels.move_list(ui, "Your moves", attempt.moves, attempt.count, *self._advice())
        if clicked is not None:
            self._go_to(ui, clicked)
        undo, reset = panels.BUTTONS.columns(2, 12)
        why = "" if attempt.count else "You have not moved yet."
        for label, box, colour, icon, action, count in (
            ("Undo", undo, theme.GOLD, "undo", keys.UNDO, attempt.count - 1),
            ("Reset", reset, theme.PLUM, "restart", keys.RESET, 0),
        ):
            tip = f"{label} ({ui.key_label(action)})"
            if ui.button(
                f"ricochet/{icon}",
                box,
                label,
                colour,
                icon=icon,
                tip=tip,
                disabled=why,
                focusable=False,
                sound="",
            ):
                self._go_to(ui, count)
        attempt.picked = panels.picker(ui, attempt.picked)
        if self._race.practice:
            self._draw_practice(ui)
        else:
            self._draw_clock(ui)

    def _read_input(self, ui: Ui, grid: Grid) -> None:
        attempt = self.attempt
        if (slide := ui.which(keys.SLIDES)) is not None:
            self._slide(ui, keys.DIRECTIONS[slide])
        if direction := self._pointer.read(ui, grid, attempt):
            self._slide(ui, direction)
        choices = (*range(ROBOTS), (attempt.picked + 1) % ROBOTS, (attempt.picked - 1) % ROBOTS)
        if (pick := ui.which((*keys.PICKS, keys.NEXT_ROBOT, keys.PREVIOUS_ROBOT))) is not None:
            attempt.picked = choices[pick]
            ui.play("toggle")
        if (travel := ui.which((keys.UNDO, keys.REDO, keys.RESET))) is not None:
            self._go_to(ui, (attempt.count - 1, attempt.count + 1, 0)[travel])

    def _slide(self, ui: Ui, direction: Direction) -> None:
        if self.attempt.slide(direction):
            self._announce()
        else:
            self._scene.bump(ui, self.attempt.picked, direction)

    def _go_to(self, ui: Ui, count: int) -> None:
        back = count < self.attempt.count
        if self.attempt.go_to(count):
            if back:
                ui.play("undo")
            self._announce()

    def _announce(self) -> None:
        attempt = self.attempt
        if attempt.solved and attempt.count < self._best and self._playing:
            self._sent = attempt.count
            self._session.send(messages.Announce(attempt.moves, self._session.room.round))

    def _advice(self) -> tuple[str, bool]:
        """A line below the moves, and whether it is good news."""
        attempt, leader, hint = self.attempt, self._race.leader, self._hint_here
        if not self._playing:
            return "You are watching, but you can try moves too", False
        if attempt.solved and attempt.count < self._best:
            return "The link was down. Undo and redo to announce this", False
        if attempt.solved and attempt.count == self._best:
            return f"{moves_text(attempt.count)} announced! Is there a shorter way?", True
        if attempt.solved:
            return f"You have already done it in {self._best}", False
        if hint and hint.move:
            return f"Try {art.NAMES[hint.move[0]]} {hint.move[1]}: {moves_text(hint.left or 0)} to go", True
        if hint:
            return "No route was found from here. Undo or reset", False
        if attempt.full:
            return f"A route has at most {MAX_MOVES} moves. Undo or reset", False
        if not leader:
            return "Reach the target and your route is announced", False
        rival = "yourself" if leader[0] == self._session.me else short_name(self._session.name(leader[0]))
        if attempt.count >= leader[1] - 1:
            return f"Too long to beat {rival}", False
        return f"Finish in {leader[1] - 1} to beat {rival}", False

    def _draw_clock(self, ui: Ui) -> None:
        race, leader = self._race, self._race.leader
        left = max(0, (race.deadline or 0) - ui.now)
        if not leader:
            caption = "Find a route"
        elif leader[0] == self._session.me:
            caption = f"You lead with {moves_text(leader[1])}"
        else:
            caption = f"Beat {moves_text(leader[1])} to win"
        panels.countdown(ui, left, self._session.room.phase_seconds or 0, caption)
        if 0 < ceil(left) <= _TICKING_SECONDS and ceil(left) != self._ticked:
            self._ticked = ceil(left)
            ui.play("tick")

    def _draw_practice(self, ui: Ui) -> None:
        box, board = panels.CLOCK, self._race.board
        ui.panel(box, theme.DARK)
        ui.text("It can be done in", (box.x, box.y + 16, box.w, 26), theme.BODY, theme.HAZE, "centre")
        par = str(board.par) if board and board.par else "?"
        ui.text(par, (box.x, box.y + 42, box.w, 68), theme.display(58), theme.GOLD, "centre")
        ui.text("moves", (box.x, box.y + 106, box.w, 24), theme.BODY, theme.HAZE, "centre")
        button = Box(box.x + 20, box.bottom - 70, box.w - 40, 52)
        if self._asked is not None and self._asked == self.attempt.moves:
            ui.spinner((button.x + 52, button.cy))
            ui.text("Thinking…", button.cut_left(76)[1], theme.LABEL)
            return
        why = "You are on the target. Undo or reset to try for fewer moves." * self.attempt.solved
        if ui.button(
            "ricochet/hint",
            button,
            "Hint",
            theme.MINT,
            icon="hint",
            action=keys.HINT,
            disabled=why,
            focusable=False,
        ):
            self._asked = self.attempt.moves
            self._session.send(messages.AskHint(self._asked))
        panels.shortcut(ui, keys.HINT, button)

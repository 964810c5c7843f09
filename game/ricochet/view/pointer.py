"""The mouse on the board: click a robot to pick it, then drag it or click the way it should go."""

from game.ricochet.rules import STEPS, Direction, point_of
from game.ricochet.view import art, trail
from game.ricochet.view.art import Grid
from game.ricochet.view.attempt import Attempt
from game.ui.box import Point
from game.ui.ui import Ui

_DRAG_TILES = 0.5


def _heading(dx: float, dy: float) -> Direction:
    if abs(dx) > abs(dy):
        return "right" if dx > 0 else "left"
    return "down" if dy > 0 else "up"


class Pointer:
    def __init__(self) -> None:
        self._grabbed_at: Point | None = None
        self._aim: Direction | None = None

    def read(self, ui: Ui, grid: Grid, attempt: Attempt) -> Direction | None:
        """Picks robots, and returns the way to slide when that is asked for. A right click undoes."""
        touch = ui.control("ricochet/board", grid.box, "Board", focusable=False)
        tile = grid.tile_under(ui.mouse) if touch.hovered or touch.down else None
        self._aim = None
        if touch.down == 3 and attempt.go_to(attempt.count - 1):
            ui.play("undo")
        if touch.down == 1 and tile is not None and tile in attempt.robots:
            attempt.picked, self._grabbed_at = attempt.robots.index(tile), ui.mouse
            ui.play("toggle")
        if self._grabbed_at:
            dx, dy = ui.mouse[0] - self._grabbed_at[0], ui.mouse[1] - self._grabbed_at[1]
            if max(abs(dx), abs(dy)) > grid.tile * _DRAG_TILES:
                self._aim = _heading(dx, dy)
            if touch.held != 1:
                self._grabbed_at = None
                return self._taken() if touch.released == 1 else None
        elif tile is not None and tile not in attempt.robots:
            (x, y), (from_x, from_y) = point_of(tile), point_of(attempt.robots[attempt.picked])
            if x == from_x or y == from_y:
                self._aim = _heading(x - from_x, y - from_y)
                return self._taken() if touch.down == 1 else None
        return None

    def _taken(self) -> Direction | None:
        direction, self._aim = self._aim, None
        return direction

    def draw(self, ui: Ui, grid: Grid, attempt: Attempt) -> None:
        if self._aim:
            draw_intent(ui, grid, attempt, attempt.picked, self._aim, 0.4)
        elif ui.inputs.device == "mouse" and not attempt.solved:
            for direction, step in STEPS.items():
                if (
                    attempt.landing(direction) is not None
                    and attempt.robots[attempt.picked] + step != attempt.puzzle.target
                ):
                    with ui.faded(0.55):
                        centre = grid.centre(attempt.robots[attempt.picked] + step)
                        art.arrow(ui, direction, centre, 18, art.DEEP_PAINTS[attempt.picked])


def draw_intent(
    ui: Ui, grid: Grid, attempt: Attempt, robot: int, direction: Direction, opacity: float
) -> None:
    """A move that has not been made: its path, and the robot where it would stop."""
    start = attempt.robots[robot]
    stop = attempt.puzzle.board.stop(start, direction, attempt.robots)
    if stop != start:
        leg = trail.Leg(robot, direction, point_of(start), (stop - start) // STEPS[direction], 0)
        trail.draw_leg(ui, grid, leg, opacity=opacity)
        art.robot(ui, robot, grid.centre(stop), grid.tile, opacity)

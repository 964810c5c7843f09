"""The board in motion: robots that slide to wherever the moves on show have left them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, dist, sin, tau

from game.ricochet import messages
from game.ricochet.rules import ROBOTS, Direction, Move, Puzzle, point_of
from game.ricochet.view import art, trail
from game.ricochet.view.art import Grid
from game.ui import theme
from game.ui.box import Box, Point
from game.ui.motion import lerp, linear
from game.ui.ui import Ui

SECONDS_A_TILE = 0.035
_RETURN_SECONDS = 0.22
_BUMP_SECONDS = 0.14
_PING_SECONDS = 0.9
_CHEER_SECONDS = 0.7
_LONG_AGO = -1e9
_BRACKETS = "M-26-17V-26H-17M17-26H26V-17M26 17V26H17M-17 26H-26V17"


@dataclass
class _Piece:
    start: Point
    end: Point
    began: float = _LONG_AGO
    seconds: float = 0
    heading: Direction | None = None  # of the slide or the bump, which ends in a jolt
    landed: bool = True

    def share(self, ui: Ui) -> float:
        return (
            ui.progress(self.began, self.seconds, linear)
            if self.heading
            else ui.progress(self.began, self.seconds)
        )

    def place(self, ui: Ui) -> Point:
        share = self.share(ui)
        x, y = lerp(self.start[0], self.end[0], share), lerp(self.start[1], self.end[1], share)
        if share < 1 or not self.heading:
            return x, y
        jolt = 0.12 * sin(ui.progress(self.began + self.seconds, _BUMP_SECONDS, linear) * tau / 2)
        return x + art.HEADINGS[self.heading][0] * jolt, y + art.HEADINGS[self.heading][1] * jolt


class Scene:
    def __init__(self, board: messages.Board, puzzle: Puzzle, now: float, earlier: "Scene | None") -> None:
        self._board, self._puzzle, self._began = board, puzzle, now
        self._moves: list[Move] = []
        self._legs: list[trail.Leg] = []
        self._trail = object()  # names these legs in the cache of drawings
        self._robots = puzzle.robots
        self._cheered = _LONG_AGO
        starts = [piece.end for piece in earlier._pieces] if earlier else list(board.robots)
        self._pieces: list[_Piece] = [
            _Piece(*ends, now, 0.45) for ends in zip(starts, board.robots, strict=True)
        ]

    def show(self, ui: Ui, moves: Sequence[Move], longest_slide: float = 1) -> None:
        """One move more than before is a slide. After any other change the robots glide into place."""
        if moves == self._moves:
            return
        slid = moves[-1] if moves and moves[:-1] == self._moves else None
        before, self._robots = self._robots, self._puzzle.positions(moves)[-1]
        self._moves, self._legs = list(moves), trail.lay(self._puzzle, moves)
        self._trail = object()
        for robot in range(ROBOTS):
            start, end = point_of(before[robot]), point_of(self._robots[robot])
            if slid and robot == slid[0]:
                seconds = min(longest_slide, SECONDS_A_TILE * (dist(start, end) + 1))
                self._pieces[robot] = _Piece(start, end, ui.now, seconds, slid[1], landed=False)
                ui.play("slide")
            elif start != end:
                self._pieces[robot] = _Piece(self._pieces[robot].place(ui), end, ui.now, _RETURN_SECONDS)

    def bump(self, ui: Ui, robot: int, direction: Direction) -> None:
        piece = self._pieces[robot]
        if piece.landed:
            self._pieces[robot] = _Piece(piece.end, piece.end, ui.now, 0, direction)
        ui.play("bump")

    def draw_floor(self, ui: Ui, grid: Grid) -> None:
        """All that lies under the robots."""
        art.board(ui, grid, self._board.walls, self._board.targets)
        glow, travelled = round(0.45 + 0.4 * ui.pulse(), 2), self._travelled(ui)
        ui.repeat((self._puzzle, grid, glow), lambda: self._draw_target(ui, grid, glow))
        ui.repeat((self._trail, grid), lambda: self._draw_past(ui, grid))
        if self._legs:
            trail.draw_leg(ui, grid, self._legs[-1], travelled)

    def _draw_target(self, ui: Ui, grid: Grid, glow: float) -> None:
        robot, (x, y) = self._puzzle.robot, grid.box.centre
        ui.glow((x, y - 10), 40, art.PAINTS[robot], 0.45)
        art.goal(ui, robot, (x, y - 10), 48)
        ui.text("Target", Box.around((x, y + 27), 80, 22), theme.display(16), align="centre")
        with ui.clipped(grid.box):
            art.target(ui, grid, self._puzzle, glow)

    def _draw_past(self, ui: Ui, grid: Grid) -> None:
        for robot, (start, now) in enumerate(zip(self._puzzle.robots, self._robots, strict=True)):
            if start != now:
                art.robot(ui, robot, grid.centre(start), grid.tile, 0.3)
        trail.draw_lines(ui, grid, self._legs[:-1])

    def _travelled(self, ui: Ui) -> float:
        piece = self._pieces[self._moves[-1][0]] if self._moves else None
        return piece.share(ui) if piece and not piece.landed else 1

    def draw_robots(self, ui: Ui, grid: Grid, picked: int | None) -> None:
        places = [grid.place(piece.place(ui)) for piece in self._pieces]
        for robot in sorted(range(ROBOTS), key=lambda robot: places[robot][1]):
            art.robot(ui, robot, places[robot], grid.tile)
            self._land(ui, robot)
        passed = not self._legs or self._travelled(ui) * self._legs[-1].length >= self._legs[-1].badge
        numbered = self._legs if passed else self._legs[:-1]
        ui.repeat((self._trail, grid, passed), lambda: trail.draw_numbers(ui, grid, numbered))
        if picked is not None:
            pen = f'fill="none" stroke="{art.DEEP_PAINTS[picked]}" stroke-width="3" stroke-linecap="round"'
            art.stamp(ui, f'<path d="{_BRACKETS}" {pen} stroke-linejoin="round"/>', places[picked], 58, 58)
        self._draw_effects(ui, grid)

    def _land(self, ui: Ui, robot: int) -> None:
        piece = self._pieces[robot]
        if not piece.landed and piece.share(ui) >= 1:
            piece.landed = True
            home = robot == self._puzzle.robot and self._robots[robot] == self._puzzle.target
            ui.play("solved" if home else "clack")
            if home:
                self._cheered = ui.now

    def _draw_effects(self, ui: Ui, grid: Grid) -> None:
        x, y = grid.centre(self._puzzle.target)
        ui.sprite("sparkle", Box.around((x + 19, y - 19), 21), theme.INK)
        ui.sprite("sparkle", Box.around((x + 19, y - 19), 14))
        if (ping := ui.progress(self._began, _PING_SECONDS)) < 1:
            # A ring closes in on the new target and another on its robot.
            for centre in (x, y), grid.centre(self._puzzle.robots[self._puzzle.robot]):
                with ui.faded(min(1, 4 * (1 - ping))):
                    radius = 24 + 6 * round(7 * (1 - ping))
                    ui.circle(centre, radius, None, art.DEEP_PAINTS[self._puzzle.robot], 4)
        if (cheer := ui.progress(self._cheered, _CHEER_SECONDS)) < 1:
            for spark in range(12):
                reach, angle = cheer * (56 + spark % 2 * 30), spark * tau / 12
                box = Box.around((x + reach * cos(angle), y + reach * sin(angle)), 24 - spark % 2 * 6)
                ui.sprite("sparkle", box, art.PAINTS[spark % ROBOTS], opacity=min(1, 4 * (1 - cheer)))

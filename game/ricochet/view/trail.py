"""The numbered trail that moves leave on the board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.ricochet.rules import STEPS, Direction, Move, Puzzle, point_of
from game.ricochet.view import art
from game.ricochet.view.art import TILE, Grid
from game.ui import theme
from game.ui.box import Box, Point
from game.ui.ui import Ui

_SIDESTEPS = (0, 0.24, -0.24)  # in tiles, for legs that run over the same ground
_REACH = 15  # how far a leg's drawing goes to each side


class Leg(NamedTuple):
    robot: int
    direction: Direction
    start: Point  # in tiles
    length: int
    badge: float  # how far along it the number is

    def at(self, along: float) -> Point:
        dx, dy = art.HEADINGS[self.direction]
        return self.start[0] + dx * along, self.start[1] + dy * along


def lay(puzzle: Puzzle, moves: Sequence[Move]) -> list[Leg]:
    """Legs on the same ground lie side by side, and numbers keep clear of robots and of each other."""
    positions = puzzle.positions(moves)
    taken: set[tuple[int, int]] = set()
    for tile in *puzzle.robots, *positions[-1], puzzle.target:
        taken |= _around(point_of(tile))
    trodden: list[tuple[set[tuple[int, int]], float]] = []
    legs = []
    for (robot, direction), before, after in zip(moves, positions, positions[1:], strict=False):
        step = STEPS[direction]
        tiles = range(before[robot], after[robot], step)
        ground = {(min(tile, tile + step), abs(step)) for tile in tiles}
        used = [side for other, side in trodden if not ground.isdisjoint(other)]
        side = min(_SIDESTEPS, key=used.count)
        trodden.append((ground, side))
        x, y = point_of(before[robot])
        leg = Leg(robot, direction, (x, y + side) if abs(step) == 1 else (x + side, y), len(tiles), 0)
        spots = sorted(range(1, max(2, 2 * len(tiles))), key=lambda half: abs(half - len(tiles) + 0.5))
        free = (half for half in spots if _spot(leg.at(half / 2)) not in taken)
        legs.append(leg._replace(badge=next(free, spots[0]) / 2))
        taken |= _around(leg.at(legs[-1].badge))
    return legs


def _spot(point: Point) -> tuple[int, int]:
    """In half tiles."""
    return round(2 * point[0]), round(2 * point[1])


def _around(point: Point) -> set[tuple[int, int]]:
    x, y = _spot(point)
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


@lru_cache(256)
def _stroke(robot: int, direction: Direction, length: int, zoom: float) -> str:
    """A line with an arrowhead, around its own middle."""
    half = length * TILE / 2
    tip = half - (26 if length > 1 else 16)
    path = f"M{-half} 0H{half}" + (f"M{tip - 10} -10L{tip} 0L{tip - 10} 10" if length > 1 else "")
    pen = f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round"'
    long, across = (half + _REACH) * zoom, _REACH * zoom
    x, y = (long, across) if direction in ("left", "right") else (across, long)
    paint = art.PAINTS[robot]
    return (
        f'<g transform="translate({x:.2f} {y:.2f}) scale({zoom:.4f}) rotate({art.ANGLES[direction]})">'
        f'{pen} stroke="{theme.mix(paint, theme.INK, 0.3)}" stroke-width="8.5"/>'
        f'{pen} stroke="{paint}" stroke-width="5.5"/></g>'
    )


def _span(grid: Grid, leg: Leg, along: float) -> Box:
    (ax, ay), (bx, by) = grid.place(leg.start), grid.place(leg.at(along))
    return Box(min(ax, bx), min(ay, by), abs(bx - ax), abs(by - ay)).inset(-_REACH * grid.zoom)


def draw_leg(ui: Ui, grid: Grid, leg: Leg, share: float = 1, opacity: float = 1) -> None:
    stroke = _stroke(leg.robot, leg.direction, leg.length, grid.zoom)
    if share < 1:
        with ui.clipped(_span(grid, leg, leg.length * share)):
            ui.svg(stroke, _span(grid, leg, leg.length), opacity)
    else:
        ui.svg(stroke, _span(grid, leg, leg.length), opacity)


def draw_lines(ui: Ui, grid: Grid, legs: Sequence[Leg], share: float = 1) -> None:
    """`share` is how much of the last leg has been travelled."""
    for number, leg in enumerate(legs, 1):
        draw_leg(ui, grid, leg, share if number == len(legs) else 1)


def draw_numbers(ui: Ui, grid: Grid, legs: Sequence[Leg]) -> None:
    for number, leg in enumerate(legs, 1):
        size = 22 if leg.length == 1 else 28
        badge(ui, number, grid.place(leg.at(leg.badge)), size, art.PAINTS[leg.robot])


def badge(ui: Ui, number: int, centre: Point, size: float, ring: str | None = None) -> None:
    def draw(box: Box) -> None:
        ui.circle(box.centre, size / 2, theme.INK, ring, size / 11)
        style = theme.display(round(size * (0.58 if number < 10 else 0.48)))
        ui.text(str(number), box, style, theme.CREAM, "centre")

    ui.image(ui.bake(("ricochet/badge", number, ring), (size, size), draw), centre)

"""The board and its pieces. Each colour comes with a shape."""

from collections.abc import Sequence
from functools import cache
from math import cos, floor, pi, sin
from typing import NamedTuple

from game.ricochet.boards import Target
from game.ricochet.rules import COLOURS, SIZE, Direction, Puzzle, Wall, point_of, tile_at
from game.ui import theme
from game.ui.box import Box, Point
from game.ui.theme import CREAM, INK, WHITE, Skin
from game.ui.ui import Ui

PAINTS = ("#FF6F61", "#5AAEFA", "#4FCB8D", theme.GOLD)
DEEP_PAINTS = (theme.RED, "#1F62B0", "#17734A", "#96600A")  # these read on the cream floor
SHAPES = ("circle", "square", "triangle", "diamond")
NAMES = tuple(colour.capitalize() for colour in COLOURS)
HEADINGS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ANGLES: dict[Direction, int] = {"right": 0, "down": 90, "left": 180, "up": 270}  # clockwise
TILE = 40  # the size that the pieces are drawn for

_GROUT, _DARK_TILE = "#DFCBA4", "#F8EACB"
_FRAME = Skin(theme.WOOD, 16, lip="#6E3F26", lip_height=6, shadow=10)
# In a box of 40 around the origin.
_OUTLINES = (
    '<circle r="11"',
    '<rect x="-10" y="-10" width="20" height="20" rx="1.5"',
    '<path d="M0-13.5L12.5 8.5H-12.5Z"',
    '<path d="M0-13.5L12.5 0 0 13.5-12.5 0Z"',
)
_MARKS = (
    "M0-4.5Q.8-.8 4.5 0Q.8.8 0 4.5Q-.8.8-4.5 0Q-.8-.8 0-4.5Z",
    "M1-4.4A4.5 4.5 0 1 0 4.4 1.4A3.7 3.7 0 0 1 1-4.4Z",
    "M0 4.4C-7-.6-3.2-6 0-2.4C3.2-6 7-.6 0 4.4Z",
    "M1.5-5L-3.5 1H-.5L-1.5 5 3.5-1H.5Z",
    "M0-5C5 1 3.5 4.4 0 4.4S-5 1 0-5Z",
)


class Grid(NamedTuple):
    """Where tiles are on the screen."""

    x: float
    y: float
    tile: float

    @staticmethod
    def around(ui: Ui, centre: Point, tile: float, tiles: int = SIZE) -> "Grid":
        tile = ui.snap(tile)
        return Grid(centre[0] - tile * tiles / 2, centre[1] - tile * tiles / 2, tile)

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.tile * SIZE, self.tile * SIZE)

    @property
    def zoom(self) -> float:
        return self.tile / TILE

    def centre(self, tile: int) -> Point:
        return self.place(point_of(tile))

    def place(self, point: Point) -> Point:
        return self.x + (point[0] + 0.5) * self.tile, self.y + (point[1] + 0.5) * self.tile

    def tile_under(self, point: Point) -> int | None:
        x, y = floor((point[0] - self.x) / self.tile), floor((point[1] - self.y) / self.tile)
        return tile_at((x, y)) if 0 <= x < SIZE and 0 <= y < SIZE else None


def stamp(ui: Ui, body: str, centre: Point, size: float, reach: float = TILE, opacity: float = 1) -> None:
    """SVG elements that were drawn around the origin, in a box of `reach`."""
    placed = f'<g transform="translate({size / 2:.2f} {size / 2:.2f}) scale({size / reach:.4f})">{body}</g>'
    ui.svg(placed, Box.around(centre, size), opacity)


def robot(ui: Ui, index: int, centre: Point, size: float, opacity: float = 1) -> None:
    """`size` is the tile that it would stand on."""
    box = Box.around((centre[0], centre[1] + size * 0.02), size * 1.4)
    ui.sprite(f"robot-{COLOURS[index]}", box, opacity=opacity)


def arrow(ui: Ui, direction: Direction, centre: Point, size: float, colour: str) -> None:
    ui.sprite("icon-arrow-right", Box.around(centre, size), colour, angle=ANGLES[direction])


@cache
def _token(index: int, mark: int) -> str:
    paint = theme.mix(PAINTS[index], CREAM, 0.22)
    edge = f'stroke="{theme.mix(paint, INK, 0.5)}" stroke-width="1.5" stroke-linejoin="round"'
    sign = f'<path d="{_MARKS[mark % len(_MARKS)]}" fill="{theme.mix(paint, INK, 0.6)}"'
    return f'{_OUTLINES[index]} fill="{paint}" {edge}/>{sign} transform="translate(0 {int(index == 2)})"/>'


@cache
def _goal(index: int) -> str:
    reach = 5.4 if index == 2 else 7.4
    corners = ((reach * (0.46 if corner % 2 else 1), corner * pi / 5) for corner in range(10))
    star = " ".join(f"{r * sin(angle):.2f},{(index == 2) - r * cos(angle):.2f}" for r, angle in corners)
    outline, joins = _OUTLINES[index], 'stroke-linejoin="round"'
    return (
        f'<g transform="translate(0 {1.5 * (index == 2)}) scale(1.12)">'
        f'{outline} fill="{WHITE}" stroke="{WHITE}" stroke-width="7" {joins}/>'
        f'{outline} fill="{PAINTS[index]}" stroke="{INK}" stroke-width="2" {joins}/>'
        f'<polygon points="{star}" fill="{INK if index == 3 else WHITE}"/></g>'
    )


def goal(ui: Ui, index: int, centre: Point, size: float) -> None:
    """The starred target of a robot."""
    stamp(ui, _goal(index), centre, size * 1.1, TILE * 1.1)


def _wall(side: str) -> str:
    path = "M0-20V20" if side == "E" else "M-20 0H20"
    pen = f'<path d="{path}" fill="none" stroke-linecap="round"'
    return (
        f'{pen} stroke="{INK}" stroke-opacity=".22" stroke-width="7" transform="translate(1.5 2.5)"/>'
        f'{pen} stroke="#33203F" stroke-width="7"/>'
        f'{pen} stroke="#6B4A80" stroke-width="1.6" transform="translate(-1.2 -1.2)"/>'
    )


def walls(ui: Ui, grid: Grid, placed: Sequence[Wall]) -> None:
    for x, y, side in sorted(placed, key=lambda wall: wall[2]):
        middle = grid.place((x + 0.5, y) if side == "E" else (x, y + 0.5))
        stamp(ui, _wall(side), middle, 56 * grid.zoom, 56)


def floor_tiles(ui: Ui, grid: Grid, count: int) -> None:
    for y in range(count):
        for x in range(count):
            cell = Box.around(grid.place((x, y)), grid.tile).inset(grid.zoom)
            ui.rect(cell, _DARK_TILE if (x + y) % 2 else CREAM, 4 * grid.zoom)


def frame(ui: Ui, box: Box, zoom: float = 1) -> None:
    ui.panel(box.inset(-14 * zoom), _FRAME._replace(radius=16 * zoom, lip_height=6 * zoom))
    ui.rect(box.inset(-4 * zoom), "#33203F", 4 * zoom)


def board(ui: Ui, grid: Grid, placed: tuple[Wall, ...], targets: tuple[Target, ...]) -> None:
    def draw(_: Box) -> None:
        inner = Grid(0, 0, grid.tile)
        floor_tiles(ui, inner, SIZE)
        marks = [0] * len(COLOURS)
        for x, y, index in targets:
            stamp(ui, _token(index, marks[index]), inner.place((x, y)), grid.tile)
            marks[index] += 1
        walls(ui, inner, placed)
        ui.rect(inner.box.centred(2 * grid.tile + 8 * grid.zoom), INK, 8 * grid.zoom)

    ui.repeat(("ricochet/frame", grid), lambda: frame(ui, grid.box, grid.zoom))
    ui.layer(("ricochet/board", placed, targets), grid.box, draw, _GROUT)


def patch(ui: Ui, grid: Grid, count: int, placed: tuple[Wall, ...]) -> None:
    """The top left tiles of a board, framed, for pictures."""

    def draw(_: Box) -> None:
        floor_tiles(ui, Grid(0, 0, grid.tile), count)
        walls(ui, Grid(0, 0, grid.tile), placed)

    box = Box(grid.x, grid.y, grid.tile * count, grid.tile * count)
    frame(ui, box, 0.7)
    ui.layer(("ricochet/patch", placed), box, draw, _GROUT)


def target(ui: Ui, grid: Grid, puzzle: Puzzle, glow: float) -> None:
    centre, (x, y) = grid.centre(puzzle.target), point_of(puzzle.target)
    ui.glow(centre, grid.tile * 1.5, "#FFA928", glow)
    ui.rect(Box.around(centre, grid.tile - 7 * grid.zoom), theme.GOLD, 4 * grid.zoom)
    # The glow would wash out the target's own walls.
    own = ((x, y, "E"), (x - 1, y, "E"), (x, y, "S"), (x, y - 1, "S"))
    walls(ui, grid, [wall for wall in puzzle.board.walls if wall in own])
    goal(ui, puzzle.robot, centre, grid.tile)

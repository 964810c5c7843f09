"""How to play. The pictures are real positions, moved by the real rules."""

from collections.abc import Sequence
from functools import partial

from game.app.contract import HelpPage
from game.ricochet.rules import Board, Move, Puzzle, Wall, tile_at
from game.ricochet.view import art, trail
from game.ricochet.view.art import Grid
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui

_TILES = 7
_WALLS: tuple[Wall, ...] = (
    (5, 1, "E"),
    (5, 0, "S"),
    (4, 5, "E"),
    (5, 5, "S"),
    (1, 6, "E"),
    (1, 3, "S"),
    (0, 3, "E"),
)
_EDGES: tuple[Wall, ...] = (
    *((_TILES - 1, along, "E") for along in range(_TILES)),
    *((along, _TILES - 1, "S") for along in range(_TILES)),
)


def example(red: tuple[int, int], blue: tuple[int, int], target: tuple[int, int]) -> Puzzle:
    out_of_sight = (tile_at((14, 14)), tile_at((15, 15)))
    return Puzzle(Board(_WALLS + _EDGES), (tile_at(red), tile_at(blue), *out_of_sight), 0, tile_at(target))


SLIDING: tuple[Puzzle, list[Move]] = example((1, 1), (2, 6), (5, 5)), [(0, "right"), (0, "down")]
HELPING: tuple[Puzzle, list[Move]] = (
    example((2, 0), (6, 2), (2, 5)),
    [(1, "down"), (1, "left"), (0, "down")],
)


def _position(puzzle: Puzzle, moves: Sequence[Move], ui: Ui, box: Box) -> None:
    grid = Grid.around(ui, (box.cx, box.cy - 2), 44, _TILES)
    art.patch(ui, grid, _TILES, _WALLS)
    art.target(ui, grid, puzzle, 0.7)
    legs = trail.lay(puzzle, moves)
    arrives = puzzle.after(moves).solved
    trail.draw_lines(ui, grid, legs, 1 - arrives / legs[-1].length)
    for robot, (start, end) in enumerate(zip(puzzle.robots[:2], puzzle.after(moves).robots, strict=False)):
        art.robot(ui, robot, grid.centre(start), grid.tile, 0.35)
        # The one that arrives is drawn a moment early, so that the target shows.
        place = grid.place(legs[-1].at(legs[-1].length - 1)) if end == puzzle.target else grid.centre(end)
        art.robot(ui, robot, place, grid.tile)
    trail.draw_numbers(ui, grid, legs)


def _race(ui: Ui, box: Box) -> None:
    centre = box.cx, box.y + 92
    ui.circle(centre, 68, None, theme.PLUM, 12)
    ui.arc(centre, 62, 0.7, theme.GOLD, 12)
    ui.text("21", Box.around(centre, 100, 60), theme.display(52), align="centre")
    entries = (
        (1, "7 moves", "In the lead"),
        (2, "7 moves", "As short, but later"),
        (0, "9 moves", "First, but longer"),
    )
    for (icon, length, note), row in zip(
        entries, Box(box.x + 50, box.y + 176, box.w - 100, 166).rows(3, 6), strict=True
    ):
        ui.rect(row, theme.GOLD if icon == 1 else theme.SAND)
        ui.avatar(icon, (row.x + 30, row.cy), 42)
        ui.text(length, row.cut_left(62)[1], theme.NAME, theme.INK)
        ui.text(note, row.inset(16, 0), theme.semibold(16), theme.INK, "right")


def _practice(ui: Ui, box: Box) -> None:
    puzzle, moves = HELPING
    _position(puzzle, moves[:2], ui, box)
    grid = Grid.around(ui, (box.cx, box.cy - 2), 44, _TILES)
    trail.draw_leg(ui, grid, trail.lay(puzzle, moves)[2], opacity=0.5)
    ui.pill(
        "Hint",
        grid.place((3.5, 3)),
        theme.MINT,
        icon="hint",
        height=34,
        style=theme.LABEL,
        border=theme.INK,
    )


PAGES = (
    HelpPage(
        "Robots have no brakes",
        "A robot slides in a straight line until a wall or another robot stops it. Bring the robot of the "
        "right colour and shape to the starred target. It has to stop there: passing over does not count.",
        partial(_position, *SLIDING),
    ),
    HelpPage(
        "Use the other robots",
        "You may move any robot, and every slide counts as one move. Park one robot where another can bounce "
        "off it. Everyone tries moves on their own copy of the board, so undo and reset as much as you like.",
        partial(_position, *HELPING),
    ),
    HelpPage(
        "The fewest moves wins",
        "Reaching the target announces your length, but not your moves. The first route starts a short "
        "countdown in which anyone can beat it. The earlier route wins a tie. The next round starts where "
        "the winner left the robots.",
        _race,
    ),
    HelpPage(
        "Practise in peace",
        "Choose Practice in the lobby’s Board tab to play without a clock. It tells you the fewest moves "
        "possible, and a hint shows the best next move from wherever you are.",
        _practice,
    ),
)

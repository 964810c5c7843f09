"""What the editor draws over the map: rulers, problems, the cursor and the stroke being made."""

from game.ui import theme
from game.ui.box import Box, Point
from game.ui.theme import CREAM, GOLD, HAZE, INK, NIGHT
from game.ui.ui import Ui
from game.vault.editor import edits
from game.vault.editor.hand import PAINTING, Hand, Stroke, Tool
from game.vault.editor.items import label_of
from game.vault.editor.review import Note
from game.vault.files.symbols import WIRED
from game.vault.level import Direction, Level, Spot, Tile, column_name
from game.vault.view.board.art import Wire
from game.vault.view.board.miniatures import draw_swatch
from game.vault.view.board.picture import Grid

_RULER_STYLE = theme.bold(14)
_LABEL_ROOM = 22
_SMALLEST_BADGED = 16


def ruler(ui: Ui, count: int, axis: int, grid: Grid, view: Box, marked: int | None) -> None:
    """The columns' letters or the rows' numbers, hugging the level. Where tiles are small, only some."""
    every = next(step for step in (1, 2, 5, 10, 20) if step * grid.tile >= _LABEL_ROOM or step == 20)
    left, top = max(view.x, grid.x), max(view.y, grid.y)
    for index in range(count):
        near = marked is not None and 0 < abs(index - marked) < every
        if ((index + axis) % every and index != marked) or near:
            continue
        x, y = grid.centre((index, index))
        if view.holds((view.cx, y) if axis else (x, view.cy)):
            box = Box.around((left - 16, y) if axis else (x, top - 16), 30, 20)
            name = str(index + 1) if axis else column_name(index)
            ui.text(name, box, _RULER_STYLE, GOLD if index == marked else HAZE, "centre")


def badge(ui: Ui, centre: Point, number: int, fatal: bool, size: float = 30) -> None:
    """A numbered triangle for a warning, and a square for what stops play."""
    shape = "M4 4H26V26H4Z" if fatal else "M15 3L28 26H2Z"
    fill = theme.RED if fatal else GOLD
    style = f'fill="{fill}" stroke="{INK}" stroke-width="2" stroke-linejoin="round"'
    ui.svg(f'<path transform="scale({size / 30:.2f})" d="{shape}" {style}/>', Box.around(centre, size))
    label = Box.around((centre[0], centre[1] + (0 if fatal else size * 0.1)), size)
    ui.text(str(number), label, theme.bold(size * 0.47), CREAM if fatal else INK, "centre")


def problems(ui: Ui, grid: Grid, notes: tuple[Note, ...], spotlight: Spot | None) -> None:
    for number, (_, problem) in reversed(list(enumerate(notes, 1))):
        if problem.spot:
            box = grid.box(problem.spot)
            ui.rect(box, None, min(6, grid.tile / 4), theme.RED, 3 if grid.tile >= _SMALLEST_BADGED else 2)
            if grid.tile >= _SMALLEST_BADGED:
                badge(ui, (box.right - 2, box.y + 2), number, problem.fatal, 28 if grid.tile > 30 else 22)
    if spotlight:
        _outline(ui, grid.box(spotlight).inset(-6), GOLD)


def _outline(ui: Ui, box: Box, colour: str = CREAM) -> None:
    ui.rect(box.inset(-3), None, 7, NIGHT, 5)
    ui.rect(box.inset(-2), None, 6, colour, 3)


def _tag(ui: Ui, text: str, beside: Box, view: Box) -> None:
    right = beside.right + ui.measure(text, theme.STRONG) + 44 < view.right
    at = (beside.right + 12 if right else beside.x - 12, beside.cy)
    ui.pill(text, at, NIGHT, align="left" if right else "right", border=theme.PLUM)


def tool(ui: Ui, grid: Grid, view: Box, level: Level, hand: Hand, cursor: Spot) -> None:
    box, stroke = grid.box(cursor), hand.stroke
    if hand.tool is Tool.WIRE:
        _wiring(ui, grid, level, stroke, cursor)
    if stroke and stroke.tool is Tool.RECTANGLE and not edits.comes_singly(hand.item):
        (left, right), (top, bottom) = map(sorted, zip(stroke.start, stroke.end, strict=True))
        width, height = right - left + 1, bottom - top + 1
        _outline(ui, grid.box((left, top))._replace(w=width * grid.tile, h=height * grid.tile))
        return _tag(ui, f"{label_of(hand.item)} {width} × {height}", box, view)
    if not stroke and hand.tool in PAINTING and edits.top_item(level, cursor) is not hand.item:
        with ui.faded(0.75):
            draw_swatch(ui, hand.item, box, hand.wire_at(level, cursor) or 1)
    _outline(ui, box, theme.CORAL if stroke and stroke.refusal and stroke.tool is not Tool.WIRE else CREAM)
    if hand.tool is not Tool.BRUSH:
        ui.circle((box.right, box.bottom), 12, NIGHT, CREAM, 1.5)
        ui.icon(hand.tool, (box.right, box.bottom), 15)
    if stroke and stroke.tool is Tool.WIRE and stroke.result != stroke.base:
        links = dict(stroke.result.links)
        _tag(ui, "Connect" if links[stroke.start] == links[stroke.end] else "Disconnect", box, view)


def _wiring(ui: Ui, grid: Grid, level: Level, stroke: Stroke | None, cursor: Spot) -> None:
    """Rings what a wire can start on, or end on."""
    stairs = stroke is not None and level.tile(stroke.start) is Tile.STAIRS
    ends = WIRED if not stroke else (Tile.STAIRS,) if stairs else (Tile.PLATE, Tile.DOOR)
    for spot, number in level.links[:200]:
        if level.tile(spot) in ends:
            ui.rect(grid.box(spot), None, 6, Wire(number, level.tile(spot) is Tile.STAIRS).colour, 3)
    if stroke and stroke.start != cursor:
        colour = Wire(dict(level.links).get(stroke.start, 1), stairs).colour
        points = [grid.centre(stroke.start), grid.centre(cursor)]
        # Dots, since a long line would have to be drawn anew for each tile that the cursor passes.
        (x, y), (far_x, far_y) = points
        dots = min(60, max(1, round(max(abs(far_x - x), abs(far_y - y)) / 13)))
        for dot in range(dots + 1):
            ui.circle((x + (far_x - x) * dot / dots, y + (far_y - y) * dot / dots), 5, colour, NIGHT, 1.5)


def new_size(ui: Ui, whole: Box, grid: Grid, side: Direction, amount: int, level: Level) -> None:
    (dx, dy), length = side.delta, amount * grid.tile
    box = Box(
        whole.x + min(0, dx) * length,
        whole.y + min(0, dy) * length,
        whole.w + abs(dx) * length,
        whole.h + abs(dy) * length,
    )
    with ui.overlay():
        _outline(ui, box, GOLD)
        size = f"{level.width + abs(dx) * amount} × {level.height + abs(dy) * amount}"
        ui.pill(size, (box.cx + dx * box.w / 2, box.cy + dy * box.h / 2), GOLD, border=NIGHT)

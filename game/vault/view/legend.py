"""What each tile and thing is called and does, and a panel of those that a level holds."""

from typing import NamedTuple

from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from game.vault.level import Level, Thing, Tile
from game.vault.view.board.miniatures import draw_swatch

_ROW = 44
_COLUMNS = 8
_SWATCH = 36
_SMALL_SWATCH = 32


class Entry(NamedTuple):
    what: Tile | Thing
    name: str
    rule: str


LEGEND = (
    Entry(Tile.PLATE, "Plate", "A hero or a crate presses it"),
    Entry(Tile.DOOR, "Door", "Open while its plate is pressed"),
    Entry(Tile.SWITCH, "Switch", "The Tinker throws it"),
    Entry(Tile.GATE_A, "Gate", "Any switch opens or shuts it"),
    Entry(Tile.STAIRS, "Stairs", "Lead to those of the same mark"),
    Entry(Tile.PIT, "Pit", "A crate fills it"),
    Entry(Tile.WATER, "Water", "Crossed on lily pads"),
    Entry(Thing.GUARD, "Guard", "Blocks, but harms nobody"),
    Entry(Tile.GHOST_WALL, "Ghost wall", "Only the Ghost passes"),
    Entry(Thing.ROCK, "Rock", "The Knight smashes it"),
    Entry(Tile.LADDER, "Ladder", "Only the Scout climbs it"),
    Entry(Thing.CRATE, "Crate", "Can be pushed, never pulled"),
    Entry(Tile.PAD, "Pad", "Must hold a crate"),
    Entry(Thing.KEY, "Key", "All of them open the exit"),
    Entry(Tile.EXIT, "Exit", "Everyone must end here"),
)


def _present(level: Level) -> list[Entry]:
    found: set[int] = {tile for row in level.tiles for tile in row} | {thing for _, thing in level.things}
    return [
        entry for entry in LEGEND if entry.what in found or (entry.name == "Gate" and Tile.GATE_B in found)
    ]


def draw_legend(ui: Ui, box: Box, level: Level, key: str) -> None:
    """A list if there is room for one, or else pictures that explain themselves under the mouse."""
    entries = ui.remember(("vault legend", key), lambda: _present(level))
    inner = box.inset(16, 10)
    listed = len(entries) * _ROW <= inner.h
    if listed:
        box = box.cut_top(len(entries) * _ROW + 20)[0]
        cells = box.inset(16, 10).rows(len(entries))
    else:
        lines = -(-len(entries) // _COLUMNS)
        box = box.cut_top(min(box.h, lines * (_SWATCH + 6) + 20))[0]
        rows = box.inset(16, 10).rows(max(1, min(lines, int(inner.h // (_SWATCH + 2)))))
        cells = [cell for row in rows for cell in row.columns(-(-len(entries) // lines))]
        for entry, cell in zip(entries, cells, strict=False):
            ui.control(f"vault/legend/{entry.name}", cell, tip=f"{entry.name}: {entry.rule}", focusable=False)

    def draw(area: Box) -> None:
        ui.panel(area.inset(10), theme.DARK._replace(shadow=6))
        for entry, place in zip(entries, cells, strict=False):
            cell = place.moved(10 - box.x, 10 - box.y)
            picture, words = cell.cut_left(_SWATCH, 12)
            draw_swatch(ui, entry.what, picture.centred(_SWATCH) if listed else cell.centred(_SMALL_SWATCH))
            if listed:
                name, rule = words.inset(0, 3).rows(2)
                ui.text(entry.name, name, theme.STRONG)
                ui.text(entry.rule, rule, theme.CAPTION, theme.HAZE, fit=True)

    ui.layer(("vault legend", *entries), box.inset(-10), draw)

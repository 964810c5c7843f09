"""The tool and the item in the author's hand, and the stroke that they are making."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.vault.editor import edits
from game.vault.editor.edits import CannotEdit, Item
from game.vault.editor.items import relic_owner
from game.vault.files.symbols import WIRED
from game.vault.level import Level, Role, Spot, Tile


class Tool(StrEnum):
    BRUSH = "brush"
    RECTANGLE = "rectangle"
    FILL = "fill"
    ERASE = "erase"
    PICK = "pick"
    WIRE = "wire"
    MOVE = "move"


PAINTING = (Tool.BRUSH, Tool.RECTANGLE, Tool.FILL)
# From a keyboard these take two presses, one at each end.
TWO_ENDED = (Tool.RECTANGLE, Tool.WIRE, Tool.MOVE)


@dataclass
class Stroke:
    tool: Tool
    base: Level
    start: Spot
    end: Spot
    wire: int | None
    result: Level
    trail: list[Spot] = field(default_factory=list)
    refusal: str = ""


@dataclass
class Hand:
    tool: Tool = Tool.BRUSH
    item: Item = Tile.WALL
    wire: int | None = None  # None leaves it to `edits.likely_wire`
    relic: Role | None = None
    hollow: bool = False
    stroke: Stroke | None = None
    _painter: Tool = Tool.BRUSH

    def take_tool(self, tool: Tool) -> None:
        self.tool, self.stroke = tool, None
        if tool in PAINTING:
            self._painter = tool

    def take_item(self, item: Item, wire: int | None = None) -> None:
        self.item, self.wire = item, wire
        if relic_owner(item) is not None:
            self.relic = relic_owner(item)
        self.take_tool(self._painter)

    def pick(self, level: Level, spot: Spot) -> None:
        item = edits.top_item(level, spot)
        on_wire = item is Tile.PLATE or item is Tile.DOOR
        self.take_item(item, dict(level.links).get(spot) if on_wire else None)

    def wire_at(self, level: Level, spot: Spot) -> int | None:
        if isinstance(self.item, Tile) and self.item in WIRED:
            return self.wire or edits.likely_wire(level, self.item, spot)
        return None

    def begin(self, level: Level, spot: Spot) -> None:
        """Raises CannotEdit if the tool has nothing to work on there."""
        if self.tool is Tool.WIRE and level.tile(spot) not in WIRED:
            raise CannotEdit("Start a wire on a plate, a door or stairs.")
        if self.tool is Tool.MOVE and edits.top_item(level, spot) is Tile.FLOOR:
            return
        self.stroke = Stroke(self.tool, level, spot, spot, self.wire_at(level, spot), level)
        self.extend(spot)

    def extend(self, spot: Spot) -> None:
        """The stroke's result is always what ending it here would give."""
        if stroke := self.stroke:
            passed = edits.line(stroke.end, spot)
            stroke.trail += passed
            stroke.end, stroke.refusal = spot, ""
            try:
                stroke.result = self._result(stroke, passed)
            except CannotEdit as refusal:
                stroke.result, stroke.refusal = stroke.base, str(refusal)

    def _result(self, stroke: Stroke, passed: list[Spot]) -> Level:
        base, start, end = stroke.base, stroke.start, stroke.end
        match stroke.tool:
            case Tool.ERASE:
                return edits.erase(base, stroke.trail)
            case Tool.WIRE:
                return base if start == end else edits.connect(base, start, end)
            case Tool.MOVE:
                return edits.carry(base, start, end)
            case _ if edits.comes_singly(self.item):
                return edits.paint(base, [end], self.item, self.wire_at(base, end))
            case Tool.RECTANGLE:
                return edits.paint(base, edits.rectangle(start, end, self.hollow), self.item, stroke.wire)
            case Tool.FILL:
                spared = {spot for _, spot in base.heroes}
                return edits.paint(base, edits.region(base, end) - spared, self.item, stroke.wire)
        return edits.paint(stroke.result, passed, self.item, stroke.wire)

"""Gives each visible widget its box. After a change, only it and what holds it are laid out again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import msgspec

from game.ui.box import Box
from game.ui.pages import looks
from game.ui.pages.budget import Budget
from game.ui.painter import LINE_HEIGHT
from game.ui.ui import Ui
from net.pages import widgets
from net.pages.nodes import Node
from net.pages.widgets import Widget

Size = tuple[float, float]

SCROLL_MARGIN = 6  # room for the rings of what scrolls
_SCROLL_BAR = 14
_SHARES = {"start": 0.0, "centre": 0.5, "end": 1.0, "stretch": 0.5, "between": 0.0}
_UNSEEN = {"id", "children", "item", "items", "bind", "why", "confirm", "key", "delay", "sound", "appear"}


@dataclass(eq=False, slots=True)
class Placed:
    path: str
    spec: Widget
    size: Size
    children: Sequence[tuple[float, float, "Placed"]]
    length: float  # of what it holds, if that scrolls
    live: bool  # it, or something in it, takes input or moves, so it cannot be baked
    look: int  # equal for widgets that look the same
    face: int  # the same, for what it holds
    words: list[str]  # its text and its children's


@dataclass(slots=True)
class _Memo:
    sizes: dict[float, Size] = field(default_factory=dict)
    placed: Placed | None = None


def _spec(node: Node) -> Widget:
    assert isinstance(node.spec, Widget)
    return node.spec


def _shown(node: Node) -> list[Node]:
    return [child for child in node.children if child.visible]


def is_icon(image: str) -> bool:
    return image.startswith("icon-")


class Layouter:
    def __init__(self, ui: Ui, gallery: looks.Gallery, budget: Budget) -> None:
        self._ui = ui
        self._gallery = gallery
        self._budget = budget
        self._memos: WeakKeyDictionary[Node, _Memo] = WeakKeyDictionary()
        self._scale = ui.scale

    def _memo(self, node: Node) -> _Memo:
        if self._scale != self._ui.scale:
            self._scale = self._ui.scale
            self._memos.clear()
        memo = self._memos.get(node)
        if memo is None or len(memo.sizes) > 16:
            memo = self._memos[node] = _Memo()
        return memo

    def natural(self, node: Node, room: float) -> Size:
        """The size that it would like, given this much width."""
        sizes = self._memo(node).sizes
        if room not in sizes:
            self._budget.check_time()
            spec = _spec(node)
            width = room if spec.width is None else min(room, spec.width)
            wanted = (0.0, 0.0) if spec.width and spec.height else self._content(node, spec, width)
            sizes[room] = (
                min(room, wanted[0] if spec.width is None else spec.width),
                wanted[1] if spec.height is None else spec.height,
            )
        return sizes[room]

    def _content(self, node: Node, spec: Widget, room: float) -> Size:
        match spec:
            case widgets.Text():
                style = looks.style_of(spec)
                width = max(self._ui.measure(line, style) for line in spec.text.split("\n")) + 1
                wraps = spec.lines != 1 and room >= spec.size
                lines = len(self._ui.wrap(spec.text, room, style)) if wraps else 1
                return width, min(lines, spec.lines or lines) * spec.size * LINE_HEIGHT + 0.5
            case widgets.Image():
                return _proportioned(spec, self._gallery.ratio(spec.image), 96)
            case widgets.Avatar():
                return _proportioned(spec, 1, 48)
            case widgets.Card():
                return _proportioned(spec, looks.CARD_RATIO, 112)
            case widgets.Timer():
                return 400, 40
            case widgets.Entry():
                return 520, 52
            case widgets.Button(children=()) if spec.image and not is_icon(spec.image):
                return 160, 160
            case widgets.Button(children=()):
                height = spec.height or 52
                label = self._ui.measure(spec.text, looks.button_style(height)) + 44 if spec.text else 22
                return label + (30 if spec.image else 0), height
            case widgets.Confirm():
                return 280, 52
        pad = 2 * getattr(spec, "padding", 0)
        width, height = self._holding(node, spec, max(0, room - pad))
        return width + pad, height + pad

    def _holding(self, node: Node, spec: Widget, room: float) -> Size:
        children, gap = _shown(node), getattr(spec, "gap", 0)
        if not children:
            return 0, 0
        if columns := _columns(spec):
            cell = max(0, room - gap * (columns - 1)) / columns
            widest = max(self.natural(child, cell)[0] for child in children)
            heights = self._row_heights(children, columns, cell)
            return (widest + gap) * min(columns, len(children)) - gap, sum(heights) + gap * (len(heights) - 1)
        gaps = gap * (len(children) - 1)
        sizes = [self.natural(child, room) for child in children]
        if _is_row(spec):
            widths = self._share_out(children, [width for width, _ in sizes], room - gaps)
            height = max(self.natural(child, width)[1] for child, width in zip(children, widths, strict=True))
            return sum(width for width, _ in sizes) + gaps, height
        heights = [height for _, height in sizes]
        layered = isinstance(spec, widgets.Stack | widgets.Button)
        return max(width for width, _ in sizes), max(heights) if layered else sum(heights) + gaps

    def _row_heights(self, children: list[Node], columns: int, cell: float) -> list[float]:
        rows = (children[start : start + columns] for start in range(0, len(children), columns))
        return [max(self.natural(child, cell)[1] for child in row) for row in rows]

    @staticmethod
    def _share_out(children: list[Node], wanted: list[float], room: float) -> list[float]:
        """Those that grow share what the others leave. If there is too little, the others shrink alike."""
        grows = [_spec(child).grow for child in children]
        fixed = sum(length for length, grow in zip(wanted, grows, strict=True) if not grow)
        room = max(0, room)
        factor, spare = (room / fixed if fixed > room else 1), max(0, room - fixed)
        total = sum(grows)
        return [
            spare * grow / total if grow else want * factor for want, grow in zip(wanted, grows, strict=True)
        ]

    def place(self, node: Node, width: float, height: float) -> Placed:
        memo, size = self._memo(node), (max(0, width), max(0, height))
        if memo.placed is None or memo.placed.size != size:
            self._budget.check_time()
            spec = _spec(node)
            inner, length = Box(0, 0, *size).inset(getattr(spec, "padding", 0)), 0.0
            if scrolls := isinstance(spec, widgets.List) and spec.scroll:
                inner, length = self._scrolled(node, spec, inner)
            inner = inner._replace(w=max(0, inner.w), h=max(0, inner.h))
            children = self.arrange(_shown(node), spec, inner)
            live = scrolls or isinstance(spec, widgets.Input | widgets.Confirm | widgets.Timer)
            live = live or any(child.live for _, _, child in children)
            face = hash((size, *((x, y, child.look) for x, y, child in children)))
            own = [value for key, value in msgspec.structs.asdict(spec).items() if key not in _UNSEEN]
            # By their text, as Python hashes -1 and -2 alike.
            look = hash((type(spec), face, repr(own)))
            words = [spec.text] if isinstance(spec, widgets.Text) else []
            words += [text for _, _, child in children for text in child.words]
            memo.placed = Placed(node.path, spec, size, children, length, live, look, face, words)
        return memo.placed

    def _scrolled(self, node: Node, spec: Widget, box: Box) -> tuple[Box, float]:
        inner = box.inset(SCROLL_MARGIN)
        if self._holding(node, spec, max(0, inner.w))[1] <= inner.h:
            return inner, box.h
        inner = inner._replace(w=max(0, inner.w - _SCROLL_BAR))
        height = self._holding(node, spec, inner.w)[1]
        return inner._replace(h=height), height + 2 * SCROLL_MARGIN

    def arrange(self, children: list[Node], spec: Widget, box: Box) -> list[tuple[float, float, Placed]]:
        """Places these as `spec` would place its own children."""
        if not children:
            return []
        if columns := _columns(spec):
            boxes = self._grid(children, spec, box, columns)
        elif isinstance(spec, widgets.Line | widgets.List):
            boxes = self._line(children, spec, box)
        else:
            boxes = [self._anchored(child, box) for child in children]
        return [
            (cell.x + _spec(child).x, cell.y + _spec(child).y, self.place(child, cell.w, cell.h))
            for child, cell in zip(children, boxes, strict=True)
        ]

    def _anchored(self, node: Node, box: Box) -> Box:
        spec = _spec(node)
        width, height = box.w, box.h
        if spec.anchor != "fill" and not spec.grow:
            width, height = self.natural(node, box.w)
        width = width if spec.width is None else min(box.w, spec.width)
        height = height if spec.height is None else spec.height
        across = 0 if "left" in spec.anchor else 1 if "right" in spec.anchor else 0.5
        down = 0 if "top" in spec.anchor else 1 if "bottom" in spec.anchor else 0.5
        return Box(box.x + (box.w - width) * across, box.y + (box.h - height) * down, width, height)

    def _line(self, children: list[Node], spec: widgets.Line | widgets.List, box: Box) -> list[Box]:
        axis = 0 if _is_row(spec) else 1
        along, across = box[2 + axis], box[3 - axis]
        gap = min(spec.gap, along / len(children))
        wanted = [self.natural(child, box.w)[axis] for child in children]
        lengths = self._share_out(children, wanted, along - gap * (len(children) - 1))
        spare = along - sum(lengths) - gap * (len(children) - 1)
        if spec.justify == "between" and len(children) > 1:
            gap += spare / (len(children) - 1)
        at, boxes = box[axis] + spare * _SHARES[spec.justify], []
        for child, length in zip(children, lengths, strict=True):
            given = _spec(child).width if axis else _spec(child).height
            stretches = given is None and (spec.align == "stretch" or (axis and _spec(child).grow))
            breadth = (
                across if stretches else min(across, self.natural(child, box.w if axis else length)[1 - axis])
            )
            side = box[1 - axis] + (across - breadth) * _SHARES[spec.align]
            boxes.append(Box(side, at, breadth, length) if axis else Box(at, side, length, breadth))
            at += length + gap
        return boxes

    def _grid(self, children: list[Node], spec: Widget, box: Box, columns: int) -> list[Box]:
        gap = getattr(spec, "gap", 0)
        cell = max(0, box.w - gap * (columns - 1)) / columns
        heights = self._row_heights(children, columns, cell)
        gaps = gap * (len(heights) - 1)
        if sum(heights) > (room := max(0, box.h - gaps)):
            heights = [height * room / sum(heights) for height in heights]
        y = box.y + (box.h - sum(heights) - gaps) * _SHARES[getattr(spec, "justify", "centre")]
        boxes = []
        for number, height in enumerate(heights):
            row = children[number * columns : (number + 1) * columns]
            align = getattr(spec, "align", "stretch")
            spare = 0 if align == "stretch" else (columns - len(row)) * (cell + gap) * _SHARES[align]
            for place, child in enumerate(row):
                slot = Box(box.x + spare + place * (cell + gap), y, cell, height)
                own = _spec(child)
                boxes.append(slot.centred(min(cell, own.width or cell), min(height, own.height or height)))
            y += height + gap
        return boxes


def _is_row(spec: Widget) -> bool:
    return isinstance(spec, widgets.Row) or (isinstance(spec, widgets.List) and spec.direction == "row")


def _columns(spec: Widget) -> int:
    return spec.columns if isinstance(spec, widgets.Grid | widgets.List) else 0


def _proportioned(spec: Widget, ratio: float, default_height: float) -> Size:
    height = spec.height or (spec.width / ratio if spec.width else default_height)
    return height * ratio, height

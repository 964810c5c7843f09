"""The panel of things to draw with, and the row of tools."""

from functools import lru_cache, partial

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import GOLD, INK, MUTED, PLUM
from game.ui.ui import Ui
from game.vault.editor import keys
from game.vault.editor.canvas import MAP
from game.vault.editor.edits import Item
from game.vault.editor.hand import PAINTING, Hand, Tool
from game.vault.editor.items import GROUPS, OFFERS, Offer, offer_of, relic_owner
from game.vault.level import Level, Role, Thing, Tile
from game.vault.view.board.miniatures import draw_swatch
from game.vault.view.heroes import HEROES

_ROW = 65
_ABOUT_TOOLS = {
    Tool.ERASE: "Takes away the top layer: a hero or a thing first, then the ground.",
    Tool.PICK: "Takes up whatever is on a tile, to draw more of it.",
    Tool.WIRE: "Drag from a plate to a door, or from stairs to stairs. Do it again to disconnect them.",
    Tool.MOVE: "Drag a hero, a thing or a tile to another place. Its wire goes with it.",
}
_LABELLED = {Tool.BRUSH: 96, Tool.RECTANGLE: 130, Tool.FILL: 76, Tool.ERASE: 94}
_SMALL = theme.bold(14)


def _resolved(offer: Offer, hand: Hand, level: Level) -> Item:
    """The relic on offer is the one last chosen, or else the first hero's."""
    if relic_owner(offer.item) is None:
        return offer.item
    return Thing.relic(next(role for role in (hand.relic, *level.cast, Role.PORTER) if role is not None))


@lru_cache(1)
def _layout(box: Box) -> tuple[list[tuple[str, Box]], list[tuple[Offer, str, Box]], Box]:
    """Where the headings go, each offer with its control's id, and the text at the foot."""
    headings, cards = [], []
    foot, rest = box.inset(9, 8).cut_bottom(88)
    for heading, offers in GROUPS.items():
        line, rest = rest.cut_top(27)
        headings.append((heading, line.inset(6, 0)))
        across = 4 if len(offers) % 4 == 0 else 5
        for start in range(0, len(offers), across):
            row, rest = rest.cut_top(_ROW)
            for offer, cell in zip(offers[start : start + across], row.columns(across), strict=True):
                cards.append((offer, f"editor/item/{offer.label}", cell.centred(min(cell.w, 52), cell.h - 1)))
    return headings, cards, foot.inset(3, 2)


def draw_palette(ui: Ui, box: Box, hand: Hand, level: Level) -> None:
    headings, cards, foot = _layout(box)
    hovered = ""
    for offer, id, card in cards:
        touch = ui.control(id, card, offer.label, tip=offer.about, ring=10)
        hovered = offer.label if touch.hovered else hovered
        if touch.clicked:
            hand.take_item(_resolved(offer, hand, level))
            ui.play("toggle")
            ui.set_focus(MAP)
    chosen = offer_of(hand.item)
    marked = chosen.label if hand.tool in PAINTING else ""

    def draw() -> None:
        ui.panel(box)
        for heading, line in headings:
            ui.text(heading, line, theme.display(16), INK)
        for offer, _, card in cards:
            item, label = _resolved(offer, hand, level), offer.label
            placed = isinstance(item, Role) and item in level.cast
            look = (card, label, item, label == marked, label == hovered, placed)
            ui.repeat(("editor offer", look), partial(_offer, ui, *look))

    ui.repeat(("editor palette", box, marked, hovered, hand.relic, level.cast), draw)
    _about(ui, foot, hand, level)

    if (step := ui.which((keys.PREVIOUS_ITEM, keys.NEXT_ITEM))) is not None:
        place = next(index for index, offer in enumerate(OFFERS) if offer is chosen)
        hand.take_item(_resolved(OFFERS[(place + step * 2 - 1) % len(OFFERS)], hand, level))
        ui.play("hover")
    elif (role := ui.which(keys.HEROES)) is not None:
        hand.take_item(Role(role))
        ui.play("toggle")


def _offer(ui: Ui, card: Box, label: str, item: Item, chosen: bool, hovered: bool, placed: bool) -> None:
    if chosen:
        ui.rect(card.inset(-1 if card.w > 50 else -2, 0), GOLD, 10, INK, 2)
    elif hovered:
        ui.rect(card, theme.SAND, 10)
    picture = Box.around((card.cx, card.y + 24), 40 if card.w > 50 else 38)
    draw_swatch(ui, item, picture)
    if placed:
        ui.circle((picture.right - 4, picture.y + 4), 8, theme.FELT)
        ui.icon("check", (picture.right - 4, picture.y + 4), 10)
    wide = 70 if " " in label and not chosen else card.w - 2
    ui.text(label, Box.around((card.cx, card.y + 53), wide, 18), _SMALL, INK, "centre", fit=True)


def _about(ui: Ui, box: Box, hand: Hand, level: Level) -> None:
    """What the thing in hand does, and the one choice that it may have."""
    ui.rect(box, theme.SAND, 12)
    inner, item, owner = box.inset(10, 5), hand.item, relic_owner(hand.item)
    text = _ABOUT_TOOLS.get(hand.tool, offer_of(item).about)
    if hand.tool in PAINTING and (owner is not None or item is Tile.PLATE or item is Tile.DOOR):
        row, inner = inner.cut_bottom(34)
        row = row.inset(-6, 0)
        if owner is not None:
            text = f"Once it is found, the {owner.label} {HEROES[owner].relic_power.lower()}."
            chosen = ui.stepper("editor/relic", row, [role.label for role in Role], owner, wrap=True)
            if chosen != owner:
                hand.take_item(Thing.relic(Role(chosen)))
        else:
            wires = sorted(
                {hand.wire or 0, 0, *(n for at, n in level.links if level.tile(at) is not Tile.STAIRS)}
            )
            labels = [f"Wire {wire}" if wire else "Auto wire" for wire in wires]
            hand.wire = wires[ui.stepper("editor/wire", row, labels, wires.index(hand.wire or 0))] or None
    elif hand.tool is Tool.RECTANGLE:
        row, inner = inner.cut_bottom(30, 2)
        hand.hollow = ui.switch("editor/hollow", row.inset(0, 2), hand.hollow, "Hollow")
    ui.paragraph(text, inner, theme.CAPTION, MUTED, "centre", "middle", fit=True)


def draw_tools(ui: Ui, box: Box, hand: Hand) -> None:
    tools = list(Tool)
    for tool in tools:
        cell, box = box.cut_left(_LABELLED.get(tool, 48), 8)
        action, chosen = keys.TOOLS[tool], tool is hand.tool
        if chosen:
            ui.rect(cell.inset(-4), None, 17, theme.CREAM, 2)
        label, colour = action.label * (tool in _LABELLED), GOLD if chosen else PLUM
        id, style = f"editor/tool/{tool}", theme.display(17)
        if ui.button(id, cell, label, colour, icon=tool, tip=action.label, action=action, style=style):
            hand.take_tool(tool)
            ui.set_focus(MAP)
    if (step := ui.which((keys.PREVIOUS_TOOL, keys.NEXT_TOOL))) is not None:
        hand.take_tool(tools[(tools.index(hand.tool) + step * 2 - 1) % len(tools)])
        ui.play("toggle")
    elif ui.pressed(keys.HOLLOW):
        hand.hollow = not hand.hollow
        if hand.stroke:
            hand.extend(hand.stroke.end)

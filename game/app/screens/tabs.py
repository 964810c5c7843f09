"""A row of tabs, which the shoulder buttons and Ctrl+Tab step through."""

from collections.abc import Mapping

from game.app import keys
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui

_STYLE = theme.display(17)


def tabs(ui: Ui, id: str, box: Box, labels: Mapping[str, str], chosen: str) -> str:
    """Returns the name now chosen. Each tab is the control `id/name`."""
    widths = [ui.measure(label, _STYLE) + 40 for label in labels.values()]
    squeeze = min(1, (box.w - 8) / sum(widths))
    ui.rect((box.x, box.y, sum(widths) * squeeze + 8, box.h), theme.NIGHT, box.h / 2, theme.PLUM)
    x, result = box.x + 4, chosen
    for (name, label), width in zip(labels.items(), widths, strict=True):
        cell = Box(x, box.y + 4, width * squeeze, box.h - 8)
        x = cell.right
        touch = ui.control(f"{id}/{name}", cell, label, ring=cell.h / 2)
        if name == chosen or touch.hovered:
            ui.rect(cell, theme.GOLD if name == chosen else theme.PLUM, cell.h / 2)
        ui.text(
            label, cell.inset(6, 0), _STYLE, theme.INK if name == chosen else theme.CREAM, "centre", fit=True
        )
        if touch:
            result = name
    if ui.inputs.device == "pad" and labels.keys() - {chosen} and x + 100 < box.right:
        for action in (keys.PREVIOUS_TAB, keys.NEXT_TAB):
            x += ui.keycap(action, (x + 14, box.cy), "left") + 4
    if (step := ui.which((keys.PREVIOUS_TAB, keys.NEXT_TAB))) is not None:
        names = list(labels)
        result = names[(names.index(chosen) + step * 2 - 1) % len(names)]
    if result != chosen:
        ui.play("toggle")
    return result

"""The editor's keys and gamepad buttons."""

from game.ui.actions import Action
from game.vault.level import Direction, Role


def _action(name: str, label: str, *keys: str, pad: str = "", repeat: float = 0) -> Action:
    return Action(f"editor.{name}", label, keys, (pad,) if pad else (), repeat, 0.3)


CURSOR = tuple(
    _action(way.word, f"Cursor {way.word}", way.word, pad=way.word, repeat=0.07) for way in Direction
)
STRETCH = tuple(
    _action(f"stretch-{way.word}", f"Push the size {way.word}", f"ctrl+{way.word}", repeat=0.15)
    for way in Direction
)
USE = _action("use", "Use the tool", "space", "enter", pad="a")
RUB_OUT = _action("rub-out", "Erase at the cursor", "delete", "backspace", pad="x")
SAMPLE = _action("sample", "Pick at the cursor", "q", pad="y")
HOLLOW = _action("hollow", "Rectangle: filled or hollow", "h")
PREVIOUS_ITEM = _action("previous-item", "Previous in the palette", "z", "pageup", pad="lb", repeat=0.12)
NEXT_ITEM = _action("next-item", "Next in the palette", "x", "pagedown", pad="rb", repeat=0.12)
PREVIOUS_TOOL = _action("previous-tool", "Previous tool", pad="lt")
NEXT_TOOL = _action("next-tool", "Next tool", pad="rt")
HEROES = tuple(_action(role.name.lower(), role.label, str(role + 1)) for role in Role)
TOOLS = {
    name: _action(name, name.capitalize(), key)
    for name, key in zip(
        ("brush", "rectangle", "fill", "erase", "pick", "wire", "move"), "brfeiwm", strict=True
    )
}
UNDO = _action("undo", "Undo", "ctrl+z", pad="b", repeat=0.12)
REDO = _action("redo", "Redo", "ctrl+y", "ctrl+shift+z", repeat=0.12)
ZOOM_IN = _action("zoom-in", "Zoom in", "+", "=", "ctrl+=", repeat=0.15)
ZOOM_OUT = _action("zoom-out", "Zoom out", "-", "ctrl+-", repeat=0.15)
ZOOM_FIT = _action("zoom-fit", "Show the whole level", "0", "ctrl+0")
PLAYTEST = _action("playtest", "Playtest", "p", "f5", pad="back")
WATCH = _action("watch", "Show the solution", "v", "f6")
DETAILS = _action("details", "Hint and players", "f2")
NEW = _action("new", "New level", "ctrl+n")
OPEN = _action("open", "Open", "ctrl+o")
SAVE = _action("save", "Save", "ctrl+s")
SAVE_AS = _action("save-as", "Save as", "ctrl+shift+s")
COPY = _action("copy", "Copy as text", "ctrl+c")
PASTE = _action("paste", "Paste a level", "ctrl+v")
HELP = _action("help", "Keys", "f1")

ACTIONS = (
    *(*CURSOR, USE, RUB_OUT, SAMPLE, PREVIOUS_ITEM, NEXT_ITEM, *HEROES),
    *(*TOOLS.values(), PREVIOUS_TOOL, NEXT_TOOL, HOLLOW, UNDO, REDO, ZOOM_IN, ZOOM_OUT, ZOOM_FIT, *STRETCH),
    *(PLAYTEST, WATCH, DETAILS, NEW, OPEN, SAVE, SAVE_AS, COPY, PASTE, HELP),
)

"""What the keyboard and a gamepad can do."""

from game.ricochet.rules import COLOURS, Direction
from game.ui.actions import Action

DIRECTIONS: tuple[Direction, ...] = ("up", "left", "down", "right")
SLIDES = tuple(
    Action(f"ricochet.{direction}", f"Slide {direction}", (direction, "@" + letter), (direction,))
    for direction, letter in zip(DIRECTIONS, "wasd", strict=True)
)
PICKS = tuple(
    Action(f"ricochet.{colour}", f"Pick {colour}", (str(number),)) for number, colour in enumerate(COLOURS, 1)
)
NEXT_ROBOT = Action("ricochet.next", "Next robot", ("tab", "space"), ("rb", "a"))
PREVIOUS_ROBOT = Action("ricochet.previous", "Previous robot", ("shift+tab",), ("lb",))
UNDO = Action("ricochet.undo", "Undo", ("z", "backspace", "ctrl+z"), ("b",), repeat=0.16, delay=0.35)
REDO = Action("ricochet.redo", "Redo", ("y", "ctrl+y"), ("lt",), repeat=0.16, delay=0.35)
RESET = Action("ricochet.reset", "Reset", ("r",), ("y",))
HINT = Action("ricochet.hint", "Hint, in practice", ("h",), ("x",))
DONE = Action("ricochet.done", "Done, or next round", ("n",), ("rt",))

ACTIONS = (*SLIDES, *PICKS, NEXT_ROBOT, PREVIOUS_ROBOT, UNDO, REDO, RESET, HINT, DONE)

"""One unbroken stay of a widget on the screen: when it came, changed and moved."""

from dataclasses import dataclass, field
from math import inf

from game.ui.box import Point
from game.ui.motion import Motion, lerp
from net.pages import widgets

# Seconds.
CHANGE = 0.25
_ENTRANCES = {"none": 0.0, "fade": 0.2, "pop": 0.4, "drop": 0.4, "rise": 0.3}
_GLIDE = 0.35


@dataclass(slots=True)
class Life:
    began: float
    entered: float
    content: object
    changed: float = -inf
    drawn: bool = False
    within: dict[str, "Life"] = field(default_factory=dict)  # of its children, by path
    rests_as: object = None  # how it looked when nothing in it was moving
    area: float = 0
    _start: Point = (0, 0)
    _target: Point | None = None
    _set_off: float = -inf

    @staticmethod
    def beginning(spec: widgets.Widget, now: float, with_parent: bool) -> "Life":
        """A widget that only fades has no entrance of its own when what holds it is arriving too."""
        carried = with_parent and spec.appear == "fade" and not spec.delay
        began = now + spec.delay
        return Life(began, began + (0 if carried else _ENTRANCES[spec.appear]), _content(spec))

    def follow(self, spec: widgets.Widget, now: float) -> None:
        if (content := _content(spec)) != self.content:
            self.content, self.changed = content, now

    def glide(self, ui: Motion, x: float, y: float) -> Point:
        """Where it is on its way to this place."""
        target = self._target = self._target or (x, y)
        if target == (x, y) and ui.now >= self._set_off + _GLIDE:
            return target
        share = ui.progress(self._set_off, _GLIDE)
        here = lerp(self._start[0], target[0], share), lerp(self._start[1], target[1], share)
        if target != (x, y):
            self._start, self._target, self._set_off = here, (x, y), ui.now
            ui.wake()
        return here


def _content(spec: widgets.Widget) -> object:
    """What a widget shows, such that a change to it deserves to be noticed."""
    match spec:
        case widgets.Text():
            return spec.text
        case widgets.Image():
            return spec.image
        case widgets.Card():
            return spec.card
        case widgets.Timer():
            return spec.seconds, spec.left
    return None

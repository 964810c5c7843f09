"""The controls of a frame, and which one lies in a given direction from another."""

from dataclasses import dataclass

from game.ui.box import Box, Point


@dataclass(slots=True)
class Control:
    id: str
    box: Box
    clip: tuple[int, int, int, int]  # left, top, right and bottom, in pixels
    label: str
    disabled: str
    tip: str
    focusable: bool
    default: bool
    ring: float | None  # the focus ring's radius
    depth: int  # of the overlay that it is in
    modal: str
    scroller: str
    visible: bool


def neighbour(origin: Control, direction: Point, controls: list[Control]) -> Control | None:
    """The nearest control that way, favouring those in line with the origin and in its own list."""
    dx, dy = direction
    start, start_end, low, high = _along(origin.box, dx, dy)
    best, best_cost = None, float("inf")
    for control in controls:
        together = control.scroller == origin.scroller
        if control is origin or not (control.visible or together):
            continue
        near, far, other_low, other_high = _along(control.box, dx, dy)
        if near <= start + 1 or far <= start_end + 1:
            continue
        aside = max(0, other_low - high, low - other_high)
        in_line = min(high, other_high) - max(low, other_low) > 2
        if not in_line and near < (start + start_end) / 2:
            continue
        off_centre = abs(other_low + other_high - low - high) / 2
        cost = max(0, near - start_end) + 3 * aside + 0.1 * off_centre + (0 if in_line else 150)
        if origin.scroller and together and in_line:
            cost -= 1000
        if cost < best_cost:
            best, best_cost = control, cost
    return best


def _along(box: Box, dx: float, dy: float) -> tuple[float, float, float, float]:
    """Where the box begins and ends in the direction of travel, then across it."""
    if dx:
        return (box.x, box.right, box.y, box.bottom) if dx > 0 else (-box.right, -box.x, box.y, box.bottom)
    return (box.y, box.bottom, box.x, box.right) if dy > 0 else (-box.bottom, -box.y, box.x, box.right)

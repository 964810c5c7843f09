"""Turns one person's keys, gamepad and clicks into steps, a wish for another hero, or a tile pointed at."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from game.ui.interaction import Touch
from game.ui.ui import Ui
from game.vault import rules
from game.vault.level import Direction, Level, Role, Spot, Thing, Tile
from game.vault.rules import Event, Position
from game.vault.scene import things_now
from game.vault.steps import Step, replay, walk_into, walk_to
from game.vault.view.board.playfield import STEP_SECONDS, Playfield
from game.vault.view.controls import HERO_KEYS, POINT, Seat

_WALKING_PACE = 0.85 * STEP_SECONDS
# How long a walk waits for the host to confirm its last step.
_PATIENCE = 2
_WORK = (Event.SMASH, Event.DEFEAT, Event.SWITCH, Event.LILY)


@dataclass
class Wish:
    step: Step | None = None
    hero: Role | None = None
    point: Spot | None = None


def can_work(level: Level, position: Position, role: Role) -> bool:
    """Whether the hero's action would change the tile faced."""
    return rules.act(level, position, role).events[0] in _WORK


def next_hero(role: Role | None, free: Sequence[Role]) -> Role | None:
    later = [other for other in free if role is not None and other > role]
    return next(iter(later or free), None)


def plan_click(level: Level, position: Position, role: Role, spot: Spot) -> list[Step]:
    """Walks there. Failing that, walks up to it and does what can be done, or bumps to hear why not."""
    if spot == rules.spot_of(level, position, role):
        return [Step(role, None)]
    walk = walk_to(level, position, role, spot)
    if walk is not None:
        return [Step(role, direction) for direction in walk]
    board = level.board
    target = board.cell(spot)
    walk = walk_into(level, position, role, board.around(1 << target))
    if walk is None:
        return []
    steps = [Step(role, direction) for direction in walk]
    for outcome in replay(level, steps, position):
        position = outcome.position
    # The shortest way to a crate may not end on the side that the player had in mind.
    if steps and role == Role.PORTER and things_now(level, position).get(spot) == Thing.CRATE:
        return steps
    towards = Direction(board.offsets.index(target - position.cells[role]))
    turned = rules.move(level, position, role, towards)
    works = turned.reason and can_work(level, turned.position, role)
    return [*steps, Step(role, towards), *([Step(role, None)] if works else [])]


class Steering:
    def __init__(self) -> None:
        self.cursor: Spot | None = None  # while choosing a tile to point at with the keys
        self._walk: deque[tuple[Spot, Step]] = deque()  # each step, and where it starts
        self._next_step = 0.0

    def stop(self) -> None:
        self._walk.clear()
        self.cursor = None

    @property
    def trail(self) -> list[Spot]:
        return [spot for spot, _ in self._walk]

    def keys(self, ui: Ui, field: Playfield, seat: Seat, role: Role | None, free: Sequence[Role]) -> Wish:
        """`role` is None for a watcher, whose keys move the cursor. Nobody steers the `free` heroes."""
        for keys, source in seat.sources:
            way = ui.which(keys.moves, source)
            acts = ui.pressed(keys.act, source)
            if way is not None or acts:
                self._walk.clear()
                direction = None if way is None else Direction(way)
                if role is None or self.cursor:
                    return self._aim(ui, field, role, direction)
                return Wish(step=Step(role, direction))
            if ui.pressed(keys.switch, source):
                return Wish(hero=next_hero(role, free))
        for pad in seat.pads:
            if ui.pressed(POINT, pad):
                self.toggle_cursor(field, role)
        return self._walk_on(ui, field, role)

    def toggle_cursor(self, field: Playfield, role: Role | None) -> None:
        self.cursor = None if self.cursor else field.spot(field.level.cast[0] if role is None else role)

    def _aim(self, ui: Ui, field: Playfield, role: Role | None, direction: Direction | None) -> Wish:
        if self.cursor is None:
            self.toggle_cursor(field, role)
        elif direction is None:
            spot, self.cursor = self.cursor, self.cursor if role is None else None
            return Wish(point=spot)
        else:
            x, y = self.cursor[0] + direction.delta[0], self.cursor[1] + direction.delta[1]
            self.cursor = max(0, min(field.level.width - 1, x)), max(0, min(field.level.height - 1, y))
            field.camera.look_at(ui, self.cursor)
        return Wish()

    def _walk_on(self, ui: Ui, field: Playfield, role: Role | None) -> Wish:
        if not self._walk:
            return Wish()
        origin, step = self._walk[0]
        if step.role != role or ui.now > self._next_step + _PATIENCE or not ui.active:
            self._walk.clear()
        elif ui.now < self._next_step:
            ui.wake(self._next_step - ui.now)
        elif field.spot(step.role) == origin:
            self._walk.popleft()
            self._next_step = max(self._next_step + _WALKING_PACE, ui.now + _WALKING_PACE / 2)
            ui.wake(_WALKING_PACE / 2)
            return Wish(step=step)
        else:
            ui.wake(_PATIENCE / 4)
        return Wish()

    def mouse(
        self, ui: Ui, field: Playfield, touch: Touch, role: Role | None, free: Collection[Role]
    ) -> Wish:
        """A click on a free hero takes them. The digits belong to whoever has the mouse."""
        level, spot = field.level, field.hovered
        if (digit := ui.which(HERO_KEYS[: len(level.cast)])) is not None:
            return Wish(hero=level.cast[digit])
        if not touch.down or spot is None or not (0 <= spot[0] < level.width and 0 <= spot[1] < level.height):
            return Wish()
        self.stop()
        standing = [other for other in free if field.spot(other) == spot]
        # On the exit a click means to join the others, unless the hero is there already.
        joins = role is not None and level.tile(spot) == Tile.EXIT and field.spot(role) != spot
        if touch.down == 1 and standing and not joins:
            return Wish(hero=standing[0])
        if touch.down != 1 or role is None:
            return Wish(point=spot)
        steps = plan_click(level, field.position, role, spot)
        if not steps:
            ui.play("bump")
            field.markers.say(ui.now, role, field.spot(role), f"The {role.label} cannot get there yet")
        origins = (rules.spot_of(level, done.position, role) for done in replay(level, steps, field.position))
        self._walk.extend(zip((field.spot(role), *origins), steps, strict=False))
        self._next_step = ui.now
        ui.wake()
        return Wish()

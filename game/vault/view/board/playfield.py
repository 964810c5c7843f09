"""A level in play: it runs the rules on each step that it is given, and shows and sounds what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf, pi, sin

from game.ui import theme
from game.ui.box import Box, Point
from game.ui.interaction import Touch
from game.ui.motion import ease_out, lerp, linear
from game.ui.ui import Ui
from game.vault import rules
from game.vault.level import Direction, Level, Role, Spot, Thing, Tile
from game.vault.rules import Event, Outcome, Position
from game.vault.scene import changes
from game.vault.steps import Step, apply
from game.vault.view.board import effects
from game.vault.view.board.art import BACKDROP
from game.vault.view.board.camera import Camera
from game.vault.view.board.effects import Drift, Effects
from game.vault.view.board.markers import Markers, Tag, draw_tag
from game.vault.view.board.picture import BoardPicture, Grid
from game.vault.view.heroes import HEROES

STEP_SECONDS = 0.125
_LEAP_SECONDS = 0.26
_SAME_BUMP = 0.6
_FRAME = theme.Skin(BACKDROP, 8, shadow=10)
_SOUNDS = {
    Event.BUMP: "bump",
    Event.REFUSED: "bump",
    Event.STEP: "step",
    Event.LEAP: "leap",
    Event.STAIRS: "warp",
    Event.PUSH: "push",
    Event.FILL: "fill",
    Event.KEY: "key",
    Event.RELIC: "relic",
    Event.LILY: "splash",
    Event.SWITCH: "switch",
    Event.SMASH: "smash",
    Event.DEFEAT: "smash",
    Event.BEACON: "toggle",
    Event.WARP: "warp",
}
_BURSTS_AHEAD = {
    Event.FILL: effects.DUST,
    Event.LILY: effects.SPRAY,
    Event.SWITCH: effects.SPARKS,
    Event.SMASH: effects.STONE,
    Event.DEFEAT: effects.SMOKE,
}
_BURSTS_HERE = {
    Event.KEY: effects.SPARKS,
    Event.RELIC: effects.CONFETTI,
    Event.BEACON: effects.MAGIC,
    Event.WARP: effects.MAGIC,
    Event.STAIRS: effects.MAGIC,
}
_SHUT = (Tile.GATE_A, Tile.GATE_B_SHUT, Tile.DOOR)
_SOLID = (Tile.WALL, Tile.VOID)


@dataclass
class _Stride:
    """A hero's last movement. After stairs it ends short of where the hero is."""

    start: Point
    end: Point
    began: float = -inf
    seconds: float = STEP_SECONDS
    hop: float = 0.07
    lunge: Point = (0, 0)
    running: bool = False  # it follows another at once, so it keeps an even pace


class Playfield:
    def __init__(self, level: Level, position: Position | None = None) -> None:
        """The level must have no fatal problem."""
        self.level = level
        self.position = position or rules.start(level)
        self.camera = Camera(level)
        self.markers = Markers()
        self.grid = Grid(0, 0, 1)
        self.hovered: Spot | None = None
        self.silent = False
        self.trail: Sequence[Spot] = ()  # a walk to show as dots
        self.targets: list[Spot] = []  # tiles to frame
        self._picture = BoardPicture(level, self.position)
        self._effects = Effects(self._picture)
        self._strides = {role: _Stride(self.spot(role), self.spot(role)) for role in level.cast}
        self._recent = list(level.cast)  # the hero who moved last comes first
        self._bumped: dict[Role, tuple[Step, float]] = {}
        self._cheered = -inf

    def spot(self, role: Role) -> Spot:
        return rules.spot_of(self.level, self.position, role)

    def ahead(self, role: Role) -> Spot:
        (x, y), (dx, dy) = self.spot(role), self.position.facing[role].delta
        return x + dx, y + dy

    @property
    def won(self) -> bool:
        return rules.won(self.level, self.position)

    def play(self, ui: Ui, step: Step, local: bool = True) -> Outcome:
        """A blocked step of a `local` hero says why."""
        role, before, origin = step.role, self.position, self.spot(step.role)
        shown = self._place(ui, role)[0]
        outcome = apply(self.level, before, step)
        self.position = outcome.position
        self._recent.sort(key=lambda other: other != role)
        if outcome.reason:
            self._refuse(ui, step, outcome.reason if local else "")
            return outcome
        self.markers.hush(role)
        self._bumped.pop(role, None)
        self._stride(ui, role, shown, origin, outcome.events)
        for x, y, value in changes(self.level, before, self.position):
            self._change(ui, (x, y), value, role, outcome.events)
        for event in outcome.events:
            if local or event != Event.STEP:
                self._sound(ui, _SOUNDS[event])
            if event in _BURSTS_AHEAD:
                delay = STEP_SECONDS if event == Event.FILL else 0
                self._effects.burst(self.ahead(role), _BURSTS_AHEAD[event], ui.now + delay)
            elif event in _BURSTS_HERE:
                self._effects.burst(self.spot(role), _BURSTS_HERE[event], ui.now + STEP_SECONDS / 2)
        return outcome

    def reset(self, ui: Ui, position: Position) -> None:
        """Goes to another position of the level, as undo and restart do."""
        places = {role: self._place(ui, role)[0] for role in self.level.cast}
        self.position, self._cheered = position, -inf
        self._effects.settle()
        self.markers.hush()
        self._picture.show(self.level, position)
        for role, place in places.items():
            self._strides[role] = _Stride(place, self.spot(role), ui.now, 0.2, hop=0)

    def cheer(self, ui: Ui) -> None:
        self._cheered = ui.now + STEP_SECONDS
        for index, role in enumerate(self.level.cast):
            self._effects.burst(self.spot(role), effects.CONFETTI, self._cheered + index * 0.12, 14, 1.8)

    def _sound(self, ui: Ui, name: str) -> None:
        if not self.silent:
            ui.play(name)

    def _refuse(self, ui: Ui, step: Step, reason: str) -> None:
        role = step.role
        last, when = self._bumped.get(role, (None, -inf))
        self._bumped[role] = step, ui.now
        if reason and (step.direction is None or self.level.tile(self.ahead(role)) not in _SOLID):
            self.markers.say(ui.now, role, self.spot(role), reason)
        if last == step and ui.now - when < _SAME_BUMP:
            return
        if reason:
            self._sound(ui, "bump")
        self._lunge(ui, role, 0.12)

    def _lunge(self, ui: Ui, role: Role, reach: float) -> None:
        dx, dy = self.position.facing[role].delta
        start = self._place(ui, role)[0]
        self._strides[role] = _Stride(start, self.spot(role), ui.now, 0.15, 0, (dx * reach, dy * reach))

    def _stride(self, ui: Ui, role: Role, shown: Point, origin: Spot, events: tuple[Event, ...]) -> None:
        end = self.spot(role)
        if Event.WARP in events:
            self._effects.burst(origin, effects.MAGIC, ui.now)
            self._strides[role] = _Stride(end, end, ui.now, 0.2, 0.3)
            return
        if Event.STAIRS in events:
            board = self.level.board
            end = board.spot(board.stairs[board.cell(end)])
        if abs(shown[0] - origin[0]) + abs(shown[1] - origin[1]) > 2:
            shown = origin
        if Event.LEAP in events:
            self._strides[role] = _Stride(shown, end, ui.now, _LEAP_SECONDS, 0.55)
        elif end == origin:
            self._lunge(ui, role, 0.3)
        else:
            running = ui.now - self._strides[role].began < 1.7 * STEP_SECONDS and Event.PUSH not in events
            self._strides[role] = _Stride(shown, end, ui.now, running=running)

    def _change(self, ui: Ui, spot: Spot, value: Tile | Thing, role: Role, events: tuple[Event, ...]) -> None:
        scenery, (x, y) = self._picture.scenery, spot
        pushed_to = Event.PUSH in events and spot == self.ahead(role)
        if pushed_to and value in (Thing.CRATE, Tile.FILLED_PIT):
            self._effects.settle(spot)
            self._effects.add(
                Drift(Thing.CRATE, spot, self.spot(role), spot, ui.now, STEP_SECONDS, (1, 1), lands_as=value)
            )
            if value == Tile.FILLED_PIT:
                self._effects.add(
                    Drift(Thing.CRATE, spot, spot, (x, y + 0.5), ui.now + STEP_SECONDS, sunk=True)
                )
            elif self.level.tile(spot) == Tile.PAD:
                self._sound(ui, "score")
                self._effects.burst(spot, effects.MAGIC, ui.now + STEP_SECONDS)
            return
        self._effects.settle(spot)
        old = scenery.things.get(spot, Thing.NOTHING) if isinstance(value, Thing) else scenery.tile(x, y)
        below = x, y + 0.9
        if Tile.DOOR in (old, value):
            self._sound(ui, "door")
        if value in _SHUT:
            self._effects.add(
                Drift(value, spot, below, spot, ui.now, opacities=(1, 1), sunk=True, lands_as=value)
            )
            return
        self._picture.put(spot, value)
        if old in _SHUT:
            self._effects.add(Drift(old, spot, spot, below, ui.now, sunk=True))
        elif old == Thing.KEY or old >= Thing.PORTER_RELIC:
            self._effects.add(Drift(old, spot, spot, (x, y - 1.1), ui.now, 0.5))
        elif old != Thing.CRATE:
            self._effects.add(Drift(old, spot, spot, spot, ui.now))
        if value == Tile.EXIT_OPEN:
            self._effects.burst(spot, effects.MAGIC, ui.now + STEP_SECONDS)

    def _place(self, ui: Ui, role: Role) -> tuple[Point, float]:
        """Where a hero is shown, in tiles, and how far off the ground."""
        stride = self._strides[role]
        age = ui.progress(stride.began, stride.seconds, linear)
        if age >= 1:
            return self.spot(role), 0
        share, swing = age if stride.running or stride.hop > 0.5 else ease_out(age), sin(age * pi)
        x, y = (lerp(stride.start[i], stride.end[i], share) + stride.lunge[i] * swing for i in (0, 1))
        return (x, y), stride.hop * swing

    def draw(self, ui: Ui, box: Box, tags: Mapping[Role, Tag], id: str = "vault/board") -> Touch:
        """`tags` has the heroes that somebody steers. The view follows the local ones, or else everyone."""
        places = {role: self._place(ui, role) for role in self._recent}
        local = [role for role in self._recent if role in tags and tags[role].local]
        grid, viewport = self.camera.frame(ui, box, [places[role][0] for role in local or self._recent])
        self.grid = grid
        touch = ui.control(id, viewport, focusable=False)
        self.hovered = grid.spot_at(ui.mouse) if touch.hovered and viewport.holds(ui.mouse) else None
        self._effects.advance(ui)
        ui.panel(viewport.inset(-4), _FRAME)
        self._picture.draw(ui, grid, viewport)
        art = grid.art(ui)
        feet = self._spread(places)
        with ui.clipped(viewport):
            for spot in self.trail:
                ui.image(art.dot(theme.CREAM), grid.centre(spot))
            for role in local:
                ui.image(art.sprite("tile-ring"), grid.centre(places[role][0]), opacity=0.9)
            self._effects.draw_drifts(ui, grid)
            for role in sorted(feet, key=lambda role: (round(feet[role][1], 1), -self._recent.index(role))):
                self._draw_hero(ui, role, feet[role], places[role][1], role in tags)
            for spot in self.targets:
                ui.image(art.sprite("tile-target"), grid.centre(spot))
            self._effects.draw_particles(ui, grid)
        self._draw_tags(ui, tags, feet, viewport)
        self.markers.draw(ui, grid, viewport, box.inset(-6) if not self.camera.scrolls else viewport)
        return touch

    def _spread(self, places: Mapping[Role, tuple[Point, float]]) -> dict[Role, Point]:
        """Heroes on one tile stand side by side."""
        feet = {}
        for role, ((x, y), _) in places.items():
            crowd = [other for other in self.level.cast if self.spot(other) == self.spot(role)]
            nearness = max(0, 1 - abs(x - self.spot(role)[0]) - abs(y - self.spot(role)[1]))
            feet[role] = x + (crowd.index(role) - (len(crowd) - 1) / 2) * 0.7 / len(crowd) * nearness, y
        return feet

    def _draw_hero(self, ui: Ui, role: Role, feet: Point, height: float, steered: bool) -> None:
        art, facing, (x, y) = self.grid.art(ui), self.position.facing[role], feet
        jumps = ui.progress(self._cheered + role * 0.05, 1.2, linear)
        height += abs(sin(jumps * 3 * pi)) * 0.35 if jumps < 1 else 0
        ui.image(art.hero(role, facing), self.grid.centre((x, y - height - 0.04)))
        if steered and self._cheered == -inf:
            dx, dy = facing.delta
            tip = self.grid.centre((x + dx * 0.6, y + dy * (0.56 if dy > 0 else 0.74)))
            ui.image(art.pointer(HEROES[role].colour, facing), tip)

    def _draw_tags(self, ui: Ui, tags: Mapping[Role, Tag], feet: Mapping[Role, Point], viewport: Box) -> None:
        stacked: dict[Spot, int] = {}
        for role, tag in tags.items():
            if not tag.name or self.markers.speaks(role):
                continue
            spot = self.spot(role)
            stacked[spot] = stacked.get(spot, -1) + 1
            x, y = self.grid.centre(feet[role])
            above = spot[0], spot[1] - 1
            # A tag must not hide part of the puzzle.
            hides = (
                self.level.tile(above) not in (Tile.FLOOR, Tile.WATER, *_SOLID)
                or self._picture.scenery.things.get(above, Thing.NOTHING) != Thing.NOTHING
                or any(self.spot(other) == above for other in self.level.cast)
            )
            lift = self.grid.tile * (0.9 if self.position.facing[role] == Direction.UP else 0.68)
            with ui.faded(
                ui.ease(
                    ("vault tag", role),
                    0 if hides and viewport.holds((x, y)) and not self.camera.overview else 1,
                    0.15,
                )
            ):
                draw_tag(ui, role, tag, (x, y - lift - 23 * stacked[spot]), viewport.inset(-4, -14))

"""What passes over a board for a moment: sliding crates, sinking gates and particles."""

from dataclasses import dataclass
from math import cos, sin, tau

from game.ui import theme
from game.ui.box import Box, Point
from game.ui.motion import Motion, ease_out, lerp, linear
from game.vault.level import Spot, Thing, Tile
from game.vault.view.board.art import SHORE
from game.vault.view.board.picture import BoardPicture, Grid

DUST = ("#FFF4DC", "#CDB184")
STONE = ("#C9C4CE", "#9A94A3", "#6C6478")
SPARKS = (theme.GOLD, theme.WHITE)
SPRAY = (SHORE, theme.WHITE, "#74CF62")
MAGIC = (theme.MINT, theme.WHITE, theme.LILAC)
SMOKE = (theme.RED, theme.HAZE, theme.MUTED)
CONFETTI = (theme.GOLD, theme.MINT, theme.CORAL, theme.SKY, theme.LILAC)

GATE_SECONDS = 0.18
_BURST_SECONDS = 0.5
_MAX_DRIFTS = 48
_MAX_BURSTS = 8
_GOLDEN_TURN = 0.381966


@dataclass
class Drift:
    """A tile's or a thing's picture on its way between two places, in tiles."""

    what: Tile | Thing
    spot: Spot  # where it belongs
    start: Point
    end: Point
    began: float
    seconds: float = GATE_SECONDS
    opacities: tuple[float, float] = (1, 0)
    sunk: bool = False  # whether what lies below its tile is under the floor
    lands_as: Tile | Thing | None = None  # the change to the picture that waits for it


@dataclass
class _Burst:
    at: Point
    colours: tuple[str, ...]
    began: float
    count: int
    reach: float


class Effects:
    def __init__(self, picture: BoardPicture) -> None:
        self._picture = picture
        self._drifts: list[Drift] = []
        self._bursts: list[_Burst] = []

    def add(self, drift: Drift) -> None:
        if len(self._drifts) < _MAX_DRIFTS:
            self._drifts.append(drift)
        else:
            self._land(drift)

    def burst(
        self, at: Point, colours: tuple[str, ...], began: float, count: int = 9, reach: float = 0.8
    ) -> None:
        self._bursts = [*self._bursts, _Burst(at, colours, began, count, reach)][-_MAX_BURSTS:]

    def settle(self, spot: Spot | None = None) -> None:
        """Ends what is under way at a spot, or everywhere."""
        for drift in [drift for drift in self._drifts if spot in (None, drift.spot)]:
            self._drifts.remove(drift)
            self._land(drift)

    def _land(self, drift: Drift) -> None:
        if drift.lands_as is not None:
            self._picture.put(drift.spot, drift.lands_as)

    def advance(self, ui: Motion) -> None:
        """Comes before the picture is drawn, which then has all that has landed."""
        for drift in list(self._drifts):
            if ui.progress(drift.began, drift.seconds, linear, fade=drift.lands_as is None) >= 1:
                self._drifts.remove(drift)
                self._land(drift)
        self._bursts = [b for b in self._bursts if ui.progress(b.began, _BURST_SECONDS, linear) < 1]

    def draw_drifts(self, ui: Motion, grid: Grid) -> None:
        art = grid.art(ui)
        for drift in self._drifts:
            if ui.now < drift.began:
                continue
            what = drift.what
            sprite = (
                art.thing(what)
                if isinstance(what, Thing)
                else self._picture.scenery.tile_picture(art, drift.spot, what)
            )
            share = ui.progress(drift.began, drift.seconds)
            at = lerp(drift.start[0], drift.end[0], share), lerp(drift.start[1], drift.end[1], share)
            opacity = lerp(*drift.opacities, ui.progress(drift.began, drift.seconds, _late, fade=True))
            tile = grid.box(drift.spot)
            above_floor = Box(tile.x - tile.w, tile.y - tile.h, 3 * tile.w, 2 * tile.h)
            if sprite:
                with ui.clipped(above_floor if drift.sunk else ui.screen):
                    ui.image(sprite, grid.centre(drift.start if ui.reduced_motion else at), opacity=opacity)

    def draw_particles(self, ui: Motion, grid: Grid) -> None:
        for burst in self._bursts:
            if ui.now < burst.began:
                continue
            age = ui.progress(burst.began, _BURST_SECONDS, linear)
            x, y = grid.centre(burst.at)
            with ui.faded(2.2 * (1 - age)):
                for index in range(burst.count):
                    angle = (index * _GOLDEN_TURN + burst.began) * tau
                    away = grid.tile * burst.reach * (0.5 + index % 3 / 4) * ease_out(age)
                    fall = grid.tile * age * (age - 0.5)
                    radius = round(grid.tile * (0.05 + index % 2 * 0.025))
                    colour = burst.colours[index % len(burst.colours)]
                    ui.circle(
                        (x + cos(angle) * away, y + sin(angle) * away * 0.8 + fall), radius or 1, colour
                    )


def _late(share: float) -> float:
    return share * share

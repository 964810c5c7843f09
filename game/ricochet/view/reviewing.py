"""The screen after a round: who won, and the replay."""

from math import ceil
from typing import TYPE_CHECKING

from game.ricochet.messages import Result
from game.ricochet.view import art, keys, panels
from game.ricochet.view.art import Grid
from game.ricochet.view.race import Race, moves_text, short_name
from game.ricochet.view.replay import Replay, Route
from game.ricochet.view.scene import Scene
from game.ui import theme
from game.ui.box import Box
from game.ui.motion import overshoot
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.session import Session


class Reviewing:
    def __init__(self, session: "Session", race: Race, scene: Scene, result: Result) -> None:
        self._session, self._race, self._scene, self._result = session, race, scene, result
        self._began = session.ui.now
        self.replay: Replay | None = None

    def draw(self, ui: Ui, grid: Grid) -> None:
        left = None if self._race.deadline is None else max(0, self._race.deadline - ui.now)
        # Made here, since the phase and its length arrive after the result.
        replay = self.replay = self.replay or Replay(self._result, ui.now, left)
        if (slide := ui.which(keys.SLIDES)) is not None:
            replay.go_to(replay.count + (-1 if keys.DIRECTIONS[slide] in ("up", "left") else 1))
        replay.update(ui.now)
        if replay.due is not None:
            ui.wake(replay.due - ui.now)
        self._scene.show(ui, replay.moves, replay.step * 0.8)
        self._scene.draw_floor(ui, grid)
        self._scene.draw_robots(ui, grid, None)

        route = replay.route
        clicked = panels.move_list(ui, self._title(route), route.moves, replay.count, *self._comment(route))
        if clicked is not None:
            replay.go_to(clicked)
        self._draw_buttons(ui, replay)
        ui.panel(panels.PICKER, theme.DARK)
        ui.hints([((keys.SLIDES[1], keys.SLIDES[3]), "Step through it")], panels.PICKER)
        self._draw_verdict(ui, grid, left)

    def _title(self, route: Route) -> str:
        if route.by is None:
            return "Shortest route"
        return "Your route" if route.by == self._session.me else "Winning route"

    def _comment(self, route: Route) -> tuple[str, bool]:
        spare = len(route.moves) - self._result.optimal
        if spare > 0:
            return f"It can be done in {self._result.optimal}", False
        if route.by is None:
            return "Nobody found this one", False
        return "Perfect! Nothing is shorter", True

    def _draw_buttons(self, ui: Ui, replay: Replay) -> None:
        labels = ["Play it again"] if len(replay.routes) == 1 else ["Winner", "Shortest"]
        boxes = panels.BUTTONS.columns(len(labels), 12)
        for index, (label, box) in enumerate(zip(labels, boxes, strict=True)):
            colour = theme.GOLD if index == replay.index else theme.PLUM
            icon, action = "play" * (index == replay.index), (keys.UNDO, keys.RESET)[index]
            if ui.button(
                f"ricochet/replay/{index}",
                box,
                label,
                colour,
                icon=icon,
                action=action,
                style=theme.LABEL,
                focusable=False,
            ):
                replay.play(index, ui.now)

    def _draw_verdict(self, ui: Ui, grid: Grid, left: float | None) -> None:
        session, result = self._session, self._result
        x, y = panels.ring(ui, left or 0, session.room.phase_seconds or 0, theme.MINT)
        arrival = ui.progress(self._began, 0.4, overshoot)
        if result.winner is None:
            art.robot(ui, self._race.puzzle.robot if self._race.puzzle else 0, (x, y + 4), 84)
            headline = f"Nobody found it. It takes {moves_text(result.optimal)}"
        else:
            session.avatar(ui, result.winner, (x, y), 104)
            ui.sprite("crown", Box.around((x + 36, y - 46 - 30 * (1 - arrival)), 50), angle=22)
            who = (
                "You win"
                if result.winner == session.me
                else f"{short_name(session.name(result.winner))} wins"
            )
            headline = f"{who} the round in {moves_text(len(result.moves))}"
        if left is None:
            panels.clock_caption(ui, "Take your time")
        elif left:
            panels.clock_caption(
                ui, f"{'Final scores' if is_last_round(session) else 'Next round'} in {ceil(left)}"
            )
        else:
            panels.clock_caption(ui, "Setting up…")
            ui.spinner((panels.CLOCK.x + 54, panels.CLOCK.bottom - 24), 22)
        place = grid.box.cx, 20 - 40 * (1 - arrival)
        fill, icon = (theme.SAND, "clock") if result.winner is None else (theme.GOLD, "trophy")
        ui.pill(headline, place, fill, icon=icon, style=theme.LABEL, height=34, border=theme.INK)


def is_last_round(session: "Session") -> bool:
    room, duration = session.room, session.room.settings.duration
    reached = room.round if duration.kind == "rounds" else max(room.scores.values(), default=0)
    return duration.kind != "unlimited" and reached >= (duration.count or 0)

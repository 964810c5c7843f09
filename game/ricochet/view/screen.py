"""Ricochet's view: it hears the host, and shows the search or the replay."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from game.app.contract import GameView, HelpPage, MenuItem
from game.app.screens.picker import only_owner
from game.ricochet import messages
from game.ricochet.rules import Puzzle
from game.ricochet.view import art, help, keys, lobby, panels
from game.ricochet.view.art import Grid
from game.ricochet.view.attempt import Attempt
from game.ricochet.view.race import Race
from game.ricochet.view.reviewing import Reviewing, is_last_round
from game.ricochet.view.scene import Scene
from game.ricochet.view.searching import Searching
from game.ricochet.view.standings import standings
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from net.messages import RawMessage
from net.requests import ChangeSettings, PlayAgain, Start
from net.settings import OptionValue

if TYPE_CHECKING:
    from game.app.session import Session

BOARD_CENTRE = (640, 358)

# A lost link brings a new view, and should not cost the moves that were being tried.
_attempts: "WeakKeyDictionary[Session, tuple[object, Attempt]]" = WeakKeyDictionary()


class RicochetView(GameView):
    wallpaper = theme.WALL_RICOCHET
    actions = keys.ACTIONS
    lobby_title = "Board"
    solo_bots = 2
    chat_box = Box(24, 240, 260, 260)
    toast_box = Box(24, 84, 260, 420)

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.race = Race(self.room)
        self.stage: Searching | Reviewing | None = None
        self._scene: Scene | None = None

    def hear(self, message: RawMessage) -> None:
        session, race, leader = self.session, self.race, self.race.leader
        if message["type"] == "start":
            self.stage = self._scene = None
        match event := race.hear(message, session.ui.now):
            case messages.Board() if race.puzzle:
                self._begin_round(event, race.puzzle)
            case messages.Announced() if event.id != session.me:
                session.play("bid" if race.leader != leader else "point")
            case messages.Hint() if isinstance(self.stage, Searching):
                self.stage.hear_hint(event)
            case messages.Result() if self._scene:
                self.stage = Reviewing(session, race, self._scene, event)
                session.play("win" if event.winner == session.me else "score" if event.winner else "lose")

    def _begin_round(self, board: messages.Board, puzzle: Puzzle) -> None:
        session = self.session
        if self._scene:
            session.play("turn")
            if board.scattered:
                session.toast("No target fitted, so the robots have scattered.", "restart")
        self._scene = Scene(board, puzzle, session.ui.now, self._scene)
        identity = self.room.round, board.walls, puzzle.robots, puzzle.target
        if session not in _attempts or _attempts[session][0] != identity:
            _attempts[session] = identity, Attempt(puzzle)
        self.stage = Searching(session, self.race, self._scene, _attempts[session][1])

    def refused(self, player: int, message: RawMessage) -> bool:
        if message.get("request") == "solution" and self.race.result:
            self.session.toast("That route came just too late.", "clock")
            return True
        return False

    def play(self, ui: Ui) -> None:
        grid, race = Grid.around(ui, BOARD_CENTRE, art.TILE), self.race
        if self.stage is None or race.puzzle is None:
            art.board(ui, grid, *((race.preview.walls, race.preview.targets) if race.preview else ((), ())))
            ui.spinner(BOARD_CENTRE, 44)
            ui.pill("Choosing the first target…", (BOARD_CENTRE[0], 20), style=theme.LABEL, height=34)
            return
        self.stage.draw(ui, grid)
        standings(ui, self.session, race)
        ui.repeat(("ricochet/goal", race.puzzle.robot), partial(panels.goal, ui, race.puzzle.robot))
        self._draw_done(ui)

    def _draw_done(self, ui: Ui) -> None:
        session, race = self.session, self.race
        done, awaited = session.me in race.done, race.awaited()
        if done:
            waiting = session.name(awaited[0]) if len(awaited) == 1 else f"{len(awaited)} players"
            label, tip = f"Waiting for {waiting}" if awaited else "One moment…", "Take it back"
        elif race.result:
            label, tip = (
                "Final scores" if is_last_round(session) else "Next round",
                "Go on once everyone is ready",
            )
        else:
            label = "I’m done" if session.me in race.ranking else "Give up"
            tip = "The round ends early once everyone is done"
        colour = theme.MINT if done else theme.GOLD if race.result and race.practice else theme.PLUM
        why = "" if session.me in self.room.players else "You are watching."
        icon = "check" if done else "next"
        if ui.button(
            "ricochet/done",
            panels.DONE,
            label,
            colour,
            icon=icon,
            tip=tip,
            action=keys.DONE,
            disabled=why,
            focusable=False,
        ):
            session.send(messages.SetDone(not done, phase=self.room.phase))
        if not done:
            panels.shortcut(ui, keys.DONE, panels.DONE)

    def heading(self) -> tuple[str, str]:
        title, line = super().heading()
        duration = self.room.settings.duration
        goal = f" · first to {duration.count}" * (duration.kind == "victories")
        return title, line + goal + " · practice" * self.race.practice

    def lobby(self, ui: Ui, box: Box) -> None:
        lobby.board_tab(ui, self.session, box, self.race.preview)

    def summary(self) -> str:
        options = self.room.settings.options
        mode = "practice" if self.race.practice else "race"
        return f"{str(options.get('difficulty', '')).capitalize()} {mode} on the {options.get('style')} board"

    def ending(self, ui: Ui, box: Box) -> None:
        lobby.recap(ui, self.session, box, self.race.recap)

    def help_pages(self) -> Sequence[HelpPage]:
        return help.PAGES

    def menu(self) -> Sequence[MenuItem]:
        send, practice = self.session.send, self.race.practice
        move_on = messages.SetDone(everyone=True, phase=self.room.phase)
        label = "Skip the replay" if self.race.result else "End this round now"
        why = only_owner(self.session, "do that")
        items = [MenuItem(label, lambda: send(move_on), "next", why)] if self.stage else []
        if self.session.solo:
            label = "New race against bots" if practice else "New practice with hints"
            items.append(MenuItem(label, self._switch_mode, "clock" if practice else "hint"))
        return items

    def _switch_mode(self) -> None:
        options: dict[str, OptionValue] = {"practice": not self.race.practice}
        for request in PlayAgain(), ChangeSettings(options=options), Start(force=True):
            self.session.send(request)

"""Vault in the window: hears the host, and leaves drawing to the lobby, play screen and browser."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.app.contract import GameView, HelpPage, MenuItem
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from game.vault import messages
from game.vault.level import MAX_HEROES
from game.vault.messages import Card, ChangeMap, ChangeRole, LoadLevel, NextLevel, Win
from game.vault.progress import Progress
from game.vault.view import controls
from game.vault.view.attempt import Attempt
from game.vault.view.browser import Browser
from game.vault.view.cards import level_title
from game.vault.view.celebration import Won, draw_review
from game.vault.view.continuing import Continuing
from game.vault.view.lobby import Lobby
from game.vault.view.party import Party
from game.vault.view.play import PlayScreen
from game.vault.view.shelf import Shelf
from net.messages import RawMessage, Reader
from net.requests import Restart

if TYPE_CHECKING:
    from game.app.session import Session

_READER = Reader(messages.EVENTS)
_CAUSES = {"undo": "undid the last change", "restart": "restarted the level"}


class VaultView(GameView):
    wallpaper = theme.WALL_VAULT
    actions = controls.ACTIONS
    lobby_title = "Level and heroes"
    local_players = MAX_HEROES
    podium = False

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.party = Party(session)
        self.progress = Progress(session.folders.data, session.report)
        self.shelf = Shelf(session.send)
        self.preview: Card | None = None
        self.screen: PlayScreen | None = None
        self._browser = Browser(
            self.shelf, self.progress, session.folders.data / "levels" if session.hosting else None
        )
        self._lobby = Lobby(self.party, self.shelf, self.progress, self._browser)
        self._won: list[Won] = []  # in this game
        self._continuing = Continuing(self.party, self.shelf, self.progress)
        self._bookmarked = False

    def hear(self, message: RawMessage) -> None:
        if message["type"] == "start":
            self._won, self._browser.open = [], False
        match event := _READER.read(message):
            case messages.Preview():
                self.preview = event.card
            case messages.ChangedMap():
                self._continuing.cancel()
            case messages.Cast():
                self.party.hear(event)
            case messages.Packs() | messages.Cards():
                self.shelf.hear(event)
            case messages.LevelsChanged():
                self.shelf.outdate()
            case LoadLevel():
                self._load(event)
            case _ if event and self.screen:
                self._hear_play(event, self.screen.attempt)

    def _load(self, load: LoadLevel) -> None:
        session, earlier = self.session, self.screen.attempt if self.screen else None
        attempt = Attempt(session.ui, load, earlier)
        self.screen = PlayScreen(self.party, attempt, self.progress, self._browser)
        self._bookmarked = load.cause == "undo"
        if load.cause != "start" or earlier:
            self._continuing.cancel()
        if load.cause in _CAUSES and load.player is not None:
            session.play("undo")
            attempt.announce(session.ui, f"{session.name(load.player)} {_CAUSES[load.cause]}.", load.cause)
        elif load.cause == "next":
            session.play("turn")
        if load.notice:
            session.toast(load.notice, "warning", theme.CORAL)

    def _win(self, win: Win, attempt: Attempt) -> None:
        ui = self.session.ui
        attempt.victory = self.progress.won(attempt.place, win.moves)
        attempt.won_at, attempt.notice, attempt.hint = ui.now, None, None
        attempt.field.cheer(ui)
        ui.play("win")
        load = attempt.load
        card = Card(
            load.map, load.level.title, load.pack, load.number, "", load.fingerprint, level=load.level
        )
        self._won.append(Won(card, win.moves))
        if win.next is None:
            self._continuing.after_pack(win.map)

    def _hear_play(self, event: object, attempt: Attempt) -> None:
        session, ui, field = self.session, self.session.ui, attempt.field
        match event:
            case messages.Moved() | messages.Acted():
                attempt.hear_step(ui, event, event.player in session.local)
                if not self._bookmarked:
                    self._bookmarked = True
                    self._continuing.cancel()
                    self.progress.playing(attempt.place)
            case Win():
                self._win(event, attempt)
            case messages.Thinking():
                attempt.think(ui)
            case messages.Hinted():
                attempt.hear_hint(ui, event)
                session.play("reveal")
            case messages.Stuck():
                attempt.stuck = True
            case messages.Pointed() if (
                0 <= event.x_pos < field.level.width and 0 <= event.y_pos < field.level.height
            ):
                field.markers.ping(
                    ui.now, event.player, session.member(event.player).icon, (event.x_pos, event.y_pos)
                )
                session.play("point")

    def refused(self, player: int, message: RawMessage) -> bool:
        request = message.get("request")
        if request == "changeMap":
            self._continuing.cancel()
        if request in ("levelPacks", "levelCards"):
            self.shelf.refused()
            return True
        if request not in ("move", "action") or self.screen is None:
            return False
        self.screen.stop(player)
        attempt, role = self.screen.attempt, self.screen.role_of(player)
        if role is not None and not attempt.victory:
            self.session.play("bump")
            text = str(message.get("error"))[:200].rstrip(".")
            attempt.field.markers.say(self.session.ui.now, role, attempt.field.spot(role), text)
        return True

    def _draw_browser(self, ui: Ui) -> None:
        if self._browser.open and (
            card := self._browser.draw(ui, self.party.unless_owner("choose the level"))
        ):
            self.party.command(ChangeMap(card.map))

    def lobby(self, ui: Ui, box: Box) -> None:
        self._continuing.advance(self.preview)
        self._draw_browser(ui)
        if not self._browser.open:
            self._lobby.draw(ui, box, self.preview)

    def summary(self) -> str:
        self._continuing.advance(self.preview)
        return level_title(self.preview.title) if self.preview else ""

    def play(self, ui: Ui) -> None:
        fresh = self.screen is not None and not self.screen.attempt.victory
        if fresh:
            self._continuing.advance(self.preview)
        if self.screen is None or (fresh and self._continuing.pending):
            ui.spinner(ui.screen.centre, 48)
            return
        self._draw_browser(ui)
        if not self._browser.open:
            self.screen.draw(ui)

    def heading(self) -> tuple[str, str]:
        if self.screen is None or (self._continuing.pending and not self.screen.attempt.victory):
            return "Vault", ""
        load = self.screen.attempt.load
        return level_title(load.level.title), f"Vault · level {load.number:,} of {load.total:,}"

    def verdict(self) -> str:
        attempt = self.screen.attempt if self.screen else None
        if attempt and attempt.victory and attempt.load.number == attempt.load.total:
            return "The vault is cracked!"
        return "Well played, everyone" if self._won else "Until next time"

    def ending(self, ui: Ui, box: Box) -> None:
        self._browser.open = False
        cast = self.screen.attempt.field.level.cast if self.screen else ()
        onward = self._continuing.suggestion() if self.party.owns else None
        if draw_review(ui, box, self._won, cast, onward) and onward:
            self.party.command(ChangeMap(onward.map))
            self.party.command(Restart())

    def help_pages(self) -> Sequence[HelpPage]:
        from game.vault.view.help import PAGES  # its examples need the level reader, which a guest does not

        return PAGES

    def menu(self) -> Sequence[MenuItem]:
        screen, session, party = self.screen, self.session, self.party
        if screen is None:
            return ()
        items = [
            MenuItem("Levels", screen.browse, "search"),
            MenuItem("Restart level", screen.restart, "restart", party.unless_owner("restart the level")),
            MenuItem(
                "Skip level", lambda: party.command(NextLevel()), "next", party.unless_owner("skip a level")
            ),
        ]
        if len(self.room.members) > 1 and screen.role_of(session.me) is not None:
            items.append(MenuItem("Just watch", lambda: session.send(ChangeRole(None)), "eye"))
        return items

"""What the window asks of a game's view or of a whole screen, and what it offers them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol

from game.folders import Folders
from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.ui import Ui
from net.messages import Message, RawMessage

if TYPE_CHECKING:
    from game.app.session import Session


@dataclass(frozen=True)
class HelpPage:
    title: str
    text: str
    picture: Callable[[Ui, Box], None]  # draws in a dark box of 440 by 360


@dataclass(frozen=True)
class MenuItem:
    label: str
    choose: Callable[[], None]
    icon: str = ""
    disabled: str = ""  # why


class GameView:
    """One game in one room, as this window shows it. A new one is made on each select and each rejoin."""

    wallpaper = theme.WALL_ROOM
    actions: ClassVar[tuple[Action, ...]] = ()  # listed in the settings, where they can be rebound
    lobby_title = ""  # the tab of `lobby`; without one there is no such tab
    local_players = 1  # how many people can play it at one window
    solo_bots = 0  # how many bots "Play solo" adds
    chat_box = Box(24, 330, 372, 260)  # where chat floats during play, unless the view draws the panel
    toast_box: Box | None = None  # where notices stack during play, if not at the top
    podium = True  # whether the end lobby ranks the players; if not, `ending` has the whole space

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.room = session.room

    def hear(self, message: RawMessage) -> None:
        """Each message to the window's first player, after `room` has heard it. `Refusal` means nonsense."""

    def hear_local(self, player: int, message: RawMessage) -> None:
        """Each message to one of the other players at this window."""

    def refused(self, player: int, message: RawMessage) -> bool:
        """Whether the view shows this refusal itself. If not, its sentence appears as a toast."""
        return False

    def lobby(self, ui: Ui, box: Box) -> None:
        """The game's own choices before the start, in a box of 836 by 440 on the wallpaper."""

    def summary(self) -> str:
        """Those choices in a few words, for the lobby's other tabs."""
        return ""

    def play(self, ui: Ui) -> None:
        """The whole screen, over the wallpaper and under the menu button and `heading`."""

    def heading(self) -> tuple[str, str]:
        """The title and the line below it, beside the menu button."""
        game, duration = self.room.game, self.room.settings.duration
        if game is None:
            return "", ""
        total = f" of {duration.count}" if duration.kind == "rounds" else ""
        return game.title, f"{game.round_name.capitalize()} {self.room.round}{total}" * bool(self.room.round)

    def lingers(self) -> bool:
        """Whether `play` should stay a moment longer although the game has ended, to finish a movement."""
        return False

    def verdict(self) -> str:
        """The end lobby's headline, if naming the winners will not do."""
        return ""

    def ending(self, ui: Ui, box: Box) -> None:
        """An extra in the end lobby, on the wallpaper: 836 by 96 below the podium, or 836 by 480 without."""

    def help_pages(self) -> Sequence[HelpPage]:
        return ()

    def menu(self) -> Sequence[MenuItem]:
        """The game's own entries in the menu during play."""
        return ()

    def close(self) -> None:
        """The view is no longer needed."""


class Shell(Protocol):
    """The window, as a screen sees it."""

    ui: Ui
    folders: Folders

    def wake(self) -> None:
        """Asks for a frame. Any thread may call this."""

    def report(self, notice: str) -> None:
        """Shows a sentence until the player has acknowledged it. Any thread may call this."""

    def go_home(self) -> None:
        """Closes the screen."""

    def quit(self) -> None: ...

    def open_room(
        self, game: str | None = None, *, solo: bool, requests: Sequence[Message] = (), start: bool = False
    ) -> None:
        """Hosts a room, selects the game, sends the requests, and starts if asked to.

        The screen is kept, and shows again when the player leaves the room.
        """


class Screen:
    """A whole screen outside any room."""

    wallpaper = theme.WALL_ROOM
    actions: ClassVar[tuple[Action, ...]] = ()

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def dropped(self, path: Path) -> bool:
        """Whether it has taken a file that was dropped on the window."""
        return False

    def may_quit(self) -> bool:
        """The window is being closed. To ask first, return False and call `Shell.quit` afterwards."""
        return True

    def close(self) -> None:
        """The screen is no longer needed."""

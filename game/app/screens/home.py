"""The first screen: who you are, and the ways into a room."""

from typing import TYPE_CHECKING

from game.app.contract import Screen
from game.app.screens import dialogs
from game.app.screens.joining import AddressDialog, CodePanel, public_rooms
from game.app.screens.resuming import ResumeOffer
from game.app.screens.settings import SettingsDialog
from game.ui import theme
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.theme import CREAM, GOLD, HAZE, INK, PLUM
from game.ui.ui import Ui
from net import limits
from net.addresses import Invitation
from net.finder import Finder
from net.messages import Refusal

if TYPE_CHECKING:
    from game.app.app import App


class HomeScreen(Screen):
    wallpaper = theme.WALL_HOME

    def __init__(self, app: "App") -> None:
        self._app = app
        self._name = TextBuffer(app.typed_name, limits.NAME_LENGTH)
        self._code = CodePanel(self)
        self._offer = ResumeOffer(app)
        self._finder: Finder | None = None

    @property
    def finder(self) -> Finder:
        if self._finder is None:
            self._finder = Finder(self._app.network, self._app.wake)
        return self._finder

    def look_for_rooms(self, looking: bool) -> None:
        if looking:
            self._finder = self.finder
        else:
            self.close()

    def close(self) -> None:
        if self._finder:
            self._finder.close()
            self._finder = None

    def go_to(self, text: str) -> None:
        """Follows a code, an invitation, or an address alone."""
        try:
            invitation = Invitation.parse(text)
        except Refusal as refusal:
            self._app.popups.append(dialogs.message("Cannot join", refusal.error))
            return
        if invitation.code:
            self._app.join(invitation)
        else:
            self.ask_for_address(text)

    def ask_for_address(self, text: str = "") -> None:
        self._app.popups.append(AddressDialog(self._app, text))

    def draw(self, ui: Ui) -> None:
        app = self._app
        ui.layer("home", ui.screen, lambda box: _draw_parlour(ui, box), theme.NIGHT)
        self._draw_identity(ui, Box(712, 24, 536, 76))
        first = not self._offer.visits
        solo, host = Box(712, 120, 536, 129).columns(2, 16)
        if _way(ui, "solo", solo, "Play solo", "You and the bots", "avatar-badger-bot", theme.MINT, first):
            app.open_room(solo=True)
        if _way(ui, "host", host, "Host a room", "Get a code to share", "house", GOLD):
            app.open_room(solo=False)
        self._code.draw(ui, Box(712, 264, 536, 150))
        self._draw_rooms(ui, Box(712, 440, 536, 252))
        self._offer.draw(ui, Box(110, 582, 480, 68))
        editor, settings, leave = Box(124, 668, 178, 41), Box(314, 668, 142, 41), Box(468, 668, 108, 41)
        if ui.button("editor", editor, "Level editor", PLUM, icon="pencil", style=theme.LABEL):
            app.open_editor()
        if ui.button("settings", settings, "Settings", PLUM, icon="gear", style=theme.LABEL):
            app.popups.append(SettingsDialog(app))
        if ui.button("quit", leave, "Quit", PLUM, icon="exit", style=theme.LABEL):
            app.ask_to_quit()
        if app.hosts.has_guests and not app.arrival:
            count = app.hosts.people
            label = (
                f"Still hosting for {count} guest{'s' * (count > 1)}" if count else "Waiting for your guests"
            )
            ui.pill(label, (24, 28), theme.NIGHT, icon="wifi", align="left", border=PLUM)

    def _draw_identity(self, ui: Ui, box: Box) -> None:
        app = self._app
        ui.panel(box, theme.DARK._replace(radius=38))
        chooser = Box(box.x + 8, box.y + 8, 124, 60)
        app.preferences.icon = dialogs.avatar_chooser(ui, "avatar", chooser, app.preferences.icon, HAZE)
        ui.text("Your name", (box.x + 144, box.y, 90, box.h), theme.semibold(16), HAZE)
        field = Box(box.x + 234, box.y + 14, 282, 48)
        style = theme.HEADING if len(self._name.text) < 18 else theme.STRONG
        edit = ui.field("name", field, self._name, app.name, style=style, icon="pencil", radius=24)
        if edit.changed:
            app.typed_name = app.preferences.name = self._name.text
        if edit:
            ui.set_focus("solo")

    def _draw_rooms(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        rooms = self._finder.rooms if self._finder else []
        head, body = box.inset(16, 12).cut_top(38, 6)
        ui.icon("wifi", (head.x + 18, head.cy), 26, theme.FELT)
        ui.text("Rooms on this network", head.cut_left(40)[1], theme.display(21), INK)
        if rooms:
            ui.text(f"{len(rooms)} found", head.inset(8, 0), theme.semibold(16), theme.MUTED, "right")
            public_rooms(ui, self._app, "rooms", body, rooms)
            return
        ui.dashed(body, theme.EDGE)
        ui.sprite("avatar-owl", Box.around((body.cx, body.y + 52), 68))
        ui.text("No public rooms yet", (body.x, body.y + 92, body.w, 26), theme.LABEL, INK, "centre")
        advice = "They appear here by themselves. For an unlisted room, ask its host for the code."
        ui.paragraph(
            advice, (body.x + 90, body.y + 122, body.w - 180, 44), theme.CAPTION, theme.MUTED, "centre"
        )


def _way(
    ui: Ui, id: str, box: Box, title: str, line: str, sprite: str, colour: str, default: bool = False
) -> bool:
    touch = ui.control(id, box, title, default=default, ring=20)
    face = ui.slab(id, box, touch, colour, 20)
    ui.sprite(sprite, Box.around((face.x + 50, face.cy - 2), 92 if id == "solo" else 74))
    ui.text(title, (face.x + 95, face.y + 30, 152, 36), theme.TITLE, INK, fit=True)
    ui.text(line, (face.x + 95, face.y + 68, 152, 24), theme.STRONG, INK)
    if touch:
        ui.play("click")
    return touch.clicked


def _draw_parlour(ui: Ui, screen: Box) -> None:
    """Everything behind the controls, as one picture the size of the window."""
    x, y = -ui.screen.x, -ui.screen.y
    ui.wallpaper(theme.WALL_HOME)
    ui.fill((0, y + 464, screen.w, 142), "#3C2543")
    ui.fill((0, y + 464, screen.w, 10), "#58385A")
    for column in range(-int(x / 216) - 1, int(screen.w / 216) + 1):
        ui.rect((x + 15 + column * 216, y + 489, 202, 98), None, 6, "#4F3254")
    ui.fill((0, y + 604, screen.w, screen.h), "#4E2C20")
    for board in range(int((screen.h - y - 604) / 38) + 1):
        ui.fill((0, y + 631 + board * 38, screen.w, 2), "#3F2219")
    ui.sprite("scene-home", (x, y, 700, 720))
    for drop, colour in ((12, "#2B1533"), (8, "#B4562E"), (4, "#B4562E"), (0, "#FFD373")):
        ui.text("Parlour", (x, y + 38 + drop, 700, 134), theme.display(132), colour, "centre")
    for left, top, size, colour in ((84, 66, 30, CREAM), (606, 52, 16, GOLD), (620, 132, 24, CREAM)):
        ui.sprite("sparkle", Box.around((x + left, y + top), size), colour)
    tagline = "Pull up a chair. Games for friends on one network."
    ui.text(tagline, (x, y + 178, 700, 28), theme.semibold(20), CREAM, "centre")

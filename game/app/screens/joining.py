"""The three ways to join: a code, an address, and the list of public rooms."""

from typing import TYPE_CHECKING

from game.app import keys
from game.app.screens.picker import game_sprite
from game.ui import theme
from game.ui.box import Box
from game.ui.editing import TextBuffer
from game.ui.inputs import KEYBOARD, Press
from game.ui.theme import CREAM, INK, MUTED
from game.ui.ui import Ui
from net.addresses import Address, Invitation
from net.events import Listing
from net.finder import PublicRoom
from net.match import END_LOBBY, START_LOBBY
from net.messages import Refusal
from net.names import CODE_LENGTH

if TYPE_CHECKING:
    from game.app.app import App
    from game.app.screens.home import HomeScreen

_FACES_SHOWN = 4


def code_boxes(ui: Ui, id: str, box: Box, buffer: TextBuffer) -> str:
    """A letter a box. Returns the code when Enter is pressed, or an invitation as soon as it is pasted."""
    before = buffer.text
    edit = ui.edit(id, buffer, ui.typing_control(id, box, "Room code"), box)
    if edit.changed:
        added = buffer.text.removeprefix(before)
        if len(added) > CODE_LENGTH and "." in added:
            buffer.text = ""
            return added
        letters = [letter for letter in buffer.text.upper() if "A" <= letter <= "Z"]
        buffer.text = "".join(letters[-CODE_LENGTH:] if len(added) >= CODE_LENGTH else letters[:CODE_LENGTH])
    start, end = buffer.selection
    for index, cell in enumerate(box.columns(CODE_LENGTH, 9)):
        current = edit.focused and index == min(buffer.cursor, CODE_LENGTH - 1)
        fill = theme.SKY if edit.focused and start <= index < end else theme.WHITE if current else CREAM
        ui.rect(cell, fill, 14, INK if current else "#B5604F", 3.5 if current else 2)
        ui.text(buffer.text[index : index + 1], cell, theme.display(cell.h * 0.58), INK, "centre")
        if current and index == len(buffer.text):
            ui.draw_caret((id, index), cell.centred(2.5, cell.h * 0.52))
    return buffer.text if edit and len(buffer.text) == CODE_LENGTH else ""


def _incomplete(code: TextBuffer) -> str:
    return "" if len(code.text) == CODE_LENGTH else "Type the four letters of the room code first."


class CodePanel:
    def __init__(self, home: "HomeScreen") -> None:
        self._home = home
        self._code = TextBuffer()

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box, theme.toy(theme.CORAL))
        ui.text("Join", (box.x + 24, box.y + 14, 70, 36), theme.display(28), INK)
        ui.text("Type the four-letter room code", (box.x + 94, box.y + 17, 400, 36), theme.bold(17), INK)
        self._catch_typing(ui)
        target = code_boxes(ui, "code", Box(box.x + 24, box.y + 57, 295, 74), self._code)
        button = Box(box.x + 344, box.y + 58, 168, 47)
        why = _incomplete(self._code)
        if ui.button("join", button, "Join", CREAM, icon="arrow-right", style=theme.HEADING, disabled=why):
            target = self._code.text
        if target:
            self._code.select_all()
            self._home.go_to(target)
        if ui.link("address", (button.cx, box.y + 124), "or use an address"):
            self._home.ask_for_address()

    def _catch_typing(self, ui: Ui) -> None:
        """A code can be typed or pasted without choosing the boxes first."""
        press = ui.event
        if not ui.active or ui.typing or not isinstance(press, Press) or press.source != KEYBOARD:
            return
        if set(press.names) & set(ui.bindings.keys_of(keys.FULLSCREEN)):
            return
        keys_named = [name.removeprefix("shift+") for name in press.names]
        letter = next((key for key in keys_named if len(key) == 1 and "a" <= key <= "z"), "")
        if letter or "ctrl+v" in press.names:
            self._code.text = letter.upper()
            ui.set_focus("code")


class AddressDialog:
    """An invitation leads straight in. An address alone shows that host's rooms and asks for a code."""

    def __init__(self, app: "App", text: str) -> None:
        self._app = app
        self._text = TextBuffer(text or app.preferences.last_address)
        self._text.select_all()
        self._code = TextBuffer()
        self._asked: Address | None = None
        self._problem = ""
        if text:
            self._submit()

    def _submit(self) -> None:
        self._asked, self._problem = None, ""
        try:
            invitation = Invitation.parse(self._text.text)
        except Refusal as refusal:
            self._problem = refusal.error
            return
        if invitation.address:
            self._app.preferences.last_address = str(invitation.address)
        if invitation.code:
            self._app.join(invitation)
        elif invitation.address:
            self._asked = invitation.address
            self._app.home.finder.add(invitation.address)

    def __call__(self, ui: Ui) -> bool:
        if self._app.arrival or self._app.session:
            # It comes back as it was if the join fails.
            return self._app.session is None
        finder = self._app.home.finder
        reached = self._asked if finder.reached == self._asked else None
        with ui.dialog("address", "Join by address", 600, 540 if reached else 290) as dialog:
            row, rest = dialog.box.cut_top(52, 16)
            button, field = row.cut_right(140, 12)
            example = "192.168.1.20:47600/KQZT"
            edit = ui.field("address/text", field, self._text, example, style=theme.NAME, default=not reached)
            why = "" if self._text.text.strip() else "Type or paste the address first."
            if (ui.button("address/go", button, "Connect", disabled=why) or edit) and not why:
                self._submit()
            problem = self._problem or (finder.failure.error if self._asked and finder.failure else "")
            if reached:
                self._draw_host(ui, rest, reached)
            elif problem:
                ui.paragraph(problem, rest, colour=theme.RED, fit=True)
            elif self._asked:
                ui.spinner((rest.x + 18, rest.y + 20), 32, theme.PLUM)
                ui.text(f"Calling {self._asked}…", (rest.x + 46, rest.y, rest.w - 46, 40), colour=MUTED)
            else:
                advice = (
                    "The host sees the invitation at the top right of their room. Type it or paste it here."
                )
                ui.paragraph(advice, rest, colour=MUTED)
        return not dialog.dismissed

    def _draw_host(self, ui: Ui, box: Box, address: Address) -> None:
        if ui.appeared("address/reached") == ui.now:
            ui.set_focus("address/code")
        heading, box = box.cut_top(28, 6)
        ui.text("The host answers. What is the room’s code?", heading, theme.LABEL, INK)
        row, box = box.cut_top(64, 14)
        code = code_boxes(ui, "address/code", row.cut_left(280)[0], self._code)
        button = row.cut_right(140)[0].inset(0, 6)
        if ui.button("address/join", button, "Join", disabled=_incomplete(self._code)):
            code = self._code.text
        if len(code) == CODE_LENGTH:
            self._app.join(Invitation(address, code))
        elif code:
            self._app.home.go_to(code)
        button, box = box.cut_bottom(48, 10)
        if ui.button("address/create", button, "Open a new room there", theme.PLUM, icon="plus"):
            self._app.open_room_at(address)
        heading, box = box.cut_top(28, 6)
        rooms = [room for room in self._app.home.finder.rooms if room.invitation.address == address]
        ui.text("Its public rooms" if rooms else "It has no public rooms.", heading, theme.LABEL, MUTED)
        public_rooms(ui, self._app, "address/rooms", box, rooms)


def public_rooms(ui: Ui, app: "App", id: str, box: Box, rooms: list[PublicRoom]) -> None:
    for index, row in ui.rows(id, box, len(rooms), 57):
        invitation, listing = rooms[index]
        ui.panel(row, theme.ROW)
        ui.sprite(game_sprite("badge", listing.game), (row.x + 8, row.y + 6.5, 44, 44))
        button, rest = row.inset(10, 8).cut_right(94, 8)
        count, rest = rest.cut_right(48, 2)
        people = len(listing.players)
        seats = f"{people}/{listing.max_players}" if listing.max_players else str(people)
        ui.text(seats, count, theme.bold(17), INK, "centre", fit=True)
        icons = listing.icons[:_FACES_SHOWN]
        for place, icon in enumerate(reversed(icons)):
            bot = icon == len(theme.AVATARS)
            ui.avatar(icon, (rest.right - 16 - place * 22, row.cy), 30, bot=bot, ring=theme.SAND)
        width = rest.w - 54 - 22 * len(icons) - 14
        ui.text(listing.name, (row.x + 64, row.y + 5, width, 25), theme.bold(18), INK)
        ui.text(_doing(listing), (row.x + 64, row.y + 29, width, 22), theme.semibold(16), MUTED, fit=True)
        full = listing.max_players is not None and people >= listing.max_players
        seated = app.tickets.seat_in(listing.id) is not None
        closed = not (seated or listing.late_join or listing.phase in (START_LOBBY, END_LOBBY))
        label, colour = (
            ("Return" if seated else "Join", theme.GOLD) if seated or not full else ("Watch", CREAM)
        )
        why = "This room lets nobody in during a game." if closed else ""
        if ui.button(f"{id}/{listing.id}", button, label, colour, disabled=why):
            app.join(invitation)


def _doing(listing: Listing) -> str:
    if listing.title is None:
        return "Choosing a game"
    if listing.phase in (START_LOBBY, END_LOBBY):
        return f"{listing.title} · {'waiting to start' if listing.phase == START_LOBBY else 'just finished'}"
    if listing.duration.kind == "rounds" and listing.round:
        return f"{listing.title} · round {listing.round} of {listing.duration.count}"
    return f"{listing.title} · playing"

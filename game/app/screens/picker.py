"""The games as cards to choose from."""

from typing import TYPE_CHECKING

from game.app.session import Plan
from game.ui import sprites, theme
from game.ui.box import Box
from game.ui.interaction import Touch
from game.ui.theme import INK
from game.ui.ui import Ui
from net.events import GameInfo

if TYPE_CHECKING:
    from game.app.session import Session

_GAP = 12
_BAR = "#8C6C9E"


def game_sprite(kind: str, game: str | None) -> str:
    """Its "cover" or "badge"."""
    return f"{kind}-{game}" if sprites.exists(f"{kind}-{game}") else f"{kind}-added"


def only_owner(session: "Session", what: str) -> str:
    """Why a control is disabled, unless this player owns the room."""
    room = session.room
    return "" if room.is_owner else f"Only the owner, {session.member(room.owner).name}, can {what}."


def _card(ui: Ui, box: Box, game: GameInfo, touch: Touch, chosen: bool, scale: float = 1) -> Box:
    lift = round(ui.ease(("lift", game.name), 8 if chosen else 4 if touch.hovered else 0, 0.12))
    box = box.moved(0, -lift)
    shown = (game.name, game.title, game.description, game.min_players, game.max_players)
    ui.repeat(("card", shown, box, chosen), lambda: _draw_card(ui, box, game, chosen, scale))
    if touch.focused:
        ui.ring(box.inset(-1) if chosen else box._replace(h=box.h + 5), 20)
    return box


def _draw_card(ui: Ui, box: Box, game: GameInfo, chosen: bool, scale: float) -> None:
    skin = theme.CHOSEN._replace(border_width=6, shadow=4) if chosen else theme.PAPER._replace(shadow=4)
    ui.panel(box.inset(-3, -2) if chosen else box, skin)
    text, cover = box.inset(7).cut_bottom(122 * scale)
    ui.sprite(game_sprite("cover", game.name), cover, radius=14)
    title = Box(text.x + 4, text.y + 7 * scale, text.w - 8, 32 * scale)
    ui.text(game.title, title, theme.display(min(25 * scale, box.w / 6.8)), INK, "centre", fit=True)
    words = Box(title.x, title.bottom, title.w, 39 * scale)
    style = theme.semibold(15 * scale)
    ui.paragraph(game.description, words, style, theme.MUTED, "centre", "middle", fit=True)
    low, high = game.min_players, game.max_players
    players = f"{low}–{high} players" if low != high else f"{low} player{'s' * (low != 1)}"
    ui.pill(players, (box.cx, words.bottom + 17 * scale), style=theme.bold(15 * scale), height=26 * scale)


def _strip(box: Box, count: int) -> tuple[float, float]:
    """A card's width, and the length of them all. With too many, part of the next one shows."""
    in_view = max(4, count) if count <= 5 else 4.35
    width = int((box.w + _GAP) / in_view - _GAP)
    return width, count * (width + _GAP) - _GAP + 16


def room_picker(ui: Ui, session: "Session", box: Box) -> bool:
    """Returns whether the game that is already chosen was clicked."""
    games, current = list(session.room.games.values()), session.room.game
    width, length = _strip(box, len(games))
    place = games.index(current) * (width + _GAP) if current in games else 0
    area = Box(box.x - 8, box.y - 14, box.w + 16, box.h + 39)
    again = False
    reveal = (place, place + width + 16)
    with ui.scroll("games", area, length, sideways=True, reveal=reveal, bar=_BAR) as content:
        for index, game in enumerate(games):
            cell = Box(
                content.x + 8 + index * (width + _GAP), box.y, width, box.h - 9 * (length > area.w + 1)
            )
            chosen = game == current
            why = "" if chosen else only_owner(session, "choose the game")
            first = current is None and index == 0 and not why
            touch = ui.control(f"game/{game.name}", cell, game.title, disabled=why, default=first, ring=None)
            if cell.right < area.x or cell.x > area.right:
                continue
            card = _card(ui, cell, game, touch, chosen)
            if chosen:
                at = (card.cx, card.bottom + 5)
                ui.pill(
                    "Chosen", at, theme.GOLD, icon="check", style=theme.display(17), height=30, border=INK
                )
            if touch:
                ui.play("click")
                again = chosen
                if not chosen:
                    session.choose(Plan(game.name))
    return again


def solo_picker(ui: Ui, session: "Session", box: Box) -> None:
    """A click on a card starts that game."""
    games = list(session.room.games.values())
    width, length = _strip(box, len(games))
    area = box.inset(-8, -14)
    with ui.scroll("games", area, length, sideways=True, bar=_BAR) as content:
        for index, game in enumerate(games):
            cell = Box(content.x + 8 + index * (width + _GAP), box.y, width, content.h - 28)
            below, cell = cell.cut_bottom(48, 40)
            touch = ui.control(f"game/{game.name}", cell, game.title, default=index == 0, ring=None)
            if cell.right < area.x or cell.x > area.right:
                continue
            card = _card(ui, cell, game, touch, False, 1.35)
            alone = game.bots or game.min_players <= 1
            label, icon = ("Play", "play") if alone else ("Pass and play", "people")
            at = (card.cx, card.bottom + 4)
            ui.pill(label, at, theme.GOLD, icon=icon, style=theme.display(19), height=38, border=INK)
            set_up = alone and ui.button(
                f"setup/{game.name}", below.centred(180, 44), "Set up first", theme.PLUM, icon="gear"
            )
            if touch:
                ui.play("click")
            if touch or set_up:
                session.choose(Plan(game.name, start=not set_up))


def about(ui: Ui, game: GameInfo, box: Box) -> None:
    ui.panel(box, theme.DARK)
    cover, words = box.inset(16).cut_left(186, 14)
    ui.sprite(game_sprite("cover", game.name), cover, radius=14)
    title, words = words.cut_top(66)
    ui.paragraph(game.title, title, theme.display(24), theme.GOLD, valign="bottom", fit=True)
    ui.paragraph(game.description, words, theme.BODY, fit=True)

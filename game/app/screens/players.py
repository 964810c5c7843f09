"""The people in the room: the list in the lobby, and the evening's scoreboard."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from game.app.screens import dialogs
from game.app.screens.picker import only_owner
from game.ui import theme
from game.ui.box import Box, Point
from game.ui.theme import CREAM, INK, MUTED
from game.ui.ui import Ui
from net import requests
from net.match import START_LOBBY, BotLevel, Member

if TYPE_CHECKING:
    from game.app.screens.room import RoomScreen
    from game.app.session import Session

_BOT_LEVELS: dict[BotLevel, str] = dict(
    zip(get_args(BotLevel), ("Makes mistakes", "A fair match", "Plays to win"), strict=True)
)


def brief(name: str) -> str:
    """Short enough to leave room for the rest of a sentence."""
    return name if len(name) <= 22 else name[:20].rstrip() + "…"


def players_panel(ui: Ui, screen: "RoomScreen", box: Box) -> None:
    room = screen.session.room
    ui.panel(box)
    head, body = box.inset(14, 12).cut_top(34, 6)
    ui.text("Players", head.inset(6, 0), theme.HEADING, INK)
    if room.game:
        watching = len(room.members) - len(room.players)
        count = f"{len(room.players)} of {room.game.max_players} seats" + f" · {watching} watching" * (
            watching > 0
        )
    else:
        count = f"{len(room.members)} here"
    ui.text(count, head.inset(6, 0), theme.semibold(16), MUTED, "right")
    players_list(ui, screen, body)


def players_list(ui: Ui, screen: "RoomScreen", box: Box) -> None:
    session = screen.session
    members = list(session.room.members.values())
    height = min(box.h - 54, len(members) * 58 - 6)
    rows, rest = box.cut_top(height, 6)
    for index, row in ui.rows("players", rows, len(members), focusable=not session.room.is_owner):
        _row(ui, screen, row, members[index])
    bot, local = rest.cut_top(48)[0].columns(2, 8)
    if _add_button(ui, "add-bot", bot, "Add bot", "plus", _why_no_bot(session), "Add a computer player"):
        screen.popups.append(partial(_bot_dialog, session))
    tip = "Add a player at this computer"
    if _add_button(ui, "add-local", local, "Add player", "keyboard", _why_no_local(session), tip):
        session.add_player()


def _add_button(ui: Ui, id: str, box: Box, label: str, icon: str, why: str, tip: str) -> bool:
    ui.dashed(box, theme.EDGE if why else MUTED)
    return ui.flat_button(id, box, label, icon=icon, disabled=why, tip=tip, style=theme.LABEL)


def _why_no_bot(session: "Session") -> str:
    room = session.room
    if not room.is_owner or room.game is None:
        return only_owner(session, "add bots") or "Choose a game first."
    if not room.game.bots:
        return f"{room.game.title} has no bots."
    full = sum(session.member(player).online for player in room.players) >= room.game.max_players
    return f"{room.game.title} already has its {room.game.max_players} players." if full else ""


def _why_no_local(session: "Session") -> str:
    game, most = session.room.game, session.view.local_players
    if game is None:
        return "Choose a game first."
    if most == 1:
        return f"In {game.title} each player needs a screen of their own."
    return f"{game.title} takes {most} players at one computer." if len(session.local) >= most else ""


def _row(ui: Ui, screen: "RoomScreen", box: Box, member: Member) -> None:
    session = screen.session
    room = session.room
    ready, watching = is_ready(session, member), room.game is not None and member.id not in room.players
    mark = "wifi" if not member.online else "eye" if watching else "check" if ready else "dots"
    if mark in ("check", "dots") and room.phase != START_LOBBY:
        mark = ""
    owns, here = member.id == room.owner, member.id in session.local[1:]
    side, rest = box.inset(8, 10).cut_right(58, 8)
    if not (owns or here or room.is_owner):
        rest = box.inset(12, 10)
    wins = room.wins.get(member.id, 0)
    words = Box(box.x + 64, box.y, rest.right - box.x - 98 - 46 * bool(wins), box.h)
    status = _status(session, member, ready, watching)

    def draw() -> None:
        ui.panel(box, theme.ROW)
        session.avatar(ui, member.id, (box.x + 30, box.cy))
        ui.text(member.name, (words.x, box.y + 3, words.w, 25), theme.NAME, INK)
        ui.text(status, (words.x, box.y + 27, words.w, 20), theme.CAPTION, MUTED, fit=True)
        if wins:
            ui.caption(str(wins), Box(words.right + 2, box.y, 44, box.h), theme.STRONG, MUTED, "trophy")
        _mark(ui, (rest.right - 14, box.cy), mark)
        if owns:
            ui.sprite("crown", side.centred(38))

    ui.repeat(("player", member.id, words, rest, member.name, member.icon, status, mark, wins), draw)
    if ui.measure(member.name, theme.NAME) > words.w:
        ui.control(f"player/{member.id}", words, tip=member.name, focusable=False)
    if not owns and (here or room.is_owner):
        label = "Leave" if here else "Kick"
        if ui.flat_button(f"kick/{member.id}", side, label, theme.RED, fill=CREAM, style=theme.bold(15)):
            session.remove_player(member.id) if here else _kick(screen, member)


def _mark(ui: Ui, centre: Point, icon: str) -> None:
    if icon in ("check", "dots"):
        ready = icon == "check"
        ui.circle(centre, 13, theme.FELT if ready else None, None if ready else MUTED)
        ui.icon(icon, centre, 17, CREAM if ready else MUTED)
    elif icon:
        ui.icon(icon, centre, 22, theme.RED if icon == "wifi" else MUTED)


def is_ready(session: "Session", member: Member) -> bool:
    """Whoever sits with the owner is ready when the owner starts."""
    room = session.room
    return member.ready or member.id == room.owner or (room.is_owner and member.id in session.local)


def _status(session: "Session", member: Member, ready: bool, watching: bool) -> str:
    parts = []
    if member.id in session.local:
        parts.append("you" if member.id == session.me else "here")
    if member.id == session.room.owner:
        parts.append("owner")
    if member.bot:
        parts.append(f"{member.bot} bot")
    if not member.online:
        parts.append("connection lost")
    elif watching:
        parts.append("watching")
    elif session.room.phase != START_LOBBY:
        parts.append("playing")
    elif member.id != session.room.owner:
        parts.append("ready" if ready else "not ready")
    return " · ".join(parts).capitalize()


def _kick(screen: "RoomScreen", member: Member) -> None:
    kick = partial(screen.session.send, requests.Kick(member.id))
    if member.bot:
        kick()
    else:
        text = f"{member.name} will be removed from the room and lose their seat and score."
        screen.popups.append(dialogs.question("Kick this player?", text, {"Kick": kick}))


def _bot_dialog(session: "Session", ui: Ui) -> bool:
    with ui.dialog("bot", "How good a bot?", 620, 290) as dialog:
        for stars, (cell, (level, line)) in enumerate(
            zip(dialog.box.columns(3, 14), _BOT_LEVELS.items(), strict=True)
        ):
            touch = ui.control(f"bot/{level}", cell, level.title(), default=level == "normal", ring=20)
            face = ui.slab(f"bot/{level}", cell, touch, (theme.MINT, theme.GOLD, theme.CORAL)[stars], 20)
            ui.sprite("avatar-badger-bot", Box.around((face.cx, face.y + 52), 80))
            for star in range(stars + 1):
                ui.icon("star", (face.cx + (star - stars / 2) * 22, face.y + 104), 20, INK)
            ui.text(level.title(), (face.x, face.y + 118, face.w, 30), theme.HEADING, INK, "centre")
            ui.text(line, (face.x, face.y + 148, face.w, 22), theme.STRONG, INK, "centre")
            if touch:
                session.send(requests.AddBot(level))
                return False
    return not dialog.dismissed


def local_player_dialog(session: "Session") -> dialogs.NameDialog:
    names = {member.name for member in session.room.members.values()}
    name = next(name for number in range(2, len(names) + 3) if (name := f"Player {number}") not in names)
    text = "They join the room from this window, and share your keyboard or use a gamepad."
    return dialogs.NameDialog("Add a player here", text, "Add", session.add_player, name, session.free_icon())


def scoreboard(ui: Ui, session: "Session", box: Box, *, with_scores: bool) -> None:
    """Games won this evening, and the points of the last one."""
    room = session.room
    ui.panel(box)
    head, body = box.inset(14, 12).cut_top(34, 6)
    ui.text("Tonight", head.inset(6, 0), theme.HEADING, INK)
    order = sorted(room.members, key=lambda player: (-room.wins.get(player, 0), -room.scores.get(player, 0)))
    best = max(room.wins.values(), default=0)
    columns = head.inset(12, 0)
    for index, row in ui.rows("tonight", body, len(order), 46, focusable=True):
        player, wins = order[index], room.wins.get(order[index], 0)
        ui.rect(row, theme.GOLD if wins == best > 0 else theme.SAND)
        session.avatar(ui, player, (row.x + 26, row.cy), 36, CREAM)
        columns = row.inset(8, 0)
        won, rest = columns.cut_right(58)
        ui.caption(str(wins), won, theme.display(20), INK if wins else MUTED, "trophy")
        if with_scores:
            points, rest = rest.cut_right(64, 4)
            score = str(room.scores[player]) if player in room.scores else "–"
            ui.text(score, points, theme.display(20), INK, "centre", fit=True)
        ui.text(session.member(player).name, rest.cut_left(44)[1], theme.bold(18), INK)
    ui.text("Wins", (columns.right - 58, head.y + 4, 58, head.h), theme.CAPTION, MUTED, "centre")
    if with_scores:
        ui.text("Points", (columns.right - 122, head.y + 4, 64, head.h), theme.CAPTION, MUTED, "centre")

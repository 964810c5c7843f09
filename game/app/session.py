"""This window's stay in one room: its players' links, and the view of the game that is selected."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.app import keys, views
from game.app.chat import ChatPanel
from game.app.contract import GameView
from game.app.hosts import Hosting
from game.ui import theme
from game.ui.box import Point
from game.ui.ui import Ui
from net import requests
from net.addresses import Invitation
from net.guest import Guest, Status
from net.link import Nonsense
from net.match import START_LOBBY, Member
from net.messages import Message, RawMessage, Refusal
from net.tickets import Ticket, Visit

if TYPE_CHECKING:
    from game.app.app import App


@dataclass(frozen=True)
class Plan:
    """What to do in a room as soon as it is open."""

    game: str | None = None
    requests: Sequence[Message] = ()
    start: bool = False


class Session:
    def __init__(self, shell: "App", guest: Guest, hosting: Hosting | None, plan: Plan) -> None:
        self.shell = shell
        self.ui = shell.ui
        self.folders = shell.folders
        self.play = shell.ui.play
        self.toast = shell.ui.toast
        self.report = shell.report
        self.guest = guest
        self.room = guest.room
        self.hosting = hosting
        self.solo = hosting == "solo"
        self.chat = ChatPanel(self)
        self.view = GameView(self)
        self.can_show_game = True
        self.starting = False  # a start is on its way, so the lobby need not flash by
        self._has_played = self._paused = False
        # Dialogs that the room's screen should open.
        self.wants_help = self.wants_player = False
        self._others: list[Guest] = []
        self._plan = plan
        self._unsent_plan = plan.game is not None

    @property
    def me(self) -> int:
        return self.room.me

    @property
    def local(self) -> list[int]:
        """The players at this window. The first is `me`."""
        if not self._others:
            return [self.room.me]
        return [self.me, *(other.room.me for other in self._others if other.room.me in self.room.members)]

    @property
    def friends(self) -> list[Member]:
        """The people at other windows."""
        return [
            member for member in self.room.members.values() if not member.bot and member.id not in self.local
        ]

    @property
    def closes_with_me(self) -> bool:
        room = self.room
        return (
            room.is_owner and room.phase == START_LOBBY and not (self._has_played or any(room.wins.values()))
        )

    @property
    def online(self) -> bool:
        return self.guest.status is Status.ONLINE

    @property
    def settled(self) -> bool:
        """Whether the plan has been carried out, so that the room will stay as it looks."""
        return self._plan.game is None and not self.starting

    @property
    def host_id(self) -> str:
        return self.guest.ticket.host_id if self.guest.ticket else ""

    def member(self, player: int | None) -> Member:
        """Someone who has left is still somebody to draw."""
        return self.room.members.get(player or 0) or Member(player or 0, "Someone", 0, online=False)

    def name(self, player: int | None) -> str:
        return "You" if player == self.me and not self._others else self.member(player).name

    def avatar(
        self, ui: Ui, player: int | None, centre: Point, size: float = 44, ring: str | None = None
    ) -> None:
        member = self.member(player)
        with ui.faded(1 if member.online else 0.45):
            ui.avatar(self._face(member), centre, size, bot=member.bot is not None, ring=ring)

    def colour(self, player: int | None) -> str:
        member = self.member(player)
        return theme.identity(self._face(member), member.bot is not None)

    @staticmethod
    def _face(member: Member) -> int:
        """Bots are all badgers, so each has a colour of its own."""
        return member.id if member.bot else member.icon

    def send(self, request: Message | RawMessage, player: int | None = None) -> None:
        """As the first player, or as another at this window."""
        for guest in (self.guest, *self._others):
            if player is None or guest.room.me == player:
                guest.send(request)
                return

    def choose(self, plan: Plan) -> None:
        """Selects a game, and carries out the rest of the plan once the host has agreed."""
        self._plan, self.starting = plan, plan.start
        self.send(requests.Select(plan.game or ""))

    def pause(self, on: bool) -> None:
        """Stops the clock of a solo game."""
        on = on and self.solo and self.room.playing
        if on != self._paused:
            self._paused = on
            self.send(requests.Pause(on))

    def show_help(self) -> None:
        self.wants_help = True

    def add_player(self, name: str = "", icon: int | None = None) -> None:
        """Another person at this window. Without a name, the window asks for one."""
        if not name:
            self.wants_player = True
        elif ticket := self.guest.ticket:
            invitation = Invitation(ticket.address, ticket.code)
            icon = self.free_icon() if icon is None else icon
            self._others.append(Guest.join(self.shell.network, invitation, name, icon, self.shell.wake))

    def resume_player(self, ticket: Ticket) -> None:
        self._others.append(Guest.resume(self.shell.network, ticket, self.shell.wake))

    def remove_player(self, player: int) -> None:
        for other in self._others:
            if other.room.me == player:
                other.leave()

    def free_icon(self) -> int:
        taken = [member.icon for member in self.room.members.values()]
        return min(range(len(theme.AVATARS)), key=taken.count)

    def leave(self) -> None:
        """Gives up this window's seats."""
        if self.hosting == "network" and self.friends and not self.closes_with_me:
            self.shell.tickets.remember_hosting(self.visit())
            self.shell.hosts.has_guests = True
        else:
            self.shell.tickets.forget(self.room.code)
        for guest in (*self._others, self.guest):
            guest.leave()
        self.shell.wake()

    def close(self) -> None:
        """Ends the links but keeps the seats."""
        for guest in (*self._others, self.guest):
            guest.close()
        self.shell.wake()

    def visit(self) -> Visit:
        tickets = [guest.ticket for guest in (self.guest, *self._others) if guest.ticket]
        title = self.room.game.title if self.room.game else ""
        return Visit(tickets, self.hosting, title)

    def update(self) -> None:
        try:
            for message in self.guest.poll():
                self._hear(message)
            for other in list(self._others):
                self._hear_other(other)
        except Refusal as problem:
            self.guest.close(Nonsense(problem))
        if self._unsent_plan and self.online:
            self._unsent_plan = False
            self.choose(self._plan)

    def _hear_other(self, other: Guest) -> None:
        for message in other.poll():
            if _is_refusal(message):
                self._refused(other.room.me, message)
            elif other.room.me:
                self.view.hear_local(other.room.me, message)
        if other.status is Status.CLOSED:
            self._others.remove(other)
            if other.failure and self.online:
                self.toast(other.failure.error, "warning", theme.CORAL)

    def _hear(self, message: RawMessage) -> None:
        if _is_refusal(message):
            self._plan, self.starting = Plan(), False
            self._refused(self.me, message)
            return
        kind = message["type"]
        if kind in ("room", "select"):
            self._new_view()
        self.view.hear(message)
        self._has_played |= self.room.playing
        if self.online:
            self._react(kind, message)

    def _new_view(self) -> None:
        self.view.close()
        view_class = views.view_class(self.room.game) if self.room.game else GameView
        self.can_show_game = view_class is not None
        self.view = (view_class or GameView)(self)

    def _react(self, kind: str, message: RawMessage) -> None:
        match kind:
            case "select":
                self._prepare_game()
            case "phase" if self.room.playing:
                self.starting = False
            case "start":
                self.play("start")
                self._introduce_game()
            case "chat":
                self.chat.heard(message["id"])
            case "ready" if message["ready"]:
                self.play("ready")
            case "newPlayer" | "delPlayer" if not self.starting:
                arrived = kind == "newPlayer"
                self.play("join" if arrived else "leave")
                if self.room.playing:
                    self.toast(f"{message['player']} has {'joined' if arrived else 'left'}.", "people")
            case "presence" if self.room.playing and message["id"] not in self.local:
                news = "is back" if message["online"] else "has lost the connection"
                self.toast(f"{self.member(message['id']).name} {news}.", "wifi")
            case "owner" if self.room.is_owner:
                self.toast("You are now the owner of the room.", "crown")

    def _introduce_game(self) -> None:
        game, played = self.room.game, self.shell.preferences.games_played
        if game and game.name not in played:
            played.append(game.name)
            key = self.ui.key_label(keys.HELP) or "The menu"
            self.toast(f"New to {game.title}? {key} shows how to play.", "help")

    def _prepare_game(self) -> None:
        game, plan, self._plan = self.room.game, self._plan, Plan()
        if game is None:
            return
        for other in self._others[self.view.local_players - 1 :]:
            self.toast(f"{game.title} has no place for {self.member(other.room.me).name} at this computer.")
            other.leave()
        bots = sum(member.bot is not None for member in self.room.members.values())
        wanted = self.view.solo_bots - bots if self.solo and game.bots else 0
        for request in (*[requests.AddBot(self.shell.preferences.bot_level)] * wanted, *plan.requests):
            self.send(request)
        self.starting = plan.start and len(self.room.members) + max(0, wanted) >= game.min_players
        if self.starting:
            self.send(requests.Start(force=True))

    def _refused(self, player: int, message: RawMessage) -> None:
        if not self.view.refused(player, message):
            self.play("error")
            self.toast(str(message.get("error", "The host has refused that.")), "warning", theme.CORAL)


def _is_refusal(message: RawMessage) -> bool:
    return message["type"] == "error" or message.get("success") is False

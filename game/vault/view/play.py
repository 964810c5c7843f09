"""The play screen: it lays out the board and all around it, and sends what the people here ask for."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.inputs import KEYBOARD
from game.ui.ui import Ui
from game.vault.level import Role
from game.vault.messages import Act, AskHint, ChangeRole, Move, NextLevel, Point, RestartLevel, Undo, Way
from game.vault.progress import Progress
from game.vault.view import controls, hud
from game.vault.view.attempt import Attempt
from game.vault.view.board.markers import Tag
from game.vault.view.browser import Browser
from game.vault.view.celebration import draw_victory
from game.vault.view.controls import Seat
from game.vault.view.hud import BarEntry
from game.vault.view.legend import draw_legend
from game.vault.view.party import Party
from game.vault.view.steering import Steering, Wish, can_work, next_hero

_WAYS: tuple[Way, ...] = ("up", "right", "down", "left")  # by Direction
_SIDE = Box(24, 76, 312, 582)
_BOARD = Box(364, 76, 884, 582)
_TOP = Box(362, 12, 890, 44)
_CARD_HEIGHT = 108
_CARD_GAP = 12
# A restart that would throw away more moves than this asks first.
_CHEAP_RESTART = 20


class PlayScreen:
    """For one attempt at a level: an undo or a restart begins another."""

    def __init__(self, party: Party, attempt: Attempt, progress: Progress, browser: Browser) -> None:
        self.attempt = attempt
        self._party = party
        self._session = party.session
        self._progress = progress
        self._browser = browser
        self._steering: dict[int, Steering] = defaultdict(Steering)
        self._asking_restart = False

    def role_of(self, player: int) -> Role | None:
        role = self._party.roles.get(player)
        return role if role in self.attempt.field.level.cast else None

    @property
    def _free(self) -> list[Role]:
        return [role for role in self.attempt.field.level.cast if self._party.steerer(role) is None]

    @property
    def why_no_undo(self) -> str:
        if self._session.room.settings.options.get("undo") == "owner" and not self._party.owns:
            return self._party.unless_owner("undo")
        if self.attempt.victory:
            return "The level is won."
        if not self._party.owns and self.role_of(self._session.me) is None:
            return "Only those who steer a hero can undo."
        return "" if self.attempt.undos else "Nothing has changed yet, so there is nothing to undo."

    def undo(self, player: int | None = None) -> None:
        if why := self.why_no_undo:
            self.attempt.announce(self._session.ui, why, "undo")
        elif self._session.room.settings.options.get("undo") == "owner":
            self._party.command(Undo())
        else:
            self._session.send(Undo(), player)

    def restart(self) -> None:
        if why := self._party.unless_owner("restart the level"):
            self.attempt.announce(self._session.ui, why, "restart")
        elif self.attempt.moves > _CHEAP_RESTART and not self.attempt.victory and not self.attempt.stuck:
            self._asking_restart = True
        else:
            self._party.command(RestartLevel())

    def hint(self, player: int | None = None) -> None:
        if not self.attempt.victory and not self.attempt.thinking(self._session.ui):
            self._session.send(AskHint(), player)

    def browse(self) -> None:
        load = self.attempt.load
        self._browser.show(load.map, load.pack, load.number)

    def stop(self, player: int) -> None:
        self._steering[player].stop()

    def _toggle_overview(self) -> None:
        camera = self.attempt.field.camera
        camera.overview = camera.scrolls and not camera.overview

    def _toggle_cursor(self) -> None:
        me = self._session.me
        self._steering[me].toggle_cursor(self.attempt.field, self.role_of(me))

    def draw(self, ui: Ui) -> None:
        attempt, session = self.attempt, self._session
        seats = dict(zip(session.local, controls.seats(ui, len(session.local)), strict=True))
        self._take_keys(ui, seats)
        self._draw_side(ui, _SIDE, seats)
        self._draw_board(ui, _BOARD)
        self._draw_top(ui, _TOP)
        hud.draw_key_bar(ui, self._bar(ui, seats))
        if attempt.victory:
            match draw_victory(ui, _BOARD, self._party, attempt, attempt.victory):
                case "next":
                    self._party.command(NextLevel())
                case "again":
                    self.restart()
                case "browse":
                    self.browse()
        if self._asking_restart:
            text = "Everything goes back to where it began, for everyone."
            answer = ui.ask("vault/restart", "Restart the level?", text, ["Restart", "Keep playing"])
            self._asking_restart = answer is None
            if answer == 0:
                self._party.command(RestartLevel())

    def _take_keys(self, ui: Ui, seats: dict[int, Seat]) -> None:
        for player, seat in seats.items():
            steering = self._steering[player]
            if not self.attempt.victory:
                if steering.cursor and ui.pressed(actions.BACK):
                    steering.stop()
                self._grant(
                    ui, player, steering.keys(ui, self.attempt.field, seat, self.role_of(player), self._free)
                )
            for pad in seat.pads:
                if ui.pressed(controls.UNDO, pad):
                    self.undo(player)
                elif ui.pressed(controls.HINT, pad):
                    self.hint(player)
        shortcuts: dict[Action, Callable[[], None]] = {
            controls.UNDO: self.undo,
            controls.HINT: self.hint,
            controls.RESTART: self.restart,
            controls.OVERVIEW: self._toggle_overview,
            controls.LEVELS: self.browse,
        }
        if (index := ui.which(list(shortcuts))) is not None:
            list(shortcuts.values())[index]()
        elif ui.pressed(controls.POINT, KEYBOARD):
            self._toggle_cursor()

    def _grant(self, ui: Ui, player: int, wish: Wish) -> None:
        session, attempt = self._session, self.attempt
        if wish.point:
            session.send(Point(*wish.point), player)
        elif attempt.victory:
            return
        elif wish.step:
            direction = wish.step.direction
            session.send(Act() if direction is None else Move(_WAYS[direction]), player)
        elif wish.hero in self._free:
            ui.play("toggle")
            session.send(ChangeRole(wish.hero), player)
        elif wish.hero is not None and (steerer := self._party.steerer(wish.hero)) not in (None, player):
            attempt.announce(ui, f"{session.member(steerer).name} steers the {wish.hero.label}.", "people")

    def _draw_side(self, ui: Ui, box: Box, seats: dict[int, Seat]) -> None:
        for role, key in zip(self.attempt.field.level.cast, controls.HERO_KEYS, strict=False):
            card, box = box.cut_top(_CARD_HEIGHT, _CARD_GAP)
            seat = seats.get(self._party.steerer(role) or 0)
            badge = controls.seat_label(ui, seat) if seat and len(seats) > 1 else "Playing"
            if hud.draw_hero_card(ui, card, self._party, self.attempt, role, ui.key_label(key), badge):
                self._grant(ui, self._session.me, Wish(hero=role))
        if self._session.solo:
            draw_legend(ui, box, self.attempt.field.level, self.attempt.load.fingerprint)
        else:
            self._session.chat.draw(ui, box)

    def _draw_board(self, ui: Ui, box: Box) -> None:
        attempt, session, field = self.attempt, self._session, self.attempt.field
        named = (len(session.room.members) > 1 or field.camera.overview) and not attempt.victory
        tags = {
            role: Tag(session.name(player) if named else "", player in session.local)
            for player in self._party.roles
            if (role := self.role_of(player)) is not None
        }
        steering = [self._steering[player] for player in session.local]
        field.trail = [*attempt.hint_way, *self._steering[session.me].trail]
        field.targets = [
            *([attempt.hint_spot] if attempt.hint_spot else []),
            *(each.cursor for each in steering if each.cursor),
            *(
                field.ahead(r)
                for r, tag in tags.items()
                if tag.local and can_work(field.level, field.position, r)
            ),
        ]
        field.markers.landmark = attempt.hint_spot
        touch = field.draw(ui, box, tags)
        me = session.me
        if not attempt.victory:
            self._grant(ui, me, self._steering[me].mouse(ui, field, touch, self.role_of(me), self._free))

    def _draw_top(self, ui: Ui, row: Box) -> None:
        attempt, me = self.attempt, self._session.me
        row = hud.draw_counters(ui, row, self._party, attempt, self._progress.best(attempt.load.fingerprint))
        notice = attempt.notice
        if notice and ui.now < notice.ends:
            ui.wake(notice.ends - ui.now)
            hud.draw_news(ui, row, notice.text, notice.icon, theme.SKY)
        elif attempt.victory:
            return
        elif attempt.stuck:
            self._draw_way_out(ui, row)
        elif attempt.thinking(ui):
            hud.draw_news(ui, row, "Looking for a hint…", "", theme.GOLD)
        elif attempt.hint:
            hud.draw_news(ui, row, attempt.hint.text, "hint", theme.GOLD)
        elif self.role_of(me) is None:
            turn = "Take a free hero" if self._free else "Point to help; your turn comes"
            hud.draw_news(ui, row, f"You are watching. {turn}.", "eye", theme.LILAC)
        else:
            hud.draw_goal(ui, row, attempt)

    def _draw_way_out(self, ui: Ui, row: Box) -> None:
        """A level that was lost by walking alone has no change to undo."""
        undoes = self.attempt.undos > 0
        label = "Undo" if undoes else "Restart"
        why = self.why_no_undo if undoes else self._party.unless_owner("restart the level")
        end = hud.draw_news(ui, row, f"This can no longer be won. {label}?", "warning", theme.CORAL, 102)
        if ui.button("vault/unstick", end.moved(-2, 1).centred(98, 34), label, disabled=why, focusable=False):
            (self.undo if undoes else self.restart)()

    def _bar(self, ui: Ui, seats: dict[int, Seat]) -> list[BarEntry]:
        shortcuts = controls.Shortcuts(ui, len(seats))

        def shortcut(action: Action, label: str, choose: Callable[[], None], why: str = "") -> list[BarEntry]:
            key = shortcuts.label(action)
            return [BarEntry([key], label, choose, why)] if key else []

        me = self._session.me
        pointing = self._steering[me].cursor is not None or self.role_of(me) is None
        scrolls = self.attempt.field.camera.scrolls
        return [
            *(self._own_keys(ui, pointing) if len(seats) == 1 else self._shared_keys(ui, seats)),
            *shortcut(controls.UNDO, "Undo", self.undo, self.why_no_undo),
            *shortcut(controls.HINT, "Hint", self.hint),
            *(shortcut(controls.OVERVIEW, "Map", self._toggle_overview) if scrolls else []),
            *(shortcut(controls.RESTART, "Restart", self.restart) if self._party.owns else []),
            *([] if self._session.solo or pointing else [self._point_key(ui)]),
            *shortcut(controls.LEVELS, "Levels", self.browse),
        ]

    def _point_key(self, ui: Ui) -> BarEntry:
        return BarEntry(
            [ui.key_label(controls.POINT) if ui.inputs.device == "pad" else "Right click"], "Point"
        )

    def _own_keys(self, ui: Ui, pointing: bool) -> list[BarEntry]:
        keys = controls.KEY_SETS[0]
        entries = [
            BarEntry([ui.key_label(move) for move in keys.shown_moves], "Aim" if pointing else "Move"),
            BarEntry([ui.key_label(keys.act)], "Point" if pointing else "Act"),
        ]
        if self._free:
            take = partial(self._grant, ui, self._session.me, Wish(hero=self._next_free()))
            entries.append(BarEntry([ui.key_label(keys.switch)], "Switch hero", take))
        return entries

    def _next_free(self) -> Role | None:
        return next_hero(self.role_of(self._session.me), self._free)

    def _shared_keys(self, ui: Ui, seats: dict[int, Seat]) -> list[BarEntry]:
        """Each person's key, in their order. How they move is on their hero's card."""
        sets = [
            (controls.KEY_SETS[0] if seat.pads else seat.key_sets[0], bool(seat.pads))
            for seat in seats.values()
        ]
        acts = dict.fromkeys(ui.key_label(keys.act, pad) for keys, pad in sets)
        switches = dict.fromkeys(ui.key_label(keys.switch, pad) for keys, pad in sets)
        return [
            BarEntry(list(acts), "Act"),
            *([BarEntry(list(switches), "Switch hero")] if self._free else []),
        ]

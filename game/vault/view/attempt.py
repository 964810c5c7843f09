"""The level being played, kept in step with the host by running the same rules on each of its moves."""

from dataclasses import dataclass
from math import inf

from game.ui.ui import Ui
from game.vault import rules
from game.vault.level import Direction, Role, Spot
from game.vault.messages import Acted, Hinted, LoadLevel, Moved
from game.vault.progress import Bookmark, Victory
from game.vault.rules import Event, Position
from game.vault.steps import Step, replay, walk_into, walk_to
from game.vault.view.board.playfield import Playfield
from game.vault.view.heroes import RELIC_NEWS
from game.vault.view.received import nonsense, playable

_LETTERS_A_SECOND = 12
_THINKING_SECONDS = 20


@dataclass
class Notice:
    text: str
    icon: str
    ends: float


class Attempt:
    def __init__(self, ui: Ui, load: LoadLevel, earlier: "Attempt | None") -> None:
        known = earlier.field.level if earlier and earlier.load.level == load.level else None
        level, position = playable(load, known)
        if earlier and earlier.field.level is level:
            self.field: Playfield = earlier.field
            self.field.reset(ui, position)
        else:
            self.field = Playfield(level, position)
        self.load: LoadLevel = load
        self.place = Bookmark(load.map, load.pack, load.number, load.fingerprint)
        self.moves = load.moves
        self.undos = load.undos
        self.stuck = load.stuck
        self.victory = Victory(load.moves, None) if load.won else None
        self.won_at = -inf
        self.notice: Notice | None = None
        self.hint: Hinted | None = None
        self._thinking_ends = -inf
        self._way: tuple[Position | None, list[Spot]] = None, []

    def announce(self, ui: Ui, text: str, icon: str) -> None:
        self.notice = Notice(text, icon, ui.now + 2 + len(text) / _LETTERS_A_SECOND)

    def hear_step(self, ui: Ui, event: Moved | Acted, local: bool) -> None:
        field, role = self.field, event.role_id
        if role not in field.level.cast:
            raise nonsense(f"It has no {role.label}")
        direction = Direction[event.facing.upper()] if isinstance(event, Moved) else None
        found = rules.relics_found(field.level, field.position)
        outcome = field.play(ui, Step(role, direction), local)
        if field.spot(role) != (event.pos_x, event.pos_y):
            raise nonsense("It follows other rules")
        self.moves += not outcome.reason
        self.undos += outcome.changed
        if outcome.changed or (
            self.hint and self.hint.role_id == role and field.spot(role) == self.hint_spot
        ):
            self.hint, self._thinking_ends = None, -inf
        if Event.RELIC in outcome.events:
            for hero in set(rules.relics_found(field.level, field.position)) - set(found):
                self.announce(ui, RELIC_NEWS[hero], "star")
        elif Event.KEY in outcome.events and not rules.keys_left(field.level, field.position):
            self.announce(ui, "That was the last key. The exit is open!", "exit")

    def think(self, ui: Ui) -> None:
        self.hint, self._thinking_ends = None, ui.now + _THINKING_SECONDS

    def thinking(self, ui: Ui) -> bool:
        return ui.now < self._thinking_ends

    def hear_hint(self, ui: Ui, hint: Hinted) -> None:
        self.hint, self.notice, self._thinking_ends, self._way = hint, None, -inf, (None, [])
        if self.hint_spot:
            self.field.camera.look_at(ui, self.hint_spot)

    @property
    def hint_role(self) -> Role | None:
        return self.hint.role_id if self.hint and self.hint.role_id in self.field.level.cast else None

    @property
    def hint_spot(self) -> Spot | None:
        hint, level = self.hint, self.field.level
        if hint is None or hint.x_pos is None or hint.y_pos is None:
            return None
        inside = 0 <= hint.x_pos < level.width and 0 <= hint.y_pos < level.height
        return (hint.x_pos, hint.y_pos) if inside else None

    @property
    def hint_way(self) -> list[Spot]:
        """The tiles over which the hinted hero can walk to the spot, or up to it."""
        role, spot, level, position = self.hint_role, self.hint_spot, self.field.level, self.field.position
        if role is None or spot is None:
            return []
        if self._way[0] is not position:
            walk = walk_to(level, position, role, spot)
            if walk is None:
                walk = walk_into(level, position, role, level.board.around(1 << level.board.cell(spot)))
            outcomes = replay(level, (Step(role, direction) for direction in walk or ()), position)
            self._way = position, [rules.spot_of(level, done.position, role) for done in outcomes]
        return self._way[1]

"""Plays Vault from its messages alone: the solver says what to do, and whoever holds that hero does it."""

from functools import lru_cache

import msgspec

from game.vault import messages
from game.vault.level import Direction
from game.vault.rules import start, won
from game.vault.scene import restore
from game.vault.solver.solve import solve
from game.vault.steps import Step, apply, replay
from net.messages import Reader

SETUP = [{"type": "settings", "duration": {"kind": "rounds", "count": 1}}]

_READER = Reader(messages.EVENTS)


@lru_cache(maxsize=8)
def _plan(level):
    """The step to take from each position of one solution, shared so that the players agree."""
    return {}


def _next_step(level, position):
    plan = _plan(level)
    if position not in plan:
        steps = solve(level, position, seconds=60).steps
        positions = [position, *(outcome.position for outcome in replay(level, steps, position))]
        plan.update(zip(positions, steps, strict=False))
    return plan.get(position)


class Autoplayer:
    def __init__(self, player, random):
        self.player = player
        self.level = self.position = self.map = None
        self.roles, self.blocks, self.objects, self.heroes = {}, [], {}, {}

    def hear(self, raw):
        if raw["type"] == "phase" and raw["phase"] != messages.PLAYING:
            self.level = None
        match _READER.read(raw):
            case messages.Cast(roles):
                self.roles = {steering.role_id: steering.player_id for steering in roles}
            case messages.LoadLevel() as load:
                self.map, self.level, self.blocks = load.map, load.level.unpack(), load.blocks
                self.position = restore(self.level, load.position)
                self.objects = {(thing.x_pos, thing.y_pos): thing.value for thing in load.objects}
                self.heroes = {hero.role_id: (hero.x_pos, hero.y_pos) for hero in load.players}
            case messages.Moved() as moved:
                self._follow(moved, Direction[moved.facing.upper()])
            case messages.Acted() as acted:
                self._follow(acted, None)

    def _follow(self, event, direction):
        self.position = apply(self.level, self.position, Step(event.role_id, direction)).position
        self.heroes[event.role_id] = event.pos_x, event.pos_y
        for x, y, value in map(msgspec.structs.astuple, event.changes):
            if value < 30:
                self.blocks[y][x] = value
            elif value == 30:
                del self.objects[x, y]
            else:
                self.objects[x, y] = value

    def requests(self):
        if self.level is None or won(self.level, self.position):
            return []
        step = _next_step(self.level, self.position)
        if step is None:
            assert self.position != start(self.level), "the level cannot be won"
            return [{"type": "undo"}] if self._leads() else []
        if step.role not in self.roles:
            return [{"type": "roleChange", "roleId": int(step.role)}] if self._leads() else []
        if self.roles[step.role] != self.player:
            return []
        if step.direction is None:
            return [{"type": "action"}]
        return [{"type": "move", "direction": step.direction.word}]

    def _leads(self):
        return self.player == min(self.roles.values(), default=self.player)

    def picture(self):
        board = self.level and (self.map, self.position, self.blocks, self.objects, self.heroes)
        return self.roles, board

"""Plays a round's winning route and then a shorter one, if there is one, within the time there is."""

from typing import NamedTuple

from game.ricochet.messages import Result
from game.ricochet.rules import Move

_LEAD = 0.8  # before each route's first move
_REST = 1.2  # after its last
_SLOWEST, _QUICKEST = 0.6, 0.08


class Route(NamedTuple):
    by: int | None  # None for the solver's
    moves: list[Move]


class Replay:
    """It plays by itself until the player steps through it."""

    def __init__(self, result: Result, now: float, seconds: float | None) -> None:
        self.routes = [Route(result.winner, result.moves)] if result.moves else []
        if not result.moves or len(result.shortest) < len(result.moves):
            self.routes.append(Route(None, result.shortest))
        moves = max(1, sum(len(route.moves) for route in self.routes))
        spare = moves if seconds is None else seconds - len(self.routes) * (_LEAD + _REST)
        self.step = max(_QUICKEST, min(_SLOWEST, spare / moves))
        self.index = self.count = 0
        self.due: float | None = now + _LEAD
        self._goes_on = True

    @property
    def route(self) -> Route:
        return self.routes[self.index]

    @property
    def moves(self) -> list[Move]:
        return self.route.moves[: self.count]

    def play(self, index: int, now: float) -> None:
        self.index, self.count, self.due, self._goes_on = index, 0, now + _LEAD / 2, False

    def go_to(self, count: int) -> None:
        self.count, self.due = max(0, min(count, len(self.route.moves))), None

    def update(self, now: float) -> None:
        while self.due is not None and now >= self.due:
            if self.count < len(self.route.moves):
                self.count += 1
                self.due += self.step + _REST * (self.count == len(self.route.moves))
            elif self._goes_on and self.index + 1 < len(self.routes):
                self.index, self.count, self.due = self.index + 1, 0, self.due + _LEAD
            else:
                self.due = None

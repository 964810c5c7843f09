"""A match of Ricochet: search, improve, replay, and the next round."""

from typing import Any

from game.folders import Folders
from game.ricochet import bots, messages
from game.ricochet.boards import design, tidy_seed
from game.ricochet.messages import IMPROVE, SEARCH, SOLUTION
from game.ricochet.options import OPTIONS
from game.ricochet.rounds import make_round, shortest
from game.ricochet.rules import MAX_MOVES, SIZE, Move, Puzzle, point_of
from game.ricochet.state import Claim, Idea, Round, Setting, State
from net.match import END_LOBBY, Game, Match, Table
from net.messages import Message, Refusal

_OPENING, _UPCOMING, _BOTS, _AWAY, _HINT = "opening", "upcoming", "bots", "away", "hint/"
_GRACE_SECONDS = 5
_TRIES = 3
_PLAYED_KEPT = 24
_OUTCOMES_KEPT = 10


class RicochetMatch(Match[State]):
    def __init__(self, game: Game, table: Table, state: State) -> None:
        super().__init__(game, table, state)
        self._failures = 0
        self._hints_asked: dict[int, list[Move]] = {}
        self._making_opening = False
        self._keep_opening_ready()

    # What is where

    @property
    def _practice(self) -> bool:
        return bool(self.table.options["practice"])

    @property
    def _racing(self) -> bool:
        return self.table.phase in (SEARCH, IMPROVE) and self.state.round is not None

    @property
    def _setting(self) -> Setting:
        assert self.state.setting
        return self.state.setting

    @property
    def _round(self) -> Round:
        assert self.state.round
        return self.state.round

    @property
    def _puzzle(self) -> Puzzle:
        return self._round.puzzle(self._setting)

    def _seconds(self, phase: str) -> float | None:
        return None if self._practice else float(self.table.options[phase])

    def players(self) -> list[int]:
        """In a full room, a watcher stands in for someone who is away."""
        members = sorted(self.table.members.values(), key=lambda member: not member.online)
        return sorted(member.id for member in members[: self.game.max_players])

    def view(self, player: int) -> list[Message]:
        state = self.state
        if not self.table.playing:
            recap = [messages.Recap(state.outcomes)] if self.table.phase == END_LOBBY else []
            return [self._preview(), *recap]
        if state.round is None:
            return []
        result = [state.result] if state.result else []
        return [self._board(), *map(self._announced, state.claims), *result, messages.Done(state.done)]

    def _preview(self) -> messages.Preview:
        setting = self.state.next_setting
        assert setting
        return messages.Preview(setting.seed, setting.walls, setting.targets)

    def _board(self) -> messages.Board:
        setting, round = self._setting, self._round
        return messages.Board(
            size=SIZE,
            walls=setting.walls,
            robots=[point_of(tile) for tile in round.robots],
            robot=round.robot,
            target=point_of(round.target),
            targets=setting.targets,
            seed=setting.seed,
            scattered=round.scattered,
            time_left=self.table.time_left,
            par=len(round.routes[0]) if self._practice else None,
        )

    def _announced(self, claim: Claim) -> messages.Announced:
        return messages.Announced(self.table.members[claim.player].name, claim.player, len(claim.moves))

    # Making rounds ahead

    def _keep_opening_ready(self, reshuffle: bool = False) -> None:
        state, options, old = self.state, self.table.options, self.state.next_setting
        style, typed = str(options["style"]), tidy_seed(str(options["seed"]))
        drawn = old.seed if old and not old.typed and not reshuffle else ""
        seed = typed or drawn or str(self.table.random.randrange(10_000, 100_000))
        wanted = (style, seed, bool(typed), str(options["difficulty"]))
        if not old or wanted != (old.style, old.seed, old.typed, old.difficulty):
            state.next_setting, state.opening = Setting(*wanted, *design(style, seed)), None
            self._making_opening = False
        if not state.opening and not self._making_opening:
            self._making_opening = True
            self.table.think(_OPENING, make_round, state.next_setting, None, (), self._seed())

    def _make_upcoming(self) -> None:
        state = self.state
        robots = (
            self._puzzle.after(state.result.moves or state.result.shortest).robots if state.result else None
        )
        self.table.think(_UPCOMING, make_round, self._setting, robots, tuple(state.played), self._seed())

    def _seed(self) -> int:
        return self.table.random.getrandbits(64)

    def configured(self) -> None:
        self._change_board()

    def _change_board(self, reshuffle: bool = False) -> None:
        before = self._preview()
        self._keep_opening_ready(reshuffle)
        if not self.table.playing and self._preview() != before:
            self.table.tell_all(self._preview())

    def resume(self) -> None:
        if self.table.playing and not self._racing and not self.state.upcoming:
            self._make_upcoming()

    def thought(self, name: str, result: Any) -> None:
        if name == _OPENING:
            self._making_opening, self.state.opening = False, result
        elif name == _UPCOMING:
            self._take_upcoming(result)
        else:
            self._give_hint(int(name.removeprefix(_HINT)), result)

    def _take_upcoming(self, round: Round | None) -> None:
        state = self.state
        self._failures = 0 if round else self._failures + 1
        if round and state.round is None:
            # The search was announced at the start, and its clock starts only now.
            if (seconds := self._seconds(SEARCH)) is not None:
                self.table.after("phase", seconds)
            self._present(round)
        elif round:
            state.upcoming = round
            if state.overdue:
                self._end_replay()
        elif self._failures < _TRIES:
            self._make_upcoming()
        else:
            raise RuntimeError(f"no worker has made a round in {_TRIES} tries")

    # The phases

    def start(self) -> None:
        setting, opening = self.state.next_setting, self.state.opening
        self.state = State(setting=setting)
        self._failures, self._making_opening = 0, False
        self._enter_search()
        if opening:
            self._present(opening)
        else:
            self.table.cancel(_OPENING)
            self._make_upcoming()
        self._keep_opening_ready()

    def _enter_search(self) -> None:
        self.table.begin_round()
        self.table.enter(SEARCH, self._seconds(SEARCH))

    def _present(self, round: Round) -> None:
        state = self.state
        state.round, state.upcoming, state.result, state.overdue = round, None, None, False
        state.claims, state.done = [], []
        state.played = [*state.played[-_PLAYED_KEPT:], round.target]
        self.table.tell_all(self._board())
        for player in self.players():
            self._let_think(player)

    def timer(self, name: str) -> None:
        if name == _BOTS:
            self._announce_idea()
            self._time_next_idea()
        elif name == _AWAY:
            self._move_on_if_all_done()
        elif self.table.phase == SOLUTION:
            self._end_replay()
        elif self._racing:
            self._end_round()

    def _claim(self, player: int, moves: list[Move]) -> None:
        state, claim = self.state, Claim(player, moves)
        state.claims = [*(other for other in state.claims if other.player != player), claim]
        self.table.tell_all(self._announced(claim))
        if self.table.phase == SEARCH and not self._practice:
            self.table.enter(IMPROVE, self._seconds(IMPROVE))

    def _end_round(self) -> None:
        state, table, fewest = self.state, self.table, self._round.routes[0]
        best = min(state.claims, key=lambda claim: len(claim.moves), default=None)
        winner, moves = (best.player, best.moves) if best else (None, [])
        state.result = messages.Result(winner, moves, len(fewest), fewest)
        outcome = messages.Outcome(table.round, winner, len(moves), len(fewest))
        state.outcomes = [*state.outcomes, outcome][-_OUTCOMES_KEPT:]
        state.ideas, state.done = [], []
        table.cancel(_BOTS)
        self._drop_hints()
        table.tell_all(state.result)
        if winner is not None:
            table.credit([winner])
            table.set_scores({winner: table.scores.get(winner, 0) + 1})
        table.enter(SOLUTION, self._seconds(SOLUTION))
        # Also after what looks like the last round: the game goes on if its winner leaves during the replay.
        self._make_upcoming()

    def _end_replay(self) -> None:
        if self.table.duration_reached:
            self.table.finish()
        elif self.state.upcoming:
            self._enter_search()
            self._present(self.state.upcoming)
        else:
            self.state.overdue = True

    def ended(self) -> None:
        state = self.state
        self.state = State(next_setting=state.next_setting, opening=state.opening, outcomes=state.outcomes)
        self._making_opening = False
        self._keep_opening_ready()
        if self.table.phase == END_LOBBY:
            self.table.tell_all(self._preview())
            self.table.tell_all(messages.Recap(state.outcomes))

    # Requests

    def handle(self, player: int, request: Message) -> None:
        match request:
            case messages.Announce():
                self._announce(player, request)
            case messages.AskHint():
                self._ask_hint(player, request.moves)
            case messages.SetDone():
                self._set_done(player, request)
            case messages.Reshuffle():
                self.table.require_owner(player)
                if self.table.playing:
                    raise Refusal("wrongPhase", "The board can change only between games.")
                if tidy_seed(str(self.table.options["seed"])):
                    raise Refusal("illegalMove", "The seed fixes the board. Clear it first.")
                self._change_board(reshuffle=True)

    def _require_player(self, player: int) -> None:
        if player not in self.players():
            raise Refusal("notYourTurn", f"You are watching: Ricochet takes {self.game.max_players} players.")

    def _announce(self, player: int, request: messages.Announce) -> None:
        if not self._racing or request.round not in (None, self.table.round):
            raise Refusal("illegalMove", "That round is not being played now.")
        self._require_player(player)
        if fault := self._puzzle.fault(request.moves):
            raise Refusal("illegalMove", fault)
        for claim in self.state.claims:
            if claim.player == player and len(claim.moves) <= len(request.moves):
                raise Refusal("illegalMove", f"You have already announced {len(claim.moves)} moves.")
        self._claim(player, request.moves)
        if self._practice and len(request.moves) == len(self._round.routes[0]):
            self._mark_done(player, True)

    def _set_done(self, player: int, request: messages.SetDone) -> None:
        if self.state.round is None:
            raise Refusal("wrongPhase", "No round is being played.")
        if request.everyone:
            self.table.require_owner(player)
        else:
            self._require_player(player)
        # A click that crosses a change of phase must not skip the next one.
        if request.phase is not None and (request.phase == SOLUTION) != (self.table.phase == SOLUTION):
            return
        if request.everyone:
            self._move_on()
        else:
            self._mark_done(player, request.done)

    def _mark_done(self, player: int, done: bool) -> None:
        self.state.done = [other for other in self.state.done if other != player] + [player] * done
        self.table.tell_all(messages.Done(self.state.done))
        self._move_on_if_all_done()

    def _move_on_if_all_done(self) -> None:
        members = (self.table.members[player] for player in self.players())
        people = {member.id for member in members if member.online and not member.bot}
        if self.state.round and people and people.issubset(self.state.done):
            self._move_on()

    def _move_on(self) -> None:
        """Skips the rest of the wait. The bots still announce what they would have found in it."""
        if self.table.phase == SOLUTION:
            self._end_replay()
            return
        deadline = self.table.now + (self.table.time_left or 0)
        while self.state.ideas and (at := self.state.ideas[0].at) <= deadline:
            if self.table.phase == SEARCH:
                deadline = at + (self._seconds(IMPROVE) or 0)
            self._announce_idea()
        self._end_round()

    # Hints

    def _ask_hint(self, player: int, moves: list[Move]) -> None:
        if not self._racing or not self._practice:
            raise Refusal("illegalMove", "Hints are given only during a round of practice.")
        best = self._round.routes[0]
        self._hints_asked[player] = moves
        if best[: len(moves)] == moves:
            self.table.cancel(f"{_HINT}{player}")
            self._give_hint(player, best[len(moves) :])
        else:
            puzzle = self._puzzle.after(moves)
            self.table.think(f"{_HINT}{player}", shortest, puzzle, MAX_MOVES - len(moves), long=True)

    def _give_hint(self, player: int, rest: list[Move] | None) -> None:
        left = None if rest is None else len(rest)
        self.table.tell(player, messages.Hint(self._hints_asked.pop(player), rest[0] if rest else None, left))

    def _drop_hints(self) -> None:
        while self._hints_asked:
            self.table.cancel(f"{_HINT}{self._hints_asked.popitem()[0]}")

    # Bots, and people coming and going

    def _let_think(self, player: int) -> None:
        level, search = self.table.members[player].bot, self._seconds(SEARCH)
        if level and search is not None:
            lengths = [len(route) for route in self._round.routes]
            for delay, route in bots.plan(level, lengths, search, self.table.random):
                self.state.ideas.append(Idea(self.table.now + delay, player, route))
            self._time_next_idea()

    def _time_next_idea(self) -> None:
        ideas = self.state.ideas
        ideas.sort(key=lambda idea: idea.at)
        if ideas:
            self.table.after(_BOTS, max(0, ideas[0].at - self.table.now))
        else:
            self.table.cancel(_BOTS)

    def _announce_idea(self) -> None:
        idea = self.state.ideas.pop(0)
        self._claim(idea.bot, self._round.routes[idea.route])

    def joined(self, player: int) -> None:
        if self._racing and player in self.players():
            self._let_think(player)

    def left(self, player: int) -> None:
        state = self.state
        state.claims = [claim for claim in state.claims if claim.player != player]
        state.ideas = [idea for idea in state.ideas if idea.bot != player]
        state.done = [other for other in state.done if other != player]
        self._time_next_idea()
        self._move_on_if_all_done()

    def dropped(self, player: int) -> None:
        # Not at once: a link often comes straight back, and after a restart of the host all are down.
        if self.state.round:
            self.table.after(_AWAY, _GRACE_SECONDS)


def game(folders: Folders) -> Game:
    return Game(
        name="ricochet",
        title="Ricochet",
        description="Find the shortest route",
        min_players=1,
        max_players=16,
        match=RicochetMatch,
        state=State,
        requests=messages.REQUESTS,
        options=OPTIONS,
        bots=True,
    )

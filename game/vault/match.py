"""Vault on the host: it checks each request, passes it to the part that decides, and tells the room."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import field

from game.folders import Folders
from game.vault import messages as m
from game.vault.advice import Adviser
from game.vault.casting import Casting
from game.vault.describe import describe
from game.vault.level import MAX_HEROES, Direction, Role, Tile
from game.vault.library import Entry, Library
from game.vault.opening import opened, reopened
from game.vault.rules import Event, Outcome, act, move, spot_of, won
from game.vault.run import Run, SavedRun
from game.vault.scene import changes
from net.lobby import Later
from net.match import START_LOBBY, Game, Match, Table
from net.messages import Message, Record, Refusal
from net.settings import UNLIMITED, Choice, Option

CURTAIN_SECONDS = 2.5

_LISTING_RETRY = 0.02
_DIRECTIONS = {direction.word: direction for direction in Direction}
_PLAIN_STEP, _FLOOR = (Event.STEP,), Tile.FLOOR
_CURTAIN = "curtain"


class VaultState(Record):
    map: str | None = None  # None until the owner chooses
    opening: str | None = None  # the level that this game began with, which `restart` goes back to
    casting: Casting = field(default_factory=Casting)
    run: SavedRun | None = None
    credited_round: int = 0


class VaultMatch(Match[VaultState]):
    _adviser: Adviser  # whenever there is a run

    def __init__(self, library: Library, game: Game, table: Table, state: VaultState) -> None:
        super().__init__(game, table, state)
        self.library = library
        self.casting = state.casting
        self.run: Run | None = None
        if state.run:
            self._take_up(state.run)
        library.attend()

    def handle(self, player: int, request: Message) -> None:
        # The hot path comes first: class patterns are slow.
        if type(request) is m.Move:
            return self._move(player, request.direction)
        match request:
            case m.Act():
                self._act(player)
            case m.ChangeRole():
                self._change_role(player, request.role_id)
            case m.Undo():
                self._undo(player)
            case m.Point():
                self._point(player, request.x_pos, request.y_pos)
            case m.AskHint():
                self._unfinished()
                self._adviser.ask_hint(player)
            case m.ChangeMap():
                self._change_map(player, request.map)
            case m.NextLevel():
                self._next_level(player)
            case m.RestartLevel():
                self._restart_level(player)

    def view(self, player: int) -> Sequence[Message]:
        playing = [self._picture(self.run, "join")] if self.run else []
        return [self._preview(), self._cast(), *playing]

    def save(self) -> VaultState:
        if self.run:
            self.run.save()
        return self.state

    def resume(self) -> None:
        if self.run and self.run.saved.moves and not self.run.saved.won:
            self._adviser.ponder()

    def timer(self, name: str) -> None:
        if name == _CURTAIN:
            self.table.finish()
        else:
            self._adviser.timer()

    def thought(self, name: str, result: Any) -> None:
        self._adviser.thought(name, result)

    # Steps

    def _move(self, player: int, way: m.Way) -> None:
        run, role = self._steered(player)
        direction = _DIRECTIONS[way]
        level, before = run.level, run.position
        after, events, _, reason = outcome = move(level, before, role, direction)
        board, cell = level.board, after.cells[role]
        x, y = board.spot(cell)
        if events == _PLAIN_STEP and board.tiles[cell] is board.tiles[before.cells[role]] is _FLOOR:
            # Most moves are from floor to floor, which alters no tile and wins nothing.
            run.position = after
            run.saved.moves += 1
            self.table.tell_all(m.Moved(player, role, x, y, [], way))
        elif reason:
            run.position = after
            self.table.tell_all(m.Moved(player, role, x, y, [], way, events, reason))
        else:
            altered, shown = (
                self._take(run, role, direction, outcome),
                () if events == _PLAIN_STEP else events,
            )
            self.table.tell_all(m.Moved(player, role, x, y, altered, way, shown))
            if won(level, after):
                self._win(run)

    def _act(self, player: int) -> None:
        run, role = self._steered(player)
        outcome = act(run.level, run.position, role)
        if outcome.reason:
            raise Refusal("illegalMove", f"{outcome.reason}.")
        altered = self._take(run, role, None, outcome)
        x, y = spot_of(run.level, run.position, role)
        self.table.tell_all(m.Acted(altered, player, role, x, y, outcome.events))
        if won(run.level, run.position):
            self._win(run)

    def _take(self, run: Run, role: Role, direction: Direction | None, outcome: Outcome) -> list[m.Placed]:
        altered = changes(run.level, run.position, outcome.position)
        if outcome.changed:
            run.remember(role, direction)
        run.position = outcome.position
        run.saved.moves += 1
        if outcome.changed:
            self._adviser.world_changed()
        elif altered:
            # A walk can lose the level too, when a door shuts behind a hero.
            self._adviser.ponder()
        return [m.Placed(*change) for change in altered] if altered else []

    def _steered(self, player: int) -> tuple[Run, Role]:
        run, role = self.run, self.casting.roles.get(player)
        if run is None or run.saved.won or role is None:
            self._unfinished()
            raise Refusal("notYourTurn", "You are watching. Take a free hero, or wait for the next level.")
        return run, role

    def _running(self) -> Run:
        if self.run is None:
            raise Refusal("illegalMove", "No level is being played.")
        return self.run

    def _unfinished(self) -> Run:
        run = self._running()
        if run.saved.won:
            raise Refusal("illegalMove", "The level is won.")
        return run

    def _undo(self, player: int) -> None:
        if self.table.options["undo"] == "owner":
            self.table.require_owner(player)
        run = self._unfinished()
        if player != self.table.owner:
            self._steered(player)
        if not run.history:
            raise Refusal("illegalMove", "There is nothing to undo.")
        run.undo()
        run.saved.stuck = False
        self.table.tell_all(self._picture(run, "undo", player))
        self._adviser.world_changed()

    def _point(self, player: int, x: int, y: int) -> None:
        level = self._running().level
        if not (0 <= x < level.width and 0 <= y < level.height):
            raise Refusal("illegalMove", "That spot is outside the level.")
        self.table.tell_all(m.Pointed(player, x, y))

    def _win(self, run: Run) -> None:
        table, saved = self.table, run.saved
        saved.won = True
        self._adviser.stop()
        team = list(self.casting.roles) if self.state.credited_round != table.round else []
        self.state.credited_round = table.round
        table.credit(team)
        following = self.library.index.after(saved.pack, saved.map)
        last = following is None or table.duration_reached
        table.tell_all(
            m.Win(saved.map, run.fingerprint, saved.moves, following.name if following else None, last)
        )
        table.set_scores({player: table.scores.get(player, 0) + 1 for player in team})
        if last:
            table.after(_CURTAIN, CURTAIN_SECONDS)

    def winners(self) -> list[int]:
        """Everyone who helped to win a level."""
        return [player for player, score in self.table.scores.items() if score > 0]

    # Levels

    def check_start(self) -> None:
        self._require_playable(self._opening())

    def start(self) -> None:
        self.state.credited_round = 0
        self.casting.since.clear()
        saved = self._require_playable(self._opening())
        self.state.opening = saved.map
        self._begin(
            saved, self.casting.starters(self._present(), saved.level.cast), "start", self.table.owner
        )

    def ended(self) -> None:
        """A later game goes on from the level after one that was won."""
        saved, self.run, self.state.run = self.state.run, None, None
        if saved and saved.won and (following := self.library.index.after(saved.pack, saved.map)):
            self.state.map = following.name
            self.table.tell_all(self._preview())

    def refresh(self) -> None:
        self.table.tell_all(m.LevelsChanged())
        self.table.tell_all(self._preview())

    def _chosen(self) -> Entry | None:
        index = self.library.index
        return index.entries.get(self.state.map or "") or index.first()

    def _opening(self) -> Entry | None:
        again = self.state.opening if self.table.phase != START_LOBBY else None
        return self.library.index.entries.get(again or "") or self._chosen()

    def _change_map(self, player: int, name: str) -> None:
        self.table.require_owner(player)
        entry = self.library.index.entries.get(name)
        if entry is None:
            raise Refusal("noSuchMap", f"This host has no level called “{name[:100]}”.")
        saved = self._require_playable(entry) if self.run else opened(entry)
        self.library.attend(entry)
        self.state.map = self.state.opening = name
        self.table.tell_all(m.ChangedMap(name))
        if self.run:
            self._go_on(saved, player)
        else:
            self.table.tell_all(self._preview())

    def _next_level(self, player: int) -> None:
        self.table.require_owner(player)
        saved = self._running().saved
        following = self.library.index.after(saved.pack, saved.map)
        if following is None or self.table.duration_reached:
            self.table.finish()
        else:
            self._go_on(self._require_playable(following), player)

    def _go_on(self, saved: SavedRun, player: int) -> None:
        self._begin(saved, self.casting.next_in_turn(self._present(), len(saved.level.cast)), "next", player)

    def _begin(self, saved: SavedRun, players: list[int], cause: m.Cause, player: int) -> None:
        self.table.begin_round()
        self.table.enter(m.PLAYING)
        self._load(saved, players, cause, player)

    def _restart_level(self, player: int) -> None:
        self.table.require_owner(player)
        saved, notice = reopened(self.library.index, self._running().saved)
        players = self.casting.starters(self._present(), saved.level.cast)
        self._load(saved, players, "restart", player, notice)

    def _load(
        self, saved: SavedRun, players: list[int], cause: m.Cause, player: int, notice: str = ""
    ) -> None:
        self.table.cancel(_CURTAIN)
        if self.run:
            self._adviser.stop()
        self.state.map, self.state.run = saved.map, saved
        run = self._take_up(saved)
        self.library.attend(self.library.index.entries.get(saved.map))
        self.casting.deal(players, run.level.cast, self.table.round)
        self.table.tell_all(self._preview())
        self.table.tell_all(self._cast())
        self.table.tell_all(self._picture(run, cause, player, notice))
        if won(run.level, run.position):
            self._win(run)

    def _take_up(self, saved: SavedRun) -> Run:
        self.run = run = Run(saved)
        self._adviser = Adviser(self.table, run)
        return run

    def _require_playable(self, entry: Entry | None) -> SavedRun:
        if entry is None:
            raise Refusal("noSuchMap", "This host has no level that can be played.")
        saved = opened(entry)
        needed = saved.level.min_players
        if len(self.casting.starters(self._present(), saved.level.cast)) < needed:
            people = f"{needed} players" if needed > 1 else "a player"
            raise Refusal("notEnoughPlayers", f"“{saved.level.title}” needs at least {people}.")
        return saved

    # People

    def players(self) -> list[int]:
        if self.run:
            return sorted({*self.casting.roles, *self.casting.claims})
        entry = self._chosen()
        level = entry.parse().level if entry else None
        return sorted(
            self.casting.starters(self._present(), level.cast if level else list(Role)[:MAX_HEROES])
        )

    def joined(self, player: int) -> None:
        self.casting.since[player] = self.table.round
        if self.run:
            self.casting.offer(player, self.run.level.cast)
            self.table.tell_all(self._cast())

    def left(self, player: int) -> None:
        self.casting.forget(player)
        self.table.tell_all(self._cast())

    def dropped(self, player: int) -> None:
        self.casting.drop(player)
        self.table.tell_all(self._cast())

    def returned(self, player: int) -> None:
        self.casting.take_back(player, self.run.level.cast if self.run else None)
        self.table.tell_all(self._cast())

    def _change_role(self, player: int, role: Role | None) -> None:
        if self.run and role is not None and role not in self.run.level.cast:
            raise Refusal("illegalMove", f"The {role.label} is not in this level.")
        self.casting.choose(player, role)
        self.table.tell_all(m.RoleChanged(player, role))
        self.table.tell_all(self._cast())

    def _present(self) -> list[int]:
        return [member.id for member in self.table.members.values() if member.online]

    # What the room is told

    def _preview(self) -> m.Preview:
        entry = self._chosen()
        return m.Preview(entry.name, entry.card()) if entry else m.Preview(None, None)

    def _cast(self) -> m.Cast:
        roles = [m.Steering(player, role) for player, role in sorted(self.casting.roles.items())]
        return m.Cast(roles, self.casting.watching)

    def _picture(self, run: Run, cause: m.Cause, player: int | None = None, notice: str = "") -> m.LoadLevel:
        picture = describe(run, self.casting, self.library.index, cause, player)
        picture.last |= self.table.duration_reached
        picture.notice = notice
        return picture


def _answer(library: Library, query: Message) -> Message:
    """Just after the start the asker waits for the whole list, and nobody else does."""
    if library.starting:
        raise Later(_LISTING_RETRY)
    if isinstance(query, m.AskCards):
        return library.cards(query)
    return library.index.maps if isinstance(query, m.AskMaps) else library.index.listing


def game(folders: Folders) -> Game:
    library = Library(folders.level_roots)
    undoers = (Choice("anyone", "Any player"), Choice("owner", "The owner"))
    return Game(
        name="vault",
        title="Vault",
        description="Co-op tile puzzles",
        min_players=1,
        max_players=MAX_HEROES,
        match=partial(VaultMatch, library),
        state=VaultState,
        requests=m.REQUESTS,
        options=(
            Option(
                "undo", "Who may undo", "anyone", "Undo takes back the whole team’s last change.", undoers
            ),
            Option("warn", "Dead-end warning", True, "Says so when a level can no longer be won."),
        ),
        duration=UNLIMITED,
        round_name="level",
        queries=dict.fromkeys((m.AskMaps, m.AskPacks, m.AskCards), partial(_answer, library)),
        preparations=dict.fromkeys((m.AskMaps, m.ChangeMap, m.RestartLevel), library.look),
        watch=library.watch,
    )

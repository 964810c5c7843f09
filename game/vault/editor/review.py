"""What can be said about a drawing at once, without the solver: its problems, and a checklist."""

from collections.abc import Iterator
from typing import NamedTuple

from game.vault.board import cells
from game.vault.editor.edits import top_item
from game.vault.editor.items import label_of
from game.vault.level import Level, Role, Thing, Tile, spot_name
from game.vault.problems import Problem, problems
from game.vault.view.cards import counted

MAX_NOTES = 40

# What is only scenery without its hero.
_NEEDS: tuple[tuple[Tile | Thing, Role, str], ...] = (
    (Tile.LADDER, Role.SCOUT, "climbs it"),
    (Tile.GHOST_WALL, Role.GHOST, "passes it"),
    (Tile.SWITCH, Role.TINKER, "throws it"),
    (Thing.ROCK, Role.KNIGHT, "smashes it"),
    (Thing.CRATE, Role.PORTER, "pushes it"),
)


class Note(NamedTuple):
    heading: str
    problem: Problem


class Review(NamedTuple):
    notes: tuple[Note, ...]
    checklist: list[tuple[bool, str]]

    @property
    def playable(self) -> bool:
        return not any(note.problem.fatal for note in self.notes)


def review(level: Level) -> Review:
    found = problems(level)
    unreached = [] if any(problem.fatal for problem in found) else list(_unreached(level))
    if level.heroes:
        found += [*unreached, *_without_hero(level), *_cornered(level)]
    return Review(tuple(_note(level, problem) for problem in found[:MAX_NOTES]), _checklist(level))


def _note(level: Level, problem: Problem) -> Note:
    if problem.spot is None:
        return Note("", problem)
    return Note(f"{label_of(top_item(level, problem.spot))} at {spot_name(problem.spot)}", problem)


def _checklist(level: Level) -> list[tuple[bool, str]]:
    board = level.board
    pads, keys = board.pads.bit_count(), board.keys.bit_count()
    goals = [counted(pads, "pad")] * bool(pads) + [counted(keys, "key")] * bool(keys and board.exits)
    goal = " and ".join([*goals, *["an exit"] * bool(board.exits)]).replace(" and ", ", ", len(goals) > 1)
    heroes = f"{counted(len(level.cast), 'hero', 'es')} placed" if level.cast else "Place a hero"
    return [(bool(level.cast), heroes), (bool(goal), goal.capitalize() or "Place an exit or a pad")]


def _without_hero(level: Level) -> Iterator[Problem]:
    for kind, role, verb in _NEEDS:
        if role not in level.cast:
            things = (spot for spot, thing in level.things if thing is kind)
            if spot := next(level.spots(kind) if isinstance(kind, Tile) else things, None):
                yield Problem(f"Only the {role.label} {verb}, and there is none", spot, fatal=False)


def _within_reach(level: Level, role: Role) -> int:
    """At the very best: with every door open, and every power that the level offers."""
    board = level.board
    has_relic = [hero in level.cast and bool(board.relics_by_role[hero]) for hero in Role]
    ground = board.ground_by_role[role] | board.barriers
    if Role.PORTER in level.cast and (board.crates or (role is Role.PORTER and has_relic[role])):
        ground |= board.pits
    if has_relic[Role.GHOST]:
        ground |= board.water
    if Role.KNIGHT not in level.cast:
        ground &= ~board.rocks
    if not (has_relic[Role.KNIGHT] or (role is Role.SCOUT and has_relic[role])):
        ground &= ~board.guards
    stairs = sum(1 << cell for cell in board.stairs)
    reached, edge = 0, 1 << board.cell(dict(level.heroes)[role])
    while edge:
        edge |= sum(1 << board.stairs[cell] for cell in cells(edge & stairs))
        reached |= edge
        edge = board.around(edge) & ground & ~reached
    return reached


def _unreached(level: Level) -> Iterator[Problem]:
    board, anyone = level.board, 0
    for role, spot in level.heroes:
        reach = _within_reach(level, role)
        anyone |= reach
        if board.exits and not reach & board.exits:
            yield Problem(f"No route leads the {role.label} to an exit", spot, fatal=False)
    wanted = board.pickups | (board.pads | board.plates) & ~board.crates
    for spot in board.spots(wanted & ~anyone)[:MAX_NOTES]:
        yield Problem("No route leads to it", spot, fatal=False)
    for spot in board.spots(board.switches & ~board.around(anyone))[:MAX_NOTES]:
        yield Problem("No route goes near it", spot, fatal=False)
    if board.keys and not board.exits:
        yield Problem("Keys open the exit, and there is none", board.spots(board.keys)[0], fatal=False)


def _cornered(level: Level) -> Iterator[Problem]:
    board = level.board
    if board.crates.bit_count() > board.pads.bit_count():
        return
    for x, y in board.spots(board.crates & ~board.pads):
        walled = [
            level.tile(at) in (Tile.WALL, Tile.VOID)
            for at in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        ]
        if any(walled[:2]) and any(walled[2:]):
            yield Problem("It can never leave this corner", (x, y), fatal=False)

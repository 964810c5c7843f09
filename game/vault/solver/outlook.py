"""An optimist's view of a state: what could be reached if nothing that was gained were ever lost.

Every gate that can open stays open, and a crate is on every cell that it could be pushed to. What even the
optimist cannot win is dead. How many rounds the goals take is a guess at the work that is left.
"""

from game.vault.board import NOWHERE
from game.vault.solver.deeds import State, Team
from game.vault.solver.terrain import Terrain
from game.vault.world import PORTER, TINKER, World, crate_room, doors_opened, workable


def outlook(team: Team, state: State) -> int | None:
    """A guess at the distance to a win, or None if there is surely no win."""
    board, cast, stride = team.board, team.cast, team.board.stride
    unmoved, things, covered, thrown, _, unbarred = state.world
    regions = list(state.regions)
    regions[TINKER] |= state.beacon
    crates, keys = unmoved, board.keys if board.exits else 0
    pushes = bool(regions[PORTER] and crates and board.powered[PORTER])
    open_pits = board.pits & ~covered
    grounds: list[tuple[int, int, int] | None] = [None] * len(regions)
    doors = [doors_opened(board, region) for region in regions]
    distance = 0
    while True:
        missing = (things & keys).bit_count() + (board.pads & ~crates).bit_count()
        if board.exits:
            missing += sum(not regions[role] & board.exits for role in cast)
        if not missing:
            return distance
        team.budget.check()
        distance += missing
        before = (things, covered, unbarred, crates, unmoved, *regions)

        # A filled pit counts as open ground, not as `covered`, since it might as well be left to leap.
        world = World(unmoved, things, covered & ~open_pits, thrown, NOWHERE, unbarred | covered & open_pits)
        for role in cast:
            held = 0
            for other in cast:
                if other != role:
                    held |= doors[other]
            terrain = Terrain(board, world, role, held)
            terrain.stops = 0
            if grounds[role] != (terrain.standable, terrain.pits, regions[role]):
                region = terrain.spread(regions[role])
                if (region ^ regions[role]) & board.plates:
                    doors[role] = doors_opened(board, region)
                regions[role], grounds[role] = region, (terrain.standable, terrain.pits, region)
            things &= ~(regions[role] & board.pickups)
            if worked := workable(board, world, role):
                worked &= board.around(regions[role])
                things &= ~(worked & board.obstacles)
                covered |= worked & board.water
                if worked & board.switches:
                    unbarred |= board.open_gates[not thrown]

        if pushes:
            held = 0
            for role in cast:
                held |= doors[role]
            room = crate_room(board, world, held | unbarred)
            porter = regions[PORTER]
            notable = open_pits & ~covered | (board.plates | board.pads) & ~crates
            while True:
                pushed = arrived = 0
                for way in (1, stride):
                    onward, back = porter << way & crates & room >> way, porter >> way & crates & room << way
                    pushed |= onward | back
                    arrived |= onward << way | back >> way
                fresh = arrived & ~crates
                # The crate that fills a pit is gone, but another may follow it.
                crates |= arrived & ~(open_pits & ~covered)
                covered |= arrived & open_pits
                porter |= pushed
                if not fresh or fresh & notable or pushed & unmoved:
                    break
                distance += 1
            unmoved &= ~pushed
            unbarred |= doors_opened(board, crates)
            if (porter ^ regions[PORTER]) & board.plates:
                doors[PORTER] = doors_opened(board, porter)
            regions[PORTER] = porter
        if before == (things, covered, unbarred, crates, unmoved, *regions):
            return None

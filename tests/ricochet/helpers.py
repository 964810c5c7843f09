from game.ricochet.rules import STEPS
from game.ricochet.solver.search import solve
from tests.ricochet.autoplay import puzzle_of
from tests.support import gather


def room(stage, count=2, start=True, duration=None, **options):
    settings = {"duration": duration} if duration else {}
    return gather(
        stage.connect, count, "ricochet", start, options={"difficulty": "easy", **options}, **settings
    )


def route(peer, extra=0):
    """A solution to the peer's board with this many moves more than the shortest."""
    return padded(puzzle_of(peer.last("board")), extra)


def padded(puzzle, extra):
    best = solve(puzzle)
    for moves in ([*best, *tail] for tail in _tails(puzzle, puzzle.after(best).robots, extra)):
        if not puzzle.fault(moves):
            return [list(move) for move in moves]


def _tails(puzzle, robots, length):
    if not length:
        yield []
        return
    for move in ((robot, way) for robot in range(4) if robot != puzzle.robot for way in STEPS):
        if (after := puzzle.board.slide(robots, move)) != robots:
            yield from ([move, *tail] for tail in _tails(puzzle, after, length - 1))


def phase(peer):
    peer.news()
    return peer.last("phase")["phase"]


def scores(peer):
    return {line["player"]: line["score"] for line in peer.ask("scores")["scores"]}


def win_round(stage, peer):
    peer.news()
    peer.send("solution", moves=route(peer))
    stage.advance(30)

"""Lower bounds on the moves that are left. The runner is the target's robot; the others are helpers.

Each bound is the least of several ways to finish, and falls by at most one with any move. The search
depends on that: it is why a state is first met by a shortest route.
"""

import numpy as np

from game.ricochet.rules import TILES
from game.ricochet.solver.lanes import FAR, Bytes, Lanes, Words

MAX_POSTS = 24

_OTHER_HELPERS = np.array([[1, 0, 0], [2, 2, 1]])


def _look_up(table: Bytes, places: Words) -> Bytes:
    # Every place is in range, and "wrap" is NumPy's fastest way not to check.
    return table.take(places, mode="wrap")


class Bound:
    """The runner arrives by walls alone, or it bounces off some helper one last time and then does.

    The second costs the helper's moves to its post and the runner's up to the bounce, both as if they could
    stop anywhere, plus the exact moves by walls after it. One table by helper and runner holds both.
    """

    def __init__(self, lanes: Lanes, target: int) -> None:
        self.alone = lanes.moves_by_walls(target)
        self.by_post = lanes.bounce(self.alone[lanes.bounce_stop])
        nearest = self.by_post.min(axis=1)
        # Where a helper can be of use, the most promising first.
        self.posts = nearest.argsort(kind="stable")[: np.count_nonzero(nearest < FAR)]
        self._table: Bytes = np.minimum(lanes.approach(self.by_post), self.alone).ravel()

    def measure(self, tiles: Words, stops: Words) -> tuple[Bytes, Bytes]:
        """The bounds of states, given by robot, and of their successors, given by robot and direction."""
        runner, helpers = tiles[0], tiles[1:] << 8
        by_helper = _look_up(self._table, helpers | runner)
        after = np.empty(stops.shape, np.uint8)
        _look_up(self._table, helpers[:, None] | stops[0]).min(axis=0, out=after[0])
        unmoved = np.minimum(*by_helper.take(_OTHER_HELPERS, axis=0))
        np.minimum(_look_up(self._table, stops[1:] << 8 | runner), unmoved[:, None], out=after[1:])
        return by_helper.min(axis=0), after


class DeepBound(Bound):
    """Asks the same of the helper: it too reaches its post by walls alone, or after one last bounce.

    That bounce is off the runner, which still fits the table of pairs, or off a second helper, which needs a
    table of three robots. This costs tens of milliseconds and saves most of a long search. Posts beyond the
    most promising keep the plain bound.
    """

    def __init__(self, lanes: Lanes, plain: Bound) -> None:
        posts = plain.posts[:MAX_POSTS]
        rest = plain.by_post.copy()
        rest[posts] = FAR

        walks = np.full((TILES, TILES), FAR, np.uint8)
        relays = np.empty((len(posts), TILES * TILES), np.uint8)
        for relay, post in zip(relays, posts.tolist(), strict=True):
            to_post = lanes.moves_by_walls(post)
            np.minimum(walks, to_post[:, None] + plain.by_post[post], out=walks)
            by_pair = lanes.approach(lanes.bounce(to_post[lanes.bounce_stop]))
            relay[:] = np.minimum(by_pair, by_pair.T.copy()).ravel()
        off_runner = lanes.approach(lanes.bounce(walks[lanes.bounce_stop, lanes.bounce_blocker])).T
        self._table = np.minimum(
            np.minimum(lanes.approach(rest), plain.alone), np.minimum(walks, off_runner)
        ).ravel()

        # Tiles from which the runner is equally far from every post share a page of the table.
        distances, page_of = np.unique(plain.by_post[posts].T, axis=0, return_inverse=True)
        self._page: Words = (page_of.ravel() << 16).astype(np.uint32)
        # Many pages differ only by a constant, so each shape is worked out once.
        nearest = distances.min(axis=1, initial=FAR, keepdims=True)
        shapes, shape_of = np.unique(distances - nearest, axis=0, return_inverse=True)
        by_shape = np.array([(relays + shape[:, None]).min(axis=0, initial=FAR) for shape in shapes])
        pages = by_shape[shape_of.ravel()]
        pages += nearest
        self._relays: Bytes = pages.ravel()

    def measure(self, tiles: Words, stops: Words) -> tuple[Bytes, Bytes]:
        now, after = super().measure(tiles, stops)
        page = self._page.take(tiles[0])
        others = tiles[1:].take(_OTHER_HELPERS, axis=0)
        pairs = others[0] << 8 | others[1]
        unmoved = _look_up(self._relays, page | pairs)
        ran = _look_up(self._relays, self._page.take(stops[0]) | pairs[:, None]).min(axis=0)
        moved = np.minimum(*_look_up(self._relays, (page | others << 8)[:, :, None] | stops[1:]))
        np.minimum(after[0], ran, out=after[0])
        np.minimum(after[1:], np.minimum(moved, unmoved[:, None]), out=after[1:])
        return np.minimum(now, unmoved.min(axis=0)), after

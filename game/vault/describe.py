"""The `loadLevel` message: all that a peer needs to show a level in play."""

from typing import cast

from game.vault import messages as m
from game.vault.casting import Casting
from game.vault.library import Index
from game.vault.rules import keys_left, relics_found, spot_of
from game.vault.run import Run
from game.vault.scene import snapshot, things_now, tiles_now


def describe(run: Run, casting: Casting, index: Index, cause: m.Cause, player: int | None) -> m.LoadLevel:
    level, position, saved = run.level, run.position, run.saved
    entry = index.entries.get(saved.map)
    return m.LoadLevel(
        map=saved.map,
        blocks=cast("list[list[int]]", tiles_now(level, position)),
        objects=[m.Placed(*spot, thing) for spot, thing in things_now(level, position).items()],
        players=[
            m.Hero(
                *spot_of(level, position, role),
                role,
                casting.holder(role),
                cast("m.Way", position.facing[role].word),
            )
            for role in level.cast
        ],
        wiring=[m.Placed(*spot, number) for spot, number in level.links],
        relics=relics_found(level, position),
        keys_left=keys_left(level, position),
        cause=cause,
        player=player,
        moves=saved.moves,
        undos=len(run.history),
        won=saved.won,
        stuck=saved.stuck,
        last=index.after(saved.pack, saved.map) is None,
        fingerprint=run.fingerprint,
        pack=saved.pack,
        number=entry.number if entry else 1,
        total=len(index.packs[entry.pack]) if entry else 1,
        level=saved.level,
        position=snapshot(level, position),
    )

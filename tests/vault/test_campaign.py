"""The shipped levels keep the promises that make them a campaign."""

import time
from collections import Counter
from dataclasses import replace
from itertools import groupby

import pytest

from game.folders import SHIPPED_LEVELS
from game.vault.files.load import load_level, open_levels
from game.vault.level import Role, Thing, Tile
from game.vault.rules import Event
from game.vault.solver.solve import Verdict, solve
from game.vault.steps import check_solution, format_steps, replay

# In a checkout the editor saves beside these, and a player's own packs promise nothing.
*CHAPTERS, SOLO = (sorted(pack.glob("*.level")) for pack in sorted(SHIPPED_LEVELS.glob("[1-4]-*/")))
CAMPAIGN = [path for chapter in CHAPTERS for path in chapter]
SHIPPED = CAMPAIGN + SOLO
TEACHING = CAMPAIGN[:8]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def solved(level, **options):
    """With so much CPU time that the verdict never depends on the machine."""
    return solve(level, seconds=120, clock=time.process_time, **options)


def stored_steps(level):
    return check_solution(level, level.solution)


def test_there_are_three_chapters_for_four_heroes_and_a_pack_for_the_porter():
    assert [len(chapter) for chapter in CHAPTERS] == [10, 10, 10]
    assert {len(load_level(path).cast) for path in CAMPAIGN} == {4}
    assert [load_level(path).cast for path in SOLO] == [(Role.PORTER,)] * 12


def test_no_two_levels_share_a_title_or_a_map():
    levels = [load_level(path) for path in SHIPPED]
    assert len({level.title for level in levels}) == len({level.tiles for level in levels}) == len(levels)


@each(SHIPPED)
def test_a_level_reads_cleanly_and_fits_the_window(path):
    (source,) = open_levels(path)
    reading = source.read(replay=True)
    assert not reading.problems and not reading.warnings
    level = reading.level
    assert level.hint and level.min_players == 1
    assert level.width <= 17 and level.height <= 11


@each(SHIPPED)
def test_the_stored_solution_and_the_solvers_both_win(path):
    level = load_level(path)
    assert stored_steps(level)
    result = solved(level)
    assert result.verdict is Verdict.SOLVABLE
    assert check_solution(level, format_steps(level, result.steps))


@each(CAMPAIGN)
def test_a_level_cannot_be_won_without_any_one_heros_powers(path):
    level = load_level(path)
    verdicts = {role: solved(level, without_powers=[role]).verdict for role in level.cast}
    assert verdicts == dict.fromkeys(level.cast, Verdict.UNSOLVABLE)


@each(SHIPPED)
def test_a_level_cannot_be_won_without_any_one_of_its_relics(path):
    level = load_level(path)
    for relic in level.things:
        if relic[1].relic_of is not None:
            without = replace(level, things=tuple(thing for thing in level.things if thing != relic))
            assert solved(without).verdict is Verdict.UNSOLVABLE, relic


@each(CAMPAIGN)
def test_the_heroes_take_turns_and_share_the_work(path):
    level = load_level(path)
    movers = [step.role for step in stored_steps(level)]
    turns = [role for role, _ in groupby(movers)]
    shares = Counter(movers)
    assert len(turns) >= (5 if path in TEACHING else 9)
    assert min(shares[role] for role in level.cast) >= len(movers) * 0.08


def test_the_teaching_levels_show_everything():
    levels = [load_level(path) for path in TEACHING]
    events = {
        event
        for level in levels
        for outcome in replay(level, stored_steps(level))
        for event in outcome.events
    }
    assert {role for level in levels for role in level.cast} == set(Role)
    assert events >= set(Event) - {Event.BUMP, Event.REFUSED}
    assert {thing for level in levels for _, thing in level.things} == set(Thing) - {
        Thing.NOTHING,
        Thing.BEACON,
    }
    drawn = {tile for level in levels for row in level.tiles for tile in row}
    assert drawn >= {tile for tile in Tile if tile <= Tile.VOID} - {Tile.LILY}


def test_the_first_level_is_short():
    assert len(stored_steps(load_level(CAMPAIGN[0]))) <= 60

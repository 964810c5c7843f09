import pygame
import pytest

from game.ui import actions
from game.ui.box import STAGE
from game.vault.level import Role
from game.vault.rules import start
from game.vault.steps import check_solution, format_steps, parse_steps
from game.vault.view import help
from game.vault.view.practice import Demonstration, Playtest
from game.vault.view.steering import plan_click
from tests.vault.sketch import sketch
from tests.vault.view.support import Easel


def press(easel, test, *keys):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            event = pygame.event.Event(kind, scancode=actions.SCANCODES[key], key=0, mod=0, unicode="")
            easel.ui.inputs.feed(event)
            easel.frame(lambda ui: test.draw(ui, STAGE))


def test_a_won_playtest_gives_a_solution_without_what_was_undone():
    level = sketch("@$. |  % |K #>")
    easel, test = Easel((320, 180)), Playtest(level)
    press(easel, test, "right", "right", "backspace", "tab", "right", "up", "right", "space")
    press(easel, test, "right", "right", "down", "1", "down", "right", "right", "down")
    assert test.won
    solution = format_steps(level, test.steps)
    assert solution == "P:R K:rurxrrd P:drrd"
    assert check_solution(level, solution) == test.steps


@pytest.mark.parametrize("text", [help.GOAL, help.MACHINES])
def test_the_examples_in_the_help_play_themselves_to_a_win(text):
    level = help.example(text)
    easel, demonstration = Easel((320, 180)), Demonstration(level, parse_steps(level, level.solution))
    while not demonstration.finished:
        easel.frame(lambda ui: demonstration.draw(ui, STAGE), 0.5)
    assert demonstration.field.won


@pytest.mark.parametrize(
    ("picture", "role", "spot", "steps"),
    [
        ("@ #|  >", Role.PORTER, (1, 0), "r"),
        ("K  %>", Role.KNIGHT, (3, 0), "rrrx"),
        ("@$ >", Role.PORTER, (1, 0), "r"),
        ("@  $ >", Role.PORTER, (3, 0), "rr"),
        ("@ ?>", Role.PORTER, (2, 0), "rr"),
        ("@# >", Role.PORTER, (3, 0), ""),
        ("T >", Role.TINKER, (0, 0), "x"),
    ],
)
def test_a_click_walks_and_then_does_what_was_meant(picture, role, spot, steps):
    level = sketch(picture)
    assert plan_click(level, start(level), role, spot) == parse_steps(level, steps)

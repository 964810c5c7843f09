"""Vault's how-to-play pages. The small levels in them play themselves, on the real rules."""

from functools import partial

from game.app.contract import HelpPage
from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from game.vault.files.document import read_document
from game.vault.level import Level, Role, Thing, Tile
from game.vault.steps import parse_steps
from game.vault.view import controls
from game.vault.view.board.markers import Tag
from game.vault.view.board.miniatures import draw_swatch
from game.vault.view.board.playfield import Playfield
from game.vault.view.cards import draw_hero_name, draw_portrait
from game.vault.view.heroes import HEROES, relic_sprite
from game.vault.view.legend import LEGEND
from game.vault.view.practice import Demonstration

GOAL = """
solution: P:rRR K:rxrrrd P:lddrrd
#######
#@ $ .#
#   ###
#K % k#
#####>#
#######
"""
MACHINES = """
a: plate 1
A: door 1
solution: P:RR T:rrrrruxdllldd P:dddd
########
#@$ a#/#
#   ## #
#T  A  #
###[####
###>####
########
"""
_REST_SECONDS = 2


def example(text: str) -> Level:
    level = read_document(text).reading.level
    assert level is not None
    return level


def _draw_example(text: str, ui: Ui, box: Box) -> None:
    def begin() -> Demonstration:
        level = example(text)
        demonstration = Demonstration(level, parse_steps(level, level.solution))
        demonstration.field.silent, demonstration.speed = True, 0.55
        return demonstration

    showing = ui.remember(("vault example", text), lambda: [begin()])
    showing[0].paused = ui.reduced_motion
    showing[0].draw(ui, box.inset(16))
    if showing[0].finished and ui.progress(ui.appeared(showing[0]) + _REST_SECONDS, 0) >= 1:
        showing[0] = begin()
        ui.wake()


def _draw_heroes(relics: bool, ui: Ui, box: Box) -> None:
    for role, row in zip(Role, box.inset(22, 14).rows(len(Role), 8), strict=True):
        portrait, words = row.cut_left(row.h, 14)
        draw_portrait(ui, role, portrait)
        name, power = words.inset(0, 4).cut_top(28)
        draw_hero_name(ui, role, name, 21, False)
        ui.text(HEROES[role].relic_power if relics else HEROES[role].power, power, theme.BODY, theme.HAZE)
        end = row.cut_right(row.h)[0]
        if relics:
            ui.sprite(relic_sprite(role), end.centred(end.w * 1.3))
        else:
            draw_swatch(ui, _HANDLED[role], end.inset(5))


_HANDLED: dict[Role, Tile | Thing] = {
    Role.PORTER: Thing.CRATE,
    Role.GHOST: Tile.GHOST_WALL,
    Role.TINKER: Tile.SWITCH,
    Role.KNIGHT: Thing.ROCK,
    Role.SCOUT: Tile.LADDER,
}


def _draw_legend(ui: Ui, box: Box) -> None:
    cells = [cell for row in box.inset(12, 22).rows(3) for cell in row.columns(5)]
    for entry, cell in zip(LEGEND, cells, strict=True):
        caption, picture = cell.cut_bottom(32)
        draw_swatch(ui, entry.what, picture.centred(62).moved(0, 4))
        ui.text(entry.name, caption, theme.CAPTION, theme.CREAM, "centre")


def _draw_pointing(ui: Ui, box: Box) -> None:
    field = ui.remember("vault pointing", lambda: Playfield(example(GOAL)))
    field.trail, field.targets = [(2, 3)], [(3, 3)]
    field.markers.landmark = 3, 3
    field.markers.ping(ui.now - 1, 0, 1, (5, 1))
    field.draw(ui, box.inset(16), {Role.KNIGHT: Tag("", True)}, "vault/example")


def _draw_seats(ui: Ui, box: Box) -> None:
    for index, (keys, row) in enumerate(zip(controls.KEY_SETS, box.inset(20, 14).rows(4, 6), strict=True)):
        ui.avatar(index, (row.x + 24, row.cy), 48)
        moves, others = row.cut_left(62)[1].rows(2)
        for hints, line in (
            ([(keys.moves, "Move")], moves),
            ([(keys.act, "Act"), (keys.switch, "Switch")], others),
        ):
            x = line.x
            for each, meaning in hints:
                for action in keys.shown_moves if isinstance(each, tuple) else [each]:
                    x += ui.keycap(ui.key_label(action, False), (x, line.cy), "left") + 3
                x += ui.text(meaning, (x + 5, line.y, 100, line.h), theme.CAPTION, theme.HAZE) + 22


PAGES = (
    HelpPage(
        "Win together",
        "Put a crate on every pad, collect every key to open the exit, and bring every hero to it. "
        "A level may ask for only some of these.\n\n"
        "Nobody dies and nothing needs quick fingers. Undo takes back the team’s last change to the world.",
        partial(_draw_example, GOAL),
    ),
    HelpPage(
        "Five heroes",
        "Each hero can do one thing that the others cannot. To throw a switch or smash a rock, face it and "
        "act. The other powers work as you walk.\n\n"
        "You can switch to any hero that nobody steers, so one person can play every level.",
        partial(_draw_heroes, False),
    ),
    HelpPage(
        "Relics",
        "When anyone picks up a hero’s relic, that hero gains a second power for the rest of the level.\n\n"
        "The Ghost’s lily pads carry everyone. Away from a switch, the Tinker’s action drops a beacon, "
        "and the next one jumps back to it.",
        partial(_draw_heroes, True),
    ),
    HelpPage(
        "Doors and gates",
        "A plate holds its doors open while a hero or a crate is on it. They share a mark, and a wire runs "
        "between them.\n\nEvery switch swaps the triangle gates and the circle gates. Nothing ever "
        "shuts on a hero or a crate.",
        partial(_draw_example, MACHINES),
    ),
    HelpPage(
        "What is in the way",
        "A crate pushed into a pit fills it for good. Crates cannot be pulled, so mind the corners.\n\n"
        "Stairs with the same mark lead to each other. Guards only block. Walk into anything, and your hero "
        "says what it would take to pass.",
        _draw_legend,
    ),
    HelpPage(
        "Clicks and hints",
        "Click a tile to walk there, a rock or a switch to deal with it, and a free hero to take them. Right "
        "click to show the others a tile.\n\nStuck? A hint shows everyone who should do what next.",
        _draw_pointing,
    ),
    HelpPage(
        "Four at one window",
        "Choose “Add player” in the list of players. Each person gets their own keys, or a gamepad, "
        "and friends at other computers can still join.\n\n"
        "The mouse and the digits belong to the first player.",
        _draw_seats,
    ),
)

"""Pieces that several of Vault's screens show: a hero's portrait, and a level's thumbnail and record."""

from pygame import Surface

from game.ui import theme
from game.ui.box import Box
from game.ui.ui import Ui
from game.vault.level import Role
from game.vault.messages import Card
from game.vault.view.board.art import BACKDROP
from game.vault.view.board.miniatures import thumbnail
from game.vault.view.heroes import HEROES
from game.vault.view.received import drawable


def counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def level_title(title: str) -> str:
    """Many collections only number their levels."""
    return f"Level {title}" if title.isdecimal() else title


def draw_portrait(ui: Ui, role: Role, box: Box) -> None:
    look = HEROES[role]

    def draw(area: Box) -> None:
        ui.rect(area, look.colour, area.w * 0.17)
        ui.circle(area.centre, area.w * 0.39, theme.mix(look.colour, theme.WHITE, 0.3))
        ui.sprite(look.sprite, area.centred(area.w * 1.18).moved(0, area.w * 0.06))

    ui.layer(("portrait", role), box, draw)


def draw_hero_name(ui: Ui, role: Role, box: Box, size: float, on_paper: bool) -> None:
    look = HEROES[role]
    mark, name = box.cut_left(size * 0.8, 7)
    ui.sprite(look.mark, mark.centred(mark.w), theme.INK if on_paper else look.colour)
    ui.text(role.label, name, theme.display(size), theme.INK if on_paper else theme.CREAM)


def draw_level(ui: Ui, card: Card | None, box: Box) -> None:
    """A thumbnail on its backdrop."""
    ui.rect(box, BACKDROP, 12)
    if card is None or card.level is None:
        return
    key = ("thumbnail", card.fingerprint, box.w, box.h)
    picture: Surface | None = ui.cache.get(key)
    if picture is None:
        try:
            picture = thumbnail(ui, drawable(card.level), box.inset(6))
        except ValueError:
            return
        ui.cache.put(key, picture)
    ui.image(picture, box.centre)


def draw_tick(ui: Ui, centre: tuple[float, float], radius: float = 14) -> None:
    ui.circle(centre, radius, theme.MINT, theme.INK)
    ui.icon("check", centre, radius * 1.25, theme.INK)

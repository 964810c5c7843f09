"""How each hero is shown and described."""

from typing import NamedTuple

from game.ui import theme
from game.vault.level import Role


class HeroLook(NamedTuple):
    sprite: str
    colour: str
    mark: str
    power: str
    relic_power: str


HEROES = {
    Role.PORTER: HeroLook("hero-porter", theme.CORAL, "tile-mark-square", "Pushes crates", "Leaps one pit"),
    Role.GHOST: HeroLook("hero-ghost", theme.LILAC, "tile-mark-moon", "Passes ghost walls", "Lays lily pads"),
    Role.TINKER: HeroLook(
        "hero-tinker", theme.MINT, "tile-mark-hexagon", "Throws switches", "Jumps to a beacon"
    ),
    Role.KNIGHT: HeroLook(
        "hero-knight", theme.SKY, "tile-mark-shield", "Smashes cracked rock", "Defeats guards"
    ),
    Role.SCOUT: HeroLook(
        "hero-scout", theme.GOLD, "tile-mark-triangle", "Climbs ladders", "Slips past guards"
    ),
}
RELIC_NEWS = {
    Role.PORTER: "The Porter can now leap one pit: walk at it.",
    Role.GHOST: "The Ghost can now lay lily pads: face water and act.",
    Role.TINKER: "The Tinker can now act to drop a beacon, and again to jump back to it.",
    Role.KNIGHT: "The Knight can now defeat guards: face one and act.",
    Role.SCOUT: "The Scout can now slip past guards.",
}


def relic_sprite(role: Role) -> str:
    return f"tile-relic-{role.name.lower()}"

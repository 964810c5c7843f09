"""What the palette offers, and a line on what each does."""

from typing import NamedTuple

from game.vault.editor.edits import Item
from game.vault.level import Role, Thing, Tile
from game.vault.view.heroes import HEROES


class Offer(NamedTuple):
    item: Item
    label: str
    about: str


def _hero(role: Role) -> Offer:
    look = HEROES[role]
    return Offer(role, role.label, f"{look.power}. With the relic: {look.relic_power.lower()}.")


GROUPS = {
    "Ground": (
        Offer(Tile.FLOOR, "Floor", "Plain ground. It clears whatever was there."),
        Offer(Tile.WALL, "Wall", "Nobody passes."),
        Offer(Tile.WATER, "Water", "With the relic, the Ghost lays lily pads on it."),
        Offer(Tile.PIT, "Pit", "A crate fills it. With the relic, the Porter leaps one."),
        Offer(Tile.GHOST_WALL, "Ghost wall", "Only the Ghost passes."),
        Offer(Tile.LILY, "Lily", "Any hero crosses it, but no crate."),
        Offer(Tile.LADDER, "Ladder", "Only the Scout climbs it."),
        Offer(Tile.VOID, "Void", "The dark around a level that is not a rectangle."),
    ),
    "Machines": (
        Offer(Tile.SWITCH, "Switch", "The Tinker throws it, which swaps all the gates."),
        Offer(Tile.GATE_A, "Gate A", "Shut until a switch is thrown."),
        Offer(Tile.GATE_B, "Gate B", "Open until a switch is thrown."),
        Offer(Tile.STAIRS, "Stairs", "Place two: each leads to the other."),
        Offer(Tile.PLATE, "Plate", "A hero or a crate on it holds its doors open."),
        Offer(Tile.DOOR, "Door", "Open while a plate on its wire is pressed."),
        Offer(Thing.CRATE, "Crate", "The Porter pushes it onto pads and plates, or into pits."),
        Offer(Thing.ROCK, "Rock", "The Knight smashes it."),
    ),
    "Goals and guards": (
        Offer(Tile.EXIT, "Exit", "Every hero must end on an exit."),
        Offer(Thing.KEY, "Key", "The exit opens once every key is found."),
        Offer(Tile.PAD, "Pad", "Every pad must end with a crate on it."),
        Offer(Thing.PORTER_RELIC, "Relic", "Gives one hero a second power."),
        Offer(Thing.GUARD, "Guard", "With their relics, the Knight defeats it and the Scout slips past."),
    ),
    "Heroes": tuple(map(_hero, Role)),
}
OFFERS = tuple(offer for group in GROUPS.values() for offer in group)


def relic_owner(item: Item) -> Role | None:
    return item.relic_of if isinstance(item, Thing) else None


def offer_of(item: Item) -> Offer:
    """The five relics share one."""
    kind = item if relic_owner(item) is None else Thing.PORTER_RELIC
    return next(offer for offer in OFFERS if offer.item is kind)


def label_of(item: Item) -> str:
    owner = relic_owner(item)
    return offer_of(item).label if owner is None else f"{owner.label}’s relic"

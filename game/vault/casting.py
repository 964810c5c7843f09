"""Who steers which hero, as people choose, come, go and take turns."""

from collections.abc import Sequence

from msgspec import field

from game.vault.level import Role
from net.messages import Record, Refusal


class Casting(Record):
    roles: dict[int, Role] = field(default_factory=dict)
    # Whoever has lost their link keeps a claim. Others may borrow the hero until then.
    claims: dict[int, Role] = field(default_factory=dict)
    # The hero that each player left to borrow one.
    former: dict[int, Role] = field(default_factory=dict)
    watching: list[int] = field(default_factory=list)
    # The level at which each began their present run of playing, or of waiting for a hero.
    since: dict[int, int] = field(default_factory=dict)

    def holder(self, role: Role) -> int | None:
        return next((player for player, held in self.roles.items() if held == role), None)

    def choose(self, player: int, role: Role | None) -> None:
        """None is to watch."""
        if role is not None and self.holder(role) not in (None, player):
            raise Refusal("dupRole", f"Someone else has the {role.label}.")
        before = self.roles.pop(player, None)
        self.watching = [other for other in self.watching if other != player]
        if role is None:
            self.watching.append(player)
            return
        self.roles[player] = role
        if before is not None and before not in self.claims.values():
            self.former[player] = before

    def offer(self, player: int, cast: Sequence[Role]) -> None:
        """Gives a hero that nobody holds or claims, if there is one."""
        taken = {*self.roles.values(), *self.claims.values()}
        free = [role for role in cast if role not in taken]
        if free and player not in self.roles and player not in self.watching:
            self.roles[player] = self.former[player] if self.former.get(player) in free else free[0]

    def drop(self, player: int) -> None:
        role = self.roles.pop(player, None)
        if role in self.claims.values():
            role = self.former.get(player)
        if role is not None and role not in self.claims.values() and self.holder(role) is None:
            self.claims[player] = role

    def take_back(self, player: int, cast: Sequence[Role] | None) -> None:
        """`cast` is None in a lobby, where nobody is given a hero unasked."""
        role = self.claims.pop(player, None)
        if role is not None and (cast is None or role in cast):
            borrower = self.holder(role)
            self.roles[player] = role
            if borrower is None:
                return
            del self.roles[borrower]
            player = borrower
        self.offer(player, cast or ())

    def forget(self, player: int) -> None:
        for table in (self.roles, self.claims, self.former, self.since):
            table.pop(player, None)
        self.watching = [other for other in self.watching if other != player]

    def starters(self, present: Sequence[int], cast: Sequence[Role]) -> list[int]:
        """Those who chose one of the level's heroes, then those who chose another, then the rest."""
        willing = [player for player in present if player not in self.watching]
        willing.sort(key=lambda player: (self.roles.get(player) not in cast, player not in self.roles))
        return willing[: len(cast)]

    def next_in_turn(self, present: Sequence[int], count: int) -> list[int]:
        """Those who have waited longest come in for those who have played longest."""

        def turn(player: int) -> tuple[bool, int]:
            since = self.since.get(player, 0)
            return (True, -since) if player in self.roles else (False, since)

        return sorted((player for player in present if player not in self.watching), key=turn)[:count]

    def deal(self, players: Sequence[int], cast: Sequence[Role], level_count: int) -> None:
        """These players keep their heroes where the level has them, and get free ones where not."""
        for player in self.roles.keys() ^ set(players):
            self.since[player] = level_count
        self.roles = {
            player: role for player, role in self.roles.items() if player in players and role in cast
        }
        self.claims = {player: role for player, role in self.claims.items() if role in cast}
        for player in players:
            self.offer(player, cast)
            if player not in self.roles:
                self.roles[player] = next(role for role in cast if self.holder(role) is None)

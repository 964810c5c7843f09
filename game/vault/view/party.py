"""The people in the room as Vault sees them: who steers whom, and who at this window may decide."""

from typing import TYPE_CHECKING

from game.vault.level import Role
from game.vault.messages import Cast
from net.messages import Message

if TYPE_CHECKING:
    from game.app.session import Session


class Party:
    def __init__(self, session: "Session") -> None:
        self.session = session
        self.roles: dict[int, Role] = {}
        self.watching: list[int] = []  # by choice

    def hear(self, cast: Cast) -> None:
        self.roles = {steering.player_id: steering.role_id for steering in cast.roles}
        self.watching = cast.watching

    def steerer(self, role: Role) -> int | None:
        return next((player for player, held in self.roles.items() if held == role), None)

    @property
    def watchers(self) -> list[int]:
        members = self.session.room.members.values()
        return [member.id for member in members if member.online and member.id not in self.roles]

    @property
    def owner_name(self) -> str:
        return self.session.member(self.session.room.owner).name

    @property
    def owns(self) -> bool:
        return self.session.room.owner in self.session.local

    def unless_owner(self, deed: str) -> str:
        """Why nobody at this window may do this, or nothing."""
        return "" if self.owns else f"Only {self.owner_name}, who owns the room, can {deed}."

    def command(self, request: Message) -> None:
        """Sends in the owner's name if they are at this window."""
        self.session.send(request, self.session.room.owner if self.owns else None)

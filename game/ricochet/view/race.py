"""What the window knows of the match, from the host's messages."""

from game.ricochet import messages
from game.ricochet.rules import Puzzle
from net.messages import Message, RawMessage, Reader
from net.mirror import RoomMirror

_reader = Reader(messages.EVENTS)


class Race:
    def __init__(self, room: RoomMirror) -> None:
        self._room = room
        self.preview: messages.Preview | None = None
        self.recap: list[messages.Outcome] = []
        self.board: messages.Board | None = None
        self.puzzle: Puzzle | None = None
        self.result: messages.Result | None = None
        self.done: list[int] = []
        self.deadline: float | None = None
        self._claims: dict[int, int] = {}

    def hear(self, raw: RawMessage, now: float) -> Message | None:
        """Returns the message if it is one of Ricochet's."""
        if raw["type"] == "phase":
            self._count_down(self._room.time_left, now)
        elif raw["type"] == "start":
            self.board = self.puzzle = self.result = None
            self._claims, self.done, self.recap = {}, [], []
        match event := _reader.read(raw):
            case messages.Preview():
                self.preview = event
            case messages.Recap():
                self.recap = event.rounds
            case messages.Board():
                self.board, self.puzzle, self.result = event, event.puzzle(), None
                self._claims, self.done = {}, []
                self._count_down(event.time_left, now)
            case messages.Announced():
                self._claims.pop(event.id, None)
                self._claims[event.id] = event.length
            case messages.Done():
                self.done = event.ids
            case messages.Result():
                self.result, self.done = event, []
        return event

    def _count_down(self, seconds: float | None, now: float) -> None:
        self.deadline = None if seconds is None else now + seconds

    @property
    def practice(self) -> bool:
        return bool(self._room.settings.options.get("practice"))

    @property
    def ranking(self) -> dict[int, int]:
        """Each announcer's length, the best first. The earlier of two equals is the better."""
        present = (claim for claim in self._claims.items() if claim[0] in self._room.members)
        return dict(sorted(present, key=lambda claim: claim[1]))

    @property
    def leader(self) -> tuple[int, int] | None:
        return next(iter(self.ranking.items()), None)

    def awaited(self) -> list[int]:
        """The people who have yet to say that they are done."""
        members = (self._room.members[player] for player in self._room.players)
        return [each.id for each in members if each.online and not each.bot and each.id not in self.done]


def short_name(name: str) -> str:
    return name if len(name) <= 20 else name[:19] + "…"


def moves_text(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"

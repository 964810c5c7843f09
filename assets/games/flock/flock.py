"""Sheep and Wolves: write the word that everyone else will, then join the flock or hunt it."""

from msgspec import Struct

from net.pages.match import Draft, PagedMatch
from net.settings import Option, seconds

TOPICS = (
    "A yellow fruit, A farm animal, A pizza topping, A planet, Something in a pencil case, A board game, "
    "A noisy instrument, Something sticky, A breakfast drink, A garden flower, A winter sport, A sea "
    "creature, Something with wheels, A room in a house, An ice cream flavour, A fairy tale, A kitchen "
    "tool, A big cat, Something you lose, A kind of hat, A green vegetable, A dance, Something at the "
    "beach, A scary insect"
)


class Move(Struct):
    word: str
    role: str = ""  # "sheep" or "wolf"
    stake: int = 0  # 0 until the move is complete, and 2 under a full moon


class State(Struct):
    """All that the game remembers. The host saves it, so a game outlives a crash."""

    topics: list[str] = []
    moves: dict[int, Move] = {}
    howled: set[int] = set()


class Flock(PagedMatch[State]):
    title = "Sheep and Wolves"
    description = "Think alike, or hunt"
    min_players = 3
    options = (
        Option("think", "Time to think", 45.0, choices=seconds(20, 30, 45, 60, 90)),
        Option("reveal", "Time for the reveal", 8.0, choices=seconds(5, 8, 12, 20)),
    )

    def start(self) -> None:
        self.state = State(topics=TOPICS.split(", "))
        self.table.random.shuffle(self.state.topics)
        self.next_round()

    def next_round(self) -> None:
        if self.table.duration_reached or self.table.round == len(self.state.topics):
            self.table.finish()
        else:
            self.state.moves = {}
            self.table.begin_round()
            self.table.enter("think", float(self.table.options["think"]))

    def draw(self, player: int, page: Draft) -> None:
        if not self.table.playing:
            return
        page.set("topic", text=self.state.topics[self.table.round - 1])
        page.set("scores", items=self.standings())
        if self.table.phase == "reveal":
            page.show("results", items=[self.result(other) for other in self.finished()])
            return
        move = self.state.moves.get(player)
        if player not in self.online or (move and move.stake):
            page.show("wait", text=f"Waiting for the others… {len(self.finished())} ready so far")
        else:
            page.show("write" if not move else "moon" if move.role else "roles")
        page.set("screen", secret=f"round {self.table.round}", done=bool(move and move.stake))

    def entered(self, player: int, entry: str, text: str) -> None:
        self.state.moves[player] = Move(text.casefold())

    def pressed(self, player: int, button: str) -> None:
        self.state.moves[player].role = button
        if button == "sheep" or player in self.state.howled:
            self.commit(player, 1)

    def chose(self, player: int, popup: str, choice: str) -> None:
        if choice == "howl":
            self.state.howled.add(player)
        self.commit(player, 2 if choice == "howl" else 1)

    def commit(self, player: int, stake: int) -> None:
        self.state.moves[player].stake = stake
        if set(self.online) <= set(self.finished()):
            self.timer("phase")

    def timer(self, name: str) -> None:
        if self.table.phase == "think":
            self.add_points({player: self.gain(player) for player in self.finished()})
            self.table.enter("reveal", float(self.table.options["reveal"]))
        else:
            self.next_round()

    def finished(self) -> list[int]:
        return [player for player in self.players() if self.state.moves.get(player, Move("")).stake]

    def gain(self, player: int) -> int:
        move = self.state.moves[player]
        alike = [other.role for other in self.state.moves.values() if other.stake and other.word == move.word]
        sheep, hunted = alike.count("sheep"), alike.count("wolf") == 1
        if move.role == "wolf":
            return 2 * sheep * move.stake if hunted else 0
        return 0 if hunted else sheep - 1

    def result(self, player: int) -> dict[str, object]:
        move, name = self.state.moves[player], self.table.members[player].name
        gain = f"+{self.gain(player)}"
        return {"key": player, "name": name, "word": move.word, "role": move.role, "gain": gain}

"""Plays Ricochet through its messages alone."""

from game.ricochet.rules import Board, Puzzle, tile_at
from game.ricochet.solver.search import solve

SETUP = [
    {
        "type": "settings",
        "duration": {"kind": "rounds", "count": 3},
        "options": {"difficulty": "easy", "search": 20, "improve": 2, "solution": 1},
    }
]


def puzzle_of(board):
    walls = Board(tuple(wall) for wall in board["walls"])
    return Puzzle(walls, tuple(map(tile_at, board["robots"])), board["robot"], tile_at(board["target"]))


class Autoplayer:
    def __init__(self, id, random):
        self.id = id
        self.random = random
        self.phase = "startLobby"
        self.round = 0
        self.scores = {}
        self._forget_round()

    def _forget_round(self):
        self.board = self.result = None
        self.claims = {}
        self.done = []
        self.sent = set()

    def hear(self, message):
        match message["type"]:
            case "phase":
                self.phase, self.round = message["phase"], message["round"]
                if self.phase in ("startLobby", "endLobby", "search"):
                    self._forget_round()
            case "board":
                self.board = {key: value for key, value in message.items() if key != "timeLeft"}
            case "solution":
                self.claims.pop(message["id"], None)
                self.claims[message["id"]] = message["length"]
            case "done":
                self.done = message["ids"]
            case "result":
                self.result, self.done = message, []
            case "scoreboard":
                self.scores = {line["id"]: line["score"] for line in message["scores"]}
            case "delPlayer":
                self.claims.pop(message["id"], None)
                self.scores.pop(message["id"], None)
                self.done = [player for player in self.done if player != message["id"]]

    def requests(self):
        if not self.board:
            return []
        if not self.result and self.id not in self.claims and "solution" not in self.sent:
            self.sent.add("solution")
            return [{"type": "solution", "moves": solve(puzzle_of(self.board)), "round": self.round}]
        wish = ("done", bool(self.result))
        if self.id not in self.done and wish not in self.sent and self.random.random() < 0.5:
            self.sent.add(wish)
            return [{"type": "done", "phase": self.phase}]
        return []

    def picture(self):
        return (
            self.phase,
            self.round,
            self.board,
            list(self.claims.items()),
            self.done,
            self.result,
            self.scores,
        )

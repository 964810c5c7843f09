"""Plays Jeu du 10 with random legal requests, from nothing but what one peer hears."""

from copy import deepcopy

from game.ten.cards import NAMES
from game.ten.mirror import TableMirror, reader

# Random play can lose points for ever, so the number of deals ends the game.
SETUP = [{"type": "settings", "duration": {"kind": "rounds", "count": 2}, "options": {"pace": 0}}]


class Autoplayer:
    def __init__(self, player, random):
        self.random = random
        self.table = TableMirror(player)
        self.phase = None

    def hear(self, message):
        if message["type"] == "phase":
            self.phase = message["phase"]
        elif event := reader.read(message):
            self.table.hear(event)

    def requests(self):
        table, deal = self.table, self.table.deal
        if self.phase not in ("bidding", "playing") or not table.my_turn:
            return []
        if deal.bidding:
            raised = max(deal.contract + 5, 50)
            return [{"type": "bid", "bid": self.random.choice([0, 0, raised if raised <= 100 else 0])}]
        return [{"type": "playcard", "card": NAMES[self.random.choice(deal.legal_cards(table.hand))]}]

    def picture(self):
        return deepcopy({"phase": self.phase, **vars(self.table)})

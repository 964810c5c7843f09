"""How strong the Jeu du 10 bots are, and whether the rules agree with a referee's record.

    python -m benchmarks.ten deals hard normal --count 1000 --think 10
    python -m benchmarks.ten matches hard normal --count 200 --think 10
    python -m benchmarks.ten replay FILE.jsonl

Every deal, or every match's run of deals, is played twice with the teams swapped, which cancels the luck
of the cards. Thinking is timed in CPU time, so a busy machine changes nothing.
"""

import argparse
import json
import math
import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import get_args

from tqdm import trange

from game.ten.bots.levels import choose
from game.ten.cards import BY_NAME, Card, named, shuffled_hands
from game.ten.rules import Deal, House, Pair, Sight, team_of
from net.match import BotLevel
from tests.ten.tables import make_move

Z95 = 1.96


class Teams:
    """Two levels at one table, with the time that the first takes over each answer."""

    def __init__(self, levels: Sequence[BotLevel], think_ms: float, seed: int) -> None:
        self._levels = levels
        self._seconds = think_ms / 1000
        self._random = Random(seed)
        self.answer_ms: list[float] = []

    def play_deal(self, dealt: list[list[Card]], first: int, side: int, totals: Pair) -> Deal:
        """The first level sits as team `side`."""
        hands, deal = [list(hand) for hand in dealt], Deal(turn=first)
        while not deal.over:
            ours = team_of(deal.turn) == side
            sight = Sight(hands[deal.turn], deal, totals, House())
            seed, began = self._random.getrandbits(32), time.thread_time()
            move = choose(self._levels[not ours], sight, seed, self._seconds, time.thread_time)
            if ours:
                self.answer_ms.append((time.thread_time() - began) * 1000)
            make_move(sight, move)
        return deal

    def deal_margin(self, seed: int, side: int) -> float:
        deal = self.play_deal(shuffled_hands(Random(seed)), seed % 4, side, (0, 0))
        totals = deal.settle((0, 0), House())
        return totals[side] - totals[1 - side]

    def play_match(self, seed: int, side: int) -> tuple[bool, float]:
        """Whether the first level won, and its margin a deal."""
        shuffler, totals, house = Random(seed), (0, 0), House()
        for number in count():
            deal = self.play_deal(shuffled_hands(shuffler), number % 4, side, totals)
            totals = deal.settle(totals, house)
            if (winner := house.winner(totals, deal.bidding_team)) is not None:
                break
        return winner == side, (totals[side] - totals[1 - side]) / (number + 1)


def wilson(wins: int, games: int) -> str:
    centre = (wins + Z95**2 / 2) / (games + Z95**2)
    error = Z95 * math.sqrt(wins * (games - wins) / games + Z95**2 / 4) / (games + Z95**2)
    return f"{wins} of {games}, {wins / games:.1%} ({centre - error:.1%} to {centre + error:.1%})"


def print_margin(pairs: Sequence[float]) -> None:
    error = Z95 * statistics.stdev(pairs) / math.sqrt(len(pairs))
    print(f"margin: {statistics.fmean(pairs):+.1f} ± {error:.1f} points a deal (95% intervals)")


def print_matches(pairs: Sequence[Sequence[tuple[bool, float]]]) -> None:
    """Each pair is the same run of deals, from both sides."""
    print("matches won:", wilson(sum(won for pair in pairs for won, _ in pair), 2 * len(pairs)))
    print_margin([statistics.fmean(margin for _, margin in pair) for pair in pairs])


def replay(path: Path) -> Iterator[bool]:
    """Whether each recorded deal comes to the recorded trick winners, points and totals."""
    house = House(partie=True)
    for line in path.read_text("utf-8").splitlines():
        totals = (0, 0)
        for record in json.loads(line)["deals"]:
            deal, hands = Deal(turn=record["firstBidder"]), [named(hand) for hand in record["hands"]]
            turns, winners = [], []
            for _, bid in record["bids"]:
                turns.append(deal.turn)
                if deal.bidding:
                    deal.bid(deal.checked_bid(bid, house))
            for seat, name in record["plays"]:
                turns.append(deal.turn)
                make_move(Sight(hands[seat], deal, totals, house), BY_NAME[name])
                if not deal.trick:
                    winners.append(deal.turn)
            totals = deal.settle(totals, house)
            in_turn = turns == [seat for seat, _ in record["bids"] + record["plays"]]
            expected = [record[key] for key in ("trickWinners", "points", "totals")]
            yield in_turn and [winners, list(deal.taken), list(totals)] == expected


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("replay").add_argument("file", type=Path)
    for name in ("deals", "matches"):
        command = commands.add_parser(name)
        command.add_argument("levels", nargs=2, choices=get_args(BotLevel))
        command.add_argument("--count", type=int, default=200, help="both sides of one count as two")
        command.add_argument("--think", type=float, default=10, metavar="MS")
        command.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.command == "replay":
        agreed = list(replay(args.file))
        print(f"{sum(agreed)} of {len(agreed)} deals agree")
        return 0 if all(agreed) else 1

    teams = Teams(args.levels, args.think, args.seed)
    seeds = trange(args.seed, args.seed + max(args.count // 2, 2), disable=None)
    print(" against ".join(args.levels))
    if args.command == "deals":
        print_margin([statistics.fmean(teams.deal_margin(seed, side) for side in (0, 1)) for seed in seeds])
    else:
        print_matches([[teams.play_match(seed, side) for side in (0, 1)] for seed in seeds])
    mean, p99 = statistics.fmean(teams.answer_ms), statistics.quantiles(teams.answer_ms, n=100)[-1]
    print(f"an answer: mean {mean:.1f} ms, p99 {p99:.1f} ms, longest {max(teams.answer_ms):.0f} ms")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())

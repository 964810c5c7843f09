import subprocess
import sys

import pytest

from game.folders import ROOT
from game.ten.bots.sampler import Sampler
from game.ten.onze import HOUSE, NAMES, Player, answers
from tests.ten.tables import positions

HAND = "hand SA SK SQ SJ ST S9 S5 HA DA D6"


def test_it_follows_a_match_and_keeps_the_score():
    player, totals = Player(Sampler(0, seed=1)), (0, 0)
    player.hear("player 2")
    for seed in range(3):
        told = 0
        for seen, hands in positions(seed):
            deal = seen.deal
            if not deal.bids:
                player.hear("hand " + " ".join(NAMES[card] for card in hands[2]))
            lines = [f"bid {seat} {bid}" for seat, bid in deal.bids]
            lines += [f"bid {deal.bidder} 50"] * deal.forced
            lines += [f"card {seat} {NAMES[card]}" for seat, card in deal.plays]
            assert not list(answers(lines[told:], player))
            told = len(lines)
            if deal.turn == 2 and deal.bidding:
                assert int(player.hear("bid ?")) in [0, *deal.legal_bids(HOUSE)]
            elif deal.turn == 2:
                assert NAMES.index(player.hear("card ?")) in deal.legal_cards(seen.hand)
        seat, card = deal.plays[-1]
        player.hear(f"card {seat} {NAMES[card]}")
        totals = deal.settle(totals, HOUSE)
        assert player.totals == totals
    player.hear("player 1")
    assert (player.seat, player.totals) == (1, (0, 0))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hand SA", "10 different"),
        ("card 0 X9", "not a card"),
        ("player 7", "not a seat"),
        ("hi", "not a command"),
        ("card ?", "bidding is not over"),
    ],
)
def test_a_line_that_it_cannot_follow_is_named(line, cause):
    with pytest.raises(ValueError, match=f"{line}.*{cause}"):
        list(answers(["player 0", HAND, line], Player(Sampler(0))))


def test_a_question_out_of_turn_is_refused():
    with pytest.raises(ValueError, match="not seat 0's turn"):
        list(answers(["player 0", HAND, "bid 0 50", "bid ?"], Player(Sampler(0))))


def test_plays_that_fit_no_deal_are_an_error_and_not_an_endless_search():
    # Three spades are out, yet nobody follows.
    bids = ["bid 0 50", "bid 1 0", "bid 2 0", "bid 3 0"]
    trick = ["card 0 SA", "card 1 C5", "card 2 C6", "card 3 C7"]
    with pytest.raises(ValueError, match="no deal fits"):
        list(answers(["player 0", HAND, *bids, *trick, "card ?"], Player(Sampler(0))))


def test_the_command_takes_a_forced_bid_and_leads():
    lines = ["player 3", HAND, "bid 0 0", "bid 1 0", "bid 2 0", "bid 3 50", "card ?", "end", "card ?"]
    command = [sys.executable, "main.py", "bot", "ten", "--think", "10"]
    done = subprocess.run(command, input="\r\n".join(lines), capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.strip() in HAND.split()[1:8]

import itertools
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.ten import Teams
from game.folders import ROOT
from game.ten.advice import suggestion
from game.ten.bots import worth
from game.ten.bots.guessing import Guesser, worth_by_trump
from game.ten.bots.levels import choose
from game.ten.bots.playout import mask_of, play_out, with_trumps_on_top
from game.ten.cards import BY_NAME, NAMES, whole_suit
from game.ten.rules import PASS, team_of
from tests.ten.tables import deal_after, positions, sight

LEVELS = ("easy", "normal", "hard")
OPENING = "♡A ♡6 ♡7 ♡8 "


def move(level, seen, seed=1):
    # On a clock that ticks a second at a time, the top bot thinks for one batch on any machine.
    return choose(level, seen, seed, 0.01, itertools.count().__next__)


@pytest.mark.parametrize("level", LEVELS)
def test_every_move_is_legal_and_can_be_explained(level):
    for seed in range(3):
        for seen, _ in positions(seed, "easy"):
            chosen, deal = move(level, seen), seen.deal
            assert chosen in (
                [PASS, *deal.legal_bids(seen.house)] if deal.bidding else deal.legal_cards(seen.hand)
            )
            assert suggestion(seen, chosen).why.endswith(".")


@pytest.mark.parametrize("level", LEVELS)
def test_a_great_hand_bids_and_leads_its_long_suit_and_a_poor_one_passes(level):
    great, poor = "♠A ♠K ♠Q ♠J ♠10 ♠9 ♠5 ♡A ♢A ♢6", "♠5 ♠6 ♠7 ♡5 ♡6 ♡7 ♢6 ♢7 ♣6 ♣7"
    assert move(level, sight(great, deal_after(bids=(60,)))) > 60
    assert move(level, sight(poor, deal_after(bids=(60,)))) == PASS
    assert NAMES[move(level, sight(great, deal_after()))][0] == "♠"


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_throws_points_away_or_lets_them_pass(level):
    for seed in range(3):
        losing = sight("♣6 ♣10 ♠5 ♠6 ♠7 ♠8 ♢5 ♢6 ♢7", deal_after(OPENING + "♣A ♣7 ♣8"))
        assert move(level, losing, seed) == BY_NAME["♣6"]
        winning = sight("♣6 ♣K ♠5 ♠6 ♠7 ♠8 ♢5 ♢6 ♢7", deal_after(OPENING + "♣Q ♣7 ♣10"))
        assert move(level, winning, seed) == BY_NAME["♣K"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_better_levels_give_points_to_the_partners_trick(level):
    seen = sight("♣6 ♣10 ♠5 ♠6 ♠7 ♠8 ♢5 ♢6 ♢7", deal_after(OPENING + "♣7 ♣K ♣8"))
    assert move(level, seen) == BY_NAME["♣10"]


def test_a_suggestion_hopes_for_nothing_that_the_partner_can_no_longer_do():
    hand = "♣5 ♣10 ♠5 ♠6 ♠7 ♠8 ♢5 ♢6 ♢7"
    second, third = (sight(hand, deal_after(OPENING + plays)) for plays in ("♣K", "♣7 ♣K"))
    assert "partner" in suggestion(second, BY_NAME["♣5"]).why
    assert "partner" not in suggestion(third, BY_NAME["♣5"]).why

    def lead_after(partners_cards):
        first, then = partners_cards.split()
        deal = deal_after(f"♡A ♡6 {first} ♡8 ♣A ♣6 {then} ♣7")
        return suggestion(sight("♣8 ♠5 ♠6 ♠7 ♠8 ♢5 ♢6 ♢7", deal), BY_NAME["♣8"]).why

    assert "may trump" in lead_after("♡7 ♢9")
    assert "may trump" not in lead_after("♢8 ♢9")


def test_the_top_bot_bids_for_the_match_score():
    # Far behind, with the opponents about to go out, a long shot is the best chance left.
    hand, deal = "♠A ♠K ♠Q ♠9 ♠8 ♠6 ♡A ♡K ♢A ♢6", deal_after(bids=())
    assert move("hard", sight(hand, deal, (0, 490), partie=True)) == 105
    assert 50 <= move("hard", sight(hand, deal, (490, 0), partie=True)) < 105


def test_guessed_hands_fit_all_that_has_been_seen():
    random = np.random.default_rng(1)
    for seed in range(4):
        for seen, hands in itertools.islice(positions(seed, "easy"), 0, None, 3):
            guesses = Guesser(seen, random).guess(20)
            assert (guesses[seen.seat] == mask_of(seen.hand)).all()
            assert (guesses.sum(axis=0) == mask_of(itertools.chain(*hands))).all()
            assert ([len(hand) for hand in hands] == np.bitwise_count(guesses).T).all()
            for seat, suit in seen.voids():
                assert not (guesses[seat] & mask_of(whole_suit(suit))).any()


def test_guessed_hands_fit_the_bids():
    seen = sight("♠5 ♠6 ♠7 ♡5 ♡6 ♡7 ♢6 ♢7 ♣6 ♣7", deal_after(bids=(0, 70)))
    passer, bidder, _, silent = (
        worth_by_trump(hands).max(axis=0).mean()
        for hands in Guesser(seen, np.random.default_rng(1)).guess(500)
    )
    assert passer + 3 < silent < bidder - 3


def test_the_array_code_agrees_with_the_rules():
    for seed in range(40):
        for seen, hands in positions(seed, "easy"):
            deal = seen.deal
            if not deal.bids:
                in_arrays = worth_by_trump(np.array([mask_of(seen.hand)]))[:, 0]
                assert in_arrays.tolist() == worth.worth_by_trump(seen.hand)
            if len(deal.plays) == 36:
                team, before = team_of(deal.turn), deal.taken
                last = np.array([[mask_of(hands[(deal.turn + place) % 4])] for place in range(4)])
                last = with_trumps_on_top(last, deal.trump)
        assert play_out(last, 1, [last[0]]).tolist() == [deal.taken[team] - before[team]]


@pytest.mark.parametrize(("levels", "deals"), [(("normal", "easy"), 60), (("hard", "normal"), 12)])
def test_each_level_beats_the_one_below(levels, deals):
    # With no time to think, the top bot uses its smallest batch.
    teams = Teams(levels, think_ms=0, seed=1)
    assert sum(teams.deal_margin(seed, side) for seed in range(deals) for side in (0, 1)) > 0


def test_the_match_and_the_lower_levels_load_no_numpy():
    code = "import sys, game.ten.match; sys.exit('numpy' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0

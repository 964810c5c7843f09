import pytest

from game.ten.cards import BY_NAME, DECK, points
from game.ten.rules import Deal, House
from net.messages import Refusal
from tests.ten.tables import cards, deal_after, positions, sight


def test_the_deck_holds_100_points_and_every_deal_shares_them_out():
    assert points(*DECK) == 100
    for seed in range(10):
        *_, (last, _) = positions(seed)
        assert sum(last.deal.taken) == 100


def test_a_pass_is_final_and_three_passes_end_the_bidding():
    deal, turns = Deal(turn=3), []
    for bid in (50, 0, 55, 0, 60, 70, 0):
        assert deal.bidding
        turns.append(deal.turn)
        deal.bid(bid)
    assert turns == [3, 0, 1, 2, 3, 1, 3]
    assert (deal.bidding, deal.bidder, deal.turn, deal.contract, deal.forced) == (False, 1, 1, 70, False)


def test_the_fourth_takes_it_at_50_when_nobody_has_bid():
    deal = deal_after(bids=(0, 0, 0), first=2)
    assert (deal.bidding, deal.bidder, deal.turn, deal.contract, deal.forced) == (False, 1, 1, 50, True)


@pytest.mark.parametrize("number", [0, -50, 45, 52, 62.5, 105, 2**63, float("nan"), float("inf")])
def test_a_number_that_is_no_bid_is_a_pass(number):
    assert deal_after(bids=(60,)).checked_bid(number, House()) == 0


def test_a_bid_must_beat_the_last():
    deal = deal_after(bids=(60,))
    assert deal.checked_bid(65.0, House()) == 65
    assert deal.checked_bid(105, House(partie=True)) == 105
    for number in (55, 60):
        with pytest.raises(Refusal, match="more than 60"):
            deal.checked_bid(number, House())


def test_follow_suit_if_able_or_else_play_anything():
    deal = deal_after("♡9")
    assert deal.legal_cards(cards("♣A ♡5 ♡K")) == cards("♡5 ♡K")
    assert deal.legal_cards(cards("♣A ♠5")) == cards("♣A ♠5")
    with pytest.raises(Refusal, match="follow hearts"):
        deal.check_card(BY_NAME["♣A"], cards("♣A ♡5"))


@pytest.mark.parametrize(
    ("trick", "winner", "taken"),
    [
        ("♣10 ♣J ♣9 ♣5", 1, (10, 15)),
        ("♣6 ♠A ♢A ♣5", 0, (35, 0)),
        ("♣A ♣K ♡5 ♣10", 2, (35, 0)),
        ("♣A ♡5 ♣6 ♡9", 3, (10, 15)),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, winner, taken):
    deal = deal_after("♡A ♡6 ♡7 ♡8 " + trick)
    assert (deal.turn, deal.taken, deal.trick) == (winner, taken, [])


@pytest.mark.parametrize(
    ("house", "before", "contract", "taken", "after"),
    [
        (House(), (0, 0), 60, 60, (40, 60)),
        (House(), (0, 20), 60, 55, (45, -40)),
        (House(), (395, 0), 50, 70, (425, 70)),
        (House(), (400, 400), 50, 70, (400, 470)),
        (House(cap=False), (400, 0), 50, 70, (430, 70)),
        (House(partie=True), (10, 20), 105, 100, (10, 520)),
        (House(partie=True), (410, 20), 105, 95, (910, 20)),
    ],
)
def test_scoring_when_team_1_bids(house, before, contract, taken, after):
    assert house.settle(before, 1, contract, taken) == after


def test_the_bidders_win_if_both_teams_reach_the_target():
    assert [House().winner((540, 500), bidders) for bidders in (0, 1)] == [0, 1]
    assert House().winner((500, 495), 1) == 0
    assert House().winner((495, 495), 1) is None


def test_a_seat_that_does_not_follow_is_known_to_be_void():
    assert sight("♣5", deal_after("♡A ♡6 ♠7 ♡8 ♣A ♡5")).voids() == {(2, 2), (1, 0)}

"""The player's own cards, sorted and fanned."""

from collections.abc import Collection
from itertools import chain, zip_longest

from game.ten.cards import NAMES, SUIT_NAMES, SUITS, Card, suit_of
from game.ten.view import art
from game.ten.view.felt import DECK, HAND_CARD, between, dealt_share
from game.ten.view.playback import Playback
from game.ten.view.scene import BOTTOM
from game.ui.box import Box, Point
from game.ui.ui import Ui

_BLACK, _RED = (SUITS.index("♠"), SUITS.index("♣")), (SUITS.index("♡"), SUITS.index("♢"))
_CENTRE_X, _REST_Y, _SPAN = 636, 614, 570
_RAISED, _POINTED = 30, 16


def control_id(card: Card) -> str:
    return f"card/{NAMES[card]}"


def in_order(cards: Collection[Card], played: Collection[Card] = ()) -> list[Card]:
    """Black and red suits in turn. Counting the cards already `played` keeps the order for a whole deal."""
    held = {suit_of(card) for card in (*cards, *played)}
    black, red = ([suit for suit in suits if suit in held] for suits in (_BLACK, _RED))
    colours = sorted((black, red), key=len, reverse=True)
    order = list(chain.from_iterable(zip_longest(*colours)))
    return sorted(cards, key=lambda card: (order.index(suit_of(card)), card))


class Hand:
    def __init__(self) -> None:
        self.played_from: Point = (_CENTRE_X, _REST_Y)
        self._poses: dict[Card, tuple[float, art.Look]] = {}

    def draw(self, ui: Ui, show: Playback, legal: Collection[Card], advised: Card | None) -> Card | None:
        """`legal` is empty unless it is time to play. Returns the card that was chosen, legal or not."""
        table = show.table
        plays = table.deal.plays if table.deal else []
        cards = in_order(table.hand, [card for seat, card in plays if seat == table.seat])
        playable = [card for card in cards if card in legal]
        step = min(90, _SPAN / max(1, len(cards) - 1))
        # The frame in which a card is played has enough to do.
        chosen, posed = None, ui.now == show.played_at
        self._poses = {card: pose for card, pose in self._poses.items() if card in cards}
        for index, card in enumerate(cards):
            offset = ui.ease(("ten x", card), (index - (len(cards) - 1) / 2) * step, 0.22)
            x, y = _CENTRE_X + offset, _REST_Y + offset**2 / 4400
            must_follow = playable and card not in legal
            touch = ui.control(
                control_id(card),
                Box.around((x, y - _RAISED / 2), HAND_CARD, HAND_CARD * art.CARD_RATIO + _RAISED),
                NAMES[card],
                disabled=f"You must follow {SUIT_NAMES[suit_of(playable[0])]}." if must_follow else "",
                focusable=card in legal,
                default=[card] == playable[:1],
                ring=None,
            )
            pointed = (touch.hovered or touch.focused) and not must_follow
            lift = _RAISED * (card in legal) + _POINTED * (pointed or card == advised)
            y -= ui.ease(("ten lift", card), lift, 0.12)
            if touch:
                chosen, self.played_from = card, (x, y)
            share = dealt_share(ui, show, index, BOTTOM)
            if not share:
                continue
            look: art.Look = "dim" if must_follow else "legal" if card in legal else "plain"
            if card in legal and (touch.focused or card == advised):
                look = "advised" if card == advised else "chosen"
            pose = round((index - (len(cards) - 1) / 2) * step / 25), look
            # Turning a card is slow in a large window, so a change ripples along the hand, one a frame.
            if self._poses.get(card) != pose:
                ui.wake()
                if not (posed and card in self._poses):
                    self._poses[card], posed = pose, True
            art.draw_card(ui, card, between(DECK, (x, y), share), HAND_CARD, *self._poses[card])
        return chosen

"""What lies on the felt: the other players' cards, their bids, and the trick."""

from collections.abc import Iterator
from functools import partial
from math import cos, radians, sin

from game.ten import cards
from game.ten.cards import HAND_SIZE, suit_of
from game.ten.rules import PASS, SEATS, Deal, trick_points
from game.ten.view import art, playback
from game.ten.view.playback import Playback
from game.ten.view.scene import Scene, bid_label
from game.ui import theme
from game.ui.box import STAGE, Box, Point
from game.ui.motion import lerp, overshoot
from game.ui.ui import Ui

DECK = (640, 330)
DEAL_FLIGHT = 0.25
HAND_CARD = 108

_TABLE = Box(152, 96, 976, 560)
# By place: bottom, left, top, right.
_FANS = ((640, 590), (286, 366), (640, 143), (994, 366))
_SLOTS: tuple[Point, ...] = ((640, 376), (518, 332), (640, 248), (762, 332))
_TILTS = (-2, -9, 2, 9)
_BUBBLES: tuple[Point, ...] = ((640, 412), (376, 366), (640, 212), (904, 366))
_TAGS = ((752, 424), (502, 232), (752, 208), (778, 232))
_TRICK_CARD, _BACK = 90, 46


def between(start: Point, end: Point, share: float) -> Point:
    return lerp(start[0], end[0], share), lerp(start[1], end[1], share)


def dealt_share(ui: Ui, show: Playback, index: int, place: int) -> float:
    """How far a card has come from the deck. They go round the table, one to each."""
    step = (playback.DEALING - DEAL_FLIGHT) / (4 * HAND_SIZE)
    return ui.progress(show.dealt_at + (4 * index + place) * step, DEAL_FLIGHT)


def draw_backdrop(ui: Ui, wallpaper: str) -> None:
    """The table and the wall behind it as one opaque picture, which is the quickest to paint over."""

    def draw(_: Box) -> None:
        ui.wallpaper(wallpaper)
        art.draw_table(ui, _TABLE)

    ui.layer("ten backdrop", STAGE, draw, theme.NIGHT)


def prepare_cards(ui: Ui) -> None:
    """Draws a card of the deck in each spare frame, so that none is late when it is dealt or played."""
    sizes = HAND_CARD, _TRICK_CARD
    to_do = ui.remember(("ten deck", ui.scale), lambda: [(card, w) for w in sizes for card in cards.DECK])
    if to_do and ui.wake_at > ui.now:
        art.card_picture(ui, *to_do.pop())
        ui.wake()


def draw_backs(ui: Ui, scene: Scene, show: Playback) -> None:
    dealing = ui.now < show.dealt_at + playback.DEALING
    if ui.now < show.dealt_at + playback.DEALING - DEAL_FLIGHT:
        for layer in range(3):
            art.draw_card(ui, None, (DECK[0] - layer, DECK[1] - 2 * layer), 64)
    for seat in SEATS:
        if seat == scene.table.seat:
            continue
        place, count = scene.place(seat), scene.table.cards_held(seat)
        if dealing:
            for index, (spot, angle) in enumerate(_fan(_FANS[place], place, count)):
                if share := dealt_share(ui, show, index, place):
                    art.draw_card(ui, None, between(DECK, spot, share), _BACK, angle)
        elif count:
            box = Box.around(_FANS[place], *((120, 210) if place % 2 else (210, 120)))
            ui.layer(("ten fan", place, count), box, partial(_draw_fan, ui, place, count))


def _draw_fan(ui: Ui, place: int, count: int, box: Box) -> None:
    for spot, angle in _fan(box.centre, place, count):
        art.draw_card(ui, None, spot, _BACK, angle)


def _fan(centre: Point, place: int, count: int) -> Iterator[tuple[Point, float]]:
    """Each card's place and angle."""
    facing, reach = 90 * place, 150
    for index in range(count):
        angle = facing + (index - (count - 1) / 2) * 5
        x = centre[0] + reach * (sin(radians(angle)) - sin(radians(facing)))
        y = centre[1] - reach * (cos(radians(angle)) - cos(radians(facing)))
        # A fan of any size keeps to the same few angles, which are rasterised once.
        yield (x, y), angle - angle % 5


def draw_bids(ui: Ui, scene: Scene, show: Playback, deal: Deal) -> None:
    """Each seat's latest word, in front of it."""
    for seat, bid in dict(deal.bids).items():
        x, y = _BUBBLES[scene.place(seat)]
        newest = (seat, bid) == deal.bids[-1]
        y += 14 * (1 - ui.progress(show.bid_at, 0.25, overshoot)) if newest else 0
        leads = seat == deal.bidder
        fill = theme.GOLD if leads else theme.NIGHT if bid == PASS else theme.CREAM
        style = theme.display(18 if bid == PASS else 24)
        ui.pill(bid_label(bid), (x, y), fill, icon="crown" if leads else "", style=style, height=40)


def draw_trick(ui: Ui, scene: Scene, show: Playback, deal: Deal, my_card_from: Point) -> None:
    trick = deal.trick
    finished = not trick and show.shows_finished_trick(ui.now)
    if finished:
        trick = deal.last_trick
    elif not deal.over and not deal.bidding:
        _draw_slot(ui, scene, deal)
    if not trick:
        return
    holder = deal.winning(trick)[0]
    landed = ui.progress(show.played_at, playback.CARD_FLIGHT)
    swept = ui.progress(show.sweep_at, playback.SWEEP) if finished else 0
    for seat, card in trick:
        place = scene.place(seat)
        spot = _SLOTS[place]
        if card == trick[-1][1]:
            spot = between(my_card_from if seat == scene.table.seat else _FANS[place], spot, landed)
        spot = between(spot, _FANS[scene.place(holder)], swept)
        look: art.Look = "legal" if finished and seat == holder and landed == 1 else "plain"
        art.draw_card(ui, card, spot, _TRICK_CARD, _TILTS[place], look, 1 - swept**4)
    if landed == 1 and not swept:
        label = f"Wins {trick_points(trick) or 'the lead'}" if finished else "Winning"
        fill, place = theme.GOLD if finished else theme.NIGHT, scene.place(holder)
        ui.pill(label, _TAGS[place], fill, icon="crown", height=26)


def _draw_slot(ui: Ui, scene: Scene, deal: Deal) -> None:
    """Where the next card goes, and the suit that it must follow."""
    centre = _SLOTS[scene.place(deal.turn)]
    mine = scene.table.my_turn
    with ui.faded(1 if mine else 0.3):
        ui.dashed(Box.around(centre, 78, 104), theme.GOLD if mine else theme.CREAM, 10)
    if deal.trick and mine:
        ui.circle(centre, 26, theme.translucent(theme.CREAM, 0.75))
        art.draw_suit(ui, suit_of(deal.trick[0][1]), centre, 38)

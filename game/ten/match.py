"""A match of Jeu du 10 on the host: deals, turns, pauses and bots."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import field

from game.folders import Folders
from game.ten import messages as wire
from game.ten.advice import suggestion
from game.ten.bots.levels import choose
from game.ten.cards import BY_NAME, NAMES, SUITS, Card, SuitName, names, shuffled_hands, suit_of
from game.ten.options import BIDDING, OPTIONS, PAUSED, PLAYING, house_of
from game.ten.rules import Deal, House, Pair, Play, Sight, is_made
from game.ten.seating import Seating, SeatingState
from net.match import START_LOBBY, Game, Match, Table
from net.messages import Message, Record, Refusal
from net.settings import UNLIMITED

IDLE_SECONDS = 20.0
# The top bot thinks during the pause before its turn, within these bounds.
LEAST_THOUGHT, MOST_THOUGHT = 0.05, 0.3

# Timers and jobs. All but the last, which ends a pause, belong to one turn.
_PACE, _BOT, _IDLE, _ADVICE, _STAND_IN = "pace", "bot", "idle", "advice", "phase"


class TenState(Record):
    seating: SeatingState = field(default_factory=SeatingState)
    deal: Deal | None = None
    hands: list[list[Card]] = field(default_factory=list)
    sheet: list[wire.SheetLine] = field(default_factory=list)
    idle: bool = False


def _shown(plays: Sequence[Play]) -> list[tuple[int, str]]:
    return [(seat, NAMES[card]) for seat, card in plays]


class TenMatch(Match[TenState]):
    def __init__(self, game: Game, table: Table, state: TenState) -> None:
        super().__init__(game, table, state)
        self.seating = Seating(table, state.seating, self._hand_at)
        self._mover: int | None = None
        self._bot_move: int | None = None
        self._pace_over = False
        self._advice: wire.Suggestion | None = None
        self._advising = False

    @property
    def house(self) -> House:
        return house_of(self.table.options)

    @property
    def totals(self) -> Pair:
        return self.state.sheet[-1].totals if self.state.sheet else (0, 0)

    @property
    def deal(self) -> Deal:
        assert self.state.deal
        return self.state.deal

    def players(self) -> list[int]:
        seats = self.seating.seats if self.table.playing else self.seating.line_up()
        return [player for player in seats if player in self.table.members]

    def winners(self) -> list[int]:
        if not self.state.sheet:
            return []
        winner = self._winning_team()
        return [player for team in (0, 1) if winner in (team, None) for player in self.seating.team(team)]

    def view(self, player: int) -> Sequence[Message]:
        first, second, third, fourth = self.seating.seats
        view = wire.TableView((first, second, third, fourth), self.seating.claims, (0, 0), [])
        if self.table.phase != START_LOBBY:
            view.totals, view.sheet = self.totals, self.state.sheet
        if deal := self.state.deal:
            view.first = deal.bids[0][0] if deal.bids else deal.turn
            view.next, view.idle = deal.turn, self.state.idle
            view.bids, view.bidder, view.bid = deal.bids, deal.bidder, deal.contract
            view.trump = self._trump() if deal.plays else None
            view.plays, view.trick, view.points = _shown(deal.plays), _shown(deal.trick), deal.taken
            view.hand = self._hand_of(player)
        return [view]

    def start(self) -> None:
        self.state.deal, self.state.sheet, self.state.idle = None, [], False
        self.seating.fill()
        self._deal_cards()

    def ended(self) -> None:
        self.state.deal, self.state.hands, self.state.idle = None, [], False
        self.seating.hands_gone()
        self.seating.announce_claims()
        if self.table.phase != START_LOBBY:
            for player in self.table.members:
                self._show(player)

    def handle(self, player: int, request: Message) -> None:
        match request:
            case wire.Bid():
                self._require_turn(player, BIDDING)
                self._bid(self.deal.checked_bid(request.bid, self.house))
            case wire.PlayCard():
                self._require_turn(player, PLAYING)
                self.deal.check_card(BY_NAME[request.card], self.state.hands[self.deal.turn])
                self._play(BY_NAME[request.card])
            case wire.Suggest():
                self._require_turn(player, self.table.phase)
                self._suggest(player)
            case _:
                self._arrange(player, request)
                self._seats_changed()

    def joined(self, player: int) -> None:
        self.seating.joined(player)
        self._seats_changed()

    def left(self, player: int) -> None:
        self.seating.left(player)
        self._seats_changed()

    def dropped(self, player: int) -> None:
        self.seating.dropped(player)
        self._seats_changed()

    def returned(self, player: int) -> None:
        self.seating.returned(player)
        self._seats_changed()

    def resume(self) -> None:
        if self.table.phase in (BIDDING, PLAYING):
            self._begin_turn()

    def timer(self, name: str) -> None:
        if name == _STAND_IN:
            # Only a full room refuses a bot, and it has people enough to take the seat.
            with suppress(Refusal):
                for seat in self.seating.vacant():
                    self.seating.seat_bot(seat, "normal")
        elif name == _IDLE:
            self.state.idle = True
            self.table.tell_all(wire.Idle(self.deal.turn))
        elif self.deal.over:
            self._deal_cards()
        else:
            self._pace_over = True
            self._move_bot()

    def thought(self, name: str, result: Any) -> None:
        # If the worker failed, the rules of thumb will do.
        move = choose("normal", self._sight(), 0) if result is None else result
        if name == _BOT:
            self._bot_move = move
            self._move_bot()
        else:
            self._advice = suggestion(self._sight(), move)
            self.table.tell(self.seating.seats[self.deal.turn] or 0, self._advice)

    # Seats

    def _arrange(self, player: int, request: Message) -> None:
        match request:
            case wire.Sit():
                self.seating.sit(player, request.seat, request.ask)
            case wire.Stand():
                self.seating.stand(player)
                self._show(player)
            case wire.Approve():
                self.table.require_owner(player)
                self.seating.approve(request.id, request.allow)
            case wire.SeatBot(seat):
                self.table.require_owner(player)
                idle = self.state.idle and seat == self.deal.turn
                if not (idle or seat in self.seating.vacant() or self.seating.bot_at(seat)):
                    raise Refusal("seatTaken", "A bot can take a person’s seat only when they are idle.")
                self.seating.seat_bot(seat, request.level)

    def _seats_changed(self) -> None:
        """Pauses or resumes, and starts the turn afresh if its seat has changed hands."""
        self.seating.announce_claims()
        if not self.state.deal:
            return
        if self._phase() != self.table.phase or self.seating.seats[self.deal.turn] != self._mover:
            self._begin_turn()

    def _phase(self) -> str:
        return PAUSED if self.seating.vacant() else BIDDING if self.deal.bidding else PLAYING

    def _require_turn(self, player: int, phase: str) -> None:
        if not self.table.playing:
            raise Refusal("wrongPhase", "No game is being played.")
        if self.table.phase == PAUSED:
            raise Refusal("notYourTurn", "The deal is paused until every seat is taken.")
        if self.deal.over or self.seating.seats[self.deal.turn] != player:
            raise Refusal("notYourTurn", "It is not your turn.")
        if self.table.phase != phase:
            raise Refusal("illegalMove", "Bid or pass first." if phase == PLAYING else "The bidding is over.")

    def _hand_at(self, seat: int) -> list[str] | None:
        return names(self.state.hands[seat]) if self.state.deal and not self.deal.over else None

    def _hand_of(self, player: int) -> list[str]:
        seat = self.seating.seat_of(player)
        return [] if seat is None else names(self.state.hands[seat])

    def _show(self, player: int) -> None:
        for event in self.view(player):
            self.table.tell(player, event)

    # Turns

    def _begin_turn(self) -> None:
        table, phase = self.table, self._phase()
        for name in (_PACE, _BOT, _IDLE, _ADVICE):
            table.cancel(name)
        if self.state.idle:
            self.state.idle = False
            table.tell_all(wire.Idle(None))
        self._mover = self.seating.seats[self.deal.turn]
        self._bot_move, self._pace_over, self._advice, self._advising = None, False, None, False
        if phase != table.phase:
            table.enter(phase, self._seconds("standIn") if phase == PAUSED else None)
        if phase == PAUSED:
            return
        level = self.seating.bot_at(self.deal.turn)
        if not level and not self.deal.over:
            table.after(_IDLE, IDLE_SECONDS)
            return
        table.after(_PACE, self._seconds("pace"))
        if self.deal.over:
            return
        if level == "hard":
            self._think(_BOT, min(max(self._seconds("pace"), LEAST_THOUGHT), MOST_THOUGHT))
        elif level:
            # Rules of thumb take less time than handing the job to a worker.
            self._bot_move = choose(level, self._sight(), table.random.getrandbits(32))

    def _seconds(self, option: str) -> float:
        return float(self.table.options[option])

    def _sight(self) -> Sight:
        return Sight(self.state.hands[self.deal.turn], self.deal, self.totals, self.house)

    def _think(self, name: str, seconds: float) -> None:
        seed = self.table.random.getrandbits(32)
        self.table.think(name, choose, "hard", deepcopy(self._sight()), seed, seconds)

    def _move_bot(self) -> None:
        if self._pace_over and self._bot_move is not None:
            (self._bid if self.deal.bidding else self._play)(self._bot_move)

    def _suggest(self, player: int) -> None:
        if self._advice:
            self.table.tell(player, self._advice)
        elif not self._advising:
            self._advising = True
            self._think(_ADVICE, MOST_THOUGHT / 2)

    # The deal

    def _deal_cards(self) -> None:
        table, state = self.table, self.state
        state.deal = Deal(turn=len(state.sheet) % 4)
        state.hands = shuffled_hands(table.random)
        self.seating.hands_dealt()
        self.seating.announce_claims()
        table.begin_round()
        table.enter(BIDDING)
        for player in table.members:
            table.tell(player, wire.Dealt(state.deal.turn, self._hand_of(player), len(state.sheet) + 1))
        self._begin_turn()

    def _bid(self, bid: int) -> None:
        deal, seat = self.deal, self.deal.turn
        deal.bid(bid)
        self.table.tell_all(wire.PlayerBid(seat, bid, deal.turn))
        self._begin_turn()
        if not deal.bidding:
            self.table.tell_all(wire.GameStart(deal.turn, deal.contract, deal.forced))
            self.table.tell_all(wire.RoundStart(deal.turn))

    def _play(self, card: Card) -> None:
        deal, seat, tell_all = self.deal, self.deal.turn, self.table.tell_all
        self.state.hands[seat].remove(card)
        deal.play(card)
        tell_all(wire.PlayerPlay(seat, NAMES[card], deal.turn))
        if len(deal.plays) == 1:
            tell_all(wire.TrumpSelect(self._trump()))
        if not deal.trick:
            tell_all(wire.RoundEnd(deal.turn, names(card for _, card in sorted(deal.last_trick))))
            tell_all(wire.Score(*deal.taken))
            if deal.over:
                self._score_deal()
            else:
                tell_all(wire.RoundStart(deal.turn))
        if self.state.deal:
            self._begin_turn()

    def _trump(self) -> SuitName:
        return SUITS[suit_of(self.deal.plays[0][1])]

    def _score_deal(self) -> None:
        table, deal, bidders = self.table, self.deal, self.deal.bidding_team
        totals = deal.settle(self.totals, self.house)
        line = wire.SheetLine(deal.plays[0][0], deal.contract, self._trump(), deal.taken, totals)
        self.state.sheet.append(line)
        table.tell_all(wire.DealEnd(totals, line))
        table.set_scores({player: totals[team] for team in (0, 1) for player in self.seating.team(team)})
        table.credit(
            self.seating.team(bidders if is_made(deal.contract, deal.taken[bidders]) else 1 - bidders)
        )
        self.seating.hands_gone()
        self.seating.announce_claims()
        if max(totals) >= self.house.target or table.duration_reached:
            table.tell_all(wire.GameEnd(self._winning_team(), totals))
            table.finish()

    def _winning_team(self) -> int | None:
        """By the rules if a team has reached the target, or else whoever is ahead."""
        totals = self.totals
        winner = self.house.winner(totals, self.state.sheet[-1].bidder % 2)
        return winner if winner is not None or totals[0] == totals[1] else totals.index(max(totals))


def game(folders: Folders) -> Game:
    return Game(
        name="ten",
        title="Jeu du 10",
        description="Bid and take tricks",
        min_players=4,
        max_players=4,
        match=TenMatch,
        state=TenState,
        requests=wire.REQUESTS,
        options=OPTIONS,
        duration=UNLIMITED,
        round_name="deal",
        bots=True,
    )

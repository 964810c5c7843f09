"""The game's view: it hears the host, lays out the screen, and sends what the player chooses."""

from collections.abc import Sequence

from game.app.contract import GameView, HelpPage, MenuItem
from game.app.session import Session
from game.ten import messages as wire
from game.ten.cards import BY_NAME, HAND_SIZE, NAMES, SUIT_NAMES, spelled, suit_of
from game.ten.mirror import TableMirror, reader
from game.ten.options import BIDDING, PAUSED, PLAYING
from game.ten.rules import SEATS, Deal, Pair, team_of, trick_points
from game.ten.view import felt, lessons, panels, plates, prompts, seats, sheet
from game.ten.view.hand import Hand, control_id
from game.ten.view.playback import DEALING, Playback
from game.ten.view.scene import Scene, bid_label
from game.ui import theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.ui import Ui
from net.match import START_LOBBY
from net.messages import Message, RawMessage

SUGGEST = Action("ten.suggest", "Suggest a move", ("h",), ("y",))
SHEET = Action("ten.sheet", "Score sheet", ("s",), ("x",))

_CORNER_BUTTON = Box(24, 538, 150, 46)


class TenView(GameView):
    actions = (prompts.PASS_KEY, SUGGEST, SHEET)
    lobby_title = "Seats"
    solo_bots = 3
    podium = False
    toast_box = Box(286, 14, 300, 300)  # beside the partner, whom the usual place would hide

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.show = Playback(session.me, session.play)
        # Seats are handled as they are now. Play is drawn as it is shown, which may be a moment behind.
        self.live = Scene(session, TableMirror(session.me))
        self.scene = Scene(session, self.show.table)
        self._hand = Hand()
        self._advice: wire.Suggestion | None = None
        self._advice_asked = False
        self._move_sent = False
        self._turn_announced = False
        self._answered: tuple[int, int] | None = None
        self._dialog = ""

    def hear(self, message: RawMessage) -> None:
        event = reader.read(message)
        if isinstance(event, wire.Suggestion):
            self._advice = event
            self.session.ui.set_focus(control_id(BY_NAME[event.card]) if event.card else f"bid/{event.bid}")
        elif event:
            self._hear_table(event)
        elif message["type"] == "phase":
            self._advice_asked = False
        if self.room.phase == START_LOBBY or message["type"] == "start":
            self.show.catch_up()

    def _hear_table(self, event: Message) -> None:
        table = self.live.table
        was_asking = table.me in table.claims.asking
        table.hear(event)
        people = [seat for seat in SEATS if (member := self.live.member(seat)) and not member.bot]
        self.show.alone = people == [table.seat]
        self.show.add(event, self.session.ui.now)
        if isinstance(event, wire.PlayerBid | wire.PlayerPlay | wire.Dealt | wire.TableView):
            self._advice, self._advice_asked, self._move_sent = None, False, False
        if isinstance(event, wire.ClaimsChanged):
            self._answered = None
            if was_asking and table.me not in table.claims.asking and table.seat is None:
                self.session.toast("You were not given the seat. You can ask again.", "eye")
        if isinstance(event, wire.PlayerSit) and event.id == table.me:
            self._dialog, self._move_sent = "", False

    def refused(self, player: int, message: RawMessage) -> bool:
        self._move_sent = self._advice_asked = False
        return False

    # The shell's questions

    def lobby(self, ui: Ui, box: Box) -> None:
        seats.draw_seating(ui, self.live, box)

    def summary(self) -> str:
        return f"First to {self.live.house.target}"

    def heading(self) -> tuple[str, str]:
        table, duration = self.scene.table, self.room.settings.duration
        deal = table.deal
        if deal is None:
            return "Jeu du 10", ""
        number = table.number
        total = f" of {duration.count}" if duration.kind == "rounds" else ""
        trick = min(deal.tricks_done + (not self._trick_rests(deal)), HAND_SIZE)
        return "Jeu du 10", f"Deal {number}{total} · {'bidding' if deal.bidding else f'trick {trick} of 10'}"

    def lingers(self) -> bool:
        return self.show.busy(self.session.ui.now)

    def ending(self, ui: Ui, box: Box) -> None:
        sheet.draw_standing(ui, self.live, box)

    def help_pages(self) -> Sequence[HelpPage]:
        return lessons.pages(self.live.house, self.session.ui.key_label(SUGGEST))

    def menu(self) -> Sequence[MenuItem]:
        return (
            MenuItem("Score sheet", lambda: self._open("sheet"), "pencil"),
            MenuItem("Seats and bots", lambda: self._open("seats"), "people"),
        )

    def _open(self, dialog: str) -> None:
        self._dialog = dialog

    # The table

    def play(self, ui: Ui) -> None:
        ui.wake(self.show.advance(ui.now) - ui.now)
        scene, show, deal = self.scene, self.show, self.scene.table.deal
        felt.draw_backdrop(ui, self.wallpaper)
        if deal is None:
            return
        acting = self._may_act(ui)
        self._draw_panels(ui, deal)
        felt.draw_backs(ui, scene, show)
        waiting = self.room.phase != PAUSED and not deal.over and ui.now >= show.dealt_at + DEALING
        plates.draw_plates(ui, scene, deal, deal.turn if waiting and not self._trick_rests(deal) else None)
        if deal.bidding:
            felt.draw_bids(ui, scene, show, deal)
        felt.draw_trick(ui, scene, show, deal, self._hand.played_from)
        self._draw_hand(ui, deal, acting)
        if show.reckoning:
            if sheet.draw_reckoning(ui, scene, show.reckoning):
                show.hurry(ui.now)
        elif self.room.phase == PAUSED:
            prompts.draw_pause(ui, self.live)
        elif acting and deal.bidding:
            if (bid := prompts.pick_bid(ui, scene, deal, self._advice)) is not None:
                self._move(wire.Bid(bid))
        elif not deal.over:
            self._draw_banner(ui, deal, acting)
        self._draw_buttons(ui, acting)
        self._draw_dialogs(ui)
        felt.prepare_cards(ui)

    def _trick_rests(self, deal: Deal) -> bool:
        """Whether a finished trick is still on the table."""
        return not deal.trick and self.show.shows_finished_trick(self.session.ui.now)

    def _may_act(self, ui: Ui) -> bool:
        acting = self.room.phase in (BIDDING, PLAYING) and self.session.online and not self._move_sent
        acting = acting and self.scene.table.my_turn and self.show.caught_up(ui.now)
        if acting and not self._turn_announced:
            ui.play("turn")
            if ui.active and not ui.typing:
                ui.set_focus("")
        self._turn_announced = acting
        return acting

    def _move(self, request: Message) -> None:
        self._move_sent = True
        self.show.hurry(self.session.ui.now)
        self.session.send(request)

    def _draw_panels(self, ui: Ui, deal: Deal) -> None:
        panels.draw_score(ui, self.scene)
        panels.draw_spectators(ui, self.live)
        if deal.bidding:
            panels.draw_bidding(ui, self.scene, deal)
            return
        # A trick counts once it has been swept away.
        rests = self._trick_rests(deal)
        end = 4 * (deal.tricks_done - rests)
        pending = trick_points(deal.last_trick) * rests
        first, second = deal.taken
        taken: Pair = (first, second - pending) if team_of(deal.turn) else (first - pending, second)
        panels.draw_contract(ui, self.scene, deal, taken)
        panels.draw_last_trick(ui, self.scene, deal, deal.plays[max(0, end - 4) : end])

    def _draw_hand(self, ui: Ui, deal: Deal, acting: bool) -> None:
        legal = deal.legal_cards(self.scene.table.hand) if acting and not deal.bidding else []
        advised = BY_NAME[self._advice.card] if self._advice and self._advice.card and legal else None
        card = self._hand.draw(ui, self.show, legal, advised)
        if card in legal and card is not None:
            self._move(wire.PlayCard(NAMES[card]))
        elif card is not None and not self._move_sent:
            ui.toast("Cards are played once the bidding is over." if deal.bidding else "Wait for your turn.")

    def _draw_banner(self, ui: Ui, deal: Deal, acting: bool) -> None:
        scene = self.scene
        if acting and self._advice and self._advice.card:
            card = spelled(BY_NAME[self._advice.card])
            prompts.draw_banner(ui, f"Play the {card}. {self._advice.why}", icon="hint")
        elif self._trick_rests(deal):
            prompts.draw_banner(ui, f"{scene.does(deal.turn, 'take')} the trick")
        elif acting:
            prompts.draw_banner(ui, self._instruction(deal), mine=True)
        elif self.live.table.idle and self.room.is_owner and not self.live.table.my_turn:
            label = f"Let a bot play for {scene.short_name(deal.turn)}"
            if ui.button("ten idle", Box.around((640, 472), 340, 46), label, theme.CORAL, icon="clock"):
                self.session.send(wire.SeatBot(deal.turn))
        elif not deal.bidding and not deal.plays and not scene.table.my_turn:
            won = "must take it at" if deal.forced else "wins the bid at"
            text = (
                f"{scene.short_name(deal.turn)} {won} {bid_label(deal.contract)}. The suit led will be trump."
            )
            prompts.draw_banner(ui, text)
        elif len(deal.plays) in (1, 2, 3) and deal.trump is not None:
            prompts.draw_banner(ui, f"{SUIT_NAMES[deal.trump].title()} are trump")

    def _instruction(self, deal: Deal) -> str:
        if not deal.plays:
            won = "All passed, so 50 is yours" if deal.forced else "You won the bid"
            return f"{won}: the suit that you lead becomes trump"
        if not deal.trick:
            return "Your turn: lead any card"
        led = suit_of(deal.trick[0][1])
        if any(suit_of(card) == led for card in self.scene.table.hand):
            return f"Your turn: follow {SUIT_NAMES[led]}"
        return f"You have no {SUIT_NAMES[led]}: play any card"

    def _draw_buttons(self, ui: Ui, acting: bool) -> None:
        sheet_button = Box(panels.SCORE.right - 78, panels.SCORE.y + 10, 66, 28)
        tip = f"Every deal’s score ({ui.key_label(SHEET)})"
        if ui.flat_button("ten open sheet", sheet_button, "Sheet", tip=tip, fill=theme.SAND) or ui.pressed(
            SHEET
        ):
            self._open("sheet")
        table = self.live.table
        if table.seat is not None:
            self._draw_suggest(ui, acting)
        elif (seat := table.claims.covered.get(table.me)) is not None:
            if ui.button("ten back", _CORNER_BUTTON._replace(w=200), "Take my seat back", default=True):
                self.session.send(wire.Sit(seat))
        elif ui.button("ten seats", _CORNER_BUTTON, "Join in", theme.PLUM, icon="people"):
            self._open("seats")

    def _draw_suggest(self, ui: Ui, acting: bool) -> None:
        if acting and self._advice_asked and not self._advice:
            ui.spinner((_CORNER_BUTTON.right + 24, _CORNER_BUTTON.cy))
        if acting and ui.button(
            "ten suggest", _CORNER_BUTTON, "Suggest", theme.PLUM, icon="hint", action=SUGGEST
        ):
            self._advice_asked = True
            self.session.send(wire.Suggest())

    def _draw_dialogs(self, ui: Ui) -> None:
        asking = next(iter(self.live.table.claims.asking.items()), None)
        if asking and self.room.is_owner and asking != self._answered:
            if (allow := prompts.ask_owner(ui, self.live, *asking)) is not None:
                self._answered = asking
                self.session.send(wire.Approve(asking[0], allow))
        elif self._dialog == "sheet":
            height = 130 + 42 * min(max(len(self.scene.table.sheet), 3), 10)
            with ui.dialog("ten sheet dialog", "Score sheet", 760, height) as dialog:
                sheet.draw_sheet(ui, self.scene, dialog.box)
                if dialog.dismissed or ui.pressed(SHEET):
                    self._open("")
        elif self._dialog == "seats":
            with ui.dialog("ten seats dialog", "Seats and bots", 920, 566) as dialog:
                ui.rect(dialog.box, theme.DUSK, 16)
                seats.draw_seating(ui, self.live, dialog.box.inset(14))
                if dialog.dismissed:
                    self._open("")

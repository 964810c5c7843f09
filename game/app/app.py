"""The window's state between frames: which screen shows, and the way from one to the next."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import pygame
from pygame.event import Event

from game.app import keys, views
from game.app.arrival import Arrival
from game.app.contract import Screen
from game.app.display import Display
from game.app.hosts import Hosts
from game.app.preferences import PreferenceFile
from game.app.screens import dialogs
from game.app.screens.home import HomeScreen
from game.app.screens.room import RoomScreen
from game.app.session import Plan, Session
from game.app.sound import Sounds
from game.app.visits import Visits, has_seat
from game.launch import Launch
from game.ui import theme
from game.ui.actions import Bindings
from game.ui.ui import Ui
from net.addresses import Address, Invitation
from net.guest import Status
from net.messages import Message, Refusal
from net.names import checked_name
from net.tickets import Visit

LOG_NAME = "window.log"
# Draws a dialog, and returns whether it stays open.
Popup = Callable[[Ui], bool]

_FADE_SECONDS = 0.24
_MAX_PASSES = 6
_SEAT_IS_GONE = ("kicked", "roomClosed", "gameDoesNotExist", "replaced")

log = logging.getLogger(__name__)


class App:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.folders = launch.folders
        self.network = launch.host.network
        self.running = True
        self.woken = threading.Event()
        self.popups: list[Popup] = []
        self._notices: deque[str] = deque(maxlen=50)
        self._preference_file = PreferenceFile(self.folders.data, self.report)
        self.preferences = self._preference_file.values
        self.typed_name = launch.name or self.preferences.name
        self.display = Display(self.preferences.window_size, self.preferences.fullscreen)
        self.sounds = Sounds(self.preferences.effects_volume, self.preferences.music_volume)
        self.ui = Ui()
        self.ui.bindings = Bindings(self.preferences.keys, self.preferences.pad)
        self.ui.play = self.sounds.play
        self.hosts = Hosts(launch, self.wake, self.report, lambda host: self.tickets.forget_hosting(host))
        self.home = HomeScreen(self)
        self.screen: Screen = self.home  # shown outside a room
        self.room_screen: RoomScreen | None = None
        self.arrival: Arrival | None = None
        self.started = False
        self.touched_at = 0.0  # when the system last had an event
        self._crashed = False
        self._thread_errors: deque[BaseException] = deque()
        self._fade_began = -1.0

    @cached_property
    def tickets(self) -> Visits:
        return Visits(self.folders.data, self.report)

    @property
    def session(self) -> Session | None:
        return self.room_screen.session if self.room_screen else None

    @property
    def name(self) -> str:
        """What the player typed, or else their avatar's kind."""
        return self.typed_name.strip() or theme.AVATARS[self.preferences.icon % len(theme.AVATARS)].title()

    def start(self) -> None:
        """What can wait until the first frame is on the screen."""
        self.started = True
        self.ui.set_focus("")  # so that an offer to resume gets it
        self.wake()
        target = self.launch.target
        try:
            match self.launch.command:
                case "host":
                    self.open_room(target, solo=False)
                case "join":
                    self.home.go_to(target or "")
                case "edit":
                    self.open_editor(Path(target) if target else None)
        except Exception:
            self.recover()

    # What screens ask for

    def wake(self) -> None:
        self.woken.set()

    def report(self, notice: str) -> None:
        if notice not in self._notices:
            self._notices.append(notice)
        self.wake()

    def quit(self) -> None:
        self.running = False

    def go_home(self) -> None:
        self.show(self.home)

    def open_editor(self, path: Path | None = None) -> None:
        self.show(views.editor_class()(self, path))

    def open_room(
        self, game: str | None = None, *, solo: bool, requests: Sequence[Message] = (), start: bool = False
    ) -> None:
        self._arrive(Arrival.host(self, "solo" if solo else "network", Plan(game, requests, start)))

    def open_room_at(self, address: Address) -> None:
        self._arrive(Arrival.host_at(self, address))

    def join(self, invitation: Invitation, name: str = "") -> None:
        """A room in which this window has a seat is resumed."""
        visit = self.tickets.seat_in(invitation.code or "")
        arrival = Arrival.resume(self, visit) if visit else Arrival.join(self, invitation, name or self.name)
        arrival.invitation = invitation
        self._arrive(arrival)

    def resume(self, visit: Visit) -> None:
        if has_seat(visit):
            self._arrive(Arrival.resume(self, visit))
        else:
            self.hosts.reopen(visit.tickets[0].host_id)

    def fade_in(self) -> None:
        self._fade_began = self.ui.now
        self.ui.set_focus("")
        self.wake()

    def show(self, screen: Screen) -> None:
        previous, self.screen = self.screen, screen
        previous.close()
        self.fade_in()

    def _arrive(self, arrival: Arrival) -> None:
        try:
            checked_name(self.name)
        except Refusal as problem:
            self.popups.append(dialogs.message("That name will not do", problem.error))
        else:
            self.arrival = arrival
        self.wake()

    # The frame

    def poll(self) -> bool:
        """Takes the system's events, and says whether there were any."""
        events = list(self.display.events(self.ui))
        for event in events:
            try:
                self._handle(event)
            except Exception:
                self.recover()
        return bool(events)

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.ask_to_quit()
        elif event.type == pygame.WINDOWRESIZED and not self.display.fullscreen:
            self.preferences.window_size = self.display.window.size
        elif event.type == pygame.DROPFILE:
            if self.room_screen or self.arrival:
                self.ui.toast("Leave the room first to open a file in the level editor.", "folder")
            elif not self.screen.dropped(Path(event.file)):
                self.open_editor(Path(event.file))

    def ask_to_quit(self) -> None:
        session = self.session
        if self.hosts.people or (session and session.hosting == "network"):
            if not any(isinstance(popup, dialogs.QuitQuestion) for popup in self.popups):
                self.popups.append(dialogs.QuitQuestion(self))
        else:
            self.quit_unless_busy()

    def quit_unless_busy(self) -> None:
        if self.screen.may_quit():
            self.quit()
        elif self.session:
            # The screen that wants a word lies under the room.
            self.session.leave()

    def frame(self, now: float) -> None:
        ui = self.ui
        size = self.display.size_to_draw(ui, now)
        ui.now, ui.reduced_motion = now, self.preferences.reduced_motion
        self.woken.clear()
        try:
            self._update()
        except Exception:
            self.recover()
        # Each pass takes one press or click, and only the last is painted.
        for _ in range(_MAX_PASSES):
            ui.begin(size, now)
            self._draw(ui)
            strokes = ui.end()
            if not ui.backlog:
                break
        self.display.set_fullscreen(self.preferences.fullscreen)
        self.display.show(ui, strokes, ui.progress(self._fade_began, _FADE_SECONDS, fade=True))
        user = self.arrival or self.session
        for soon in (self._preference_file.sync(now), self.hosts.update(now, user.hosting if user else None)):
            if soon is not None:
                ui.wake(soon)

    def _update(self) -> None:
        if self._thread_errors:
            raise RuntimeError("A background thread has failed") from self._thread_errors.popleft()
        if self.arrival:
            self._update_arrival(self.arrival)
        if session := self.session:
            session.update()
            try:
                if session.hosting:
                    self.hosts.check(session.hosting)
            except Refusal as failure:
                session.guest.close(failure)
            if session.guest.status is Status.CLOSED:
                self._part(session)
            elif session.online:
                self.tickets.remember(session.visit())
        self.home.look_for_rooms(self.started and self.screen is self.home and not self.room_screen)

    def _update_arrival(self, arrival: Arrival) -> None:
        try:
            session = arrival.update()
        except Refusal as refusal:
            self.arrival = None
            arrival.cancel()
            if arrival.tickets and refusal.code in _SEAT_IS_GONE:
                self.tickets.forget(arrival.tickets[0].code)
                if arrival.invitation and refusal.code == "gameDoesNotExist":
                    self.join(arrival.invitation)
                    return
            self.ui.play("error")
            self.popups.append(dialogs.failed_arrival(self, arrival, refusal))
            return
        if session and session.settled:
            self.arrival, self.room_screen = None, RoomScreen(self, session)
            self.fade_in()

    def _part(self, session: Session) -> None:
        self.room_screen = None
        session.close()
        self.fade_in()
        if failure := session.guest.failure:
            if failure.code in _SEAT_IS_GONE:
                self.tickets.forget(session.room.code)
            self.popups.append(dialogs.message("You have left the room", failure.error))
        session.view.close()

    def _draw(self, ui: Ui) -> None:
        try:
            if self.room_screen:
                self.room_screen.draw(ui)
            else:
                ui.wallpaper(self.screen.wallpaper)
                if not self._crashed:
                    self.screen.draw(ui)
            if self.arrival and not dialogs.waiting(ui, self.arrival.label):
                self.arrival.cancel()
                self.arrival = None
            for popup in list(self.popups):
                if not popup(ui):
                    self.popups.remove(popup)
        except Exception:
            self.recover()
        if self._crashed:
            self._draw_crash(ui)
        elif self._notices and dialogs.notices(ui, list(self._notices)):
            self._notices.clear()
        if ui.take((keys.FULLSCREEN,)) is not None:
            self.preferences.fullscreen = not self.preferences.fullscreen

    def recover(self) -> None:
        """After an unexpected error: logs it and steps out of the room, keeping the seat."""
        log.exception("Unexpected error in the window")
        self._crashed = True
        for session in (self.session, self.arrival.session if self.arrival else None):
            if session:
                session.close()
        self.arrival = self.room_screen = None
        self.popups.clear()

    def thread_failed(self, error: BaseException | None) -> None:
        """Called on the thread that failed. It may have held the link, so the frame loop must recover."""
        self._thread_errors.append(error or RuntimeError())
        self.wake()

    def _draw_crash(self, ui: Ui) -> None:
        text = (
            f"Parlour has hit an error of its own. The details are in {self.folders.data / LOG_NAME}. "
            "If you were in a room, your seat is kept: resume it from the home screen."
        )
        answers = ["Carry on"] if self.screen is self.home else ["Go home", "Carry on"]
        answer = ui.ask("crash", "Something went wrong", text, answers, danger=len(answers) > 1)
        if answer is not None:
            self._crashed = False
            if answers[answer] == "Go home":
                self.go_home()

    def close(self) -> None:
        try:
            if self.arrival:
                self.arrival.cancel()
            if session := self.session:
                # There is nothing to come back to in an empty solo lobby.
                session.leave() if session.solo and not session.room.playing else session.close()
                session.view.close()
            self.screen.close()
        finally:
            self.hosts.close()
            self._preference_file.close()
            if "tickets" in vars(self):
                self.tickets.close()
            self.sounds.close()
            self.display.close()

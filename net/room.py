"""A room's lifecycle: who is in it, who owns it, which game it plays, and when it ends."""

import secrets
from itertools import chain, count
from typing import Any, Protocol

from net import events, limits
from net.match import END_LOBBY, LOBBIES, START_LOBBY, BotLevel, Game, Member
from net.messages import Refusal
from net.names import checked_name, same_name
from net.peer import Peer
from net.requests import AVATARS
from net.table import MATCH_TIMER, RoomState, RoomTable, Services
from net.timers import Timer

BOT_ICON = AVATARS
_BOT_NAMES = ("Badger", "Bramble", "Biscuit", "Button", "Bobbin", "Barley", "Bumble", "Burrow")
_KICKED_TOKENS_KEPT = 1000
_OWNER_TIMER = "owner"
_AWAY_TIMER = "away/"


class House(Protocol):
    """What a room needs from the lobby that holds it."""

    def save_soon(self, room: "Room") -> None: ...

    def relist(self) -> None: ...

    def readmit(self, peer: Peer) -> None: ...

    def forget(self, room: "Room") -> None: ...


class Room(RoomTable):
    def __init__(self, state: RoomState, services: Services, house: House) -> None:
        super().__init__(state, services)
        self.code = state.code
        self.closed = False
        self.awaits_save = False
        self._house = house
        self._lineup: list[int] = []
        self._expiry: Timer | None = None
        self._paused = False

    def changed(self) -> None:
        if self.state.phase in LOBBIES:
            self._announce_lineup()
        if not self.awaits_save:
            self._house.save_soon(self)

    def relist(self) -> None:
        if self.state.settings.visibility == "public":
            self._house.relist()

    def listing(self) -> events.Listing:
        game = self.match.game if self.match else None
        return events.Listing(
            id=self.code,
            name=self.state.name,
            game=self.state.game,
            phase=self.phase,
            players=[member.name for member in self.members.values()],
            icons=[member.icon for member in self.members.values()],
            title=game.title if game else None,
            max_players=game.max_players if game else None,
            round=self.round,
            duration=self.duration,
            late_join=self.state.settings.late_join,
        )

    # Coming and going

    def free_name(self, name: str, player: int | None = None) -> str:
        name = checked_name(name)
        if any(same_name(name, member.name) for member in self.members.values() if member.id != player):
            raise Refusal("nameTaken", f"Someone in this room is already called {name}. Pick another name.")
        return name

    def admit(
        self, peer: Peer, name: str, icon: int | None, token: str | None, answer: type[events.Joined]
    ) -> None:
        if token in self.state.kicked_tokens:
            raise Refusal("kicked", "The owner has removed you from this room.")
        if token is not None and token in self.state.tokens:
            player = self.state.tokens[token]
            self._take_back(player)
        else:
            if self.playing and not self.state.settings.late_join:
                raise Refusal(
                    "joinClosed", "This game has started, and its owner does not allow joining late."
                )
            name = self.free_name(name)
            player = self._add_member(name, self.state.last_id % AVATARS if icon is None else icon, None)
            token = secrets.token_urlsafe(18)
            self.state.tokens[token] = player
        self._announce_lineup()
        peer.send(answer(True, self.members[player].name, self.code, player, token))
        self.peers[player], peer.room, peer.player = peer, self, player
        self._note_attendance()
        self._introduce(peer)
        self.changed()

    def add_bot(self, level: BotLevel) -> int:
        names = (f"Bot {name}" for name in chain(_BOT_NAMES, count(len(_BOT_NAMES) + 1)))
        taken = [member.name for member in self.members.values()]
        name = next(name for name in names if not any(same_name(name, other) for other in taken))
        bot = self._add_member(name, BOT_ICON, level)
        self._announce_lineup()
        return bot

    def remove_bot(self, bot: int) -> None:
        self._remove(bot)

    def drop(self, player: int) -> None:
        self._unlink(player)
        self._mark_absent(player)
        self.consult(lambda match: match.dropped(player))
        self._announce_lineup()
        self._note_attendance()
        self.changed()

    def leave(self, player: int) -> None:
        self.tell(player, events.Left())
        self._send_to_lobby(player)
        if player == self.owner and not self.state.has_started:
            self.close()
        else:
            self._remove(player)

    def kick(self, player: int) -> None:
        self.state.kicked_tokens += [token for token, owner in self.state.tokens.items() if owner == player]
        del self.state.kicked_tokens[:-_KICKED_TOKENS_KEPT]
        self.tell(player, events.Kicked())
        self._send_to_lobby(player)
        self._remove(player)

    def close(self) -> None:
        self.closed = True
        self.tell_all(events.RoomClosed(self.code))
        self.drop_timers_and_jobs()
        self.clock.stop()
        self.match = None
        if self._expiry:
            self._expiry.cancel()
        self._house.forget(self)
        for player in list(self.peers):
            self._send_to_lobby(player)

    def _add_member(self, name: str, icon: int, bot: BotLevel | None) -> int:
        if len(self.members) >= limits.PEOPLE_IN_ROOM:
            raise Refusal("gameFull", f"This room is full: it holds {limits.PEOPLE_IN_ROOM} people.")
        player = self.state.last_id = self.state.last_id + 1
        self.members[player] = Member(player, name, icon, ready=bot is not None, bot=bot)
        self.state.owner = self.owner or player
        self.tell_all(events.NewPlayer(name, player, icon, bot))
        self.consult(lambda match: match.joined(player))
        self.relist()
        return player

    def _take_back(self, player: int) -> None:
        if older := self._unlink(player):
            older.send(events.Replaced())
            older.close()
        else:
            self.members[player].online = True
            self.clock.cancel(f"{_AWAY_TIMER}{player}")
            self.tell_all(events.Presence(player, True))
        self.consult(lambda match: match.returned(player))

    def _introduce(self, peer: Peer) -> None:
        state, address = self.state, peer.host_address()
        snapshot = events.RoomSnapshot(
            name=state.name,
            invitation=f"{address}/{self.code}" if address else None,
            members=list(self.members.values()),
            owner=self.owner,
            games=[events.GameInfo.of(game) for game in self.services.games.values()],
            game=state.game,
            settings=state.settings,
            chat=[line.event for line in state.chat if peer.player <= line.newest_member],
        )
        peer.send(snapshot)
        peer.send(events.Lineup(self._lineup))
        peer.send(self.scoreboard())
        peer.send(events.Phase(self.phase, self.round, self.time_left, state.phase_seconds))
        self._show_match([peer.player])

    def _unlink(self, player: int) -> Peer | None:
        if peer := self.peers.pop(player, None):
            peer.room = None
        return peer

    def _send_to_lobby(self, player: int) -> None:
        if peer := self._unlink(player):
            self._house.readmit(peer)

    def _mark_absent(self, player: int) -> None:
        self.members[player].online = False
        self.tell_all(events.Presence(player, False))
        self.clock.set(f"{_AWAY_TIMER}{player}", limits.ABSENT_MEMBER)

    def _remove(self, player: int) -> None:
        state = self.state
        member = self.members.pop(player)
        state.tokens = {token: owner for token, owner in state.tokens.items() if owner != player}
        state.winners = [winner for winner in state.winners if winner != player]
        for tally in (state.scores, state.victories, state.wins):
            tally.pop(player, None)
        self.clock.cancel(f"{_AWAY_TIMER}{player}")
        if not state.tokens:
            self.close()
            return
        self.tell_all(events.DelPlayer(member.name, player))
        was_owner = player == self.owner
        if was_owner:
            self._pass_ownership()
        self.consult(lambda match: match.left(player))
        if was_owner:
            self.consult(lambda match: match.configured())
        self._announce_lineup()
        self._note_attendance()
        self.relist()

    def _pass_ownership(self) -> None:
        people = [member for member in self.members.values() if not member.bot]
        heir = next((member for member in people if member.online), people[0])
        self.state.owner = heir.id
        self.clock.cancel(_OWNER_TIMER)
        self.tell_all(events.Owner(heir.name, heir.id))

    def _note_attendance(self) -> None:
        """Runs the clock only while someone is there, and times an absent owner and an empty room."""
        if self.members[self.owner].online:
            self.clock.cancel(_OWNER_TIMER)
        elif self.clock.left(_OWNER_TIMER) is None:
            self.clock.set(_OWNER_TIMER, limits.ABSENT_OWNER)
        if self._expiry:
            self._expiry.cancel()
        if self._paused:
            # Whoever asked for it may be the one who has gone.
            self.set_paused(False)
        if self.peers:
            self.clock.run()
        else:
            self.clock.stop()
            patience = limits.EMPTY_ROOM if self.state.has_started else limits.EMPTY_NEW_ROOM
            self._expiry = self.services.scheduler.after(patience, self.close)

    def _ring(self, name: str) -> None:
        if name == _OWNER_TIMER:
            self._pass_ownership()
            self.consult(lambda match: match.configured())
        elif name.startswith(_AWAY_TIMER) and self.phase != START_LOBBY:
            self.clock.set(name, limits.ABSENT_MEMBER)
        elif name.startswith(_AWAY_TIMER):
            self._remove(int(name.removeprefix(_AWAY_TIMER)))
        else:
            super()._ring(name)
        self.changed()

    def _announce_lineup(self) -> None:
        lineup = self.consult(lambda match: list(match.players()))
        lineup = list(self.members) if lineup is None else lineup
        if lineup != self._lineup:
            self._lineup = lineup
            self.tell_all(events.Lineup(lineup))

    # The game

    @property
    def is_timing_play(self) -> bool:
        return any(name.startswith(MATCH_TIMER) for name in self.clock.ticking)

    def resume(self, match_state: Any) -> None:
        """Takes up a saved room, in which nobody is online yet."""
        present = [member.id for member in self.members.values() if member.online and not member.bot]
        if self.state.game:
            self._build_match(self.services.games[self.state.game], match_state)
        self.consult(lambda match: match.resume())
        for player in present:
            self.drop(player)
        self._note_attendance()

    def select(self, game: Game) -> None:
        self.drop_timers_and_jobs()
        self.match = None
        if not game.bots:
            for bot in [member.id for member in self.members.values() if member.bot]:
                self._remove(bot)
        self.state.game = game.name
        self.state.settings.duration = game.duration
        self.state.settings.options = {option.key: option.default for option in game.options}
        self._announce(events.Select)
        self.announce_settings()
        if self.phase != START_LOBBY:
            self.return_to_lobby()
        self._build_match(game, None)
        self._show_match(list(self.peers))

    def announce_settings(self) -> None:
        settings = self.state.settings
        self.tell_all(
            events.SettingsChanged(
                settings.visibility, settings.duration, settings.late_join, settings.options
            )
        )
        self._house.relist()

    def start(self) -> None:
        if self.playing:
            self.drop_timers_and_jobs()
        self.state.has_started = True
        self._announce(events.Start)
        self._clear_scores()
        self.consult(lambda match: match.start())
        self._announce_lineup()

    def return_to_lobby(self) -> None:
        self.state.round = 0
        self.stop_playing(START_LOBBY)
        self._clear_scores()
        for member in list(self.members.values()):
            if member.ready and not member.bot:
                self.set_ready(member, False)
        self._show_match(list(self.peers))

    def set_paused(self, paused: bool) -> None:
        self._paused = paused
        if paused:
            self.clock.stop()
        else:
            self.clock.run()
        self.tell_all(events.Paused(paused, self.time_left))

    def set_ready(self, member: Member, ready: bool) -> None:
        member.ready = ready
        self.tell_all(events.Ready(member.name, member.id, ready))

    def recover(self) -> None:
        game = self.match.game if self.match else None
        self.match = None
        self.drop_timers_and_jobs()
        if game and self.playing:
            self.enter(END_LOBBY)
            self._build_match(game, None)
            self._show_match(list(self.peers))
        else:
            # It fails even in a lobby, so a new match would only fail again.
            self.state.game = None
            self.state.settings.options = {}
            self.tell_all(events.Select(None))
            self.return_to_lobby()

    def _build_match(self, game: Game, state: Any) -> None:
        try:
            self.match = game.match(game, self, game.state() if state is None else state)
        except (Exception, SystemExit) as problem:
            self.report_failure(game, problem)
            self.recover()

    def _show_match(self, players: list[int]) -> None:
        def show(match: Any) -> None:
            for player in players:
                for event in match.view(player):
                    self.tell(player, event)

        self.consult(show)

    def _announce(self, kind: type[events.Select]) -> None:
        self.tell(self.owner, kind(self.state.game, success=True))
        self.tell_all(kind(self.state.game), but=self.owner)

    def _clear_scores(self) -> None:
        self.state.round = 0
        self.state.winners = []
        self.state.victories.clear()
        self.scores.clear()
        self.tell_all(self.scoreboard())

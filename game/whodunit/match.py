"""Whodunit's rounds: write, guess, reveal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from game.configfiles import ConfigFiles
from game.folders import ASSETS, Folders
from game.livefiles import watching
from game.whodunit.asked import AskedQuestions
from game.whodunit.lobby import QuestionDesk
from game.whodunit.messages import Questions
from game.whodunit.packs import Library
from game.whodunit.scenes import Scene
from game.whodunit.state import (
    ANSWER,
    FEWEST_PLAYERS,
    GUESS,
    MOST_PLAYERS,
    RESULTS,
    WAITING,
    Round,
    State,
    Suspect,
    draw_answerer,
)
from net.match import Game
from net.messages import Message, Refusal
from net.pages.match import Draft, PagedMatch
from net.settings import Choice, Option, seconds

# Seconds. After a restart of the host everyone is absent at first, so nobody is given up on at once.
ABSENCE = 5.0
LONGEST_WAIT = 10 * 60.0
_MOST_REPLACEMENTS = 2
_ASKED_KEPT = 500


class Whodunit(PagedMatch[State]):
    title = "Whodunit"
    description = "Guess who wrote it"
    min_players = FEWEST_PLAYERS
    max_players = MOST_PLAYERS
    requests = (Questions,)
    options = (
        Option(
            "writers",
            "Who writes",
            "all",
            "In one room, a lone typist is easy to spot",
            (Choice("all", "Everyone"), Choice("one", "One")),
        ),
        Option(ANSWER, "Time to write", 90.0, choices=seconds(30, 45, 60, 90, 120, 180, 300)),
        Option(GUESS, "Time to guess", 30.0, choices=seconds(15, 20, 30, 45, 60, 90, 120)),
        Option(RESULTS, "Time for the reveal", 10.0, choices=seconds(5, 10, 15, 20, 30)),
    )

    library: Library
    asked: AskedQuestions

    @property
    def _desk(self) -> QuestionDesk:
        return QuestionDesk(self.table, self.state, self.library)

    @property
    def _is_last_round(self) -> bool:
        return not self.state.queue or self.table.duration_reached

    def check_start(self) -> None:
        chosen = self._desk.chosen
        if not chosen.questions:
            raise Refusal(
                "noQuestions", chosen.problem or "There are no questions. Add some, or pick a pack."
            )

    def start(self) -> None:
        self._desk.close()
        self.state.queue = self._desk.in_playing_order(self.asked)
        self._next_round()

    def ended(self) -> None:
        self.state.queue, self.state.round = [], Round()

    def view(self, player: int) -> Sequence[Message]:
        return [*([Questions(self.state.own)] if self.state.use_own else []), *super().view(player)]

    def draw(self, player: int, page: Draft) -> None:
        if self.table.playing:
            page.set("screen", rounds=self.table.round + len(self.state.queue))
            scene = Scene(self.table, self.state.round, player, page, self._is_last_round)
            scene.draw(self.standings(), len(self.online))
        else:
            self._desk.draw(player, page)

    def requested(self, player: int, request: Message) -> None:
        assert isinstance(request, Questions)
        self.table.require_owner(player)
        if self.table.playing:
            raise Refusal("wrongPhase", "The questions can change only between games.")
        self._desk.replace(request.questions)

    def entered(self, player: int, entry: str, text: str) -> None:
        if self.table.playing:
            self.state.round.answers[player] = text
            self._move_on_if_all_have_acted()
        else:
            self._desk.entered(text)

    def pressed(self, player: int, button: str) -> None:
        if self.table.playing:
            self.state.round.guesses[player] = int(button.removeprefix("suspect/"))
            self._move_on_if_all_have_acted()
        else:
            self._desk.pressed(button)

    def joined(self, player: int) -> None:
        if self.table.phase == WAITING and len(self.online) >= FEWEST_PLAYERS:
            self._next_round()

    def returned(self, player: int) -> None:
        self.joined(player)

    def dropped(self, player: int) -> None:
        if self.table.playing:
            self.table.after("absence", ABSENCE)

    def left(self, player: int) -> None:
        self.state.turns.pop(player, None)
        self._move_on_if_all_have_acted()

    def timer(self, name: str) -> None:
        if name == "phase":
            self._end_phase()
        else:
            self._move_on_if_all_have_acted()

    def _next_round(self) -> None:
        state, table = self.state, self.table
        if self._is_last_round:
            table.finish()
        elif len(self.online) < FEWEST_PLAYERS:
            table.enter(WAITING, LONGEST_WAIT)
        else:
            question = state.queue.pop(0)
            state.asked = [*state.asked[-_ASKED_KEPT:], question]
            self.asked.note(question)
            members = [table.members[player] for player in self.online]
            state.round = Round(
                question, {member.id: Suspect(member.name, member.icon) for member in members}
            )
            table.begin_round()
            self._hand_out_pens(self.online)

    def _hand_out_pens(self, candidates: list[int]) -> None:
        alone = self.table.options["writers"] == "one"
        self.state.round.writers = [self._draw_answerer(candidates)] if alone else candidates
        self._enter(ANSWER)

    def _move_on_if_all_have_acted(self) -> None:
        """Treats the answerer like anyone else. A sole writer's absence shows only at the deadline."""
        round, members = self.state.round, self.table.members
        if self.table.phase not in (ANSWER, GUESS):
            return
        due, acted = (
            (round.writers, round.answers) if self.table.phase == ANSWER else (round.suspects, round.guesses)
        )
        if acted and all(player in acted for player in due if player in members and members[player].online):
            self._end_phase()

    def _end_phase(self) -> None:
        round, phase = self.state.round, self.table.phase
        if phase == ANSWER and round.answers:
            round.answerer = self._draw_answerer(sorted(round.answers))
            self._enter(GUESS)
        elif phase == ANSWER:
            self._replace_silent_writer()
        elif phase == GUESS:
            assert round.answerer is not None
            self.state.turns[round.answerer] = self.state.turns.get(round.answerer, 0) + 1
            self._enter(RESULTS)
            self.add_points(dict.fromkeys(round.detectives, 1))
        elif phase == RESULTS:
            self._next_round()
        else:
            self.table.finish()

    def _replace_silent_writer(self) -> None:
        round = self.state.round
        silent = round.silent + round.writers
        others = [player for player in self.online if player in round.suspects and player not in silent]
        if others and len(round.silent) < _MOST_REPLACEMENTS and len(round.writers) == 1:
            round.silent = silent
            self._hand_out_pens(others)
        else:
            self._enter(RESULTS)

    def _draw_answerer(self, candidates: list[int]) -> int:
        return draw_answerer(candidates, self.state.turns, self.table.random)

    def _enter(self, phase: str) -> None:
        self.table.enter(phase, float(self.table.options[phase]))


def game(folders: Folders) -> Game:
    configs = ConfigFiles("whodunit", ASSETS / "configs", only="whodunit.json")
    library = Library(folders.data / "questions")
    asked = AskedQuestions(folders.data / "asked-questions.json")

    @contextmanager
    def watch(changed: Callable[[], None]) -> Iterator[None]:
        with asked.kept_on_disk(), watching([configs, library], changed):
            yield

    return Whodunit.as_game("whodunit", State, watch, configs=configs, library=library, asked=asked)

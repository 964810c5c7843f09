"""What each player's page shows during a game.

Before the results, only the answerer's own page may depend on who the answerer is.
"""

from typing import Any

from game.whodunit.state import ANSWER, FEWEST_PLAYERS, GUESS, MOST_PLAYERS, RESULTS, Round
from net.match import Table
from net.pages.match import Draft

_LINE_UP_WIDTH = 1200
_PORTRAIT_WIDTH = 160
_ROOMY = 7  # with more suspects, accusers stand in several rows
_TILTS = (-3, 2, -1, 3, -2, 1)
_HOTKEYS = "1234567890qw"


class Scene:
    def __init__(self, table: Table, round: Round, player: int, page: Draft, is_last: bool) -> None:
        self._table = table
        self._is_last = is_last
        self._round = round
        self._player = player
        self._page = page

    def draw(self, standings: list[dict[str, Any]], online: int) -> None:
        self._scores(standings)
        if self._table.phase in (ANSWER, GUESS, RESULTS):
            self._page.show("question", text=self._round.question)
            if online < FEWEST_PLAYERS:
                self._page.show(
                    "notice", text="Fewer than three people are online: the next round will wait."
                )
            {ANSWER: self._answer, GUESS: self._guess, RESULTS: self._results}[self._table.phase]()
        else:
            self._page.set("screen", status="Waiting for players")
            self._page.show("waiting")
            self._page.set("missing", text=f"Whodunit needs three people online, and has {online}.")

    def _scores(self, standings: list[dict[str, Any]]) -> None:
        best, height = standings[0]["score"], min(33, 252 // len(standings))
        crowded = height < 26
        for line in standings:
            mine = line["key"] == self._player
            line.update(leads=line["score"] == best != "0", colour="plum" if mine else "night")
            line.update(name="You" if mine else line["name"], height=height, face=height - 5 + crowded * 3)
            line.update(size=14 if crowded else 18)
        self._page.set("scores", items=standings)

    def _turn(self, status: str, done: bool) -> None:
        if self._player in self._round.suspects:
            secret = f"{self._table.phase} {self._table.round} {len(self._round.silent)}"
            self._page.set("screen", status=status, secret=secret, done=done)
        else:
            self._page.set("screen", status="Watching this round")

    def _answer(self) -> None:
        round, page, player = self._round, self._page, self._player
        everyone_writes = len(round.writers) > 1
        self._turn(
            "Write your answer" if player in round.writers else "Someone is writing", player in round.answers
        )
        if player in round.answers:
            page.show("card")
            page.set("heading", text="You wrote…")
            page.set("said", text=round.answers[player])
            page.show("prompt", text="Now keep a straight face.")
        elif player in round.writers:
            page.show("writing")
            lead = (
                "Sound like yourself, or like anyone but."
                if everyone_writes
                else "You are the secret author!"
            )
            page.show("prompt", text=lead)
        else:
            page.show("scribbling")
            if player not in round.suspects:
                page.show("prompt", text=self._watching())
            elif round.silent:
                page.show("prompt", text="The author went quiet, so someone else has the pen.")
            else:
                page.show("prompt", text="You will be guessing. Look busy!")
        if everyone_writes:
            self._tally(len(round.answers), "have answered")
        page.show("company", items=self._portraits(list(round.suspects), 132))

    def _guess(self) -> None:
        round, page, player = self._round, self._page, self._player
        assert round.answerer is not None
        self._turn("Guess the author", player in round.guesses)
        page.show("card")
        page.set("said", text=round.answers[round.answerer])
        self._tally(len(round.guesses), "have locked in")
        pick, may_guess = round.guesses.get(player), player in round.suspects
        portraits = self._portraits([suspect for suspect in round.suspects if suspect != player])
        for portrait, hotkey in zip(portraits, _HOTKEYS, strict=False):
            portrait.update(
                hotkey=hotkey,
                number=hotkey.upper(),
                accusation=f"Accuse {portrait['name']}",
                picked=portrait["key"] == pick,
                open=may_guess and pick is None,
                why="Your guess is locked in." if may_guess else "You are watching this round.",
            )
        page.show("suspect", items=portraits)
        if not may_guess:
            page.show("prompt", text=self._watching())
        elif pick is not None:
            page.show("prompt", text="Locked in. Waiting for the others…")
        else:
            mine = player == round.answerer
            page.show("prompt", text="It’s yours! Accuse anyone, as a decoy." if mine else "Who wrote it?")
            page.show("accuse")

    def _results(self) -> None:
        round, page = self._round, self._page
        if round.answerer is None:
            page.set("screen", status="No answer")
            page.show("blank")
            page.show("company", items=self._portraits(list(round.suspects), 132))
            return
        author = round.suspects[round.answerer]
        page.set("screen", status="The truth comes out")
        page.show("card")
        page.set("said", text=round.answers[round.answerer])
        page.hide("anonymous")
        page.show("signature", text=f"signed, {author.name}")
        page.show("legend")
        page.show("unmasked", icon=author.icon)
        page.show("verdict", text=f"It was {author.name}!")
        crowded = len(round.suspects) > _ROOMY
        portraits = self._portraits(list(round.suspects), 96 if crowded else 140, start=0)
        for portrait in portraits:
            guilty = portrait["key"] == round.answerer
            accusers = [
                {"key": guesser, "icon": round.suspects[guesser].icon, "size": 25 if crowded else 36}
                for guesser, suspect in round.guesses.items()
                if suspect == portrait["key"] and guesser != round.answerer
            ]
            portrait.update(guilty=guilty, accusers=accusers, scored=portrait["key"] in round.detectives)
            if crowded:
                portrait.update(columns=4, depth=75, drop=70, pack="start")
            else:
                portrait.update(names=", ".join(round.suspects[each["key"]].name for each in accusers))
        page.show("lineUp", items=portraits, y=-122 if crowded else -100)
        page.show("outcome", text=self._outcome())

    def _outcome(self) -> str:
        round, player = self._round, self._player
        right = len(round.detectives)
        if player == round.answerer:
            return f"{right} saw through you." if right else "You fooled everyone!"
        if player in round.detectives:
            return "You got it: +1 point!"
        if player in round.guesses:
            return f"You accused {round.suspects[round.guesses[player]].name}. No point this time."
        return f"{right} guessed right." if right else "Nobody guessed right."

    def _watching(self) -> str:
        if len(self._round.suspects) == MOST_PLAYERS:
            return "The table is full, so you are watching."
        return f"You join in at the next {'game' if self._is_last else 'question'}."

    def _tally(self, count: int, what: str) -> None:
        """A count and never a face: who is done could give the answerer away."""
        total = len(self._round.suspects)
        self._page.show("tally")
        self._page.set("ticks", items=[{"key": n, "done": n < count} for n in range(total)])
        self._page.set("count", text=f"{count} of {total} {what}")

    def _portraits(
        self, players: list[int], widest: int = _PORTRAIT_WIDTH, start: float = 0.3
    ) -> list[dict[str, Any]]:
        width = min(widest, _LINE_UP_WIDTH // len(players) - 22)
        return [
            {
                "key": player,
                "name": self._round.suspects[player].name,
                "icon": self._round.suspects[player].icon,
                "width": width,
                "height": width + 32,
                "tilt": _TILTS[place % len(_TILTS)],
                "delay": round(start + 0.4 * place / len(players), 2),
            }
            for place, player in enumerate(players)
        ]

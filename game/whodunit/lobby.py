"""Choosing a pack and editing questions, in the start lobby."""

from game.whodunit.asked import AskedQuestions
from game.whodunit.messages import Questions
from game.whodunit.packs import MIXED, QUESTION_LENGTH, Library, Pack
from game.whodunit.state import Desk, State
from net.match import Table
from net.messages import Refusal
from net.pages.config import digest
from net.pages.match import Draft, one_line

MOST_QUESTIONS = 500
OWN = "Our own questions"
_ON_A_LEAF = 5


def _key(pack: Pack) -> str:
    """Stays with its pack when files come and go, and suits an id whatever the name holds."""
    return digest(pack.name.encode())[:12]


def _count(questions: int) -> str:
    return f"{questions} question{'' if questions == 1 else 's'}"


class QuestionDesk:
    def __init__(self, table: Table, state: State, library: Library) -> None:
        self._table = table
        self._state = state
        self._library = library

    @property
    def chosen(self) -> Pack:
        if self._state.use_own:
            return Pack(OWN, tuple(self._state.own))
        packs = self._library.packs
        return packs.get(self._state.pack) or packs[MIXED]

    def in_playing_order(self, asked: AskedQuestions) -> list[str]:
        questions = list(self.chosen.questions)
        if not self._state.use_own:
            self._table.random.shuffle(questions)
        return asked.freshest_first(questions, self._state.asked)[:MOST_QUESTIONS]

    def replace(self, questions: list[str]) -> None:
        if len(questions) > MOST_QUESTIONS:
            raise Refusal("tooLong", f"A list can have at most {MOST_QUESTIONS} questions.")
        checked = []
        for number, question in enumerate(questions, 1):
            try:
                checked.append(one_line(question, QUESTION_LENGTH))
            except Refusal as refusal:
                rule = f"Question {number} must have 1 to {QUESTION_LENGTH} characters."
                raise Refusal(refusal.code, rule) from None
        self._state.own, self._state.use_own = checked, True
        self._state.desk.editing = None
        self._table.tell_all(Questions(checked))

    def pressed(self, button: str) -> None:
        state, desk = self._state, self._state.desk
        match button.split("/"):
            case ["edit"]:
                state.desk = Desk(self._table.owner)
            case ["done"]:
                self.close()
            case ["pack", "own"]:
                self.replace(state.own)
                state.desk = Desk(None if state.own else self._table.owner)
            case ["pack", key]:
                names = (pack.name for pack in self._library.packs.values() if _key(pack) == key)
                state.pack, state.use_own, state.desk = next(names, MIXED), False, Desk()
            case ["earlier" | "later"]:
                desk.leaf, desk.editing = self._leaf() + (1 if button == "later" else -1), None
            case ["clear"]:
                self.replace([])
            case ["line", index, "reword"]:
                desk.editing = None if desk.editing == int(index) else int(index)
            case ["line", index, "remove"]:
                self.replace([text for at, text in enumerate(self._listed()) if at != int(index)])

    def entered(self, text: str) -> None:
        questions, desk = self._listed(), self._state.desk
        if desk.editing is not None and desk.editing < len(questions):
            questions[desk.editing] = text
            self.replace(questions)
        else:
            # A new question goes first, so that it is asked even in a short game.
            self.replace([text, *questions])
            desk.leaf = 0

    def close(self) -> None:
        self._state.desk = Desk()

    def draw(self, player: int, page: Draft) -> None:
        chosen = self.chosen
        page.set("screen", summary=f"{chosen.name} · {_count(len(chosen.questions))}")
        if player == self._table.owner == self._state.desk.editor:
            self._draw_editor(page)
        else:
            self._draw_packs(page, chosen, player == self._table.owner)

    def _listed(self) -> list[str]:
        return list(self.chosen.questions[: MOST_QUESTIONS - (not self._state.use_own)])

    def _last_leaf(self) -> int:
        return max(0, len(self._listed()) - 1) // _ON_A_LEAF

    def _leaf(self) -> int:
        return min(self._state.desk.leaf, self._last_leaf())

    def _draw_packs(self, page: Draft, chosen: Pack, is_owner: bool) -> None:
        packs = {_key(pack): pack for pack in self._library.packs.values()}
        packs["own"] = Pack(OWN, tuple(self._state.own))
        items = [
            {
                "key": key,
                "name": pack.name,
                "size": pack.problem[:200] or _count(len(pack.questions)),
                "chosen": key == "own" if self._state.use_own else pack is chosen,
                "usable": is_owner and not pack.problem,
                "why": pack.problem[:200] or "The room’s owner chooses the questions.",
            }
            for key, pack in packs.items()
        ]
        page.show("packs")
        page.set("edit", visible=is_owner)
        page.set("pack", items=items)

    def _draw_editor(self, page: Draft) -> None:
        questions, leaf, editing = self._listed(), self._leaf(), self._state.desk.editing
        shown = list(enumerate(questions))[leaf * _ON_A_LEAF : (leaf + 1) * _ON_A_LEAF]
        page.show("editor")
        page.set("line", items=[{"key": at, "text": text, "editing": at == editing} for at, text in shown])
        page.set("noLines", visible=not questions)
        page.set("leaf", text=f"{_count(len(questions))} · page {leaf + 1} of {self._last_leaf() + 1}")
        page.set("earlier", enabled=leaf > 0)
        page.set("later", enabled=leaf < self._last_leaf())
        page.set("clear", enabled=bool(questions))
        if editing is not None and editing < len(questions):
            page.set("wording", text=questions[editing], submit="Save")
        if not self._state.use_own:
            kept = f" It replaces your own list of {len(self._state.own)}." if self._state.own else ""
            page.set("copyNote", text=f"A change makes your own copy of “{self.chosen.name}”.{kept}")

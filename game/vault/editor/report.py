"""The right-hand panels: the solver's verdict, the problems and the checklist."""

from functools import partial

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import CREAM, FELT, INK, MUTED
from game.ui.ui import Ui
from game.vault.editor import marks
from game.vault.editor.judge import Case
from game.vault.editor.review import MAX_NOTES, Note
from game.vault.level import Spot
from game.vault.view.cards import counted

_NOTE_HEIGHT = 80
_CHECK_HEIGHT = 26
# A verdict that comes sooner than this replaces the last without a flash of "Thinking" between.
_PATIENCE = 0.25


class Report:
    def __init__(self) -> None:
        self.spotlight: Spot | None = None  # the problem under the mouse or the focus
        self._shown: Case | None = None

    def verdict(self, ui: Ui, box: Box, case: Case) -> tuple[bool, Box]:
        """Returns whether the author asked to see the solution, and what is left of the box."""
        waited = ui.now - ui.appeared(("case", id(case)))
        if not case.searching or waited >= _PATIENCE or self._shown is None:
            self._shown = case
        else:
            ui.wake(_PATIENCE - waited)
        wording = _wording(self._shown)
        box, rest = box.cut_top(174 if self._shown.solved else 122, 12)
        ui.repeat(("editor verdict", box, wording), partial(_card, ui, box, *wording))
        if self._shown.searching:
            ui.spinner((box.x + 41, box.y + 44), 40, INK)
        button = Box(box.x + 18, box.y + 112, box.w - 36, 44)
        solved = self._shown.solved is not None
        return solved and ui.button("editor/watch", button, "Show solution", CREAM, icon="eye"), rest

    def details(self, ui: Ui, box: Box, case: Case) -> Spot | None:
        """Returns the spot of a problem that was clicked."""
        notes, checks = case.review.notes, tuple(_checklist(case))
        lost = (self._shown or case).lost
        head, rest = box.inset(16, 14).cut_top(28, 8)
        foot, rest = rest.cut_bottom(34 + _CHECK_HEIGHT * len(checks), 6)

        def paper() -> None:
            ui.panel(box._replace(h=box.h - 5))
            ui.text("Problems", head, theme.HEADING, INK)
            count = f"{len(notes)}{'+' * (len(notes) == MAX_NOTES)}"
            ui.pill(
                count, (head.right, head.cy), theme.GOLD if notes else theme.SAND, align="right", height=26
            )
            if lost and not notes:
                advice = "No single tile is to blame. Playtest to see where the heroes get stuck."
                ui.paragraph(advice, rest, theme.BODY, MUTED, "centre", "middle", fit=True)
            elif not notes:
                ui.icon("check", (rest.cx, rest.cy - 16), 34, theme.EDGE)
                ui.text("Nothing to mend", rest.moved(0, 18), theme.BODY, MUTED, "centre")
            _checks(ui, foot, checks)

        ui.repeat(("editor paper", box, len(notes), lost, checks), paper)
        self.spotlight = clicked = None
        for index, row in ui.rows("editor/problems", rest.inset(-5, 0), len(notes), _NOTE_HEIGHT):
            heading, problem = notes[index]
            touch = ui.control(f"editor/problem/{index}", row, heading or problem.text)
            pointed = problem.spot is not None and (touch.hovered or touch.focused)
            look = (row, index + 1, notes[index], pointed)
            ui.repeat(("editor note", look), partial(_note, ui, *look))
            self.spotlight = problem.spot if pointed else self.spotlight
            clicked = problem.spot if touch else clicked
        return clicked


def _card(ui: Ui, box: Box, colour: str, icon: str, first: str, second: str, remark: str) -> None:
    ui.panel(box._replace(h=box.h - 5), theme.toy(colour))
    ink, centre = theme.ink_on(colour), (box.x + 41, box.y + 44)
    if icon:
        ui.circle(centre, 23, FELT if colour == theme.MINT else theme.NIGHT)
        ui.icon(icon, centre, 26)
    text = Box(box.x + 74, box.y + 16, box.w - 86, 26)
    ui.text(first, text, theme.display(20), ink, fit=True)
    ui.text(second, text.moved(0, 28), theme.display(26), ink, fit=True)
    ui.text(remark, (box.x + 18, box.y + 82, box.w - 30, 24), theme.bold(15), ink, fit=True)


def _note(ui: Ui, row: Box, number: int, note: Note, pointed: bool) -> None:
    heading, problem = note
    ui.rect(row, theme.SAND, 14, theme.EDGE if pointed else None)
    marks.badge(ui, (row.x + 24, row.y + 21), number, problem.fatal, 28)
    title = heading or ("Still to do" if problem.fatal else "Take care")
    ui.text(title, (row.x + 44, row.y + 8, row.w - 52, 26), theme.bold(17), INK, fit=True)
    ui.paragraph(f"{problem.text}.", (row.x + 12, row.y + 36, row.w - 20, 42), theme.CAPTION, MUTED, fit=True)


def _checks(ui: Ui, box: Box, checks: tuple[tuple[bool, str], ...]) -> None:
    line, box = box.cut_top(30)
    ui.text("Checklist", line, theme.LABEL, INK)
    for done, text in checks:
        line, box = box.cut_top(_CHECK_HEIGHT)
        ui.circle((line.x + 11, line.cy), 10, FELT if done else None, None if done else theme.EDGE)
        if done:
            ui.icon("check", (line.x + 11, line.cy), 12)
        ui.text(text, line.cut_left(29)[1], theme.semibold(16), INK if done else MUTED, fit=True)


def _wording(case: Case) -> tuple[str, str, str, str, str]:
    """The card's colour, its icon, two lines of heading and a remark."""
    if not case.review.playable:
        return theme.PLUM, "pencil", "Not ready", "to play yet", "See the problems below"
    if case.solved:
        moves = counted(case.solved.moves, "move")
        return theme.MINT, "check", "Solvable in", moves, "Checked after every edit"
    if case.searching:
        return (
            theme.SKY,
            "",
            "The solver is",
            "thinking",
            "This is a hard one" if case.looks else "Carry on drawing",
        )
    if case.lost:
        return theme.CORAL, "close", "This level", "can’t be won", "The solver tried every way"
    return theme.GOLD, "clock", "Too hard for", "the solver", "Win a playtest to prove it"


def _checklist(case: Case) -> list[tuple[bool, str]]:
    checks = list(case.review.checklist)
    if len(case.level.cast) > 1:
        if case.spare:
            first, *others = case.spare
            text = f"{len(others) + 1} heroes need no power" if others else f"{first.label} needs no power"
            checks.append((False, text))
        else:
            checks.append((case.spare is not None, "Every hero is needed"))
    moves = case.finding.stored_moves if case.finding else None
    return [*checks, (moves is not None, "Win a playtest" if moves is None else f"Playtest won in {moves:,}")]

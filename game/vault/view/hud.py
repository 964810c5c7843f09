"""What surrounds the board: the hero cards, the counters, the line of news and the bar of keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from game.ui import theme
from game.ui.box import STAGE, Box
from game.ui.theme import CREAM, HAZE, INK, MUTED, Skin
from game.ui.ui import Ui
from game.vault import rules
from game.vault.level import Role
from game.vault.view.attempt import Attempt
from game.vault.view.cards import counted, draw_hero_name, draw_portrait
from game.vault.view.heroes import HEROES, relic_sprite
from game.vault.view.party import Party

_LONGEST_TEXT = 600
_COUNTER = Skin(theme.NIGHT, 22, theme.PLUM, shadow=4)
_COUNTER_TEXT = theme.display(19)
_CARD = Skin(theme.NIGHT, 20, theme.PLUM, shadow=6)
_LIT_CARD = Skin(theme.DUSK, 20, HAZE, shadow=6)
_OWN_CARD = Skin(CREAM, 20, theme.GOLD, 4, shadow=6)


def draw_hero_card(
    ui: Ui, box: Box, party: Party, attempt: Attempt, role: Role, key: str, badge: str
) -> bool:
    """Whether it was clicked. `badge` is shown if someone at this window steers the hero."""
    session, steerer, field = party.session, party.steerer(role), attempt.field
    own = steerer in session.local
    why = "" if steerer is None or own else f"{session.member(steerer).name} steers the {role.label}."
    touch = ui.control(f"vault/hero/{role.name.lower()}", box, role.label, disabled=why, focusable=False)
    lit = touch.hovered and steerer is None
    has_relic = bool(field.level.board.relics_by_role[role])
    found = role in rules.relics_found(field.level, field.position)
    name = "" if steerer is None else session.name(steerer)
    icon = None if steerer is None else session.member(steerer).icon

    def draw(area: Box) -> None:
        area = area.inset(10)
        ui.panel(area, _OWN_CARD if own else _LIT_CARD if lit else _CARD)
        portrait, words = area.inset(12, 0).cut_left(82, 14)
        draw_portrait(ui, role, portrait.centred(82))
        soft, strong = (MUTED, INK) if own else (HAZE, CREAM)
        top, words = words.inset(0, 7 if has_relic else 12).cut_top(28 if has_relic else 32)
        foot, powers = words.cut_bottom(26)
        draw_hero_name(ui, role, top, 23, own)
        ui.keycap(key, (top.right - 3, top.cy + 3), "right")
        first, second = powers.rows(2) if has_relic else (powers, powers)
        ui.text(HEROES[role].power, first, theme.semibold(15 if has_relic else 17), soft)
        if has_relic:
            ui.sprite(
                relic_sprite(role), Box.around((second.x + 7, second.cy + 1), 27), opacity=1 if found else 0.5
            )
            power = HEROES[role].relic_power
            words_now = power if found else f"Relic: {power.lower()}"
            ui.text(
                words_now,
                second.cut_left(20)[1],
                theme.bold(15) if found else theme.CAPTION,
                strong if found else soft,
                fit=True,
            )
        if own:
            tag = ui.pill(
                badge,
                (foot.right, foot.cy),
                theme.GOLD,
                style=theme.bold(15),
                height=24,
                align="right",
                max_width=116,
            )
            foot = foot.cut_right(tag.w, 4)[1]
        if steerer is None:
            ui.text("Free to take", foot, theme.STRONG, theme.MINT)
        else:
            session.avatar(ui, steerer, (foot.x + 12, foot.cy), 24)
            ui.text(name, foot.cut_left(30)[1], theme.STRONG, strong)

    ui.layer(("hero card", role, own, lit, has_relic, found, name, icon, key, badge), box.inset(-10), draw)
    if attempt.hint_role == role:
        ui.circle((box.x + 16, box.y + 16), 15, theme.GOLD, INK)
        ui.icon("hint", (box.x + 16, box.y + 16), 20, INK)
    return touch.clicked


def _counter(ui: Ui, row: Box, id: str, label: str, tip: str, sprite: str = "", done: bool = False) -> Box:
    """Returns what is left of the row."""
    lead = 32 if sprite else 0
    # Measured with wide digits, so that it does not twitch as it counts.
    widest = "".join("0" if character.isdigit() else character for character in label)
    box, rest = row.cut_left(ui.measure(widest, _COUNTER_TEXT) + lead + 36, 10)
    ui.control(id, box, label, tip=tip, focusable=False)

    def draw() -> None:
        ui.panel(box, _COUNTER._replace(border=theme.MINT) if done else _COUNTER)
        centre = box.x + 29, box.cy
        if done:
            ui.icon("check", centre, 24, theme.MINT)
        elif sprite:
            ui.sprite(sprite, Box.around(centre, {"tile-key": 58, "tile-crate": 42}.get(sprite, 24)))
        ui.text(label, box.inset(14, 0).cut_left(lead)[1], _COUNTER_TEXT, CREAM, "centre")

    ui.repeat(("vault counter", box, label, sprite, done), draw)
    return rest


def draw_counters(ui: Ui, row: Box, party: Party, attempt: Attempt, best: int | None) -> Box:
    """Returns what is left of the row."""
    level, position = attempt.field.level, attempt.field.position
    board = level.board
    if keys := board.keys.bit_count():
        found = keys - rules.keys_left(level, position)
        tip = "Every key is needed to open the exit."
        row = _counter(ui, row, "vault/keys", f"Keys {found}/{keys}", tip, "tile-key", found == keys)
    if pads := board.pads.bit_count():
        filled = (board.pads & position.world.crates).bit_count()
        tip = "Every pad must hold a crate."
        row = _counter(ui, row, "vault/pads", f"Pads {filled}/{pads}", tip, "tile-crate", filled == pads)
    tip = "This level has not been won here yet." if best is None else f"Best: {counted(best, 'move')}"
    row = _counter(ui, row, "vault/moves", f"Moves {attempt.moves:,}", tip)
    if watchers := party.watchers:
        names = ", ".join(party.session.name(player) for player in watchers[:12])
        row = _counter(ui, row, "vault/watchers", str(len(watchers)), f"Watching: {names}", "icon-eye")
    return row


def draw_news(ui: Ui, box: Box, text: str, icon: str, colour: str, reserve: float = 0) -> Box:
    """A line in a frame at the right of the box. Returns the `reserve` at its end."""
    text = text[:_LONGEST_TEXT]
    width = min(box.w, ui.measure(text) + 64 + reserve)
    box = box.cut_right(width)[0]
    ui.control("vault/news", box, tip=text if width < ui.measure(text) / 1.6 else "", focusable=False)
    with ui.faded(ui.progress(ui.appeared(("vault news", text)), 0.15, fade=True)):
        ui.panel(box, _COUNTER._replace(border=colour))
        if icon:
            ui.icon(icon, (box.x + 26, box.cy), 22, colour)
        else:
            ui.spinner((box.x + 26, box.cy), 24, colour)
        end, words = box.cut_left(46)[1].cut_right(reserve + 14)
        ui.paragraph(text, words.inset(0, 3), valign="middle", fit=True)
    return end


def draw_goal(ui: Ui, box: Box, attempt: Attempt) -> None:
    """The author's hint, or else what wins the level."""
    level = attempt.field.level
    goals = [
        *(["put a crate on every pad"] if level.board.pads else []),
        *(["take every key"] if level.board.keys and level.board.exits else []),
        *(
            ["bring everyone to the exit" if len(level.cast) > 1 else "reach the exit"]
            if level.board.exits
            else []
        ),
    ]
    text = level.hint[:_LONGEST_TEXT] or ", then ".join(goals).capitalize()
    ui.control("vault/goal", box, tip=text if ui.measure(text) > 2 * box.w else "", focusable=False)
    ui.paragraph(text, box.inset(0, -6), theme.BODY, HAZE, "right", "middle", fit=True)


@dataclass(frozen=True)
class BarEntry:
    keys: Sequence[str]
    label: str
    choose: Callable[[], None] | None = None  # what a click on it does
    disabled: str = ""


def draw_key_bar(ui: Ui, entries: Sequence[BarEntry]) -> None:
    """Key hints, of which those that can be chosen are also the mouse's buttons. The last may not fit."""
    screen = ui.screen
    bar = Box(STAGE.x, screen.bottom - 48, STAGE.w, 48)
    ui.fill((screen.x, bar.y, screen.w, bar.h + 1), theme.DEEP)
    shown = tuple((tuple(entry.keys), entry.label, bool(entry.disabled)) for entry in entries)
    cells: list[Box] = ui.remember(("vault bar", shown, bar, ui.scale), lambda: _lay_out(ui, entries, bar))
    lit = None
    for entry, cell in zip(entries, cells, strict=False):
        if entry.choose:
            id = f"vault/bar/{entry.label}"
            touch = ui.control(id, cell, entry.label, disabled=entry.disabled, focusable=False)
            lit = cell if touch.hovered and not entry.disabled else lit
            if touch:
                entry.choose()

    def draw(_: Box) -> None:
        for (keys, label, disabled), place in zip(shown, cells, strict=False):
            cell = place.moved(-bar.x, -bar.y)
            if place == lit:
                ui.rect(cell, theme.PLUM, 12)
            left = cell.x + 12
            with ui.faded(0.55 if disabled else 1):
                for key in keys:
                    left += ui.keycap(key, (left, cell.cy), "left") + 3
                ui.text(label, (left + 6, cell.y, cell.w, cell.h))

    ui.texts += [text for keys, label, _ in shown[: len(cells)] for text in (*keys, label)]
    ui.layer(("vault bar", shown, lit), bar, draw, theme.DEEP)


def _lay_out(ui: Ui, entries: Sequence[BarEntry], bar: Box) -> list[Box]:
    widths = [
        sum(ui.cap_width(key) + 3 for key in entry.keys) + ui.measure(entry.label) + 31 for entry in entries
    ]
    while sum(widths) > bar.w - 8:
        widths.pop()
    lefts = accumulate(widths, initial=bar.cx - sum(widths) / 2)
    return [Box(left, bar.y + 4, width, 40) for left, width in zip(lefts, widths, strict=False)]

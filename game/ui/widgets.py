"""Buttons and the other controls. Each draws itself and returns what the player did to it."""

from collections.abc import Sequence
from contextlib import nullcontext
from math import cos, sin, tau

from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box, BoxLike, Point
from game.ui.interaction import Interaction, Touch
from game.ui.painter import Align
from game.ui.theme import CREAM, GOLD, INK, MUTED, SAND, Skin, Style

# An action, several that are shown side by side, or a literal such as "Click".
Keys = Action | Sequence[Action] | str
_SIDEWAYS = (actions.LEFT, actions.RIGHT)
_ARROWS = ("→", "↓", "←", "↑")
_KEYCAP = Skin(CREAM, 7, lip=theme.EDGE, lip_height=4)


class Widgets(Interaction):
    def slab(self, id: str, box: BoxLike, touch: Touch, colour: str, radius: float = 14) -> Box:
        """A button's body, rising and sinking under the mouse. Returns where its face is."""
        x, y, w, h = box
        sink = round(self.ease(("sink", id), 4 if touch.held == 1 else -2 if touch.hovered else 0, 0.08))
        if touch.hovered:
            colour = theme.mix(colour, theme.WHITE, 0.12)
        face = Box(x, y + sink, w, h - 5)
        self.panel(face, theme.toy(colour, radius, 5 - sink))
        return face

    def button(
        self,
        id: str,
        box: BoxLike,
        label: str = "",
        colour: str = GOLD,
        *,
        icon: str = "",
        disabled: str = "",
        tip: str = "",
        action: Action | None = None,
        style: Style | None = None,
        default: bool = False,
        focusable: bool = True,
        sound: str = "click",
    ) -> bool:
        """The box includes the lip. `action` is a shortcut to it. One without a label needs a `tip`."""
        box = Box(*box)
        if action and (key := self.key_label(action)):
            tip = f"{tip or label} ({key})"
        radius = 20 if box.h > 64 else 14 if box.h > 36 else 11
        touch = self.control(
            id,
            box,
            label or tip,
            disabled=disabled,
            tip=tip,
            default=default,
            focusable=focusable,
            ring=radius,
        )
        if disabled:
            face, ink = Box(box.x, box.y + 2, box.w, box.h - 4), MUTED
            self.rect(face, SAND, radius, theme.mix(SAND, theme.EDGE, 0.5), 1)
        else:
            face, ink = self.slab(id, box, touch, colour, radius), theme.ink_on(colour)
        style = style or theme.display(max(16, min(30, round(box.h * 0.39))))
        self.caption(label, face.inset(min(10, box.w / 8), 0), style, ink, icon)
        clicked = touch.clicked or (action is not None and not disabled and self.pressed(action))
        if clicked and sound:
            self.play(sound)
        return clicked

    def caption(self, label: str, box: Box, style: Style, colour: str, icon: str = "") -> None:
        """An icon and a label, centred together."""
        if not icon:
            self.text(label, box, style, colour, "centre", fit=True)
        elif not label:
            self.icon(icon, box.centre, min(26, box.h * 0.62), colour)
        else:
            look = (label, box, style, colour, icon)
            self.repeat(look, lambda: self._icon_and_label(*look))

    def _icon_and_label(self, label: str, box: Box, style: Style, colour: str, icon: str) -> None:
        size = style.size * 1.15
        lead = size + style.size * 0.4
        width = min(self.measure(label, style), box.w - lead)
        x = box.cx - (width + lead) / 2
        self.icon(icon, (x + size / 2, box.cy), size, colour)
        self.text(label, (x + lead, box.y, width, box.h), style, colour, fit=True)

    def flat_button(
        self,
        id: str,
        box: BoxLike,
        label: str = "",
        colour: str = INK,
        *,
        icon: str = "",
        tip: str = "",
        disabled: str = "",
        fill: str | None = None,
        style: Style = theme.STRONG,
    ) -> bool:
        """A quiet button for rows and toolbars: its label in `colour`, on `fill` if there is one."""
        box = Box(*box)
        touch = self.control(id, box, label or tip, disabled=disabled, tip=tip, ring=10)
        if fill:
            self.rect(box, fill, 10, theme.mix(fill, colour, 0.3), 1.5)
        if touch.hovered and not disabled:
            self.rect(box, theme.translucent(colour, 0.14), 10)
        with self.faded(0.45) if disabled else nullcontext():
            self.caption(label, box.inset(4 if label else 0, 0), style, colour, icon)
        if touch:
            self.play("click")
        return touch.clicked

    def link(
        self, id: str, centre: Point, label: str, colour: str = INK, style: Style = theme.STRONG
    ) -> bool:
        width = self.measure(label, style)
        clicked = self.flat_button(id, Box.around(centre, width + 16, 30), label, colour, style=style)
        self.fill((centre[0] - width / 2, centre[1] + style.size * 0.6, width, 1.5), colour)
        return clicked

    def pill(
        self,
        label: str,
        at: Point,
        fill: str = SAND,
        *,
        colour: str | None = None,
        icon: str = "",
        style: Style = theme.STRONG,
        height: float = 28,
        align: Align = "centre",
        border: str | None = None,
        max_width: float = 600,
    ) -> Box:
        """As wide as its label. `at` is its middle, or the middle of its left or right end."""
        width = self.measure(label, style) + height * 0.85 + (style.size * 1.55 if icon else 0)
        width = max(height, min(max_width, width))
        x = at[0] - {"left": 0, "centre": width / 2, "right": width}[align]
        box = Box(x, at[1] - height / 2, width, height)
        self.rect(box, fill, height / 2, border)
        self.caption(label, box.inset(height * 0.2, 0), style, colour or theme.ink_on(fill), icon)
        return box

    def cap_width(self, label: str) -> float:
        return 28 if len(label) == 1 else self.measure(label, theme.bold(15)) + 18

    def keycap(self, key: Action | str, at: Point, align: Align = "centre") -> float:
        """Returns its width. An action shows its key in the local layout, or its gamepad button."""
        label = key if isinstance(key, str) else self.key_label(key)
        if not label:
            return 0
        width = self.cap_width(label)
        face = Box(at[0] - {"left": 0, "centre": width / 2, "right": width}[align], at[1] - 15, width, 26)
        self.panel(face, _KEYCAP)
        if label in _ARROWS:
            self.sprite("icon-arrow-right", face.centred(17), INK, angle=90 * _ARROWS.index(label))
        else:
            self.text(label, face, theme.bold(15), INK, "centre")
        return width

    def hints(self, hints: Sequence[tuple[Keys, str]], box: BoxLike, align: Align = "centre") -> None:
        """A row of keys and what they do. Those that do not fit, or have no key, are left out."""
        x, y, w, h = box
        shown, total = [], -24.0
        for keys, meaning in hints:
            each = [keys] if isinstance(keys, str | Action) else keys
            caps = [cap for key in each if (cap := key if isinstance(key, str) else self.key_label(key))]
            width = sum(self.cap_width(cap) + 3 for cap in caps) + 7 + self.measure(meaning, theme.BODY) + 24
            if caps and total + width <= w:
                shown.append((caps, meaning))
                total += width
        x += {"left": 0, "centre": (w - total) / 2, "right": w - total}[align]
        for caps, meaning in shown:
            for cap in caps:
                x += self.keycap(cap, (x, y + h / 2), "left") + 3
            x += self.text(meaning, (x + 7, y, w, h)) + 31

    def _nudge(self, touch: Touch) -> int:
        """-1 or 1 if left or right was pressed on this control."""
        side = self.which(_SIDEWAYS) if touch.focused else None
        return 0 if side is None else side * 2 - 1

    def segmented(
        self, id: str, box: BoxLike, labels: Sequence[str], chosen: int, *, disabled: str = ""
    ) -> int:
        """Returns the index now chosen. Segment N is the control `id/N`."""
        box = Box(*box)
        self.rect(box, SAND)
        cells = box.inset(3).columns(len(labels))
        if 0 <= chosen < len(cells):
            place = self.ease(("segment", id), chosen, 0.14)
            self.rect(cells[0].moved(place * cells[0].w, 0), MUTED if disabled else INK, 11)
        result = chosen
        for index, (cell, label) in enumerate(zip(cells, labels, strict=True)):
            touch = self.control(f"{id}/{index}", cell, label, disabled=disabled, ring=11)
            if index == chosen:
                roomy = self.measure(label, theme.bold(17)) + 40 < cell.w
                self.caption(label, cell.inset(4, 0), theme.bold(17), CREAM, "check" if roomy else "")
            else:
                self.caption(label, cell.inset(4, 0), theme.BODY, INK if touch.hovered else MUTED)
                if touch:
                    self.play("toggle")
                    result = index
        return result

    def switch(
        self, id: str, box: BoxLike, on: bool, label: str = "", *, disabled: str = "", colour: str = INK
    ) -> bool:
        """A switch at the left of the box, then its label. Returns its new state."""
        box = Box(*box)
        height = min(38, box.h)
        track = Box(box.x, box.cy - height / 2, height * 1.95, height)
        reach = min(box.w, track.w + (self.measure(label, theme.bold(17)) + 22 if label else 0))
        touch = self.control(id, (box.x, track.y, reach, height), label, disabled=disabled, ring=height / 2)
        place = self.ease(("switch", id), on, 0.12)
        with self.faded(0.6 if disabled else 1):
            self.rect(track, theme.FELT if on else MUTED, height / 2)
            mark_x = track.x + height * 0.55 if on else track.right - height * 0.55
            self.icon("check" if on else "close", (mark_x, track.cy), height * 0.48)
        knob = track.x + height / 2 + place * (track.w - height)
        self.circle((knob, track.cy), height / 2 - 4, theme.WHITE if touch.hovered else CREAM)
        self.text(label, box.cut_left(track.w, 12)[1], theme.bold(17), colour, fit=True)
        if touch:
            self.play("toggle")
        return on != touch.clicked

    def stepper(
        self,
        id: str,
        box: BoxLike,
        labels: Sequence[str],
        chosen: int,
        *,
        disabled: str = "",
        wrap: bool = False,
    ) -> int:
        """Returns the index now chosen. Its buttons are `id/less` and `id/more`."""
        box = Box(*box)
        self.rect(box, SAND)
        side = box.h - 4
        self.text(labels[chosen], box.inset(side + 6, 0), theme.display(20), INK, "centre", fit=True)
        for name, icon, step, x in (
            ("less", "back", -1, box.x + 2),
            ("more", "next", 1, box.right - side - 2),
        ):
            at_end = not wrap and not 0 <= chosen + step < len(labels)
            why = disabled or (f"There is no choice {'before' if step < 0 else 'after'} this one." * at_end)
            if self.button(
                f"{id}/{name}", (x, box.y + 2, side, side), icon=icon, disabled=why, sound="toggle"
            ):
                return (chosen + step) % len(labels)
        return chosen

    def slider(self, id: str, box: BoxLike, value: float, *, steps: int = 20, disabled: str = "") -> float:
        """From 0 to 1. Returns the new value."""
        box = Box(*box)
        touch = self.control(id, box, disabled=disabled, ring=box.h / 2)
        track = box.centred(box.w - 28, 12)
        if touch.held == 1:
            value = round((self.mouse[0] - track.x) / track.w * steps) / steps
        elif not disabled and (nudge := self._nudge(touch)):
            value = (round(value * steps) + nudge) / steps
        value = max(0, min(1, value))
        self.bar(track, value, MUTED if disabled else theme.FELT, theme.EDGE)
        self.circle((track.x + track.w * value, box.cy), 14 if touch.hovered else 13, GOLD, INK)
        return value

    def bar(self, box: BoxLike, share: float, colour: str = GOLD, track: str = theme.PLUM) -> None:
        x, y, w, h = box
        self.rect(box, track, h / 2)
        if share > 0:
            self.rect((x, y, h + (w - h) * min(1, share), h), colour, h / 2)

    def spinner(self, centre: Point, size: float = 28, colour: str = GOLD) -> None:
        """For a wait of unknown length."""
        step = int(self.now * 8)
        self.wake((step + 1) / 8 - self.now)
        for dot in range(8):
            x, y = sin(dot * tau / 8), -cos(dot * tau / 8)
            with self.faded(1 - (step - dot) % 8 / 9):
                self.circle((centre[0] + x * size * 0.4, centre[1] + y * size * 0.4), size * 0.11, colour)

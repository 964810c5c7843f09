"""The player's own settings: sound, picture and controls."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.app import keys, views
from game.app.screens.tabs import tabs
from game.ui import actions, theme
from game.ui.actions import Action
from game.ui.box import Box
from game.ui.editing import copy_text
from game.ui.inputs import KEYBOARD, Press
from game.ui.theme import CREAM, INK, MUTED
from game.ui.ui import Ui

if TYPE_CHECKING:
    from game.app.app import App

_CAPTURE_SECONDS = 6
_FIXED = (
    actions.UP,
    actions.DOWN,
    actions.LEFT,
    actions.RIGHT,
    actions.NEXT,
    actions.PREVIOUS,
    actions.CONFIRM,
)


class SettingsDialog:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._tab = "general"
        self._places = {name: place for name, (_, place) in views.VIEWS.items()} | {"editor": views.EDITOR}
        self._labels = {"general": "General", "window": "Keys"}
        self._labels |= {name: title for name, (title, _) in views.VIEWS.items()}
        self._labels["editor"] = "Editor"
        self._capturing: tuple[Action, bool] | None = None  # and whether for the gamepad

    def _actions(self, tab: str = "") -> Sequence[Action]:
        tab = tab or self._tab
        return keys.REBINDABLE if tab == "window" else views.load(self._places[tab]).actions

    def _alongside(self, action: Action) -> dict[str, Sequence[Action]]:
        """What else listens while this action does, by the place where it can be changed."""
        if self._tab == "editor":
            return {"under Keys": (keys.FULLSCREEN,)}
        if self._tab != "window":
            return {"under Keys": keys.DURING_PLAY}
        games = views.VIEWS if action in keys.DURING_PLAY else ()
        return {"in every menu": _FIXED} | {f"in {self._labels[game]}": self._actions(game) for game in games}

    def __call__(self, ui: Ui) -> bool:
        with ui.dialog("settings", "Settings", 800, 600) as dialog:
            head, body = dialog.box.cut_top(42, 16)
            foot, body = body.cut_bottom(50, 12)
            self._tab = tabs(ui, "settings/tab", head, self._labels, self._tab)
            if self._tab == "general":
                self._draw_general(ui, body)
                self._draw_folder(ui, foot.cut_right(180)[1])
            else:
                self._draw_keys(ui, body, foot)
            done = ui.button("settings/done", foot.cut_right(160)[0], "Done", icon="check", default=True)
        if self._capturing:
            self._capture(ui, *self._capturing)
        return not (done or dialog.dismissed)

    def _draw_general(self, ui: Ui, box: Box) -> None:
        chosen, sounds = self._app.preferences, self._app.sounds
        effects, music, fullscreen, motion = (partial(_setting, ui, row) for row in box.rows(4, 8))
        volume = _volume(
            ui, "effects", effects("sound", "Sound effects", "Steps, cards and clicks"), chosen.effects_volume
        )
        if volume != chosen.effects_volume:
            sounds.effects_volume = chosen.effects_volume = volume
            ui.play("tick")
        volume = _volume(
            ui, "music", music("music", "Music", "Something quiet in the background"), chosen.music_volume
        )
        if volume != chosen.music_volume:
            sounds.music_volume = chosen.music_volume = volume
        key = ui.key_label(keys.FULLSCREEN, pad=False)
        place = fullscreen("resize", "Fullscreen", f"{key} switches it anywhere" if key else "")
        chosen.fullscreen = _switch(ui, "fullscreen", place, chosen.fullscreen)
        place = motion("eye", "Reduced motion", "Brief fades instead of movement")
        chosen.reduced_motion = _switch(ui, "reduced-motion", place, chosen.reduced_motion)

    def _draw_folder(self, ui: Ui, box: Box) -> None:
        folder = str(self._app.folders.data)
        copy, words = box.cut_left(44, 10)
        if ui.button(
            "settings/folder", copy.centred(44), colour=theme.PLUM, icon="copy", tip="Copy its path"
        ):
            copy_text(folder)
            ui.toast("The path is copied.", "check", theme.MINT)
        title, path = words.inset(0, 3).rows(2)
        ui.text("The data folder, for your own levels, questions and games", title, theme.STRONG, INK)
        ui.text(folder, path, theme.CAPTION, MUTED, fit=True)

    def _draw_keys(self, ui: Ui, box: Box, foot: Box) -> None:
        listed = self._actions()
        if not listed:
            text = "The arrows, Enter and the mouse do everything here."
            ui.text(text, box, theme.semibold(18), MUTED, "centre")
            return
        head, box = box.cut_top(22, 4)
        for index, row in ui.rows(f"keys/{self._tab}", box, len(listed), 46):
            action = listed[index]
            ui.panel(row, theme.ROW)
            pad, rest = row.inset(8, 6).cut_right(130, 8)
            key, rest = rest.cut_right(200, 8)
            ui.text(action.label, rest.inset(8, 0), theme.bold(18), INK, fit=True)
            on_keys = ", ".join(dict.fromkeys(map(actions.key_label, ui.bindings.keys_of(action))))
            on_pad = ", ".join(map(actions.pad_label, ui.bindings.pad_of(action)))
            for cell, label, is_pad in ((key, on_keys, False), (pad, on_pad, True)):
                id, style = (
                    f"{'pad' if is_pad else 'key'}/{action.id}",
                    theme.bold(21 if len(label) == 1 else 16),
                )
                if ui.flat_button(id, cell, label or "–", fill=CREAM, style=style):
                    self._capturing = action, is_pad
        ui.text("Keyboard", (key.x, head.y, key.w, head.h), theme.CAPTION, MUTED, "centre")
        ui.text("Gamepad", (pad.x, head.y, pad.w, head.h), theme.CAPTION, MUTED, "centre")
        changed = any(action.id in ui.bindings.keys or action.id in ui.bindings.pad for action in listed)
        why = "" if changed else "These are the standard controls."
        if ui.button(
            "keys/reset", foot.cut_left(230)[0], "Reset these", theme.PLUM, icon="restart", disabled=why
        ):
            for action in listed:
                ui.bindings.keys.pop(action.id, None)
                ui.bindings.pad.pop(action.id, None)

    def _capture(self, ui: Ui, action: Action, pad: bool) -> None:
        """Any button of a gamepad can be chosen, so its way out is to wait."""
        left = ui.appeared("capture") + _CAPTURE_SECONDS - ui.now
        ui.wake(left % 1)
        with ui.dialog("capture", action.label, 500, 210, closable=False) as dialog:
            row, text = dialog.box.cut_bottom(48, 6)
            ui.text(f"Press the new {'gamepad button' if pad else 'key'}.", text, theme.semibold(20), INK)
            press = ui.event
            if ui.active and isinstance(press, Press):
                ui.event, self._capturing = None, None
                cancels = press.names == ("escape",) and "escape" not in action.keys
                if (press.source != KEYBOARD) == pad and not cancels:
                    self._rebind(ui, action, press, pad)
            label = f"Cancel ({int(left) + 1})"
            if ui.button("capture/cancel", row.cut_right(170)[0], label, theme.PLUM) or left <= 0:
                self._capturing = None

    def _rebind(self, ui: Ui, action: Action, press: Press, pad: bool) -> None:
        bound = ui.bindings.pad_of if pad else ui.bindings.keys_of
        for place, others in self._alongside(action).items():
            for other in others:
                if set(press.names) & set(bound(other)) - set(action.pad if pad else action.keys):
                    ui.play("error")
                    ui.toast(f"That one is taken by “{other.label}” {place}.", "warning", theme.CORAL)
                    return
        if rival := ui.bindings.rebind(action, press.names, pad, self._actions()):
            ui.toast(f"“{rival.label}” had that one, so the two are swapped.", "keyboard")


def _setting(ui: Ui, row: Box, icon: str, title: str, line: str) -> Box:
    ui.panel(row, theme.ROW)
    ui.circle((row.x + 42, row.cy), 25, theme.PLUM)
    ui.icon(icon, (row.x + 42, row.cy), 26)
    ui.text(title, (row.x + 82, row.cy - 26, 300, 28), theme.display(21), INK)
    ui.text(line, (row.x + 82, row.cy + 2, 300, 22), theme.semibold(16), MUTED)
    return row.inset(22, 0).cut_right(320)[0].centred(320, 38)


def _volume(ui: Ui, id: str, box: Box, volume: float) -> float:
    label, track = box.cut_right(56, 4)
    ui.text(f"{volume:.0%}" if volume else "Off", label, theme.LABEL, INK, "right")
    return ui.slider(id, track, volume)


def _switch(ui: Ui, id: str, box: Box, on: bool) -> bool:
    return ui.switch(id, box.cut_right(124)[0], on, "On" if on else "Off")

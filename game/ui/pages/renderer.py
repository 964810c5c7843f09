"""Draws one player's page, moves what appears or changes, and hands input to `Controls`."""

from collections.abc import Callable, Collection
from math import radians, sin

from game.ui import actions, theme
from game.ui.box import Box
from game.ui.interaction import Touch
from game.ui.motion import overshoot
from game.ui.pages import looks
from game.ui.pages.budget import Budget
from game.ui.pages.controls import Controls, control_id
from game.ui.pages.layout import Layouter, Placed
from game.ui.pages.life import CHANGE, Life
from game.ui.pages.tilted import TiltedPictures
from game.ui.ui import Ui
from net.messages import Message
from net.mirror import RoomMirror
from net.pages import widgets
from net.pages.config import Config
from net.pages.messages import Chose
from net.pages.nodes import Node
from net.pages.page import Page

_OVERHANG = 18  # what a baked widget may draw outside its box
_TRAVEL = {"drop": -40, "rise": 32}
_LARGEST_POP = 320
_SOUNDS_A_FRAME = 2
_LAYERS = widgets.Stack()
_POPUP_BODY = widgets.Column(align="stretch")


class Renderer:
    """Its methods raise `ConfigError` if the page costs more than a frame can afford."""

    def __init__(
        self,
        ui: Ui,
        config: Config,
        room: RoomMirror,
        send: Callable[[Message], object],
        sounds: Collection[str],
    ) -> None:
        self.config = config
        self._ui = ui
        self._room = room
        self._send = send
        self._sounds = sounds
        self._gallery = looks.Gallery(config.pictures)
        self._budget = Budget()
        self._tilted = TiltedPictures(ui)
        self._layouter = Layouter(ui, self._gallery, self._budget)
        self.controls = Controls(ui, self._gallery, send)
        self._lives: dict[str, Life] = {}
        self._last_lives: dict[str, Life] = {}
        self._interactive = self._still = self._wants_focus = self._fading = False
        self._sounds_left = 0
        self._moving = 0  # rises whenever something is drawn in mid-movement

    def draw(self, page: Page, root: Node | None, box: Box) -> None:
        self._budget.renew()
        self._tilted.trim()
        self.controls.follow(page)
        self._last_lives, self._lives = self._lives, {}
        self._sounds_left = _SOUNDS_A_FRAME
        popup = page.popup
        self._interactive, self._still, self._wants_focus = popup is None, False, root is page.play
        if root:
            self._draw_all([root], _LAYERS, box, theme.CREAM)
        if popup and isinstance(popup.spec, widgets.Popup):
            self._interactive = self._wants_focus = True
            self._popup(popup, popup.spec, box, 0 if root is page.play else 20)

    def picture(self, root: Node, box: Box) -> None:
        """Without input or movement."""
        self._budget.renew()
        self._tilted.trim()
        self._interactive, self._still = False, True
        self._draw_all([root], _LAYERS, box, theme.CREAM)

    def _draw_all(self, nodes: list[Node], holder: widgets.Widget, box: Box, ink: str) -> None:
        shown = [node for node in nodes if node.visible]
        for x, y, placed in self._layouter.arrange(shown, holder, Box(0, 0, box.w, box.h)):
            self._widget(placed, box.x + x, box.y + y, ink, True)

    def _popup(self, node: Node, popup: widgets.Popup, area: Box, radius: float) -> None:
        """It blocks the page but not the window, so a host can never keep a player from leaving."""
        ui, style = self._ui, theme.semibold(18)
        width = min(popup.width, area.w - 32)
        inner, shown = width - 56, [child for child in node.children if child.visible]
        words = min(160, ui.paragraph_height(popup.text, inner, style)) + 12 if popup.text else 0
        body = sum(self._layouter.natural(child, inner)[1] + 12 for child in shown)
        across = max(1, min(len(popup.choices), int(inner // 150)))
        rows = -(-len(popup.choices) // across)
        height = min(area.h - 24, 44 + 48 + words + body + rows * 60)
        ui.rect(area, theme.translucent(theme.SHADOW, 0.66), radius)
        rise = 1 - ui.progress(ui.appeared(("popup", node.path)), 0.16)
        box = area.centred(width, height).moved(0, round(18 * rise))
        ui.panel(box)
        head, rest = box.inset(28, 22).cut_top(38, 10)
        ui.text(popup.title, head, theme.TITLE, theme.INK, "centre", fit=True)
        foot, rest = rest.cut_bottom(rows * 60 - 8 if rows else 0, 8)
        said, rest = rest.cut_top(words)
        ui.paragraph(popup.text, said, style, theme.INK, "centre", fit=True)
        self._draw_all(shown, _POPUP_BODY, rest._replace(h=max(0, rest.h)), theme.INK)
        cells = [cell for row in foot.rows(rows, 8) for cell in row.columns(across, 12)]
        choices = sorted(popup.choices.items(), key=lambda choice: choice[0] == popup.cancel)
        for cell, (key, label) in zip(cells, choices, strict=False):
            colour = theme.PLUM if key == popup.cancel else theme.GOLD
            first = cell is cells[0]
            if ui.button(control_id(f"{node.path}:{key}"), cell, label, colour, default=first):
                self._send(Chose(node.path, key))
        if popup.cancel in popup.choices and ui.pressed(actions.BACK):
            self._send(Chose(node.path, popup.cancel))

    def _widget(self, placed: Placed, x: float, y: float, ink: str, with_parent: bool) -> None:
        """`with_parent` is whether what holds it has only now appeared."""
        box = Box(x, y, *placed.size)
        if self._still:
            self._turned(placed, box, ink, False)
            return
        life = self._life(placed, with_parent)
        if life.rests_as == (look := (self._gallery, placed.look, box, ink)):
            self._budget.spend(life.area)
            # Strokes are worth keeping only if there are many, and nothing around them is fading.
            if placed.children and not self._fading:
                self._ui.repeat(look, lambda: self._at_rest(placed, box, ink))
            else:
                self._at_rest(placed, box, ink)
            return
        outer = self._last_lives, self._lives
        self._last_lives, self._lives = life.within, {}
        moving, spent = self._moving, self._budget.spent
        self._animate(placed, box, ink, life)
        life.within, life.area = self._lives, self._budget.spent - spent
        life.rests_as = None if placed.live or self._moving > moving else look
        self._last_lives, self._lives = outer

    def _life(self, placed: Placed, with_parent: bool) -> Life:
        life = self._last_lives.get(placed.path) or Life.beginning(placed.spec, self._ui.now, with_parent)
        self._lives[placed.path] = life
        return life

    def _at_rest(self, placed: Placed, box: Box, ink: str) -> None:
        self._still, spent = True, self._budget.spent
        self._turned(placed, box, ink, False)
        self._still, self._budget.spent = False, spent

    def _animate(self, placed: Placed, box: Box, ink: str, life: Life) -> None:
        ui, spec = self._ui, placed.spec
        life.follow(spec, ui.now)
        if ui.now < life.began:
            self._moving += 1
            ui.wake(life.began - ui.now)
            return
        new, life.drawn = not life.drawn, True
        if new and spec.sound:
            self._play(spec.sound)
        if isinstance(spec, widgets.Timer):
            self._timer(spec, box, ink, ui.now - max(life.began, life.changed))
        elif ui.now < life.entered:
            self._moving += 1
            fading, self._fading = self._fading, True
            self._enter(placed, box, ink, life, new)
            self._fading = fading
        elif ui.now < life.changed + CHANGE:
            self._moving += 1
            with ui.faded(0.3 + 0.7 * ui.progress(life.changed, CHANGE, fade=True)):
                hop = 6 * (1 - ui.progress(life.changed, CHANGE))
                self._turned(placed, box.moved(0, -hop), ink, new)
        else:
            self._turned(placed, box, ink, new)

    def _enter(self, placed: Placed, box: Box, ink: str, life: Life, new: bool) -> None:
        ui, appear, seconds = self._ui, placed.spec.appear, life.entered - life.began
        moved = ui.progress(life.began, seconds, overshoot)
        # Blending a large picture is slow, so what travels has faded in after its first few frames.
        with ui.faded(ui.progress(life.began, seconds if appear == "fade" else seconds / 6, fade=True)):
            if appear == "pop" and not placed.live and max(placed.size) <= _LARGEST_POP and moved != 1:
                self._baked(placed, box, ink, zoom=round(0.4 + 0.6 * moved, 1))
            else:
                self._turned(placed, box.moved(0, _TRAVEL.get(appear, 0) * (1 - moved)), ink, new)

    def _play(self, sound: str) -> None:
        if sound in self._sounds and self._sounds_left:
            self._sounds_left -= 1
            self._ui.play(sound)

    def _turned(self, placed: Placed, box: Box, ink: str, new: bool) -> None:
        if placed.spec.tilt and not placed.live:
            self._baked(placed, box, ink)
        else:
            self._body(placed, box, ink, new)

    def _baked(self, placed: Placed, box: Box, ink: str, zoom: float = 1, ring: str = "") -> None:
        """Draws it as one picture, which can be turned. Of a button, that is its face."""
        ui, is_button = self._ui, isinstance(placed.spec, widgets.Button)

        def draw(frame: Box) -> None:
            before = self._still, self._interactive
            self._still, self._interactive = True, False
            try:
                inner = frame.inset(_OVERHANG)
                if not is_button:
                    self._body(placed, inner, ink, False)
                for layer, (x, y, child) in enumerate(placed.children if is_button else ()):
                    self._widget(child, inner.x + x, inner.y + y, ink, False)
                    # Above the lowest layer's shadow, and below any badges.
                    if ring and layer == 0:
                        ui.rect(inner.inset(-5), None, 15, ring, 7)
            finally:
                self._still, self._interactive = before

        whole, slant = box.inset(-_OVERHANG), abs(sin(radians(placed.spec.tilt)))
        self._budget.paint(whole.w + whole.h * slant, whole.h + whole.w * slant)
        said, key = len(ui.texts), (self._gallery, placed.face if is_button else placed.look, ink, ring)
        self._tilted.draw(key, whole, draw, placed.spec.tilt, zoom)
        ui.texts[said:] = placed.words

    def _body(self, placed: Placed, box: Box, ink: str, new: bool) -> None:
        ui, spec = self._ui, placed.spec
        if box.w < 1 or box.h < 1:
            return
        if isinstance(spec, widgets.List) and spec.scroll and self._interactive:
            self._scrolling(placed, box, ink, new)
        elif isinstance(spec, widgets.List) and spec.scroll:
            with ui.clipped(box):
                self._children(placed, box, ink, new, box)
        elif isinstance(spec, widgets.Panel):
            self._budget.paint(box.w, box.h)
            skin = looks.skin_of(spec)
            ui.panel(box, skin)
            self._children(placed, box, theme.ink_on(skin.fill or theme.CREAM), new)
        elif isinstance(spec, widgets.Container | widgets.List):
            self._children(placed, box, ink, new)
        elif isinstance(spec, widgets.Button):
            self._button(placed, spec, box, ink, new)
        else:
            self._leaf(placed, box, ink)

    def _scrolling(self, placed: Placed, box: Box, ink: str, new: bool) -> None:
        holds_controls = any(child.live for _, _, child in placed.children)
        id = control_id(placed.path)
        with self._ui.scroll(id, box, placed.length, focusable=not holds_controls) as content:
            # Some way past each edge, so that the focus has somewhere to go.
            self._children(placed, content, ink, new, box.inset(0, -100))

    def _children(self, placed: Placed, box: Box, ink: str, new: bool, window: Box | None = None) -> None:
        glides = isinstance(placed.spec, widgets.List) and not self._still
        for x, y, child in placed.children:
            if window and not window.y - child.size[1] < box.y + y < window.bottom:
                continue
            if glides:
                life = self._last_lives[child.path] = self._life(child, new)
                self._moving += (place := life.glide(self._ui, x, y)) != (x, y)
                x, y = place
            self._widget(child, box.x + x, box.y + y, ink, new)

    def _button(self, placed: Placed, button: widgets.Button, box: Box, ink: str, new: bool) -> None:
        ui, path = self._ui, placed.path
        self._budget.paint(box.w, box.h)
        bakes = bool(button.tilt and placed.children)
        touch = Touch()
        if self._interactive:
            touch = self.controls.touch(path, button, box, None if bakes else 14)
        if not button.children:
            self.controls.plain_button(path, button, box, touch)
            return
        chosen = button.selected or self.controls.picked == path
        raised = button.enabled and (touch.hovered or touch.focused) and not touch.held
        lift = (12 if chosen else 6 if raised else 0) if bakes else 2 * raised
        box = box.moved(0, -(lift if self._still else ui.ease((path, "lift"), lift)))
        if bakes:
            self._baked(placed, box, ink, ring=theme.GOLD if chosen else theme.SKY if touch.focused else "")
            return
        if chosen:
            ui.rect(box.inset(-4), theme.GOLD, 18)
        interactive, self._interactive = self._interactive, False
        self._children(placed, box, ink, new)
        self._interactive = interactive

    def _leaf(self, placed: Placed, box: Box, ink: str) -> None:
        ui, spec, path = self._ui, placed.spec, placed.path
        self._budget.paint(box.w, max(box.h, getattr(spec, "size", 0)))
        self._budget.check_time()
        match spec:
            case widgets.Text():
                looks.draw_text(ui, spec, box, ink)
            case widgets.Image():
                self._gallery.draw(
                    ui, spec.image, box, looks.colour_of(spec.colour, ""), spec.fit == "stretch"
                )
            case widgets.Avatar():
                looks.draw_avatar(ui, spec, box)
            case widgets.Card():
                looks.draw_card(ui, spec, box)
            case widgets.Timer():
                self._timer(spec, box, ink, 0)
            case widgets.Confirm() if self._interactive:
                self.controls.confirm(path, spec, box)
            case widgets.Entry() if self._interactive:
                self.controls.entry(path, spec, box, self._wants_focus, self._room.time_left)
                self._wants_focus = False
            case widgets.Entry():
                self.controls.idle_entry(path, spec, box)

    def _timer(self, timer: widgets.Timer, box: Box, ink: str, elapsed: float) -> None:
        self._budget.paint(box.w, box.h)
        seconds, left = self._room.phase_seconds, self._room.time_left
        if timer.seconds is not None:
            seconds = timer.seconds
            left = max(0, (seconds if timer.left is None else timer.left) - elapsed)
        if seconds is not None and left is not None:
            looks.draw_fuse(self._ui, box, left, seconds, ink)

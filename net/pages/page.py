"""One player's page in memory: a config's widgets with the changes made to them.

Host and guest run this same code, so a change that the host accepts is one that the guest can apply.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from net.pages.errors import ConfigError, suggestion
from net.pages.nodes import Builder, MadeItems, Node, already_used, bound, changed, check_size, own_characters
from net.pages.widgets import Button, Entry, Input, Layout, Popup, Screen, Widget

SCREEN = "screen"
_RESHAPING = {"children", "item", "items", "bind"}


class Page:
    def __init__(self, layout: Layout) -> None:
        builder = Builder()
        builder.build(layout.screen, None, SCREEN)
        self._play = builder.build(layout.page, None, "#page").path
        self._lobby = builder.build(layout.lobby, None, "#lobby").path if layout.lobby else ""
        self._popups = [
            builder.build(popup, None, f"#popup{n}").path for n, popup in enumerate(layout.popups)
        ]
        self._help = [
            builder.build(leaf.picture, None, f"#help{n}").path if leaf.picture else ""
            for n, leaf in enumerate(layout.help)
        ]
        self.nodes = builder.nodes
        self._characters = builder.characters

    @property
    def play(self) -> Node:
        return self.nodes[self._play]

    @property
    def lobby(self) -> Node | None:
        return self.nodes.get(self._lobby)

    @property
    def help_pictures(self) -> list[Node | None]:
        return [self.nodes.get(path) for path in self._help]

    @property
    def screen(self) -> Screen:
        spec = self.nodes[SCREEN].spec
        assert isinstance(spec, Screen)
        return spec

    @property
    def popup(self) -> Node | None:
        """The open popup. Of several, the config's last is on top and the others wait."""
        return next((self.nodes[path] for path in reversed(self._popups) if self.nodes[path].visible), None)

    def node(self, name: str) -> Node:
        if name not in self.nodes:
            known = [path for path in self.nodes if "#" not in path]
            raise ConfigError(f"No widget has the id “{name[:200]}”; {suggestion(name, known)}")
        return self.nodes[name]

    def get(self, name: str, key: str) -> Any:
        return getattr(self.node(name).spec, key)

    def shows(self, name: str) -> bool:
        """Whether there is such a widget, and neither it nor anything that holds it is hidden."""
        return name in self.nodes and all(node.visible for node in self._lineage(name))

    def disabled_by(self, name: str) -> Input | None:
        specs = (node.spec for node in self._lineage(name))
        return next((spec for spec in specs if isinstance(spec, Input) and not spec.enabled), None)

    def change(self, name: str, key: str, value: Any, made_items: MadeItems | None = None) -> set[str]:
        """Sets a property, or raises `ConfigError` and leaves all as it was.

        Returns the paths of the widgets that this has removed or made anew, and so reset.
        """
        node = self.node(name)
        spec = changed(node.spec, name, {key: value})
        if key == "bind" and isinstance(spec, Widget) and spec.bind:
            spec = bound(spec, name, node.data)
        own = own_characters(spec, name)
        made, children = Builder(made_items), node.children
        dropped: set[str] = set()
        characters = self._characters + own - node.characters
        if key in _RESHAPING:
            reusable = {child.path: child for child in node.children} if key == "items" else {}
            children = made.children(node, spec, reusable)
            for gone in set(node.children).difference(children):
                dropped.update(gone.below, [gone.path])
                characters -= gone.all_characters
            if clashes := (made.nodes.keys() & self.nodes.keys()) - dropped:
                raise already_used(made.nodes[min(clashes)])
        characters += made.characters
        check_size(node, len(self.nodes) + len(made.nodes) - len(dropped), characters)

        for path in dropped:
            del self.nodes[path]
        self.nodes.update(made.nodes)
        self._characters = characters
        self._swap(node, replace(node, spec=spec, children=children, characters=own))
        return dropped

    def reachable(self, name: str, playing: bool) -> Node | None:
        """The widget, if the player can see it and no popup is in its way."""
        if not self.shows(name):
            return None
        *_, root = self._lineage(name)
        return self.nodes[name] if root is self._in_front(playing) else None

    def inputs(self, playing: bool) -> list[Node]:
        """The buttons, entries and popup that the player can use now."""
        root = self._in_front(playing)
        return [
            node
            for node in (root.walk() if root else ())
            if isinstance(node.spec, Button | Entry | Popup)
            and self.shows(node.path)
            and self.disabled_by(node.path) is None
        ]

    def _in_front(self, playing: bool) -> Node | None:
        return self.popup or (self.play if playing else self.lobby)

    def _lineage(self, name: str) -> Iterator[Node]:
        while name:
            yield (node := self.nodes[name])
            name = node.holder

    def _swap(self, old: Node, new: Node) -> None:
        """Other pages may share the old node, so everything that holds it is replaced too."""
        self.nodes[new.path] = new
        if new.holder:
            holder = self.nodes[new.holder]
            children = list(holder.children)
            children[children.index(old)] = new
            self._swap(holder, replace(holder, children=tuple(children)))

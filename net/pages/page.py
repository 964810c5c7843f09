"""One player's page in memory: a config's widgets with the changes made to them.

Host and guest run this same code, so a change that the host accepts is one that the guest can apply.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from net.pages import limits
from net.pages.errors import ConfigError, called, explain, suggestion
from net.pages.widgets import (
    NAME_PATTERN,
    Button,
    Entry,
    Input,
    Layout,
    List,
    Popup,
    Screen,
    Spec,
    Widget,
    kind_of,
)

SCREEN = "screen"
_RESHAPING = {"children", "item", "items", "bind"}
_ITEM_KEY = re.compile(NAME_PATTERN)

SpecT = TypeVar("SpecT", bound=Spec)


@dataclass(eq=False, slots=True, weakref_slot=True)
class Node:
    """A widget in its place. Lists are written out: each item is a child."""

    spec: Spec
    path: str  # its full id, such as `suspect/3/name`; without one, its place, such as `card#0`
    parent: "Node | None"
    depth: int
    scope: str  # what the ids under it start with
    data: Mapping[str, Any] | None  # the item that it was made from
    children: list["Node"] = field(default_factory=list)
    characters: int = 0
    revision: int = 0  # counts the changes to it and below it

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def is_shown(self) -> bool:
        return all(getattr(node.spec, "visible", True) for node in self.lineage())

    @property
    def disabled_by(self) -> Input | None:
        specs = (node.spec for node in self.lineage())
        return next((spec for spec in specs if isinstance(spec, Input) and not spec.enabled), None)


def _changed(spec: SpecT, path: str, values: Mapping[str, Any]) -> SpecT:
    if "id" in values or "type" in values:
        raise ConfigError(f"{called(kind_of(spec), path)}: its “id” and “type” cannot change.")
    try:
        checked = msgspec.convert(values, type(spec))
    except msgspec.ValidationError as problem:
        raise explain(problem, values, type(spec), called(kind_of(spec), path)) from None
    except RecursionError:
        raise ConfigError(f"{called(kind_of(spec), path)} is nested more than {limits.DEPTH} deep.") from None
    return msgspec.structs.replace(spec, **{key: getattr(checked, key) for key in values})


def _characters(spec: Spec, path: str) -> int:
    if not isinstance(spec, List):
        return len(getattr(spec, "text", ""))
    try:
        return len(msgspec.json.encode(spec.items).decode())
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise ConfigError(f"{called('list', path)}, key “items”: expected plain data, as in JSON.") from None


class _Builder:
    """Makes nodes, and stops as soon as the page would be too large."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.characters = 0

    def add(self, node: Node) -> None:
        if self.nodes.setdefault(node.path, node) is not node:
            raise _already_used(node)
        self.characters += node.characters
        _check_size(node, len(self.nodes), self.characters)

    def build(
        self, spec: Spec, parent: Node | None, place: str, item: Mapping[str, Any] | None = None
    ) -> Node:
        scope, data, depth = (parent.scope, parent.data, parent.depth + 1) if parent else ("", None, 1)
        name = getattr(spec, "id", "")
        path = scope + name if name else place
        if item is not None:
            path, scope, data = place, f"{place}/", item
        if isinstance(spec, Widget) and spec.bind:
            spec = _bound(spec, path, data)
        node = Node(spec, path, parent, depth, scope, data, characters=_characters(spec, path))
        self.add(node)
        if isinstance(spec, List) or getattr(spec, "children", None):
            node.children = self.children(node, spec, {})
        return node

    def children(self, node: Node, spec: Spec, reusable: dict[str, Node]) -> list[Node]:
        if not isinstance(spec, List):
            specs = getattr(spec, "children", ())
            return [self.build(child, node, f"{node.path}#{index}") for index, child in enumerate(specs)]
        if spec.item is None:
            raise ConfigError(f"{called('list', node.path)} needs the key “item”: the widget to repeat.")
        children = []
        for index, item in enumerate(spec.items):
            key = item.get("key", index)
            if not isinstance(key, int | str) or not _ITEM_KEY.fullmatch(str(key)):
                raise ConfigError(
                    f"{called('list', node.path)}, key “items”: an item’s “key” must be a whole number "
                    "or up to 64 letters (A to Z), digits, - and _."
                )
            old = reusable.pop(f"{node.path}/{key}", None)
            if old and old.data == item:
                children.append(old)
            else:
                children.append(self.build(spec.item, node, f"{node.path}/{key}", item))
        return children


def _bound(spec: Widget, path: str, data: Mapping[str, Any] | None) -> Widget:
    if data is None:
        raise ConfigError(f"{called(kind_of(spec), path)}, key “bind”: it is not inside a list’s item.")
    for key in spec.bind:
        if not hasattr(spec, key):
            hint = suggestion(key, list(spec.__struct_fields__))
            raise ConfigError(f"{called(kind_of(spec), path)} has no key “{key}” to bind; {hint}")
    return _changed(spec, path, {key: data[name] for key, name in spec.bind.items() if name in data})


def _already_used(node: Node) -> ConfigError:
    return ConfigError(f"{called(kind_of(node.spec), node.path)} has an “id” that is already used.")


def _check_size(node: Node, widgets: int, characters: int) -> None:
    if node.depth > limits.DEPTH:
        excess = f"is nested more than {limits.DEPTH} deep"
    elif widgets > limits.WIDGETS:
        excess = f"takes the page past its {limits.WIDGETS:,} widgets"
    elif characters > limits.PAGE_CHARACTERS:
        excess = f"takes the page past its {limits.PAGE_CHARACTERS:,} characters"
    else:
        return
    raise ConfigError(f"{called(kind_of(node.spec), node.path)} {excess}.")


class Page:
    def __init__(self, layout: Layout) -> None:
        builder = _Builder()
        self._screen = builder.build(layout.screen, None, SCREEN)
        self.play = builder.build(layout.page, None, "#page")
        self.lobby = builder.build(layout.lobby, None, "#lobby") if layout.lobby else None
        self.popups = [builder.build(popup, None, f"#popup{n}") for n, popup in enumerate(layout.popups)]
        self.help_pictures = [
            builder.build(leaf.picture, None, f"#help{n}") if leaf.picture else None
            for n, leaf in enumerate(layout.help)
        ]
        self.nodes = builder.nodes
        self._characters = builder.characters

    @property
    def screen(self) -> Screen:
        assert isinstance(self._screen.spec, Screen)
        return self._screen.spec

    @property
    def popup(self) -> Node | None:
        """The open popup. Of several, the config's last is on top and the others wait."""
        return next((popup for popup in reversed(self.popups) if popup.is_shown), None)

    def node(self, name: str) -> Node:
        if name not in self.nodes:
            known = [path for path in self.nodes if "#" not in path]
            raise ConfigError(f"No widget has the id “{name[:200]}”; {suggestion(name, known)}")
        return self.nodes[name]

    def get(self, name: str, key: str) -> Any:
        return getattr(self.node(name).spec, key)

    def change(self, name: str, key: str, value: Any) -> set[str]:
        """Sets a property, or raises `ConfigError` and leaves all as it was.

        Returns the paths of the widgets that this has removed or made anew, and so reset.
        """
        node = self.node(name)
        spec = _changed(node.spec, name, {key: value})
        if key == "bind" and isinstance(spec, Widget) and spec.bind:
            spec = _bound(spec, name, node.data)
        own = _characters(spec, name)
        made, children = _Builder(), node.children
        dropped: dict[str, int] = {}
        if key in _RESHAPING:
            reusable = {child.path: child for child in node.children} if key == "items" else {}
            children = made.children(node, spec, reusable)
            gone = set(node.children).difference(children)
            dropped = {below.path: below.characters for child in gone for below in child.walk()}
        for path, new in made.nodes.items():
            if path in self.nodes and path not in dropped:
                raise _already_used(new)
        characters = self._characters + own - node.characters + made.characters - sum(dropped.values())
        _check_size(node, len(self.nodes) + len(made.nodes) - len(dropped), characters)

        for path in dropped:
            del self.nodes[path]
        self.nodes.update(made.nodes)
        node.spec, node.children, node.characters, self._characters = spec, children, own, characters
        for holder in node.lineage():
            holder.revision += 1
        return set(dropped)

    def reachable(self, name: str, playing: bool) -> Node | None:
        """The widget, if the player can see it and no popup is in its way."""
        node = self.nodes.get(name)
        if node is None or not node.is_shown:
            return None
        *_, root = node.lineage()
        return node if root is (self.popup or (self.play if playing else self.lobby)) else None

    def inputs(self, playing: bool) -> list[Node]:
        """The buttons, entries and popup that the player can use now."""
        root = self.popup or (self.play if playing else self.lobby)
        return [
            node
            for node in (root.walk() if root else ())
            if isinstance(node.spec, Button | Entry | Popup) and node.is_shown and node.disabled_by is None
        ]

"""Widgets in their places: checked, bound to their data, and with lists written out."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from net.pages import limits
from net.pages.errors import ConfigError, called, explain, suggestion
from net.pages.widgets import NAME_PATTERN, List, Spec, Widget, kind_of

_ITEM_KEY = re.compile(NAME_PATTERN)

SpecT = TypeVar("SpecT", bound=Spec)


class Node(msgspec.Struct, frozen=True, eq=False, weakref=True, dict=True):
    """It never changes, so pages can share it, and what is worked out about it stays true."""

    spec: Spec
    path: str  # its full id, such as `suspect/3/name`; without one, its place, such as `card#0`
    holder: str  # the path of its parent, if it has one
    depth: int
    scope: str  # what the ids under it start with
    data: Mapping[str, Any] | None  # the item that it was made from
    characters: int
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    @cached_property
    def below(self) -> dict[str, "Node"]:
        return {node.path: node for child in self.children for node in child.walk()}

    @cached_property
    def all_characters(self) -> int:
        return self.characters + sum(node.characters for node in self.below.values())

    @property
    def visible(self) -> bool:
        return getattr(self.spec, "visible", True)


# Lists' items by path, template and data. Most of what one player is shown, the next is shown too.
MadeItems = dict[tuple[str, int, bytes], tuple[Widget, Node]]


class Builder:
    """Makes nodes, and stops as soon as the page would be too large."""

    def __init__(self, made_items: MadeItems | None = None) -> None:
        self.nodes: dict[str, Node] = {}
        self.characters = 0
        self._made_items = made_items

    def build(
        self, spec: Spec, parent: Node | None, place: str, item: Mapping[str, Any] | None = None
    ) -> Node:
        holder, scope, data, depth = (
            (parent.path, parent.scope, parent.data, parent.depth + 1) if parent else ("", "", None, 1)
        )
        name = getattr(spec, "id", "")
        path = scope + name if name else place
        if item is not None:
            path, scope, data = place, f"{place}/", item
        if isinstance(spec, Widget) and spec.bind:
            spec = bound(spec, path, data)
        node = Node(spec, path, holder, depth, scope, data, own_characters(spec, path))
        self._add(node, {}, node.characters)
        if isinstance(spec, List) or getattr(spec, "children", None):
            node = self.nodes[path] = msgspec.structs.replace(node, children=self.children(node, spec, {}))
        return node

    def children(self, node: Node, spec: Spec, reusable: dict[str, Node]) -> tuple[Node, ...]:
        if not isinstance(spec, List):
            specs = getattr(spec, "children", ())
            return tuple(self.build(child, node, f"{node.path}#{index}") for index, child in enumerate(specs))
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
            place = f"{node.path}/{key}"
            old = reusable.pop(place, None)
            children.append(old if old and old.data == item else self._item(spec.item, node, place, item))
        return tuple(children)

    def _item(self, template: Widget, parent: Node, place: str, item: Mapping[str, Any]) -> Node:
        if self._made_items is None:
            return self.build(template, parent, place, item)
        recipe = place, id(template), msgspec.json.encode(item)
        if recipe in self._made_items:
            _, node = self._made_items[recipe]
            self._add(node, node.below, node.all_characters)
        else:
            node = self.build(template, parent, place, item)
            self._made_items[recipe] = template, node  # holding the template keeps its id from being reused
        return node

    def _add(self, node: Node, below: Mapping[str, Node], characters: int) -> None:
        if node.path in self.nodes:
            raise already_used(node)
        self.nodes[node.path] = node
        self.nodes.update(below)
        self.characters += characters
        check_size(node, len(self.nodes), self.characters)


def changed(spec: SpecT, path: str, values: Mapping[str, Any]) -> SpecT:
    if "id" in values or "type" in values:
        raise ConfigError(f"{called(kind_of(spec), path)}: its “id” and “type” cannot change.")
    try:
        checked = msgspec.convert(values, type(spec))
    except msgspec.ValidationError as problem:
        raise explain(problem, values, type(spec), called(kind_of(spec), path)) from None
    except RecursionError:
        raise ConfigError(f"{called(kind_of(spec), path)} is nested more than {limits.DEPTH} deep.") from None
    return msgspec.structs.replace(spec, **{key: getattr(checked, key) for key in values})


def bound(spec: Widget, path: str, data: Mapping[str, Any] | None) -> Widget:
    if data is None:
        raise ConfigError(f"{called(kind_of(spec), path)}, key “bind”: it is not inside a list’s item.")
    for key in spec.bind:
        if not hasattr(spec, key):
            hint = suggestion(key, list(spec.__struct_fields__))
            raise ConfigError(f"{called(kind_of(spec), path)} has no key “{key}” to bind; {hint}")
    return changed(spec, path, {key: data[name] for key, name in spec.bind.items() if name in data})


def own_characters(spec: Spec, path: str) -> int:
    if not isinstance(spec, List):
        return len(getattr(spec, "text", ""))
    try:
        return len(msgspec.json.encode(spec.items).decode())
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise ConfigError(f"{called('list', path)}, key “items”: expected plain data, as in JSON.") from None


def already_used(node: Node) -> ConfigError:
    return ConfigError(f"{called(kind_of(node.spec), node.path)} has an “id” that is already used.")


def check_size(node: Node, widgets: int, characters: int) -> None:
    if node.depth > limits.DEPTH:
        excess = f"is nested more than {limits.DEPTH} deep"
    elif widgets > limits.WIDGETS:
        excess = f"takes the page past its {limits.WIDGETS:,} widgets"
    elif characters > limits.PAGE_CHARACTERS:
        excess = f"takes the page past its {limits.PAGE_CHARACTERS:,} characters"
    else:
        return
    raise ConfigError(f"{called(kind_of(node.spec), node.path)} {excess}.")

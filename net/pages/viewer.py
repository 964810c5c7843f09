"""The host's side of one player's page: what they have been sent, and what they may do with it."""

from typing import Any, TypeVar

import msgspec

from net.messages import Message, Refusal
from net.pages import limits
from net.pages.config import Config
from net.pages.messages import CachedHash, Change, Chunk, Offer, Received, SetConfig
from net.pages.nodes import MadeItems
from net.pages.page import Page
from net.pages.widgets import Button, Entry, Popup

InputT = TypeVar("InputT", Button, Entry, Popup)


class Draft:
    """How a page should differ from its config right now. What is not set goes back to the config's value."""

    def __init__(self) -> None:
        self.values: dict[tuple[str, str], Any] = {}

    def set(self, widget: str, /, **properties: Any) -> None:
        for key, value in properties.items():
            # A copy, so that a list which the game changes later is seen to differ.
            self.values[widget, key] = msgspec.to_builtins(value)

    def show(self, widget: str, /, **properties: Any) -> None:
        self.set(widget, **properties, visible=True)

    def hide(self, widget: str, /) -> None:
        self.set(widget, visible=False)


class Viewer:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.page = Page(config.layout)
        self.live = False  # whether it has had `setConfig`, and so hears changes
        self._set: dict[tuple[str, str], Any] = {}
        self._originals: dict[tuple[str, str], Any] = {}
        self._transfers = 0

    def offer(self) -> Offer:
        return Offer(self.config.name, self.config.hash)

    def replay(self) -> list[Message]:
        self.live = True
        return [SetConfig(self.config.name), *(Change(*place, value) for place, value in self._set.items())]

    def fetch(self, request: CachedHash | Received) -> list[Message]:
        """The host's next step in the transfer."""
        name = self.config.name
        if request.name != name:
            return []  # an answer to an offer that has been replaced since
        if isinstance(request, CachedHash) and request.hash.lower() == self.config.hash:
            return self.replay()
        chunks = self.config.chunks()
        if isinstance(request, Received) and str(request.nb_chunk) == str(len(chunks)):
            return self.replay()
        if self._transfers >= limits.TRANSFERS:
            raise Refusal("transferFailed", "This game’s screens did not arrive whole. Join the room again.")
        self._transfers += 1
        return [Chunk(name, len(chunks), index, data) for index, data in enumerate(chunks, 1)]

    def update(self, draft: Draft, made_items: MadeItems | None = None) -> list[Message]:
        """Brings the page to the draft, and returns the changes that do the same for the player."""
        changes: list[Message] = []
        for place in [place for place in reversed(self._set) if place not in draft.values]:
            if place in self._set:
                changes.append(
                    self._change(place, msgspec.to_builtins(self._originals.pop(place)), made_items)
                )
                del self._set[place]
        for place, value in draft.values.items():
            if place not in self._set:
                original = getattr(self.page.node(place[0]).spec, place[1], self)
                if original == value:
                    continue
                self._originals[place] = original
            elif self._set[place] == value:
                continue
            changes.append(self._change(place, value, made_items))
            self._set[place] = value
        return changes if self.live else []

    def _change(self, place: tuple[str, str], value: Any, made_items: MadeItems | None) -> Change:
        if reset := self.page.change(*place, value, made_items):
            for lost in [other for other in self._set if other[0] in reset]:
                del self._set[lost], self._originals[lost]
        return Change(*place, value)

    def usable(self, name: str, kind: type[InputT], playing: bool) -> InputT:
        node = self.page.reachable(name, playing)
        # One refusal for what is hidden and what is absent, so that guessing ids teaches nothing.
        if node is None or not isinstance(node.spec, kind):
            raise Refusal("illegalMove", "That is not on your screen now.")
        if disabled := self.page.disabled_by(name):
            raise Refusal("illegalMove", disabled.why or "You cannot use that now.")
        return node.spec

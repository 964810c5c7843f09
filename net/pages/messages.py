"""The messages that carry configs, changes and input."""

from typing import Annotated, Any

from msgspec import Meta

from net.messages import Message

Short = Annotated[str, Meta(max_length=400)]


class Offer(Message, tag="uiConfigHash"):
    """The host asks for the hash of the peer's copy, and gives its own so that a transfer can be checked."""

    name: Short
    hash: Short = ""


class Chunk(Message, tag="uiConfig"):
    name: Short
    nb_chunk: int
    chunk_index: int
    data: str


class SetConfig(Message, tag="setConfig"):
    name: Short


class Change(Message, tag="change"):
    id: Short
    key: Short
    value: Any


class PageNotice(Message, tag="pageNotice"):
    """Tells the owner why a config that was just saved is not shown."""

    text: str


class AskOffer(Message, tag="uiConfigOffer"):
    """From a peer that has missed the offer."""


class CachedHash(Message, tag="uiConfigHash"):
    name: Short
    hash: Short


class Received(Message, tag="uiConfig"):
    name: Short
    nb_chunk: int | Short


class Pressed(Message, tag="uiUpdate_button"):
    id: Short


class Entered(Message, tag="uiUpdate_textEntry"):
    id: Short
    entry: str


class Chose(Message, tag="uiUpdate_popup"):
    id: Short
    choice: Short


REQUESTS = (AskOffer, CachedHash, Received, Pressed, Entered, Chose)
EVENTS = (Offer, Chunk, SetConfig, Change, PageNotice)

"""The guest's side of a page: fetches its config and applies the host's changes, trusting neither."""

import time
from collections.abc import Callable

from net.messages import Message, RawMessage, Reader, Refusal
from net.pages import limits
from net.pages.cache import ConfigCache
from net.pages.config import Config, digest, parse_config
from net.pages.errors import ConfigError
from net.pages.messages import (
    EVENTS,
    AskOffer,
    CachedHash,
    Change,
    Chunk,
    Offer,
    PageNotice,
    Received,
    SetConfig,
)
from net.pages.page import Page
from net.timers import Allowance

_reader = Reader(EVENTS)


class GuestPage:
    """Never raises: when the host's screens cannot be shown, `problem` says why."""

    def __init__(
        self,
        cache: ConfigCache | None,
        send: Callable[[Message], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.config: Config | None = None  # the one that `page` was made from
        self.page: Page | None = None
        self.problem = ""
        self.notices: list[str] = []
        self._cache = cache
        self._send = send
        self._clock = clock
        self._offer: Offer | None = None
        self._fetched: Config | None = None
        self._chunks: list[str] = []
        self._expected = 0
        self._attempts = 0
        self._heard_at = 0.0
        self._following = False
        self._work = Allowance(limits.WORK_SHARE, limits.WORK_AT_ONCE + 1)
        self._overworked = False

    @property
    def progress(self) -> float | None:
        """How much of a config has arrived, from 0 to 1; None unless one is on its way."""
        if self._offer is None or self._fetched or self.problem:
            return None
        return len(self._chunks) / self._expected if self._expected else 0.0

    def hear(self, raw: RawMessage) -> None:
        if self._overworked:
            return
        began = self._clock()
        self._apply(raw)
        now = self._clock()
        # No one message takes a second: more means that the computer was asleep.
        self._work.spend(now, min(1.0, now - began))
        if self._work.wait(now) > 0:
            self._overworked = True
            self._fail("The host changes them faster than they can be shown.")

    def _apply(self, raw: RawMessage) -> None:
        try:
            match event := _reader.read(raw):
                case Offer():
                    self._offered(event)
                case Chunk():
                    self._take(event)
                case SetConfig():
                    self._set(event.name)
                case Change() if self.page and self._following:
                    self.page.change(event.id, event.key, event.value)
                case PageNotice():
                    self.notices = [*self.notices[-3:], event.text[: limits.TEXT]]
        except (ConfigError, Refusal) as problem:
            self._fail(str(problem))

    def tick(self) -> None:
        """Call it now and then: it notices a missed offer, and a transfer that has stopped short."""
        if self._offer is None and not self._attempts:
            self._attempts = 1
            self._send(AskOffer())
        if self.progress is not None and self._clock() - self._heard_at > limits.SILENT_TRANSFER:
            self._ask_again("The transfer stopped before its end.")

    def _offered(self, offer: Offer) -> None:
        self._offer, self._attempts, self.problem = offer, 0, ""
        held = self._fetched
        if not (held and (held.name, held.hash) == (offer.name, offer.hash)):
            held = self._fetched = self._cached(offer)
        self._ask(held.hash if held else "")

    def _cached(self, offer: Offer) -> Config | None:
        data = self._cache.read(offer.name) if self._cache else b""
        if not data or offer.hash not in ("", digest(data)):
            return None
        try:
            return parse_config(offer.name, data.decode())
        except (ConfigError, UnicodeDecodeError):
            return None

    def _ask(self, held: str) -> None:
        assert self._offer
        self._chunks, self._expected, self._heard_at = [], 0, self._clock()
        self._attempts += 1
        self._send(CachedHash(self._offer.name, held))

    def _ask_again(self, cause: str) -> None:
        if self._attempts < limits.TRANSFERS:
            self._ask("")
        else:
            self._fail(cause)

    def _take(self, chunk: Chunk) -> None:
        offer = self._offer
        if offer is None or chunk.name != offer.name or self.problem:
            return
        if self._fetched and self._fetched.hash == offer.hash:
            return
        if chunk.chunk_index == 1:
            self._chunks, self._expected, self._fetched = [], chunk.nb_chunk, None
        elif not self._chunks:
            return  # the rest of a transfer that has been given up, or that lost its start
        if (
            chunk.nb_chunk != self._expected
            or not chunk.chunk_index == len(self._chunks) + 1 <= chunk.nb_chunk
        ):
            self._ask_again("Its parts arrived out of order.")
            return
        self._chunks.append(chunk.data)
        self._heard_at = self._clock()
        if sum(map(len, self._chunks)) > limits.CONFIG_BYTES or self._expected > limits.CHUNKS:
            raise ConfigError(f"The config is larger than the limit of {limits.CONFIG_BYTES // 1024:,} KiB.")
        if len(self._chunks) == self._expected:
            self._complete(offer, "".join(self._chunks))

    def _complete(self, offer: Offer, text: str) -> None:
        if offer.hash not in ("", digest(text.encode())):
            self._ask_again("What arrived is not what the host announced.")
            return
        self._fetched = parse_config(offer.name, text)
        self._chunks = []
        self._send(Received(offer.name, self._expected))
        if self._cache:
            self._cache.write(self._fetched)

    def _set(self, name: str) -> None:
        # If the config is still on its way, the host sends the page again once it has arrived.
        self._following = self._fetched is not None and self._fetched.name == name
        if self._fetched and self._following:
            self.config, self.page, self.problem = self._fetched, Page(self._fetched.layout), ""
        elif self._offer and self._offer.name != name:
            raise ConfigError("The host chose a config that it never offered.")

    def _fail(self, cause: str) -> None:
        self.page, self._chunks = None, []
        self.problem = f"This game’s screens cannot be shown. {cause}"

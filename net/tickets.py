"""What a window must remember in order to take its seats back after a restart."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from msgspec import field

from net.addresses import Address
from net.messages import FrozenRecord, Record
from net.slots import Slot
from net.storage import StoredFile

_FILE = "tickets.json"


class Ticket(FrozenRecord, frozen=True):
    host_id: str
    address: Address
    code: str
    player: int
    username: str
    icon: int
    token: str


class Visit(Record):
    """A window's stay in a room: a ticket for each of its players, its own first."""

    tickets: list[Ticket]
    hosting: Literal["solo", "network"] | None = None
    title: str = ""  # for the offer to resume


class _Visits(Record):
    visits: list[Visit] = field(default_factory=list)


class TicketDrawer:
    """This window's unfinished visits, newest first. No other running window sees them."""

    _KEPT = 8

    def __init__(self, data: Path, report: Callable[[str], None]) -> None:
        self.visits: list[Visit] = []
        self._slot: Slot | None = None
        self._writer = ThreadPoolExecutor(1, "tickets")
        try:
            self._slot = Slot(data / "windows", lambda folder: (folder / _FILE).exists())
        except OSError as problem:
            report(f"Your seat will not be remembered, because {data} cannot be written: {problem.strerror}.")
        else:
            self._file = StoredFile(self._slot.folder / _FILE, _Visits, report)
            self.visits = [visit for visit in self._file.load().visits if visit.tickets]

    def find(self, code: str) -> Visit | None:
        return next((visit for visit in self.visits if visit.tickets[0].code == code), None)

    def remember(self, visit: Visit) -> None:
        self._store([visit, *self._others(visit.tickets[0].code)][: self._KEPT])

    def forget(self, code: str) -> None:
        self._store(self._others(code))

    def close(self) -> None:
        self._writer.shutdown()
        if self._slot:
            self._slot.release()

    def _others(self, code: str) -> Iterable[Visit]:
        return (visit for visit in self.visits if visit.tickets[0].code != code)

    def _store(self, visits: Iterable[Visit]) -> None:
        before, self.visits = self.visits, list(visits)
        if self._slot is None or self.visits == before:
            return
        if self.visits:
            self._writer.submit(self._file.save, _Visits(self.visits))
        else:
            self._writer.submit(self._file.path.unlink, missing_ok=True)

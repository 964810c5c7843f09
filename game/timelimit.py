"""Stops an added game's loops when they run for too long, since every room waits for them."""

import ast
import inspect
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

HOOK_SECONDS = 1.0
LOAD_SECONDS = 10.0
_CHECK = "__check_time__"


class TookTooLong(SystemExit):
    """Not an `Exception`, which the looping code might catch."""


class TimeLimit:
    """Is asked at each turn of the game's own loops, so the host's work is never stopped half done."""

    def __init__(self) -> None:
        self._allowed: float | None = None
        self._spent = self._since = 0.0

    def run(self, source: Path, module: ModuleType) -> None:
        tree = ast.parse(source.read_bytes(), source)
        for node in list(ast.walk(tree)):
            check = ast.Call(ast.Name(_CHECK, ast.Load()), [], [])
            if isinstance(node, ast.While | ast.For):
                node.body.insert(0, ast.Expr(check))
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, check)
        setattr(module, _CHECK, self._check)
        with self._running(LOAD_SECONDS):
            exec(compile(ast.fix_missing_locations(tree), source, "exec"), vars(module))

    def apply_to(self, kind: type) -> None:
        """Each call of a method that the game wrote gets its own time."""
        for name, method in inspect.getmembers_static(kind, inspect.isfunction):
            if method.__module__ == kind.__module__:
                setattr(kind, name, self._running(HOOK_SECONDS)(method))

    @contextmanager
    def _running(self, seconds: float) -> Iterator[None]:
        outer = self._allowed
        if outer is None:
            self._allowed, self._spent, self._since = seconds, 0.0, time.monotonic()
        try:
            yield
        finally:
            self._allowed = outer

    def _check(self) -> bool:
        if self._allowed is not None:
            now = time.monotonic()
            # One long gap is not held against it: the computer may have been asleep, or busy.
            self._spent += min(now - self._since, self._allowed / 3)
            self._since = now
            if self._spent > self._allowed and not sys.gettrace():  # a debugger needs its time
                raise TookTooLong(f"it was still running after {self._allowed:g} s. Is this loop endless?")
        return True

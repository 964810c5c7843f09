"""Keeps a page from a stranger within what one frame can afford."""

import time

from game.ui.box import STAGE
from net.pages.errors import ConfigError

SCREENS = 8
SECONDS = 2.0
_MARGIN = 24  # shadows and lips, and so that a thin, endless widget is not free


class Budget:
    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.spent = 0.0
        self._deadline = time.thread_time() + SECONDS

    def paint(self, width: float, height: float) -> None:
        self.spend((width + _MARGIN) * (height + _MARGIN))

    def spend(self, area: float) -> None:
        self.spent += area
        if self.spent > SCREENS * STAGE.w * STAGE.h:
            raise ConfigError(f"Its widgets would cover the screen more than {SCREENS} times over.")

    def check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise ConfigError(f"It takes more than {SECONDS:g} seconds to lay out.")

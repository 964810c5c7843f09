"""The toolkit in the real window, with a test's own drawing in place of a screen."""

import pytest

from game.app.contract import Screen
from tests.window import open_window


@pytest.fixture
def show(tmp_path):
    with open_window(tmp_path, games=[], size=(960, 540)) as window:

        def show(draw):
            screen = Screen()
            screen.draw = draw
            window.app.show(screen)
            window.advance(0.3)
            return window

        yield show

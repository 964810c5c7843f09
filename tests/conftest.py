import logging
import os

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def no_swallowed_errors(request, caplog):
    """The host survives a match that raises, so a test would not notice unless it looks at the log."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if not request.node.get_closest_marker("logs_errors"):
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture(autouse=True)
def drop_clients():
    yield
    from tests.support import Client  # after its asserts have been registered for rewriting

    while Client.everyone:
        Client.everyone.pop().drop()

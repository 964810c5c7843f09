"""The frame loop. A frame is drawn only when there is input, news, or something in motion."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.app.app import LOG_NAME, App
from game.launch import Launch
from net.logs import log_to_file

FRAME_SECONDS = 1 / 60
# SDL's events cannot be waited for together with other threads' news, so they are polled this often.
_POLL_SECONDS = 1 / 120
# Waking up is most of what a still screen costs, so once the hands rest it is done half as often.
_RESTING_AFTER = 1.0


def run(launch: Launch) -> int:
    log = launch.folders.data / LOG_NAME
    log_to_file(log)
    try:
        app = App(launch)
    except pygame.error as problem:
        print(f"Parlour cannot open a window: {problem}. “serve” hosts without one.", file=sys.stderr)
        return 1
    # SDL would make this a request to close the window, which may ask first.
    signal.signal(signal.SIGTERM, lambda *_: app.quit())
    threading.excepthook = lambda failure: app.thread_failed(failure.exc_value)
    try:
        app.frame(time.monotonic())
        app.start()
        app.display.start_gamepads()
        app.sounds.start()
        # What is loaded by now lasts, and scanning it again would cost a frame.
        gc.freeze()
        while app.running:
            turn(app, time.monotonic())
    except Exception:
        logging.getLogger(__name__).exception("The window cannot go on")
        text = f"Parlour has to close. Games are saved. The details are in {log}."
        with suppress(pygame.error):
            pygame.display.message_box("Parlour", text, message_type="error")
        return 1
    finally:
        app.close()
    return 0


def turn(app: App, now: float) -> None:
    """Draws a frame if one is due, or else waits a moment."""
    had_events, began = app.poll(), time.monotonic()
    if had_events:
        app.touched_at = now
    due = max(app.ui.wake_at, app.ui.now + FRAME_SECONDS)
    if had_events or app.woken.is_set() or app.ui.unsettled or now >= due:
        app.frame(now)
        # A flood of messages or mouse moves is taken in batches.
        time.sleep(max(0, began + _POLL_SECONDS / 2 - time.monotonic()))
    else:
        resting = now > app.touched_at + _RESTING_AFTER
        app.woken.wait(min(FRAME_SECONDS if resting else _POLL_SECONDS, due - now))

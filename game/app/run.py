"""The frame loop. A frame is drawn only when there is input, news, or something in motion."""

import gc
import os
import sys
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from game.app.app import LOG_NAME, App
from game.launch import Launch
from net.logs import log_to_file

FRAME_SECONDS = 1 / 60
# SDL's events cannot be waited for together with other threads' news, so they are polled this often.
_POLL_SECONDS = 1 / 120


def run(launch: Launch) -> int:
    log_to_file(launch.folders.data / LOG_NAME)
    try:
        app = App(launch)
    except pygame.error as problem:
        print(f"Parlour cannot open a window: {problem}. “serve” hosts without one.", file=sys.stderr)
        return 1
    try:
        app.frame(time.monotonic())
        app.start()
        app.display.start_gamepads()
        app.sounds.start()
        # What is loaded by now lasts, and scanning it again would cost a frame.
        gc.freeze()
        while app.running:
            turn(app, time.monotonic())
    finally:
        app.close()
    return 0


def turn(app: App, now: float) -> None:
    """Draws a frame if one is due, or else waits a moment."""
    had_events, began = app.poll(), time.monotonic()
    due = max(app.ui.wake_at, app.ui.now + FRAME_SECONDS)
    if had_events or app.woken.is_set() or now >= due:
        app.frame(now)
        # A flood of messages or mouse moves is taken in batches.
        time.sleep(max(0, began + _POLL_SECONDS / 2 - time.monotonic()))
    else:
        app.woken.wait(min(_POLL_SECONDS, due - now))

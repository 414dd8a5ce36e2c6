"""Stops the runs of other threads when Python exits. gil.hpp deals with any that won't stop."""

from __future__ import annotations

import atexit
import contextlib
import os
import threading
import time
from typing import Iterator

# How long the exit waits for runs to save their checkpoints and stop.
EXIT_WAIT_SECONDS = 2

_calls: set[object] = set()
_exiting_thread: int | None = None


def stop_if_exiting() -> None:
    """Ends this thread silently if another thread is exiting Python."""
    if _exiting_thread not in (None, threading.get_ident()):
        raise SystemExit


@contextlib.contextmanager
def delaying_exit() -> Iterator[None]:
    """Makes Python's exit wait for a call into the core, whose static data the exit destroys."""
    call = object()
    try:
        _calls.add(call)
        stop_if_exiting()
        yield
    finally:
        _calls.discard(call)


def _stop_calls() -> None:
    global _exiting_thread
    _exiting_thread = threading.get_ident()
    deadline = time.monotonic() + EXIT_WAIT_SECONDS
    while _calls and time.monotonic() < deadline:
        time.sleep(0.005)


atexit.register(_stop_calls)
os.register_at_fork(after_in_child=_calls.clear)

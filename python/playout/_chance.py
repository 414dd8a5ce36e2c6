"""Lends the global generators, `random` and `numpy.random`, to one run at a time."""

from __future__ import annotations

import contextlib
import importlib
import os
import random
import sys
import threading
import time
from typing import Any, ContextManager

from ._workers import worker

# How long a run keeps the generators while another waits. It then finishes its game.
TURN_SECONDS = 0.02

# The states of `random` and of `numpy.random`, or None if that is not loaded.
States = tuple[Any, Any]


class _Loan:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        # A thread holds this while it waits for the lock, so no run takes two turns in a row.
        self.queue = threading.Lock()
        self.thread: int | None = None
        # There are several holders if a strategy runs a study of its own.
        self.holders: list[OwnChance] = []


_loan = _Loan()


def _forget_other_threads() -> None:
    global _loan
    if _loan.thread != threading.get_ident():
        _loan = _Loan()
    _loan.queue = threading.Lock()


os.register_at_fork(after_in_child=_forget_other_threads)


def _numpy_random() -> Any:
    """Returns None if the module is not imported. Waits if another thread is importing it."""
    return importlib.import_module("numpy.random") if "numpy.random" in sys.modules else None


def _states() -> States:
    numpy_random = _numpy_random()
    return random.getstate(), numpy_random and numpy_random.get_state(legacy=False)


def _restore(states: States, numpy_seed: int | None) -> None:
    random.setstate(states[0])
    if numpy_random := _numpy_random():
        numpy_random.set_state(states[1]) if states[1] else numpy_random.seed(numpy_seed)


class OwnChance:
    """Inside this context, `pgs` functions have the generators to themselves. Leaving it restores
    the user's generator states, and entering it again restores the functions' states."""

    def __init__(self) -> None:
        self._seeder = worker.Seeder()
        self._own: States | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {"_own": self._own, "_latest": self._seeder.latest}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._seeder, self._own = worker.Seeder(), state["_own"]
        self._seeder.latest = state["_latest"]

    def __enter__(self) -> None:
        self._is_nested = _loan.thread == threading.get_ident()
        if not self._is_nested:
            with _loan.queue:
                _loan.lock.acquire()
            _loan.thread = threading.get_ident()
        self._users = _states()
        self._finders = sys.meta_path
        _loan.holders.append(self)
        self._turn_ends = time.monotonic() + TURN_SECONDS
        if not self._users[1]:
            # A new list, since another thread may be iterating over the old one.
            sys.meta_path = [self._seeder, *self._finders]
        if self._own:
            _restore(self._own, self._seeder.latest)

    def __exit__(self, *_: object) -> None:
        # After an interrupt during the wait for its next turn, this run holds nothing.
        if self not in _loan.holders:
            return
        try:
            self._finders[:] = [finder for finder in sys.meta_path if finder is not self._seeder]
            sys.meta_path = self._finders
            self._own = _states()
            _restore(self._users, None)
        finally:
            _loan.holders.pop()
            if not self._is_nested:
                _loan.thread = None
                _loan.lock.release()

    def seed(self, seed: int) -> None:
        if _loan.queue.locked() and not self._is_nested and time.monotonic() > self._turn_ends:
            self.__exit__()
            self.__enter__()
        self._seeder.seed(seed)


def chance_for(forms: set[str]) -> ContextManager[None]:
    """The context for a run whose functions have these forms. Only entries use the generators."""
    if "entry" in forms:
        return OwnChance()
    return contextlib.nullcontext()


def seed_game(seed: int) -> None:
    """Must be called inside an OwnChance context."""
    _loan.holders[-1].seed(seed)


def is_lent_to_another_thread() -> bool:
    return _loan.thread not in (None, threading.get_ident())

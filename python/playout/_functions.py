"""Functions of this process as strategies. python_function.cpp is the other side."""

from __future__ import annotations

import contextlib
import functools
import itertools
import json
import random
import sys
import traceback
from types import ModuleType, TracebackType
from typing import Any, Callable, Iterator

from . import _core
from ._checksum import checksum_of
from ._errors import InputError, StrategyError


def _module_of(name: str) -> Any:
    """The very code that plays users' files in workers."""
    source = {**_core.worker_sources(), **_core.sevens_modules()}[f"{name}.py"]
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, f"<{name}>", "exec"), vars(module))
    return module


# Each imports those before it.
worker = _module_of("playout_worker")
functions = _module_of("playout_functions")
pgs = _module_of("playout_pgs")
forms = _module_of("playout_forms")


def add_note(error: BaseException, where: str) -> None:
    """Python shows it below the traceback, from 3.11 on."""
    setattr(error, "__notes__", [*getattr(error, "__notes__", []), f"Raised in {where}"])


@contextlib.contextmanager
def own_chance() -> Iterator[None]:
    """A `human_turn` function gets the global generators seeded for each game. This undoes it."""
    generators: list[Any] = [random, *filter(None, [sys.modules.get("numpy.random")])]
    states = [random.getstate(), *(each.get_state() for each in generators[1:])]
    try:
        yield
    finally:
        random.setstate(states[0])
        for generator, state in zip(generators[1:], states[1:]):
            generator.set_state(state)


class Bound:
    """A function with its parameters' values, under one set of rules."""

    def __init__(self, name: str, play: Callable[..., Any], hello: dict[str, Any]) -> None:
        self.play = play
        self._name = name
        self._rules = forms.rules_in(hello)
        self._calls = itertools.count()
        self._notation = pgs.Notation(hello)
        self._read = self._notation.reader(worker.seed_globals)
        # By the reply to a choice: the card's index in the engine, or None for a pass.
        self._indices = {self._notation.reply(card): byte - pgs.PACKED_ZERO if all(card) else None
                         for byte, card in enumerate(self._notation.packed)}

    @functools.cached_property
    def ranks(self) -> Any:
        try:
            return forms.tabulate(self.play, self._rules.ace_high)
        except functions.BadReturn as error:
            raise StrategyError(f"{self._name} returned {error}") from None

    def score(self, seat: int, count: int, packed: bytes) -> Any:
        positions = forms.Positions(self._rules, seat, count, packed)
        return forms.moves_by(self.play, positions, next(self._calls) < forms.CALLS_CHECKED)

    def new_player(self) -> Callable[[bytes, int], Any]:
        """Plays one seat's packed turns. It returns a card's index, None for a pass, or else the
        text of what the function returned."""
        play, read, reply_to, indices = self.play, self._read, self._notation.reply, self._indices
        rounds: list[Any] = []

        def take_turn(line: bytes, seat: int) -> Any:
            reply = reply_to(play(read(line, seat, rounds)))
            return indices[reply] if reply in indices else json.loads(reply)["illegal"] or "nothing"

        return take_turn

    @staticmethod
    def explain(error: Exception, frames: TracebackType | None) -> tuple[str, str]:
        """The reason for a fault, and the traceback if the function itself raised it."""
        if isinstance(error, functions.BadReturn):
            return f"returned {worker.one_line(str(error))}", ""
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return ("raised " + worker.one_line(f"{type(error).__name__}: {error}"),
                trace.encode(errors="replace").decode())


class Function:
    def __init__(self, function: Callable[..., Any], name: str, needs_checksum: bool) -> None:
        arguments = functions.arguments_of(function)
        first = arguments[0].name if arguments else "nothing"
        if first not in forms.FORM_OF_ARGUMENT and name not in pgs.USUAL_FUNCTIONS:
            raise InputError(f"{name} takes {first} first; a strategy is rank(card, held), "
                             "score_cards(positions) or human_turn(pgs), by its first parameter")
        description = forms.describe(function, "" if first in forms.FORM_OF_ARGUMENT else name)
        self.form: str = description["form"]
        self.parameters = [parameter["name"] for parameter in description["parameters"]]
        self.description = json.dumps(description)
        self.checksum = checksum_of(function) if needs_checksum else None
        self.function = function
        self._name = name
        self._bound: dict[tuple[str, str], Bound] = {}

    def bind(self, values: str, hello: str) -> Bound:
        """Both are JSON. The result lives as long as this object."""
        if (values, hello) not in self._bound:
            play = functions.bind(self.function, values)
            self._bound[values, hello] = Bound(self._name, play, json.loads(hello))
        return self._bound[values, hello]

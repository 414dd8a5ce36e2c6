"""Makes strategies of the user's functions. python_function.cpp calls these classes."""

from __future__ import annotations

import functools
import itertools
import json
import signal
import traceback
from types import TracebackType
from typing import Any, Callable

from ._chance import is_lent_to_another_thread, seed_game
from ._checksum import checksum_of
from ._errors import InputError, StrategyError
from ._workers import forms, functions, pgs, worker


def add_note(error: BaseException, where: str) -> None:
    """From 3.11 on, Python shows the note below the traceback."""
    hints = [getattr(error, worker.HINT)] if hasattr(error, worker.HINT) else []
    setattr(error, "__notes__", [*getattr(error, "__notes__", []), *hints, f"Raised in {where}"])


def _is_interrupt(error: BaseException, frames: TracebackType | None) -> bool:
    """Whether a signal caused the error, as when a handler for SIGTERM raises SystemExit."""
    if isinstance(error, (Exception, KeyboardInterrupt)):
        return isinstance(error, KeyboardInterrupt)
    handlers = map(signal.getsignal, signal.valid_signals())
    called = [getattr(each, "func", each) for each in handlers if callable(each)]
    codes = [getattr(each, "__code__", None) or getattr(type(each).__call__, "__code__", None)
             for each in called]
    return any(frame.f_code in codes for frame, _ in traceback.walk_tb(frames))


class Bound:
    """A function with its parameters' values, under one set of rules."""

    def __init__(self, name: str, play: Callable[..., Any], hello: dict[str, Any]) -> None:
        self.play = play
        if isinstance(play, functools.partial) and not play.args and not play.keywords:
            self.play = play.func
        self._name = name
        self._rules = forms.rules_in(hello)
        self._calls = itertools.count()
        self._notation = pgs.Notation(hello)
        self.read = self._notation.reader(seed_game)
        # The contest's cards, in the order of the engine's card indices.
        self.cards = tuple(self._notation.packed[pgs.PACKED_ZERO:])
        # For each reply that a function may give: the engine's card index, or None for a pass.
        self._indices = {self._notation.reply(card): byte - pgs.PACKED_ZERO if all(card) else None
                         for byte, card in enumerate(self._notation.packed)}
        self._ranks: list[int] = []

    def ranks(self) -> list[int]:
        try:
            self._ranks = self._ranks or forms.tabulate(self.play, self._rules.ace_high)
            return self._ranks
        except functions.BadReturn as error:
            raise StrategyError(f"{self._name} returned {error}") from None

    def score(self, seat: int, count: int, packed: bytes) -> Any:
        positions = forms.Positions(self._rules, seat, count, packed)
        checks_chance = next(self._calls) < forms.CALLS_CHECKED and not is_lent_to_another_thread()
        return forms.moves_by(self.play, positions, checks_chance)

    def move_for(self, choice: Any) -> Any:
        """A card's index, None for a pass, or else the text of what the function returned."""
        reply = self._notation.reply(choice)
        if reply in self._indices:
            return self._indices[reply]
        return json.loads(reply)["illegal"] or "nothing"

    @staticmethod
    def explain(error: BaseException, frames: TracebackType | None) -> tuple[str, str] | None:
        """Returns the reason for a fault, and the traceback if the function itself raised it.
        Returns None for an interrupt."""
        if _is_interrupt(error, frames):
            return None
        if isinstance(error, functions.BadReturn):
            return f"returned {worker.one_line(str(error))}", ""
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return ("raised " + worker.with_hint(f"{type(error).__name__}: {error}", error),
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
        """Both arguments are JSON. The result lives as long as this object."""
        if (values, hello) not in self._bound:
            play = functions.bind(self.function, values)
            self._bound[values, hello] = Bound(self._name, play, json.loads(hello))
        return self._bound[values, hello]

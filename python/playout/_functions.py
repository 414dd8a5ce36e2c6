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


def _module_of(file: str) -> Any:
    """The very code that plays users' files in child processes."""
    name = f"{__package__}._{file[:-3]}"
    module = sys.modules[name] = ModuleType(name)
    exec(compile(_core.runner_source()[file], f"<{file[:-3]}>", "exec"), vars(module))
    return module


runner = _module_of("runner.py")
forms = _module_of("forms.py")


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

    keys = ("cards_played", "player_turn", "player_hand", "player_hands", "playable_cards", "table",
            "passes_left", "passes")

    def __init__(self, name: str, play: Callable[..., Any], hello: dict[str, Any]) -> None:
        self.play = play
        self._name = name
        self._rules = forms.rules_in(hello)
        self._calls = itertools.count()
        self._seat = runner.Seat(hello)
        # By their indices in the engine, with a pass wherever there is no card.
        cards = [runner.NO_CARD] * 64
        self._indices = {self._seat.reply(None): 0}
        for card in self._seat.cards.values():
            if card is not runner.NO_CARD:
                index = 16 * runner.SUITS.index(card.suit) + card.value
                cards[index], self._indices[self._seat.reply(card)] = card, index
        self.cards = tuple(cards)

    @functools.cached_property
    def ranks(self) -> Any:
        try:
            return forms.tabulate(self.play, self._rules.ace_high, runner.Card)
        except forms.BadReturn as error:
            raise StrategyError(f"{self._name} returned {error}") from None

    def score(self, seat: int, count: int, packed: bytes) -> Any:
        positions = forms.Positions(self._rules, seat, count, packed)
        return forms.moves_by(self.play, positions, next(self._calls) < forms.CALLS_CHECKED)

    seed = staticmethod(runner.seed_globals)

    def read(self, choice: Any) -> tuple[int, str]:
        """A card's index, or else what was returned in place of one."""
        reply = self._seat.reply(choice)
        if reply in self._indices:
            return self._indices[reply], ""
        return 0, json.loads(reply)["illegal"] or "nothing"

    @staticmethod
    def explain(error: Exception, frames: TracebackType | None) -> tuple[str, str]:
        """The reason for a fault, and the traceback if the function itself raised it."""
        if isinstance(error, forms.BadReturn):
            return f"returned {runner.one_line(str(error))}", ""
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return ("raised " + runner.one_line(f"{type(error).__name__}: {error}"),
                trace.encode(errors="replace").decode())


class Function:
    def __init__(self, function: Callable[..., Any], name: str, needs_checksum: bool) -> None:
        arguments = forms.arguments_of(function)
        first = arguments[0].name if arguments else "nothing"
        if first not in forms.FORM_OF_ARGUMENT and name not in runner.USUAL_FUNCTIONS:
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
            play = forms.bind(self.function, json.loads(values))
            self._bound[values, hello] = Bound(self._name, play, json.loads(hello))
        return self._bound[values, hello]

"""Sends the user's game classes and their strategies to the worker processes that play them."""

from __future__ import annotations

import contextlib
import hashlib
import inspect
import pickle
import sys
from typing import Any, Callable

from ._by_value import pickle_by_value
from ._checksum import checksum_of
from ._errors import InputError
from ._workers import functions

UNPICKLABLE = (pickle.PicklingError, TypeError, AttributeError, RecursionError)


def _is_strategy(value: Any) -> bool:
    return [each.name for each in functions.arguments_of(value)[:3]] == ["game", "moves", "luck"]


def is_game_code(value: Callable[..., Any]) -> bool:
    return hasattr(value, "moves") if isinstance(value, type) else _is_strategy(value)


def _strategies_beside(game: type) -> dict[str, Any]:
    """The strategies in the game's module. Any that can't be pickled are skipped, since the run may
    not need them."""
    methods = [each for each in vars(game).values() if inspect.isfunction(each)
               and each.__globals__.get("__name__") == game.__module__]
    namespace = (methods[-1].__globals__ if methods
                 else getattr(sys.modules.get(game.__module__), "__dict__", {}))
    found = {}
    for name, value in list(namespace.items()):
        with contextlib.suppress(*UNPICKLABLE):
            if callable(value) and not name.startswith("_") and _is_strategy(value):
                pickle_by_value(value)
                found[name] = value
    return found


def _checksum_of_all(contents: dict[str, Any]) -> int:
    text = repr([(name, checksum_of(contents[name], True)) for name in sorted(contents)])
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


class GameCode:
    """A game class or one of its strategies, pickled. `lend_game_code` in host.cpp reads it."""

    form = "game"

    def __init__(self, function: Callable[..., Any], name: str, needs_checksum: bool) -> None:
        self.function = function
        self.parameters = [parameter["name"] for parameter in
                           functions.parameters_in(functions.arguments_of(function)[3:])]
        contents: dict[str, Any]
        if isinstance(function, type):
            self.strategy = "Game"
            contents = {**_strategies_beside(function), "Game": function}
        elif _is_strategy(function):
            self.strategy = "strategy"
            contents = {"strategy": function}
        else:
            raise InputError(f"{name} is neither a game, which is a class, nor a strategy, whose "
                             "arguments begin (game, moves, luck)")
        try:
            self.pickled = pickle_by_value(contents).hex()
        except UNPICKLABLE as error:
            raise InputError(f"{name} can't be sent to the worker processes, because of something "
                             f"that it uses: {error}") from None
        self.checksum = _checksum_of_all(contents) if needs_checksum else None

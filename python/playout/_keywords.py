"""Converts keyword arguments to the entries of a config."""

from __future__ import annotations

import functools
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Set
from keyword import iskeyword
from typing import Any, Callable

from ._errors import InputError
from ._functions import Function
from ._games import GameCode, is_game_code

SIMPLE = (bool, numbers.Real)
# A key, its values, whether they are a list, and the inner lists if they are a list of lists.
Entry = tuple[str, list[bytes], bool, list[list[bytes]]]


def _is_list(value: object) -> bool:
    """A set is not a list, since it has no order. A DataFrame would give its columns' names."""
    return (isinstance(value, Iterable) and not isinstance(value, (str, bytes, Set))
            and not hasattr(value, "columns"))


def _plain(value: Any) -> Any:
    """Converts a numpy scalar to a Python value."""
    return value.item() if getattr(value, "shape", None) == () else value


def keyword_for(key: str) -> str:
    """Gives `with_` for `with`, which is a reserved word in Python."""
    return key + "_" * iskeyword(key)


class Keywords:
    """The `entries` that the core reads, and the `functions` that they name."""

    def __init__(self, place: str, given: Mapping[str, Any], needs_checksums: bool) -> None:
        self.functions: dict[str, Function | GameCode] = {}
        self._is_own_game = str(given.get("kind")).startswith("game.")
        self._needs_checksums = needs_checksums
        self.entries = []
        for key, value in given.items():
            try:
                if value is not None:
                    self.entries.append(self._entry(key.removesuffix("_"), _plain(value)))
            except InputError as error:
                raise InputError(f"{place}: {key}: {error}") from None

    def _entry(self, key: str, value: Any) -> Entry:
        own_key = key.rpartition(".")[2]
        lists = []
        if isinstance(value, Mapping) and own_key in ("vary", "rule"):
            texts = [f"{name}={self._text(values, ',')}" for name, values in value.items()]
        elif isinstance(value, Mapping):
            texts = [f"{self._text(named)}:as={label}" for label, named in value.items()]
        else:
            inner = "+" if own_key == "opponents" else " "
            items = list(value) if _is_list(value) else [value]
            texts = [self._text(item, inner) for item in items]
            if any(_is_list(_plain(item)) for item in items):
                lists = [[os.fsencode(text)] for text in texts]
        return key, list(map(os.fsencode, texts)), _is_list(value), lists

    def _text(self, value: Any, between: str = " ") -> str:
        value = _plain(value)
        if isinstance(value, (str, bytes, os.PathLike)):
            return os.fsdecode(value)
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, numbers.Integral):
            return str(int(value))
        if isinstance(value, numbers.Real):
            return repr(float(value)).removesuffix(".0").replace("e+", "e")
        if callable(value):
            return self._lend(value)
        if not _is_list(value):
            raise InputError(f"a {type(value).__name__} is no value; give a number, a text, a "
                             "path, a function or a list")
        return between.join(map(self._text, value))

    def _lend(self, function: Callable[..., Any]) -> str:
        """Registers a function, and returns the name by which the core knows it. The numbers that a
        `functools.partial` binds become parameters, so that tables show them."""
        parameters = ""
        lent: Any = GameCode if self._is_own_game or is_game_code(function) else Function
        if isinstance(function, functools.partial) and not function.args:
            known = lent(function.func, _name_of(function), False).parameters
            if all(key in known and isinstance(_plain(value), SIMPLE)
                   for key, value in function.keywords.items()):
                parameters = "".join(f":{key}={self._text(value)}"
                                     for key, value in function.keywords.items())
                function = function.func
        stem = _name_of(function)
        name, copy = f"function:{stem}", 1
        while name in self.functions and self.functions[name].function != function:
            copy += 1
            name = f"function:{stem}#{copy}"
        if name not in self.functions:
            self.functions[name] = lent(function, stem, self._needs_checksums)
        return name + parameters


def _name_of(function: Callable[..., Any]) -> str:
    named = getattr(function, "func", function)
    return re.sub(r"\W", "", getattr(named, "__name__", type(named).__name__))

"""Rebuilds the classes and functions that _by_value.py of the Python package has pickled.

A game and its strategies come in separate pickles, and may use the same enum or global variable. So
each class or module namespace has a key, and only the first pickle with that key defines it.
"""

from __future__ import annotations

import functools
import importlib.util
import io
import linecache
import pickle
import sys
import types
import typing
from typing import Any

MADE: dict[int, Any] = {}
FILLED: set[type] = set()


def make_function(code: types.CodeType, key: int, module: str, cells: Any) -> Any:
    namespace = MADE.setdefault(key, {"__name__": module, "__builtins__": __builtins__})
    return types.FunctionType(code, namespace, None, None, cells)


def fill_function(function: Any, state: tuple[dict[str, Any], dict[str, Any], Any]) -> None:
    variables, attributes, _submodules = state
    for name, value in variables.items():
        function.__globals__.setdefault(name, value)
    for name, value in attributes.items():
        setattr(function, name, value)


def make_cell() -> Any:
    return types.CellType()


def fill_cell(cell: Any, contents: list[Any]) -> None:
    cell.cell_contents = contents[0]


def make_class(key: int, metaclass: type, name: str, bases: Any, body: dict[str, Any]) -> Any:
    def define(namespace: dict[str, Any]) -> None:
        # Assigned one by one, because an enum's namespace must see each assignment.
        for member, value in body.items():
            namespace[member] = value

    if key not in MADE:
        MADE[key] = types.new_class(name, bases, {"metaclass": metaclass}, define)
    return MADE[key]


def fill_class(kind: Any, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
    if kind not in FILLED:
        FILLED.add(kind)
        attributes, enum_members = state
        for name, value in attributes.items():
            setattr(kind, name, value)
        for name, own in enum_members.items():
            vars(kind[name]).update(own)


def make_cached(function: Any, settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


def make_proxy(mapping: dict[Any, Any]) -> Any:
    return types.MappingProxyType(mapping)


def make_type_variable(key: int, name: str) -> Any:
    return MADE.setdefault(key, getattr(typing, "TypeVar")(name))


class Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self.sets: dict[int, Any] = {}

    def persistent_load(self, sorted_set: Any) -> Any:
        key, kind, items = sorted_set
        return self.sets.setdefault(key, kind(items))


def unpickle(data: bytes) -> Any:
    magic, folders, sources, pickled = pickle.loads(data)
    if magic != importlib.util.MAGIC_NUMBER:
        raise ImportError("only the calling program's version of Python can run its classes and "
                          "functions; leave out `python` and PLAYOUT_PYTHON")
    sys.path[:] = dict.fromkeys(folders + sys.path)
    for file, lines in sources.items():
        linecache.cache[file] = (0, None, lines, file)
    return Unpickler(pickled).load()

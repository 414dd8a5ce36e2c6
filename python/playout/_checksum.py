"""A checksum of a function, so that a run is not resumed with one that has changed."""

from __future__ import annotations

import contextlib
import dis
import functools
import hashlib
import numbers
import pickle
import sys
import types
from typing import Any, Callable, Iterator

WRITES = {"STORE_GLOBAL", "STORE_DEREF"}


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _instructions(constant)


def _variables(function: types.FunctionType) -> dict[str, Any]:
    """The global and closure variables that a function reads. Any that it also assigns to are left
    out, since they change during a run."""
    instructions = list(_instructions(function.__code__))
    names = {each.argval for each in instructions if each.opname == "LOAD_GLOBAL"}
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        # A cell is empty until its variable is assigned.
        with contextlib.suppress(ValueError):
            found[name] = cell.cell_contents
    written = {each.argval for each in instructions if each.opname in WRITES}
    return {name: found[name] for name in sorted(found) if name not in written}


class _Digest:
    """Hashes the code in the function's own module. Of other modules' code, it hashes the names."""

    def __init__(self, own_module: str) -> None:
        self.hash = hashlib.blake2b(digest_size=8)
        self._own_modules = {own_module, "__main__"}
        # The objects that are being hashed, by id. Holding them keeps their ids unique.
        self._in_progress: dict[int, object] = {}

    def add(self, value: Any) -> None:
        self.hash.update(type(value).__name__.encode())
        if value is None or isinstance(value, (str, bytes, numbers.Number)):
            self.hash.update(ascii(value).encode())
        elif id(value) not in self._in_progress:
            self._in_progress[id(value)] = value
            for part in self._parts(value):
                self.add(part)
            del self._in_progress[id(value)]
            self.hash.update(b";")

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, (list, tuple)):
            return list(value)
        if isinstance(value, (set, frozenset)):
            return sorted(value, key=repr)
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, types.ModuleType):
            return [value.__name__]
        if isinstance(value, types.CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, types.MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, functools.partial):
            return [value.func, value.args, value.keywords]
        if (isinstance(value, (type, types.FunctionType))
                and value.__module__ not in self._own_modules):
            return [value.__module__, value.__qualname__]
        if isinstance(value, types.FunctionType):
            return [value.__code__, value.__defaults__, value.__kwdefaults__, _variables(value)]
        if isinstance(value, type):
            return [value.__bases__, {name: member for name, member in vars(value).items()
                                      if callable(member) or not name.startswith("__")}]
        if hasattr(value, "__wrapped__"):
            return [value.__wrapped__]
        try:
            return [type(value), vars(value) if type(value).__module__ in self._own_modules
                    else hashlib.blake2b(pickle.dumps(value)).digest()]
        except Exception:
            # Some objects, such as files and locks, can't be pickled.
            return []


class _GameDigest(_Digest):
    """Also hashes a class's properties and static methods. `_Digest` itself must not change,
    because stored runs hold its results."""

    def _parts(self, value: Any) -> list[Any]:
        name = getattr(value, "__name__", None)
        # As after `from random import shuffle`. That generator's state differs in every process.
        if isinstance(name, str) and any(getattr(sys.modules.get(module), name, None) is value
                                         for module in ("random", "numpy.random")):
            return [name]
        if isinstance(value, property):
            return [value.fget, value.fset]
        if isinstance(value, functools.cached_property):
            return [value.func]
        if isinstance(value, (staticmethod, classmethod)):
            return [value.__func__]
        return super()._parts(value)


def checksum_of(function: Callable[..., Any], is_of_a_game: bool = False) -> int:
    kind = _GameDigest if is_of_a_game else _Digest
    digest = kind(getattr(getattr(function, "func", function), "__module__", ""))
    digest.add(function)
    return int.from_bytes(digest.hash.digest(), "little")

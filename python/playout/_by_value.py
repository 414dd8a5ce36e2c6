"""Pickles classes and functions that a worker can't import, such as those of a notebook.

playout_unpickle.py in experiments/game/ rebuilds them in the worker.
"""

from __future__ import annotations

import contextlib
import dataclasses
import dis
import enum
import functools
import importlib
import importlib.util
import io
import linecache
import marshal
import os
import pickle
import random
import sys
import types
import typing
from typing import Any, Iterator

from ._workers import unpickle as _unpickle

# Python adds these attributes to a class when it is defined, so they are not pickled.
AUTOMATIC = {"__dict__", "__weakref__", "_abc_impl", "__slots__"}
# `dataclasses` compares its markers with `is`, so they are pickled by name and never copied.
MARKERS = {id(value): name for name, value in vars(dataclasses).items()
           if type(value).__module__ == "dataclasses"}
CACHED = type(functools.lru_cache(len))


def _codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes_in(constant)


def _can_be_imported(module: str) -> bool:
    top = module.partition(".")[0]
    if top == "__main__" or module not in sys.modules:
        return False
    return top == _unpickle.__name__ or any(
        finder.find_spec(top, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        # The lines of a notebook's cells, for tracebacks.
        self.sources: dict[str, list[str]] = {}
        self._can_be_imported = functools.lru_cache(None)(_can_be_imported)
        self._sets: list[object] = []

    def _is_importable(self, value: Any) -> bool:
        with contextlib.suppress(AttributeError):
            return self._can_be_imported(value.__module__) and value is functools.reduce(
                getattr, value.__qualname__.split("."), sys.modules[value.__module__])
        return False

    def persistent_id(self, value: Any) -> Any:
        """Pickles a set in sorted order. Otherwise its order in the worker would depend on the hash
        seed of this process."""
        if type(value) not in (set, frozenset) or not all(
                isinstance(item, (str, bytes, tuple, enum.Enum)) for item in value):
            return None
        # The worker identifies a set by its id. Keeping the set alive keeps that id unique.
        self._sets.append(value)
        return id(value), type(value), sorted(value, key=repr)

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if isinstance(value, type):
            is_built_in = value.__module__ == "builtins"
            is_by_name = is_built_in or self._is_importable(value)
            return NotImplemented if is_by_name else self._class(value)
        if isinstance(value, types.FunctionType) and not self._is_importable(value):
            return self._function(value)
        if kind is CACHED and not self._is_importable(value):
            return _unpickle.make_cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, types.CodeType):
            if not os.path.isfile(value.co_filename):
                self.sources[value.co_filename] = linecache.getlines(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, types.CellType):
            # A cell is empty until its variable is assigned.
            with contextlib.suppress(ValueError):
                contents = [value.cell_contents]
                return _unpickle.make_cell, (), contents, None, None, _unpickle.fill_cell
            return _unpickle.make_cell, ()
        if isinstance(value, types.ModuleType):
            return importlib.import_module, (value.__name__,)
        if kind in (staticmethod, classmethod):
            return kind, (value.__func__,)
        if kind is property:
            return kind, (value.fget, value.fset, value.fdel)
        if kind is functools.cached_property:
            return kind, (value.func,), {"attrname": value.attrname}
        if isinstance(value, types.MappingProxyType):
            return _unpickle.make_proxy, (dict(value),)
        if kind is typing.TypeVar:
            return _unpickle.make_type_variable, (id(value), value.__name__)
        if id(value) in MARKERS:
            return getattr, (dataclasses, MARKERS[id(value)])
        if value is getattr(random.random, "__self__"):
            # As after `from random import choice`. The worker has its own global generator.
            return getattr, (random, "_inst")
        return NotImplemented

    def _function(self, function: types.FunctionType) -> Any:
        codes, namespace = list(_codes_in(function.__code__)), function.__globals__
        variables = {each.argval: namespace[each.argval]
                     for code in codes for each in dis.get_instructions(code)
                     if each.opname in ("LOAD_GLOBAL", "LOAD_NAME") and each.argval in namespace}
        attributes = {name: getattr(function, name) for name in (
            "__name__", "__qualname__", "__module__", "__defaults__", "__kwdefaults__", "__dict__")}
        # Only the annotation `int` is kept, because it makes a parameter a whole number.
        with contextlib.suppress(NameError):
            attributes["__annotations__"] = {name: int for name, hint in
                                             function.__annotations__.items()
                                             if hint in (int, "int")}
        # `import a.b` binds only `a`, so `a.b` must be imported again.
        names = {name for code in codes for name in code.co_names}
        packages = {each.__name__ for each in variables.values()
                    if isinstance(each, types.ModuleType)}
        submodules = [module for name, module in list(sys.modules.items())
                      for top, *rest in [name.split(".")]
                      if top in packages and rest and names.issuperset(rest)]
        return (_unpickle.make_function,
                (function.__code__, id(namespace), namespace.get("__name__"), function.__closure__),
                (variables, attributes, submodules), None, None, _unpickle.fill_function)

    def _class(self, kind: Any) -> Any:
        body = {"__module__": kind.__module__, "__qualname__": kind.__qualname__}
        body.update({name: vars(kind)[name] for name in ("__slots__", "__orig_bases__")
                     if name in vars(kind)})
        attributes = {name: value for name, value in vars(kind).items() if name not in AUTOMATIC
                      and not isinstance(value, types.MemberDescriptorType)}
        members = {}
        if issubclass(kind, enum.Enum):
            for name, member in kind.__members__.items():
                body[name] = member.value
                members[name] = {key: value for key, value in vars(member).items()
                                 if not key.endswith("_")}
            attributes = {name: value for name, value in attributes.items()
                          if name not in body and name != "__new__"
                          and (name.startswith("__") or not name.endswith("_"))}
        return (_unpickle.make_class, (id(kind), type(kind), kind.__name__, kind.__bases__, body),
                (attributes, members), None, None, _unpickle.fill_class)


def pickle_by_value(value: Any) -> bytes:
    """Anything that the worker can import is pickled by name, as usual."""
    file = io.BytesIO()
    pickler = _Pickler(file)
    pickler.dump(value)
    folders = [os.path.abspath(folder) for folder in sys.path]
    return pickle.dumps((importlib.util.MAGIC_NUMBER, folders, pickler.sources, file.getvalue()))

"""Copies a game as copy.deepcopy does, but several times as fast. Immutable values are shared."""

from __future__ import annotations

import collections
import copy
import copyreg
import enum
import gc
import types
from typing import Any, Callable, Dict

from playout_luck import Luck

# As in copy.deepcopy: each copy, by the id of its original.
Memo = Dict[int, Any]
Copier = Callable[[Any, Memo], Any]

# The types whose values are shared and never copied. Enums and metaclasses are added on first use.
ATOMS: set[type] = {type(None), bool, int, float, complex, str, bytes, range, types.FunctionType,
                    types.ModuleType}
# Tuples and frozen objects that contain only immutable values, by id. Holding them here keeps
# Python from reusing their ids.
CONSTANTS: Memo = {}
MOST_CONSTANTS = 10_000
HOOKS = ("__new__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__")

all_atoms = ATOMS.issuperset


def copy_value(old: Any, memo: Memo) -> Any:
    if type(old) in ATOMS or id(old) in CONSTANTS:
        return old
    return memo[id(old)] if id(old) in memo else COPIERS[type(old)](old, memo)


def constant(value: Any) -> Any:
    """Remembers that the value is immutable, and returns it."""
    if len(CONSTANTS) >= MOST_CONSTANTS:
        CONSTANTS.clear()
    CONSTANTS[id(value)] = value
    return value


def is_constant(value: Any) -> bool:
    return type(value) in ATOMS or id(value) in CONSTANTS


def copy_list(old: Any, memo: Memo) -> Any:
    """Copies a list or a deque."""
    new = memo[id(old)] = old.copy()
    if not all_atoms(map(type, old)):
        for place, item in enumerate(old):
            if type(item) not in ATOMS and id(item) not in CONSTANTS:
                new[place] = copy_value(item, memo)
    return new


def copy_set(old: Any, memo: Memo) -> Any:
    new = memo[id(old)] = old.copy()
    if not all_atoms(map(type, old)) and not all(map(is_constant, old)):
        new.clear()
        new.update([copy_value(item, memo) for item in old])
    return new


def copy_dict(old: Any, memo: Memo) -> Any:
    new = memo[id(old)] = old.copy()
    if not (all_atoms(map(type, old)) and all_atoms(map(type, old.values()))):
        new.clear()
        for key, item in old.items():
            new[copy_value(key, memo)] = copy_value(item, memo)
    return new


def copy_frozen(old: Any, memo: Memo) -> Any:
    """Copies a tuple, a named tuple or a frozenset."""
    if all_atoms(map(type, old)):
        return constant(old)
    items = [copy_value(item, memo) for item in old]
    if all(map(is_constant, items)):
        return constant(old)
    base: Any = tuple if isinstance(old, tuple) else frozenset
    # A cycle through one of the items may have copied it by now.
    return memo.setdefault(id(old), base.__new__(type(old), items))


def copy_method(old: Any, memo: Memo) -> Any:
    """Copies a built-in method such as `luck.random` or `cards.pop`. copy.deepcopy would leave it
    bound to the original object."""
    owner = copy_value(old.__self__, memo)
    return old if owner is old.__self__ else getattr(owner, old.__name__)


def copy_object(old: Any, memo: Memo) -> Any:
    new = memo[id(old)] = object.__new__(type(old))
    state = new.__dict__
    for name, item in old.__dict__.items():
        state[name] = item if type(item) in ATOMS else copy_value(item, memo)
    return new


def record_copier(kind: Any, slots: list[Any], is_frozen: bool) -> Copier:
    def copy_record(old: Any, memo: Memo) -> Any:
        if kind.__dictoffset__:
            new = copy_object(old, memo)
            items = list(vars(new).values())
        else:
            new = memo[id(old)] = object.__new__(kind)
            items = []
        for slot in slots:
            try:
                item = slot.__get__(old)
            except AttributeError:
                continue
            items.append(copy_value(item, memo))
            slot.__set__(new, items[-1])
        if is_frozen and all(map(is_constant, items)):
            new = memo[id(old)] = constant(old)
        return new

    return copy_record


class Copiers(Dict[type, Copier]):
    """Chooses the function that copies a type, when that type is first seen."""

    def __missing__(self, kind: Any) -> Copier:
        copier: Copier = copy.deepcopy
        if issubclass(kind, (enum.Enum, type)):
            ATOMS.add(kind)
        elif hasattr(kind, "__deepcopy__") or kind in copyreg.dispatch_table:
            pass
        elif issubclass(kind, tuple) and hasattr(kind, "_fields") and not kind.__dictoffset__:
            copier = copy_frozen
        else:
            is_frozen = getattr(vars(kind).get("__dataclass_params__"), "frozen", False)
            slots = [member for base in kind.__mro__ for member in vars(base).values()
                     if isinstance(member, types.MemberDescriptorType)]
            # A frozen dataclass with slots has hooks that only copy its fields.
            if all(getattr(kind, hook, None) is getattr(object, hook, None)
                   or getattr(getattr(kind, hook), "__module__", "") == "dataclasses"
                   for hook in HOOKS):
                is_plain = kind.__dictoffset__ and not slots and not is_frozen
                copier = copy_object if is_plain else record_copier(kind, slots, is_frozen)
        self[kind] = copier
        return copier


COPIERS = Copiers({
    list: copy_list, collections.deque: copy_list, set: copy_set, dict: copy_dict,
    collections.defaultdict: copy_dict, collections.Counter: copy_dict,
    collections.OrderedDict: copy_dict, tuple: copy_frozen, frozenset: copy_frozen,
    types.BuiltinMethodType: copy_method,
    # A bare object is a marker, such as `EMPTY = object()`. It is compared by identity, so it must
    # be shared.
    object: lambda old, memo: old})


def copy_game(game: Any, chance: Luck, luck: Luck) -> tuple[Any, Memo]:
    """Returns the copy and the memo. If the game stores a reference to its random stream `chance`,
    the copy refers to `luck` instead."""
    memo = {id(chance): luck}
    copier = COPIERS[type(game)]
    new = copier(game, memo)
    if copier is copy.deepcopy and new is not game:
        # The game's own __deepcopy__ may have ignored the memo.
        state = getattr(new, "__dict__", {})
        state.update({name: luck for name, item in state.items() if isinstance(item, Luck)})
    return new, memo


def refers_to_any(value: Any, memo: Memo, seen: set[int]) -> bool:
    """Whether the value contains, at any depth, an object that was copied with this memo."""
    if is_constant(value) or isinstance(value, (type, enum.Enum)) or id(value) in seen:
        return False
    seen.add(id(value))
    return id(value) in memo or any(refers_to_any(part, memo, seen)
                                    for part in gc.get_referents(value))


def move_in_copy(move: Any, memo: Memo) -> Any:
    """Translates a move for use in a copy of the game. That matters if the move is or contains one
    of the game's objects, such as a card. Any other move is returned unchanged, because its copy
    might not equal it."""
    if not refers_to_any(move, memo, set()):
        return move
    if COPIERS[type(move)] is copy_frozen and isinstance(move, tuple):
        return tuple.__new__(type(move), [move_in_copy(part, memo) for part in move])
    return copy_value(move, memo)

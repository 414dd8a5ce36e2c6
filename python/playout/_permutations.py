"""The distinct permutations of any items."""

from __future__ import annotations

import operator
from typing import Any, Iterable, Iterator, TypeVar

from . import _core
from ._errors import InputError

Item = TypeVar("Item")


def distinct_permutations(iterable: Iterable[Item],
                          r: int | None = None) -> Iterator[tuple[Item, ...]]:
    """Each different tuple of all the items, or of `r` of them, in lexicographic order.

    Items that can't be sorted rank by their first appearance. Equal ones count as the same.
    """
    if r is not None and operator.index(r) < 0:
        raise InputError(f"distinct_permutations(): r is {r}, and can't be negative")
    items: list[Any] = list(iterable)
    try:
        items = sorted(items)
    except TypeError:
        pass
    kinds: list[Any] = []
    try:
        places: dict[Any, int] = {}
        codes = [places.setdefault(item, len(places)) for item in items]
        kinds += places
    except TypeError:
        kinds += (item for item in items if item not in kinds)
        codes = [kinds.index(item) for item in items]
    return _core.permute(tuple(kinds), codes, r)

"""The distinct permutations of any items."""

from __future__ import annotations

import itertools
import operator
from typing import Any, Iterable, Iterator, TypeVar

from . import _core
from ._errors import InputError

Item = TypeVar("Item")


def distinct_permutations(iterable: Iterable[Item],
                          r: int | None = None) -> Iterator[tuple[Item, ...]]:
    """Yields each different tuple of all the items, or of `r` of them, in lexicographic order.

    Items that can't be sorted are ordered by their first appearance. Equal items count as the same,
    and each tuple has them in the order in which they were given.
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
    if all(item is kinds[code] for item, code in zip(items, codes)):
        return _core.permute(tuple(kinds), [], codes, r)
    equals: list[list[Any]] = [[] for _ in kinds]
    for item, code in zip(items, codes):
        equals[code].append(item)
    first_items = [0, *itertools.accumulate(map(len, equals))]
    return _core.permute(tuple(itertools.chain(*equals)), first_items, codes, r)

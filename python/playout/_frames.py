"""DataFrames, from the core's columns or from a CSV file. Both ways give the same types."""

from __future__ import annotations

import csv
import re
from pathlib import Path
from typing import Any, Sequence

import numpy
import pandas

from ._errors import InputError
from .drawing.results import FORMULA_GUARD

# What a cell holds, in the order of the core's variant.
EMPTY, TRUTH, SIGNED, UNSIGNED, REAL, TEXT = range(6)
WHOLE_TEXT = re.compile(r"(0|-?[1-9]\d*)?")
REAL_TEXT = re.compile(r"(-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d+)?|-?inf)?")


def _with_gaps(values: Any, gaps: Any) -> Any:
    """Whole numbers and booleans get pandas' nullable types only if some cells are empty."""
    if not gaps.any():
        return values
    masked = pandas.arrays.BooleanArray if values.dtype == bool else pandas.arrays.IntegerArray
    return masked(values, gaps)


def _objects(items: Sequence[Any]) -> Any:
    return numpy.array(items, dtype=object)


def _from_cells(kind: str, packed_kinds: bytes, packed_words: bytes, texts: list[str]) -> Any:
    kinds = numpy.frombuffer(packed_kinds, numpy.uint8)
    words = numpy.frombuffer(packed_words, numpy.uint64)
    if kind == "truth":
        return _with_gaps(words.astype(bool), kinds == EMPTY)
    if kind == "whole":
        is_huge = (words[kinds == UNSIGNED] >= numpy.uint64(1 << 63)).any()
        return _with_gaps(words.astype(numpy.uint64 if is_huge else numpy.int64), kinds == EMPTY)
    views = {TRUTH: words != 0, SIGNED: words.view(numpy.int64), UNSIGNED: words,
             REAL: words.view(float)}
    if kind == "real":
        return numpy.select([kinds == each for each in views], list(views.values()), numpy.nan)
    column = numpy.full(len(kinds), None)
    # In CSV an empty text looks like a missing one, so here too it becomes None.
    known = _objects([(int(text) if kind == "wide" else text) if text else None for text in texts])
    column[kinds == TEXT] = known[words[kinds == TEXT]]
    for each, view in views.items():
        column[kinds == each] = [str(value).lower() for value in view[kinds == each].tolist()]
    return column


def from_columns(columns: Sequence[tuple[str, str, bytes, bytes, list[str]]]) -> Any:
    return pandas.DataFrame({column[0]: _from_cells(*column[1:]) for column in columns})


def _infer_type(texts: Sequence[str]) -> str:
    """Infers a column's type, for a folder that doesn't record the types."""
    if not any(texts):
        return "real"
    if set(texts) <= {"true", "false", ""}:
        return "truth"
    if all(map(WHOLE_TEXT.fullmatch, texts)):
        return "whole" if max(int(text or 0) for text in texts) < 1 << 64 else "wide"
    return "real" if all(map(REAL_TEXT.fullmatch, texts)) else "text"


def _from_texts(kind: str, texts: Sequence[str]) -> Any:
    gaps = numpy.array([not text for text in texts], bool)
    if kind == "truth":
        return _with_gaps(numpy.array([text == "true" for text in texts], bool), gaps)
    if kind == "real":
        return numpy.array([float(text or "nan") for text in texts], float)
    if kind == "whole":
        numbers = [int(text or 0) for text in texts]
        is_huge = max(numbers, default=0) >= 1 << 63
        return _with_gaps(numpy.array(numbers, numpy.uint64 if is_huge else numpy.int64), gaps)
    read: Any = int if kind == "wide" else lambda text: FORMULA_GUARD.sub("", text)
    return _objects([read(text) if text else None for text in texts])


def from_file(path: Path, kinds: Sequence[str] | None) -> Any:
    try:
        with open(path, newline="", encoding="utf-8-sig") as file:
            names, *rows = (row for row in csv.reader(file) if row)
        if any(len(row) != len(names) for row in rows) or len(kinds or names) != len(names):
            raise ValueError("its columns have changed")
        columns = list(zip(*rows)) or [()] * len(names)
        return pandas.DataFrame({
            FORMULA_GUARD.sub("", name): _from_texts(kind, texts)
            for name, kind, texts in zip(names, kinds or map(_infer_type, columns), columns)})
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path} is not as playout wrote it: {error}") from None

"""Reading a results folder."""

from __future__ import annotations

import csv
import math
import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Callable, Iterable

# A table may be far larger than memory, so only its start is read.
MOST_ROWS = 100_000
LONGEST_CELL = 1 << 24
# These tables have a row for every turn. No figure needs them, so they are never read.
UNREAD_TABLES = {"moves"}
NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")
# playout writes an apostrophe before any text that a spreadsheet would run as a formula.
FORMULA_GUARD = re.compile(r"^'(?=[-=+@\t\r])")


class BadResults(Exception):
    """A file is not as playout wrote it."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}; restore the file, or repeat the run")


class Row:
    __slots__ = ("cells", "_table", "_line")

    def __init__(self, cells: list[str], table: Table, line: int) -> None:
        self.cells = cells
        self._table = table
        self._line = line
        if len(cells) != len(table.columns):
            raise self.fault(f"has {len(cells)} cells where the header has {len(table.columns)}")

    def __getitem__(self, column: str) -> str:
        return FORMULA_GUARD.sub("", self.cells[self._table.index(column)])

    def has(self, column: str) -> bool:
        return column in self._table.columns

    def get(self, column: str) -> str:
        """The cell, or "" if the table has no such column."""
        return self[column] if self.has(column) else ""

    def number(self, column: str) -> float:
        try:
            value = float(self[column])
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.fault(f"{column} is {self[column]!r}, which is not a number")
        return value

    def whole(self, column: str) -> int:
        return int(self.number(column))

    def fault(self, cause: str) -> BadResults:
        return BadResults(f"{self._table.path}:{self._line}", cause)


@dataclass
class Table:
    # Names the table in error messages.
    path: str
    columns: list[str]
    rows: list[Row] = field(default_factory=list)
    is_whole: bool = True

    @staticmethod
    def of_file(path: Path) -> Table:
        csv.field_size_limit(LONGEST_CELL)
        try:
            with open(path, newline="", encoding="utf-8-sig", errors="replace") as file:
                reader = csv.reader(file)
                table = Table(str(path), [FORMULA_GUARD.sub("", name) for name in next(reader, [])])
                filled = (cells for cells in reader if cells)
                table.rows = [Row(c, table, reader.line_num) for c in islice(filled, MOST_ROWS)]
                table.is_whole = next(filled, None) is None
        except (OSError, csv.Error) as error:
            raise BadResults(str(path), getattr(error, "strerror", str(error))) from error
        return table

    @staticmethod
    def of_frame(name: str, frame: Any) -> Table:
        """Turns each cell of a DataFrame into the text that a CSV file would hold."""
        def text(value: object) -> str:
            if isinstance(value, float):
                return f"{value:.10g}"
            return str(value).lower() if isinstance(value, bool) else str(value)

        table = Table(name, list(frame.columns), is_whole=len(frame) <= MOST_ROWS)
        start = frame.head(MOST_ROWS).astype(object)
        table.rows = [Row(list(map(text, cells)), table, line)
                      for line, cells in enumerate(start.where(start.notna(), "").values, 2)]
        return table

    def index(self, column: str) -> int:
        if column not in self.columns:
            raise BadResults(f"{self.path}:1", f"has no column {column!r}")
        return self.columns.index(column)


@dataclass
class Point:
    """The rows of one table at one point of a grid."""

    # "players = 3", or empty without a grid.
    label: str
    rows: list[Row]

    @property
    def heading(self) -> str:
        """The label for a figure, with words in place of the options' keys."""
        return re.sub(r"(?<!\S)\w+(?= = )", lambda key: key_in_words(key[0]), self.label)


@dataclass
class Study:
    options: dict[str, list[str]]
    # The options that were given several values.
    grid: list[str]
    # The `figure_data` that this kind of study declares in C++.
    data: dict[str, Any]
    # The finished tables, with the main table first.
    tables: dict[str, Table] = field(default_factory=dict)
    # The names of the study's tables that are in UNREAD_TABLES.
    unread: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return "".join(self.options.get("name", []))

    @property
    def kind(self) -> str:
        return "".join(self.options.get("kind", []))

    def grid_columns(self, table: str) -> dict[str, str]:
        """The column that shows each option of the grid."""
        names = self.tables[table].columns if table in self.tables else []
        return {key: column for key in self.grid for column in (key, f"option_{key}")
                if column in names}

    def points(self, table: str, ignoring: Iterable[str] = ()) -> list[Point]:
        """Splits a table by grid point. The options in `ignoring` don't split it."""
        if table not in self.tables:
            return []
        columns = {key: column for key, column in self.grid_columns(table).items()
                   if key not in ignoring}
        groups: dict[str, list[Row]] = {}
        for row in self.tables[table].rows:
            label = ", ".join(f"{key} = {row[column]}" for key, column in columns.items())
            groups.setdefault(label, []).append(row)
        return [Point(label, rows) for label, rows in groups.items()]


def key_in_words(key: str) -> str:
    """Gives "pass limit" for `pass_limit`, and "goal" for `rule_goal`."""
    return re.sub("^rule_", "", key).replace("_", " ")


def grouped(rows: Iterable[Row], by: str | Callable[[Row], str]) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[by] if isinstance(by, str) else by(row), []).append(row)
    return groups


def with_most_games(rows: Iterable[Row], by: str | Callable[[Row], str]) -> list[Row]:
    """A grid over `games` repeats rows. Of each group, this keeps the row with the most games."""
    kept = [max(same, key=lambda row: row.number("games")) for same in grouped(rows, by).values()]
    return [row for row in kept if row["win_rate"]]


def read_study(folder: Path, described: dict[str, Any]) -> Study:
    """`described` is a study of run.toml, in the form that report.cpp gives it."""
    study = Study(described["options"], described["grid"], described["data"])
    # The name becomes a path, and the folder may come from anybody.
    if not re.fullmatch(r"[^./\0-\x1f][^/\0-\x1f]*", study.name):
        raise BadResults(str(folder / "run.toml"), f"{study.name!r} can't name a study")
    paths = {name: folder / study.name / f"{name}.csv" for name in described["tables"]}
    found = [name for name, path in paths.items() if path.is_file()]
    study.tables = {name: Table.of_file(paths[name]) for name in found if name not in UNREAD_TABLES}
    study.unread = [name for name in found if name in UNREAD_TABLES]
    return study

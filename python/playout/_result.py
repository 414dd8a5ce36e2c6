"""What a study found."""

from __future__ import annotations

import contextlib
import functools
import json
import numbers
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Iterator

from . import _core
from ._errors import InputError, TableTooLarge
from ._memory import most_table_bytes

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from .drawing.results import Study

KINDS = {kind["name"]: kind for kind in _core.kinds()}
# The memory that reading a byte of CSV may take.
MEMORY_PER_BYTE = 16


class Tables(Mapping[str, "DataFrame"]):
    """Makes each DataFrame on first use, so pandas is imported only if a table is read."""

    def __init__(self, makers: dict[str, Callable[[], DataFrame]]) -> None:
        self._makers = makers
        self._made: dict[str, DataFrame] = {}

    def __getitem__(self, name: str) -> DataFrame:
        if name not in self._makers:
            raise KeyError(f"there is no table {name!r}; the tables are {', '.join(self)}")
        if name not in self._made:
            self._made[name] = self._makers[name]()
            self._makers[name] = self._made[name].copy
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


class Result:
    """A study's tables, as DataFrames: `result.summary` or `result["summary"]`."""

    def __init__(self, study: dict[str, Any], tables: Tables, folder: Path | None) -> None:
        self.name: str = study["name"]
        self.kind: str = study["kind"]
        #: The tables by name, with the main table first.
        self.tables: Mapping[str, DataFrame] = tables
        #: The sentences that the program prints below its tables.
        self.findings: list[str] = study["findings"]
        #: What the program prints above its tables, such as a drawing.
        self.text: str = study["text"]
        #: Where the study's files are, if it wrote any.
        self.folder = folder and folder / self.name
        self._study = study

    def __getitem__(self, table: str) -> DataFrame:
        return self.tables[table]

    def __contains__(self, table: object) -> bool:
        return table in self.tables

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __getattr__(self, table: str) -> DataFrame:
        tables = vars(self).get("tables", {})
        if table not in tables:
            raise AttributeError(f"there is no table {table!r}; the tables are {', '.join(tables)}")
        return self.tables[table]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        heading = f"<Result of {self.kind}, with the tables {', '.join(self.tables)}>"
        return "\n".join(filter(None, [heading, self.text.rstrip(), *self.findings]))

    @property
    def figures(self) -> list[str]:
        """The names that `plot` takes."""
        from .drawing.main import section_of

        return [picture.name for picture in section_of(self._for_drawing()).pictures]

    def plot(self, figure: str | None = None, *, title: bool = True, ax: Axes | None = None,
             size: float | tuple[float, float] | None = None) -> Figure:
        """Draws one of the report's figures, by default the first.

        Args:
            figure: one of the names in `figures`
            title: whether the figure has its title
            ax: matplotlib axes to draw in. A figure with several plots takes their place
            size: the width in inches, such as 3.3 for a column of a paper, or (width, height)

        Returns:
            The new figure, or the figure that holds `ax`.
        """
        from .drawing.main import section_of

        pictures = section_of(self._for_drawing()).pictures
        if not pictures:
            raise InputError("plot(): this result has no figure")
        picture = next((each for each in pictures
                        if figure in (None, each.name, each.name.partition("-")[0])), None)
        if picture is None:
            names = ", ".join(each.name for each in pictures)
            raise InputError(f"plot(): there is no figure {figure!r}; this result has {names}")
        if ax is None:
            return picture.draw(title, *_inches_in(size))
        if size is not None:
            raise InputError("plot(): ax already has a size; give either ax or size")
        if not hasattr(ax, "bbox") or not hasattr(ax, "plot"):
            raise InputError(f"plot(): ax must be one matplotlib Axes, not {type(ax).__name__}")
        return picture.draw_in(ax, title)

    def _for_drawing(self) -> Study:
        from .drawing.results import UNREAD_TABLES, Study, Table

        options = {**self._study["options"], "name": [self.name], "kind": [self.kind]}
        data = json.loads(KINDS.get(self.kind, {}).get("figure_data") or "{}")
        study = Study(options, self._study["grid"], data)
        for name in (name for name in self.tables if name not in UNREAD_TABLES):
            # No figure needs a table that is too large to hold.
            with contextlib.suppress(MemoryError):
                study.tables[name] = Table.of_frame(name, self.tables[name])
        return study


def _inches_in(size: Any) -> list[float]:
    """The width and the height, as far as they are given."""
    if size is None:
        return []
    sides = list(size) if isinstance(size, Iterable) else [size]
    if not 1 <= len(sides) <= 2 or not all(
            isinstance(side, numbers.Real) and 1 <= float(side) <= 100 for side in sides):
        raise InputError(f"plot(): size is {size!r}; give a width or (width, height), in inches "
                         "from 1 to 100")
    return list(map(float, sides))


def _refuse_table(path: Path) -> DataFrame:
    raise TableTooLarge(f"this table is too large for memory; read it in parts, as with "
                        f"pandas.read_csv({str(path)!r}, chunksize=1_000_000)")


def _table_in_memory(columns: list[Any]) -> DataFrame:
    from ._frames import from_columns

    return from_columns(columns)


def _table_in_file(path: Path, kinds: list[str] | None) -> DataFrame:
    from ._frames import from_file

    fits = MEMORY_PER_BYTE * path.stat().st_size <= most_table_bytes()
    return from_file(path, kinds) if fits else _refuse_table(path)


def result_in_memory(study: dict[str, Any], folder: Path | None) -> Result:
    makers: dict[str, Callable[[], DataFrame]] = {
        name: functools.partial(_table_in_memory, columns) if columns
        else functools.partial(_refuse_table, Path(folder or "", study["name"], f"{name}.csv"))
        for name, columns in study.pop("tables").items()}
    return Result(study, Tables(makers), folder)


def _problems_of(folder: Path, name: str, paths: dict[str, Path],
                 about: dict[str, Any]) -> list[str]:
    """Each is the end of a sentence that starts with the study's name."""
    found = [table for table, path in paths.items() if path.is_file()]
    if not found and not about["main"]:
        return ["is unfinished, and is left out"]
    # Release 0.1.0 recorded no types, but its list of files has the tables.
    listed = []
    with contextlib.suppress(FileNotFoundError):
        listed = os.fsdecode((folder / ".playout-files").read_bytes()).splitlines()
    written = about["types"] if about["main"] else [
        table for table in paths if f"{name}/{table}.csv" in listed]
    problems = [f"has lost {name}/{table}.csv" for table in written if table not in found]
    if (folder / ".checkpoint" / f"{name}.stale").exists():
        problems.append("is unfinished, and its tables are those of an earlier run")
    return problems


def _result_in_folder(folder: Path, described: dict[str, Any]) -> Result:
    name, kind = ("".join(described["options"].get(key, [])) for key in ("name", "kind"))
    about: dict[str, Any] = {"types": {}, "main": "", "text": "", "findings": []}
    with contextlib.suppress(FileNotFoundError):
        about.update(json.loads((folder / ".checkpoint" / f"{name}.json").read_bytes()))
    names = sorted(described["tables"], key=lambda table: bool(table != about["main"]))
    paths = {table: folder / name / f"{table}.csv" for table in names}
    tables = Tables({table: functools.partial(_table_in_file, path, about["types"].get(table))
                     for table, path in paths.items() if path.is_file()})
    for problem in _problems_of(folder, name, paths, about):
        warnings.warn(f"load(): in {folder}, the study {name!r} {problem}; run it again with "
                      "resume=True", stacklevel=3)
    return Result({**described, **about, "name": name, "kind": kind}, tables, folder)


def load(folder: str | os.PathLike[str]) -> dict[str, Result]:
    """Returns the finished studies of a results folder, by name.

    Real numbers have the ten digits of the CSV files.
    It warns of a study that is unfinished, and of a table whose file is missing.
    """
    results = {}
    for described in json.loads(_core.describe_run(os.fsencode(folder))):
        result = _result_in_folder(Path(folder).absolute(), described)
        if result.tables:
            results[result.name] = result
    return results

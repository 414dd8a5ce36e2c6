"""An estimate against any number that a study was run at: an option of its grid, or a parameter."""

from __future__ import annotations

import re
from typing import Iterable

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from .canvas import as_counts, as_percent, plain
from .charts import Pen, series_chart
from .results import Point, Row
from .section import Section

NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]\d+)?")
# These are numbers, but nothing lies between two of them.
NAMES = {"seed", "game", "hand", "threads", "confidence"}
PARAMETER = "param_"


def _set_scale(axes: Axes, values: list[float]) -> None:
    if min(values) > 0 and max(values) >= 50 * min(values):
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        if min(values) >= 1:
            as_counts(axes.xaxis)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=all(x == int(x) for x in values)))


def _show_curve(section: Section, points: list[Point], key: str, column: str, series: str | None,
                estimate: str, label: str) -> None:
    def name_of(row: Row) -> str:
        """A strategy's label, less the parameter that runs along the curve."""
        return re.sub(f":{re.escape(key)}=[^:]*", "", row[series]) if series else ""

    def draw(axes: Axes, rows: list[Row], pen: Pen) -> None:
        if not rows[0][column]:
            axes.axhline(rows[0].number(estimate), color=pen.colour, linestyle="--")
            return
        rows = sorted(rows, key=lambda row: row.number(column))
        pen.dots(axes, rows, column, estimate)
        _set_scale(axes, values)

    values = [row.number(column) for point in points for row in point.rows if row[column]]
    figure = series_chart(section, points, name_of if series else None, (plain(key), label), draw)
    for axes in figure.axes if estimate == "win_rate" else []:
        as_percent(axes.yaxis)
    section.show("curve-" + re.sub(r"\W", "_", key), f"{label} by {key}", figure)


def show_curves(section: Section, table: str, series: str | None, estimate: str, label: str,
                rows: Iterable[Row] | None = None) -> None:
    """A figure for each such number, with a curve for each value of `series`. `rows` picks some."""
    study = section.study
    if table not in study.tables:
        return
    usable = [row for row in (study.tables[table].rows if rows is None else rows) if row[estimate]]
    varied = {item.partition("=")[0] for item in study.options.get("vary", [])}
    columns = {key: column for key, column in study.grid_columns(table).items() if key not in NAMES}
    columns.update({column[len(PARAMETER):]: column for column in study.tables[table].columns
                    if column.startswith(PARAMETER) and column[len(PARAMETER):] in varied})
    kept = set(map(id, usable))
    for key, column in columns.items():
        texts = {row[column] for row in usable} - {""}
        if len(texts) > 1 and all(map(NUMBER.fullmatch, texts)):
            points = [Point(point.label, [row for row in point.rows if id(row) in kept])
                      for point in study.points(table, own=[key])]
            _show_curve(section, [point for point in points if point.rows], key, column, series,
                        estimate, label)

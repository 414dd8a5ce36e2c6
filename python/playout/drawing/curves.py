"""An estimate against a number that the study varied: an option of its grid, or a parameter."""

from __future__ import annotations

import re
from functools import partial
from typing import Iterable

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .intervals import Interval
from .lettering import plain
from .results import NUMBER, Point, Row, key_in_words
from .section import Section
from .series import Pen, SeriesChart
from .style import SpacedTicks, as_counts

# These options are numbers, but a curve through their values would mean nothing.
NOT_QUANTITIES = {"seed", "game", "hand", "threads", "confidence"}
PARAMETER = "param_"
# Any other option is labelled with the words of its name.
AXIS_LABELS = {"players": "Number of players", "cards": "Cards in a deal", "games": "Games played",
               "passes": "Free passes allowed"}


def axis_label(key: str) -> str:
    words = key_in_words(key)
    return AXIS_LABELS.get(key) or plain(words[:1].upper() + words[1:])


def curve_name(key: str) -> str:
    return "curve-" + re.sub(r"\W", "_", key)


def set_log_axis(axes: Axes, values: list[float]) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_locator(LogLocator(
        subs=(1, 2, 5) if max(values) < 20 * min(values) else (1,), numticks="auto"))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    if min(values) >= 1:
        as_counts(axes.xaxis)


def set_linear_axis(axes: Axes, values: list[float]) -> None:
    axes.xaxis.set_major_locator(SpacedTicks(8, integer=all(x == int(x) for x in values)))
    if max(values) >= 10_000:
        as_counts(axes.xaxis)


def set_linear_or_log_axis(axes: Axes, values: list[float]) -> None:
    is_wide = min(values) > 0 and max(values) >= 50 * min(values)
    (set_log_axis if is_wide else set_linear_axis)(axes, values)


def draw_estimates(estimate: str, pen: Pen, axes: Axes, rows: list[Row], x: str) -> None:
    """Draws the column `estimate`. A strategy that lacks the parameter `x` gets a level line."""
    if not rows[0][x]:
        axes.axhline(rows[0].number(estimate), color=pen.colour, linestyle="-.")
        return
    rows = sorted(rows, key=lambda row: row.number(x))
    intervals = [Interval.of(row, "", estimate) for row in rows]
    pen.dots(axes, [row.number(x) for row in rows], intervals)


def _label_without(parameter: str, column: str, row: Row) -> str:
    return re.sub(f":{re.escape(parameter)}=[^:]*", "", row[column])


def show_curves(section: Section, table: str, series: str | None, estimate: str, label: str,
                rows: Iterable[Row] | None = None) -> None:
    """Shows a figure for each number that was varied, with a curve for each name in the column
    `series`. It uses the given rows of the table, or else all of them."""
    study = section.study
    if table not in study.tables:
        return
    usable = [row for row in (study.tables[table].rows if rows is None else rows) if row[estimate]]
    varied = {item.partition("=")[0] for item in study.options.get("vary", [])}
    columns = {key: column for key, column in study.grid_columns(table).items()
               if key not in NOT_QUANTITIES}
    columns.update({column[len(PARAMETER):]: column for column in study.tables[table].columns
                    if column.startswith(PARAMETER) and column[len(PARAMETER):] in varied})
    kept = set(usable)
    for key, column in columns.items():
        texts = {row[column] for row in usable} - {""}
        if len(texts) < 2 or not all(map(NUMBER.fullmatch, texts)):
            continue
        points = [Point(point.label, [row for row in point.rows if row in kept])
                  for point in study.points(table, ignoring=[key])]
        x_label = f"Parameter {plain(key)}" if column.startswith(PARAMETER) else axis_label(key)
        section.show(curve_name(key), f"{label} by {key_in_words(key)}", SeriesChart(
            section, [point for point in points if point.rows],
            partial(_label_without, key, series) if series else None, column, x_label, label,
            partial(draw_estimates, estimate), set_linear_or_log_axis, estimate == "win_rate"))

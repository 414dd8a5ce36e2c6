"""The kinds of chart that several studies use."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import Callable, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .canvas import (BLUE, COLOURS, GREY, LINE_HEIGHT, MARKERS, as_percent, new_figure, panels,
                     plain)
from .results import Point, Row, grouped
from .scale import Scale
from .section import Section, decimals_for, percent

MOST_INTERVALS = 60
MOST_PANELS = 8


@dataclass
class Interval:
    label: str
    value: float
    low: float
    high: float

    @staticmethod
    def of(row: Row, label: str, column: str = "") -> Interval:
        """By default, of what the row's objective compares."""
        column = column or Scale.of(row).column
        ends = (row.number(end if row[end] else column) for end in ("ci_low", "ci_high"))
        return Interval(label, row.number(column), *ends)

    def as_percent(self) -> str:
        return percent(self.value, self.low, self.high)

    def as_number(self, is_signed: bool) -> str:
        return f"{self.value:{'+' * is_signed}.{decimals_for(self.low, self.high)}f}"


def interval_chart(section: Section, groups: Sequence[tuple[str, Sequence[Interval]]],
                   axis_label: str, noun: str, *, is_rate: bool = True,
                   reference: float | None = None) -> Figure:
    """A line for each estimate, under its group's heading if that has any, and its value beside."""
    lines: list[Interval | str] = []
    for heading, intervals in groups:
        lines += [plain(part, 60) for part in textwrap.wrap(heading, 26, max_lines=3)]
        lines += intervals
    lines = list(section.first(lines, MOST_INTERVALS, "lines"))
    shown = {y: line for y, line in enumerate(lines) if isinstance(line, Interval)}

    figure = new_figure(0.8 + LINE_HEIGHT * max(len(lines), 3))
    axes = figure.add_subplot()
    if reference is not None:
        axes.axvline(reference, color=GREY, linestyle="--", linewidth=1)
    for y, line in shown.items():
        axes.plot([line.low, line.high], [y, y], "-|", color=BLUE, markersize=9)
    axes.plot([line.value for line in shown.values()], list(shown), "o", color=BLUE)
    axes.set_yticks(range(len(lines)))
    labels = axes.set_yticklabels([x if isinstance(x, str) else plain(x.label) for x in lines])
    for y, label in enumerate(labels):
        label.set_fontweight("normal" if y in shown else "bold")
    axes.set(ylim=(len(lines) - 0.4, -0.6), xlabel=axis_label, ylabel=noun)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if is_rate:
        as_percent(axes.xaxis)
    for y, line in shown.items():
        axes.annotate(line.as_percent() if is_rate else line.as_number(reference == 0), (1, y),
                      (5, 0), xycoords=("axes fraction", "data"), textcoords="offset points",
                      va="center", fontsize=9)
    return figure


@dataclass
class Pen:
    colour: str
    marker: str

    def line(self, axes: Axes, rows: Sequence[Row], x: str, y: str) -> None:
        axes.plot([row.number(x) for row in rows], [row.number(y) for row in rows],
                  color=self.colour, marker=self.marker, markevery=max(1, len(rows) // 8))

    def band(self, axes: Axes, rows: Sequence[Row], x: str) -> None:
        """What the objective compares, within its interval."""
        scale = Scale.of(rows[0])
        rows = [row for row in rows if row["ci_low"]]
        self.line(axes, rows, x, scale.column)
        scale.format(axes.yaxis)
        axes.fill_between(*([row.number(key) for row in rows] for key in (x, "ci_low", "ci_high")),
                          color=self.colour, alpha=0.18, linewidth=0)

    def dots(self, axes: Axes, rows: Sequence[Row], x: str, y: str) -> None:
        """Joined estimates, each with its interval if it has one."""
        xs = [row.number(x) for row in rows]
        axes.plot(xs, [row.number(y) for row in rows], color=self.colour, marker=self.marker)
        if rows[0].has("ci_low") and all(row["ci_low"] for row in rows):
            axes.vlines(xs, *([row.number(end) for row in rows] for end in ("ci_low", "ci_high")),
                        color=self.colour)

    def sample(self) -> Artist:
        return Line2D([], [], color=self.colour, marker=self.marker)


PENS = [Pen(colour, marker) for colour, marker in zip(COLOURS, MARKERS)]


def series_chart(section: Section, points: Sequence[Point],
                 series: str | Callable[[Row], str] | None,
                 labels: tuple[str, str], draw: Callable[[Axes, list[Row], Pen], None],
                 name_series: Callable[[str], str] = str) -> Figure:
    """A plot for each grid point, in which `draw` gets the rows of each value of `series`."""
    points = section.first(points, MOST_PANELS, "grid points")
    groups = [grouped(point.rows, series) if series else {"": point.rows} for point in points]
    names = list(dict.fromkeys(name for group in groups for name in group))
    pens = dict(zip(section.first(names, len(PENS), "curves"), PENS))
    legend = [(pen.sample(), name_series(name)) for name, pen in pens.items() if series]

    figure, plots = panels(len(points), 3.2 if len(points) == 1 else 2.2, legend)
    for axes, point, group in zip(plots, points, groups):
        axes.grid()
        axes.set(xlabel=labels[0], ylabel=labels[1])
        axes.set_title(textwrap.fill(plain(point.label, 72), 24))
        for name, rows in group.items():
            if name in pens:
                draw(axes, rows, pens[name])
    return figure

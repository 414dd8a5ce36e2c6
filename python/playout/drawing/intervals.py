"""A chart with a line for each estimate and its interval."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import Sequence

from .canvas import Canvas
from .lettering import plain, wrapped
from .results import Point, Row
from .scale import EVEN_SHARE_LINE, Scale, even_share_key, even_share_of
from .section import Section, decimals_for, interval_name, percent
from .style import BLUE, GREY, SpacedTicks, as_percent

MOST_LINES = 60


@dataclass
class Interval:
    label: str
    value: float
    low: float
    high: float
    # For a win rate: what each seat would win if no seat were better than another.
    even_share: float | None = None

    @staticmethod
    def of(row: Row, label: str, column: str = "") -> Interval:
        """By default, the column is the one that the row's objective compares."""
        column = column or Scale.of(row).column
        low, high = (row.number(end if row.get(end) else column) for end in ("ci_low", "ci_high"))
        even_share = even_share_of(row) if column == "win_rate" else None
        return Interval(label, row.number(column), low, high, even_share)

    def text(self, is_rate: bool, is_signed: bool = False) -> str:
        if is_rate:
            return percent(self.value, self.low, self.high)
        return f"{self.value:{'+' * is_signed}.{decimals_for(self.low, self.high)}f}"


@dataclass
class IntervalChart:
    section: Section
    # Each group has a heading, which may be empty.
    groups: Sequence[tuple[str, Sequence[Interval]]]
    x_label: str
    y_label: str
    is_rate: bool = True
    # Differences have a line at zero.
    are_differences: bool = False

    def __call__(self, canvas: Canvas) -> None:
        lines: list[Interval | str] = []
        for heading, group in self.groups:
            lines += wrapped(plain(heading, 72), 0.4 * canvas.width, canvas.small_size, "bold")
            lines += group
        lines = list(self.section.first(lines, MOST_LINES, "lines"))
        intervals = {y: line for y, line in enumerate(lines) if isinstance(line, Interval)}
        shares = {y: each.even_share for y, each in intervals.items() if each.even_share}

        (axes,) = canvas.plots(1, canvas.line_height * (3.4 + max(len(lines), 3)),
                               even_share_key(shares.values()))
        for y, interval in intervals.items():
            axes.plot([interval.low, interval.high], [y, y], "-|", color=BLUE,
                      markersize=canvas.small_size)
            axes.annotate(interval.text(self.is_rate, self.are_differences), (1, y), (5, 0),
                          xycoords=("axes fraction", "data"), textcoords="offset points",
                          va="center", size=canvas.small_size)
        axes.plot([each.value for each in intervals.values()], list(intervals), "o", color=BLUE)
        if self.are_differences:
            axes.axvline(0, color=GREY, linewidth=1, zorder=1.8)
        for share, ys in groupby(shares, lambda y: round(shares[y], 6)):
            places = list(ys)
            axes.plot([share, share], [places[0] - 0.6, places[-1] + 0.6], **EVEN_SHARE_LINE)

        axes.set_yticks(range(len(lines)))
        labels = axes.set_yticklabels([line if isinstance(line, str) else canvas.name(line.label)
                                       for line in lines])
        for y, label in enumerate(labels):
            label.set_fontweight("normal" if y in intervals else "bold")
        axes.set(ylim=(len(lines) - 0.4, -0.6), xlabel=self.x_label, ylabel=self.y_label)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x")
        axes.xaxis.set_major_locator(SpacedTicks(5))
        if self.is_rate:
            as_percent(axes.xaxis)


def show_estimates(section: Section, name: str, title: str, points: Sequence[Point], column: str,
                   noun: str = "", keeps_order: bool = False) -> None:
    """Shows what the study's objective compares, best first, for the names in a column."""
    scale = Scale.of_study(section.study)
    groups = [(point.heading, [Interval.of(row, row[column]) for row in (
        point.rows if keeps_order else scale.best_first(point.rows))]) for point in points]
    if groups:
        section.show(name, title, IntervalChart(
            section, groups, f"{scale.name}, with {interval_name(points)}",
            noun or column.capitalize(), scale.is_rate))

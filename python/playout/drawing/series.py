"""A chart of curves, with a plot for each grid point."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .canvas import Canvas
from .intervals import Interval
from .lettering import plain
from .results import Point, Row, grouped
from .scale import Scale, draw_even_share, even_share_key, even_share_of
from .section import Section
from .style import BLUE, GREEN, INK, ORANGE, PINK, SKY, VERMILION, YELLOW, as_percent

MOST_PLOTS = 8


@dataclass
class Pen:
    """The colour and marker of one curve. `x` and `y` name columns."""

    colour: str
    marker: str

    def line(self, axes: Axes, rows: Sequence[Row], x: str, y: str) -> None:
        axes.plot([row.number(x) for row in rows], [row.number(y) for row in rows],
                  color=self.colour, marker=self.marker, markevery=max(1, len(rows) // 8))

    def band(self, axes: Axes, rows: Sequence[Row], x: str) -> None:
        """Draws what the objective compares as a line, and its interval as a band."""
        scale = Scale.of(rows[0])
        rows = [row for row in rows if row["ci_low"]]
        self.line(axes, rows, x, scale.column)
        axes.fill_between(*([row.number(key) for row in rows] for key in (x, "ci_low", "ci_high")),
                          color=self.colour, alpha=0.18, linewidth=0)

    def dots(self, axes: Axes, xs: Sequence[float], intervals: Sequence[Interval],
             are_joined: bool = True) -> None:
        """Draws each estimate as a dot, and its interval as a vertical line."""
        axes.plot(xs, [each.value for each in intervals], color=self.colour, marker=self.marker,
                  linestyle="-" if are_joined else "")
        axes.vlines(xs, [each.low for each in intervals], [each.high for each in intervals],
                    color=self.colour)

    def legend_handle(self) -> Artist:
        return Line2D([], [], color=self.colour, marker=self.marker)


PENS = [Pen(colour, marker) for colour, marker in zip(
    (BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, INK, YELLOW), "osD^vPX*")]


@dataclass
class SeriesChart:
    section: Section
    points: Sequence[Point]
    # The column that names a row's curve, or a function that does. None means a single curve.
    curve_of: str | Callable[[Row], str] | None
    x_column: str
    x_label: str
    y_label: str
    # Draws one curve from its rows and the x column. The default is a line with a band.
    draw_curve: Callable[[Pen, Axes, list[Row], str], None] = Pen.band
    # Sets the x axis's scale and ticks, given all its values.
    set_x_axis: Callable[[Axes, list[float]], None] | None = None
    are_win_rates: bool = False

    def __call__(self, canvas: Canvas) -> None:
        points = self.section.first(self.points, MOST_PLOTS, "grid points")
        curves = [grouped(point.rows, self.curve_of or (lambda _: "")) for point in points]
        names = list(dict.fromkeys(name for of_point in curves for name in of_point))
        pens = dict(zip(self.section.first(names, len(PENS), "curves"), PENS))
        shares = [{row.number(self.x_column): self._even_share(row)
                   for row in point.rows if row[self.x_column]} for point in points]
        legend = [(pen.legend_handle(), name) for name, pen in pens.items() if self.curve_of]
        legend += even_share_key(share for by_x in shares for share in by_x.values())

        plots = canvas.plots(len(points), legend=legend)
        for axes, point, of_point, share_by_x in zip(plots, points, curves, shares):
            for name, rows in of_point.items():
                if name in pens:
                    self.draw_curve(pens[name], axes, rows, self.x_column)
            draw_even_share(axes, share_by_x)
            if self.set_x_axis and share_by_x:
                self.set_x_axis(axes, list(share_by_x))
            if self.are_win_rates:
                as_percent(axes.yaxis)
            if point.label:
                axes.set_title(plain(point.heading, 72))
            axes.set(xlabel=self.x_label, ylabel=self.y_label)
            axes.grid(True)

    def _even_share(self, row: Row) -> float | None:
        """If the row doesn't give the number of seats, the study's summary may."""
        if not self.are_win_rates:
            return None
        if share := even_share_of(row):
            return share
        summary = self.section.study.tables.get("summary")
        shares = set(map(even_share_of, summary.rows if summary else []))
        return shares.pop() if len(shares) == 1 else None

"""Where a chart is drawn: a new figure of a given size, or the axes of a user's own figure."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass
from typing import Callable, Sequence, Tuple

import matplotlib
import numpy
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.gridspec import GridSpecBase
from matplotlib.text import Text
from matplotlib.transforms import blended_transform_factory

from .lettering import plain, shortened, text_width, wrapped
from .style import SMALL, StyledFigure, own_style

# All lengths are in inches. A figure of this width can still be read on a phone.
USUAL_WIDTH = 5.6
# With a title and margins, this fits both A4 and US Letter.
PAGE_WIDTH, PAGE_HEIGHT = 7.4, 9.0
# A figure that is narrower than this has a smaller font.
NARROW = 5.0
# The layout's padding, on two opposite sides together.
MARGINS = 0.2
# The room that matplotlib usually leaves beside a user's axes, for their labels.
AROUND_AXES = 0.7

Legend = Sequence[Tuple[Artist, str]]


class Canvas:
    """A chart calls `plots` or `sheet` once, and draws in the axes that it gets."""

    def __init__(self, title: str, width: float, height: float | None = None,
                 host: Axes | None = None) -> None:
        """Without a `height`, the chart chooses one. `host` is the user's axes."""
        self.width = width
        self.font_size: float = 8 if width < NARROW else 10
        # The size of tick labels and legends.
        self.small_size = SMALL * self.font_size
        if host:
            self.font_size = matplotlib.rcParams["font.size"]
            self.small_size = FontProperties(size=matplotlib.rcParams["ytick.labelsize"]).get_size()
        self.line_height = 1.7 * self.font_size / 72
        self.height = height
        self._host = host
        self._title = wrapped(plain(title, 150), width - MARGINS, 1.1 * self.font_size, "bold")
        self._title_height = 0.85 * self.line_height * (len(self._title) + 0.5 * bool(title))
        self._plots: list[Axes] = []
        self._columns = 1
        self._plot_height = 0.0

    def draw(self, chart: Chart) -> Figure:
        """The user's own figure keeps the user's matplotlib settings."""
        with contextlib.nullcontext() if self._host else own_style(self.font_size):
            chart(self)
            self._drop_repeated_labels()
            for axes in self._plots:
                axes.set_axisbelow(True)
            if self._plots == [self._host] and self._title:
                self._plots[0].set_title(" ".join(self._title))
            self._wrap_labels()
        return self._plots[0].figure.figure

    def name(self, text: str, share: float = 0.42, most: int = 24) -> str:
        """A user's text as a label that takes at most this share of the width."""
        return shortened(text, share * self.width, self.small_size, most)

    def plots(self, count: int = 1, height: float | None = None, legend: Legend = (),
              most_columns: int = 2, least_width: float = 0) -> list[Axes]:
        """`count` plots in rows, below a legend. `height` is that of one plot with its labels."""
        least_width = least_width or (2.6 if count <= 3 else 1.5)
        self._columns = max(1, min(count, most_columns, int(self.width / least_width)))
        rows = math.ceil(count / self._columns)
        handles = [handle for handle, _ in legend]
        labels = [self.name(label, 0.8) for _, label in legend]
        legend_columns = self._legend_columns(labels)
        legend_height = self.line_height * math.ceil(len(labels) / legend_columns)
        if self.height:
            height = max(0.1, (self.height - self._title_height - legend_height) / rows)
        self._plot_height = height or min(3.2, 0.6 * self.width / self._columns
                                          + 2.8 * self.line_height)

        if self._host and count == 1:
            self._plots = [self._host]
            if legend:
                self._host.legend(handles, labels, fontsize=self.small_size)
            return self._plots
        has_header = bool(legend or self._host and self._title)
        figure, grid = self._new_grid([legend_height or 0.01] * has_header
                                      + [self._plot_height] * rows)
        self._plots = [figure.add_subplot(grid[self._columns * has_header + index])
                       for index in range(count)]
        if has_header:
            header = figure.add_subplot(grid[0, :])
            header.set_axis_off()
            header.set_title("\n".join(self._title) if self._host else "")
        if legend:
            across = header.transAxes if self._host else figure.transFigure
            header.legend(handles, labels, loc="upper center", ncol=legend_columns, frameon=False,
                          fontsize=self.small_size, borderpad=0, columnspacing=1.2,
                          handlelength=1.5, handletextpad=0.5, borderaxespad=0,
                          bbox_to_anchor=(0.5, 1),
                          bbox_transform=blended_transform_factory(across, header.transAxes)
                          ).set_in_layout(bool(self._host))
        return self._plots

    def sheet(self, width: float, height: float) -> tuple[Axes, float]:
        """Blank axes for a drawing that keeps its proportions, with y running down. Also returns
        the scale at which the drawing fits, by which its font sizes must be multiplied."""
        scale = (self.width - MARGINS) / width
        if self._host:
            box = self._host.bbox.size / self._host.figure.dpi
            scale = min(box[0] / width, box[1] / height)
        elif self.height:
            scale = min(scale, max(0.1, self.height - self._title_height - MARGINS) / height)
        (axes,) = self.plots(1, scale * height + MARGINS)
        axes.set(xlim=(0, width), ylim=(height, 0), aspect="equal", anchor="N")
        axes.set_axis_off()
        return axes, scale

    def _legend_columns(self, labels: list[str]) -> int:
        """The number of columns that needs the fewest rows, and still fits."""
        widths = [text_width(label, self.small_size) + 3 * self.small_size / 72 for label in labels]
        for rows in range(1, len(labels)):
            columns = numpy.array_split(widths, math.ceil(len(labels) / rows))
            if sum(map(max, columns)) < self.width - MARGINS - 0.4 * bool(self._host):
                return len(columns)
        return 1

    def _new_grid(self, heights: list[float]) -> tuple[Figure, GridSpecBase]:
        """A grid with rows of these heights: in a new figure, or in place of the user's axes."""
        shape = {"nrows": len(heights), "ncols": self._columns, "height_ratios": heights}
        if not self._host:
            size = (self.width, self.height or sum(heights) + self._title_height)
            figure = StyledFigure(figsize=size, constrained_layout=True)
            figure.font_size = self.font_size
            if self._title:
                figure.suptitle("\n".join(self._title), size=1.1 * self.font_size, weight="bold")
            return figure, figure.add_gridspec(**shape)

        figure, (left, bottom, right, top) = self._host.figure, self._host.get_position().extents
        # Only axes that are a subplot have a place in a grid.
        place = getattr(self._host, "get_subplotspec", lambda: None)()
        self._host.remove()
        gaps = {} if place and figure.get_constrained_layout() else {"wspace": 0.5, "hspace": 0.6}
        return figure, place.subgridspec(**shape, **gaps) if place else figure.add_gridspec(
            **shape, **gaps, left=left, bottom=bottom, right=right, top=top)

    def _drop_repeated_labels(self) -> None:
        """A plot needs no label that the plot below it, or the one to its left, already has."""
        for index, axes in reversed(list(enumerate(self._plots))):
            if index % self._columns and axes.get_ylabel() == self._plots[index - 1].get_ylabel():
                axes.set_ylabel("")
        for axes, below in zip(self._plots, self._plots[self._columns:]):
            if axes.get_xlabel() == below.get_xlabel():
                axes.set_xlabel("")

    def _wrap_labels(self) -> None:
        """matplotlib's layout makes room for a label's height, but not for its length."""
        def wrap(label: Text, room: float) -> int:
            lines = [part for line in label.get_text().splitlines()
                     for part in wrapped(line, room, label.get_size())]
            label.set_text("\n".join(lines))
            return len(lines)

        def left_margin(axes: Axes) -> float:
            ticks = axes.yaxis.get_major_formatter().format_ticks(axes.get_yticks())
            widths = [text_width(line, self.small_size) for tick in ticks
                      for line in tick.splitlines()]
            lines = wrap(axes.yaxis.label, self._plot_height - 0.3)
            return 0.15 + max(widths, default=0) + 0.75 * self.line_height * lines

        left = max(map(left_margin, self._plots))
        if self._host:
            # Long tick labels reach out of the user's axes, and don't make them narrower.
            left = min(left, AROUND_AXES / self._columns)
        for axes in self._plots:
            wrap(axes.title, self.width / self._columns - left)
            wrap(axes.xaxis.label, self.width / self._columns - left)
            for bar in (image.colorbar for image in axes.images if image.colorbar):
                wrap(bar.ax.xaxis.label, self.width - left)


Chart = Callable[[Canvas], None]


@dataclass
class Picture:
    """One of a study's figures. Nothing is drawn until `draw` is called."""

    name: str
    title: str
    chart: Chart
    width: float = USUAL_WIDTH
    # Whether it is printed on a page of its own.
    is_page: bool = False

    def draw(self, has_title: bool, width: float | None = None,
             height: float | None = None) -> Figure:
        return Canvas(self.title * has_title, width or self.width, height).draw(self.chart)

    def draw_in(self, axes: Axes, has_title: bool) -> Figure:
        width, height = axes.bbox.size / axes.figure.dpi
        canvas = Canvas(self.title * has_title, width + AROUND_AXES, height + AROUND_AXES, axes)
        return canvas.draw(self.chart)

"""Where a chart is drawn: a new figure of a given size, or the axes of a user's own figure."""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass
from typing import Callable, Sequence, Tuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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

Legend = Sequence[Tuple[Artist, str]]


class Canvas:
    """A chart calls `plots` or `sheet` once, and draws in the axes that it gets."""

    def __init__(self, title: str, width: float, height: float | None = None,
                 host: Axes | None = None) -> None:
        """Without a `height`, the chart chooses one. `host` is the user's axes."""
        self.width = width
        self.font_size: float = (matplotlib.rcParams["font.size"] if host
                                 else 8 if width < NARROW else 10)
        self.small_size = SMALL * self.font_size
        self.line_height = 1.7 * self.font_size / 72
        self._height = height
        self._host = host
        self._title = wrapped(plain(title, 150), width - MARGINS, 1.1 * self.font_size, "bold")
        self._title_height = 0.85 * self.line_height * (len(self._title) + 0.5 * bool(title))
        self._plots: list[Axes] = []
        self._plot_size = (width, width)

    def draw(self, chart: Chart) -> Figure:
        """The user's own figure keeps the user's matplotlib settings."""
        with contextlib.nullcontext() if self._host else own_style(self.font_size):
            chart(self)
            self._wrap_labels()
        return self._plots[0].figure.figure

    def name(self, text: str, share: float = 0.42, most: int = 24) -> str:
        """A user's text as a label that takes at most this share of the width."""
        return shortened(text, share * self.width, self.small_size, most)

    def plots(self, count: int = 1, height: float | None = None, legend: Legend = (),
              most_columns: int = 2, least_width: float = 0) -> list[Axes]:
        """`count` plots in rows, below a legend. `height` is that of one plot with its labels."""
        least_width = least_width or (2.6 if count <= 3 else 1.5)
        columns = max(1, min(count, most_columns, int(self.width / least_width)))
        rows = math.ceil(count / columns)
        height = height or min(3.2, 0.6 * self.width / columns + 2.2 * self.line_height)
        labels = [self.name(label, 0.8) for _, label in legend]
        widest = max((text_width(label, self.small_size) for label in labels), default=0)
        legend_columns = max(1, int(self.width / (widest + 3.2 * self.small_size / 72)))
        legend_height = self.line_height * math.ceil(len(labels) / legend_columns)
        if self._height:
            height = max(0.1, (self._height - self._title_height - legend_height) / rows)
        self._plot_size = (self.width / columns, height)

        handles = [handle for handle, _ in legend]
        if self._host and count == 1:
            self._plots = [self._host]
            self._host.set_title("\n".join(self._title))
            if legend:
                self._host.legend(handles, labels, fontsize=self.small_size)
            return self._plots
        self._plots, header = self._add_plots(count, columns, legend_height, [height] * rows)
        if header and legend:
            header.legend(handles, labels, loc="center", ncol=legend_columns, frameon=False,
                          fontsize=self.small_size, borderpad=0, columnspacing=1.2,
                          handlelength=1.5, handletextpad=0.5).set_in_layout(False)
        return self._plots

    def sheet(self, width: float, height: float) -> tuple[Axes, float]:
        """Blank axes for a drawing that keeps its proportions, with y running down. Also returns
        the scale at which the drawing fits, by which its font sizes must be multiplied."""
        scale = (self.width - MARGINS) / width
        if self._host:
            box = self._host.bbox.size / self._host.figure.dpi
            scale = min(box[0] / width, box[1] / height)
        elif self._height:
            scale = min(scale, max(0.1, self._height - self._title_height - MARGINS) / height)
        (axes,) = self.plots(1, scale * height + MARGINS)
        axes.set(xlim=(0, width), ylim=(height, 0), aspect="equal", anchor="N")
        axes.set_axis_off()
        return axes, scale

    def _add_plots(self, count: int, columns: int, legend_height: float,
                   heights: list[float]) -> tuple[list[Axes], Axes | None]:
        """Also returns a blank header above the plots, if the legend or the title needs one."""
        has_header = bool(legend_height or self._host and self._title)
        ratios = [max(legend_height, 0.01)] * has_header + heights
        if self._host:
            figure = self._host.figure
            grid = self._host.get_subplotspec().subgridspec(len(ratios), columns,
                                                            height_ratios=ratios)
            self._host.remove()
        else:
            figure = self._new_figure(legend_height + sum(heights))
            grid = figure.add_gridspec(len(ratios), columns, height_ratios=ratios)
        plots = [figure.add_subplot(grid[columns * has_header + index]) for index in range(count)]
        if not has_header:
            return plots, None
        header = figure.add_subplot(grid[0, :], title="\n".join(self._title) if self._host else "")
        header.set_axis_off()
        return plots, header

    def _new_figure(self, height: float) -> Figure:
        figure = StyledFigure(figsize=(self.width, self._height or height + self._title_height),
                              constrained_layout=True)
        figure.font_size = self.font_size
        if self._title:
            figure.suptitle("\n".join(self._title), size=1.1 * self.font_size, weight="bold")
        return figure

    def _wrap_labels(self) -> None:
        width, height = self._plot_size
        for axes in self._plots:
            for label, room in ((axes.title, width - 0.45), (axes.xaxis.label, width - 0.3),
                                (axes.yaxis.label, height - 0.35)):
                lines = [part for line in label.get_text().splitlines()
                         for part in wrapped(line, room, label.get_size())]
                # `wrap` also breaks a line that would cross the edge of the figure.
                label.set(text="\n".join(lines), wrap=True)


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
        # A canvas includes the room that matplotlib leaves around axes for their labels.
        return Canvas(self.title * has_title, width + 0.7, height + 0.7, axes).draw(self.chart)

"""A chart with a coloured cell for each pair of a row's name and a column's name."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Sequence

from matplotlib.axes import Axes

from .canvas import Canvas
from .intervals import Interval
from .lettering import text_width
from .scale import EVEN_SHARE_LINE, Scale
from .section import decimals_for
from .style import INK, PALE, SpacedTicks, as_percent


@dataclass
class MatrixChart:
    """Blue is better than an even share, and red is worse. Without an even share, the colours
    change at the mean of the cells."""

    # By row and column. A missing cell is grey.
    cells: dict[tuple[str, str], Interval]
    rows: Sequence[str]
    columns: Sequence[str]
    x_label: str
    y_label: str
    scale: Scale
    even_share: float | None

    def __call__(self, canvas: Canvas) -> None:
        size, line = canvas.small_size, canvas.line_height
        row_labels = [canvas.name(name, most=60) for name in self.rows]
        column_labels = [canvas.name(name, 0.3) for name in self.columns]
        row_width, column_width = (max(text_width(label, size) for label in labels)
                                   for labels in (row_labels, column_labels))
        cell_width = (canvas.width - row_width - 2.5 * line) / len(self.columns)
        is_slanted = column_width > 0.92 * cell_width
        cell_height = line * max(1, min(1.8, 10 / len(self.rows)))
        (axes,) = canvas.plots(
            1, cell_height * len(self.rows) + 6.5 * line + 0.7 * column_width * is_slanted)
        self._draw_cells(axes, cell_width, size)

        axes.set(xticks=range(len(self.columns)), yticks=range(len(self.rows)),
                 xlabel=self.x_label, ylabel=self.y_label)
        axes.set_yticklabels(row_labels)
        slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
        axes.set_xticklabels(column_labels, **slant)
        axes.tick_params(length=0)
        axes.grid(False)
        axes.spines[:].set_visible(False)

    def _draw_cells(self, axes: Axes, cell_width: float, size: float) -> None:
        shown = {(x, y): self.cells[row, column] for y, row in enumerate(self.rows)
                 for x, column in enumerate(self.columns) if (row, column) in self.cells}
        values = [cell.value for cell in shown.values()]
        centre = self.even_share or sum(values) / len(values)
        reach = max(abs(value - centre) for value in values) or 0.01
        axes.set_facecolor(PALE)
        image = axes.imshow(
            [[shown[x, y].value if (x, y) in shown else float("nan")
              for x in range(len(self.columns))] for y in range(len(self.rows))],
            cmap="RdBu_r" if self.scale.is_cost else "RdBu", vmin=centre - reach,
            vmax=centre + reach, aspect="auto", interpolation="none")

        # The cells get the decimals that all their intervals support, or fewer if those don't fit.
        factor, unit = (100, "%") if self.scale.is_rate else (1, "")
        known = min(decimals_for(factor * cell.low, factor * cell.high) for cell in shown.values())
        choices = ({place: f"{factor * cell.value:.{decimals}f}{unit}"
                    for place, cell in shown.items()} for decimals in range(known, -1, -1))
        fitting = (texts for texts in choices if all(
            text_width(text, size) < 0.92 * cell_width for text in texts.values()))
        for place, text in next(fitting, {}).items():
            is_dark = abs(shown[place].value - centre) > 0.6 * reach
            axes.text(*place, text, size=size, color="white" if is_dark else INK, ha="center",
                      va="center")

        bar = axes.figure.colorbar(image, ax=axes, location="bottom", aspect=25, pad=0.04,
                                   label=self.scale.name)
        bar.outline.set_visible(False)
        bar.ax.xaxis.set_major_locator(SpacedTicks())
        if self.scale.is_rate:
            as_percent(bar.ax.xaxis)
            bar.ax.set_xlim(max(0, centre - reach), min(1, centre + reach))
        if self.even_share:
            bar.set_label(f"Win rate (dashed: even share, {100 * self.even_share:.3g}%)")
            bar.ax.axvline(self.even_share, **{**EVEN_SHARE_LINE, "zorder": 3})

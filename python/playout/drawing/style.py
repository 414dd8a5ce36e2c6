"""The colours, fonts and number formats that all figures share."""

from __future__ import annotations

import io
import math
from typing import Any, ContextManager

import matplotlib.style
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from .lettering import text_width

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
BLUE, VERMILION, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, YELLOW = "#E69F00", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#1A1A1A", "#767676", "#E4E4E4"

# The size of tick labels, legends and values, as a fraction of the font size.
SMALL = 0.9

STYLE = {
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    # An SVG lists both, in case its viewer lacks matplotlib's own font.
    "font.family": ["DejaVu Sans", "sans-serif"],
    "grid.color": PALE,
    "legend.frameon": False,
    # PDF and SVG files keep text as text, which a journal's system can read.
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "playout",
}


def own_style(font_size: float) -> ContextManager[None]:
    """Replaces the user's matplotlib settings inside a `with` block."""
    sizes = {"font.size": font_size, "lines.markersize": font_size / 2,
             "xtick.labelsize": SMALL * font_size, "ytick.labelsize": SMALL * font_size}
    style: ContextManager[None] = matplotlib.style.context({**STYLE, **sizes}, after_reset=True)
    return style


class StyledFigure(Figure):  # type: ignore[misc]
    """Uses playout's style whenever it is saved, and shows in a notebook without pyplot."""

    font_size: float = 10

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with own_style(self.font_size):
            super().savefig(*arguments, **keywords)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


class SpacedTicks(MaxNLocator):  # type: ignore[misc]
    """Ticks at round numbers on an x axis: as many as fit, with a gap between their labels."""

    def __init__(self, most: int = 6, integer: bool = False) -> None:
        super().__init__(most, steps=[1, 2, 5, 10], integer=integer, min_n_ticks=1)
        self._most = most

    def __call__(self) -> Any:
        axes, size = self.axis.axes, self.axis.majorTicks[0].label1.get_size()
        low, high = sorted(self.axis.get_view_interval())
        inches_per_unit = axes.bbox.width / axes.figure.dpi / (high - low)
        ticks: Any = []
        for most in range(self._most, 0, -1):
            self.set_params(nbins=most)
            denser, ticks = ticks, super().__call__()
            # A scale needs two labels.
            if len(denser) and sum(low <= tick <= high for tick in ticks) < 2:
                return denser
            labels = self.axis.get_major_formatter().format_ticks(ticks)
            widest = max(text_width(label, size) for label in labels)
            if len(ticks) < 2 or (ticks[1] - ticks[0]) * inches_per_unit > widest + size / 100:
                break
        return ticks


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 8) + 0:g}%"))


def as_counts(axis: Axis) -> None:
    """Labels the ticks in the way that counts are typed: 1k, 10M, 2.5G."""
    def short(count: float, _: int) -> str:
        power = min(4, int(math.log10(count) + 1e-9) // 3) if count >= 1 else 0
        return f"{count / 1000 ** power:g}{' kMGT'[power].strip()}"

    axis.set_major_formatter(FuncFormatter(short))
    axis.set_minor_formatter(NullFormatter())

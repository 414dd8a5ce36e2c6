"""The look that all figures share, and their files."""

from __future__ import annotations

import io
import math
import textwrap
from dataclasses import dataclass, field
from typing import Any, ContextManager, Sequence

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

# In inches: narrow enough to be read on a phone, and to fit a column of a paper.
WIDTH = 5.6
LINE_HEIGHT = 0.24
# With a title and margins, it fits both A4 and US Letter.
PAGE_WIDTH, PAGE_HEIGHT = 7.4, 9.0

# Okabe and Ito's colours, which people with any common colour blindness tell apart.
BLUE, VERMILION, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, YELLOW = "#E69F00", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#1A1A1A", "#767676", "#E4E4E4"
COLOURS = (BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, INK)
MARKERS = "osD^vPX"

STYLE = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    # An SVG names them in turn, for a viewer that lacks matplotlib's own font.
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.size": 10,
    "grid.color": PALE,
    "legend.frameon": False,
    "lines.markersize": 5,
    # Text stays text, which a journal's system can read and an editor can change.
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "playout",
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
}
# Without these, each file would differ by its time or by matplotlib's version.
METADATA = {"png": {"Software": None}, "svg": {"Creator": None, "Date": None},
            "pdf": {"Creator": None, "Producer": None, "CreationDate": None}}


def own_style() -> ContextManager[None]:
    """Sets aside the user's settings for a while, so that a result always looks the same."""
    style: ContextManager[None] = matplotlib.style.context(STYLE, after_reset=True)
    return style


class StyledFigure(Figure):  # type: ignore[misc]
    """Keeps its style whenever it is saved, and shows in a notebook without pyplot."""

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with own_style():
            super().savefig(*arguments, **keywords)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=110)
        return file.getvalue()


@dataclass
class Picture:
    name: str
    title: str
    figure: Figure
    _files: dict[str, bytes] = field(default_factory=dict)

    @property
    def is_wide(self) -> bool:
        """Too fine to share the page's width with another."""
        return float(self.figure.get_figwidth()) > WIDTH

    @property
    def is_page(self) -> bool:
        """Printed on a page of its own."""
        return float(self.figure.get_figheight()) >= PAGE_HEIGHT and self.is_wide

    def saved_as(self, kind: str) -> bytes:
        if kind not in self._files:
            file = io.BytesIO()
            self.figure.savefig(file, format=kind, metadata=METADATA[kind])
            self._files[kind] = file.getvalue()
            # The layout is settled now, and matplotlib 3.6 and later can be told to keep it.
            if hasattr(self.figure, "set_layout_engine"):
                self.figure.set_layout_engine(None)
        return self._files[kind]


def plain(text: str, most: int = 24) -> str:
    """Users' text, shortened in the middle, with nothing in it that matplotlib would act on."""
    text = "".join(c if c.isprintable() else " " for c in text)
    if len(text) > most:
        text = text[:most // 2] + "…" + text[len(text) - (most - 1) // 2:]
    # A legend drops a label that starts with an underscore.
    return ("\N{HAIR SPACE}" if text.startswith("_") else "") + text.replace("$", r"\$")


def new_figure(height: float, width: float = WIDTH) -> Figure:
    return StyledFigure(figsize=(width, height), constrained_layout=True)


def new_page() -> Figure:
    return new_figure(PAGE_HEIGHT, PAGE_WIDTH)


def panels(count: int, height: float, legend: Sequence[tuple[Artist, str]] = (),
           most_abreast: int = 2) -> tuple[Figure, list[Axes]]:
    """A figure with `count` plots of this height, and a legend above them."""
    columns = min(count, most_abreast)
    heights = [height] * math.ceil(count / columns)
    labels = [plain(label) for _, label in legend]
    if legend:
        abreast = max(1, min(len(labels), 60 // (max(map(len, labels)) + 5)))
        heights.insert(0, LINE_HEIGHT * math.ceil(len(labels) / abreast))
    figure = new_figure(sum(heights))
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    if legend:
        strip = figure.add_subplot(grid[0, :])
        strip.set_axis_off()
        strip.legend([handle for handle, _ in legend], labels, loc="center", ncol=abreast,
                     fontsize=9, borderpad=0, columnspacing=1.2, handlelength=1.4,
                     handletextpad=0.5).set_in_layout(False)
    first = columns if legend else 0
    return figure, [figure.add_subplot(grid[first + index]) for index in range(count)]


def set_title(figure: Figure, title: str) -> None:
    width, height = figure.get_size_inches()
    lines = textwrap.wrap(plain(title, 150), int(9.5 * width))
    figure.suptitle("\n".join(lines), fontsize=11, fontweight="bold")
    figure.set_size_inches(width, height + 0.2 * len(lines) + 0.1)


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 8) + 0:g}%"))


def as_counts(axis: Axis) -> None:
    """1k, 10M, 2.5G, as counts are typed."""
    def short(count: float, _: int) -> str:
        power = min(4, int(math.log10(count) + 1e-9) // 3) if count >= 1 else 0
        return f"{count / 1000 ** power:g}{' kMGT'[power].strip()}"

    axis.set_major_formatter(FuncFormatter(short))
    axis.set_minor_formatter(NullFormatter())

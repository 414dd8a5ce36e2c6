"""The look that all figures share, and their files."""

from __future__ import annotations

import io
import math
import textwrap
from dataclasses import dataclass
from typing import Sequence

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

# In inches: narrow enough to be read on a phone, and to fit a column of a paper.
WIDTH = 5.6
LINE_HEIGHT = 0.24

# Okabe and Ito's colours, which people with any common colour blindness tell apart.
BLUE, VERMILION, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
ORANGE, SKY, YELLOW = "#E69F00", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#1A1A1A", "#767676", "#E4E4E4"
COLOURS = (BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, INK)
MARKERS = "osD^vPX"


@dataclass
class Picture:
    name: str
    title: str
    png: bytes
    svg: bytes
    # Too fine to share the page's width with another.
    is_wide: bool


def use_style() -> None:
    """Sets aside the user's matplotlibrc, so that a folder always gives the same figures."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({
        "axes.axisbelow": True,
        "axes.edgecolor": GREY,
        "axes.formatter.useoffset": False,
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlesize": 10,
        "figure.constrained_layout.h_pad": 0.06,
        "figure.constrained_layout.w_pad": 0.08,
        "font.size": 10,
        "grid.color": PALE,
        "legend.frameon": False,
        "lines.markersize": 5,
        "svg.hashsalt": "playout",
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
    })


def plain(text: str, most: int = 24) -> str:
    """Users' text, shortened in the middle, with nothing in it that matplotlib would act on."""
    text = "".join(c if c.isprintable() else " " for c in text)
    if len(text) > most:
        text = text[:most // 2] + "…" + text[len(text) - (most - 1) // 2:]
    # A legend drops a label that starts with an underscore.
    return ("\N{HAIR SPACE}" if text.startswith("_") else "") + text.replace("$", r"\$")


def new_figure(height: float, width: float = WIDTH) -> Figure:
    return Figure(figsize=(width, height), constrained_layout=True)


def panels(count: int, height: float,
           legend: Sequence[tuple[Artist, str]] = ()) -> tuple[Figure, list[Axes]]:
    """A figure with `count` plots of this height, two abreast, and a legend above them."""
    columns = min(count, 2)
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


def render(figure: Figure, name: str, title: str) -> Picture:
    png, svg = io.BytesIO(), io.BytesIO()
    figure.savefig(png, format="png", dpi=200, metadata={"Software": None})
    # The layout is settled now, and matplotlib 3.6 and later can be told to keep it.
    if hasattr(figure, "set_layout_engine"):
        figure.set_layout_engine(None)
    figure.savefig(svg, format="svg", metadata={"Creator": None, "Date": None})
    is_wide = float(figure.get_figwidth()) > WIDTH
    return Picture(name, title, png.getvalue(), svg.getvalue(), is_wide)

"""Dimension boards, seen from above, a level at a time."""

from __future__ import annotations

import cmath
import math
import textwrap
from typing import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .canvas import BLUE, GREEN, GREY, INK, ORANGE, PALE, panels, plain
from .results import Row

# The colour of a sphere, and of the letter on it.
PAINTS = {"K": (INK, "white"), "W": ("white", INK), "B": (BLUE, "white"), "G": (GREEN, "white"),
          "O": (ORANGE, INK)}

# Spheres are one unit across. The ring runs clockwise from the top.
BOTTOM = [0j] + [cmath.rect(1, math.radians(90 - 60 * step)) for step in range(6)]
MIDDLE_X, TOP_X = 3.0, 5.2


def _hollow(first: int) -> complex:
    return MIDDLE_X + (BOTTOM[first] + BOTTOM[first + 1]) / 3


# By place. Only the published rules have the last one.
CENTRES = BOTTOM + [_hollow(1), _hollow(3), _hollow(5), complex(TOP_X), _hollow(4)]


def _draw_stack(axes: Axes, board: str) -> None:
    is_split = board[11:12] in PAINTS
    for place, letter in enumerate(board.ljust(len(CENTRES), ".")[:len(CENTRES)]):
        centre = (CENTRES[place].real, CENTRES[place].imag)
        if letter in PAINTS:
            fill, ink = PAINTS[letter]
            axes.add_patch(Circle(centre, 0.48, facecolor=fill, edgecolor=INK, linewidth=0.7))
            axes.text(*centre, letter, color=ink, ha="center", va="center_baseline", fontsize=9)
        elif place not in ((8, 9) if is_split else (11,)):
            axes.add_patch(Circle(centre, 0.48, fill=False, edgecolor=GREY, linestyle=":"))
    for x, level in ((0, "bottom"), (MIDDLE_X, "middle"), (TOP_X, "top")):
        axes.text(x, -1.65, level, ha="center", va="top", fontsize=8, color=GREY)
    axes.set(xlim=(-1.7, 6.0), ylim=(-2.3, 1.8), aspect="equal", xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color(PALE)


def stacks_chart(rows: Sequence[Row]) -> Figure:
    figure, plots = panels(len(rows), 2.0)
    for axes, row in zip(plots, rows):
        cards = plain(row["constraints"].replace(",", " "), 400) or "no cards"
        flag = ", with the flag" if row["flag"] == "true" else ""
        heading = textwrap.fill(cards, 30, max_lines=2, placeholder=" …")
        axes.set_title(f"{heading}\nscore {row.whole('score')}{flag}", fontsize=9)
        _draw_stack(axes, row["board"])
    return figure

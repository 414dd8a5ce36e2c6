"""Dimension boards, seen from above, a level at a time."""

from __future__ import annotations

import textwrap
from typing import Any, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .canvas import BLUE, GREEN, GREY, INK, ORANGE, PALE, panels, plain
from .results import Row

# The colour of a sphere, and of the letter on it.
PAINTS = {"K": (INK, "white"), "W": ("white", INK), "B": (BLUE, "white"), "G": (GREEN, "white"),
          "O": (ORANGE, INK)}

# Where each level's centre is drawn. Spheres are one unit across.
LEVEL_X = (0.0, 3.0, 5.2)


def draw_stack(axes: Axes, board: str, tray: dict[str, Any]) -> None:
    """`tray` is the geometry of experiments/dimension/stack.cpp."""
    filled = {place: letter for place, letter in enumerate(board) if letter in PAINTS}
    for place, spot in enumerate(tray["places"]):
        centre = (LEVEL_X[spot["level"]] + spot["x"], -spot["y"])
        if place in filled:
            fill, ink = PAINTS[filled[place]]
            axes.add_patch(Circle(centre, 0.48, facecolor=fill, edgecolor=INK, linewidth=0.7))
            axes.text(*centre, filled[place], color=ink, ha="center", va="center_baseline",
                      fontsize=9)
        elif spot["is_drawn"][tray["opposite_place"] in filled]:
            axes.add_patch(Circle(centre, 0.48, fill=False, edgecolor=GREY, linestyle=":"))
    for x, level in zip(LEVEL_X, tray["levels"]):
        axes.text(x, -1.65, level, ha="center", va="top", fontsize=8, color=GREY)
    axes.set(xlim=(-1.7, 6.0), ylim=(-2.3, 1.8), aspect="equal", xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color(PALE)


def stacks_chart(rows: Sequence[Row], tray: dict[str, Any]) -> Figure:
    figure, plots = panels(len(rows), 2.0)
    for axes, row in zip(plots, rows):
        cards = plain(row["constraints"].replace(",", " "), 400) or "no cards"
        flag = ", with the flag" if row["flag"] == "true" else ""
        heading = textwrap.fill(cards, 30, max_lines=2, placeholder=" …")
        axes.set_title(f"{heading}\nscore {row.whole('score')}{flag}", fontsize=9)
        draw_stack(axes, row["board"], tray)
    return figure

"""Dimension boards, seen from above, with their levels side by side."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Circle

from .canvas import MARGINS, Canvas
from .cards import cards_in, deal_in_words
from .lettering import plain, wrapped
from .results import Row
from .section import counted
from .style import BLUE, GREEN, GREY, INK, ORANGE, PALE

# The colour of a sphere, and of the letter on it.
PAINTS = {"K": (INK, "white"), "W": ("white", INK), "B": (BLUE, "white"), "G": (GREEN, "white"),
          "O": (ORANGE, INK)}

# In sphere diameters: the size of a stack's drawing, and the centre of each level in it.
STACK_WIDTH, STACK_HEIGHT = 7.4, 3.7
LEVEL_X, LEVEL_Y = (1.55, 4.5, 6.6), 1.45
MOST_CARDS_IN_WORDS = 8


def draw_stack(axes: Axes, board: str, tray: dict[str, Any], corner: tuple[float, float],
               width: float, scale: float) -> None:
    """Draws on a canvas's sheet, from the top left `corner`. `tray` is the geometry that
    experiments/dimension/stack.cpp gives."""
    diameter = width / STACK_WIDTH
    size = min(9, 33 * diameter) * scale

    def at(x: float, y: float) -> tuple[float, float]:
        return corner[0] + diameter * x, corner[1] + diameter * (LEVEL_Y + y)

    filled = {place: letter for place, letter in enumerate(board) if letter in PAINTS}
    for place, spot in enumerate(tray["places"]):
        circle = Circle(at(LEVEL_X[spot["level"]] + spot["x"], spot["y"]), 0.48 * diameter,
                        fill=False, edgecolor=GREY, linestyle=":", linewidth=0.7 * scale)
        if place in filled:
            fill, ink = PAINTS[filled[place]]
            circle.set(fill=True, facecolor=fill, edgecolor=INK, linestyle="-")
            axes.text(*circle.center, filled[place], color=ink, ha="center", va="center_baseline",
                      size=size, in_layout=False)
        if place in filled or spot["is_drawn"][tray["opposite_place"] in filled]:
            axes.add_artist(circle).set_in_layout(False)
    for x, level in zip(LEVEL_X, tray["levels"]):
        axes.text(*at(x, 1.55), level, ha="center", va="top", size=0.9 * size, color=GREY,
                  in_layout=False)


@dataclass
class StacksChart:
    """A row for each deal, with its cards in words on the left and its stack on the right."""

    rows: Sequence[Row]
    tray: dict[str, Any]

    def __call__(self, canvas: Canvas) -> None:
        width, line = canvas.width - MARGINS, 1.3 * canvas.small_size / 72
        stack_width = min(2.6, 0.46 * width)
        stack_height = stack_width * STACK_HEIGHT / STACK_WIDTH
        texts = [[part for card in self._cards(row) for part in wrapped(
            plain(card, 80), width - stack_width - 0.05, canvas.small_size)] for row in self.rows]
        heights = [max(line * (len(lines) + 1), stack_height) + line for lines in texts]

        axes, scale = canvas.sheet(width, sum(heights) - line)
        top = 0.0
        for row, lines, height in zip(self.rows, texts, heights):
            score = counted(row.whole("score"), "point") + " and the flag" * (row["flag"] == "true")
            for number, text in enumerate([score, *lines]):
                axes.text(0, top + line * (number + 0.75), text, size=scale * canvas.small_size,
                          weight="normal" if number else "bold", in_layout=False)
            corner = (width - stack_width, top + (height - line - stack_height) / 2)
            draw_stack(axes, row["board"], self.tray, corner, stack_width, scale)
            if top:
                axes.axhline(top - line / 2, color=PALE, linewidth=1)
            top += height

    @staticmethod
    def _cards(row: Row) -> list[str]:
        cards = deal_in_words(cards_in(row), row.get("rules"))
        if len(cards) > MOST_CARDS_IN_WORDS:
            kept = MOST_CARDS_IN_WORDS - 1
            return [*cards[:kept], f"and {len(cards) - kept} more cards"]
        return cards or ["no cards"]

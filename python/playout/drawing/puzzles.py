"""Dimension puzzles as pages to print: a sheet of cards, and the answers apart."""

from __future__ import annotations

import textwrap
from typing import Any, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from .canvas import GREY, INK, new_page, plain
from .results import Row
from .section import Section, counted
from .stacks import draw_stack

# Rows and columns of a page.
SHEET = (3, 2)
ANSWERS = (6, 3)
MOST_PUZZLES = 72

Numbered = Sequence[tuple[int, Row]]


def _cells(count: int, layout: tuple[int, int]) -> tuple[Figure, list[Axes]]:
    figure = new_page()
    grid = figure.add_gridspec(*layout)
    cells = [figure.add_subplot(grid[index]) for index in range(layout[0] * layout[1])]
    # The empty ones keep a short page's cells as large as a full one's.
    for axes in cells[count:]:
        axes.set_axis_off()
    return figure, cells[:count]


def _draw_puzzle(axes: Axes, number: int, row: Row) -> None:
    axes.set(xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    axes.text(0.04, 0.075, f"Puzzle {number}", weight="bold", va="center")
    axes.text(0.96, 0.075, plain(row["difficulty"]), ha="right", va="center")
    cards = list(zip(row["constraints"].split(","), row["in_words"].split("; ")))
    step = 0.73 / max(len(cards), 6)
    for index, (card, words) in enumerate(cards):
        y = 0.145 + step * (index + 0.5)
        axes.add_patch(FancyBboxPatch((0.05, y - 0.3 * step), 0.14, 0.6 * step, "round,pad=0.01",
                                      fill=False, edgecolor=INK, linewidth=0.7))
        axes.text(0.12, y, plain(card), family="monospace", fontsize=9, ha="center", va="center")
        axes.text(0.23, y, textwrap.fill(plain(words, 120), 43), fontsize=7.5, va="center")
    goal = counted(row.whole("score"), "point") + " and the flag" * (row["flag"] == "true")
    axes.text(0.04, 0.935, f"Goal: {goal}", fontsize=9, va="center")


def _sheet(puzzles: Numbered) -> Figure:
    figure, cells = _cells(len(puzzles), SHEET)
    for axes, (number, row) in zip(cells, puzzles):
        _draw_puzzle(axes, number, row)
    return figure


def _answers(puzzles: Numbered, tray: dict[str, Any]) -> Figure:
    figure, cells = _cells(len(puzzles), ANSWERS)
    for axes, (number, row) in zip(cells, puzzles):
        axes.set_title(str(number), loc="left", weight="bold", pad=3)
        axes.set_title(f"one of {row.whole('best_boards'):,} best", loc="right", fontsize=8,
                       color=GREY, pad=3)
        draw_stack(axes, row["board"], tray)
    return figure


def _pages(puzzles: Numbered, layout: tuple[int, int]) -> list[Numbered]:
    size = layout[0] * layout[1]
    return [puzzles[start:start + size] for start in range(0, len(puzzles), size)]


def puzzles(section: Section) -> None:
    points = section.study.points("puzzles")
    for point in points:
        grades = [row["difficulty"] for row in point.rows]
        section.find(point, f"{counted(len(grades), 'puzzle')}: " + ", ".join(
            f"{grades.count(grade)} {grade}" for grade in ("easy", "medium", "hard")) + ".")
    drawn = [(point, list(enumerate(section.first(point.rows, MOST_PUZZLES, "puzzles"), 1)))
             for point in section.each(points)]
    for point, numbered in drawn:
        for page in _pages(numbered, SHEET):
            section.show("sheet", "Dimension puzzles", _sheet(page), point)
    for point, numbered in drawn:
        for page in _pages(numbered, ANSWERS):
            section.show("answers", "Answers", _answers(page, section.study.data), point)

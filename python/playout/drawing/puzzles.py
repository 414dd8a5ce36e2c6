"""Dimension puzzles as pages to print: sheets of cards, and separate pages of answers."""

from __future__ import annotations

import textwrap
from functools import partial
from typing import Any, Iterator, Sequence, Tuple

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Rectangle

from .canvas import MARGINS, PAGE_HEIGHT, PAGE_WIDTH, Canvas
from .lettering import plain
from .results import Row
from .section import Section, counted
from .stacks import draw_stack
from .style import GREY, INK, PALE

# The rows and columns of a page, and the gap between its cells in inches.
SHEET = (3, 2)
ANSWERS = (6, 3)
GAP = 0.14
MOST_PUZZLES = 72

Numbered = Sequence[Tuple[int, Row]]


class Cell:
    """A framed part of a page. Places in it are fractions of its width and height."""

    def __init__(self, axes: Axes, scale: float, frame: Rectangle) -> None:
        self.axes, self.scale, self._frame = axes, scale, frame
        self.width: float = frame.get_width()
        self.height: float = frame.get_height()

    def at(self, x: float, y: float) -> tuple[float, float]:
        left, top = self._frame.get_xy()
        return left + x * self.width, top + y * self.height

    def write(self, x: float, y: float, text: str, size: float, **look: Any) -> None:
        self.axes.text(*self.at(x, y), text, size=size * self.scale, va="center", in_layout=False,
                       **look)


def _cells(canvas: Canvas, layout: tuple[int, int], colour: str) -> Iterator[Cell]:
    """Each cell is framed when it is taken."""
    rows, columns = layout
    axes, scale = canvas.sheet(PAGE_WIDTH - MARGINS, PAGE_HEIGHT - MARGINS)
    across, down = (PAGE_WIDTH - MARGINS + GAP) / columns, (PAGE_HEIGHT - MARGINS + GAP) / rows
    for index in range(rows * columns):
        frame = Rectangle((across * (index % columns), down * (index // columns)), across - GAP,
                          down - GAP, fill=False, edgecolor=colour, linewidth=0.8 * scale,
                          clip_on=False, in_layout=False)
        yield Cell(axes, scale, axes.add_artist(frame))


def _draw_puzzles(puzzles: Numbered, canvas: Canvas) -> None:
    for (number, row), cell in zip(puzzles, _cells(canvas, SHEET, GREY)):
        cell.write(0.04, 0.075, f"Puzzle {number}", 10, weight="bold")
        cell.write(0.96, 0.075, plain(row["difficulty"]), 10, ha="right")
        cards = list(zip(row["constraints"].split(","), row["in_words"].split("; ")))
        step = 0.73 / max(len(cards), 6)
        for index, (card, words) in enumerate(cards):
            y = 0.145 + step * (index + 0.5)
            cell.axes.add_artist(FancyBboxPatch(
                cell.at(0.05, y - 0.3 * step), 0.14 * cell.width, 0.6 * step * cell.height,
                "round,pad=0.035", fill=False, edgecolor=INK, linewidth=0.7 * cell.scale))
            cell.write(0.12, y, plain(card), 9, family="monospace", ha="center")
            cell.write(0.23, y, textwrap.fill(plain(words, 120), 43), 7.5)
        goal = counted(row.whole("score"), "point") + " and the flag" * (row["flag"] == "true")
        cell.write(0.04, 0.935, f"Goal: {goal}", 9)


def _draw_answers(puzzles: Numbered, tray: dict[str, Any], canvas: Canvas) -> None:
    for (number, row), cell in zip(puzzles, _cells(canvas, ANSWERS, PALE)):
        cell.write(0.03, 0.1, str(number), 10, weight="bold")
        cell.write(0.97, 0.1, f"one of {row.whole('best_boards'):,} best", 8, color=GREY,
                   ha="right")
        draw_stack(cell.axes, row["board"], tray, cell.at(0.04, 0.21), 0.92 * cell.width,
                   cell.scale)


def _pages(puzzles: Numbered, layout: tuple[int, int]) -> list[Numbered]:
    size = layout[0] * layout[1]
    return [puzzles[start:start + size] for start in range(0, len(puzzles), size)]


def puzzles(section: Section) -> None:
    points = section.study.points("puzzles")
    for point in points:
        grades = [row["difficulty"] for row in point.rows]
        section.add_finding(point, f"{counted(len(grades), 'puzzle')}: " + ", ".join(
            f"{grades.count(grade)} {grade}" for grade in ("easy", "medium", "hard")) + ".")
    drawn = [(point, list(enumerate(section.first(point.rows, MOST_PUZZLES, "puzzles"), 1)))
             for point in section.first_points(points)]
    for point, numbered in drawn:
        for page in _pages(numbered, SHEET):
            section.show("sheet", "Dimension puzzles", partial(_draw_puzzles, page), point,
                         width=PAGE_WIDTH, is_page=True)
    for point, numbered in drawn:
        for page in _pages(numbered, ANSWERS):
            section.show("answers", "Answers", partial(_draw_answers, page, section.study.data),
                         point, width=PAGE_WIDTH, is_page=True)

"""The figures and findings of 7 Wonders science studies."""

from __future__ import annotations

import math
from collections import Counter
from typing import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .canvas import BLUE, INK, PALE, SKY, VERMILION, YELLOW, panels
from .charts import Pen, series_chart
from .results import Point, Row, grouped
from .section import Section, counted

SYMBOLS = ("tablets", "gears", "compasses")
HAND = (*SYMBOLS, "jokers")
MOST_COUNTS = 9
MOST_JOKER_COUNTS = 2
CHOICES = {"tablet": BLUE, "gear": VERMILION, "compass": YELLOW, "a mix": SKY, "a tie": PALE}


def _choice_of(row: Row) -> str:
    """What the jokers become. What the masks copy is left out."""
    uses = {tuple(card for card in use.split("+") if not card.startswith("mask:"))
            for use in row["choice"].split("|")}
    if len(uses) > 1:
        return "a tie"
    symbols = set(uses.pop())
    return symbols.pop() if len(symbols) == 1 and symbols <= set(CHOICES) else "a mix"


class Mosaic:
    """Hands as cells: a block of tablets by gears for each number of compasses."""

    def __init__(self, section: Section, rows: Sequence[Row]) -> None:
        self.hands = {tuple(row.whole(symbol) for symbol in SYMBOLS): row for row in rows}
        self.tablets, self.gears, self.compasses = (
            section.first(sorted(set(counts)), MOST_COUNTS, f"numbers of {symbol}")
            for symbol, counts in zip(SYMBOLS, zip(*self.hands)))
        self.across = min(3, len(self.compasses))
        self.down = math.ceil(len(self.compasses) / self.across)
        # Blocks are a cell apart, and have room for a heading.
        self.block_width = len(self.tablets) + 1
        self.block_height = len(self.gears) + (2 if len(self.gears) > 5 else 1)

    @property
    def height(self) -> float:
        return max(2.2, 0.6 + self.down * min(1.6, 0.3 * self.block_height))

    def cells(self, value_of: Callable[[Row], float]) -> list[list[float]]:
        cells = [[math.nan] * (self.across * self.block_width - 1)
                 for _ in range(self.down * self.block_height)]
        for block, compasses in enumerate(self.compasses):
            left, bottom = self._corner(block)
            for x, tablets in enumerate(self.tablets):
                for y, gears in enumerate(self.gears):
                    if row := self.hands.get((tablets, gears, compasses)):
                        cells[bottom + y][left + x] = value_of(row)
        return cells

    def label(self, axes: Axes) -> None:
        for block, compasses in enumerate(self.compasses):
            left, bottom = self._corner(block)
            axes.annotate(counted(compasses, "compass", "compasses"),
                          (left + (len(self.tablets) - 1) / 2, bottom + len(self.gears) - 0.5),
                          (0, 3), textcoords="offset points", ha="center", fontsize=9, color=INK)
        for axis, counts, blocks, pitch in (
                (axes.xaxis, self.tablets, self.across, self.block_width),
                (axes.yaxis, self.gears, self.down, self.block_height)):
            marked = range(0, len(counts), 1 + len(counts) * len(str(counts[-1])) // 8)
            axis.set_ticks([block * pitch + at for block in range(blocks) for at in marked])
            axis.set_ticklabels([str(counts[at]) for at in marked] * blocks)
        axes.set(xlabel="Tablets", ylabel="Gears")
        axes.tick_params(length=2)
        axes.set_frame_on(False)

    def _corner(self, block: int) -> tuple[int, int]:
        row, column = divmod(block, self.across)
        return column * self.block_width, (self.down - 1 - row) * self.block_height


def _choice_chart(mosaic: Mosaic) -> Figure:
    used = {_choice_of(row) for row in mosaic.hands.values()}
    figure, (axes,) = panels(1, mosaic.height, [
        (Patch(color=colour), choice) for choice, colour in CHOICES.items() if choice in used])
    axes.imshow(mosaic.cells(lambda row: list(CHOICES).index(_choice_of(row))),
                cmap=ListedColormap(list(CHOICES.values())), vmin=0, vmax=len(CHOICES) - 1,
                origin="lower", aspect="auto", interpolation="none")
    mosaic.label(axes)
    return figure


def _gain_chart(mosaic: Mosaic) -> Figure:
    figure, (axes,) = panels(1, mosaic.height)
    image = axes.imshow(mosaic.cells(lambda row: row.number("gain")), cmap="viridis",
                        origin="lower", aspect="auto", interpolation="none")
    figure.colorbar(image, aspect=30, label="Points gained", ticks=MaxNLocator(6, integer=True))
    mosaic.label(axes)
    return figure


def _draw_value(axes: Axes, rows: list[Row], pen: Pen) -> None:
    once = {row.whole("cards"): row for row in rows}
    pen.line(axes, list(once.values()), "cards", "mean_gain")
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))


def _with_jokers(point: Point) -> dict[str, list[Row]]:
    return grouped((row for row in point.rows if row.whole("jokers") > 0), "jokers")


def table(section: Section) -> None:
    points = section.study.points("jokers", own=HAND)
    for point in points:
        for jokers, rows in _with_jokers(point).items():
            gains = Counter(row.whole("gain") for row in rows)
            misled = sum(row.number("greedy_loss") > 0 for row in rows)
            span = f"{min(gains)} to {max(gains)}" if len(gains) > 1 else str(min(gains))
            greedy = f"; placing them one at a time loses points in {misled:,}" if misled else ""
            section.find(point, f"Over {counted(len(rows), 'hand')}, the gain from "
                         f"{counted(int(jokers), 'joker')} is {span} points{greedy}.")
    for point in section.each(points):
        hands = list(_with_jokers(point).items())
        for jokers, rows in section.first(hands, MOST_JOKER_COUNTS, "numbers of jokers"):
            mosaic, cards = Mosaic(section, rows), counted(int(jokers), "joker")
            section.show("choice", f"The best use of {cards}", _choice_chart(mosaic), point)
            section.show("gain", f"The value of {cards}", _gain_chart(mosaic), point)
    if points := section.study.points("joker_value", own=["jokers"]):
        section.show("expected", "Expected value of jokers", series_chart(
            section, points, "jokers", ("Green cards built", "Mean points gained"), _draw_value,
            lambda jokers: "1 joker" if jokers == "1" else f"{jokers} jokers"))


def score(section: Section) -> None:
    for point in section.study.points("scores", own=HAND):
        scores = [row.whole("score") for row in point.rows]
        if len(scores) == 1:
            section.find(point, f"The hand scores {scores[0]}.")
            continue
        section.find(point, f"The scores of {len(scores):,} hands run from {min(scores)} to "
                     f"{max(scores)}, and average {sum(scores) / len(scores):.1f}.")
    for point in section.each(section.study.points("scores", own=HAND)):
        if len(point.rows) > 1:
            section.show("scores", "Hands by score", _scores_chart(point.rows), point)


def _scores_chart(rows: list[Row]) -> Figure:
    scores = [row.whole("score") for row in rows]
    width = math.ceil((max(scores) - min(scores) + 1) / 40)
    figure, (axes,) = panels(1, 3.0)
    axes.hist(scores, [edge - 0.5 for edge in range(min(scores), max(scores) + width + 1, width)],
              color=BLUE, rwidth=0.9)
    axes.set(xlabel="Score", ylabel="Hands")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.grid(axis="y")
    return figure

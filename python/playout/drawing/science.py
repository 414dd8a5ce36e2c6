"""The figures and findings of 7 Wonders science studies."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .canvas import BLUE, PALE, SKY, VERMILION, YELLOW, panels
from .charts import Pen, series_chart
from .joker_table import SYMBOLS, joker_table
from .results import Point, Row, grouped
from .section import Section, counted

HAND = (*SYMBOLS, "jokers")
MOST_COUNTS = 9
MOST_JOKER_COUNTS = 2
CHOICES = {"tablet": BLUE, "gear": VERMILION, "compass": YELLOW, "a mix": SKY, "a tie": PALE}


def _choice_of(row: Row) -> str:
    """What the jokers become. The masks and the swaps are left out."""
    uses = {tuple(card for card in use.split("+") if ":" not in card)
            for use in row["choice"].split("|")}
    if len(uses) > 1:
        return "a tie"
    symbols = set(uses.pop())
    return symbols.pop() if len(symbols) == 1 and symbols <= set(CHOICES) else "a mix"


class Mosaic:
    """Hands as cells: a plot of tablets by gears for each number of compasses."""

    def __init__(self, section: Section, rows: Sequence[Row]) -> None:
        self.hands = {tuple(row.whole(symbol) for symbol in SYMBOLS): row for row in rows}
        self.tablets, self.gears, self.compasses = (
            section.first(sorted(set(counts)), MOST_COUNTS, f"numbers of {symbol}")
            for symbol, counts in zip(SYMBOLS, zip(*self.hands)))

    def draw(self, value_of: Callable[[Row], float], legend: Sequence[tuple[Patch, str]] = (),
             **colours: Any) -> Figure:
        across = min(3, len(self.compasses))
        figure, plots = panels(len(self.compasses), 1.7 if across > 2 else 2.6, legend, across)
        for block, (axes, compasses) in enumerate(zip(plots, self.compasses)):
            rows = [[self.hands.get((tablets, gears, compasses)) for tablets in self.tablets]
                    for gears in self.gears]
            axes.imshow([[value_of(row) if row else math.nan for row in line] for line in rows],
                        origin="lower", aspect="auto", interpolation="none", **colours)
            axes.set_title(counted(compasses, "compass", "compasses"), fontsize=9)
            for axis, counts in ((axes.xaxis, self.tablets), (axes.yaxis, self.gears)):
                marked = range(0, len(counts), 1 + len(counts) * len(str(counts[-1])) // 8)
                axis.set_ticks(marked)
                axis.set_ticklabels([str(counts[at]) for at in marked])
            is_lowest = block + across >= len(plots)
            axes.set(xlabel="Tablets" * is_lowest, ylabel="Gears" * (block % across == 0))
            axes.tick_params(length=2)
            axes.set_frame_on(False)
        return figure


def _choice_chart(mosaic: Mosaic) -> Figure:
    used = {_choice_of(row) for row in mosaic.hands.values()}
    return mosaic.draw(
        lambda row: list(CHOICES).index(_choice_of(row)),
        [(Patch(color=colour), choice) for choice, colour in CHOICES.items() if choice in used],
        cmap=ListedColormap(list(CHOICES.values())), vmin=0, vmax=len(CHOICES) - 1)


def _gain_chart(mosaic: Mosaic) -> Figure:
    gains = [row.number("gain") for row in mosaic.hands.values()]
    figure = mosaic.draw(lambda row: row.number("gain"), cmap="viridis", vmin=min(gains),
                         vmax=max(gains))
    figure.colorbar(figure.axes[0].images[0], ax=figure.axes, aspect=30, label="Points gained",
                    ticks=MaxNLocator(6, integer=True))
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
    if values := section.study.points("joker_value", own=["jokers"]):
        section.show("expected", "Expected value of jokers", series_chart(
            section, values, "jokers", ("Green cards built", "Mean points gained"), _draw_value,
            lambda jokers: "1 joker" if jokers == "1" else f"{jokers} jokers"))
    charts = {point.label: point.rows for point in section.study.points("chart", own=HAND)}
    for point in section.each(points):
        if sheet := joker_table(section, _with_jokers(point), charts.get(point.label, [])):
            section.show("table", "7 Wonders science: joker table", sheet, point)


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

"""The figures and findings of 7 Wonders science studies."""

from __future__ import annotations

import math
from collections import Counter
from functools import partial
from typing import Any, Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .canvas import Canvas, Legend
from .curves import set_linear_axis
from .joker_table import SYMBOLS, show_joker_table
from .results import Point, Row, grouped
from .section import Section, counted
from .series import Pen, SeriesChart
from .style import BLUE, PALE, SKY, VERMILION, YELLOW, SpacedTicks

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
    """A heat map with a cell for each hand. Each number of compasses has a plot of its own."""

    def __init__(self, section: Section, rows: Sequence[Row]) -> None:
        self.hands = {tuple(row.whole(symbol) for symbol in SYMBOLS): row for row in rows}
        self.tablets, self.gears, self.compasses = (
            section.first(sorted(set(counts)), MOST_COUNTS, f"numbers of {symbol}")
            for symbol, counts in zip(SYMBOLS, zip(*self.hands)))

    def draw(self, canvas: Canvas, value_of: Callable[[Row], float], legend: Legend = (),
             **colours: Any) -> list[Axes]:
        across = min(3, len(self.compasses))
        height = min(2.6, 0.8 * canvas.width / across + 1.5 * canvas.line_height)
        # Without a legend there is a colour bar, which takes its room from the plots.
        height += 0 if legend else 0.8 / math.ceil(len(self.compasses) / across)
        plots = canvas.plots(len(self.compasses), height, legend, across, least_width=0.1)
        for axes, compasses in zip(plots, self.compasses):
            rows = [[self.hands.get((tablets, gears, compasses)) for tablets in self.tablets]
                    for gears in self.gears]
            axes.imshow([[value_of(row) if row else math.nan for row in line] for line in rows],
                        origin="lower", aspect="auto", interpolation="none", **colours)
            axes.set_title(counted(compasses, "compass", "compasses"), size=canvas.small_size)
            for axis, counts in ((axes.xaxis, self.tablets), (axes.yaxis, self.gears)):
                marked = range(0, len(counts), 1 + len(counts) * len(str(counts[-1])) // 8)
                axis.set_ticks(marked)
                axis.set_ticklabels([str(counts[at]) for at in marked])
            axes.set(xlabel="Tablets", ylabel="Gears")
            axes.tick_params(length=2)
            axes.set_frame_on(False)
        return plots


def _draw_choices(mosaic: Mosaic, canvas: Canvas) -> None:
    used = {_choice_of(row) for row in mosaic.hands.values()}
    mosaic.draw(
        canvas, lambda row: list(CHOICES).index(_choice_of(row)),
        [(Patch(color=colour), choice) for choice, colour in CHOICES.items() if choice in used],
        cmap=ListedColormap(list(CHOICES.values())), vmin=0, vmax=len(CHOICES) - 1)


def _draw_gains(mosaic: Mosaic, canvas: Canvas) -> None:
    gains = [row.number("gain") for row in mosaic.hands.values()]
    plots = mosaic.draw(canvas, lambda row: row.number("gain"), cmap="viridis", vmin=min(gains),
                        vmax=max(gains))
    plots[0].figure.colorbar(plots[0].images[0], ax=plots, location="bottom", aspect=40, pad=0.02,
                             label="Points gained", ticks=MaxNLocator(6, integer=True))


def _draw_value(pen: Pen, axes: Axes, rows: list[Row], x: str) -> None:
    without_repeats = {row[x]: row for row in rows}
    pen.line(axes, list(without_repeats.values()), x, "mean_gain")


def _with_jokers(point: Point) -> dict[str, list[Row]]:
    return grouped((row for row in point.rows if row.whole("jokers") > 0), "jokers")


def table(section: Section) -> None:
    points = section.study.points("jokers", ignoring=HAND)
    for point in points:
        for jokers, rows in _with_jokers(point).items():
            gains = Counter(row.whole("gain") for row in rows)
            worse = sum(row.number("greedy_loss") > 0 for row in rows)
            span = f"{min(gains)} to {max(gains)}" if len(gains) > 1 else str(min(gains))
            greedy = f"; placing them one at a time loses points in {worse:,}" if worse else ""
            section.add_finding(point, f"Over {counted(len(rows), 'hand')}, the gain from "
                                f"{counted(int(jokers), 'joker')} is {span} points{greedy}.")
    for point in section.first_points(points):
        hands = list(_with_jokers(point).items())
        for jokers, rows in section.first(hands, MOST_JOKER_COUNTS, "numbers of jokers"):
            mosaic, cards = Mosaic(section, rows), counted(int(jokers), "joker")
            section.show("choice", f"The best use of {cards}", partial(_draw_choices, mosaic),
                         point)
            section.show("gain", f"The value of {cards}", partial(_draw_gains, mosaic), point)
    if values := section.study.points("joker_value", ignoring=["jokers"]):
        section.show("expected", "Expected value of jokers", SeriesChart(
            section, values, lambda row: counted(row.whole("jokers"), "joker"), "cards",
            "Green cards built", "Mean points gained", _draw_value, set_linear_axis))
    charts = {point.label: point.rows for point in section.study.points("chart", ignoring=HAND)}
    for point in section.first_points(points):
        show_joker_table(section, point, _with_jokers(point), charts.get(point.label, []))


def score(section: Section) -> None:
    for point in section.study.points("scores", ignoring=HAND):
        scores = [row.whole("score") for row in point.rows]
        if len(scores) == 1:
            section.add_finding(point, f"The hand scores {scores[0]}.")
            continue
        section.add_finding(point, f"The scores of {len(scores):,} hands run from {min(scores)} to "
                            f"{max(scores)}, and average {sum(scores) / len(scores):.1f}.")
    for point in section.first_points(section.study.points("scores", ignoring=HAND)):
        if len(point.rows) > 1:
            section.show("scores", "Hands by score", partial(_draw_scores, point.rows), point)


def _draw_scores(rows: list[Row], canvas: Canvas) -> None:
    scores = [row.whole("score") for row in rows]
    width = math.ceil((max(scores) - min(scores) + 1) / 40)
    (axes,) = canvas.plots()
    axes.hist(scores, [edge - 0.5 for edge in range(min(scores), max(scores) + width + 1, width)],
              color=BLUE, rwidth=0.9)
    axes.set(xlabel="Score", ylabel="Hands")
    axes.xaxis.set_major_locator(SpacedTicks(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    axes.grid(axis="y")

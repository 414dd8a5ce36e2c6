"""The figures and findings of Dimension studies."""

from __future__ import annotations

import math
from itertools import groupby
from typing import Iterator

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .canvas import BLUE, GREY, ORANGE, PALE, VERMILION, as_counts, new_figure, panels, plain
from .curves import show_curves
from .results import Point, Row
from .section import Section, counted, percent
from .stacks import stacks_chart

MOST_STACKS = 6


def _distribution_chart(rows: list[Row]) -> Figure:
    kinds = (("true", "with the flag", BLUE, 0.2), ("false", "without", ORANGE, -0.2))
    figure, (axes,) = panels(1, 3.2, [(Patch(color=colour), name) for _, name, colour, _ in kinds])
    for flag, _, colour, offset in kinds:
        bars = [row for row in rows if row["flag"] == flag]
        axes.bar([row.number("score") + offset for row in bars],
                 [row.number("deals") for row in bars], 0.4, color=colour)
    axes.set(yscale="log", xlabel="Best score", ylabel="Deals (log scale)",
             ylim=(0.5, max(10.0, 3 * max(row.number("deals") for row in rows))))
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    as_counts(axes.yaxis)
    axes.grid(axis="y")
    return figure


def _effects_chart(rows: list[Row]) -> Figure:
    """From the hardest card to the easiest, in two columns."""
    rows = sorted(rows, key=lambda row: row.number("effect"))
    effects = [row.number("effect") for row in rows]
    margin = 0.05 * (effects[-1] - effects[0]) or 1
    length = len(rows) if len(rows) <= 20 else math.ceil(len(rows) / 2)
    figure, plots = panels(math.ceil(len(rows) / length), 0.8 + 0.16 * max(length, 6))
    for index, axes in enumerate(plots):
        part = slice(index * length, (index + 1) * length)
        places = range(len(effects[part]))
        axes.barh(places, effects[part],
                  color=[BLUE if effect > 0 else VERMILION for effect in effects[part]])
        axes.set_yticks(places)
        axes.set_yticklabels([plain(row["card"]) for row in rows[part]], family="monospace")
        axes.set(xlim=(effects[0] - margin, effects[-1] + margin), ylim=(length - 0.4, -0.6),
                 xlabel="Effect (points)")
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.grid(axis="x")
    plots[0].set_ylabel("Card")
    return figure


def _pairs_chart(rows: list[Row], kinds: dict[str, str]) -> Figure:
    cards = list(dict.fromkeys([row["card"] for row in rows] + [row["other"] for row in rows]))
    index = {card: number for number, card in enumerate(cards)}
    cells = [[math.nan] * len(cards) for _ in cards]
    for row in rows:
        first, second = index[row["card"]], index[row["other"]]
        cells[first][second] = cells[second][first] = row.number("effect")
    reach = max(abs(row.number("effect")) for row in rows) or 1

    figure = new_figure(7.6, 8.6) if len(cards) > 30 else new_figure(4.6)
    axes = figure.add_subplot(facecolor=PALE)
    image = axes.imshow(cells, cmap="RdBu", vmin=-reach, vmax=reach, interpolation="none")
    for axis, rotation in ((axes.xaxis, 90), (axes.yaxis, 0)):
        axis.set_ticks(range(len(cards)))
        axis.set_ticklabels(list(map(plain, cards)), family="monospace", fontsize=7,
                            rotation=rotation)
    edge = -0.5
    for _, kind in groupby(cards, kinds.get):
        edge += len(list(kind))
        axes.axhline(edge, color=GREY, linewidth=0.5)
        axes.axvline(edge, color=GREY, linewidth=0.5)
    axes.tick_params(length=2)
    axes.set(xlabel="Card", ylabel="Other card")
    figure.colorbar(image, shrink=0.7, aspect=30, label="Effect beyond the cards' own (points)")
    return figure


def _find_distribution(section: Section, point: Point) -> None:
    deals = sum(row.whole("deals") for row in point.rows)
    mean = sum(row.number("score") * row.number("share") for row in point.rows)
    flagged = sum(row.number("share") for row in point.rows if row["flag"] == "true")
    lowest = min(row.whole("score") for row in point.rows)
    section.find(point, f"Over {counted(deals, 'deal')} the best score averages {mean:.3f} and is "
                 f"never below {lowest}, and {percent(flagged)} allow the flag.")


def _largest(section: Section, points: list[Point]) -> Iterator[Point]:
    """Of a grid over the size of a deal, only the largest size is drawn."""
    sizes = [point.rows[0].whole("cards") if "cards" in section.study.grid else 0
             for point in points]
    if len(set(sizes)) > 1:
        section.note(f"The figures show the deals of {max(sizes)} cards.")
    return section.each([point for point, size in zip(points, sizes) if size == max(sizes)])


def _list(section: Section) -> None:
    points = section.study.points("deals")
    for point in points:
        section.find(point, f"The list holds {counted(len(point.rows), 'deal')}.")
    for point in _largest(section, points):
        if "board" in section.study.tables["deals"].columns:
            section.show("deals", "The first deals listed, with their best stacks",
                         stacks_chart(point.rows[:MOST_STACKS], section.study.data), point)


def sweep(section: Section) -> None:
    study = section.study
    _list(section)
    for point in study.points("distribution"):
        _find_distribution(section, point)
    for point in _largest(section, study.points("distribution")):
        section.show("distribution", "Deals by best score", _distribution_chart(point.rows), point)

    show_curves(section, "fit", None, "mean_score", "Mean best score",
                [point.rows[0] for point in study.points("fit")])

    kinds = {row["card"]: row["kind"] for point in study.points("cards") for row in point.rows}
    for point in _largest(section, study.points("cards")):
        # A card that is in every deal has no effect to estimate.
        rows = [row for row in point.rows if row["effect"]]
        if any(row.number("effect") for row in rows):
            lowest = min(row.number("effect") for row in rows)
            hardest = [row["card"] for row in rows if row.number("effect") < lowest + 1e-8]
            section.find(point, f"The costliest {'card is' if len(hardest) == 1 else 'cards are'} "
                         f"{' '.join(hardest)}, with an effect of {lowest:.3f} points.")
            section.show("cards", "Each card's effect on the best score", _effects_chart(rows),
                         point)
    for point in _largest(section, study.points("removals")):
        evenest = min(point.rows, key=lambda row: row.number("sd_score"))
        section.find(point, f"Scores spread least without {evenest['without']}, with a standard "
                     f"deviation of {evenest.number('sd_score'):.3f}.")
    for point in _largest(section, study.points("pairs")):
        section.show("pairs", "Each pair's effect on the best score",
                     _pairs_chart(point.rows, kinds), point)
    for point in _largest(section, study.points("hardest")):
        section.show("hardest", "The hardest deals, with their best stacks",
                     stacks_chart(point.rows[:MOST_STACKS], section.study.data), point)


def solve(section: Section) -> None:
    points = section.study.points("solutions", own=["constraints", "board"])
    for point in points:
        scores = [row.whole("score") for row in point.rows]
        if len(scores) == 1:
            section.find(point, f"The board {point.rows[0]['board']} scores {scores[0]}.")
        else:
            section.find(point, f"The scores of {len(scores):,} boards run from {min(scores)} to "
                         f"{max(scores)}, and average {sum(scores) / len(scores):.3f}.")
    for point in section.each(points):
        rows = section.first(point.rows, MOST_STACKS, "boards")
        section.show("stacks", "Stacks", stacks_chart(rows, section.study.data), point)

"""The figures and findings of Dimension studies."""

from __future__ import annotations

import math
from functools import partial
from itertools import groupby, islice
from typing import Sequence

from matplotlib.patches import Patch

from .canvas import USUAL_WIDTH, Canvas
from .cards import different_deals, kind_in_words
from .curves import show_curves
from .lettering import plain, text_width, wrapped
from .results import Point, Row, grouped
from .section import Section, counted, percent
from .stacks import StacksChart
from .style import BLUE, GREY, INK, ORANGE, PALE, VERMILION, SpacedTicks, as_counts

MOST_STACKS = 6
# In inches: wide enough to label every card of the deck.
PAIRS_WIDTH = 9.6
CODE_FONT_SIZE = 6.5


def _kind_of(row: Row) -> str:
    return kind_in_words(row["card"], row.get("rules"))


def _draw_distribution(rows: list[Row], canvas: Canvas) -> None:
    kinds = (("true", "with the flag", BLUE, 0.2), ("false", "without", ORANGE, -0.2))
    (axes,) = canvas.plots(legend=[(Patch(color=colour), name) for _, name, colour, _ in kinds])
    for flag, _, colour, offset in kinds:
        bars = [row for row in rows if row["flag"] == flag]
        axes.bar([row.number("score") + offset for row in bars],
                 [row.number("deals") for row in bars], 0.4, color=colour)
    axes.set(yscale="log", xlabel="Best score", ylabel="Deals (log scale)",
             ylim=(0.5, max(10.0, 3 * max(row.number("deals") for row in rows))))
    axes.xaxis.set_major_locator(SpacedTicks(14, integer=True))
    as_counts(axes.yaxis)
    axes.grid(axis="y")


def _draw_effects(rows: list[Row], canvas: Canvas) -> None:
    """A bar for each kind of card, hardest first. Dots show its cards if they visibly differ."""
    def mean(cards: list[Row]) -> float:
        return sum(card.number("effect") for card in cards) / len(cards)

    kinds = sorted(grouped(rows, _kind_of).items(), key=lambda kind: mean(kind[1]))
    is_low = canvas.height and canvas.height < 2 * canvas.line_height * (len(kinds) + 1)
    labels = [wrapped(plain(f"{words} ({cards[0]['card']})", 60),
                      canvas.width * (0.85 if is_low else 0.48), canvas.small_size)
              for words, cards in kinds]
    (axes,) = canvas.plots(
        1, canvas.line_height * (3.4 + (0.3 + 0.7 * max(map(len, labels))) * max(len(kinds), 3)))
    means = [mean(cards) for _, cards in kinds]
    axes.barh(range(len(kinds)), means, 0.7,
              color=[BLUE if effect > 0 else VERMILION for effect in means])
    visible = 0.03 * max(abs(effect) for effect in means)
    has_dots = False
    for y, (_, cards) in enumerate(kinds):
        effects = sorted({round(card.number("effect"), 6) for card in cards})
        if effects[-1] - effects[0] > visible:
            axes.plot(effects, [y] * len(effects), "o", color=INK, markerfacecolor="white",
                      markersize=0.35 * canvas.font_size, markeredgewidth=0.7)
            has_dots = True
    axes.set_yticks(range(len(kinds)))
    axes.set_yticklabels(["\n".join(lines) for lines in labels])
    axes.set(ylim=(len(kinds) - 0.4, -0.6), ylabel="Kind of card (and an example)",
             xlabel="Effect on the best score, in points" + " (dots: single cards)" * has_dots)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(SpacedTicks())
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.grid(axis="x")


def _draw_pairs(rows: list[Row], canvas: Canvas) -> None:
    """The cards are grouped by kind. Their codes are given too, if there is room."""
    kind_of = {row[column]: kind_in_words(row[column], row.get("rules"))
               for column in ("card", "other") for row in rows}
    kinds = list(dict.fromkeys(kind_of.values()))
    cards = sorted(kind_of, key=lambda card: kinds.index(kind_of[card]))
    index = {card: number for number, card in enumerate(cards)}
    cells = [[math.nan] * len(cards) for _ in cards]
    for row in rows:
        first, second = index[row["card"]], index[row["other"]]
        cells[first][second] = cells[second][first] = row.number("effect")
    reach = max(abs(row.number("effect")) for row in rows) or 1

    # A row has its kind's name and a letter, and a column has only the letter.
    marks = [chr(ord("a") + number) for number in range(len(kinds))]
    labels = [f"{canvas.name(kind, 0.55, 40)} ({mark})" for kind, mark in zip(kinds, marks)]
    side = canvas.width - 0.3 - max(text_width(label, canvas.small_size) for label in labels)
    has_codes = (side - 0.4) / len(cards) > CODE_FONT_SIZE / 72
    (axes,) = canvas.plots(1, max(side, 1.7) + 7 * canvas.line_height)
    axes.set_facecolor(PALE)
    image = axes.imshow(cells, cmap="RdBu", vmin=-reach, vmax=reach, interpolation="none",
                        aspect="auto")
    edge, middles = -0.5, []
    for _, same in groupby(cards, kind_of.get):
        count = len(list(same))
        middles.append(edge + count / 2)
        edge += count
        axes.axhline(edge, color=GREY, linewidth=0.5)
        axes.axvline(edge, color=GREY, linewidth=0.5)
    axes.set(xticks=middles, yticks=middles, xlabel="Kind of the other card")
    axes.set_xticklabels(marks)
    axes.set_yticklabels(labels)
    axes.tick_params(length=0)
    axes.grid(False)
    if has_codes:
        for axis, rotation in ((axes.secondary_xaxis("top").xaxis, 90),
                               (axes.secondary_yaxis("right").yaxis, 0)):
            axis.set_ticks(range(len(cards)))
            axis.set_ticklabels(list(map(plain, cards)), family="monospace", size=CODE_FONT_SIZE,
                                rotation=rotation)
            axis.set_tick_params(length=2)
    bar = axes.figure.colorbar(image, ax=axes, location="bottom", aspect=40, pad=0.02,
                               label="Points added to the two cards' own effects")
    bar.ax.xaxis.set_major_locator(SpacedTicks())


def _describe_distribution(section: Section, point: Point) -> None:
    deals = sum(row.whole("deals") for row in point.rows)
    mean = sum(row.number("score") * row.number("share") for row in point.rows)
    flagged = sum(row.number("share") for row in point.rows if row["flag"] == "true")
    lowest = min(row.whole("score") for row in point.rows)
    section.add_finding(point, f"Over {counted(deals, 'deal')} the best score averages {mean:.3f} "
                        f"and is never below {lowest}, and {percent(flagged)} allow the flag.")


def _largest_deals(section: Section, points: list[Point]) -> Sequence[Point]:
    """The points to draw. If the grid has several sizes of deal, only the largest is drawn."""
    sizes = [point.rows[0].whole("cards") if "cards" in section.study.grid else 0
             for point in points]
    if len(set(sizes)) > 1:
        section.note(f"The figures show the deals of {max(sizes)} cards.")
    return section.first_points([point for point, size in zip(points, sizes) if size == max(sizes)])


def _show_list(section: Section) -> None:
    points = section.study.points("deals")
    for point in points:
        section.add_finding(point, f"The list holds {counted(len(point.rows), 'deal')}.")
    for point in _largest_deals(section, points):
        if "board" in section.study.tables["deals"].columns:
            section.show("deals", "The first deals listed, with their best stacks",
                         StacksChart(point.rows[:MOST_STACKS], section.study.data), point)


def sweep(section: Section) -> None:
    study = section.study
    _show_list(section)
    for point in study.points("distribution"):
        _describe_distribution(section, point)
    for point in _largest_deals(section, study.points("distribution")):
        section.show("distribution", "Deals by best score", partial(_draw_distribution, point.rows),
                     point)

    show_curves(section, "fit", None, "mean_score", "Mean best score",
                [point.rows[0] for point in study.points("fit")])

    for point in _largest_deals(section, study.points("cards")):
        # A card that is in every deal has no effect to estimate.
        rows = [row for row in point.rows if row["effect"]]
        if any(row.number("effect") for row in rows):
            lowest = min(row.number("effect") for row in rows)
            hardest = [row for row in rows if row.number("effect") < lowest + 1e-8]
            cards = " and ".join(f"{' '.join(row['card'] for row in same)} ({words})"
                                 for words, same in grouped(hardest, _kind_of).items())
            section.add_finding(point, f"The costliest {'cards are' if hardest[1:] else 'card is'} "
                                f"{cards}, with an effect of {lowest:.3f} points.")
            section.show("cards", "The effect of each kind of card", partial(_draw_effects, rows),
                         point)
    for point in _largest_deals(section, study.points("removals")):
        steadiest = min(point.rows, key=lambda row: row.number("sd_score"))
        section.add_finding(point, f"Scores spread least without {steadiest['without']}, with a "
                            f"standard deviation of {steadiest.number('sd_score'):.3f}.")
    for point in _largest_deals(section, study.points("pairs")):
        section.show("pairs", "Each pair's effect on the best score",
                     partial(_draw_pairs, point.rows), point,
                     width=PAIRS_WIDTH if len(point.rows) > 300 else USUAL_WIDTH)
    for point in _largest_deals(section, study.points("hardest")):
        rows = list(islice(different_deals(point.rows), MOST_STACKS))
        section.show("hardest", "The hardest deals, with their best stacks",
                     StacksChart(rows, study.data), point)
        section.note("The figure of the hardest deals skips a deal if it shows the same stack "
                     "already, or the same cards in other colours.")


def solve(section: Section) -> None:
    points = section.study.points("solutions", ignoring=["constraints", "board"])
    for point in points:
        scores = [row.whole("score") for row in point.rows]
        if len(scores) == 1:
            section.add_finding(point, f"The board {point.rows[0]['board']} scores {scores[0]}.")
        else:
            section.add_finding(point, f"The scores of {len(scores):,} boards run from "
                                f"{min(scores)} to {max(scores)}, and average "
                                f"{sum(scores) / len(scores):.3f}.")
    for point in section.first_points(points):
        rows = section.first(point.rows, MOST_STACKS, "boards")
        section.show("stacks", "Stacks", StacksChart(rows, section.study.data), point)

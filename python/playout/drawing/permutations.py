"""The figure and findings of the permutation benchmark."""

from __future__ import annotations

from functools import partial
from typing import Sequence

from .canvas import Canvas
from .curves import set_log_axis
from .intervals import MOST_LINES
from .results import Row, grouped
from .section import Section, counted
from .series import PENS


def _draw_timings(words: Sequence[tuple[str, list[Row]]], canvas: Canvas) -> None:
    pens = dict(zip(grouped((row for _, rows in words for row in rows), "method"), PENS))
    (axes,) = canvas.plots(1, canvas.line_height * (3.4 + 1.8 * max(len(words), 3)),
                           [(pen.legend_handle(), method) for method, pen in pens.items()])
    for y, (_, rows) in enumerate(words):
        for row in rows:
            if pen := pens.get(row["method"]):
                # Each method has a height of its own, so that equal times don't hide each other.
                step = (list(pens).index(row["method"]) - (len(pens) - 1) / 2) / (len(pens) + 1)
                axes.plot(row.number("ns_each"), y + step, color=pen.colour, marker=pen.marker)
        if y % 2 == 0:
            axes.axhspan(y - 0.5, y + 0.5, color="black", alpha=0.04, linewidth=0)
    axes.set_yticks(range(len(words)))
    axes.set_yticklabels([canvas.name(word, 0.3, 20) for word, _ in words])
    times = [row.number("ns_each") for _, rows in words for row in rows]
    limits = [min(times) / 1.6, max(times) * 1.6]
    set_log_axis(axes, limits)
    axes.set(xlim=limits, ylim=(len(words) - 0.5, -0.5), ylabel="Multiset",
             xlabel="Nanoseconds for each permutation (log scale)")
    axes.grid(axis="x")


def benchmark(section: Section) -> None:
    points = section.study.points("timings")
    for point in points:
        gains = [row.number("speedup") for row in point.rows if row["method"] == "iterator"]
        if gains:
            span = f"{min(gains):.2f} to {max(gains):.2f}" if len(gains) > 1 else f"{gains[0]:.2f}"
            section.add_finding(point, f"On {counted(len(gains), 'multiset')}, the iterator is "
                                f"{span} times as fast as std::next_permutation.")
    for point in section.first_points(points):
        words = list(grouped(point.rows, "multiset").items())
        section.show("timings", "Time to list the distinct permutations",
                     partial(_draw_timings, section.first(words, MOST_LINES, "multisets")), point)

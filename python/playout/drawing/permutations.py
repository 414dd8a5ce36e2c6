"""The figure and findings of the permutation benchmark."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .canvas import LINE_HEIGHT, panels, plain
from .charts import MOST_INTERVALS, PENS
from .results import Row, grouped
from .section import Section, counted


def _timings_chart(words: list[tuple[str, list[Row]]]) -> Figure:
    pens = dict(zip(grouped((row for _, rows in words for row in rows), "method"), PENS))
    figure, (axes,) = panels(1, 0.8 + 1.8 * LINE_HEIGHT * max(len(words), 3),
                             [(pen.sample(), method) for method, pen in pens.items()])
    for y, (_, rows) in enumerate(words):
        for row in rows:
            if pen := pens.get(row["method"]):
                # Each method has a line of its own, so that equal times don't hide each other.
                step = (list(pens).index(row["method"]) - (len(pens) - 1) / 2) / (len(pens) + 1)
                axes.plot(row.number("ns_each"), y + step, color=pen.colour, marker=pen.marker)
        if y % 2 == 0:
            axes.axhspan(y - 0.5, y + 0.5, color="black", alpha=0.04, linewidth=0)
    axes.set_yticks(range(len(words)))
    axes.set_yticklabels([plain(word, 20) for word, _ in words], family="monospace")
    axes.set(xscale="log", ylim=(len(words) - 0.5, -0.5), ylabel="Multiset",
             xlabel="Nanoseconds a permutation (log scale)")
    low, high = axes.get_xlim()
    axes.set_xlim(low / 1.5, high * 1.5)
    axes.xaxis.set_major_locator(LogLocator(subs=(1,) if high > 100 * low else (1, 2, 5)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda time, _: f"{time:,g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="x")
    return figure


def benchmark(section: Section) -> None:
    points = section.study.points("timings")
    for point in points:
        gains = [row.number("speedup") for row in point.rows if row["method"] == "iterator"]
        if gains:
            span = f"{min(gains):.2f} to {max(gains):.2f}" if len(gains) > 1 else f"{gains[0]:.2f}"
            section.find(point, f"On {counted(len(gains), 'multiset')}, the iterator is {span} "
                         "times as fast as std::next_permutation.")
    for point in section.each(points):
        words = list(grouped(point.rows, "multiset").items())
        section.show("timings", "Time to walk the distinct permutations",
                     _timings_chart(list(section.first(words, MOST_INTERVALS, "multisets"))), point)

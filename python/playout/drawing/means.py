"""Sevens studies whose intervals are of the cards or pips left, and not of win rates."""

from __future__ import annotations

from .charts import Interval, interval_chart
from .curves import show_curves
from .results import Row, Study
from .section import Section

# The column that names the rows of each table that can be drawn.
NAMES = {"summary": "strategy", "leaderboard": "entry", "ratings": "strategy", "advice": "card"}


def compares_means(study: Study) -> bool:
    return study.kind.startswith("sevens.") and any(
        row.has("objective") and row["objective"] != "wins"
        for table in study.tables.values() for row in table.rows)


def _interval(row: Row, name: str) -> Interval:
    ends = ("mean_low", "mean_high") if row.has("mean_low") else ("ci_low", "ci_high")
    low, high = (row.number(end if row[end] else "mean") for end in ends)
    return Interval(row[name], row.number("mean"), low, high)


def means(section: Section) -> None:
    study = section.study
    for table, name in NAMES.items():
        # A grid may have several objectives, and each needs an axis of its own.
        groups: dict[str, list[tuple[str, list[Interval]]]] = {}
        for point in study.points(table):
            rows = [row for row in point.rows if row.has("mean") and row["mean"]]
            if not rows:
                continue
            unit = rows[0]["objective"]
            ranked = sorted((_interval(row, name) for row in rows), key=lambda line: line.value,
                            reverse=unit == "wins")
            groups.setdefault(unit, []).append((point.label, ranked))
            best = ranked[0]
            section.find(point, f"{best.label} wins most, {best.as_percent()}." if unit == "wins"
                         else f"{best.label} is left with the fewest {unit}, "
                         f"{best.as_number().lstrip('+')} a game.")
        for unit, lines in groups.items():
            label = "Win rate" if unit == "wins" else f"Mean {unit} left"
            section.show("means", label, interval_chart(
                section, lines, f"{label}, with its interval", name.capitalize(),
                is_rate=unit == "wins"))
        if len(groups) == 1 and table != "ratings":
            show_curves(section, table, name, "mean", label)
    gaps = [(point.label, [Interval.of(row, f"{row.cells[0]} − {row['baseline']}", "difference")
                           for row in point.rows if row["ci_low"]])
            for point in study.points("pairs", own=["games"])]
    if gaps:
        section.show("pairs", "Differences on the same deals", interval_chart(
            section, gaps, "Paired difference, with its interval", "Pair", is_rate=False,
            reference=0))

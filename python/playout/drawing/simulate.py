"""The figures and findings of `simulate` and `tune`, for any game."""

from __future__ import annotations

from typing import Sequence

from matplotlib.axes import Axes

from .curves import draw_estimates, set_linear_axis, set_log_axis, show_curves
from .intervals import Interval, IntervalChart, show_estimates
from .results import Point, Row, grouped, with_most_games
from .scale import Scale
from .section import Section, counted, interval_name, listed, p_value_text
from .series import Pen, SeriesChart

HAND_LABELS = {"sevens": "Sevens in the hand", "ends": "Cards in the hand that end a lane",
               "pips": "Pips in the hand"}


def _draw_band(pen: Pen, axes: Axes, rows: list[Row], x: str) -> None:
    pen.band(axes, sorted(with_most_games(rows, x), key=lambda row: row.number(x)), x)


def _draw_seats(pen: Pen, axes: Axes, rows: list[Row], x: str) -> None:
    draw_estimates(Scale.of(rows[0]).column, pen, axes, with_most_games(rows, x), x)


def _set_seat_axis(axes: Axes, seats: list[float]) -> None:
    axes.set(xticks=seats, xlim=(0.6, max(seats) + 0.4))


def _describe_seats(section: Section, point: Point) -> None:
    """Says nothing unless the intervals of the best and the worst seat are apart."""
    scale = Scale.of_study(section.study)
    for strategy, rows in grouped(point.rows, "strategy").items():
        seats = scale.best_first(with_most_games(rows, "seat"))
        best, worst = (Interval.of(row, row["seat"]) for row in (seats[0], seats[-1]))
        if best.low > worst.high or best.high < worst.low:
            most, least = ("wins most", "least") if scale.is_rate else ("does best", "worst")
            section.add_finding(point, f"{strategy} {most} from seat {best.label}, "
                                f"{scale.text(seats[0])}{scale.unit}, and {least} from seat "
                                f"{worst.label}, {scale.text(seats[-1])}.")


def _show_groups(section: Section) -> None:
    points = section.study.points("groups", ignoring=["games"])
    scale = Scale.of_study(section.study)
    for by in section.study.options.get("by", []) if points else []:
        split = [Point(point.label, grouped(point.rows, "by").get(by, [])) for point in points]
        title = f"{scale.name} by the hand dealt, with {interval_name(points)}"
        section.show("groups", title, SeriesChart(
            section, split, "strategy", "value", HAND_LABELS.get(by, by), scale.name, _draw_band,
            set_linear_axis, scale.is_rate))


def _paired_verdict(best: str, pairs: list[Row], scale: Scale) -> str:
    """The end of a sentence on `best`. The paired test separates strategies that are too close for
    their own intervals to separate."""
    rivals = {row["baseline"] if row["strategy"] == best else row["strategy"]: row
              for row in pairs if best in (row["strategy"], row["baseline"])}
    close = [name for name, row in rivals.items()
             if row.number("p_value") >= 1 - row.number("confidence")]
    if close:
        return f"; the paired test does not separate it from {listed(close)}"
    if not rivals:
        return ""
    highest = p_value_text(max(row.number("p_value") for row in rivals.values()))
    return (f", the {'fewest' if scale.is_cost else 'most'} of any strategy by the paired test "
            f"(highest p-value {highest})")


def _show_differences(section: Section, summaries: Sequence[Point]) -> None:
    """Shows each strategy's difference from the strategy that is listed first."""
    pairs = {point.label: point.rows for point in section.study.points("pairs")}
    groups = []
    for point in summaries:
        first = point.rows[0]["strategy"]
        gaps = [Interval.of(row, row["strategy"], "difference")
                for row in pairs.get(point.label, []) if row["baseline"] == first]
        if gaps:
            groups.append((", ".join(filter(None, [point.heading, f"minus {first}"])), gaps))
    if groups:
        scale = Scale.of_study(section.study)
        title = f"Differences in {scale.name.lower()}, on the same deals"
        section.show("pairs", title, IntervalChart(
            section, groups, f"Paired difference, with {interval_name(summaries)}", "Strategy",
            scale.is_rate, are_differences=True))


def simulate(section: Section) -> None:
    study = section.study
    scale = Scale.of_study(study)
    summaries = study.points("summary")
    pairs = {point.label: point.rows for point in study.points("pairs")}
    for point in summaries:
        best = scale.best_first(point.rows)[0]
        verdict = _paired_verdict(best["strategy"], pairs.get(point.label, []), scale)
        section.add_finding(point, f"Against {best['opponents']}, {best['strategy']} {scale.verb} "
                            f"{scale.with_games(best)}{verdict}.")
    show_estimates(section, "strategies", f"{scale.name} of each strategy", summaries, "strategy")
    _show_differences(section, summaries)
    show_curves(section, "summary", "strategy", scale.column, scale.name)

    if points := study.points("convergence", ignoring=["games"]):
        title = f"{scale.name} as games are played, with {interval_name(points)}"
        section.show("convergence", title, SeriesChart(
            section, points, "strategy", "games", "Games played", scale.name, _draw_band,
            set_log_axis, scale.is_rate))
    if points := study.points("seats", ignoring=["games"]):
        section.show("seats", f"{scale.name} by seat, with {interval_name(points)}", SeriesChart(
            section, points, "strategy", "seat", "Seat", scale.name, _draw_seats, _set_seat_axis,
            scale.is_rate))
        if len(grouped(points[0].rows, "strategy")) == 1:
            for point in points:
                _describe_seats(section, point)
    _show_groups(section)


def tune(section: Section) -> None:
    scale = Scale.of_study(section.study)
    for point in section.study.points("pairs"):
        pair = point.rows[0]
        is_worse = pair["ci_low"] and (pair.number("ci_low") > 0 if scale.is_cost
                                       else pair.number("ci_high") < 0)
        section.add_finding(point, f"On {counted(pair.whole('games'), 'fresh deal')}, the "
                            f"{scale.name.lower()} of {pair['strategy']} minus that of its start "
                            f"is {scale.with_interval(pair, 'difference')}."
                            f"{' That is worse, so the start is kept.' if is_worse else ''}")
    show_estimates(section, "strategies", "The tuned strategy and its start, on fresh deals",
                   section.study.points("summary"), "strategy")
    if points := section.study.points("curve"):
        title = f"The centre of the search, with {interval_name(points)}"
        section.show("tuning", title, SeriesChart(
            section, points, None, "generation", "Generation", scale.name, Pen.band,
            set_linear_axis, scale.is_rate))

"""The figures and findings of `tournament`, for any game."""

from __future__ import annotations

from functools import partial
from typing import Sequence

from .canvas import Canvas
from .curves import show_curves
from .intervals import Interval, IntervalChart
from .matrix import MatrixChart
from .results import Point, Row, with_most_games
from .scale import Scale
from .section import Section, decimals_for, interval_name, listed
from .style import BLUE, SpacedTicks, as_percent

MOST_STRATEGIES = 12
MOST_LINEUPS = 40
GAME_COUNTS = ("games", "field_games", "lineup_games")


def _show_ratings(section: Section) -> None:
    points = section.study.points("ratings")
    for point in points:
        best = max(point.rows, key=lambda row: row.number("rating"))
        digits = decimals_for(best.number("ci_low"), best.number("ci_high"))
        rating, low, high = (f"{best.number(column):+.{digits}f}"
                             for column in ("rating", "ci_low", "ci_high"))
        section.add_finding(point, f"{best['strategy']} has the highest rating, {rating} "
                            f"({interval_name([point])}: {low} to {high}).")
    if points:
        groups = [(point.heading, [Interval.of(row, row["strategy"], "rating")
                                   for row in point.rows]) for point in points]
        section.show("ratings", "Ratings from mixed tables", IntervalChart(
            section, groups, f"Rating (log-odds), with {interval_name(points)}", "Strategy",
            is_rate=False, are_differences=True))
    show_curves(section, "ratings", "strategy", "rating", "Rating (log-odds)")


def _even_share(section: Section, point: Point) -> float | None:
    """The win rate of all seats at the mixed tables together, which is right for teams too."""
    rows = [row for ratings in section.study.points("ratings", GAME_COUNTS)
            if ratings.label == point.label for row in ratings.rows if row["win_rate"]]
    if not rows or not Scale.of(rows[0]).is_rate:
        return None
    wins = sum(row.number("win_rate") * row.number("seats") for row in rows)
    return wins / sum(row.number("seats") for row in rows)


def _cells(point: Point, down: str, across: str) -> dict[tuple[str, str], Interval]:
    rows = with_most_games(point.rows, lambda row: f"{row[down]}\n{row[across]}")
    return {(row[down], row[across]): Interval.of(row, "") for row in rows}


def _names(section: Section, point: Point, column: str, most: int, what: str) -> Sequence[str]:
    return section.first(list(dict.fromkeys(row[column] for row in point.rows)), most, what)


def _show_fields(section: Section, point: Point) -> None:
    names = _names(section, point, "strategy", MOST_STRATEGIES, "strategies")
    section.show("fields", "Against a table of one other strategy", MatrixChart(
        _cells(point, "strategy", "field"), names, names, "Strategy in all other seats", "Strategy",
        Scale.of_study(section.study), _even_share(section, point)), point)


def _show_lineups(section: Section, point: Point) -> None:
    section.show("lineups", "Against each line-up of opponents", MatrixChart(
        _cells(point, "against", "strategy"),
        _names(section, point, "against", MOST_LINEUPS, "line-ups"),
        _names(section, point, "strategy", MOST_STRATEGIES, "strategies"), "Strategy", "Opponents",
        Scale.of_study(section.study), _even_share(section, point)), point)


def _draw_weights(rows: Sequence[Row], canvas: Canvas) -> None:
    """A bar for each strategy's weight. On the right is how it does against the equilibrium."""
    scale = Scale.of(rows[0])
    (axes,) = canvas.plots(1, canvas.line_height * (3.6 + 1.3 * max(len(rows), 3)))
    weights = [row.number("weight") for row in rows]
    axes.barh(range(len(rows)), weights, 0.7, color=BLUE)
    for y, weight in enumerate(weights):
        is_inside = weight > 0.6
        axes.annotate(f"{100 * weight:.3g}%", (weight, y), (-3 if is_inside else 3, 0),
                      textcoords="offset points", ha="right" if is_inside else "left", va="center",
                      color="white" if is_inside else "black", size=canvas.small_size)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6), yticks=range(len(rows)), ylabel="Strategy",
             xlabel="Share of games in which to pick it")
    axes.set_yticklabels([canvas.name(row["strategy"], 0.33) for row in rows])
    axes.xaxis.set_major_locator(SpacedTicks(5))
    as_percent(axes.xaxis)
    right = axes.secondary_yaxis("right")
    right.set_ticks(range(len(rows)))
    right.set_yticklabels([Interval.of(row, "").text(scale.is_rate) for row in rows])
    right.set_ylabel(f"{scale.name}\nagainst the mix")
    right.spines[:].set_visible(False)
    for side in (axes, right):
        side.tick_params(axis="y", length=0)


def _describe_equilibrium(section: Section, point: Point) -> None:
    scale = Scale.of_study(section.study)
    picks = [f"{row['strategy']} in {100 * row.number('weight'):.3g}%"
             for row in point.rows if row.number("weight") > 0]
    sentence = f"In the equilibrium that was found, each player picks {listed(picks, 8)} of games."
    if all(row.get("gain_high") for row in point.rows):
        gain = max(row.number("gain_high") for row in point.rows)
        amount = f"{100 * gain:.3g} percentage points" if scale.is_rate else f"{gain:.3g}"
        sentence += (f" With {100 * point.rows[0].number('confidence'):g}% confidence, no strategy "
                     f"gains more than {amount}{scale.unit} by leaving it.")
    section.add_finding(point, sentence)


def tournament(section: Section) -> None:
    study = section.study
    _show_ratings(section)
    for point in section.first_points(study.points("fields", GAME_COUNTS)):
        _show_fields(section, point)
    for point in study.points("equilibrium"):
        _describe_equilibrium(section, point)
    for point in section.first_points(study.points("equilibrium")):
        rows = sorted(Scale.of_study(study).best_first(point.rows),
                      key=lambda row: -row.number("weight"))
        section.show("equilibrium", "The equilibrium", partial(_draw_weights, rows), point)
    for point in section.first_points(study.points("lineups", GAME_COUNTS)):
        _show_lineups(section, point)

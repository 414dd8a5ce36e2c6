"""The figures and findings of the studies that only Sevens has."""

from __future__ import annotations

from matplotlib.axes import Axes

from .curves import set_linear_axis, show_curves
from .intervals import Interval, IntervalChart, show_estimates
from .results import Point, Row
from .scale import Scale
from .section import Section, counted, interval_name, listed, percent
from .series import Pen, SeriesChart


def contest(section: Section) -> None:
    scale = Scale.of_study(section.study)
    finishers = []
    for point in section.study.points("leaderboard"):
        rows = [row for row in point.rows if row["win_rate"]]
        if not rows:
            section.add_finding(point, "There is no winner: every entry failed.")
            continue
        finishers.append(Point(point.label, rows))
        leader = rows[0]
        rivals = [row["entry"] for row in rows[1:] if row["standing"] != "behind"]
        sentence = (f"{leader['entry']} {'leads' if rivals else 'wins'}, with "
                    f"{scale.with_games(leader)}")
        if rivals:
            sentence += f", but is not separated from {listed(rivals)}"
        if failed := len(point.rows) - len(rows):
            sentence += f"; {counted(failed, 'entry', 'entries')} failed"
        section.add_finding(point, sentence + ".")
    for point in section.study.points("skipped"):
        paths = [row["path"] for row in point.rows]
        section.add_finding(point, f"Skipped, and so not ranked: {listed(paths, 8)}.")
    show_estimates(section, "leaderboard", "Leaderboard", finishers, "entry", keeps_order=True)
    leads = [(", ".join(filter(None, [point.heading, f"{point.rows[0]['entry']} minus"])),
              [Interval.of(row, row["baseline"], "difference") for row in point.rows
               if row["entry"] == point.rows[0]["entry"]])
             for point in section.study.points("pairs", ignoring=["games"])]
    if leads:
        section.show("pairs", "The leader's lead, on the same deals", IntervalChart(
            section, leads, f"Paired difference, with {interval_name(finishers)}", "Entry",
            scale.is_rate, are_differences=True))
    show_curves(section, "leaderboard", "entry", scale.column, scale.name)


def _draw_learning(pen: Pen, axes: Axes, rows: list[Row], x: str) -> None:
    # With a grid over `games`, the rows hold several trainings, and each starts at round 1.
    starts = [index for index, row in enumerate(rows) if index == 0 or row["round"] == "1"]
    for start, end in zip(starts, starts[1:] + [len(rows)]):
        pen.band(axes, rows[start:end], x)


def train(section: Section) -> None:
    scale = Scale.of_study(section.study)
    points = section.study.points("curve", ignoring=["games"])
    for point in points:
        first, last = point.rows[0], point.rows[-1]
        section.add_finding(point, f"The policy {scale.verb} {scale.text(first)}{scale.unit} at "
                            f"the start, and {scale.with_interval(last)} in round {last['round']}.")
    if points:
        section.show("learning", f"Learning curve, with {interval_name(points)}", SeriesChart(
            section, points, None, "games_trained", "Games learned from", scale.name,
            _draw_learning, set_linear_axis, scale.is_rate))
    show_curves(section, "curve", None, scale.column, f"{scale.name} in the last round",
                [point.rows[-1] for point in section.study.points("curve")])


def review(section: Section) -> None:
    scale = Scale.of_study(section.study)
    for point in section.study.points("summary"):
        row = point.rows[0]
        if row["ci_low"]:
            section.add_finding(point, f"In {counted(row.whole('games'), 'game')}, "
                                f"{row['strategy']} gave away "
                                f"{scale.with_interval(row, 'loss_per_game')}"
                                f"{' of a win' * scale.is_rate} a game.")
    points = section.study.points("mistakes")
    groups = [
        (point.heading, [Interval(f"game {row['game']}: {row['played']}, not {row['better']}",
                                  *map(row.number, ("loss", "loss_low", "loss_high")))
                         for row in point.rows])
        for point in points]
    if groups:
        loss = "Chance of winning lost" if scale.is_rate else f"Cost in {scale.objective}"
        section.show("mistakes", "The costliest moves", IntervalChart(
            section, groups, f"{loss}, with {interval_name(points)}", "Move", scale.is_rate))


def advise(section: Section) -> None:
    scale = Scale.of_study(section.study)
    is_best = "has the best chance" if scale.is_rate else "leaves the least"
    points = section.study.points("advice", ignoring=["samples"])
    for point in points:
        best = scale.best_first(point.rows)[0]
        section.add_finding(point, f"{best['card']} {is_best}, {scale.with_interval(best)}.")
    name = "Chance of winning" if scale.is_rate else scale.name
    show_estimates(section, "advice", f"{name} after each move", points, "card", "Move")


def exact(section: Section) -> None:
    scale = Scale.of_study(section.study)
    summaries = section.study.points("summary")
    for point in summaries:
        row = point.rows[0]
        section.add_finding(point, f"Over {counted(row.whole('games'), 'deal')}, "
                            f"{row['strategy']} {scale.verb} {scale.with_interval(row)}.")
    if summaries:
        title = "Mean of the exact chances" if scale.is_rate else scale.name
        show_estimates(section, "strategies", title, summaries, "strategy")
        show_curves(section, "summary", "strategy", scale.column,
                    "Mean chance" if scale.is_rate else scale.name)
        return

    groups = []
    for point in section.study.points("exact", ignoring=["hand"]):
        chances = [(f"hand {row['hand']}", row.number("win_probability")) for row in point.rows]
        hand, chance = max(chances, key=lambda pair: pair[1])
        section.add_finding(point, f"The likeliest winner is {hand}, at {percent(chance)}.")
        even_share = 1 / len(dict(chances))
        groups.append((point.heading, [Interval(name, p, p, p, even_share) for name, p in chances]))
    if groups:
        section.show("hands", "Exact chance of each hand",
                     IntervalChart(section, groups, "Chance of winning", "Hand"))

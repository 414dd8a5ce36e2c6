"""The figures and findings of Sevens studies, and of the same studies of a user's game."""

from __future__ import annotations

from typing import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from .canvas import GREY, as_counts
from .charts import Interval, Pen, interval_chart, series_chart
from .curves import show_curves
from .results import Point, Row, grouped
from .scale import Scale
from .section import Section, counted, decimals_for, p_value_text, percent

EQUAL_SHARE = "A dashed line among win rates marks an equal share of the wins."


def _level(points: Sequence[Point]) -> str:
    levels = {row["confidence"]: row for point in points for row in point.rows}
    if len(levels) != 1:
        return "interval"
    return f"{100 * levels.popitem()[1].number('confidence'):g}% interval"


def _of_games(row: Row) -> str:
    return f"{'of' if Scale.of(row).is_rate else 'over'} {counted(row.whole('games'), 'game')}"


def _show_estimates(section: Section, name: str, title: str, points: Sequence[Point], noun: str,
                    label: Callable[[Row], str], in_order: bool = False) -> None:
    scale = Scale.of_study(section.study)
    options = section.study.options
    hands = [str(deal.count("/") + 1) for deal in options.get("deal", [])]
    players = sorted(set(hands or options.get("players", [])))
    share = 1 / int(players[0]) if len(players) == 1 and players[0] in set("2345678") else None
    share = share if scale.is_rate else None
    groups = [(point.label, [Interval.of(row, label(row))
                             for row in (point.rows if in_order else scale.best_first(point.rows))])
              for point in points]
    if groups:
        section.show(name, title, interval_chart(
            section, groups, f"{scale.name}, with {_level(points)}", noun, is_rate=scale.is_rate,
            reference=share))
        if share:
            section.note(EQUAL_SHARE)


def _longest_run(rows: list[Row], key: str) -> list[Row]:
    """A grid over `games` repeats rows. Keeps, for each value of `key`, the one with the most."""
    kept = [max(same, key=lambda row: row.number("games")) for same in grouped(rows, key).values()]
    return [row for row in kept if row["win_rate"]]


def _draw_convergence(axes: Axes, rows: list[Row], pen: Pen) -> None:
    rows = sorted(_longest_run(rows, "games"), key=lambda row: row.number("games"))
    pen.band(axes, rows, "games")
    axes.set_xscale("log")
    is_short = rows[-1].number("games") < 20 * rows[0].number("games")
    # A plot among several has room for fewer labels.
    most_ticks = 12 if axes.get_gridspec().ncols == 1 else 6
    axes.xaxis.set_major_locator(
        LogLocator(subs=(1, 2, 5) if is_short else (1,), numticks=most_ticks))
    as_counts(axes.xaxis)


def _draw_seats(axes: Axes, rows: list[Row], pen: Pen) -> None:
    players = max(row.whole("seat") for row in rows)
    rows = _longest_run(rows, "seat")
    scale = Scale.of(rows[0])
    if scale.is_rate and not axes.lines:
        axes.axhline(1 / players, color=GREY, linestyle="--", linewidth=1)
    pen.dots(axes, rows, "seat", scale.column)
    scale.format(axes.yaxis)
    axes.set_xticks(range(1, players + 1))
    axes.set_xlim(0.6, players + 0.4)


def _find_seats(section: Section, point: Point) -> None:
    scale = Scale.of_study(section.study)
    for strategy, rows in grouped(point.rows, "strategy").items():
        seats = scale.best_first(_longest_run(rows, "seat"))
        best, worst = (Interval.of(row, row["seat"]) for row in (seats[0], seats[-1]))
        if best.low > worst.high or best.high < worst.low:
            most, least = ("wins most", "least") if scale.is_rate else ("does best", "worst")
            section.find(point, f"{strategy} {most} from seat {best.label}, "
                         f"{scale.text(seats[0])}{scale.unit}, and {least} from seat "
                         f"{worst.label}, {scale.text(seats[-1])}.")


def _draw_groups(axes: Axes, rows: list[Row], pen: Pen) -> None:
    pen.band(axes, _longest_run(rows, "value"), "value")
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))


def _show_groups(section: Section) -> None:
    points = section.study.points("groups", own=["games"])
    name = Scale.of_study(section.study).name
    for by in section.study.options.get("by", []) if points else []:
        split = [Point(point.label, grouped(point.rows, "by").get(by, [])) for point in points]
        section.show("groups", f"{name} by the hand dealt, with {_level(points)}", series_chart(
            section, split, "strategy", (f"{by.capitalize()} in the hand", name),
            _draw_groups))


def _lead_of(best: str, pairs: list[Row], scale: Scale) -> str:
    """By the paired test, which tells apart far closer rates than their own intervals do."""
    rivals = {row["baseline"] if row["strategy"] == best else row["strategy"]: row
              for row in pairs if best in (row["strategy"], row["baseline"])}
    level = [name for name, row in rivals.items()
             if row.number("p_value") >= 1 - row.number("confidence")]
    if level:
        more = f" and {len(level) - 5} more" if len(level) > 5 else ""
        return f"; the paired test does not separate it from {', '.join(level[:5])}{more}"
    if not rivals:
        return ""
    highest = p_value_text(max(row.number("p_value") for row in rivals.values()))
    extreme = "fewest" if scale.is_cost else "most"
    return f", the {extreme} of any strategy by the paired test (highest p-value {highest})"


def _show_differences(section: Section, summaries: Sequence[Point], noun: str = "strategy") -> None:
    """Of each from the first that is listed."""
    pairs = {point.label: point.rows for point in section.study.points("pairs")}
    groups = []
    for point in summaries:
        first = point.rows[0][noun]
        gaps = [Interval.of(row, row[noun], "difference") for row in pairs.get(point.label, [])
                if row["baseline"] == first]
        if gaps:
            groups.append((", ".join(filter(None, [point.label, f"minus {first}"])), gaps))
    if groups:
        scale = Scale.of_study(section.study)
        title = f"Differences in {scale.name.lower()}, on the same deals"
        section.show("pairs", title, interval_chart(
            section, groups, f"Paired difference, with {_level(summaries)}", noun.capitalize(),
            is_rate=scale.is_rate, reference=0))


def simulate(section: Section) -> None:
    study = section.study
    scale = Scale.of_study(study)
    summaries = study.points("summary")
    pairs = {point.label: point.rows for point in study.points("pairs")}
    for point in summaries:
        best = scale.best_first(point.rows)[0]
        section.find(point, f"Against {best['opponents']}, {best['strategy']} {scale.verb} "
                     f"{scale.with_interval(best)} {_of_games(best)}"
                     f"{_lead_of(best['strategy'], pairs.get(point.label, []), scale)}.")
    _show_estimates(section, "strategies", f"{scale.name} of each strategy", summaries, "Strategy",
                    lambda row: row["strategy"])
    _show_differences(section, summaries)
    show_curves(section, "summary", "strategy", scale.column, scale.name)

    if points := study.points("convergence", own=["games"]):
        section.show("convergence", f"{scale.name} as games are played, with {_level(points)}",
                     series_chart(section, points, "strategy", ("Games played", scale.name),
                                  _draw_convergence))
    if points := study.points("seats", own=["games"]):
        section.show("seats", f"{scale.name} by seat, with {_level(points)}", series_chart(
            section, points, "strategy", ("Seat", scale.name), _draw_seats))
        if scale.is_rate:
            section.note(EQUAL_SHARE)
        if len(grouped(points[0].rows, "strategy")) == 1:
            for point in points:
                _find_seats(section, point)
    _show_groups(section)


def contest(section: Section) -> None:
    scale = Scale.of_study(section.study)
    finishers = []
    for point in section.study.points("leaderboard"):
        rows = [row for row in point.rows if row["win_rate"]]
        if not rows:
            section.find(point, "There is no winner: every entry failed.")
            continue
        finishers.append(Point(point.label, rows))
        leader = rows[0]
        rivals = [row["entry"] for row in rows[1:] if row["standing"] != "behind"]
        sentence = (f"{leader['entry']} {'leads' if rivals else 'wins'}, with "
                    f"{scale.with_interval(leader)} {_of_games(leader)}")
        if rivals:
            more = f" and {len(rivals) - 5} more" if len(rivals) > 5 else ""
            sentence += f", but is not separated from {', '.join(rivals[:5])}{more}"
        if failed := len(point.rows) - len(rows):
            sentence += f"; {counted(failed, 'entry', 'entries')} failed"
        section.find(point, sentence + ".")
    for point in section.study.points("skipped"):
        paths = [row["path"] for row in point.rows]
        more = f" and {len(paths) - 8} more" if len(paths) > 8 else ""
        section.find(point, f"Skipped, and so not ranked: {', '.join(paths[:8])}{more}.")
    _show_estimates(section, "leaderboard", "Leaderboard", finishers, "Entry",
                    lambda row: row["entry"], in_order=True)
    leads = [(", ".join(filter(None, [point.label, f"{point.rows[0]['entry']} minus"])),
              [Interval.of(row, row["baseline"], "difference") for row in point.rows
               if row["entry"] == point.rows[0]["entry"]])
             for point in section.study.points("pairs", own=["games"])]
    if leads:
        section.show("pairs", "The leader's lead, on the same deals", interval_chart(
            section, leads, f"Paired difference, with {_level(finishers)}", "Entry",
            is_rate=scale.is_rate, reference=0))
    show_curves(section, "leaderboard", "entry", scale.column, scale.name)


def tournament(section: Section) -> None:
    points = section.study.points("ratings")
    for point in points:
        best = max(point.rows, key=lambda row: row.number("rating"))
        digits = decimals_for(best.number("ci_low"), best.number("ci_high"))
        rating, low, high = (f"{best.number(column):+.{digits}f}"
                             for column in ("rating", "ci_low", "ci_high"))
        section.find(point, f"{best['strategy']} has the highest rating, {rating} "
                     f"({_level([point])}: {low} to {high}).")
    if points:
        groups = [(point.label, [Interval.of(row, row["strategy"], "rating") for row in point.rows])
                  for point in points]
        section.show("ratings", "Ratings from mixed tables", interval_chart(
            section, groups, f"Rating (log-odds), with {_level(points)}", "Strategy",
            is_rate=False, reference=0))
    show_curves(section, "ratings", "strategy", "rating", "Rating (log-odds)")
    for point in section.each(section.study.points("fields", own=["games"])):
        fields = [Point(f"against {field}", _longest_run(rows, "strategy"))
                  for field, rows in grouped(point.rows, "field").items()]
        title = "Each strategy against a table of each other one"
        _show_estimates(section, "fields", f"{title} ({point.label})" if point.label else title,
                        fields, "Strategy", lambda row: row["strategy"])


def _draw_learning(axes: Axes, rows: list[Row], pen: Pen) -> None:
    # A grid over `games` stacks several trainings, each of which starts from round 1.
    starts = [index for index, row in enumerate(rows) if index == 0 or row["round"] == "1"]
    for start, end in zip(starts, starts[1:] + [len(rows)]):
        pen.band(axes, rows[start:end], "games_trained")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    as_counts(axes.xaxis)


def train(section: Section) -> None:
    scale = Scale.of_study(section.study)
    points = section.study.points("curve", own=["games"])
    for point in points:
        first, last = point.rows[0], point.rows[-1]
        section.find(point, f"The policy {scale.verb} {scale.text(first)}{scale.unit} at the "
                     f"start, and {scale.with_interval(last)} in round {last['round']}.")
    if points:
        section.show("learning", f"Learning curve, with {_level(points)}", series_chart(
            section, points, None, ("Games learned from", scale.name), _draw_learning))
    show_curves(section, "curve", None, scale.column, f"{scale.name} in the last round",
                [point.rows[-1] for point in section.study.points("curve")])


def _draw_tuning(axes: Axes, rows: list[Row], pen: Pen) -> None:
    pen.band(axes, rows, "generation")
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))


def tune(section: Section) -> None:
    scale = Scale.of_study(section.study)
    for point in section.study.points("pairs"):
        pair = point.rows[0]
        is_worse = pair["ci_low"] and (pair.number("ci_high") < 0 if scale.is_rate
                                       else pair.number("ci_low") > 0)
        section.find(point, f"On {counted(pair.whole('games'), 'fresh deal')}, the "
                     f"{scale.name.lower()} of {pair['strategy']} less that of its start is "
                     f"{scale.with_interval(pair, 'difference')}."
                     f"{' That is worse, so the start is kept.' if is_worse else ''}")
    _show_estimates(section, "strategies", "The tuned strategy and its start, on fresh deals",
                    section.study.points("summary"), "Strategy", lambda row: row["strategy"])
    if points := section.study.points("curve"):
        section.show("tuning", f"The centre of the search, with {_level(points)}", series_chart(
            section, points, None, ("Generation", scale.name), _draw_tuning))


def review(section: Section) -> None:
    scale = Scale.of_study(section.study)
    for point in section.study.points("summary"):
        row = point.rows[0]
        if row["ci_low"]:
            section.find(point, f"In {counted(row.whole('games'), 'game')}, {row['strategy']} gave "
                         f"away {scale.with_interval(row, 'loss_per_game')}"
                         f"{' of a win' * scale.is_rate} a game.")
    points = section.study.points("mistakes")
    groups = [
        (point.label, [Interval(f"game {row['game']}: {row['played']}, not {row['better']}",
                                *map(row.number, ("loss", "loss_low", "loss_high")))
                       for row in point.rows])
        for point in points]
    if groups:
        loss = "Chance of winning lost" if scale.is_rate else f"Cost in {scale.objective}"
        section.show("mistakes", "The costliest moves", interval_chart(
            section, groups, f"{loss}, with {_level(points)}", "Move", is_rate=scale.is_rate))


def advise(section: Section) -> None:
    scale = Scale.of_study(section.study)
    virtue = "has the best chance" if scale.is_rate else "leaves the least"
    points = section.study.points("advice", own=["samples"])
    for point in points:
        best = scale.best_first(point.rows)[0]
        section.find(point, f"{best['card']} {virtue}, {scale.with_interval(best)}.")
    name = "Chance of winning" if scale.is_rate else scale.name
    _show_estimates(section, "advice", f"{name} after each move", points, "Move",
                    lambda row: row["card"])


def exact(section: Section) -> None:
    scale = Scale.of_study(section.study)
    summaries = section.study.points("summary")
    for point in summaries:
        row = point.rows[0]
        section.find(point, f"Over {counted(row.whole('games'), 'deal')}, {row['strategy']} "
                     f"{scale.verb} {scale.with_interval(row)}.")
    if summaries:
        title = "Mean of the exact chances" if scale.is_rate else scale.name
        _show_estimates(section, "strategies", title, summaries, "Strategy",
                        lambda row: row["strategy"])
        show_curves(section, "summary", "strategy", scale.column,
                    "Mean chance" if scale.is_rate else scale.name)
        return

    groups = []
    for point in section.study.points("exact", own=["hand"]):
        chances = [(f"hand {row['hand']}", row.number("win_probability")) for row in point.rows]
        hand, chance = max(chances, key=lambda pair: pair[1])
        section.find(point, f"The likeliest winner is {hand}, at {percent(chance)}.")
        groups.append((point.label, [Interval(name, p, p, p) for name, p in chances]))
    if groups:
        section.show("hands", "Exact chance of each hand",
                     interval_chart(section, groups, "Chance of winning", "Hand"))

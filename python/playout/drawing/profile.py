"""The figures and findings of `profile`, for any game."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, takewhile
from statistics import NormalDist
from typing import Sequence

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .canvas import Canvas
from .curves import axis_label, curve_name, set_linear_or_log_axis
from .intervals import Interval, IntervalChart
from .lettering import plain, text_width
from .results import NUMBER, Point, Row, grouped, key_in_words
from .scale import Scale, draw_even_share, even_share_key
from .section import Section, decimals_for, interval_name, listed
from .series import MOST_PLOTS, PENS
from .style import BLUE, INK, SpacedTicks, as_counts, as_percent

# Any other option of a grid is a rule of the game.
NOT_RULES = {"strategy", "games", "skill_games", "seed", "confidence", "threads", "objective"}
MEASURE_LABELS = {"turns": "Turns in a game", "turns_sd": "Standard deviation of turns",
                  "choices": "Legal moves at a turn", "forced": "Turns with no choice",
                  "draws": "Drawn games", "unfinished": "Unfinished games"}
SHARE_MEASURES = {"forced", "draws", "unfinished"}
MOST_MEASURES = 12
MOST_BARS = 60


@dataclass
class Profile:
    """The table `profile` at one grid point."""

    label: str
    # The first row, which has the value of every option.
    options: Row
    # Each seat's win rate.
    seats: list[Interval]
    # The other measures, by name.
    measures: dict[str, Interval]

    @staticmethod
    def of(point: Point) -> Profile:
        measures = {row["measure"]: Interval.of(row, row["measure"], "mean") for row in point.rows}
        names = list(takewhile(measures.__contains__, (f"seat_{seat}" for seat in count(1))))
        seats = [replace(measures.pop(name), label=key_in_words(name)) for name in names]
        return Profile(point.label, point.rows[0], seats, measures)

    @property
    def even_share(self) -> float | None:
        """The mean of the seats' win rates, which is right for teams too."""
        if len(self.seats) < 2:
            return None
        return sum(seat.value for seat in self.seats) / len(self.seats)

    @property
    def gap(self) -> Interval:
        """The highest win rate of a seat minus the lowest. The ends are the smallest and the
        largest gap that the seats' intervals allow, once they are widened to hold all at once."""
        tail, quantile = (1 - self.options.number("confidence")) / 2, NormalDist().inv_cdf
        widening = quantile(tail / len(self.seats)) / quantile(tail)
        values = [seat.value for seat in self.seats]
        lows = [max(0, seat.value - widening * (seat.value - seat.low)) for seat in self.seats]
        highs = [min(1, seat.value + widening * (seat.high - seat.value)) for seat in self.seats]
        return Interval(self.label, max(values) - min(values), max(0, max(lows) - min(highs)),
                        max(highs) - min(lows))


def _describe_fairest(section: Section, point: Point, profiles: Sequence[Profile]) -> None:
    gaps = sorted((each.gap for each in profiles if each.even_share), key=lambda gap: gap.value)
    if len(gaps) < 2:
        return
    best = gaps[0]
    decimals = decimals_for(100 * best.low, 100 * best.high)
    gap, low, high = (f"{100 * share:.{decimals}f}" for share in (best.value, best.low, best.high))
    size = (f"Its best and its worst seat differ by {gap} percentage points of win rate, and their "
            f"intervals allow {low} to {high}.")
    close = [other.label for other in gaps[1:] if other.low <= best.high]
    if close:
        section.add_finding(point, f"The setting {best.label} looks fairest, but the intervals "
                            f"can't tell it apart from {listed(close, 5, '; ')}. {size}")
    else:
        section.add_finding(point, f"The fairest setting is {best.label}. {size}")


def _describe(section: Section, point: Point, profile: Profile) -> None:
    sentence = ""
    if "turns" in profile.measures:
        turns = profile.measures["turns"]
        mean, low, high = (f"{value:.{decimals_for(turns.low, turns.high)}f}"
                           for value in (turns.value, turns.low, turns.high))
        sentence = f"Games average {mean} turns ({interval_name([point])}: {low} to {high}). "
    if profile.even_share and profile.gap.low > 0:
        worst, *_, best = sorted(profile.seats, key=lambda seat: seat.value)
        sentence += (f"{best.label.capitalize()} wins most, {best.text(True)}, and {worst.label} "
                     f"least, {worst.text(True)}.")
    elif profile.even_share:
        sentence += "These games show no clear advantage for any seat."
    section.add_finding(point, sentence.strip())


def _draw_lengths(points: Sequence[Point], canvas: Canvas) -> None:
    """All the plots have the same bars and x axis, so that they can be compared."""
    mean_line = {"color": INK, "linewidth": 1}
    plots = canvas.plots(len(points), legend=[(Line2D([], [], **mean_line), "mean")])
    lengths = [row.whole("turns") for point in points for row in point.rows]
    step = math.ceil((max(lengths) - min(lengths) + 1) / MOST_BARS)
    edges = [edge - 0.5 for edge in range(min(lengths), max(lengths) + step + 1, step)]
    for axes, point in zip(plots, points):
        turns, games = ([row.number(column) for row in point.rows] for column in ("turns", "games"))
        shares = [each / total for total in [sum(games)] for each in games]
        axes.hist(turns, edges, weights=shares, color=BLUE, rwidth=0.9 if len(edges) < 30 else 1)
        axes.axvline(sum(length * share for length, share in zip(turns, shares)), **mean_line)
        axes.set(xlabel=MEASURE_LABELS["turns"], ylabel="Share of games")
        if point.label:
            axes.set_title(plain(point.heading, 72))
        axes.xaxis.set_major_locator(SpacedTicks(8, integer=True))
        as_counts(axes.xaxis)
        as_percent(axes.yaxis)
        axes.grid(axis="y")


def _show_seats(section: Section, points: Sequence[Point]) -> None:
    groups = [(point.heading, [replace(seat, even_share=profile.even_share)
                               for seat in profile.seats])
              for point, profile in zip(points, map(Profile.of, points)) if profile.even_share]
    if groups:
        section.show("seats", "Win rate by seat", IntervalChart(
            section, groups, f"Win rate, with {interval_name(points)}", ""))


def _show_skill(section: Section, profiles: Sequence[Profile]) -> None:
    scale = Scale.of_study(section.study)
    shares = {each.label: each.even_share for each in profiles if scale.is_rate}
    points = section.study.points("skill")
    groups: list[tuple[str, list[Interval]]] = []
    for point in points:
        groups.append((point.heading, []))
        groups += [(opponents and f"against {opponents}", [
            replace(Interval.of(row, row["strategy"]), even_share=shares.get(point.label))
            for row in rows]) for opponents, rows in grouped(point.rows, "opponents").items()]
    if groups:
        section.show("skill", "How far skill beats luck", IntervalChart(
            section, groups, f"{scale.name}, with {interval_name(points)}", "Strategy",
            scale.is_rate))


def _measure_label(name: str) -> str:
    if by_seat := re.fullmatch(r"(score|cards|pips)_([1-8])", name):
        return f"{Scale(by_seat[1]).name}, seat {by_seat[2]}"
    return MEASURE_LABELS.get(name) or axis_label(name)


class RuleChart:
    """A plot for each measure against one rule, and two plots for the seats."""

    def __init__(self, section: Section, key: str, column: str, profiles: list[Profile]) -> None:
        self._key = key
        self._is_number = all(NUMBER.fullmatch(each.options[column]) for each in profiles)
        if self._is_number:
            profiles = sorted(profiles, key=lambda each: each.options.number(column))
        self._values = [each.options[column] for each in profiles]
        self._xs = [float(value) if self._is_number else place
                    for place, value in enumerate(self._values)]
        self._profiles = profiles
        # A share that is always 0, as that of draws often is, gets no plot.
        names = dict.fromkeys(name for each in profiles for name, measure in each.measures.items()
                              if measure.value or name not in SHARE_MEASURES)
        self._names = section.first(list(names), MOST_MEASURES, "measures")

    def __call__(self, canvas: Canvas) -> None:
        seats = max(len(each.seats) for each in self._profiles)
        pens = PENS[:seats] if seats > 1 else []
        legend = [(pen.legend_handle(), f"seat {seat}") for seat, pen in enumerate(pens, 1)]
        legend += even_share_key(each.even_share for each in self._profiles)
        plots = canvas.plots(1 + bool(pens) + len(self._names), legend=legend, least_width=1.5)

        for seat in range(seats):
            self._draw(plots[0], seat, [each.seats[seat] if seat < len(each.seats) else None
                                        for each in self._profiles])
        draw_even_share(plots[0], {x: each.even_share for x, each in zip(self._xs, self._profiles)})
        self._label(canvas, plots[0], "Win rate by seat", True)
        if pens:
            self._draw(plots[1], None, [each.gap if each.even_share else None
                                        for each in self._profiles])
            self._label(canvas, plots[1], "Gap between seats", True)
        for axes, name in zip(plots[1 + bool(pens):], self._names):
            self._draw(axes, None, [each.measures.get(name) for each in self._profiles])
            self._label(canvas, axes, _measure_label(name), name in SHARE_MEASURES)

    def _draw(self, axes: Axes, seat: int | None, intervals: Sequence[Interval | None]) -> None:
        pen = replace(PENS[0], colour=INK) if seat is None else PENS[seat % len(PENS)]
        found = {x: interval for x, interval in zip(self._xs, intervals) if interval}
        pen.dots(axes, list(found), list(found.values()), self._is_number)

    def _label(self, canvas: Canvas, axes: Axes, label: str, is_share: bool) -> None:
        axes.set(xlabel=axis_label(self._key), ylabel=label)
        axes.grid(True)
        # A measure may be missing at some values of the rule.
        axes.update_datalim([(x, 0) for x in self._xs], updatey=False)
        if is_share:
            as_percent(axes.yaxis)
        if self._is_number:
            set_linear_or_log_axis(axes, self._xs)
            return
        axes.set(xticks=self._xs, xlim=(-0.5, len(self._xs) - 0.5))
        labels = [canvas.name(value, 0.15) for value in self._values]
        needed = len(labels) * max(text_width(label, canvas.small_size) for label in labels)
        axes.set_xticklabels(labels, rotation=90 * (needed > 0.24 * canvas.width))


def _profiles_in(section: Section, point: Point, keys: Sequence[str]) -> list[Profile]:
    """Splits a point's rows by the grid's options `keys`."""
    columns = section.study.grid_columns("profile")
    groups = grouped(point.rows, lambda row: ", ".join(f"{key} = {row[columns[key]]}"
                                                       for key in keys))
    return [Profile.of(Point(label, rows)) for label, rows in groups.items()]


def profile(section: Section) -> None:
    study = section.study
    points = study.points("profile")
    rules = {key: column for key, column in study.grid_columns("profile").items()
             if key not in NOT_RULES}
    for point in study.points("profile", ignoring=rules):
        _describe_fairest(section, point, _profiles_in(section, point, list(rules)))
    for point in points:
        _describe(section, point, Profile.of(point))

    if lengths := section.first(study.points("lengths"), MOST_PLOTS, "grid points"):
        section.show("lengths", "How long a game lasts", partial(_draw_lengths, lengths))
    _show_seats(section, points)
    _show_skill(section, [Profile.of(point) for point in points])
    for key, column in rules.items():
        for point in section.first_points(study.points("profile", ignoring=[key])):
            title = f"Each measure by {key_in_words(key)}, with {interval_name([point])}"
            chart = RuleChart(section, key, column, _profiles_in(section, point, [key]))
            section.show(curve_name(key), title, chart, point)

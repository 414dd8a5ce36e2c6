"""What a study compares: win rates, mean scores, or the mean of the cards or pips left."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Iterable, Iterator, Mapping

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .results import Row, Study
from .section import counted, decimals_for, percent
from .style import GREY

EVEN_SHARE_LINE: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1, "zorder": 1.8}


@dataclass(frozen=True)
class Scale:
    objective: str

    @staticmethod
    def of(row: Row) -> Scale:
        return Scale(row.get("objective") or "wins")

    @staticmethod
    def of_study(study: Study) -> Scale:
        """The study must have only one objective, as those from `by_objective` do."""
        rows = (row for table in study.tables.values() for row in table.rows)
        return next(map(Scale.of, rows), Scale("wins"))

    @property
    def is_rate(self) -> bool:
        return self.objective == "wins"

    @property
    def is_cost(self) -> bool:
        """Whether less is better."""
        return self.objective not in ("wins", "score")

    @property
    def column(self) -> str:
        return "win_rate" if self.is_rate else "mean"

    @property
    def name(self) -> str:
        return "Win rate" if self.is_rate else f"Mean {self.objective}" + " left" * self.is_cost

    @property
    def verb(self) -> str:
        """The word before a number in a sentence."""
        return {"wins": "wins", "score": "scores"}.get(self.objective, "is left with")

    @property
    def unit(self) -> str:
        """The word after a number in a sentence."""
        return f" {self.objective}" if self.is_cost else ""

    def text(self, row: Row, column: str = "") -> str:
        """A cell's number, with as many decimals as the row's interval supports."""
        value = row.number(column or self.column)
        low, high = (row.number(end) if row[end] else value for end in ("ci_low", "ci_high"))
        return percent(value, low, high) if self.is_rate else f"{value:.{decimals_for(low, high)}f}"

    def with_interval(self, row: Row, column: str = "") -> str:
        estimate = self.text(row, column) + self.unit
        if not row["ci_low"]:
            return estimate
        return (f"{estimate} ({100 * row.number('confidence'):g}% interval: "
                f"{self.text(row, 'ci_low')} to {self.text(row, 'ci_high')})")

    def with_games(self, row: Row) -> str:
        games = counted(row.whole("games"), "game")
        return f"{self.with_interval(row)} {'of' if self.is_rate else 'over'} {games}"

    def best_first(self, rows: Iterable[Row]) -> list[Row]:
        return sorted(rows, key=lambda row: row.number(self.column), reverse=not self.is_cost)


def even_share_of(row: Row) -> float | None:
    """One win in as many games as there are seats. None for a solo game, or if the row doesn't give
    the number of seats."""
    if row.get("deal"):
        return 1 / (row["deal"].count("/") + 1)
    return 1 / row.whole("players") if row.get("players") and row.whole("players") > 1 else None


def even_share_key(shares: Iterable[float | None]) -> list[tuple[Artist, str]]:
    """The legend's entry for the lines at these shares, or no entry if there are no lines."""
    texts = {f"{100 * share:.3g}%" for share in shares if share}
    label = f"even share, {min(texts)}" if len(texts) == 1 else "even share"
    return [(Line2D([], [], **EVEN_SHARE_LINE), label)] if texts else []


def draw_even_share(axes: Axes, share_by_x: Mapping[float, float | None]) -> None:
    """The line is level unless the share changes along the x axis."""
    places = sorted((x, share) for x, share in share_by_x.items() if share)
    if len({round(share, 6) for _, share in places}) == 1:
        axes.axhline(places[0][1], **EVEN_SHARE_LINE)
        # Otherwise the line may lie on the edge of the plot.
        axes.update_datalim(places)
        axes.autoscale_view()
    elif places:
        axes.plot(*zip(*places), **EVEN_SHARE_LINE)


def by_objective(study: Study) -> Iterator[Study]:
    """Splits a study whose grid has several objectives, since each needs figures of its own."""
    scales = dict.fromkeys(Scale.of(row) for table in study.tables.values() for row in table.rows)
    for scale in scales or [Scale("wins")]:
        yield replace(study, tables={
            name: replace(table, rows=[row for row in table.rows if Scale.of(row) == scale])
            for name, table in study.tables.items()})

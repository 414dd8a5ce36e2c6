"""What a study compares: win rates, mean scores, or the mean of the cards or pips left."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Iterable, Iterator

from matplotlib.axis import Axis

from .canvas import as_percent
from .results import Row, Study
from .section import decimals_for, percent


@dataclass(frozen=True)
class Scale:
    objective: str

    @staticmethod
    def of(row: Row) -> Scale:
        return Scale(row["objective"] if row.has("objective") else "wins")

    @staticmethod
    def of_study(study: Study) -> Scale:
        """Of a study with one objective."""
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
        """Goes before a figure."""
        return {"wins": "wins", "score": "scores"}.get(self.objective, "is left with")

    @property
    def unit(self) -> str:
        """Goes after a figure."""
        return f" {self.objective}" if self.is_cost else ""

    def text(self, row: Row, column: str = "") -> str:
        """To the decimals that the row's interval supports."""
        value = row.number(column or self.column)
        low, high = (row.number(end) if row[end] else value for end in ("ci_low", "ci_high"))
        return percent(value, low, high) if self.is_rate else f"{value:.{decimals_for(low, high)}f}"

    def with_interval(self, row: Row, column: str = "") -> str:
        figure = self.text(row, column) + self.unit
        if not row["ci_low"]:
            return figure
        return (f"{figure} ({100 * row.number('confidence'):g}% interval: "
                f"{self.text(row, 'ci_low')} to {self.text(row, 'ci_high')})")

    def best_first(self, rows: Iterable[Row]) -> list[Row]:
        return sorted(rows, key=lambda row: row.number(self.column), reverse=not self.is_cost)

    def format(self, axis: Axis) -> None:
        if self.is_rate:
            as_percent(axis)


def by_objective(study: Study) -> Iterator[Study]:
    """A grid may have several objectives, and each needs axes of its own."""
    scales = dict.fromkeys(Scale.of(row) for table in study.tables.values() for row in table.rows)
    for scale in scales or [Scale("wins")]:
        yield replace(study, tables={
            name: replace(table, rows=[row for row in table.rows if Scale.of(row) == scale])
            for name, table in study.tables.items()})

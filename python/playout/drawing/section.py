"""What the report says about one study."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Sequence, TypeVar

from .canvas import USUAL_WIDTH, Chart, Picture
from .results import Point, Study

MOST_FINDINGS = 16
EXACT_DECIMALS = 3
MOST_FIGURES_OF_A_KIND = 4

Item = TypeVar("Item")


@dataclass
class Section:
    study: Study
    findings: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # These say what the figures leave out. Drawing a picture may add to them.
    notes: list[str] = field(default_factory=list)

    def add_finding(self, point: Point, sentence: str) -> None:
        if len(self.findings) < MOST_FINDINGS:
            self.findings.append(f"{point.label}: {sentence}" if point.label else sentence)
        else:
            self.note(f"Only the first {MOST_FINDINGS} findings are given.")

    def show(self, name: str, title: str, chart: Chart, point: Point | None = None, *,
             width: float = USUAL_WIDTH, is_page: bool = False) -> None:
        """Adds a picture. If the name is taken, the picture is called `name.2`, and so on."""
        title += f" ({point.heading})" if point and point.label else ""
        earlier = sum(picture.name.split(".")[0] == name for picture in self.pictures)
        name += f".{earlier + 1}" if earlier else ""
        self.pictures.append(Picture(name, title, chart, width, is_page))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def first(self, items: Sequence[Item], most: int, what: str) -> Sequence[Item]:
        """The first `most` items. If there are more, a note tells the reader."""
        if len(items) > most:
            self.note(f"Some figures show only the first {most} of {len(items):,} {what}.")
        return items[:most]

    def first_points(self, points: Sequence[Point]) -> Sequence[Point]:
        """The grid points that each get a figure of their own."""
        return self.first(points, MOST_FIGURES_OF_A_KIND, "grid points")


def decimals_for(low: float, high: float) -> int:
    """Enough decimals to show the first digit of an interval's half-width, or its first two digits
    if the first is 1."""
    if high <= low:
        return EXACT_DECIMALS
    return max(0, -math.floor(math.log10((high - low) / 4)))


def percent(fraction: float, low: float = 0, high: float = 0) -> str:
    """With as many decimals as the interval from `low` to `high` supports."""
    return f"{100 * fraction:.{decimals_for(100 * low, 100 * high)}f}%"


def p_value_text(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return separator.join(names[:most]) + more


def interval_name(points: Sequence[Point]) -> str:
    """Such as "95% interval". It has no percentage if the rows have several confidence levels."""
    levels = {row.number("confidence") for point in points for row in point.rows}
    return f"{100 * levels.pop():g}% interval" if len(levels) == 1 else "interval"

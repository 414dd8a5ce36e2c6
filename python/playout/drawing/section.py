"""What the report says about one study."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Iterator, Sequence, TypeVar

from matplotlib.figure import Figure

from .canvas import Picture, set_title
from .results import Point, Study

MOST_FINDINGS = 16
EXACT_DECIMALS = 3
MOST_FIGURES_OF_A_KIND = 4

Item = TypeVar("Item")


@dataclass
class Section:
    study: Study
    has_titles: bool = True
    findings: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    # What the figures leave out.
    notes: list[str] = field(default_factory=list)

    def find(self, point: Point, sentence: str) -> None:
        if len(self.findings) < MOST_FINDINGS:
            self.findings.append(f"{point.label}: {sentence}" if point.label else sentence)
        else:
            self.note(f"Only the first {MOST_FINDINGS} findings are given.")

    def show(self, name: str, title: str, figure: Figure, point: Point | None = None) -> None:
        """A name that is used again gets a number."""
        title += f" ({point.label})" if point and point.label else ""
        earlier = sum(picture.name.split(".")[0] == name for picture in self.pictures)
        if self.has_titles:
            set_title(figure, title)
        self.pictures.append(Picture(f"{name}.{earlier + 1}" if earlier else name, title, figure))

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def first(self, items: Sequence[Item], most: int, what: str) -> Sequence[Item]:
        """As many as a figure has room for. The reader is told of the rest."""
        if len(items) > most:
            self.note(f"Some figures show only the first {most} of {len(items):,} {what}.")
        return items[:most]

    def each(self, points: Sequence[Point]) -> Iterator[Point]:
        """For a figure that is drawn anew for each point."""
        yield from self.first(points, MOST_FIGURES_OF_A_KIND, "grid points")


def decimals_for(low: float, high: float) -> int:
    """Those that an interval supports: one digit of its half-width, or two from a leading 1."""
    if high <= low:
        return EXACT_DECIMALS
    return max(0, -math.floor(math.log10((high - low) / 4)))


def p_value_text(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def percent(fraction: float, low: float = 0, high: float = 0) -> str:
    """To the decimals that its interval supports, if it has one."""
    return f"{100 * fraction:.{decimals_for(100 * low, 100 * high)}f}%"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

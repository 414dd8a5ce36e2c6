"""What the report says about one study."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Iterator, Sequence, TypeVar

from matplotlib.figure import Figure

from .canvas import Picture, render, set_title
from .results import Point, Study

MOST_FINDINGS = 16
MOST_FIGURES_OF_A_KIND = 4

Item = TypeVar("Item")


@dataclass
class Section:
    study: Study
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
        set_title(figure, title)
        self.pictures.append(render(figure, f"{name}.{earlier + 1}" if earlier else name, title))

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


def percent(fraction: float) -> str:
    return f"{100 * fraction:.3f}%"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

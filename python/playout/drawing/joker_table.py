"""A page for a 7 Wonders player to print: each best use of the jokers, in black on white."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, product
from typing import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from .canvas import new_figure
from .results import Row, grouped
from .section import Section, counted

# In points. With its title, the sheet fits within the margins of both A4 and Letter.
WIDTH, MOST_HEIGHT = 530, 640
# A sheet that is a little wider is still legible when the printer fits it to the page.
MOST_WIDTH = 580
FONT_SIZE, LINE, PADDING, GAP = 7.5, 13.5, 2.8, 10
LETTERS_IN_LINE = 130
# The base game has four cards of a symbol.
MOST_COUNTS = 5
SYMBOLS = ("tablets", "gears", "compasses")


@lru_cache(maxsize=4096)
def _width(text: str, weight: str) -> float:
    font = FontProperties(size=FONT_SIZE, weight=weight)
    return float(TextToPath().get_text_width_height_descent(text, font, False)[0]) if text else 0


def _write(axes: Axes, x: float, y: float, text: str, weight: str = "normal") -> None:
    """On the line whose top is at `y`."""
    if text:
        axes.text(x, y + 0.7 * LINE, text, size=FONT_SIZE, weight=weight).set_in_layout(False)


@dataclass
class Cell:
    text: str = ""
    weight: str = "normal"

    @property
    def width(self) -> float:
        return _width(self.text, self.weight) + 2 * PADDING


@dataclass
class Block:
    """A ruled table under a caption. Its first row holds the headings."""

    caption: str
    rows: list[list[Cell]]
    # The number of rows between heavy rules.
    band: int

    @property
    def edges(self) -> list[float]:
        widths = (max(cell.width for cell in column) for column in zip(*self.rows))
        return [0, *accumulate(widths)]

    @property
    def width(self) -> float:
        return max(self.edges[-1], _width(self.caption, "bold"))

    @property
    def height(self) -> float:
        return LINE * (len(self.rows) + 1)

    def draw(self, axes: Axes, left: float, top: float) -> None:
        _write(axes, left, top - 1, self.caption, weight="bold")
        xs = [left + edge for edge in self.edges]
        ys = [top + LINE * (line + 1) for line in range(len(self.rows) + 1)]
        for y, row in zip(ys, self.rows):
            for x, cell in zip(xs, row):
                _write(axes, x + PADDING, y, cell.text, weight=cell.weight)
        weights = [0.9 if line == 0 or (line - 1) % self.band == 0 else 0.25
                   for line in range(len(ys))]
        axes.hlines(ys, xs[0], xs[-1], color="black", linewidth=weights, clip_on=False)
        axes.vlines(xs, ys[0], ys[-1], color="black", linewidth=0.25, clip_on=False)


def _letters(choice: str) -> str:
    """`TT+g+C>T` for `tablet+tablet+mask:gear+swap:compass>tablet`."""
    def run(cards: list[str]) -> str:
        return "".join(card[0] * count if count <= 3 else f"{count}{card[0]}"
                       for card, count in Counter(cards).items())

    kinds: dict[str, list[str]] = {"": [], "mask": [], "swap": []}
    for card in filter(None, choice.split("+")):
        kind, _, symbols = card.rpartition(":")
        kinds.setdefault(kind, []).append(symbols)
    swaps = [">".join(symbol[:1] for symbol in swap.upper().split(">")) for swap in kinds["swap"]]
    return "+".join(filter(None, [run(kinds[""]).upper(), run(kinds["mask"]), *swaps]))


def _hands_block(jokers: int, rows: Sequence[Row]) -> Block:
    hands = {tuple(row.whole(symbol) for symbol in SYMBOLS): row for row in rows}
    tablets, gears, compasses = (sorted(set(counts))[:MOST_COUNTS] for counts in zip(*hands))

    def cell(row: Row | None) -> Cell:
        if row is None:
            return Cell()
        uses = [_letters(choice) for choice in reversed(row["choice"].split("|"))]
        choices = (" / " if "+" in uses[0] else "/").join(uses)
        return Cell(row["score"].rjust(2, "\N{FIGURE SPACE}") + " " + choices)

    lines = [[Cell(text, weight="bold") for text in ["T", "G", *(f"{c} C" for c in compasses)]]]
    lines += [[Cell(str(t), weight="bold"), Cell(str(g), weight="bold"),
               *(cell(hands.get((t, g, c))) for c in compasses)]
              for t, g in product(tablets, gears)]
    return Block(counted(jokers, "joker"), lines, len(gears))


def _leads(row: Row, symbol: str) -> str:
    least, most = row[f"{symbol}_lead_min"], row[f"{symbol}_lead_max"]
    return least if most == least else f"{least} to {most}" if most else f"{least}+"


def _chart_block(jokers: int, rows: Sequence[Row]) -> Block:
    middles = list(grouped(rows, lambda row: _leads(row, "middle")))
    lines = [[Cell(text, weight="bold") for text in ["L−S", *(f"M−S: {m}" for m in middles)]]]
    for longest, line in grouped(rows, lambda row: _leads(row, "longest")).items():
        choices = {_leads(row, "middle"): row["choice"].replace("|", "/") for row in line}
        lines.append([Cell(longest, weight="bold"), *(Cell(choices.get(m, "")) for m in middles)])
    return Block(counted(jokers, "joker"), lines, len(lines) - 1)


def _hands_key(row: Row) -> str:
    key = ("Find the row of your tablets (T) and gears (G), and the column of your compasses (C). "
           "A cell has your score, and a letter for what each joker becomes. Choices between "
           f"slashes score the same. A set is worth {row['set_bonus']} points.")
    if masks := row.whole("masks"):
        key += (f" With {counted(masks, 'mask')}: small letters are the copies, from the "
                f"neighbours' {row['neighbors']}.")
    if row.has("swaps") and (swaps := row.whole("swaps")):
        key += f" With {counted(swaps, 'swap')}: G>T turns a gear into a tablet."
    if majority := row.whole("majority"):
        key += f" With {counted(majority, 'majority card')}."
    return key


def _chart_key(row: Row) -> str:
    key = ("For a hand of any size: L is your longest symbol, M the middle one and S the shortest. "
           "L−S and M−S are their leads in cards. A cell has a letter for where each joker goes.")
    if row.whole("masks"):
        key += " Count the masks' copies as cards first."
    if row.has("swaps") and row.whole("swaps"):
        key += " This leaves out the swaps, which may change a choice."
    return key


class Sheet:
    """Parts one below another, each a key and as many of its blocks abreast as have room."""

    def __init__(self) -> None:
        self.height: float = 0
        self.lines: list[tuple[float, str]] = []
        self.blocks: list[tuple[float, float, Block]] = []

    def add(self, key: str, blocks: Iterable[Block]) -> int:
        """Returns the number of blocks that had room."""
        lines = textwrap.wrap(key, LETTERS_IN_LINE)
        top = self.height + LINE * (len(lines) + 0.5)
        placed: list[tuple[float, float, Block]] = []
        left: float = 0
        for block in blocks:
            if left + block.width > MOST_WIDTH or top + block.height > MOST_HEIGHT:
                break
            placed.append((left, top, block))
            left += block.width + GAP
        if placed:
            self.lines += [(self.height + LINE * at, line) for at, line in enumerate(lines)]
            self.blocks += placed
            self.height = top + max(block.height for *_, block in placed) + GAP
        return len(placed)

    def draw(self) -> Figure:
        width = max(WIDTH, *(left + block.width for left, _, block in self.blocks))
        # The layout's padding lies outside the axes, so that a unit of theirs is a point.
        figure = new_figure(self.height / 72 + 0.12, width / 72 + 0.16)
        axes = figure.add_subplot(xlim=(0, width), ylim=(self.height, 0))
        axes.set_axis_off()
        for top, line in self.lines:
            _write(axes, 0, top, line.replace("$", r"\$"))
        for left, top, block in self.blocks:
            block.draw(axes, left, top)
        return figure


def joker_table(section: Section, hands: dict[str, list[Row]],
                chart: Sequence[Row]) -> Figure | None:
    """`hands` are the rows of the table `jokers`, by their number of jokers other than 0."""
    if not hands:
        return None
    sheet = Sheet()
    blocks = (_hands_block(int(jokers), rows) for jokers, rows in hands.items())
    shown = sheet.add(_hands_key(next(iter(hands.values()))[0]), blocks)
    if shown < len(hands):
        section.note(f"The joker table has room for the hands of {shown} of {len(hands):,} numbers "
                     "of jokers. Fewer numbers of jokers or of compasses leave more room.")
    if chart:
        sheet.add(_chart_key(chart[0]), (_chart_block(int(jokers), rows)
                                         for jokers, rows in grouped(chart, "jokers").items()))
    return sheet.draw() if sheet.blocks else None

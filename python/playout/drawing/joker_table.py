"""A page for a 7 Wonders player to print: each best use of the jokers, in black on white."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Iterable, Sequence

from matplotlib.axes import Axes

from .canvas import MARGINS, Canvas
from .lettering import text_width
from .results import Point, Row, grouped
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


def _width(text: str, weight: str) -> float:
    return 72 * text_width(text, FONT_SIZE, weight)


def _write(axes: Axes, scale: float, x: float, y: float, text: str, weight: str = "normal") -> None:
    """`y` is the top of the line."""
    if text:
        axes.text(x, y + 0.7 * LINE, text, size=scale * FONT_SIZE, weight=weight, in_layout=False)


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

    def draw(self, axes: Axes, scale: float, left: float, top: float) -> None:
        _write(axes, scale, left, top - 1, self.caption, weight="bold")
        xs = [left + edge for edge in self.edges]
        ys = [top + LINE * (line + 1) for line in range(len(self.rows) + 1)]
        for y, row in zip(ys, self.rows):
            for x, cell in zip(xs, row):
                _write(axes, scale, x + PADDING, y, cell.text, weight=cell.weight)
        weights = [scale * (0.9 if line == 0 or (line - 1) % self.band == 0 else 0.25)
                   for line in range(len(ys))]
        axes.hlines(ys, xs[0], xs[-1], color="black", linewidth=weights, clip_on=False)
        axes.vlines(xs, ys[0], ys[-1], color="black", linewidth=0.25 * scale, clip_on=False)


def _letters(choice: str) -> str:
    """Gives `TT+g+C>T` for `tablet+tablet+mask:gear+swap:compass>tablet`."""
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


def _explain_hands(row: Row) -> str:
    text = ("Find the row of your tablets (T) and gears (G), and the column of your compasses (C). "
            "A cell has your score, and a letter for what each joker becomes. Choices between "
            f"slashes score the same. A set is worth {row['set_bonus']} points.")
    if masks := row.whole("masks"):
        text += (f" With {counted(masks, 'mask')}: small letters are the copies, from the "
                 f"neighbours' {row['neighbors']}.")
    if row.has("swaps") and (swaps := row.whole("swaps")):
        text += f" With {counted(swaps, 'swap')}: G>T turns a gear into a tablet."
    if majority := row.whole("majority"):
        text += f" With {counted(majority, 'majority card')}."
    return text


def _explain_chart(row: Row) -> str:
    text = ("For a hand of any size: L is your longest symbol, M the middle one and S the "
            "shortest. L−S and M−S are their leads in cards. A cell has a letter for where each "
            "joker goes.")
    if row.whole("masks"):
        text += " Count the masks' copies as cards first."
    if row.has("swaps") and row.whole("swaps"):
        text += " This leaves out the swaps, which may change a choice."
    return text


class Sheet:
    """A column of parts. Each part is an explanation, above as many blocks as fit in one row."""

    def __init__(self) -> None:
        self.height: float = 0
        self.lines: list[tuple[float, str]] = []
        self.blocks: list[tuple[float, float, Block]] = []

    def add(self, explanation: str, blocks: Iterable[Block]) -> int:
        """Returns the number of blocks that had room."""
        lines = textwrap.wrap(explanation, LETTERS_IN_LINE)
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

    @property
    def width(self) -> float:
        return max(WIDTH, *(left + block.width for left, _, block in self.blocks))

    def draw(self, canvas: Canvas) -> None:
        axes, scale = canvas.sheet(self.width / 72, self.height / 72)
        axes.set(xlim=(0, self.width), ylim=(self.height, 0))
        for top, line in self.lines:
            _write(axes, scale, 0, top, line.replace("$", r"\$"))
        for left, top, block in self.blocks:
            block.draw(axes, scale, left, top)


def show_joker_table(section: Section, point: Point, hands: dict[str, list[Row]],
                     chart: Sequence[Row]) -> None:
    """`hands` has the rows of the table `jokers` that have a joker, by their number of jokers."""
    if not hands:
        return
    sheet = Sheet()
    blocks = (_hands_block(int(jokers), rows) for jokers, rows in hands.items())
    shown = sheet.add(_explain_hands(next(iter(hands.values()))[0]), blocks)
    if shown < len(hands):
        section.note(f"The joker table has room for the hands of {shown} of {len(hands):,} numbers "
                     "of jokers. Fewer numbers of jokers or of compasses leave more room.")
    if chart:
        sheet.add(_explain_chart(chart[0]), (
            _chart_block(int(jokers), rows) for jokers, rows in grouped(chart, "jokers").items()))
    if sheet.blocks:
        section.show("table", "7 Wonders science: joker table", sheet.draw, point,
                     width=sheet.width / 72 + MARGINS)

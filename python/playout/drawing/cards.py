"""Dimension's cards, in words that are short enough for a figure."""

from __future__ import annotations

import re
from itertools import permutations
from typing import Iterator, NamedTuple, Sequence

from .results import Row

COLOURS = {"K": "black", "W": "white", "B": "blue", "G": "green", "O": "orange"}


class Form(NamedTuple):
    """The words for the cards that are written alike, apart from their colours."""

    # For one card. The fields are its colours.
    card: str
    # For all these cards together.
    kind: str


# In the keys, `a` is a card's first colour and `b` is a different colour.
FORMS = {
    "a": Form("exactly one {0}", "exactly one of a colour"),
    "aa": Form("exactly two {0}", "exactly two of a colour"),
    "ab": Form("{0} and {1} total {total}", "two colours total {total}"),
    "a>b": Form("more {0} than {1}", "more of one colour than another"),
    "a|a": Form("each {0} touches {0}", "a colour must touch itself"),
    "a|b": Form("{0} and {1} must touch", "two colours must touch"),
    "axa": Form("no {0} touches {0}", "a colour must not touch itself"),
    "axb": Form("no {0} touches {1}", "two colours must not touch"),
    "*/a": Form("each {0} is covered", "a colour must be covered"),
    "a/*": Form("no {0} is covered", "a colour must not be covered"),
}
PUBLISHED_FORMS = {"*/a": Form("{0} only on the bottom", "a colour only on the bottom")}


def _words(card: str, rules: str) -> Form:
    """A card that playout would not write keeps its code."""
    code, _, total = card.partition("=")
    letters = list(dict.fromkeys(letter for letter in code if letter in COLOURS))
    forms = {**FORMS, **PUBLISHED_FORMS} if rules == "published" else FORMS
    form = forms.get(code.translate(dict(zip(map(ord, letters), "ab"))))
    if form is None or not letters:
        return Form(card, card)
    return Form(*(text.format(*map(COLOURS.get, letters * 2), total=total or 4) for text in form))


def kind_in_words(card: str, rules: str) -> str:
    return _words(card, rules).kind


def cards_in(row: Row) -> list[str]:
    return [card for card in row["constraints"].split(",") if card]


def deal_in_words(cards: Sequence[str], rules: str) -> list[str]:
    """A pair such as W and WW counts as one card, which asks for exactly three."""
    paired = [letter for letter in COLOURS if letter in cards and letter * 2 in cards]
    return [f"exactly three {COLOURS[card]} ({card}, {card * 2})" if card in paired
            else f"{_words(card, rules).card} ({card})"
            for card in cards if card not in [letter * 2 for letter in paired]]


def _recoloured(cards: Sequence[str], letters: Sequence[str]) -> frozenset[str]:
    """The deal with each colour renamed. Where a card's two colours can swap, they are sorted."""
    renaming = str.maketrans("".join(COLOURS), "".join(letters))
    return frozenset(re.sub(r"^([A-Z])([|x]?)([A-Z])",
                            lambda match: match[2].join(sorted(match.group(1, 3))),
                            card.translate(renaming)) for card in cards)


def different_deals(rows: Sequence[Row]) -> Iterator[Row]:
    """Skips a deal that has the best stack of an earlier deal, or its cards in other colours."""
    deals: set[frozenset[str]] = set()
    boards: set[str] = set()
    for row in rows:
        cards = cards_in(row)
        if _recoloured(cards, list(COLOURS)) in deals:
            continue
        deals.update(_recoloured(cards, letters) for letters in permutations(COLOURS))
        if row["board"] not in boards:
            boards.add(row["board"])
            yield row

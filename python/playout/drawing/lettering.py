"""Measures, shortens and wraps the text of figures. Widths are in inches, font sizes in points."""

from __future__ import annotations

import textwrap
from functools import lru_cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

LONGEST_NAME = 24


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, weight: str = "normal") -> float:
    if not text:
        return 0
    font = FontProperties(family=["DejaVu Sans"], size=size, weight=weight)
    return float(TextToPath().get_text_width_height_descent(text, font, False)[0]) / 72


def plain(text: str, most: int = LONGEST_NAME) -> str:
    """A user's text, shortened in the middle and escaped, so that matplotlib draws it as it is."""
    text = "".join(c if c.isprintable() else " " for c in text)
    if len(text) > most:
        text = text[:most // 2] + "…" + text[len(text) - (most - 1) // 2:]
    # A legend drops a label that starts with an underscore.
    return ("\N{HAIR SPACE}" if text.startswith("_") else "") + text.replace("$", r"\$")


def shortened(text: str, width: float, size: float, most: int = LONGEST_NAME) -> str:
    """The same as `plain`, but shortened further if it is wider than `width`."""
    while most > 3 and text_width(plain(text, most), size) > width:
        most = min(most, len(text)) - 1
    return plain(text, most)


def wrapped(text: str, width: float, size: float, weight: str = "normal") -> list[str]:
    """Breaks a text into lines that are no wider than `width`."""
    whole = text_width(text, size, weight)
    if whole <= width:
        return [text] if text else []
    letters = int(len(text) * width / whole) + 3
    while letters > 4 and any(text_width(line, size, weight) > width
                              for line in textwrap.wrap(text, letters)):
        letters -= 1
    return textwrap.wrap(text, max(letters, 4))

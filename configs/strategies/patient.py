"""A ranking: play first where you wait for others, and last where others wait for you."""

from __future__ import annotations

from typing import Any


def rank(card: Any, held: list[Any], need: float = 1.0, free: float = 0.0) -> float:
    values = [card.value, *(other.value for other in held)]
    low, high = min(values), max(values)
    # The cards of others that lie before your farthest, and those that lie past it.
    needed = high - low + 1 - len(values)
    freed = (low - 1 if card.value <= 7 else 0) + (13 - high if card.value >= 7 else 0)
    return float(need * needed + free * freed)

"""A position strategy in numpy: play the card that leaves you the most to play next."""

from __future__ import annotations

from typing import Any

import numpy


def score_cards(positions: Any, reach: float = 0.1) -> Any:
    hand, values = positions.hand, positions.values
    opened = numpy.zeros(hand.shape)
    opened[:, :, 1:] += hand[:, :, :-1] & (values[1:] <= 7)
    opened[:, :, :-1] += hand[:, :, 1:] & (values[:-1] >= 7)
    return opened + reach * abs(values - 7)

"""Its moves depend on every member of the position, as those of watcher.cpp do."""

import numpy


def score_cards(positions):
    weights = positions.values + 15 * numpy.arange(4)[:, None]
    by_seat = (positions.hand_sizes + 3 * positions.passes
               + (positions.lacks * weights).sum((2, 3)))
    total = (positions.seat + ((positions.hand + 2 * positions.table) * weights).sum((1, 2))
             + by_seat @ numpy.arange(1, positions.rules.players + 1)
             + (positions.luck % 1000).astype(int))
    places = positions.playable.reshape(-1, 52).cumsum(1)
    scores = (places == 1 + (total % places[:, -1])[:, None]).astype(float)
    scores[(positions.passes_left > 0) & (total % 7 == 0)] = -numpy.inf
    return scores.reshape(-1, 4, 13)

import functools

import numpy


@functools.lru_cache
def scores_by_holding(seven):
    """For each of the 8,192 ways to hold cards of one suit, the score of each of its cards."""
    places = numpy.arange(13)
    holds = (numpy.arange(1 << 13)[:, None] >> places & 1).astype(bool)
    scores = numpy.zeros(holds.shape, numpy.int8)
    for card in places:
        outward = ((places <= card) & (card <= seven)) | ((places >= card) & (card >= seven))
        held, others = holds & outward, ~holds & outward
        between = (held.cumsum(1) > 0) & (held[:, ::-1].cumsum(1)[:, ::-1] > 0)
        need = (others & between).sum(1)
        opens = (others & (abs(places - card) == 1)).any(1)
        scores[:, card] = numpy.where(need > 0, need, -others.sum(1) * opens)
    return scores


def score_cards(positions):
    holdings = positions.hand @ (1 << numpy.arange(13, dtype=numpy.int16))
    return scores_by_holding(list(positions.values).index(7))[holdings]

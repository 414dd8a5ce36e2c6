"""A ranking with more scores than the vector engine's table holds, as in many_scores.cpp."""


def rank(card, held):
    return 1e-9 * sum(other.value ** 3 for other in held)

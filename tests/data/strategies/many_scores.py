"""A ranking with more scores than a byte can number, as in many_scores.cpp."""


def rank(card, held):
    return 1e-9 * sum(other.value ** 3 for other in held)

"""The moves of configs/strategies/mobile.py, as a ranking."""


def rank(card, held):
    opened = sum(abs(other.value - card.value) == 1 for other in held)
    return opened + 0.1 * abs(card.value - 7)

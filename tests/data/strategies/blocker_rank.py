"""The moves of configs/strategies/blocker.cpp with a low ace, as a ranking."""


def rank(card, held):
    beyond = 12 if card.value == 7 else 6 - abs(card.value - 7)
    return 2 * len(held) - (beyond - len(held))

def rank(card, held, weight=1.0):
    return round(weight * len(held) - abs(card.value - 7))

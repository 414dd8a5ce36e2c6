def rank(card, held, reach=1.0):
    return reach * abs(card.value - 7)

def score_cards(positions, reach=1.0):
    return positions.playable * (reach * abs(positions.values - 7))

def score_cards(positions):
    return positions.playable

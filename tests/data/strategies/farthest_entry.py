def human_turn(pgs, reach=1.0):
    return max(pgs["playable_cards"], key=lambda card: reach * abs(card.value - 7))

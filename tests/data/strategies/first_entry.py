def human_turn(pgs):
    return pgs["playable_cards"][0]

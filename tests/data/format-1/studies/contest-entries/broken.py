def human_turn(pgs):
    """Fails in a game with a very wide choice."""
    if len(pgs["playable_cards"]) >= 6:
        raise ValueError("too many cards")
    return pgs["playable_cards"][0]

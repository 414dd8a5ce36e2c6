def human_turn(pgs):
    """Now and then returns a card that it may not play."""
    if len(pgs["playable_cards"]) >= 5:
        return (14, "stars")
    return pgs["playable_cards"][0]

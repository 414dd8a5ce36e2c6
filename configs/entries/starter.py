"""A first entry. Copy it, change it, and see where it ranks:

    playout sevens contest starter.py random lanes
"""

from __future__ import annotations

from typing import Any


def human_turn(pgs: dict[str, Any]) -> Any:
    """Called on each of your turns that has a playable card. Return one of them.

    A card is a named tuple: card.value runs from 1 (ace) to 13 (king), and card.suit is "clubs",
    "diamonds", "hearts" or "spades". `pgs` holds all that you may know:

        pgs["playable_cards"]  the cards that you can play now, sorted
        pgs["player_hand"]     all your cards, sorted
        pgs["table"]           four ascending lists, one for each suit
        pgs["cards_played"]    a row for each round, a column for each seat; (None, None) is a pass
        pgs["player_turn"]     your seat, from 1
        pgs["player_hands"]    a list for each seat, with (None, None) for each hidden card

    Print whatever you like: `playout sevens replay` shows it beside the turn.
    """
    hand = pgs["player_hand"]

    def cards_waiting(card: Any) -> int:
        """How many of my cards can't be played until this one is."""
        suit = [other.value for other in hand if other.suit == card.suit]
        below = [value for value in suit if value < card.value <= 7]
        above = [value for value in suit if value > card.value >= 7]
        return len(below) + len(above)

    # Among equals, max keeps the first.
    return max(pgs["playable_cards"], key=cards_waiting)

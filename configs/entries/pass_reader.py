"""A stronger entry: it opens the lanes that it needs, and reads passes to know when to do it.

A lane is one suit in one direction from the seven. A player who can play must, so a pass shows that
the player holds none of the cards that were open. If such a player holds the card that is opened
next, it has no choice but to play it.
"""

from __future__ import annotations

from typing import Any

# The gain from opening a lane that I need, for each player who has just passed.
GAIN_OF_FORCING = 0.5


def stuck_players(pgs: dict[str, Any]) -> int:
    """How many of the others passed on their latest turn."""
    moves = [move for row in pgs["cards_played"] for move in row]
    others = len(pgs["player_hands"]) - 1
    return moves[-others:].count((None, None))


def lanes_beyond(card: Any) -> list[range]:
    """The values past the card, outwards. A seven heads both of its lanes."""
    down, up = range(card.value - 1, 0, -1), range(card.value + 1, 14)
    return [down, up] if card.value == 7 else [down if card.value < 7 else up]


def worth(card: Any, hand: set[Any], stuck: int) -> float:
    needed = freed = opened = 0
    for lane in lanes_beyond(card):
        mine = [(value, card.suit) in hand for value in lane]
        reach = max((place + 1 for place, held in enumerate(mine) if held), default=0)
        needed += mine[:reach].count(False)  # others must play these before I can finish
        freed += len(mine) - reach  # only others gain from these
        opened += mine[:1].count(False)
    if not opened:
        return needed
    return needed + GAIN_OF_FORCING * stuck if needed else -freed


def human_turn(pgs: dict[str, Any]) -> Any:
    hand, stuck = set(pgs["player_hand"]), stuck_players(pgs)
    return max(pgs["playable_cards"], key=lambda card: worth(card, hand, stuck))

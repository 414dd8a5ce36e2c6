"""Kuhn poker. Two players each put in a chip, and get one card from a jack, a queen and a king.

In turn they pass, or bet one more chip. Whoever passes after a bet has folded, and loses. If both
pass or both bet, the higher card takes the pot. The score is the chips won or lost.

    playout game simulate kuhn.py --strategy random,honest,peek --opponents honest --objective score
"""

from random import Random

JACK, QUEEN, KING = DECK = range(3)


class Game:
    def __init__(self) -> None:
        self.players = 2
        self.cards: list[int] = []
        self.calls: list[str] = []

    def start(self, luck: Random) -> None:
        self.cards = luck.sample(DECK, 2)

    def hide(self, seat: int, luck: Random) -> None:
        """As far as this seat knows, the other player holds either of the two remaining cards."""
        self.cards[1 - seat] = luck.choice([card for card in DECK if card != self.cards[seat]])

    def seat(self) -> int:
        return len(self.calls) % 2

    def moves(self) -> list[str]:
        goes_on = len(self.calls) < 2 or self.calls == ["pass", "bet"]
        return ["pass", "bet"] if goes_on else []

    def play(self, move: str, luck: Random) -> None:
        self.calls.append(move)

    def score(self, seat: int) -> int:
        bets = self.calls.count("bet")
        winner = self.calls.index("bet") % 2 if bets == 1 else self.cards.index(max(self.cards))
        chips = 2 if bets == 2 else 1
        return chips if seat == winner else -chips

    def show(self, seat: int) -> str:
        card = ["jack", "queen", "king"][self.cards[seat]]
        return f"You hold the {card}. So far: {', '.join(self.calls) or 'nothing'}"

    def measures(self) -> dict[str, float]:
        return {"folds": self.calls.count("bet") == 1}


def honest(game: Game, moves: list[str], luck: Random) -> str:
    """Bets only with the king."""
    return "bet" if game.cards[game.seat()] == KING else "pass"


def peek(game: Game, moves: list[str], luck: Random) -> str:
    """Tries to cheat, and fails: it gets a copy in which `hide` has replaced the other card."""
    mine, other = game.cards[game.seat()], game.cards[1 - game.seat()]
    return "bet" if mine > other else "pass"

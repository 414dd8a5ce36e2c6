"""A game to start from. Each seat has a secret die, and may add more rolls to it. The highest total
that is not over the limit wins. Replace the rules with your own, and then try these commands:

    playout game check mine.py
    playout game simulate mine.py --strategy random,careful,mcts:iterations=50 --games 1000
    playout game replay mine.py --game 0
"""

from __future__ import annotations

from random import Random


class Game:
    def __init__(self, players: int = 2, limit: int = 13) -> None:
        """Each keyword argument is a rule, as in `--rule limit=10,13`. `players` is the number of
        seats, from 1 to 8. Keep everything that changes in `self`, so that a copy is a separate
        game."""
        self.players, self.limit = players, limit
        self.mover = 0
        self.secret = [0] * players
        self.rolled = [0] * players

    def start(self, luck: Random) -> None:
        """Optional: the deal. Take all random numbers from `luck`, so that games can be
        replayed."""
        self.secret = [luck.randint(1, 6) for _ in range(self.players)]

    def seat(self) -> int:
        """Whose turn it is. Seats are numbered from 0."""
        return self.mover

    def moves(self) -> list[str]:
        """The legal moves, which may be any hashable values. An empty list ends the game."""
        return ["roll", "stand"] if self.mover < self.players else []

    def play(self, move: str, luck: Random) -> None:
        """Makes a move, including any dice rolls or draws."""
        if move == "roll":
            self.rolled[self.mover] += luck.randint(1, 6)
        if move == "stand" or self.rolled[self.mover] >= self.limit:
            self.mover += 1

    def score(self, seat: int) -> int:
        """A seat's result at the end. The highest wins, unless you define `won(seat)`."""
        return self.total(seat) if self.total(seat) <= self.limit else 0

    def hide(self, seat: int, luck: Random) -> None:
        """Optional: replaces everything that the seat can't see with a random guess. Without it,
        strategies can see every secret."""
        for other in range(self.players):
            if other != seat:
                self.secret[other] = luck.randint(1, 6)

    def show(self, seat: int) -> str:
        """Optional: a text for a person, which says what the seat can see."""
        return f"Your secret die is {self.secret[seat]}. The open rolls add up to {self.rolled}."

    def total(self, seat: int) -> int:
        return self.secret[seat] + self.rolled[seat]


def careful(game: Game, moves: list[str], luck: Random, margin: int = 4) -> str:
    """A strategy is a function whose arguments begin game, moves, luck. Any others are its
    parameters, as in `--strategy careful:margin=3`."""
    return "roll" if game.total(game.seat()) + margin <= game.limit else "stand"

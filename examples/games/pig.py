"""Pig, for 2 to 8 players. On your turn, roll a die as often as you dare, and add up the rolls.

Holding banks those points, but a 1 loses them; either ends your turn. The first to reach the goal
wins.

    playout game simulate pig.py --strategy hold,hold:at=25 --opponents hold --games 1e5
"""

from random import Random


class Game:
    def __init__(self, players: int = 2, goal: int = 100) -> None:
        if not 2 <= players <= 8:
            raise ValueError("Pig is for 2 to 8 players")
        self.players = players
        self.goal = goal
        self.roller = 0
        self.at_stake = 0
        self.banked = [0] * players

    def seat(self) -> int:
        return self.roller

    def moves(self) -> list[str]:
        if self.banked[self.roller] >= self.goal:
            return []
        return ["roll", "hold"] if self.at_stake > 0 else ["roll"]

    def play(self, move: str, luck: Random) -> None:
        if move == "hold":
            self.bank(self.at_stake)
        elif (die := luck.randint(1, 6)) == 1:
            self.bank(0)
        else:
            self.at_stake += die
            if self.banked[self.roller] + self.at_stake >= self.goal:
                self.bank(self.at_stake)

    def score(self, seat: int) -> int:
        return self.banked[seat]

    def show(self, seat: int) -> str:
        return f"Banked: {' '.join(map(str, self.banked))}. At stake: {self.at_stake}"

    def bank(self, points: int) -> None:
        """Ends the turn. A winner keeps the die, so that `moves` sees that the game is over."""
        self.banked[self.roller] += points
        self.at_stake = 0
        if self.banked[self.roller] < self.goal:
            self.roller = (self.roller + 1) % self.players


def hold(game: Game, moves: list[str], luck: Random, at: float = 20) -> str:
    """Rolls until `at` points are at stake."""
    return "roll" if game.at_stake < at else "hold"

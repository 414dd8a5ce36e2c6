"""Rock, paper, scissors. Both players show a hand at the same time. Rock beats scissors, scissors
beat paper, and paper beats rock. The loser pays the winner the stake of the winning hand.

    playout game tournament rock_paper_scissors.py --strategy rock,paper,scissors \\
        --games 600 --lineup-games 100 --objective score --rule rock_stake=1,2
"""

from random import Random

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


class Game:
    def __init__(self, rock_stake: int = 1, paper_stake: int = 1, scissors_stake: int = 1) -> None:
        self.players = 2
        self.stakes = {"rock": rock_stake, "paper": paper_stake, "scissors": scissors_stake}
        self.hands: list[str] = []

    def hide(self, seat: int, luck: Random) -> None:
        """The seats move in turn, so the second must not see what the first chose."""
        if seat == 1 and len(self.hands) == 1:
            self.hands[0] = luck.choice(list(BEATS))

    def seat(self) -> int:
        return len(self.hands) % 2

    def moves(self) -> list[str]:
        return list(BEATS) if len(self.hands) < 2 else []

    def play(self, move: str, luck: Random) -> None:
        self.hands.append(move)

    def score(self, seat: int) -> int:
        mine, other = self.hands[seat], self.hands[1 - seat]
        if mine == other:
            return 0
        return self.stakes[mine] if BEATS[mine] == other else -self.stakes[other]

    def show(self, seat: int) -> str:
        return " against ".join(self.hands) if len(self.hands) == 2 else "Choose a hand."


def rock(game: Game, moves: list[str], luck: Random) -> str:
    return "rock"


def paper(game: Game, moves: list[str], luck: Random) -> str:
    return "paper"


def scissors(game: Game, moves: list[str], luck: Random) -> str:
    return "scissors"

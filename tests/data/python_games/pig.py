"""Pig: a 1 loses the points of this turn, and holding banks them."""


class Game:
    def __init__(self, players=2, goal=100):
        self.goal = goal
        self.totals = [0] * players
        self.turn = self.points = 0

    def seat(self):
        return self.turn

    def moves(self):
        if self.totals[self.turn] >= self.goal:
            return []
        return ["roll", "hold"] if self.points else ["roll"]

    def play(self, move, luck):
        die = luck.randint(1, 6) if move == "roll" else 0
        self.points = 0 if die == 1 else self.points + die
        has_won = self.totals[self.turn] + self.points >= self.goal
        if has_won or die <= 1:
            self.totals[self.turn] += self.points
            self.points = 0
            if not has_won:
                self.turn = (self.turn + 1) % len(self.totals)

    def score(self, seat):
        return self.totals[seat]


def hold(game, moves, luck, at=20):
    return "roll" if game.points < at else "hold"

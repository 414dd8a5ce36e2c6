"""Kuhn's poker. It keeps its `luck`, which a strategy's copy must not."""


class Game:
    players = 2

    def __init__(self):
        self.calls = ()

    def start(self, luck):
        self.luck = luck
        self.cards = luck.sample([0, 1, 2], 2)

    def hide(self, seat, luck):
        self.cards[1 - seat] = (self.cards[seat] + luck.randint(1, 2)) % 3

    def seat(self):
        return len(self.calls) % 2

    def moves(self):
        is_open = len(self.calls) < 2 or self.calls == ("pass", "bet")
        return ["pass", "bet"] if is_open else []

    def play(self, move, luck):
        self.calls += (move,)

    def score(self, seat):
        if self.calls[-2:] == ("bet", "pass"):
            return 1 if seat == self.seat() else -1
        stake = 2 if "bet" in self.calls else 1
        return stake if self.cards[seat] > self.cards[1 - seat] else -stake

    def show(self, seat):
        return f"card {self.cards[seat]} after {' '.join(self.calls)}"


def honest(game, moves, luck):
    return "bet" if game.cards[game.seat()] == 2 else "pass"


def peek(game, moves, luck):
    return "bet" if game.cards[game.seat()] == max(game.cards) else "pass"

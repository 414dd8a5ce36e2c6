"""Noughts and crosses."""

LINES = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
HAS_LINE = [any(marks & line == line for line in LINES) for marks in range(512)]


class Game:
    players = 2

    def __init__(self):
        self.marks, self.free = [0, 0], list(range(9))

    def seat(self):
        return 1 - len(self.free) % 2

    def moves(self):
        return [] if HAS_LINE[self.marks[0]] or HAS_LINE[self.marks[1]] else self.free

    def play(self, move, luck):
        self.marks[self.seat()] |= 1 << move
        self.free.remove(move)

    def score(self, seat):
        return HAS_LINE[self.marks[seat]]

"""Classes and functions of the calling program as games and their strategies."""

import functools
import runpy
import threading
from random import choice

import pytest
from conftest import ROOT, run_python

import playout

PIG = ROOT / "tests/data/python_games/pig.py"


def test_a_class_and_its_functions_give_the_tables_of_their_file():
    pig = runpy.run_path(str(PIG))
    keys = dict(rule={"goal": [10, 20]}, games=300, opponents="hold")
    of_file = playout.game.simulate(PIG, strategy=["hold:at=5", "mcts:iterations=3"], **keys)
    assert list(of_file.summary.rule_goal.astype(int)) == [10, 10, 20, 20]
    for game, threads in (pig["Game"], 1), (pig["Game"], 2), (PIG, 2):
        strategies = [functools.partial(pig["hold"], at=5), "mcts:iterations=3"]
        result = playout.game.simulate(game, strategy=strategies, threads=threads, **keys)
        assert list(result.summary.wins) == list(of_file.summary.wins)


SCRIPT = """
import abc, collections, dataclasses, enum, functools, os.path, typing
import random
import playout

class Move(enum.Enum):
    LOW = 1
    HIGH = 2
    @property
    def worth(self):
        return self.value * 10

class Card(typing.NamedTuple):
    rank: int = 3

@dataclasses.dataclass(frozen=True)
class Bonus:
    points: int = 1
    notes: tuple = dataclasses.field(default_factory=tuple)

@functools.lru_cache(None)
def triangle(n):
    return n and n + triangle(n - 1)

T = typing.TypeVar("T")
NOTHING = object()
WORDS = {"a", "b"}

class Base(abc.ABC, typing.Generic[T]):
    __slots__ = ("chosen",)
    def __init__(self):
        self.chosen = NOTHING
    @abc.abstractmethod
    def moves(self): ...
    @staticmethod
    def seat():
        return 0

class Solo(Base[int]):
    players = 1
    def __init__(self, extra=0):
        super().__init__()
        self.bonus = dataclasses.replace(Bonus(), points=extra)
    @functools.cached_property
    def card(self):
        return Card()._replace(rank=4)
    def moves(self):
        return list(Move) if self.chosen is NOTHING else []
    def play(self, move, luck):
        random.shuffle([os.path.sep])
        self.chosen = move
    def score(self, seat):
        return (self.chosen.worth + triangle(self.card.rank) + len(WORDS)
                + dataclasses.asdict(self.bonus)["points"])

def low(game, moves, luck):
    return Move.LOW

def always(move):
    def chosen(game, moves, luck):
        assert isinstance(game, Solo) and game.chosen is NOTHING
        return move
    return chosen

result = playout.game.simulate(Solo, strategy=["low", always(Move.HIGH)], rule={"extra": 100},
                               objective="score", games=4, out="out", quiet=True)
print(*result.summary.mean_score)
"""


def test_a_scripts_enums_dataclasses_and_closures_reach_the_workers():
    assert run_python(SCRIPT) == "122.0 132.0\n"
    assert run_python(SCRIPT.replace('out="out"', 'out="out", resume=True')) == "122.0 132.0\n"


def test_a_method_of_the_global_generator_is_seeded_for_each_game():
    def careless(game, moves, luck):
        return choice(moves)

    first, second = (playout.game.simulate(PIG, strategy=careless, games=200) for _ in range(2))
    assert first.summary.equals(second.summary)


def game_to(goal):
    class Count:
        players = 1
        total = 0

        def seat(self):
            return 0

        def moves(self):
            return [1, 2] if self.total < goal else []

        def play(self, move, luck):
            self.total += move

        def score(self, seat):
            return self.total

    return Count


def test_a_changed_class_is_not_resumed():
    playout.game.simulate(game_to(3), games=10, out="out")
    playout.game.simulate(game_to(3), games=20, out="out", resume=True)
    with pytest.raises(playout.InputError, match="function:Count"):
        playout.game.simulate(game_to(4), games=30, out="out", resume=True)


def test_a_changed_property_is_not_resumed():
    def worth(points):
        return type("Worth", (game_to(3),), {"points": property(lambda self: points),
                                             "score": lambda self, seat: self.points})

    playout.game.simulate(worth(1), games=10, out="out")
    with pytest.raises(playout.InputError, match="function:Worth"):
        playout.game.simulate(worth(2), games=20, out="out", resume=True)


def test_a_run_that_draws_from_the_global_generator_is_resumed():
    def careless(game, moves, luck):
        return choice(moves)

    playout.game.simulate(PIG, strategy=careless, games=10, out="out")
    choice([1, 2])
    resumed = playout.game.simulate(PIG, strategy=careless, games=20, out="out", resume=True)
    assert resumed.summary.games.tolist() == [20]


def test_a_fault_is_a_strategy_error_with_its_line():
    def broken(game, moves, luck):
        return moves[2]

    line = broken.__code__.co_firstlineno + 1
    with pytest.raises(playout.StrategyError, match=f"test_games.py:{line}: IndexError"):
        playout.game.simulate(game_to(3), strategy=broken, games=10)


def test_what_cannot_be_played_is_refused():
    lock = threading.Lock()
    with pytest.raises(playout.InputError, match="can't be sent to the worker.*lock"):
        playout.game.simulate(PIG, strategy=lambda game, moves, luck: lock)
    with pytest.raises(playout.InputError, match=r"begin \(game, moves, luck\)"):
        playout.game.simulate(PIG, strategy=lambda state: 0)

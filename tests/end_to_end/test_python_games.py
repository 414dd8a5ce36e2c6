"""Users' own games in Python, against exact values and with every kind of mistake."""

import math
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

# A seat takes one or two of five counters, and the last one wins.
NIM = """\
import os, random, sys
class Game:
    players = 2
    def __init__(self):
        self.left, self.turn = 5, 0
    def seat(self):
        return self.turn
    def moves(self):
        return [1, 2][:self.left]
    def play(self, move, luck):
        self.left -= move
        self.turn = 1 - self.turn
    def score(self, seat):
        return seat != self.turn
def first(game, moves, luck):
    return moves[0]
"""
PLAY, SCORE = "self.left -= move", "return seat != self.turn"


@pytest.fixture(autouse=True)
def games(playout, monkeypatch):
    shutil.copytree(playout.root / "tests/data/python_games", ".", dirs_exist_ok=True)
    monkeypatch.setenv("PLAYOUT_PYTHON", sys.executable)


def nim(old="", new=""):
    assert old in NIM
    Path("nim.py").write_text(NIM.replace(old, new, 1))
    return "nim.py"


def seats_of(playout, file, strategy, opponents, games, *flags):
    """The rows of the table `seats`."""
    playout("game", "simulate", file, "--strategy", strategy, "--opponents", opponents,
            "--games", games, *flags, "--out", "out", "--force")
    (path,) = Path("out").rglob("seats.csv")
    return playout.table(path)


def is_near(value, exact, deviation, games):
    """Within the 99.9% interval."""
    return abs(float(value) - exact) < 3.3 * deviation / math.sqrt(games)


def test_the_first_seat_of_pig_wins_as_often_as_dynamic_programming_says(playout):
    first = seats_of(playout, "pig.py", "hold", "hold", 8000, "--rule", "goal=50")[0]
    assert is_near(first["win_rate"], 0.555562, 0.5, 4000)


def test_random_noughts_has_the_exact_wins_and_draws(playout):
    first, second = seats_of(playout, "noughts.py", "random", "random", 30_000)
    for seat, wins in (first, 0.584921), (second, 0.288095):
        assert is_near(seat["win_rate"], wins + 0.126984 / 2, 0.45, 15_000)
        assert is_near(int(seat["draws"]) / 15_000, 0.126984, 0.34, 15_000)


@pytest.mark.parametrize("strategy, opponents, exact", [
    ("random", "random", 1 / 8), ("random", "honest", -1 / 12), ("peek", "honest", -1 / 8)])
def test_kuhn_has_the_exact_scores_and_peeking_gains_nothing(playout, strategy, opponents, exact):
    first = seats_of(playout, "kuhn.py", strategy, opponents, 20_000, "--objective", "score")[0]
    assert is_near(first["mean_score"], exact, 1.5, 10_000)


def test_the_search_does_not_lose_at_noughts(playout):
    (row,) = playout.rows("game", "simulate", "noughts.py", "--strategy", "mcts", "--games", 20)
    assert int(row["wins"]) + int(row["draws"]) == 20


GUESS = """\
class Game:
    players = 1
    def start(self, luck):
        self.luck, self.draw, self.calls = luck, luck.random, []
    def seat(self):
        return 0
    def moves(self):
        return [] if self.calls else [False, True]
    def play(self, move, luck):
        self.calls.append(move == (self.draw() < 0.5))
    def score(self, seat):
        return self.calls[0]
    won = score
def seer(game, moves, luck):
    state = game.luck.getstate()
    is_low = game.luck.random() < 0.5
    game.luck.setstate(state)
    return is_low
def vandal(game, moves, luck):
    game.play(moves.pop(), luck)
    return moves.pop()
def plain(game, moves, luck):
    return False
"""


def test_no_strategy_foresees_the_chance_that_a_game_keeps_or_changes_the_game(playout):
    Path("guess.py").write_text(GUESS)
    seer, search, vandal, plain = playout.rows(
        "game", "simulate", "guess.py", "--strategy", "seer,mcts:iterations=4,vandal,plain",
        "--games", 1000)
    assert is_near(seer["win_rate"], 0.5, 0.5, 1000) and is_near(search["win_rate"], 0.5, 0.5, 1000)
    assert vandal["wins"] == plain["wins"]


def test_tables_are_the_same_on_one_thread_and_two_even_with_the_global_generator(playout):
    Path("other.py").write_text(
        "import random\nfrom pig import hold\n"
        "def careless(game, moves, luck):\n    return random.choice(list(set(moves)))\n")
    for threads in 1, 2:
        playout("game", "simulate", "pig.py", "--strategy", "hold,other.py,mcts:iterations=2",
                "--rule", "goal=12", "--players", 3, "--games", 2500, "--threads", threads,
                "--log-games", "--out", threads, env={"PYTHONHASHSEED": str(threads)})
    assert playout.tables("1") == playout.tables("2")


def test_a_copy_is_what_deepcopy_gives(playout):
    Path("shapes.py").write_text(NIM + """\
import collections, copy, dataclasses, enum, pickle
Suit = enum.Enum("Suit", "A B")
Pair = collections.namedtuple("Pair", "a b")
@dataclasses.dataclass(frozen=True)
class Frozen:
    value: object
class Slotted:
    __slots__ = ("own", "__hidden", "unset")
    def __init__(self, own):
        self.own = self.__hidden = own
class Custom:
    copies = 0
    def __deepcopy__(self, memo):
        new = Custom()
        new.copies = self.copies + 1
        return new
def start(self, luck):
    global real
    real, shared = self, [1]
    self.all = [shared, (shared, 1), Pair(shared, Suit.A), Frozen(shared), Slotted(shared), self,
                {Frozen(1): shared}, collections.deque([shared], 3), {Suit.B}, bytearray(2),
                collections.defaultdict(list, a=shared), collections.Counter("aab"), Custom()]
    self.fixed = [Frozen((1, Suit.A)), Pair(1, "a"), frozenset([(1, 2)])]
Game.start = start
def looks(game, moves, luck):
    assert pickle.dumps(game.all[:5] + game.all[6:]) == pickle.dumps(
        copy.deepcopy(real.all[:5] + real.all[6:]))
    assert game.all[5] is game and game.all[-1].copies == 1
    assert not any(own is other for own, other in zip(game.all, real.all))
    assert all(own is other for own, other in zip(game.fixed, real.fixed))
    return 1
""")
    playout("game", "simulate", "shapes.py", "--strategy", "looks", "--games", 2)


def test_moves_may_be_objects_of_the_game(playout):
    Path("cards.py").write_text("""\
class Card:
    def __init__(self, value):
        self.value = value
class Game:
    players = 1
    def __init__(self):
        self.hand = [Card(value) for value in (2, 1, 3)]
    def seat(self):
        return 0
    def moves(self):
        return self.hand if len(self.hand) > 1 else []
    def play(self, move, luck):
        self.hand.remove(move)
    def score(self, seat):
        return self.hand[0].value / 4
def lowest(game, moves, luck):
    return min(game.hand, key=lambda card: card.value)
""")
    rows = playout.rows("game", "simulate", "cards.py", "--strategy", "lowest,mcts:iterations=50",
                        "--objective", "score", "--games", 4)
    assert [float(row["mean_score"]) for row in rows] == [0.75, 0.75]
    playout("game", "check", "cards.py")


@pytest.mark.parametrize("old, new, message", [
    (PLAY, "self.left -= 1 // 0", "nim.py:11: ZeroDivisionError"),
    ("moves[0]", "7", "nim.py:15: first chose 7, but the legal moves were 1, 2"),
    ("return self.turn", "return 2", "nim.py:6: seat() returned 2"),
    ("return self.turn", "return -1", "nim.py:6: seat() returned -1"),
    (SCORE, "pass", "nim.py:13: score(0) returned None"),
    (SCORE, "return '1'", "nim.py:13: score(0) returned '1'"),
    (SCORE, "return float('nan')", "nim.py:13: score(0) returned nan"),
    (SCORE, "return 10 ** 6", "nim.py:13: score(0) returned 1000000"),
    ("[1, 2][:self.left]", "[1, 2][:self.left] or None", "nim.py:8: moves() returned None"),
    (PLAY, "sys.exit(3)", "nim.py:11: it called sys.exit(3)"),
    (PLAY, "os.abort()", "nim.py:11: Python was killed by signal 6"),
    (PLAY, "os._exit(4)", "nim.py: Python exited with status 4"),
    (PLAY, "while self.left: self.seat", "nim.py:11: play() was still running after 0.2 s"),
    (PLAY, "sum(range(10 ** 15))", "nim.py:11: a call was still running after 0.2 s"),
    ("5, 0", "5, 0; self.all = (n for n in [])", "nim.py: the game can't be copied"),
])
def test_a_fault_names_its_game_and_line(playout, old, new, message):
    errors = playout("game", "simulate", nim(old, new), "--strategy", "first", "--games", 2,
                     "--threads", 1, "--move-time", 0.2, status=1).stderr
    assert f"game 0: {message}" in errors and "playout game replay" in errors


def test_a_faults_command_replays_it_with_what_was_printed(playout):
    file = nim(PLAY, PLAY + "; print('left', self.left); assert luck.random() > 0.002")
    done = playout("game", "simulate", file, "--threads", 1, status=1)
    assert "left" not in done.stdout and "left" in done.stderr
    command = re.search(r"playout (game replay .*)", done.stderr)[1]
    assert not command.endswith("--game 0")
    shown = playout(*shlex.split(command)).stdout
    assert "left" in shown and "The game stopped: nim.py:11: AssertionError" in shown


def test_a_replay_shows_the_game_that_was_played(playout):
    file = nim(SCORE, "return self.rolls[seat]\n    def start(self, luck):\n"
               "        print('dealt'); self.rolls = luck.sample(range(9999), 2)")
    playout("game", "simulate", file, "--games", 8, "--log-games", "--out", "out")
    (path,) = Path("out").rglob("games.csv")
    shown = playout("game", "replay", file, "--game", 7).stdout
    assert "| dealt" in shown
    assert str(int(float(playout.table(path)[7]["score"]))) in shown.replace(",", "")


def test_a_long_search_is_no_endless_loop(playout):
    slow = "import time; time.sleep(0.001); " + PLAY
    playout("game", "replay", nim(PLAY, slow), "--strategy", "mcts:iterations=120", "--game", 0,
            "--move-time", 0.25).stdout.index("the winner is seat 1")


def test_a_game_that_never_ends_is_unfinished_in_the_search_too(playout):
    (row,) = playout.rows("game", "simulate", nim(PLAY, "pass"), "--strategy", "mcts:iterations=20",
                          "--max-turns", 3, "--games", 4)
    assert (row["unfinished"], float(row["win_rate"]), float(row["mean_score"])) == ("4", 0.5, 0)


@pytest.mark.parametrize("old, new, flags, message", [
    (PLAY, "self.left -=", [], "nim.py:11: SyntaxError"),
    ("class Game", "class Nim", [], "nim.py: a game must be a class named `Game`"),
    ("def score", "def points", [], "nim.py:2: a game needs the method `def score(self, seat)`"),
    ("move, luck):", "luck, move):", [], "nim.py:10: a game's `play` must be the method"),
    ("    def seat", "    def hide(self, seat): pass\n    def seat", [],
     "nim.py:6: a game's `hide` must be the method `def hide(self, seat, luck)`"),
    ("5, 0", "5, 0; self.won = False", [], "give the attribute `won` another name"),
    ("players = 2", "players = 9", [], "from 1 to 8; it is 9"),
    ("players = 2", "pass", [], "nim.py:2: a game needs the argument or attribute `players`"),
    ("__init__(self", "__init__(self, size", [], "the argument `size` needs a default"),
    ("", "", ["--players", 3], "nim.py is for 2 players, not 3"),
    ("__init__(self", "__init__(self, size=5", ["--rule", "sise=3"], "it has size=5"),
    ("def first(game", "def first(state", ["--strategy", "first"], 'has no strategy "first"'),
])
def test_a_game_of_the_wrong_form_is_refused(playout, old, new, flags, message):
    assert message in playout.refusal("game", "simulate", nim(old, new), *flags)


@pytest.mark.parametrize("old, new, check", [
    (PLAY, "self.left -= random.randint(1, move)", "chance"),
    ("    def play(self, move, luck):\n", "    seen = []\n    def show(self, seat):\n"
     "        return str(len(self.seen))\n    def play(self, move, luck):\n"
     "        self.seen.append(move)\n", "copies"),
    ("    def seat", "    def __deepcopy__(self, memo): return self\n    def seat", "copies"),
    ("    def seat", "    def hide(self, seat, luck): self.left = 1\n    def seat", "hide"),
    ("[1, 2][:self.left]", "[1, 1.0][:self.left]", "moves"),
    ("return self.turn", "return self.turn + 1", "seats"),
    (SCORE, "pass", "scores"),
    ("moves[0]", "None", "strategies"),
])
def test_check_finds_the_mistake(playout, old, new, check):
    assert f'failed the check "{check}"' in playout("game", "check", nim(old, new), status=1).stderr


def test_check_passes_a_sound_game(playout):
    assert "passed every check" in playout("game", "check", "kuhn.py").stdout


# One seat guesses a hidden card out of four.
SECRET = """\
import collections, dataclasses, random
Named = collections.namedtuple("Named", "hand card")
Frozen = dataclasses.make_dataclass("Frozen", ["hand", "card"], frozen=True)
class Hand:
    card = None
class Game:
    players = 1
    def __init__(self, easy=None):
        self.hand, self.is_right, self.easy = Hand(), None, easy
    def start(self, luck):
        self.hide(0, luck)
    def hide(self, seat, luck):
        self.hand.card = luck.randrange(4)
    def seat(self):
        return 0
    def moves(self):
        return [Named(self.hand, card) for card in range(4) if self.is_right is None]
    def play(self, move, luck):
        self.is_right = self.easy or move.hand.card == move.card
    def score(self, seat):
        return 0
    def won(self, seat):
        return self.is_right
def peek(game, moves, luck):
    return moves[moves[0].hand.card]
"""


def secret(*changes):
    text = SECRET
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    Path("secret.py").write_text(text)
    return "secret.py"


@pytest.mark.parametrize("kind", ["Named", "Frozen"])
def test_a_move_that_holds_part_of_the_game_gives_no_secret_away(playout, kind):
    rows = playout.rows("game", "simulate", secret(("[Named(", f"[{kind}(")), "--games", 400,
                        "--strategy", "peek,mcts:iterations=8", "--confidence", 0.9999)
    assert [float(row["ci_low"]) < 0.25 < float(row["ci_high"]) for row in rows] == [True, True]


def test_a_rule_whose_default_is_none_takes_pythons_constants(playout):
    rows = playout.rows("game", "simulate", secret(), "--rule", "easy=None,false,True",
                        "--games", 40)
    assert [row["win_rate"] == "1" for row in rows] == [False, False, True]


@pytest.mark.parametrize("check, changes", [
    ("copies", [("Hand(), None, easy", "Hand(), None, easy; self.see = lambda: self.hand.card"),
                ("move.hand.card ==", "self.see() ==")]),
    ("chance", [("self.hide(0, luck)", "self.own = random.Random(5)")]),
    ("runs", [("return self.is_right", "self.is_right")]),
])
def test_check_finds_what_would_be_misread_in_silence(playout, check, changes):
    assert f'failed the check "{check}"' in playout("game", "check", secret(*changes),
                                                    status=1).stderr


def test_check_passes_a_game_that_lists_a_set(playout):
    text = NIM.replace("= 5, 0", "= set(range(40)), 0").replace(PLAY, "self.left.remove(move)")
    Path("sets.py").write_text(text.replace("[1, 2][:self.left]", "list(self.left)"))
    assert "passed every check" in playout("game", "check", "sets.py").stdout


def test_a_solo_game_without_won_is_told_to_compare_scores(playout):
    words = ["game", "simulate", secret(("def won(", "def unused(")), "--games", 4]
    assert "give --objective score" in playout(*words).stderr
    assert "warning" not in playout(*words, "--objective", "score").stderr


@pytest.mark.parametrize("file", ["secret.py", "guess.cpp"])
def test_the_search_breaks_ties_at_random(playout, file):
    """All four moves do equally well, so each must be chosen in some game."""
    secret(("[Named(self.hand, card) for", "[card for"), ("move.hand.card == move.card", "False"))
    Path("guess.cpp").write_text((playout.root / "tests/data/games/guess.cpp").read_text())
    Path("replays.toml").write_text(f"""[[study]]
        kind = "game.replay"
        file = "{file}"
        strategy = "mcts:iterations=4"
        game = {list(range(24))}""")
    assert len({row["move"] for row in playout.rows("run", "replays.toml")}) == 4

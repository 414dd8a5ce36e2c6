#!/usr/bin/env python3
"""Checks simulations of pig, noughts and kuhn against exact values, with 99.9% intervals.

The values are those of tests/data/games-exact.csv, and the script computes each of them again.
It also checks that a strategy can't peek at a hidden card, and that mcts plays noughts well.
"""

import argparse
import csv
import functools
import itertools
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Z = statistics.NormalDist().inv_cdf(0.9995)
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
# The chance that a strategy bets with the jack, the queen and the king. `peek` tries to read the
# other card, but sees only a random redraw. When it holds the queen, that is the jack half of the
# time.
BETS = {"random": (0.5, 0.5, 0.5), "honest": (0, 0, 1), "peek": (0, 0.5, 1)}
COUNTING_NOUGHTS = """#include "{file}"
struct Counting : Noughts {{
  using Noughts::Noughts;
  void play(int move, Luck& luck) {{ Noughts::play(move, luck), ++turns_taken; }}
  int score(int) const {{ return turns_taken; }}
  int turns_taken = 0;
}};
PLAYOUT_GAME(Counting)
"""

Row = dict[str, str]
# Pairs of a probability and a value.
Distribution = list[tuple[float, float]]


@dataclass(frozen=True)
class Match:
    game: str
    rules: str
    first: str
    second: str


@functools.cache
def pig_turn(at: int) -> dict[int, float]:
    """The chance of each gain in a turn that goes on until `at` points are at stake."""
    chances = defaultdict(float, {0: 1.0})
    lost = 0.0
    for at_stake in range(at):
        share = chances.pop(at_stake, 0) / 6
        lost += share
        for die in range(2, 7):
            chances[at_stake + die] += share
    return {0: lost, **chances}


def pig_finishes(at: int, goal: int) -> list[float]:
    """The chance of reaching the goal in a player's first turn, second turn, and so on."""
    finishes = []
    banked = {0: 1.0}
    while sum(banked.values()) > 1e-12:
        after: dict[int, float] = defaultdict(float)
        for points, chance in banked.items():
            for gain, its_chance in pig_turn(min(at, goal - points)).items():
                after[min(goal, points + gain)] += chance * its_chance
        finishes.append(after.pop(goal, 0))
        banked = after
    return finishes


def pig_wins(match: Match) -> float:
    """The players don't affect each other, so the first wins unless it needs more turns."""
    goal, *ats = (int(text.split("=")[1]) for text in (match.rules, match.first, match.second))
    first, second = (pig_finishes(at, goal) for at in ats)
    return sum(chance * sum(second[turn:]) for turn, chance in enumerate(first))


@functools.cache
def noughts_endings(board: str = "." * 9) -> dict[tuple[str, int], float]:
    """The chance of each winner ("X", "O" or none) and length, under random play."""
    free = [square for square, mark in enumerate(board) if mark == "."]
    mover, last = ("X", "O") if len(free) % 2 else ("O", "X")
    if any(all(board[int(square)] == last for square in line) for line in LINES):
        return {(last, 9 - len(free)): 1}
    endings: dict[tuple[str, int], float] = defaultdict(float)
    for square in free:
        for ending, chance in noughts_endings(board[:square] + mover + board[square + 1:]).items():
            endings[ending] += chance / len(free)
    return endings or {("", 9): 1}


def kuhn_scores(match: Match) -> Iterator[tuple[float, float]]:
    for mine, theirs in itertools.permutations(range(3), 2):
        first, second = BETS[match.first][mine], BETS[match.second][theirs]
        showdown = 1 if mine > theirs else -1
        yield first * second / 6, 2 * showdown
        yield first * (1 - second) / 6, 1
        yield (1 - first) * (1 - second) / 6, showdown
        yield (1 - first) * second * first / 6, 2 * showdown
        yield (1 - first) * second * (1 - first) / 6, -1


def exact(match: Match, quantity: str) -> tuple[float, float]:
    """The quantity's mean and standard deviation in one game."""
    outcomes: Distribution
    if match.game == "pig":
        wins = pig_wins(match)
        outcomes = [(wins, 1), (1 - wins, 0)]
    elif match.game == "kuhn":
        outcomes = list(kuhn_scores(match))
    else:
        wanted = {"first seat's wins": "X", "second seat's wins": "O", "draws": ""}.get(quantity)
        outcomes = [(chance, turns if quantity == "turns" else winner == wanted)
                    for (winner, turns), chance in noughts_endings().items()]
    mean = sum(chance * value for chance, value in outcomes)
    return mean, math.sqrt(sum(chance * (value - mean) ** 2 for chance, value in outcomes))


@functools.cache
def seats(program: Path, file: Path, match: Match, games: int) -> list[Row]:
    """The contestant's results in each seat. The contestant is `match.first`."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [str(program), "game", "simulate", str(file), "--strategy", match.first,
             "--opponents", match.second, *(["--rule", match.rules] if match.rules else []),
             "--games", str(games), "--quiet", "--out", folder, "--force"],
            check=True, stdout=subprocess.DEVNULL, env={**os.environ, "PLAYOUT_NO_REPORT": "1"})
        with open(Path(folder) / "simulate/seats.csv", newline="") as table:
            return list(csv.DictReader(table))


def losses(row: Row) -> int:
    return int(row["games"]) - int(row["wins"]) - int(row["draws"])


def total(row: Row, quantity: str) -> float:
    """The sum of the quantity over the row's games. Kuhn's two scores add up to zero."""
    is_first = row["seat"] == "1"
    if quantity == "draws":
        return int(row["draws"])
    if quantity.endswith("wins"):
        return int(row["wins"]) if is_first == quantity.startswith("first") else losses(row)
    sign = 1 if is_first or quantity == "turns" else -1
    return sign * float(row["mean_score"]) * int(row["games"])


def measured(program: Path, file: Path, match: Match, quantity: str, games: int) -> float:
    """The mean over that many games. One run serves both orders of two strategies."""
    if match.first == match.second:
        rows = seats(program, file, match, games)
    else:
        contestant, opponent = sorted([match.first, match.second])
        both = seats(program, file, replace(match, first=contestant, second=opponent), 2 * games)
        rows = [both[0 if match.first == contestant else 1]]
    return sum(total(row, quantity) for row in rows) / sum(int(row["games"]) for row in rows)


def figures() -> Iterator[tuple[Match, str, float]]:
    with open(ROOT / "tests/data/games-exact.csv", newline="") as table:
        for row in csv.DictReader(table):
            match = Match(row["game"], row["rules"], row["first"], row["second"])
            yield match, row["quantity"], float(row["value"])
    # If `peek` could see the other card, it would score 0.
    yield Match("kuhn", "", "peek", "honest"), "first seat's score", -1 / 8


def checks(options: argparse.Namespace, scratch: Path) -> Iterator[tuple[bool, str]]:
    folder = options.folder.resolve()
    sizes = {".cpp": options.cpp_games, ".py": options.python_games}
    for match, quantity, value in figures():
        mean, deviation = exact(match, quantity)
        if abs(mean - value) > 5e-7:
            yield False, f"{match}, {quantity}: the table has {value}, but it is {mean:.6f}"
        files = sorted(file for file in folder.glob(f"{match.game}.*") if file.suffix in sizes)
        if not files:
            sys.exit(f"{folder} has neither {match.game}.cpp nor {match.game}.py")
        for file in files:
            if not (games := sizes[file.suffix]):
                continue
            played = file
            if quantity == "turns":
                played = scratch / "counting.cpp"
                played.write_text(COUNTING_NOUGHTS.format(file=file))
            found = measured(options.playout, played, match, quantity, games)
            margin = Z * deviation / math.sqrt(games)
            yield abs(found - value) <= margin, (
                f"{f'{file.name} {match.rules}'.strip()}, {match.first} then {match.second},"
                f" {quantity}: {found:.6f} ± {margin:.6f}, exactly {value:.6f}")

    if games := options.mcts_games:
        match = Match("noughts", "", "mcts:iterations=1000", "random")
        lost = sum(map(losses, seats(options.playout, folder / "noughts.cpp", match, games)))
        yield lost <= games / 100, f"noughts.cpp: {match.first} lost {lost} of {games} to random"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "examples/games")
    parser.add_argument("--playout", type=Path, help="the program to check",
                        default=os.environ.get("PLAYOUT", ROOT / "build/playout"))
    for name, games in [("cpp", 10_000_000), ("python", 1_000_000), ("mcts", 10_000)]:
        parser.add_argument(f"--{name}-games", type=int, default=games, metavar="N",
                            help=f"0 leaves these checks out (default: {games})")
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        for passed, text in checks(options, Path(scratch)):
            print("ok    " if passed else "FAILED", text, flush=True)
            failures += not passed
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Times Python games in playout beside a bare loop, and prints a table for docs/performance.md.

The bare loop has one generator, and hands a strategy the real game. Each ratio is the median over
rounds in which both sides ran. Arguments name another build of the program, and the rounds.
"""

import random
import resource
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parents[1]
GAMES = ROOT / "tests/data/python_games"
PROGRAM = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/playout")
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 7
CASES = [("Pig", "random"), ("Pig", "hold"), ("Kuhn", "random"), ("Kuhn", "honest")]


def bare_rate(file: str, strategy: str, games: int) -> float:
    """Games in a second of processor time."""
    module = runpy.run_path(str(GAMES / file))
    make, choose, luck = module["Game"], module.get(strategy), random.Random(1)
    has_start, wins = hasattr(make, "start"), 0
    start = time.process_time()
    for _ in range(games):
        game = make()
        if has_start:
            game.start(luck)
        while moves := game.moves():
            if len(moves) == 1:
                game.play(moves[0], luck)
            else:
                game.play(choose(game, moves, luck) if choose else luck.choice(moves), luck)
        wins += game.score(0) > game.score(1)
    return games / (time.process_time() - start)


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def own_rate(file: str, strategy: str, games: int, threads: int = 1,
             clock: Callable[[], float] = children_time) -> float:
    """Without the time that it takes to start, which a run of two games measures."""
    def seconds(count: int) -> float:
        start = clock()
        subprocess.run([PROGRAM, "game", "simulate", str(GAMES / file), "--strategy", strategy,
                        "--opponents", strategy, "--games", str(count), "--threads", str(threads),
                        "--python", sys.executable, "--csv"], check=True, capture_output=True)
        return clock() - start

    return games / (seconds(games + 2) - seconds(2))


def add_row(name: str, other: str, rates: Callable[[], tuple[float, float]]) -> None:
    pairs = [rates() for _ in range(ROUNDS)]
    own = statistics.median(own for own, _ in pairs)
    ratio = statistics.median(own / theirs for own, theirs in pairs)
    print(f"| {name} | {float(f'{own:.2g}'):,.0f} games a second | {ratio:.2f}× {other} |",
          flush=True)


def main() -> None:
    print("| Python game | Speed | Ratio |\n|---|---|---|")
    for name, strategy in CASES:
        file = f"{name.lower()}.py"
        games = 10_000 if name == "Pig" else 60_000
        add_row(f"{name}, `{strategy}`", "a bare loop",
                lambda: (own_rate(file, strategy, games), bare_rate(file, strategy, games)))
    add_row("Pig, `random`, two threads", "one thread",
            lambda: (own_rate("pig.py", "random", 30_000, 2, time.perf_counter),
                     own_rate("pig.py", "random", 30_000, 1, time.perf_counter)))


if __name__ == "__main__":
    main()

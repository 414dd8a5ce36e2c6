"""Times `sevens simulate --engine gpu` against the vector engine on the same machine.

    python3 bench/gpu.py [PROGRAM]

A speed is that of a whole command, less the time of the same command with one game. Each figure is
the median of the rounds, and both engines must give the same table.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STRATEGIES = ("random", "lanes", "learned")
GAMES = 2_000_000_000
GAMES_ON_ONE_CORE = 50_000_000
ROUNDS = 5


def run(program: str, strategy: str, games: int, *options: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([program, "sevens", "simulate", "--strategy", strategy, "--games",
                           str(games), "--quiet", "--csv", *options],
                          capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def measure(program: str, strategy: str) -> str:
    def speed(games: int, *options: str) -> tuple[float, float, str]:
        start_up, _ = run(program, strategy, 1, *options)
        seconds, table = run(program, strategy, games, *options)
        return games / (seconds - start_up), start_up, table

    rounds = []
    for _ in range(ROUNDS):
        gpu, start_up, table = speed(GAMES, "--engine", "gpu")
        all_cores, _, expected = speed(GAMES, "--engine", "vector")
        one_core, _, _ = speed(GAMES_ON_ONE_CORE, "--engine", "vector", "--threads", "1")
        if table != expected:
            sys.exit(f"{strategy}: the two engines give different results")
        rounds.append((gpu / 1e6, gpu / one_core, gpu / all_cores, start_up))
    medians = map(statistics.median, zip(*rounds))
    return "| `{}` | {:,.0f} | {:.0f}× | {:.1f}× | {:.2f} s |".format(strategy, *medians)


def main(program: str = str(ROOT / "build/playout")) -> None:
    print("| Strategy | Million games a second | Against one core | "
          f"Against {len(os.sched_getaffinity(0))} cores | Start-up |")
    print("|---|--:|--:|--:|--:|")
    for strategy in STRATEGIES:
        print(measure(program, strategy), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

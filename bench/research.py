"""Times `profile` against `simulate`, and the rows a second that `--log-moves` writes to disk.

    python3 bench/research.py

Each figure is the median of the rounds, by the wall clock, with start-up included.
"""

import csv
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 7
LOGS = {"Sevens": "sevens simulate --strategy lanes --games 1e5",
        "Noughts and crosses in C++": "game simulate noughts.cpp --games 5e5",
        "Pig in Python": "game simulate pig.py --games 1e4"}


def seconds(command: str) -> float:
    start = time.perf_counter()
    subprocess.run([ROOT / "build/playout", *command.split(), "--quiet"], check=True,
                   cwd=ROOT / "examples/games", stdout=subprocess.DEVNULL,
                   env={**os.environ, "PLAYOUT_NO_REPORT": "1"})
    return time.perf_counter() - start


def profile_against_simulate(strategy: str) -> float:
    flags = f"--strategy {strategy} --games 2e7 --threads 1"
    return statistics.median(seconds(f"sevens simulate --opponents self {flags}")
                             / seconds(f"sevens profile --skill-games 0 {flags}")
                             for _ in range(ROUNDS))


def rows_a_second(command: str, folder: str) -> float:
    taken = statistics.median(seconds(f"{command} --log-moves --force --out {folder}")
                              for _ in range(ROUNDS))
    with open(f"{folder}/simulate/moves.csv", newline="") as file:
        return (sum(1 for _ in csv.reader(file)) - 1) / taken


def main() -> None:
    print("| Work | Speed |\n|---|--:|")
    for strategy in ("random", "lanes"):
        print(f"| `sevens profile` of `{strategy}`, against `simulate` | "
              f"{profile_against_simulate(strategy):.2f}× |", flush=True)
    for game, command in LOGS.items():
        with tempfile.TemporaryDirectory() as folder:
            print(f"| `--log-moves`: {game} | "
                  f"{rows_a_second(command, folder) / 1e6:.2f} million rows a second |", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times checkpoints and MPI on whole runs of the program, start-up included.

Each comparison alternates its commands, checks that they print the same table, and gives the median
of the ratios within a round. It needs two idle cores, and the `dev` preset built.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
MPIRUN = ["mpirun", "-n", "2", "--bind-to", "none", "--oversubscribe"]
SIMULATE = [str(BUILD / "playout"), "sevens", "simulate", "--strategy", "lanes,first", "--csv"]


def timed(command: list[str]) -> tuple[float, bytes]:
    start = time.perf_counter()
    table = subprocess.run([*command, "--quiet"], check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - start, table


def simulation(seconds: float) -> list[str]:
    """A command that takes about that long on two threads."""
    trial_games = 20_000_000
    took, _ = timed([*SIMULATE, "--games", str(trial_games), "--threads", "2"])
    return [*SIMULATE, "--games", str(round(trial_games * seconds / took))]


def compare(baseline: list[str], others: dict[str, list[str]], rounds: int) -> None:
    speeds: dict[str, list[float]] = {name: [] for name in others}
    for _ in range(rounds):
        usual, right_table = timed(baseline)
        for name, command in others.items():
            took, table = timed(command)
            if table != right_table:
                sys.exit(f"{name}: the results differ")
            speeds[name].append(usual / took)
    for name, ratios in speeds.items():
        print(
            f"{name}: {statistics.median(ratios):.1%} of the speed"
            f" ({min(ratios):.1%} to {max(ratios):.1%} in {rounds} rounds of {usual:.1f} s)"
        )


def checkpoints(seconds: float, rounds: int) -> None:
    """Saves at 100 times the usual rate show a cost that noise would otherwise hide."""
    plain = [*simulation(seconds), "--threads", "2"]
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        saving = [*plain, "--out", folder, "--force"]
        eager = ["env", "PLAYOUT_CHECKPOINT_SECONDS=0.03", *saving]
        compare(plain, {"checkpoints": saving, "100 times as many": eager}, rounds)


def ranks(seconds: float, rounds: int) -> None:
    command = simulation(seconds)
    spread = {"two ranks against two threads": [*MPIRUN, *command, "--threads", "1"]}
    compare([*command, "--threads", "2"], spread, rounds)


def coordinator() -> None:
    for counts, chunks in [(20, 200_000), (1300, 40_000)]:
        program = str(BUILD / "playout_coordinator_rate")
        subprocess.run([*MPIRUN, program, str(counts), str(chunks)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["checkpoints", "ranks", "coordinator"])
    parser.add_argument("--seconds", type=float, default=10, help="length of each run")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
    if options.part in (None, "checkpoints"):
        checkpoints(options.seconds, options.rounds)
    if options.part in (None, "ranks"):
        ranks(options.seconds, options.rounds)
    if options.part in (None, "coordinator"):
        coordinator()


if __name__ == "__main__":
    main()

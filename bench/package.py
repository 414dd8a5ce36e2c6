"""Times the Python package on one core, and prints a table for docs/performance.md.

Run it with build/python on the module path. Each ratio is the median over rounds in which both
sides ran. An argument names another build of the program, to play the entry in a child.
"""

import collections
import importlib
import json
import os
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[1]
ENTRY = ROOT / "tests/data/strategies/first_entry.py"
ROUNDS = 9

playout: Any = importlib.import_module("playout")
rival: Any = importlib.import_module("more_itertools")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare(name: str, unit: str, rate: Callable[[], float], other: str,
            other_rate: Callable[[], float]) -> None:
    pairs = [(rate(), other_rate()) for _ in range(ROUNDS)]
    ratio = statistics.median(own / theirs for own, theirs in pairs)
    own = statistics.median(own for own, _ in pairs)
    print(f"| {name} | {float(f'{own:.3g}'):,.0f} {unit} a second | {ratio:.1f}× {other} |")


def yardstick() -> float:
    printed = subprocess.check_output(
        [ROOT / "build/playout_bench", "--benchmark_filter=yardstick", "--benchmark_format=json",
         "--benchmark_min_time=0.2"])
    return float(json.loads(printed)["benchmarks"][0]["items_per_second"])


def steps() -> float:
    """Of the environment alone, without the agent's choices."""
    env = playout.sevens.VectorEnv(4096)
    env.reset()
    spent = 0.0
    for _ in range(200):
        actions = env.action_masks().argmax(1)
        spent += seconds(lambda: env.step(actions))
    return 200 * 4096 / spent


def entry_here(games: int = 10_000) -> float:
    function = runpy.run_path(str(ENTRY))["human_turn"]
    return games / seconds(
        lambda: playout.sevens.simulate(strategy=function, games=games, quiet=True))


def entry_in_child(games: int = 10_000) -> float:
    program = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build/playout"
    return games / seconds(lambda: subprocess.check_output(
        [program, "sevens", "simulate", "--strategy", ENTRY, f"--games={games}", "--quiet",
         "--python", sys.executable]))


def walked(module: Any, consume: Callable[[Any], object]) -> Callable[[], float]:
    return lambda: 415_800 / seconds(lambda: consume(module.distinct_permutations("KKKWWBBGGOO")))


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| In Python, on one core | Takes or gives | Against |\n|---|--:|--:|")
    for name, call in [("A call that plays one game", lambda: playout.sevens.simulate(games=1)),
                       ("The same, with its `summary`",
                        lambda: playout.sevens.simulate(games=1).summary)]:
        took = statistics.median(seconds(call) for _ in range(101))
        print(f"| {name} | {1000 * took:.1f} ms | |")
    compare("A `human_turn` function", "games", entry_here, "the same entry in a child",
            entry_in_child)
    compare("`VectorEnv(4096)`", "steps", steps, "the yardstick's games", yardstick)
    consumers: dict[str, Callable[[Any], object]] = {
        "dropped": lambda walk: collections.deque(walk, 0), "in a list": list}
    for name, consume in consumers.items():
        compare(f"`distinct_permutations`, {name}", "tuples", walked(playout, consume),
                f"more-itertools {rival.__version__}", walked(rival, consume))


if __name__ == "__main__":
    main()

"""Times whole commands of build/playout against another build, such as the last release.

    python3 bench/compare.py OTHER_PROGRAM [PATTERN]

Both run each command on one thread, in turn, and must give the same numbers. A figure is the median
of the rounds' ratios of processor time, children included.
"""

import csv
import io
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
POLICIES = [f"{number}.policy" for number in range(16)]
ENTRY = ROOT / "tests/data/strategies/first_entry.py"
EXAMPLES = [ROOT / "tests/data/strategies/many_scores.py",
            *(ROOT / "configs/strategies").glob("*.*")]


class Case(NamedTuple):
    name: str
    command: str
    # Empty for the best that the processor has.
    target: str = "AVX2"
    rounds: int = 11


SIMULATIONS = {"`random`": "random --games 2e7", "`learned`": "learned --games 2e7",
               "16 policies": ",".join(POLICIES) + " --games 2e6"}
CASES = [
    *(Case(name, "sevens simulate --strategy " + words, target)
      for target in ("AVX2", "") for name, words in SIMULATIONS.items()),
    Case("`search`", "sevens simulate --strategy search --games 400"),
    Case("`many_scores.py`", "sevens simulate --strategy many_scores.py --games 5e6", rounds=7),
    Case("`blocker.cpp`", "sevens simulate --strategy blocker.cpp --games 4e6", rounds=7),
    Case("`mobile.py`", "sevens simulate --strategy mobile.py --games 3e5", rounds=5),
    Case("A `human_turn` entry", "sevens simulate --strategy entry.py --games 1e4", rounds=7),
    Case("`train`", "sevens train --games 2e6 --out trained --force", rounds=7),
    Case("The eight-card sweep", "dimension sweep --cards 8", rounds=3),
    Case("One Dimension deal", "dimension solve -c G|G,B|K,O|W,WxK,BxB,GxK", rounds=201),
]


def write_strategies(folder: Path) -> None:
    """The policies are `learned`, each with its own small changes."""
    (folder / "entry.py").write_text(ENTRY.read_text())
    for example in EXAMPLES:
        (folder / example.name).write_text(example.read_text())
    learned = (ROOT / "sim/sevens/strategies/learned.policy").read_text()
    noise = random.Random(1)
    for name in POLICIES:
        (folder / name).write_text(re.sub(
            r"(?m)^((?:card|seven|reach) .* )(-?\d+)$",
            lambda line: f"{line[1]}{max(-127, min(127, int(line[2]) + noise.randint(-3, 3)))}",
            learned))


def run(program: Path, case: Case, folder: Path) -> tuple[float, list[dict[str, str]]]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run([program, *case.command.split(), "--threads", "1", "--quiet", "--csv"],
                          cwd=folder, env={**os.environ, "PLAYOUT_VECTOR_TARGET": case.target},
                          capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{program} {case.command}: {done.stderr}")
    return used() - before, list(csv.DictReader(io.StringIO(done.stdout)))


def compare(other: Path, case: Case, folder: Path) -> str:
    seconds, ratios = [], []
    for _ in range(case.rounds):
        other_seconds, expected = run(other, case, folder)
        own_seconds, rows = run(ROOT / "build/playout", case, folder)
        if [{key: row[key] for key in expected[0]} for row in rows] != expected:
            sys.exit(f"{case.command}: the two builds give different results")
        seconds.append(own_seconds)
        ratios.append(other_seconds / own_seconds)
    return (f"| {case.name} | {case.target or 'The best'} | {statistics.median(seconds):.3g} s | "
            f"{statistics.median(ratios):.2f}× | {min(ratios):.2f} to {max(ratios):.2f} |")


def main(other: str, pattern: str = "") -> None:
    print("| Command | Instructions | Time | Speed, against the other | Range |")
    print("|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        write_strategies(Path(folder))
        for case in CASES:
            if re.search(pattern, case.name):
                print(compare(Path(other).resolve(), case, Path(folder)), flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

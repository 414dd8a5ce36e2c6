"""Turns Google Benchmark's JSON into a Markdown table, with the method and the hardware."""

import json
import operator
import platform
import re
import statistics
import sys
from pathlib import Path
from typing import Any

Run = dict[str, Any]

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
# Every other field of a run is a counter that its benchmark set.
STANDARD_FIELDS = re.compile(
    r".*_index|(run_)?name|run_type|repetitions|threads|iterations|\w+_time|time_unit|label"
    r"|items_per_second"
)


def scaled(value: float, units: list[tuple[float, str]]) -> str:
    size, unit = next((pair for pair in units if value >= pair[0]), units[-1])
    return f"{value / size:.3g}{unit}"


def seconds(run: Run) -> float:
    return float(run["real_time"] * SECONDS[run["time_unit"]])


def row(name: str, runs: list[Run], yardstick: float) -> list[str]:
    """The median round, since the fastest flatters and a mean follows the machine's noise."""
    runs = sorted(runs, key=seconds)
    median = runs[len(runs) // 2]
    middle_half = seconds(runs[len(runs) * 3 // 4]) - seconds(runs[len(runs) // 4])
    rate = median.get("items_per_second", 0)
    plays_games = name.startswith(("yardstick", "sevens", "bots")) and rate > 0
    ratio = rate / yardstick
    counters = [field for field in median if not STANDARD_FIELDS.fullmatch(field)]
    return [
        f"`{name}`",
        scaled(seconds(median), [(1, " s"), (1e-3, " ms"), (1e-6, " µs"), (1e-9, " ns")]),
        f"{middle_half / seconds(median):.0%}",
        scaled(rate, [(1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")]) if rate else "",
        (f"{ratio:.2f}×" if ratio > 0.1 else f"1/{1 / ratio:.0f}") if plays_games else "",
        ", ".join(f"{field} {median[field]:.3g}" for field in counters),
    ]


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.machine()


def main(path: str) -> None:
    report = json.loads(Path(path).read_text())
    runs: dict[str, list[Run]] = {}
    as_registered = operator.itemgetter("family_index", "per_family_instance_index")
    for run in sorted(report["benchmarks"], key=as_registered):
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            name = re.sub(r"/(real_time|manual_time|(iterations|repeats):\d+)", "", run["name"])
            runs.setdefault(name, []).append(run)

    print(
        f"{processor()}, {report['context']['num_cpus']} cores. The median of"
        f" {len(runs['yardstick'])} interleaved rounds by the wall clock, or of 3 to 5 long ones."
        " The spread is the range of the middle half of the rounds, as a share of the median.\n"
    )
    print("| Benchmark | Time | Spread | Items a second | To the yardstick | Also |")
    print("|---|--:|--:|--:|--:|---|")
    yardstick = statistics.median_low(run["items_per_second"] for run in runs["yardstick"])
    for name, its_runs in runs.items():
        print("|", " | ".join(row(name, its_runs, yardstick)), "|")


if __name__ == "__main__":
    main(sys.argv[1])

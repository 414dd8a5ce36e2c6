#!/usr/bin/env python3
"""Times users' C++ games: against a bare loop, on two cores, under mcts, and on their first run.

Each comparison alternates its commands, and gives the median of the ratios within a round. It needs
two idle cores, and takes about a minute.
"""

import argparse
import os
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from table import processor, scaled

ROOT = Path(__file__).resolve().parents[1]
COMPILER = shlex.split(os.environ.get("CXX", "c++"))
# Those of experiments/plugins/compiler.cpp, less the ones that make a shared library.
FLAGS = ["-std=c++20", "-O3", "-march=native", "-ffp-contract=off", "-fPIC", "-fvisibility=hidden"]
# The file, its game's struct, and the strategy of every seat.
BARE_LOOPS = [
    ("pig", "Pig", "random"),
    ("pig", "Pig", "hold"),
    ("noughts", "Noughts", "random"),
    ("connect_four", "ConnectFour", "random"),
]
ITERATIONS = 1000
FEW_GAMES = 2
# Each game is one search from the empty grid, where an iteration costs most. The real game stops
# after a move, and only the search's copies, which have been through `hide`, play on.
ONE_SEARCH = """
struct OneSearch : Noughts {
  using Noughts::Noughts;
  void hide(int, Luck&) { is_copy = true; }
  void moves(Moves& legal) const { if (!is_over) Noughts::moves(legal); }
  void play(int move, Luck& luck) { Noughts::play(move, luck), is_over = !is_copy; }
  bool is_copy = false, is_over = false;
};
PLAYOUT_GAME(OneSearch)
"""

# The command line that plays so many games.
Command = Callable[[int], list[str]]
Clock = Callable[[], float]


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], clock: Clock) -> float:
    start = clock()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return clock() - start


def speedometer(command: Command, seconds: float, clock: Clock) -> Callable[[], float]:
    """A function that plays for about that long, and gives games a second without the start-up."""
    timed(command(FEW_GAMES), clock)  # Fills the cache of compiled games.
    start_up = statistics.median(timed(command(FEW_GAMES), clock) for _ in range(3))
    games = 500
    while (took := timed(command(games), clock) - start_up) < seconds / 8:
        games *= 8
    games = max(2 * FEW_GAMES, round(games * seconds / took))
    return lambda: (games - FEW_GAMES) / (timed(command(games), clock) - start_up)


def cells(rounds: list[tuple[float, float]], shown: Callable[[float], str]) -> str:
    """The median of each side, and the median and range of the first side over the second."""
    ratios = [first / second for first, second in rounds]
    sides = " | ".join(shown(statistics.median(side)) for side in zip(*rounds))
    return f"{sides} | {statistics.median(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f}"


def a_second(rate: float) -> str:
    return scaled(rate, [(1e6, "M/s"), (1e3, "k/s"), (1, "/s")])


def compare(options: argparse.Namespace, first: Command, second: Command,
            clock: Clock = processor_time, scale: float = 1) -> str:
    """Table cells for two speeds. Each game of the second command counts as `scale` items."""
    one, other = (speedometer(command, options.seconds, clock) for command in (first, second))
    return cells([(one(), other() * scale) for _ in range(options.rounds)], a_second)


def game_file(options: argparse.Namespace, game: str) -> Path:
    file: Path = options.games.resolve() / f"{game}.cpp"
    return file if file.exists() else ROOT / "examples/games" / file.name


def simulation(options: argparse.Namespace, file: Path, strategy: str = "random",
               threads: int = 1) -> Command:
    return lambda games: [
        str(options.playout), "game", "simulate", str(file), "--csv", "--quiet",
        "--strategy", strategy, "--opponents", strategy, "--threads", str(threads),
        "--games", str(games)]


def bare_loop(file: Path, struct: str, strategy: str, folder: Path) -> Command:
    program = folder / f"{file.stem}_{strategy}"
    chosen = [] if strategy == "random" else [f"-DSTRATEGY={strategy.title()}"]
    subprocess.run([*COMPILER, *FLAGS, *shlex.split(os.environ.get("CXXFLAGS", "")),
                    f"-I{ROOT}/sim/game", f'-DGAME_FILE="{file}"', f"-DGAME={struct}", *chosen,
                    ROOT / "bench/bare_loop.cpp", "-o", program], check=True)
    return lambda games: [str(program), str(games)]


def search_cost(options: argparse.Namespace, folder: Path) -> str:
    noughts, one_search = game_file(options, "noughts"), folder / "one_search.cpp"
    one_search.write_text(f'#include "{noughts}"{ONE_SEARCH}')
    searching = simulation(options, one_search, f"mcts:iterations={ITERATIONS}")
    return compare(options, simulation(options, noughts), searching, scale=ITERATIONS)


def first_run(options: argparse.Namespace, folder: Path) -> str:
    empty = folder / "empty.cpp"
    empty.write_text("#include <string>\n#include <vector>\n")
    compiling = [*COMPILER, *FLAGS, "-shared", str(empty), "-o", str(folder / "empty.so")]
    running = simulation(options, game_file(options, "pig"))(1000)
    rounds = [
        (timed(["env", f"XDG_CACHE_HOME={folder}/cache_{number}", *running], time.perf_counter),
         timed(compiling, time.perf_counter))
        for number in range(options.rounds)
    ]
    return cells(rounds, "{:.2f} s".format)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--playout", type=Path, help="the program to time",
                        default=os.environ.get("PLAYOUT", ROOT / "build/playout"))
    parser.add_argument("--games", type=Path, default=ROOT / "examples/games",
                        help="a folder of games, which take the place of examples of their names")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.4, help="the length of each timed run")


def heading(options: argparse.Namespace, *columns: str) -> None:
    print(f"{processor()}, {os.cpu_count()} cores. The median of {options.rounds} interleaved"
          " rounds. Speeds leave out start-up, and on one core they go by processor time.\n")
    print("|", " | ".join(columns), "|")
    print("|---|" + "--:|" * (len(columns) - 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    options = parser.parse_args()

    heading(options, "Comparison", "First", "Second", "Ratio", "Range", "Target")
    with tempfile.TemporaryDirectory() as folder:
        for game, struct, strategy in BARE_LOOPS:
            file = game_file(options, game)
            bare = bare_loop(file, struct, strategy, Path(folder))
            speeds = compare(options, simulation(options, file, strategy), bare)
            print(f"| {game}, `{strategy}`: playout and a bare loop | {speeds} | 0.8 or more |")

        pig = game_file(options, "pig")
        two, one = simulation(options, pig, threads=2), simulation(options, pig)
        speeds = compare(options, two, one, time.perf_counter)
        print(f"| pig, `random`: two threads and one | {speeds} | 1.8 or more |")

        speeds = search_cost(options, Path(folder))
        print(f"| noughts: random games and iterations of `mcts` | {speeds} | 3 or less |")

        times = first_run(options, Path(folder))
        print(f"| pig's first run, and compiling `<string>` and `<vector>` | {times} | 4 or less |")


if __name__ == "__main__":
    main()

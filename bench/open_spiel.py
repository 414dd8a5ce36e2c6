#!/usr/bin/env python3
"""Times random games in playout and in OpenSpiel, on one core, and checks that they are alike.

It needs OpenSpiel's source tree (github.com/google-deepmind/open_spiel), and a prefix that holds
Abseil and nlohmann_json: `micromamba create -p PREFIX -c conda-forge libabseil nlohmann_json`.
"""

import argparse
import csv
import hashlib
import math
import os
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from own_games import COMPILER, Command, add_options, compare, game_file, heading, simulation

# For each example: its name in OpenSpiel, and how many times as fast playout should be.
GAMES = {
    "noughts": ("tic_tac_toe", 3.5),
    "pig": ("pig(horizon=10000)", 10),
    "connect_four": ("connect_four", 10),
}
SOURCES = [
    "action_view.cc", "game_parameters.cc", "observer.cc", "policy.cc",
    "simultaneous_move_game.cc", "spiel.cc", "spiel_utils.cc", "utils/status.cc",
    "utils/usage_logging.cc", "games/tic_tac_toe/tic_tac_toe.cc", "games/pig/pig.cc",
    "games/connect_four/connect_four.cc",
]
# OpenSpiel's Release build, and compiled for this processor as playout's games are.
FLAGS = ["-std=c++20", "-O3", "-DNDEBUG", "-march=native", "-w"]
CHECKED_GAMES = 200_000

# It is no file of its own, since the project's checks can't compile it without OpenSpiel.
TIMER = r"""
#include <iostream>
#include <playout/game_types.hpp>

#include "open_spiel/spiel.h"

int main(int, char** words) {
  const auto game = open_spiel::LoadGame(words[1]);
  const bool is_pig = game->GetType().short_name == "pig";
  playout::game::Luck luck(1);
  long first_seat_wins = 0;
  for (long left = std::stol(words[2]); left > 0; --left) {
    const auto state = game->NewInitialState();
    int last_player = -1;
    for (int player; (player = state->CurrentPlayer()) != open_spiel::kTerminalPlayerId;) {
      if (player == open_spiel::kChancePlayerId) {
        const auto faces = state->ChanceOutcomes();
        state->ApplyAction(faces[luck.below(faces.size())].first);
        continue;
      }
      // OpenSpiel's Pig lets a player hold before the first roll of a turn, and ours does not.
      const auto legal = state->LegalActions();
      const bool is_forced = legal.size() == 1 || (is_pig && player != last_player);
      state->ApplyAction(legal[is_forced ? 0 : luck.below(legal.size())]);
      last_player = player;
    }
    first_seat_wins += state->Returns()[0] > 0;
  }
  std::cout << first_seat_wins << '\n';
}
"""


def built_timer(tree: Path, prefix: Path, cache: Path) -> Path:
    """Compiles only what the cache lacks, and writes nothing into the tree."""
    missing = [name for name in SOURCES if not (tree / "open_spiel" / name).exists()]
    if missing:
        sys.exit(f"{tree} has no open_spiel/{missing[0]}; give the top folder of OpenSpiel's tree")
    links = {"abseil-cpp/absl": "absl", "json/include/nlohmann": "nlohmann"}
    for name in links.values():
        if not (prefix / "include" / name).is_dir():
            sys.exit(f"{prefix} has no include/{name}; see --help for how to make a --prefix")

    sources = [tree / "open_spiel" / name for name in SOURCES]
    recipe = repr([COMPILER, FLAGS, prefix, *(source.read_bytes() for source in sources)])
    folder = cache / hashlib.sha256(recipe.encode()).hexdigest()[:16]
    for place, name in links.items():
        link = folder / "open_spiel" / place
        link.parent.mkdir(parents=True, exist_ok=True)
        if not link.is_symlink():
            link.symlink_to(prefix / "include" / name)

    timer = folder / f"timer_{hashlib.sha256(TIMER.encode()).hexdigest()[:16]}"
    if timer.exists():
        return timer
    sources.append(timer.with_suffix(".cc"))
    sources[-1].write_text(TIMER)
    headers = Path(__file__).resolve().parents[1] / "sim/game"
    includes = [f"-I{place}" for place in (folder, tree, prefix / "include", headers)]
    objects = {source: folder / f"{source.stem}.o" for source in sources}
    for source, output in objects.items():
        if not output.exists():
            print(f"Compiling {source.name}", file=sys.stderr)
            subprocess.run([*COMPILER, *FLAGS, *includes, "-c", source, "-o", output], check=True)
    libraries = subprocess.check_output(
        ["pkg-config", "--libs", "absl_strings", "absl_str_format", "absl_flat_hash_set",
         "absl_random_random", "absl_synchronization", "absl_time"],
        env={**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}, text=True)
    subprocess.run([*COMPILER, *objects.values(), *shlex.split(libraries),
                    f"-Wl,-rpath,{prefix / 'lib'}", "-o", timer], check=True)
    return timer


def peer(timer: Path, name: str, games: int) -> list[str]:
    return [str(timer), name, str(games)]


def first_seat_wins(ours: Command, theirs: Command) -> str:
    """The share of games that the first seat wins alone in each program. The two must agree."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*ours(2 * CHECKED_GAMES), "--out", folder, "--force"], check=True,
                       stdout=subprocess.DEVNULL, env={**os.environ, "PLAYOUT_NO_REPORT": "1"})
        with open(Path(folder) / "simulate/seats.csv", newline="") as file:
            first = next(csv.DictReader(file))
    here = int(first["wins"]) / int(first["games"])
    there = int(subprocess.check_output(theirs(CHECKED_GAMES))) / CHECKED_GAMES
    if abs(here - there) > 3.29 * math.sqrt(2 * here * (1 - here) / CHECKED_GAMES):
        sys.exit(f"{theirs(0)[1]}: the first seat wins {here} in playout, but {there} in OpenSpiel")
    return f"{here:.3f} and {there:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the top folder of OpenSpiel's source")
    parser.add_argument("--prefix", type=Path, default=os.environ.get("CONDA_PREFIX", "/usr"),
                        help="where Abseil and nlohmann_json are installed")
    parser.add_argument("--cache", type=Path, help="where to keep the build of OpenSpiel",
                        default=Path(__file__).resolve().parents[1] / "build/open_spiel")
    add_options(parser)
    options = parser.parse_args()
    timer = built_timer(options.tree.resolve(), options.prefix.resolve(), options.cache.resolve())

    heading(options, "Random games", "playout", "OpenSpiel", "Ratio", "Range", "Target",
            "First seat's wins")
    for game, (name, target) in GAMES.items():
        ours, theirs = simulation(options, game_file(options, game)), partial(peer, timer, name)
        wins = first_seat_wins(ours, theirs)
        print(f"| {game} | {compare(options, ours, theirs)} | {target} or more | {wins} |")


if __name__ == "__main__":
    main()

"""Includes follow the table of folders in docs/architecture.md, and the check of that can fail."""

import shutil
import subprocess
import sys

import pytest
from conftest import ROOT
from entries import write


def check(root):
    words = [sys.executable, ROOT / "scripts/layout.py", root]
    return subprocess.run(words, capture_output=True, text=True)


def test_the_source_follows_the_layout():
    done = check(ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("file, included, is_allowed", [
    ("experiments/plugins/a.cpp", '"base/text.hpp"', True),
    ("experiments/cli/a.cpp", '"sim/stream.hpp"', True),
    ("base/a.hpp", '"sim/stream.hpp"', False),
    ("sim/a.cu", "<solvers/sevens/exact.hpp>", False),
    ("experiments/config/a.cpp", '"experiments/input/source.hpp"', False),
    ("experiments/driver/cluster/a.cpp", '"../../run/plan.hpp"', False),
    ("experiments/run/a.cpp", '"sim/sevens/rules.hpp"', False),
    ("experiments/run/a.cpp", '"experiments/studies.hpp"', False),
    ("experiments/science/a.cpp", '"experiments/dimension/options.hpp"', False),
    ("experiments/compare/a.cpp", '"sim/games.hpp"', True),
    ("experiments/compare/a.cpp", '"sim/sevens/rules.hpp"', False),
    ("experiments/compare/a.cpp", '"solvers/dimension/solve.hpp"', False),
    ("experiments/plugins/a.cpp", '"sim/include/playout/boundary.hpp"', False),
    ("experiments/plugins/a.cpp", '"experiments/sevens/game.hpp"', False),
    ("library/a.cpp", '"experiments/cli/console.hpp"', False),
    ("experiments/chess/a.cpp", "<vector>", False),
])
def test_an_include_against_it_is_named(tmp_path, file, included, is_allowed):
    shutil.copy(ROOT / "docs/architecture.md", write(tmp_path / "docs/architecture.md", ""))
    for header in "base/text.hpp", "experiments/run/plan.hpp":
        write(tmp_path / header, "")
    write(tmp_path / file, f"#include {included}\n")
    done = check(tmp_path)
    assert done.returncode == (0 if is_allowed else 1)
    assert is_allowed or done.stdout.startswith(file + ":")


def test_a_table_that_lets_a_game_into_the_comparisons_is_refused(tmp_path):
    table = (ROOT / "docs/architecture.md").read_text()
    write(tmp_path / "docs/architecture.md", table.replace("`process/`, `sim/` |", "`solvers/` |"))
    done = check(tmp_path)
    assert done.returncode == 1 and "plugins/ must know no game" in done.stderr

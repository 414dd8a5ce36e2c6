"""Tests of the package, which must be on the module path, each in an empty folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import playout

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("PLAYOUT", ROOT / "build" / "playout")).resolve()
STRATEGIES = ROOT / "tests/data/strategies"

os.environ["PYTHONPATH"] = str(Path(playout.__file__).resolve().parents[1])
os.environ["XDG_CACHE_HOME"] = str(PROGRAM.with_name("cache"))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_program(*words):
    return subprocess.run([PROGRAM, *map(str, words)], check=True, capture_output=True, text=True)


def run_python(code):
    """In a process of its own. Returns what it printed."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout

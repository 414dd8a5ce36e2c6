"""Runs the built program as a user would, in an empty folder."""

import csv
import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# A report takes seconds, so only the tests of reports draw any.
os.environ["PLAYOUT_NO_REPORT"] = "1"


class Playout:
    """Call it with the words of a command line. It fails the test on any other exit status."""

    root = ROOT
    program = Path(os.environ.get("PLAYOUT", ROOT / "build" / "playout")).resolve()

    def __call__(self, *words, status=0, env=None, text=True, **options):
        options.setdefault("stdout", subprocess.PIPE)
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run(
            [self.program, *map(str, words)],
            stderr=subprocess.PIPE,
            env={**os.environ, **(env or {})},
            encoding="utf-8" if text else None,
            timeout=600,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def rows(self, *words, **options):
        """The main table, as a dictionary for each row."""
        return list(csv.DictReader(io.StringIO(self(*words, "--csv", **options).stdout)))

    def refusal(self, *words, **options):
        """The message for bad input, which must leave standard output empty."""
        done = self(*words, status=2, **options)
        assert not done.stdout
        return done.stderr

    @staticmethod
    def table(path):
        with open(path, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    @staticmethod
    def tables(folder):
        """The bytes of every CSV file in a results folder."""
        found = {str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*.csv")}
        assert found
        return found


# Compiled strategies stay out of the user's own cache.
os.environ["XDG_CACHE_HOME"] = str(Playout.program.with_name("cache"))


@pytest.fixture
def playout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Playout()


@pytest.fixture
def strategies(playout):
    """Puts the files of tests/data/strategies in the working folder."""
    shutil.copytree(ROOT / "tests/data/strategies", ".", dirs_exist_ok=True)

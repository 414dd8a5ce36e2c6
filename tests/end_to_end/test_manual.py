"""Every command in the README, the guides and the help works in a folder outside the checkout.

The commands run with their games capped, so test_readme.py is what checks the figures they print.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, Playout

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a cluster, a GPU or the checkout.
SKIPPED = re.compile(r"^(mpirun|srun|sbatch|scripts/)|--engine gpu")
ENDINGS = {"python": "py", "cpp": "cpp", "toml": "toml", "csv": "csv", "bash": "sh"}

# It stands for the program, and lowers each count of games that the command takes.
CAPPED_PROGRAM = """#!{python} -S
import os, subprocess, sys
program, words = {program!r}, sys.argv[1:]
flags = subprocess.run([program, *words[:2], "--help"], capture_output=True, text=True).stdout
for flag, cap in {{"--games": 200, "--skill-games": 4, "--lineup-games": 100}}.items():
    if flag in words:
        given = words[words.index(flag) + 1]
        words[words.index(flag) + 1] = str(min(int(given), cap) if given.isdigit() else cap)
    elif "  " + flag in flags and flag != "--lineup-games" and words[1] not in ("exact", "review"):
        words += [flag, str(cap)]
os.execv(program, [program, *words])
"""


def steps_in(text):
    """The page's commands in order, and its files as pairs of a name and a text.

    A block of code is a file if the paragraph above it names one with the right ending."""
    for above, language, block in re.findall(r"((?:^.+\n)+)\n+```(\w*)\n((?s:.*?))^```$", text, re.M):
        names = re.findall(rf"`([\w/.-]+\.{ENDINGS.get(language, language or 'txt')})`", above)
        if language == "console":
            yield from re.findall(r"^\$ ((?:.*\\\n)*.*)", block, re.M)
        elif names:
            yield names[-1], block
        else:
            assert not re.search(r"^(\$ )?playout ", block, re.M), f"make it a console block:\n{block}"


def help_of(*words):
    return Playout()(*words, "--help").stdout


def all_commands():
    listed = re.search(r"^Commands:\n(.*?)\n\n", help_of(), re.M | re.S)[1]
    names = re.findall(r"^  ([a-z]+(?: \[?[a-z]+)?)", listed, re.M)
    return ["", *(name.replace("[", "") for name in names)]


def run_steps(steps, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    (folder / "playout").write_text(
        CAPPED_PROGRAM.format(python=sys.executable, program=str(Playout.program)))
    (folder / "playout").chmod(0o755)
    env = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}
    for step in steps:
        if isinstance(step, tuple):
            Path(step[0]).parent.mkdir(parents=True, exist_ok=True)
            Path(step[0]).write_text(step[1])
        elif not SKIPPED.search(step):
            done = subprocess.run(["bash", "-c", step], env=env, capture_output=True, text=True,
                                  stdin=subprocess.DEVNULL, timeout=300)
            assert done.returncode == 0, f"{step}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page_work(playout, tmp_path_factory, page):
    run_steps(steps_in(page.read_text()), tmp_path_factory)


@pytest.mark.parametrize("command", all_commands())
def test_the_example_in_the_help_works(playout, tmp_path_factory, command):
    example = re.search(r"^Example:\n((?:  .*\n)+)", help_of(*command.split()), re.M)[1]
    assert "playout " + command.removesuffix(" solve") in example
    run_steps([example], tmp_path_factory)


def test_only_these_commands_are_skipped():
    steps = [step for page in PAGES for step in steps_in(page.read_text()) if isinstance(step, str)]
    assert [shlex.split(step, comments=True) for step in steps if SKIPPED.search(step)] == []

"""Every command in the README, the docs and the help works in a folder outside the checkout.

The commands run with their games capped, so test_readme.py is what checks the figures they print.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, Playout

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

NEED_A_CLUSTER = {
    "mpirun -n 4 --bind-to none playout sevens simulate --games 1e11 --out big",
    "sbatch --nodes=8 scripts/slurm.sbatch study.toml results/study",
    "srun --mpi=pmix --cpu-bind=none playout run study.toml --out results/study --resume",
}
NEED_THE_SCRIPTS = {
    "scripts/bench sevens",
    "scripts/run",
    "scripts/test",
    "PLAYOUT_NO_INSTALL=1 scripts/test",
    "scripts/install-packages build python",
    "scripts/install-packages build python test",
}
MAKE_OR_NEED_AN_INSTALLATION = {
    "cmake --preset release && cmake --build --preset release",
    "cmake --install build --prefix ~/.local",
    'cmake --install build --prefix "$CONDA_PREFIX"',
    "cpack --config build/CPackConfig.cmake",
    "sudo apt install ./build/playout_*.deb",
    "pip install .",
    "micromamba create -f environment.yml && micromamba activate playout",
    "playout run ~/.local/share/playout/configs/quickstart.toml",
    'cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$HOME/.local"',
    "cmake --build build && build/mine",
    "g++ -std=c++20 -I ~/.local/include words.cpp -o words && ./words",
    "c++ -std=c++20 -O3 -ffp-contract=off -fPIC -shared -fvisibility=hidden -I ~/.local/include"
    " mine.cpp -o mine.so",
}
SKIPPED = NEED_A_CLUSTER | NEED_THE_SCRIPTS | MAKE_OR_NEED_AN_INSTALLATION

# It stands for the program. It lowers the counts that a command gives, and the default counts.
CAPPED_PROGRAM = """#!{python} -S
import os, subprocess, sys
program, words = {program!r}, sys.argv[1:]
flags = subprocess.run([program, *words[:2], "--help"], capture_output=True, text=True).stdout
caps = {{"--games": 200, "--skill-games": 4, "--generations": 2, "--rounds": 2}}
for flag, cap in caps.items():
    if flag in words:
        at = words.index(flag) + 1
        words[at] = str(min(int(words[at]), cap) if words[at].isdigit() else cap)
    elif "  " + flag + " " in flags and "exact" not in words and "--check" not in words:
        words += [flag, str(cap)]
if words[0] == "run":
    words += ["--set", "games=200"]
if "sweep" in words and "--cards" in words:
    words[words.index("--cards") + 1] = "4"
os.execv(program, [program, *words])
"""


def commands_in(lines):
    commands = (re.sub(r"(^|\s+)#.*", "", line) for line in lines)
    return [command for command in commands if command]


def steps_in(page):
    """The page's commands in order, and its files as pairs of a name and a text.

    A block of code is a file if the paragraph above it says: this as `NAME`."""
    text = page.read_text() + "```\n```\n"
    for prose, language, block in re.findall(r"(.*?)^```(\w*)\n(.*?)^```\n", text, re.M | re.S):
        for command in re.findall(r"`(playout [^`]+)`", prose):
            is_only_a_name = re.fullmatch(r"[a-z\s]+", command)
            yield " ".join(command.split()) + (" --help" if is_only_a_name else "")
        names = re.findall(r"this\s+as\s+`([^`]+)`", prose.rstrip().rpartition("\n\n")[2])
        if language == "console":
            yield from commands_in(re.findall(r"^\$ (.*)", block, re.M))
        elif language == "sh":
            yield from commands_in(block.splitlines())
        elif names:
            yield names[-1], block
        else:
            assert not re.search(r"^(\$|playout) ", block, re.M), f"not a console block:\n{block}"


def help_of(*words):
    return Playout()(*words, "--help").stdout


def all_commands():
    listed = re.search(r"^Commands:\n(.*?)\n\n", help_of(), re.M | re.S)[1]
    names = re.findall(r"^  ([a-z]+(?: \[?[a-z]+)?)", listed, re.M)
    return ["", *(name.replace("[", "") for name in names)]


@pytest.fixture
def run_steps(playout, tmp_path_factory):
    capped = tmp_path_factory.mktemp("bin") / "playout"
    capped.write_text(CAPPED_PROGRAM.format(python=sys.executable, program=str(playout.program)))
    capped.chmod(0o755)
    env = {**os.environ, "PATH": f"{capped.parent}:{os.environ['PATH']}"}

    def run(steps):
        for step in steps:
            if isinstance(step, tuple):
                Path(step[0]).parent.mkdir(parents=True, exist_ok=True)
                Path(step[0]).write_text(step[1])
            elif step not in SKIPPED:
                done = subprocess.run(["bash", "-ec", step], env=env, capture_output=True,
                                      text=True, stdin=subprocess.DEVNULL, timeout=300)
                assert done.returncode == 0, f"{step}\n{done.stderr}"

    return run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_of_a_page_work(run_steps, page):
    run_steps(steps_in(page))


@pytest.mark.parametrize("command", all_commands())
def test_the_example_in_the_help_works(run_steps, command):
    example = re.search(r"^Examples?:\n((?:  .*\n)+)", help_of(*command.split()), re.M)[1]
    assert "playout " + command.removesuffix(" solve") in example
    run_steps([example])


def test_every_skipped_command_is_in_the_manual():
    assert SKIPPED <= {step for page in PAGES for step in steps_in(page)}

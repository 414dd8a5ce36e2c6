"""Bash completion, called as bash calls it."""

import subprocess

import pytest

SCRIPT = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_playout; echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize("typed, offered", [
    (["r"], "report run"),
    (["sevens", "s"], "simulate strategies"),
    (["dimension", "s"], "solve sweep"),
    (["dimension", "--ex"], "--explain"),
    (["dimension", "--rules", ""], "classic published"),
    (["dimension", "sweep", "--rules", "="], "classic published"),
    (["sevens", "simulate", "--ace", "=", "h"], "high"),
    (["sevens", "simulate", "--strategy", "random,f"], "random,farthest random,first"),
    (["sevens", "simulate", "--games", "10", "--pl"], "--players"),
    (["game", "n"], "new"),
    (["sevens", "pl"], "play"),
    (["game", "play", "pig.py", "--my"], "--my-seat"),
    (["game", "simulate", "pig.py", "--opponents", ""], "mcts random"),
    (["run", "study.toml", "--no"], "--no-report"),
    # With nothing offered, bash completes the name of a file.
    (["run", ""], ""),
    (["report", "results", "--out", ""], ""),
    (["sevens", "contest", ""], ""),
    (["nonsense", ""], ""),
])
def test_completes(playout, typed, offered):
    script = playout.root / "packaging" / "completion.bash"
    done = subprocess.run(["bash", "-c", SCRIPT, "bash", script, playout.program, *typed],
                          capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (offered, "")

"""The commands of the README and the walkthrough work, and print what is shown."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT

README = (ROOT / "README.md").read_text()
WALKTHROUGH = (ROOT / "docs/own-strategy.md").read_text()


def examples(page):
    """Each command after a `$`, with the lines shown below it."""
    for block in re.findall(r"^```console\n(.*?)^```", page, re.M | re.S):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = example.splitlines()
            yield command, [line for line in shown if line not in ("", "...")]


@pytest.fixture
def clone(playout, tmp_path):
    """A checkout in which the program is already built, and on the path."""
    for folder in ("scripts", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "playout").symlink_to(playout.program)
    (tmp_path / "build" / "build.ninja").write_text("build playout: phony\n")
    path = f"{tmp_path / 'build'}:{os.environ['PATH']}"
    return {**os.environ, "PATH": path, "PLAYOUT_NO_INSTALL": "1", "PLAYOUT_NO_REPORT": ""}


def without_times(text):
    return re.sub(r"\d{8}-\d{6}", "TIME", text)


def check_examples(to_run, env):
    for command, shown in to_run:
        typed = "".join(re.findall(r"^Your move.*> (.*\n)", "\n".join([*shown, ""]), re.M))
        done = subprocess.run(command, shell=True, env=env, input=typed, capture_output=True,
                              text=True)
        assert done.returncode == 0, done.stderr
        printed = iter(without_times(done.stdout).splitlines())
        for line in shown:
            assert without_times(line) in printed, f"{command} omits: {line}\n{done.stdout}"


@pytest.mark.slow
def test_commands_print_what_the_readme_shows(clone):
    # This test is part of what scripts/test runs.
    to_run = [each for each in examples(README) if not each[0].startswith("scripts/test")]
    assert len(to_run) >= 5
    assert "```sh" not in README, "commands belong in console blocks, where they are tested"
    check_examples(to_run, clone)


@pytest.mark.slow
def test_the_walkthrough_prints_what_it_shows(clone):
    sources = re.findall(r"^```python\n(.*?)^```", WALKTHROUGH, re.M | re.S)
    for name, source in zip(["far.py", "patient.py"], sources):
        Path(name).write_text(source)
    check_examples(list(examples(WALKTHROUGH)), clone)
    assert Path("compared/figures/simulate/groups.png").exists()


@pytest.mark.slow
def test_the_page_on_games_prints_what_it_shows(clone):
    page = (ROOT / "docs/own-game.md").read_text()
    Path("pig.py").write_text(re.search(r"^```python\n(.*?)^```", page, re.M | re.S)[1])
    check_examples(list(examples(page)), clone)


@pytest.mark.slow
def test_the_page_on_playing_prints_what_it_shows(clone):
    check_examples(list(examples((ROOT / "docs/play.md").read_text())), clone)

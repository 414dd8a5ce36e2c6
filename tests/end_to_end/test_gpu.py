"""--engine gpu on a real GPU. Without one, the whole file is reported as skipped."""

import subprocess

import pytest

from conftest import Playout

SIMULATE = ("sevens", "simulate", "--strategy", "random,first,lanes")
PROBE = subprocess.run(
    [Playout.program, *SIMULATE, "--engine", "gpu", "--dry-run"], capture_output=True, text=True
)
OBSTACLES = ("no GPU was found", "built without CUDA", "driver is too old", "no code for GPU")
if any(obstacle in PROBE.stderr for obstacle in OBSTACLES):
    pytest.skip(PROBE.stderr, allow_module_level=True)


@pytest.mark.parametrize(
    "options",
    [
        ["--games", "20000003"],
        ["--games", "1", "--players", "8"],
        ["--games", "100003", "--players", "3", "--opening", "7H", "--opponents", "lanes+random"],
        ["--games", "100003", "--players", "5", "--ace", "high", "--threads", "7"],
        ["--games", "100003", "--players", "6", "--opening", "laid", "--pass-limit", "3"],
    ],
)
def test_the_gpu_gives_the_bytes_of_the_processor(playout, options):
    for engine in ["gpu", "vector"]:
        playout(*SIMULATE, *options, "--engine", engine, "--out", engine)
    assert playout.tables("gpu") == playout.tables("vector")

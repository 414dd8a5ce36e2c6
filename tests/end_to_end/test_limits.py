"""A machine that has too little for a run gets a message, and the run can go on later."""

import re
import resource

import pytest

# The sanitizers need more address space than any of these limits.
pytestmark = pytest.mark.slow

SIMULATE = ["sevens", "simulate", "--strategy", "lanes,first", "--games", 100_000]


def address_space(mib):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20))


def test_a_thread_that_cannot_start_is_named(playout):
    words = [*SIMULATE, "--out", "out"]
    failed = playout(*words, "--threads", 1024, status=1, preexec_fn=address_space(1000))
    assert re.search(r"can't start thread \d+ of 1024: .*-v allows 1,000 MiB", failed.stderr)
    assert failed.stderr.endswith("--resume\n")
    playout(*words, "--threads", 2, "--resume", preexec_fn=address_space(1000))


def test_64_threads_start_within_a_gigabyte(playout):
    assert (playout(*SIMULATE, "--threads", 64, preexec_fn=address_space(976)).stdout
            == playout(*SIMULATE).stdout)


def test_a_study_that_runs_out_of_memory_is_named(playout):
    words = ["dimension", "sweep", "--cards", 8, "--threads", 1, "--out", "out"]
    failed = playout(*words, status=1, preexec_fn=address_space(120))
    assert 'study "sweep" ran out of memory (ulimit -v allows 120 MiB)' in failed.stderr
    assert failed.stderr.endswith("--resume\n")

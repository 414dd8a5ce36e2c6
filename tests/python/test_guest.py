"""The package leaves its host as it found it."""

import os
import pty
import random
import resource
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest
from conftest import run_python

import playout

FOR_EVER = 10**15


@pytest.fixture(autouse=True)
def interruptible():
    """A shell starts its background jobs with the signal ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def interrupt_when(condition):
    """From another thread, which can run only if the GIL is free."""
    def wait():
        while not condition():
            time.sleep(0.002)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=wait, daemon=True).start()


def test_an_interrupted_run_is_saved_and_the_package_works_again():
    interrupt_when(Path("o/run.toml").exists)
    with pytest.raises(KeyboardInterrupt):
        playout.sevens.simulate(games=FOR_EVER, out="o")
    resumed = playout.sevens.simulate(games=1000, out="o", resume=True)
    assert resumed.summary.equals(playout.sevens.simulate(games=1000).summary)


def test_an_interrupt_reaches_a_function_and_a_bot_that_are_stuck():
    def stuck(pgs):
        Path("here").touch()
        # Python misses a signal that comes just before a sleep starts, until that sleep ends.
        while True:
            time.sleep(0.1)

    Path("stuck.py").write_text("import time\ndef human_turn(pgs):\n"
                                "    open('there', 'w').close()\n    time.sleep(1e6)\n")
    for entry, sign in [(stuck, "here"), ("stuck.py", "there")]:
        interrupt_when(Path(sign).exists)
        with pytest.raises(KeyboardInterrupt):
            playout.sevens.contest(entry, move_time=1e6, total_time=1e6)


def test_signals_and_limits_stay_as_they_were():
    def state():
        status = Path("/proc/thread-self/status").read_text().splitlines()
        # The C library keeps signals 32 and 33 for its threads.
        masks = [int(line.split()[1], 16) & ~(3 << 31) for line in status
                 if line.startswith(("SigBlk", "SigIgn", "SigCgt"))]
        return (masks, resource.getrlimit(resource.RLIMIT_NOFILE), os.sched_getaffinity(0),
                threading.active_count(), dict(os.environ), list(sys.path))

    Path("entry.py").write_text("def human_turn(pgs):\n    return pgs['playable_cards'][0]\n")
    before = state()
    playout.sevens.simulate(strategy="entry.py", games=100, threads=64, out="o")
    assert state() == before


def test_two_threads_run_at_once():
    found = {}

    def measure(seed):
        found[seed] = playout.sevens.simulate(strategy="lanes", seed=seed).summary.wins[0]

    threads = [threading.Thread(target=measure, args=(seed,)) for seed in (1, 2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == dict(playout.sevens.simulate(strategy="lanes", seed=[1, 2]).summary[
        ["seed", "wins"]].values)


def test_two_threads_take_turns_with_the_global_generators():
    def draws_of(seed, is_hurried=lambda: True):
        draws = []

        def human_turn(pgs):
            playing.add(seed)
            time.sleep(0 if is_hurried() else 0.01)
            draws.append((random.random(), numpy.random.rand(), len(playing)))
            return pgs["playable_cards"][0]

        playout.sevens.simulate(strategy=human_turn, games=100, seed=seed)
        # Neither had to wait for the other's last game.
        assert draws[-1][2] == 2
        # The order of the games depends on the clock.
        return sorted(draw[:2] for draw in draws)

    playing = set()
    random.seed(5), numpy.random.seed(5)
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda seed: draws_of(seed, lambda: len(playing) == 2), (1, 2)))
    assert together == [draws_of(1), draws_of(2)]
    assert (random.random(), numpy.random.rand()) == (
        random.Random(5).random(), numpy.random.RandomState(5).rand())


@pytest.mark.parametrize("strategy", [
    "'lanes'", "lambda pgs: pgs['playable_cards'][0]", "lambda positions: positions.hand",
    "lambda pgs: stick()", "lambda card, held: stick()"])
def test_python_may_exit_while_a_thread_runs_a_study(strategy):
    assert run_python(f"""
import atexit, functools, os, sys, threading, time, types
atexit.register(lambda: print(playout.sevens.simulate(games=1).kind))
import playout

# It keeps Python exiting until the thread has asked for the GIL.
class Slow:
    __del__ = staticmethod(functools.partial(time.sleep, 0.15))

def stick():
    playout._exit.PATIENCE_SECONDS = 0
    open("stuck", "w").close()
    while True:
        time.sleep(0.001)

sys.modules["slow"] = types.ModuleType("slow")
sys.modules["slow"].slow = Slow()
keys = dict(strategy={strategy}, games={FOR_EVER}, out="o")
threading.Thread(target=playout.sevens.simulate, kwargs=keys, daemon=True).start()
while not os.path.exists("stuck" if {"stick" in strategy} else "o/run.toml"):
    time.sleep(0.002)
""") == "sevens.simulate\n"
    assert "stick" in strategy or not Path("o/.playout-lock").exists()


def test_importing_and_running_load_no_heavy_module():
    assert run_python("""
import sys, playout
playout.sevens.simulate(games=10)
print(*{"numpy", "pandas", "matplotlib"} & set(sys.modules), "" in sys.path)""") == "True\n"


def test_a_terminal_gets_a_bar():
    screen, terminal = pty.openpty()
    code = f"import playout; playout.sevens.simulate(games={FOR_EVER})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=terminal,
                          env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"games/s" not in shown:
                shown += os.read(screen, 4096)
        finally:
            process.kill()
    assert b"\r\x1b[Ksimulate [" in shown


def test_notes_go_to_standard_error(capsys):
    playout.sevens.contest(lambda pgs: None, games=1, quiet=True)
    assert "playout: warning: entrants can tune" in capsys.readouterr().err

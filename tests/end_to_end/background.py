"""Runs that go on while a test watches them, and stops them."""

import contextlib
import os
import re
import signal
import subprocess
import time
from pathlib import Path

# A checkpoint at once, so that a test need not play long to have one.
EAGER = {"PLAYOUT_CHECKPOINT_SECONDS": "0.01"}


def preloading(playout, name):
    """The environment that loads preload/NAME.cpp, which is built beside the program."""
    library = playout.program.with_name(f"lib{name}.so")
    assert library.exists()
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0"}


def signal_at(playout, number, moments):
    return {**preloading(playout, "signal_at"), "SIGNAL_AT": f"{int(number)} {moments}"}


@contextlib.contextmanager
def running(*command, env=EAGER):
    """The process, which is killed with all that it started if the test leaves it running."""
    with subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, **env},
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for child in children(process):
                    os.kill(child, signal.SIGKILL)
                process.kill()


def children(process):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == process.pid:
                found.append(int(stat.parent.name))
    return found


def wait_until(condition, process):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.002)


def last_save(folder):
    head = Path(folder, ".checkpoint", "head")
    return head.read_bytes() if head.exists() else b""


def wait_for_saves(process, folder, saves=3):
    """A new run's first save holds its options alone, and the later ones hold work."""
    for _ in range(saves):
        before = last_save(folder)
        wait_until(lambda: last_save(folder) != before, process)


def recalled(messages):
    """How many games or deals a run says that it took from its checkpoint."""
    counts = re.findall(r"([\d,]+) \w+ came from the checkpoint", messages)
    return sum(int(count.replace(",", "")) for count in counts)


def every_file(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}

"""The main program of a Python worker. python.cpp appends a call of `start` to it.

playout's modules are compiled into the program, so they are imported from texts and not from files.
"""

from __future__ import annotations

import sys

# The working folder is the user's, where any file might shadow a module of the standard library.
if __name__ == "__main__":
    sys.path = [folder for folder in sys.path if folder]

import importlib.machinery  # noqa: E402
import os  # noqa: E402
from typing import Any  # noqa: E402

# Counted now, since the user's code may change sys.argv.
ARGUMENTS = len(sys.argv)


class Importer:
    """An import finder and loader for the playout_*.py files among the `sources`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: object) -> Any:
        loader: Any = self
        is_ours = name.startswith("playout_") and f"{name}.py" in self.sources
        return importlib.machinery.ModuleSpec(name, loader) if is_ours else None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        name = module.__name__
        exec(compile(self.sources[f"{name}.py"], f"<{name}>", "exec"), vars(module))


def start(sources: dict[str, str], game_module: str) -> None:
    sys.meta_path.insert(0, Importer(sources))
    worker, game = __import__("playout_worker"), __import__(game_module)
    if __name__ == "__main__":
        worker.main(game, *sys.argv[1:])
    else:
        worker.join_parent(game)


def __getattr__(name: str) -> str:
    """Provides `__main__.__file__`. A process that multiprocessing spawns runs that file, and so
    can import playout's modules too. Few users need it, so it is written on first use."""
    if name != "__file__" or __name__ != "__main__":
        raise AttributeError(name)
    import tempfile
    with open("/proc/self/cmdline", "rb") as words, tempfile.TemporaryFile() as file:
        file.write(words.read().split(b"\0")[-ARGUMENTS - 1])
        path = globals()["__file__"] = f"/proc/{os.getpid()}/fd/{os.dup(file.fileno())}"
    return path

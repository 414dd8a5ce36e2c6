"""Runs a user's Python function in a process of its own, for any game.

The arguments are FILE, FUNCTION and PARAMETERS, as in the PythonWorker of python.hpp. After the
`hello` of the bot protocol, the worker loads the function and hands it to the game's module, which
has `USUAL_FUNCTIONS`, `MORE_MODULES`, `prepare` and `serve`. It needs only the standard library of
Python 3.8.
"""

from __future__ import annotations

import faulthandler
import importlib.machinery
import importlib.util
import json
import os
import random
import re
import signal
import sys
import traceback
from types import ModuleType
from typing import Any, BinaryIO, Callable, Dict, NamedTuple, Sequence

PROTOCOL = 1
HELLO_VARIABLE = "PLAYOUT_HELLO"
# The name of an exception's attribute that tells the user how to avoid it.
HINT = "playout_hint"

Message = Dict[str, Any]


class Channel(NamedTuple):
    """What a game's module needs to talk to playout."""

    hello: Message
    requests: BinaryIO
    # A file descriptor.
    replies: int
    # Seeds the global generators.
    seed: Callable[[int], None]


class Seeder:
    """Seeds the global generators. As an import finder, it also seeds a numpy imported later."""

    latest = 0

    def seed(self, seed: int) -> None:
        self.latest = seed
        random.seed(seed)
        # Another thread may be half way through importing numpy.random.
        if hasattr(sys.modules.get("numpy.random"), "seed"):
            sys.modules["numpy.random"].seed(seed)

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> Any:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self.latest)

        spec.loader.exec_module = execute_and_seed
        return spec


def encode(reply: Message) -> bytes:
    return json.dumps(reply).encode() + b"\n"


def one_line(text: str) -> str:
    """Makes one short line of valid Unicode, without addresses, which differ between runs."""
    text = re.sub(r" at 0x[0-9a-f]+", "", " ".join(text[:1000].split()))
    return text.encode(errors="replace").decode()[:250]


def with_hint(summary: str, error: BaseException) -> str:
    """Appends the error's hint, and shortens the summary so that the hint is not cut off."""
    hint = getattr(error, HINT, "")
    return one_line(f"{summary[:max(40, 190 - len(hint))]}. {hint}" if hint else summary)


def module_name(path: str) -> str:
    """The name to import the file by. If the file is in a package, makes that importable."""
    folder, file = os.path.split(path)
    names = [os.path.splitext(file)[0]]
    with open(path, "rb") as source:
        imports_relatively = re.search(rb"^\s*from\s+\.", source.read(), re.M)
    while os.path.isfile(os.path.join(folder, "__init__.py")) or (
            imports_relatively and len(names) == 1):
        folder, package = os.path.split(folder)
        names.insert(0, package)
    if len(names) == 1:
        return names[0]
    spec = importlib.machinery.PathFinder.find_spec(names[0], [folder])
    if "." in names[0] or importlib.util.find_spec(names[0]) or not (
            spec and spec.submodule_search_locations):
        # The package can't be imported under its folder's name, so it gets another name.
        top = os.path.join(folder, names[0])
        names[0] = "entry_package"
        start = os.path.join(top, "__init__.py")
        spec = (importlib.util.spec_from_file_location(names[0], start) if os.path.isfile(start)
                else importlib.machinery.ModuleSpec(names[0], None))
        assert spec
        spec.submodule_search_locations = [top]
        sys.modules[names[0]] = importlib.util.module_from_spec(spec)
        if os.path.isfile(start) and spec.loader:
            spec.loader.exec_module(sys.modules[names[0]])
    else:
        sys.path.append(folder)
    return ".".join(name for name in names if name != "__init__")


def load(path: str) -> ModuleType:
    """Imports the file as a module, so its `if __name__ == "__main__"` part does not run."""
    folder, file = os.path.split(path)
    sys.argv = [path]
    name = module_name(path)
    sys.path.insert(0, folder)
    if name != os.path.splitext(file)[0]:
        return importlib.import_module(name)
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=loader)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


def function_name(module: ModuleType, file: str, names: list[str]) -> str:
    """Picks names[0] if the file defines it. Otherwise it must define exactly one other name."""
    found = [name for name in names if callable(getattr(module, name, None))]
    if len(found) > 1 and found[0] != names[0]:
        raise ImportError(f"{file} defines both {found[0]} and {found[1]}; name one, as "
                          f"{file}:{found[0]}")
    if found:
        return found[0]
    own = [name for name, value in vars(module).items() if not name.startswith("_")
           and callable(value) and getattr(value, "__module__", None) == module.__name__]
    raise ImportError(f"{file} defines no function {' or '.join(', '.join(names).rsplit(', ', 1))}"
                      + (f"; name yours as {file}:{own[0]}" if len(own) == 1 else ""))


def report(error: BaseException, folder: str) -> bytes:
    """Prints the user's part of the traceback, and returns the reply that sums it up."""
    is_memory = isinstance(error, MemoryError)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith("<"):
        frames = frames.tb_next
    with open(2, "w", encoding="utf-8", errors="replace", closefd=False) as log:
        traceback.print_exception(type(error), error, frames, file=log)

    summary = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    own = [frame for frame in traceback.extract_tb(frames) if frame.filename.startswith(folder)]
    if own:
        summary = f"{summary[:120]} ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})"
    return encode({"error": with_hint(summary, error), "out_of_memory": is_memory})


def serve(game: Any, requests: BinaryIO, replies: int, path: str, function: str,
          parameters: str) -> None:
    hello = json.loads(requests.readline())
    seeder = Seeder()
    seeder.seed(0)
    sys.meta_path.insert(0, seeder)
    game.prepare(hello)
    os.environ[HELLO_VARIABLE] = json.dumps(hello)
    # These are slow to import, and must come before the user's folder joins the path.
    for name in game.MORE_MODULES if parameters != "{}" else []:
        importlib.import_module(name)
    module = load(path)
    names = [function] if function else game.USUAL_FUNCTIONS
    name = function_name(module, os.path.basename(path), names)
    os.write(replies, encode({"protocol": PROTOCOL}))
    game.serve(getattr(module, name), name, parameters,
               Channel(hello, requests, replies, seeder.seed))


def main(game: Any, path: str, function: str, parameters: str) -> None:
    # The protocol moves to other descriptors, so that the user's code has an empty standard input,
    # and what it prints goes to the log.
    requests = open(os.dup(0), "rb")
    replies = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    faulthandler.register(signal.SIGTERM, chain=True)
    # Freed if the user's code takes all the memory, so that the error can still be reported.
    reserve = bytes(4 << 20)
    os.write(replies, b"\n")
    try:
        getattr(game, "take_over", serve)(game, requests, replies, path, function, parameters)
    except SystemExit:
        raise
    except BaseException as error:
        del reserve
        os.write(replies, report(error, os.path.dirname(path)))


def join_parent(game: Any) -> None:
    """Prepares the game's modules in a process that the user's code has spawned."""
    game.prepare(json.loads(os.environ[HELLO_VARIABLE]))

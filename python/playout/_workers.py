"""Loads into this process the modules with which worker processes play users' files."""

import sys
from types import ModuleType
from typing import Any

from . import _core


def _module_of(name: str) -> Any:
    source = {**_core.worker_sources(), **_core.sevens_modules(),
              **_core.game_modules()}[f"{name}.py"]
    module = sys.modules[name] = ModuleType(name)
    exec(compile(source, f"<{name}>", "exec"), vars(module))
    return module


# Each module imports some of the earlier ones, so the order matters.
worker = _module_of("playout_worker")
functions = _module_of("playout_functions")
pgs = _module_of("playout_pgs")
forms = _module_of("playout_forms")
unpickle = _module_of("playout_unpickle")

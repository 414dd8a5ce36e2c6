"""The very code that plays users' files in workers, as modules of this process."""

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


# Each imports those before it.
worker = _module_of("playout_worker")
functions = _module_of("playout_functions")
pgs = _module_of("playout_pgs")
forms = _module_of("playout_forms")
unpickle = _module_of("playout_unpickle")

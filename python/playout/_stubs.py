"""Writes the type stubs of the games' modules beside this file. The build runs it."""

from __future__ import annotations

import inspect
import sys
import textwrap
from pathlib import Path

from ._studies import CLASSES, GAMES

IMPORTS = """\
from os import PathLike
from typing import Any, Callable, Iterable, Mapping

from ._result import Result
"""


def game_stub(game: str) -> str:
    classes = CLASSES.get(game, {})
    lines = [IMPORTS]
    lines += [f"from .{module} import {name} as {name}" for name, module in classes.items()]
    for name in GAMES[game].__all__:
        if name not in classes:
            study = getattr(GAMES[game], name)
            body = textwrap.indent(f'r"""{study.__doc__}\n"""', "    ")
            lines.append(f"\ndef {name}{inspect.signature(study)}:\n{body}")
    return "\n".join(lines) + "\n"


def package_stub() -> str:
    package = sys.modules[__package__]
    modules = {name: "." if name in GAMES else getattr(package, name).__module__
               for name in package.__all__}
    imports = "".join(f"from {module} import {name} as {name}\n"
                      for name, module in modules.items())
    return imports + "\n__version__: str\n"


if __name__ == "__main__":
    for each in GAMES:
        Path(__file__).with_name(f"{each}.pyi").write_text(game_stub(each), encoding="utf-8")
    Path(__file__).with_name("__init__.pyi").write_text(package_stub(), encoding="utf-8")

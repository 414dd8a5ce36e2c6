"""Starts playout.drawing from the sources that the program holds, so that no file need be found.

Standard input has JSON: `sources`, the text of each file by its name, and `request`, for the
package.
"""

import sys

# The working folder leaves the module path before any import, since it may hold anything.
sys.path = [folder for folder in sys.path if folder]

import importlib  # noqa: E402
import importlib.abc  # noqa: E402
import importlib.util  # noqa: E402
import json  # noqa: E402
from importlib.machinery import ModuleSpec  # noqa: E402
from types import ModuleType  # noqa: E402

PACKAGE = "playout_drawing"


class Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, files: "dict[str, str]") -> None:
        self.sources = {f"{PACKAGE}.{name[:-3]}".replace(".__init__", ""): text
                        for name, text in files.items()}

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name not in self.sources:
            return None
        return importlib.util.spec_from_loader(name, self, is_package=name == PACKAGE)

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.sources[module.__name__], module.__name__, "exec"), vars(module))


if __name__ == "__main__":
    handed = json.load(sys.stdin.buffer)
    sys.meta_path.insert(0, Importer(handed["sources"]))
    main = importlib.import_module(f"{PACKAGE}.main").main
    sys.exit(main(sys.argv[1], **handed["request"]))

"""Starts playout.drawing from the sources that are compiled into the program.

Standard input has JSON with two keys: `sources` has the text of each file by its name, and
`request` has the arguments of `main`.
"""

import sys

# The working folder is removed from the module path first, so that no file there replaces a module.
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
    received = json.load(sys.stdin.buffer)
    sys.meta_path.insert(0, Importer(received["sources"]))
    main = importlib.import_module(f"{PACKAGE}.main").main
    sys.exit(main(sys.argv[1], **received["request"]))

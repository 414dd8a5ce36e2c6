"""Lists what Python files define, without running them. python.cpp is the other side.

A request is the length of a path on a line of its own, and then the path. The answer is one line of
JSON: null if the file is not text, or else a list of [name, is_global, arguments].
"""

from __future__ import annotations

import ast
import json
import re
import sys


def definitions_in(node: ast.AST, is_global: bool) -> list[object]:
    found: list[object] = []
    if isinstance(node, ast.FunctionDef):
        names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
        found.append([node.name, is_global, names[:len(names) - len(node.args.defaults)]])
    elif is_global and isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        found.append([node.id, True, None])
    elif is_global and isinstance(node, ast.ImportFrom):
        # `from name import name` only uses a file that defines the name, as a test of it would.
        found += [[alias.asname or alias.name, True, None] for alias in node.names
                  if node.level > 0 or alias.name != node.module]
    is_scope = isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
    for child in ast.iter_child_nodes(node):
        found += definitions_in(child, is_global and not is_scope)
    return found


def definitions_of(source: bytes) -> list[object] | None:
    if b"\0" in source:
        return None
    try:
        return definitions_in(ast.parse(source), True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Its functions are still listed, so that the user is shown the error when one is loaded.
        heads = re.findall(r"^\W*def\s+(\w+)\s*\(([^)=]*)", source.decode(errors="replace"), re.M)
        return [[name, True, re.findall(r"(?:^|,)\s*(\w+)", names)] for name, names in heads]


if __name__ == "__main__":
    for length in sys.stdin.buffer:
        with open(sys.stdin.buffer.read(int(length)), "rb") as file:
            print(json.dumps(definitions_of(file.read())), flush=True)

"""Lists what Python files define, without running them. PythonReader in python.cpp calls it.

A request is the length of a path on a line of its own, and then the path. The answer is one line of
JSON: null if the file is not text, or else a list of [name, is_global, arguments].
"""

from __future__ import annotations

import ast
import json
import re
import sys

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


def definitions_in(node: ast.AST, is_global: bool, declared: set[str]) -> list[object]:
    """`declared` gathers the names in the `global` statements of the scope that holds `node`."""
    bound: list[tuple[str, list[str] | None]] = []
    if isinstance(node, ast.Global):
        declared.update(node.names)
    elif isinstance(node, ast.FunctionDef):
        names = [argument.arg for argument in node.args.posonlyargs + node.args.args]
        rest = [node.args.vararg.arg] if node.args.vararg and not node.args.defaults else []
        bound = [(node.name, names[:len(names) - len(node.args.defaults)] + rest)]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        bound = [(node.id, None)]
    elif isinstance(node, ast.ImportFrom):
        # `from name import name` only uses a file that defines the name, as a test of it would.
        bound = [(alias.asname or alias.name, None) for alias in node.names
                 if node.level > 0 or alias.name != node.module]
    found: list[object] = [[name, is_global or name in declared, arguments]
                           for name, arguments in bound
                           if is_global or name in declared or arguments is not None]
    if isinstance(node, SCOPES):
        is_global, declared = False, set()
    for child in ast.iter_child_nodes(node):
        found += definitions_in(child, is_global, declared)
    return found


def guess_definitions(text: str) -> list[object]:
    """Guesses for a file that can't be parsed, so that it is still loaded and shows its error."""
    heads = re.findall(r"^([ \t]*)def\s+(\w+)[ \t]*(?:\(([^)=]*))?", text, re.M)
    found: list[object] = [[name, not indent, re.findall(r"(?:^|,)[\s*]*(\w+)", arguments)]
                           for indent, name, arguments in heads]
    names = re.findall(r"^(\w+)[ \t]*[=:]", text, re.M)
    for module, imported in re.findall(r"^from[ \t]+(\S+)[ \t]+import\b([^#\n]*)", text, re.M):
        names += [name for name in re.findall(r"\w+", imported) if name != module]
    return found + [[name, True, None] for name in names]


def definitions_of(source: bytes) -> list[object] | None:
    if b"\0" in source:
        return None
    try:
        return definitions_in(ast.parse(source), True, set())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return guess_definitions(source.decode("utf-8-sig", errors="replace"))


if __name__ == "__main__":
    for length in sys.stdin.buffer:
        with open(sys.stdin.buffer.read(int(length)), "rb") as file:
            print(json.dumps(definitions_of(file.read())), flush=True)

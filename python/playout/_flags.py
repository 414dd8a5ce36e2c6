"""The core's messages name the program's flags. In Python they must name keywords."""

from __future__ import annotations

import functools
import re
from typing import Any

from . import _core
from ._keywords import keyword_for

# The keywords that no study declares, described as `_core.kinds` describes an option.
RUN_OPTIONS = [{"name": "out", "syntax": "text", "placeholder": "DIR"},
               {"name": "resume", "syntax": "switch", "placeholder": ""},
               {"name": "force", "syntax": "switch", "placeholder": ""}]
PARTS = re.compile(r"""
    # These stay as they are: a user's text, what a user's code printed, and a shell command.
    "[^"\n]*" | ^\ \ .* | \braised\ .* | \bexec:.*?(?=\ \(--|$) | \bplayout\ \w+\ \w+\ [^`\n]*
    | (?<![\w/=-])--(?P<flag>[a-z]+(?:-[a-z]+)*)(?![\w/]|\.\w)
      (?:='(?P<quoted>[^']*)'|\ (?P<word>\w+(?:[,.]\w+)*))?
""", re.VERBOSE | re.MULTILINE)


@functools.cache
def _options() -> dict[str, list[dict[str, Any]]]:
    """Several studies may have an option of the same name."""
    found: dict[str, list[dict[str, Any]]] = {}
    for option in [*RUN_OPTIONS, *(each for kind in _core.kinds() for each in kind["options"])]:
        found.setdefault(option["name"], []).append(option)
    return found


def _as_keyword(part: re.Match[str]) -> str:
    key, word = (part["flag"] or "").replace("-", "_"), part["word"] or ""
    if key not in _options():
        return part[0]
    keyword, options = keyword_for(key), _options()[key]
    if part["quoted"]:
        return f'{keyword}="{part["quoted"]}"'
    if word.isdigit() or word.isupper():
        return f"{keyword}={word}"
    choices = [choice for option in options for choice in option["placeholder"].split("|")]
    if "," in word or word and word in [*choices, "none"]:
        return f'{keyword}="{word}"'
    # Any other word is the next word of the sentence.
    is_switch = all(option["syntax"] == "switch" for option in options)
    return f"{keyword}={'True' * is_switch} {word}".rstrip()


def with_keywords(message: str) -> str:
    """Turns `--resume` into `resume=True`, `--max-turns` into `max_turns=`, and `--rules published`
    into `rules="published"`."""
    return PARTS.sub(_as_keyword, message)

"""A function for each study of the core's catalog, in a module for each game."""

from __future__ import annotations

import importlib
import inspect
import sys
import textwrap
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any, Callable

from . import _core
from ._errors import UnknownKeyword
from ._keywords import keyword_for
from ._result import KINDS, Result
from ._running import run_studies

# The classes in each game's module, and the modules that define them. These are slow to import, so
# they are imported on first use.
CLASSES = {"sevens": {"VectorEnv": "_vector_env"}}

# The keywords of every study that are not keys of a config: their types, defaults and meanings.
RUN_KEYWORDS = {
    "name": ("str | None", None, "the study's folder under `out` (default: the function's name)"),
    "out": ("str | PathLike[str] | None", None, "write every table, and run.toml, to this folder"),
    "resume": ("bool", False, "continue the run in that folder, from its checkpoint"),
    "force": ("bool", False, "replace the results that playout wrote there before"),
    "quiet": ("bool", False, "show no progress or timings"),
}


class _Annotation(str):
    """A type's name, which a signature shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _annotation_of(option: dict[str, Any]) -> str:
    if option["name"] in ("vary", "rule"):
        return "Mapping[str, Any] | str | Iterable[str] | None"
    if option["syntax"] == "switch":
        return "bool | Iterable[bool] | None"
    if option["syntax"] != "text":
        return "float | str | Iterable[float | str] | None"
    if option["name"] == "file":
        return "str | PathLike[str] | type | Iterable[Any] | None"
    if "STRATEGY" in option["placeholder"] or option["name"] == "entries":
        return "str | PathLike[str] | Callable[..., Any] | Iterable[Any] | None"
    return "str | float | PathLike[str] | Iterable[Any] | None"


def _default_of(option: dict[str, Any]) -> Any:
    text = option["default"]
    if option["syntax"] == "switch":
        return text == "true"
    if text and option["syntax"] == "number":
        return float(text)
    return int(text) if text and option["syntax"] == "count" and text.isdigit() else text


def _signature_of(kind: dict[str, Any]) -> inspect.Signature:
    parameter = inspect.Parameter
    own = [parameter(keyword_for(option["name"]), parameter.POSITIONAL_OR_KEYWORD
                     if option["is_positional"] else parameter.KEYWORD_ONLY,
                     default=_default_of(option),
                     annotation=_Annotation(_annotation_of(option)))
           for option in sorted(kind["options"], key=lambda option: not option["is_positional"])]
    shared = [parameter(name, parameter.KEYWORD_ONLY, default=default, annotation=_Annotation(hint))
              for name, (hint, default, _) in RUN_KEYWORDS.items()]
    return inspect.Signature(own + shared, return_annotation=_Annotation("Result"))


def _docstring_of(kind: dict[str, Any]) -> str:
    helps = {keyword_for(option["name"]): option["help"].replace("; may be repeated", "")
             + " (required)" * option["is_required"] for option in kind["options"]}
    helps.update({name: meaning for name, (_, _, meaning) in RUN_KEYWORDS.items()})
    keywords = (textwrap.fill(f"{name}: {text}", 92, initial_indent="    ",
                              subsequent_indent="        ") for name, text in helps.items())
    return "\n".join([
        f"{kind['summary'][:1].upper()}{kind['summary'][1:]}.", "",
        "A list where one value is expected makes a grid.", "", "Args:", *keywords, "", "Returns:",
        f"    A Result, whose tables are among: {', '.join(kind['tables'])}."])


def _function_for(kind: dict[str, Any]) -> Callable[..., Result]:
    game, verb = kind["name"].split(".")
    signature = _signature_of(kind)

    def study(*arguments: Any, **keywords: Any) -> Result:
        keywords = {keyword_for(key): value for key, value in keywords.items()}
        for keyword in keywords.keys() - signature.parameters.keys():
            meant = _core.nearest_word(keyword, list(signature.parameters))
            raise UnknownKeyword(f"{verb}() has no keyword {keyword!r}; " + (
                f"did you mean {meant!r}?" if meant else f"see help(playout.{kind['name']})"))
        # Defaults are not passed on, since the core treats a given value differently from them.
        keys = dict(signature.bind(*arguments, **keywords).arguments, kind=kind["name"])
        how = {name: keys.pop(name) for name in RUN_KEYWORDS if name in keys and name != "name"}
        (result,) = run_studies(f"{verb}()", None, keys, **how).values()
        return result

    study.__name__ = study.__qualname__ = verb
    study.__module__ = f"{__package__}.{game}"
    study.__doc__ = _docstring_of(kind)
    setattr(study, "__signature__", signature)
    return study


def _module_for(game: str) -> ModuleType:
    name = f"{__package__}.{game}"
    classes = CLASSES.get(game, {})
    studies = [_function_for(kind) for key, kind in KINDS.items() if key.startswith(f"{game}.")]

    def find(attribute: str) -> Any:
        if attribute not in classes:
            raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
        return getattr(importlib.import_module(f".{classes[attribute]}", __package__), attribute)

    module = sys.modules[name] = module_from_spec(ModuleSpec(name, None))
    public = [study.__name__ for study in studies] + list(classes)
    vars(module).update({study.__name__: study for study in studies}, __getattr__=find,
                        __all__=public, __dir__=public.copy, __doc__=f"The studies of {game}.")
    return module


GAMES = {game: _module_for(game) for game in dict.fromkeys(name.split(".")[0] for name in KINDS)}

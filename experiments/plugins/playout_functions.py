"""The parameters of a user's function, and requests about it, for any game."""

from __future__ import annotations

import functools
import inspect
import json
import numbers
import sys
from typing import Any, Callable

from playout_worker import HINT, Channel, Message, encode

Function = Callable[..., Any]
# From 3.14 on, a signature evaluates annotations, which may name what only a type checker imports.
LENIENTLY: dict[str, Any] = {} if sys.version_info < (3, 14) else {
    "annotation_format": __import__("annotationlib").Format.FORWARDREF}


class BadReturn(Exception):
    """Says what the function returned, and what is wrong with that."""


def arguments_of(function: Function) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function, **LENIENTLY).parameters.values())
    except ValueError:
        return []


def type_of(argument: inspect.Parameter) -> str | None:
    """Returns None for an argument that can't be set as a parameter."""
    default = argument.default
    if isinstance(default, bool):
        return "switch"
    if argument.annotation in (int, "int") and isinstance(default, int):
        return "whole"
    if isinstance(default, numbers.Real):
        return "number"
    if isinstance(default, str):
        return "text"
    return "any" if default is None else None


def parameters_in(arguments: list[inspect.Parameter]) -> list[Message]:
    """Lists the parameters in the form that `parameters_from_json` of parameters.hpp reads."""
    return [{"name": argument.name, "type": type_of(argument),
             "default": "" if argument.default is None else str(argument.default)}
            for argument in arguments
            if argument.kind != argument.POSITIONAL_ONLY and type_of(argument)]


def bind(function: Function, values: str) -> Function:
    """`values` is JSON. A whole number becomes a float where the default is one."""
    arguments, given = arguments_of(function), json.loads(values)
    floats = {argument.name for argument in arguments if isinstance(argument.default, float)}
    bound = functools.partial(function, **{name: float(value) if name in floats else value
                                           for name, value in given.items()})
    hints = [f"{argument.name} was given {given[argument.name]}; if it must be whole, annotate it: "
             f"{argument.name}: int = {argument.default}" for argument in arguments
             if type(argument.default) is int and argument.annotation is argument.empty
             and isinstance(given.get(argument.name), float)]

    def hinting(*rest: Any) -> Any:
        try:
            return bound(*rest)
        # The errors that come from using a float as a count, an index or a key.
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            setattr(error, HINT, ". ".join(hints))
            raise

    if hints:
        return hinting
    return bound


def answer_all(channel: Channel, answer: Callable[[Message], bytes]) -> None:
    """A request starts with a line of JSON. Its answer is one line that starts with "="."""
    with open(channel.replies, "wb", closefd=False) as output:
        for line in channel.requests:
            try:
                output.write(b"=" + answer(json.loads(line)) + b"\n")
            except BadReturn as error:
                output.write(encode({"illegal": str(error)}))
            output.flush()

"""Checks a game's methods and what they return. game_members.hpp does the same for C++."""

from __future__ import annotations

import functools
import inspect
import math
import numbers
import os
from typing import Any, Callable

from playout_worker import Message, one_line

# As in game_boundary.hpp.
MOST_SEATS = 8
UNFINISHED = 1 << MOST_SEATS
LARGEST_SCORE = 100_000
SCORE_UNIT = 1_000_000

REQUIRED: dict[str, list[str]] = {
    "seat": [], "moves": [], "play": ["move", "luck"], "score": ["seat"]}
OPTIONAL: dict[str, list[str]] = {
    "start": ["luck"], "hide": ["seat", "luck"], "won": ["seat"], "show": ["seat"], "measures": []}


class Mistake(Exception):
    """A mistake that playout finds in the user's code. `details` are added to the reply, for the
    C++ side to read."""

    def __init__(self, culprit: Any, text: str, **details: Any) -> None:
        place = place_of(culprit)
        self.reply: Message = {"fault": f"{place}: {text}", "place": place, **details}


def place_of(code: Any) -> str:
    """`pig.py:12`, where a function or a class begins, or else the name of the object."""
    if isinstance(code, str):
        return os.path.basename(code)
    if isinstance(code, type):
        try:
            return f"{place_of(inspect.getfile(code))}:{inspect.getsourcelines(code)[1]}"
        except (OSError, TypeError):
            methods = [each for each in vars(code).values() if inspect.isfunction(each)]
            return place_of(methods[0]) if methods else code.__name__
    code = inspect.unwrap(code.func if isinstance(code, functools.partial) else code)
    if not hasattr(code, "__code__"):
        return place_of(type(code))
    return f"{place_of(code.__code__.co_filename)}:{code.__code__.co_firstlineno}"


def shown(value: Any) -> str:
    return one_line(repr(value))[:80]


def name_of(move: Any) -> str:
    return one_line(str(move)) or shown(move)


def takes(method: Callable[..., Any], names: list[str]) -> bool:
    """Whether the method can be called with these arguments. It may give them other names, but it
    may not use the same names in another order."""
    try:
        signature = inspect.signature(method)
        signature.bind(*names)
    except (TypeError, ValueError):
        return False
    return all(own == name or own not in names for own, name in zip(signature.parameters, names))


def check_members(game: Any) -> None:
    for name, arguments in {**REQUIRED, **OPTIONAL}.items():
        form = f"`def {name}({', '.join(['self', *arguments])})`"
        must_be = f"a game's `{name}` must be the method {form}"
        member = inspect.getattr_static(game, name, None)
        if not hasattr(type(game), name) and not hasattr(game, name):
            if name in REQUIRED:
                raise Mistake(type(game), f"a game needs the method {form}")
        elif isinstance(member, property):
            raise Mistake(member.fget, must_be)
        elif not callable(getattr(game, name, None)):
            raise Mistake(type(game), f"{must_be}; give the attribute `{name}` another name")
        elif not takes(getattr(game, name), arguments):
            raise Mistake(getattr(game, name), must_be)


class Rules:
    """Constructs the user's games, and reads checked results from them."""

    def __init__(self, make: Callable[[], Any], players: Any, setup: Message) -> None:
        """`players` is the constructor's argument of that name, or None."""
        game = make()
        check_members(game)
        own = getattr(game, "players", None)
        seats = own if players is None or isinstance(own, numbers.Integral) else players
        if not isinstance(seats, numbers.Integral) or not 1 <= int(seats) <= MOST_SEATS:
            raise Mistake(type(game), "a game needs the argument or attribute `players`, which is "
                          f"its number of seats, from 1 to {MOST_SEATS}"
                          + ("" if seats is None else f"; it is {shown(seats)}"))
        self.make = make
        self.seats = range(int(seats))
        self.has_start, self.has_hide, self.has_won, self.has_show = (
            hasattr(game, name) for name in ("start", "hide", "won", "show"))
        self.seed: int = setup["seed"]
        self.max_turns: int = setup["max_turns"]
        self.plays_for_score: bool = setup["plays_for_score"]

    def seat_in(self, game: Any) -> int:
        seat = game.seat()
        if seat not in self.seats:
            raise Mistake(game.seat, "", seat=shown(seat))
        return int(seat)

    def view_of(self, game: Any, seat: int) -> str:
        view = game.show(seat) if self.has_show else ""
        if not isinstance(view, str):
            raise Mistake(game.show, f"show() returned {shown(view)}; it must return its text")
        return view.encode(errors="replace").decode()

    def ending_of(self, game: Any) -> tuple[int, list[float]]:
        """A bit for each winner, and the scores."""
        winners, best, scores = 0, -math.inf, []
        for seat in self.seats:
            score = game.score(seat)
            if type(score) is not int or not -LARGEST_SCORE <= score <= LARGEST_SCORE:
                score = checked_score(game, seat, score)
            scores.append(score)
            if score > best:
                winners, best = 1 << seat, score
            elif score == best:
                winners |= 1 << seat
        if self.has_won:
            verdicts = list(map(game.won, self.seats))
            if None in verdicts:
                raise Mistake(game.won, "won() returned None; it must return True or False")
            winners = sum(1 << seat for seat in self.seats if verdicts[seat])
        return winners, scores

    def shares_of(self, winners: int) -> list[float]:
        if winners == UNFINISHED:
            winners = 0 if self.has_won else (1 << len(self.seats)) - 1
        share = 1 if self.has_won else 1 / bin(winners).count("1")
        return [share * (winners >> seat & 1) for seat in self.seats]


def is_in_range(value: Any) -> bool:
    """Whether it is a number that can be a score or a measure."""
    try:
        return not isinstance(value, (str, bytes)) and abs(float(value)) <= LARGEST_SCORE
    except (TypeError, ValueError, OverflowError):
        return False


def checked_score(game: Any, seat: int, score: Any) -> float:
    if not is_in_range(score):
        raise Mistake(game.score, "", score=shown(score), of=seat)
    return float(score)


def in_millionths(value: float) -> int:
    return int(value * SCORE_UNIT + math.copysign(0.5, value))


def checked_moves(game: Any, legal: Any) -> list[Any]:
    """Checks `legal`, which `moves` returned. For speed, the turn loops call this only if `legal`
    is not a plain list."""
    if not isinstance(legal, (list, tuple, range)):
        raise Mistake(game.moves, f"moves() returned {shown(legal)}; it must return a list, which "
                      "is empty when the game is over")
    return list(legal)


def check_hashable(game: Any, legal: list[Any]) -> None:
    for move in legal:
        try:
            hash(move)
        except TypeError:
            raise Mistake(game.moves, f"the move {shown(move)} can't be hashed; use a number, a "
                          "string, a tuple or a frozen dataclass") from None

"""Observers watch the turns of a game: for `profile`, for the table `moves`, or for `replay`."""

from __future__ import annotations

from typing import Any, Callable

from playout_members import (LARGEST_SCORE, Mistake, Rules, in_millionths, is_in_range, name_of,
                             shown)
from playout_worker import Message


class Observer:
    """Watches one game, and collects the data for playout in `found`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.found: list[Any] = []

    def before_turn(self, game: Any, seat: int, legal: list[Any]) -> None:
        pass

    def after_choice(self, move: Any) -> None:
        pass

    def after_game(self, game: Any, is_finished: bool) -> None:
        pass


class Profiler(Observer):
    """Collects the counts of turns, legal moves and forced turns, and the game's own measures."""

    def before_turn(self, game: Any, seat: int, legal: list[Any]) -> None:
        self.found.append(len(legal))

    def after_game(self, game: Any, is_finished: bool) -> None:
        choices = self.found
        measures = measures_of(game) if is_finished and hasattr(game, "measures") else {}
        self.found = [len(choices), sum(choices), choices.count(1), measures]


class MoveLogger(Observer):
    """Collects each turn's seat, number of legal moves, chosen move and view."""

    def before_turn(self, game: Any, seat: int, legal: list[Any]) -> None:
        self.found.append([seat, len(legal), "", self.rules.view_of(game, seat)])

    def after_choice(self, move: Any) -> None:
        self.found[-1][2] = name_of(move)


class Narrator(Observer):
    """Sends each step to playout as it happens, and finally what the seat `viewer` sees."""

    def __init__(self, rules: Rules, tell: Callable[[Message], None], viewer: int) -> None:
        super().__init__(rules)
        self.tell, self.viewer = tell, viewer

    def before_turn(self, game: Any, seat: int, legal: list[Any]) -> None:
        self.tell({"seat": seat, "view": self.rules.view_of(game, seat),
                   "legal": list(map(name_of, legal))})

    def after_choice(self, move: Any) -> None:
        self.tell({"move": name_of(move)})

    def after_game(self, game: Any, is_finished: bool) -> None:
        self.tell({"view": self.rules.view_of(game, self.viewer)})


# In the order of Endings::Extra in rulebook.hpp.
OBSERVERS = (None, Profiler, MoveLogger)


def measures_of(game: Any) -> dict[str, int]:
    measures = game.measures()
    if not isinstance(measures, dict) or not all(isinstance(name, str) for name in measures):
        raise Mistake(game.measures, f"measures() returned {shown(measures)}; it must return a "
                      "dictionary of names and numbers")
    for name, value in measures.items():
        if not is_in_range(value):
            raise Mistake(game.measures, f"measures() gave {shown(name)} the value {shown(value)}; "
                          f"it must be a number from -{LARGEST_SCORE:,} to {LARGEST_SCORE:,}")
    return {name.encode(errors="replace").decode(): in_millionths(float(value))
            for name, value in measures.items()}

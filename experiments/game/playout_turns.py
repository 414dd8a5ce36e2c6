"""The turn loop. game_turns.hpp does the same for C++."""

from __future__ import annotations

from typing import Any, Callable, Optional

from playout_copy import all_atoms, copy_game, move_in_copy
from playout_luck import Luck, words_of
from playout_members import (SCORE_UNIT, UNFINISHED, Mistake, Rules, checked_moves, in_millionths,
                             shown)
from playout_observers import Observer
from playout_worker import Message

# Chooses a move. It takes the real game, its legal moves, the seat, the turns left, the game's
# random stream and the seat's random stream. None stands for the strategy `random`.
Chooser = Optional[Callable[[Any, "list[Any]", int, int, Luck, Luck], Any]]


def users_chooser(strategy: Callable[..., Any], has_hide: bool) -> Chooser:
    def choose(game: Any, legal: list[Any], seat: int, _: int, chance: Luck, luck: Luck) -> Any:
        seen, memo = copy_game(game, chance, luck)
        own = legal if all_atoms(map(type, legal)) else [move_in_copy(each, memo) for each in legal]
        if has_hide:
            seen.hide(seat, luck)
        move = strategy(seen, own[:], luck)
        try:
            return legal[own.index(move)]
        except ValueError:
            raise Mistake(strategy, "", move=shown(move), of=seat,
                          legal=list(map(shown, legal))) from None

    return choose


def persons_chooser(search: Callable[..., Any], ask: Callable[[Message], Message]) -> Chooser:
    """playout answers with the place of the person's move, or with none to ask for a hint."""
    def choose(game: Any, legal: list[Any], *rest: Any) -> Any:
        answer = ask({"asks_person": True})
        while "place" not in answer:
            answer = ask({"hint": legal.index(search(game, legal, *rest))})
        return legal[answer["place"]]

    return choose


class Table:
    """Plays games with one line-up of players."""

    def __init__(self, rules: Rules, choosers: list[Chooser]) -> None:
        self.rules, self.choosers = rules, dict(enumerate(choosers))
        self.chance = Luck(0)
        self.streams = [Luck(0) for _ in choosers]

    def play(self, key: int, observer: Observer | None) -> tuple[int, list[int]]:
        """Plays one game. Returns a bit for each winner, and the scores in millionths."""
        rules, chance, choosers = self.rules, self.chance, self.choosers
        chance.restart(key)
        # A dictionary, so that looking up a seat also checks it.
        streams: dict[int, Any] = {}
        for seat, choose in choosers.items():
            if choose:
                streams[seat] = self.streams[seat]
                streams[seat].restart(key + 1 + seat)
            else:
                streams[seat] = words_of(key + 1 + seat)
        game = rules.make()
        if rules.has_start:
            game.start(chance)

        for turns_left in range(rules.max_turns, 0, -1):
            legal = game.moves()
            if type(legal) is not list:
                legal = checked_moves(game, legal)
            if not legal:
                break
            seat = game.seat()
            try:
                choose = choosers[seat]
            except (KeyError, TypeError):
                raise Mistake(game.seat, "", seat=shown(seat)) from None
            if observer:
                observer.before_turn(game, int(seat), legal)
            if len(legal) == 1:
                move = legal[0]
            elif choose is None:
                move = legal[next(streams[seat]) * len(legal) >> 32]
            else:
                move = choose(game, legal, int(seat), turns_left, chance, streams[seat])
            if observer:
                observer.after_choice(move)
            game.play(move, chance)
        else:
            legal = checked_moves(game, game.moves())

        if observer:
            observer.after_game(game, not legal)
        if legal:
            return UNFINISHED, [0] * len(choosers)
        winners, scores = rules.ending_of(game)
        return winners, [score * SCORE_UNIT if type(score) is int else in_millionths(score)
                         for score in scores]

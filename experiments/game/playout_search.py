"""The strategy `mcts`. game_search.hpp does the same for C++, and explains the method."""

from __future__ import annotations

import functools
import math
from typing import Any, Iterable

from playout_copy import copy_game, move_in_copy
from playout_luck import Luck
from playout_members import UNFINISHED, Rules, check_hashable, checked_moves

# The mean of an untried move, so that such moves come first.
UNTRIED = 1e30


class Node:
    __slots__ = ("seat", "mean", "uncertainty", "visits", "times_legal", "tie_breaker", "children")

    def __init__(self, seat: int, tie_breaker: float) -> None:
        """`tie_breaker` is a random number that decides between equally good moves."""
        self.seat, self.mean, self.uncertainty = seat, UNTRIED, 0.0
        self.tie_breaker = tie_breaker
        # `times_legal` is how often the move was legal when its parent was visited.
        self.visits = self.times_legal = 0
        # By seat, and then by move.
        self.children: dict[int, dict[Any, Node]] = {}


class Search:
    def __init__(self, rules: Rules, iterations: int, exploration: float) -> None:
        self.rules, self.iterations = rules, iterations
        self.exploration = [exploration * math.sqrt(math.log(max(times_legal, 1)))
                            for times_legal in range(iterations + 1)]
        self.shares_of = functools.lru_cache(None)(rules.shares_of)

    def descend(self, node: Node, seat: int, legal: Iterable[Any], spread: float,
                luck: Luck) -> tuple[Node, Any]:
        """The child with the highest upper confidence bound, and its move."""
        children = node.children.setdefault(seat, {})
        exploration, most = self.exploration, self.iterations
        highest, tie_breaker = -math.inf, 0.0
        for move in legal:
            child = children.get(move)
            if child is None:
                child = children[move] = Node(seat, luck.random())
            # Without this limit, a move that is listed twice could index past `exploration`.
            if child.times_legal < most:
                child.times_legal += 1
            bound = child.mean + spread * exploration[child.times_legal] * child.uncertainty
            if bound > highest or (bound == highest and child.tie_breaker > tie_breaker):
                highest, tie_breaker, best = bound, child.tie_breaker, (child, move)
        return best

    def choose(self, position: Any, first_moves: list[Any], searcher: int, turns_left: int,
               chance: Luck, luck: Luck) -> Any:
        """`chance` is the real game's random stream, which the search never uses."""
        rules, root = self.rules, Node(0, 0)
        # At the root, a move is identified by its index, because each copy of the game may have its
        # own move objects.
        places = range(len(first_moves))
        least, most, spread = math.inf, -math.inf, 1.0
        for _ in range(self.iterations):
            game, memo = copy_game(position, chance, luck)
            if rules.has_hide:
                game.hide(searcher, luck)
            node, place = self.descend(root, searcher, places, spread, luck)
            move, path = move_in_copy(first_moves[place], memo), [node]
            play, moves, uniform = game.play, game.moves, luck.random
            for _ in range(turns_left):
                play(move, luck)
                legal = moves()
                if type(legal) is not list:
                    legal = checked_moves(game, legal)
                if not legal:
                    winners, scores = rules.ending_of(game)
                    break
                if not node.visits:
                    move = legal[int(uniform() * len(legal))]
                    continue
                try:
                    node, move = self.descend(node, rules.seat_in(game), legal, spread, luck)
                except TypeError:
                    check_hashable(game, legal)
                    raise
                path.append(node)
            else:
                winners, scores = UNFINISHED, [0] * len(rules.seats)
                # The last node's move was chosen, but no turn was left for it.
                del path[turns_left:]

            rewards = scores if rules.plays_for_score else self.shares_of(winners)
            least, most = min(least, *rewards), max(most, *rewards)
            spread = most - least or 1.0
            for node in path:
                before = node.mean if node.visits else 0.0
                node.visits += 1
                node.mean = before + (rewards[node.seat] - before) / node.visits
                node.uncertainty = node.visits ** -0.5
        ranks = {place: (node.visits, node.mean, node.tie_breaker)
                 for place, node in root.children[searcher].items()}
        return first_moves[max(ranks, key=ranks.__getitem__)]

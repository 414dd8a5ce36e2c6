"""The strategy `mcts`. game_search.hpp is its twin for C++, and explains the method."""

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
    __slots__ = ("seat", "mean", "uncertainty", "visits", "chances", "lot", "children")

    def __init__(self, seat: int, lot: float) -> None:
        """`lot` is random, and decides between equals."""
        self.seat, self.mean, self.uncertainty, self.lot = seat, UNTRIED, 0.0, lot
        # `chances` is how often the move was legal when its parent was visited.
        self.visits = self.chances = 0
        # By seat, and then by move.
        self.children: dict[int, dict[Any, Node]] = {}


class Search:
    def __init__(self, rules: Rules, iterations: int, exploration: float) -> None:
        self.rules, self.iterations = rules, iterations
        self.exploration = [exploration * math.sqrt(math.log(max(chances, 1)))
                            for chances in range(iterations + 1)]
        self.shares_of = functools.lru_cache(None)(rules.shares_of)

    def descend(self, node: Node, seat: int, legal: Iterable[Any], spread: float,
                luck: Luck) -> tuple[Node, Any]:
        """The child with the highest upper confidence bound, and its move."""
        children = node.children.setdefault(seat, {})
        exploration, most = self.exploration, self.iterations
        highest, lot = -math.inf, 0.0
        for move in legal:
            child = children.get(move)
            if child is None:
                child = children[move] = Node(seat, luck.random())
            # A move that is listed twice could otherwise run off the table.
            if child.chances < most:
                child.chances += 1
            bound = child.mean + spread * exploration[child.chances] * child.uncertainty
            if bound > highest or (bound == highest and child.lot > lot):
                highest, lot, best = bound, child.lot, (child, move)
        return best

    def choose(self, position: Any, first_moves: list[Any], searcher: int, turns_left: int,
               chance: Luck, luck: Luck) -> Any:
        """`chance` is the real game's stream, which the search never draws from."""
        rules, root = self.rules, Node(0, 0)
        # The root knows its moves by their places.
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
        ranks = {place: (node.visits, node.mean, node.lot)
                 for place, node in root.children[searcher].items()}
        return first_moves[max(ranks, key=ranks.__getitem__)]

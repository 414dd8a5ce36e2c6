"""The fast forms of a Python strategy: a ranking, `rank`, and a scorer, `score_cards`.

python_file.cpp and scorer.cpp are the other side. Only a scorer needs numpy.
"""

from __future__ import annotations

import decimal
import functools
import itertools
import json
import numbers
import random
import sys
from typing import Any, Iterator, NamedTuple

from playout_functions import BadReturn, Function, answer_all, arguments_of, bind, parameters_in
from playout_pgs import SUITS, Card
from playout_worker import Channel

SEVEN = 7
# A pattern has bit v - 1 for each value v: that of a card, and those that are held beyond it.
PATTERNS = 1 << 14
# A seven has 4,096 patterns, so only one in this many is checked in the other suits.
SEVENS_APART = 37
MOST_PLAYABLE = 8
# A scorer's first calls are checked for draws from a shared generator.
CALLS_CHECKED = 20

FORM_OF_ARGUMENT = {"pgs": "entry", "card": "ranking", "positions": "scorer"}
FORM_OF_NAME = {"rank": "ranking", "score_cards": "scorer"}


def describe(function: Function, name: str) -> dict[str, Any]:
    """The form goes by the function's first argument, or failing that by its name."""
    arguments = arguments_of(function)
    first = arguments[0].name if arguments else ""
    form = FORM_OF_ARGUMENT.get(first, FORM_OF_NAME.get(name, "entry"))
    return {"form": "entry" if name == "human_turn" else form,
            "parameters": parameters_in(arguments[2 if form == "ranking" else 1:])}


def patterns(ace_high: bool) -> Iterator[tuple[int, int, list[int]]]:
    """Each pattern, with the value of its card and the values that are held beyond."""
    deck = range(2, 15) if ace_high else range(1, 14)
    for value in deck:
        subsets: list[tuple[int, list[int]]] = [(1 << value - 1, [])]
        for other in deck:
            if other < value <= SEVEN or other > value >= SEVEN:
                subsets += [(bits | 1 << other - 1, held + [other]) for bits, held in subsets]
        yield from ((bits, value, held) for bits, held in subsets)


def tabulate(rank: Function, ace_high: bool) -> list[int]:
    """For each pattern, the place of its score among all the scores, from 1; and 0 for the rest."""
    cards = {suit: [Card(value, suit) for value in range(15)] for suit in SUITS}

    def score_of(value: int, held: list[int], suit: str) -> Any:
        try:
            score = rank(cards[suit][value], [cards[suit][other] for other in held])
            if type(score) not in (int, float) and getattr(score, "shape", None) == ():
                score = score.item()
            if isinstance(score, (int, float, numbers.Real, decimal.Decimal)) and score == score:
                return score
            raise BadReturn(f"{score!r:.60} for the {value} of {suit}, which is not a number")
        except Exception:
            print(f"Asked about the {value} of {suit}, with {held} held:", file=sys.stderr)
            raise

    scores = {}
    for number, (pattern, value, held) in enumerate(patterns(ace_high)):
        score = scores[pattern] = score_of(value, held, SUITS[0])
        for suit in SUITS[1:] if value != SEVEN or number % SEVENS_APART == 0 else ():
            if score_of(value, held, suit) != score:
                raise BadReturn(f"one score for the {value} of clubs and another for the {value} "
                                f"of {suit}; a ranking goes by values alone, so write score_cards")
    places = {score: place for place, score in enumerate(sorted(set(scores.values())), 1)}
    ranks = [0] * PATTERNS
    for pattern, score in scores.items():
        ranks[pattern] = places[score]
    return ranks


class Rules(NamedTuple):
    players: int
    opening: str
    passes: int
    ace_high: bool
    pass_limit: int | None
    objective: str


def rules_in(hello: dict[str, Any]) -> Rules:
    return Rules(hello["players"], "laid" if hello["laid"] else hello["opening"], hello["passes"],
                 hello["ace"] == "high", hello["pass_limit"], hello["objective"])


@functools.lru_cache(None)
def keep_freed_memory() -> None:
    """Stops glibc from giving a scorer's arrays back to the system after every call.

    The page faults of taking them again would double the scorer's time. Once a large block has been
    freed, glibc keeps twice its size: see M_MMAP_THRESHOLD in mallopt(3).
    """
    bytes(8 << 20)


class Positions:
    """A turn of `len(positions)` games. Each array is unpacked when it is first used."""

    def __init__(self, rules: Rules, seat: int, count: int, packed: bytes) -> None:
        import numpy

        keep_freed_memory()
        self._numpy: Any = numpy
        self.rules = rules
        self._seat = seat
        self._count = count
        # The columns that scorer.cpp writes, with the bytes of each for one game.
        widths = {"hand": 8, "table": 8, "playable": 8, "luck": 8, "choices": MOST_PLAYABLE,
                  "lacks": 8 * rules.players, "hand_sizes": rules.players,
                  "passes": rules.players, "passes_left": 1}
        self._columns = {}
        start = 0
        for name, width in widths.items():
            column = numpy.frombuffer(packed, numpy.uint8, count * width, start)
            self._columns[name] = column.reshape(count, width)
            start += count * width

    def __len__(self) -> int:
        return self._count

    def _cards(self, name: str, *shape: int) -> Any:
        bits = self._numpy.unpackbits(self._columns[name].reshape(-1, 8), 1, 52, "little")
        return bits.view(bool).reshape(self._count, *shape, 4, 13)

    @functools.cached_property
    def hand(self) -> Any:
        return self._cards("hand")

    @functools.cached_property
    def playable(self) -> Any:
        return self._cards("playable")

    @functools.cached_property
    def table(self) -> Any:
        return self._cards("table")

    @functools.cached_property
    def lacks(self) -> Any:
        return self._cards("lacks", self.rules.players)

    @functools.cached_property
    def seat(self) -> Any:
        return self._numpy.full(self._count, self._seat)

    @functools.cached_property
    def luck(self) -> Any:
        return self._columns["luck"].view("<u8")[:, 0].copy()

    @functools.cached_property
    def hand_sizes(self) -> Any:
        return self._columns["hand_sizes"].astype(int)

    @functools.cached_property
    def passes(self) -> Any:
        return self._columns["passes"].astype(int)

    @functools.cached_property
    def passes_left(self) -> Any:
        return self._columns["passes_left"][:, 0].astype(int)

    @functools.cached_property
    def values(self) -> Any:
        """The values of a suit's 13 cards."""
        return self._numpy.arange(13) + (2 if self.rules.ace_high else 1)

    def _moves_by(self, returned: Any) -> bytes:
        """A digit for each game: the place of its card among the playable ones, or 8 to pass."""
        numpy, count = self._numpy, self._count
        scores = numpy.asarray(returned)
        if scores.dtype.kind not in "biuf":
            raise BadReturn(f"{returned!r:.60}, which is not an array of numbers")
        if scores.shape != (count, 4, 13):
            raise BadReturn(f"scores of shape {scores.shape}, where (n, 4, 13) is needed and n is "
                            f"{count}")
        games = numpy.arange(count)
        options = scores.reshape(-1).take(self._columns["choices"] + 52 * games[:, None])
        moves = options.argmax(1)
        if scores.dtype.kind == "f":
            # The first NaN counts as the highest.
            best = options.reshape(-1).take(MOST_PLAYABLE * games + moves)
            if numpy.isnan(best).any():
                raise BadReturn("NaN as the score of a playable card")
            if self.rules.passes or self.rules.pass_limit:
                moves[(best == -numpy.inf) & (self._columns["passes_left"][:, 0] > 0)] = 8
        return bytes((moves + ord("0")).astype(numpy.uint8))


def global_chance() -> object:
    """The state of the generators that are shared by all of a process's games."""
    _, words, *rest = sys.modules["numpy"].random.get_state()
    return random.getstate(), words.tobytes(), rest


def moves_by(scorer: Function, positions: Positions, checks_chance: bool) -> bytes:
    """The moves, with "!" in front if the scorer was seen to draw from a shared generator."""
    before = checks_chance and global_chance()
    moves = positions._moves_by(scorer(positions))
    return b"!" * (checks_chance and before != global_chance()) + moves


def serve(function: Function, name: str, channel: Channel) -> None:
    rules = rules_in(channel.hello)
    bound = functools.lru_cache(1)(functools.partial(bind, function))
    calls = itertools.count()

    def answer(request: dict[str, Any]) -> bytes:
        if request["type"] == "describe":
            return json.dumps(describe(function, name)).encode()
        strategy = bound(request["parameters"])
        if request["type"] == "tabulate":
            return json.dumps(tabulate(strategy, request["ace_high"])).encode()
        packed = channel.requests.read(request["bytes"])
        positions = Positions(rules, channel.hello["seat"] - 1, request["count"], packed)
        return moves_by(strategy, positions, next(calls) < CALLS_CHECKED)

    answer_all(channel, answer)

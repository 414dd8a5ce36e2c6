"""Plays a contest entry, `human_turn(pgs)`, in a worker or in the Python program that made the run.

This is the game's module of playout_worker.py. An entry speaks the bot protocol, except that its
turns come packed.
"""

from __future__ import annotations

import importlib.machinery
import os
import random
import sys
from time import monotonic
from types import ModuleType
from typing import Any, Callable, Dict, Iterable, NamedTuple, Sequence

import playout_worker as worker
from playout_worker import Message, encode

USUAL_FUNCTIONS = ["human_turn", "rank", "score_cards"]
# The modules that `serve` needs, unless the function is a plain entry.
MORE_MODULES = ["playout_forms"]
SUITS = ("clubs", "diamonds", "hearts", "spades")
VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# In a packed turn, this is added to a count or to a card's index. On its own it is a pass.
PACKED_ZERO = 64
# A move that took longer is answered at once, or its time would count against the next.
QUICK_SECONDS = 0.001

State = Dict[str, Any]


class Card(NamedTuple):
    value: Any
    suit: Any


NO_CARD = Card(None, None)


class Helpers:
    """The contest's helper modules, each with one function of its own name.

    As the last of the import system's finders, it yields to files in the entry's folder.
    """

    NAMES = (
        "ai_turn", "is_logic_valid_play", "is_valid_play",
        "return_suits", "split_by_lane", "win_condition",
    )

    def __init__(self, deck: Iterable[Card], opening: Card | None) -> None:
        self.deck = list(deck)
        self.opening = opening

    def find_spec(self, name: str, *_: object) -> Any:
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader) if name in self.NAMES else None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        setattr(module, module.__name__, getattr(self, module.__name__))

    @staticmethod
    def ai_turn(pgs: State) -> Any:
        return random.choice(pgs["playable_cards"] or [NO_CARD])

    def is_logic_valid_play(self, card: Sequence[Any] | None, pgs: State) -> bool:
        if card is None or tuple(card) not in self.deck:
            return False
        if self.opening and not any(pgs["table"]):
            return tuple(card) == self.opening
        value, suit = card
        down = [played[0] for played in pgs["table"][SUITS.index(suit)]]
        inward = range(value + 1, 8) if value < 7 else range(7, value)
        return value not in down and all(other in down for other in inward)

    def is_valid_play(self, card: Sequence[Any], pgs: State) -> bool:
        return self.is_logic_valid_play(card, pgs) and tuple(card) in pgs["player_hand"]

    @staticmethod
    def return_suits() -> list[str]:
        return list(SUITS)

    @staticmethod
    def split_by_lane(cards: Iterable[Sequence[Any]]) -> list[list[list[Any]]]:
        lanes: list[list[list[Any]]] = [[[], []] for _ in SUITS]
        for card in cards:
            if card[1] in SUITS:
                lanes[SUITS.index(card[1])][0 if card[0] < 7 else 1].append(card)
        return lanes

    @staticmethod
    def win_condition(pgs: State) -> bool:
        # Under a pass limit, an empty hand in a game that goes on is one that is out.
        return "passes" not in pgs and any(len(hand) == 0 for hand in pgs["player_hands"])


class Notation:
    """Translates between playout's cards and an entry's, under one set of rules."""

    def __init__(self, hello: Message) -> None:
        self.has_passes: bool = hello["passes"] > 0 or hello["pass_limit"] is not None
        self.has_limit: bool = hello["pass_limit"] is not None
        self.cards: dict[str | None, Card] = {None: NO_CARD}
        self.replies: dict[Any, bytes] = {NO_CARD: encode({"play": None})}
        # By their bytes in a packed turn.
        self.packed = [NO_CARD] * (2 * PACKED_ZERO)
        for number, suit in enumerate(SUITS):
            for value, letter in enumerate(VALUES, 1):
                name = letter + suit[0].upper()
                self.replies[value, suit] = encode({"play": name})
                if letter != "A" or (value == 14) == (hello["ace"] == "high"):
                    self.cards[name] = Card(value, suit)
                    self.packed[PACKED_ZERO + 16 * number + value] = self.cards[name]

    def reader(self, seed: Callable[[int], None]) -> Callable[[bytes, int, list[Any]], State]:
        """Returns the function that makes `pgs` from a line of append_packed_turn, the seat's
        number, and a list in which it keeps that seat's earlier rounds.

        Every list in `pgs` is new, so nothing that the entry does to them reaches the next turn.
        For lists this short, a plain loop is quicker than `map` or a comprehension.
        """
        packed, has_passes, has_limit = self.packed, self.has_passes, self.has_limit
        hidden = [[NO_CARD] * (byte - PACKED_ZERO) for byte in range(2 * PACKED_ZERO)]
        # A cache: a suit's cards on the table have few possible forms.
        suits: dict[bytes, list[Card]] = {}

        def read(line: bytes, seat: int, rounds: list[list[Card]]) -> State:
            (_, new_seed, held, choices, sizes, clubs, diamonds, hearts, spades,
             passes_left, passes, this_round, *new_rounds) = line[:-1].split(b" ")
            if new_seed:
                rounds.clear()
                seed(int(new_seed))
            for moves in new_rounds:
                row = []
                for byte in moves:
                    row.append(packed[byte])
                rounds.append(row)
            played, row, hand, hands, playable, table = [], [], [], [], [], []
            for earlier in rounds:
                played.append(earlier.copy())
            for byte in this_round:
                row.append(packed[byte])
            if row:
                played.append(row)
            for byte in held:
                hand.append(packed[byte])
            for byte in sizes:
                hands.append(hidden[byte].copy())
            hands[seat - 1] = hand.copy()
            for byte in choices:
                playable.append(packed[byte])
            for suit in clubs, diamonds, hearts, spades:
                if suit not in suits:
                    suits[suit] = [*map(packed.__getitem__, suit)]
                table.append(suits[suit].copy())
            pgs = {"cards_played": played, "player_turn": seat, "player_hand": hand,
                   "player_hands": hands, "playable_cards": playable, "table": table}
            if has_passes:
                pgs["passes_left"] = passes_left[0] - PACKED_ZERO
            if has_limit:
                pgs["passes"] = [byte - PACKED_ZERO for byte in passes]
            return pgs

        return read

    def reply(self, choice: Any) -> bytes:
        try:
            if type(choice) is Card:
                return self.replies[choice]
            if choice is None:
                return self.replies[NO_CARD]
            if isinstance(choice, (tuple, list)) or hasattr(choice, "__array__"):
                return self.replies[tuple(choice)]
        except (KeyError, TypeError):
            pass
        shown = worker.one_line(repr(choice))
        if isinstance(choice, str):
            shown = f"{shown[:100]} (text, where a pair such as (7, 'hearts') is needed)"
        return encode({"illegal": shown})


def play_turns(entry: Callable[[State], Any], channel: worker.Channel) -> None:
    """The reply to a deferred turn is kept back while it is legal and quick, so that playout is
    woken only once."""
    notation = Notation(channel.hello)
    read, reply_to, write = notation.reader(channel.seed), notation.reply, os.write
    seat, replies, deferred = channel.hello["seat"], channel.replies, ord("d")
    rounds: list[list[Card]] = []
    unsent = b""
    for line in channel.requests:
        if line[0] == deferred:
            pgs = read(line, seat, rounds)
            forced = notation.replies[pgs["playable_cards"][0]]
            start = monotonic()
            reply = reply_to(entry(pgs))
            unsent += reply
            if reply == forced and monotonic() - start < QUICK_SECONDS:
                continue
        elif line != b"\n":
            unsent += reply_to(entry(read(line, seat, rounds)))
        write(replies, unsent)
        unsent = b""


def prepare(hello: Message) -> None:
    """Lets an entry import the contest's helpers."""
    cards = Notation(hello).cards
    sys.meta_path.append(Helpers(filter(all, cards.values()), cards.get(hello["opening"])))


def serve(function: Callable[..., Any], name: str, parameters: str,
          channel: worker.Channel) -> None:
    if parameters == "requests":
        importlib.import_module("playout_forms").serve(function, name, channel)
        return
    if parameters != "{}":
        function = importlib.import_module("playout_functions").bind(function, parameters)
    play_turns(function, channel)

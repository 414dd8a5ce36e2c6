"""The random streams of a game.

Seeding a random.Random takes as long as a short game, so a stream is seeded when it is first used.
"""

from __future__ import annotations

import itertools
import random
import struct
from hashlib import blake2b
from typing import Any, Callable, Iterator

BASE: Any = random.Random.__base__
WORDS = struct.Struct("<16I").unpack


def key_of(seed: int, game: int) -> int:
    """The key of the game's own chance. Seat s has this plus 1 + s, and the global generators plus
    15. The top bit gives all keys one length, since keys of two lengths can seed alike."""
    return 1 << 132 | seed << 68 | game << 4


class Luck(random.Random):
    key = 0

    def restart(self, key: int) -> None:
        self.__class__, self.key, self.gauss_next = Unseeded, key, None


def seeding_first(name: str) -> Callable[..., Any]:
    method = getattr(Luck, name)

    def call(luck: Luck, *arguments: Any, **keywords: Any) -> Any:
        if type(luck) is Unseeded:
            setattr(luck, "__class__", Luck)
            BASE.seed(luck, luck.key)
        return method(luck, *arguments, **keywords)

    call.__name__ = name
    return call


class Unseeded(Luck):
    # Every other method goes through one of these.
    random = seeding_first("random")
    getrandbits = seeding_first("getrandbits")
    getstate = seeding_first("getstate")
    setstate = seeding_first("setstate")
    seed = seeding_first("seed")


def block_of(key: int) -> tuple[int, ...]:
    return WORDS(blake2b(key.to_bytes(24, "little")).digest())


def words_of(key: int) -> Iterator[int]:
    """The 32-bit words of a seat that plays at random. No user's code draws from them."""
    return itertools.chain.from_iterable(map(block_of, itertools.count(key, 1 << 136)))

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
    """The key of the game's own random stream. Seat s uses key + 1 + s, and the global generators
    use key + 15. The top bit makes all keys the same length, because keys of different lengths can
    give the same stream."""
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
    """A Luck that has not been used yet. Its first use seeds it, and turns it into a plain Luck."""

    # All the other methods of random.Random call one of these.
    random = seeding_first("random")
    getrandbits = seeding_first("getrandbits")
    getstate = seeding_first("getstate")
    setstate = seeding_first("setstate")
    seed = seeding_first("seed")


def block_of(key: int) -> tuple[int, ...]:
    return WORDS(blake2b(key.to_bytes(24, "little")).digest())


def words_of(key: int) -> Iterator[int]:
    """The random 32-bit words for a seat that plays `random`. The user's code never sees them."""
    return itertools.chain.from_iterable(map(block_of, itertools.count(key, 1 << 136)))

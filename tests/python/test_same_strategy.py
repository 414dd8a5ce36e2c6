"""A run is resumed only with a strategy that plays as it did."""

import collections
import dataclasses
import os
import random
import subprocess
from pathlib import Path

import numpy
import pytest

import playout
from playout.sevens import simulate, tune

ROOT = Path(__file__).resolve().parents[2]


def in_slots(sign):
    @dataclasses.dataclass
    class Weights:
        __slots__ = ("sign",)
        sign: int

    weights = Weights(sign)
    return lambda value: weights.sign * value


def in_property(sign):
    class Weights:
        weight = property(lambda self: sign)

    return lambda value: Weights().weight * value


def in_attribute(sign):
    def weigh(value):
        return weigh.sign * value

    weigh.sign = sign
    return weigh


def in_vectorize(sign):
    times = numpy.vectorize(lambda value: sign * value, otypes=[int])
    return lambda value: times(value)


def in_factory(sign):
    weights = collections.defaultdict(lambda: sign)
    return lambda value: weights.copy()["any"] * value


FORMS = {
    "rank": lambda weigh: lambda card, held: weigh(card.value),
    "scorer": lambda weigh: lambda positions: positions.playable * weigh(positions.values),
    "entry": lambda weigh: lambda pgs: max(pgs["playable_cards"], key=lambda c: weigh(c.value)),
}


@pytest.mark.parametrize("hidden, form", [
    (in_slots, "rank"), (in_slots, "scorer"), (in_slots, "entry"), (in_property, "rank"),
    (in_attribute, "rank"), (in_vectorize, "rank"), (in_factory, "rank")])
def test_a_change_that_no_checksum_shows_is_refused(hidden, form):
    simulate(strategy=FORMS[form](hidden(1)), games=100, out="o")
    with pytest.raises(playout.InputError, match="makes other moves"):
        simulate(strategy=FORMS[form](hidden(-1)), games=200, out="o", resume=True)
    resumed = simulate(strategy=FORMS[form](hidden(1)), games=200, out="o", resume=True)
    whole = simulate(strategy=FORMS[form](hidden(1)), games=200)
    assert resumed.summary.wins[0] == whole.summary.wins[0]


def test_a_change_that_the_start_of_a_search_hides_is_refused():
    def search(sign):
        weigh = in_attribute(sign)
        tune(strategy=lambda card, held, far=0.0: far * weigh(card.value), vary={"far": (-1, 1)},
             games=1000, generations=1, out="o", resume=True)

    search(1)
    search(1)
    with pytest.raises(playout.InputError, match="makes other moves"):
        search(-1)


def test_the_check_leaves_no_trace(capfd):
    def run(**keys):
        chance = random.Random(1)
        with open("turns.txt", "w", buffering=1) as turns:
            def mine(pgs):
                card = chance.choice(pgs["playable_cards"])
                print(card, file=turns)
                print(card, flush=True)
                return card

            # One game, since the order in which several are played may vary.
            wins = simulate(strategy=mine, games=1, quiet=True, **keys).summary.wins[0]
        return wins, chance.random(), Path("turns.txt").read_text(), capfd.readouterr()

    assert run(out="o") == run()


def test_a_function_that_does_not_repeat_is_resumed():
    def mine(pgs):
        return random.SystemRandom().choice(pgs["playable_cards"])

    for games in 20, 40:
        assert simulate(strategy=mine, games=games, out="o", resume=True).summary.games[0] == games


def test_a_library_that_is_replaced_plays_as_the_new_one():
    for score, twin in ("0", "first"), ("std::abs(card.value() - 7)", "farthest"):
        Path("mine.cpp").write_text(f"""
            #include <playout/strategy.hpp>
            using namespace playout::sevens;
            struct Mine {{
              Card choose(const Position& position) const {{
                const auto score = [](Card card) {{ return {score}; }};
                return std::ranges::max(position.playable, {{}}, score);
              }}
            }};
            PLAYOUT_STRATEGY(Mine)""")
        # With nodelete it is never unloaded, as if it had thread-local data.
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-shared", "-fPIC", "mine.cpp",
                        f"-I{ROOT}/library/include", f"-I{ROOT}/sim/include", "-Wl,-z,nodelete",
                        "-o", "mine.so"], check=True)
        own, built_in = simulate(strategy=["mine.so", twin], games=500).summary.wins
        assert own == built_in

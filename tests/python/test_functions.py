"""Functions of this process as strategies."""

import functools
import random
import runpy
import signal
import sys
import traceback
from pathlib import Path

import numpy
import pytest
from conftest import STRATEGIES, run_python

import playout
from playout.sevens import contest, replay, simulate, tune


def far_rank(card, held, reach=1.0):
    return reach * abs(card.value - 7)


def far_scores(positions, reach=1.0):
    return positions.playable * (reach * abs(positions.values - 7))


def far_turn(pgs, reach=1.0):
    return max(pgs["playable_cards"], key=lambda card: reach * abs(card.value - 7))


FORMS = [far_rank, far_scores, far_turn]


@pytest.mark.parametrize("function", FORMS)
def test_each_form_plays_as_contestant_and_opponent_with_its_parameters(function):
    keys = dict(games=300, ace="high", players=5, threads=2)
    own = simulate(strategy=function, vary={"reach": [0, 1]}, opponents=function, **keys).summary
    built_in = simulate(strategy=["first", "farthest"], opponents="farthest", **keys).summary
    assert own.mean_cards_left.equals(built_in.mean_cards_left)
    assert list(own.strategy) == [f"{function.__name__}:reach={reach}" for reach in (0, 1)]
    assert list(own.param_reach) == [0, 1]
    assert replay(game=1, strategy=function).turns.move.equals(
        replay(game=1, strategy="farthest").turns.move)


def test_closures_partials_and_lambdas_are_told_apart():
    closures = [(lambda reach: lambda card, held: far_rank(card, held, reach))(x) for x in (0, 1)]
    summary = simulate(strategy=[*closures, functools.partial(far_rank, reach=0), "farthest"],
                       games=500).summary
    assert list(summary.strategy) == ["lambda", "lambda#2", "far_rank:reach=0", "farthest"]
    assert summary.wins[0] == summary.wins[2] != summary.wins[1] == summary.wins[3]


def test_an_entry_sees_and_draws_the_same_here_as_in_its_own_process():
    Path("entry.py").write_text("""
import random, zlib
def human_turn(pgs):
    moves = pgs["playable_cards"] + [None] * (pgs["passes_left"] > 0)
    move = moves[(zlib.crc32(repr(pgs).encode()) + random.randrange(9)) % len(moves)]
    pgs["player_hand"].clear()
    return move and list(move)
""")
    function = runpy.run_path("entry.py")["human_turn"]
    random.seed(5), numpy.random.seed(5)
    games = simulate(strategy=[function, "entry.py"], games=60, passes=2, opening="7H", players=3,
                     log_games=True).games.drop(columns="strategy").values.tolist()
    assert games[::2] == games[1::2]
    assert (random.random(), numpy.random.rand()) == (
        random.Random(5).random(), numpy.random.RandomState(5).rand())


def test_a_scorer_sees_the_same_here_as_in_cpp():
    function = runpy.run_path(STRATEGIES / "watcher_batch.py")["score_cards"]
    summary = simulate(strategy=[function, STRATEGIES / "watcher.cpp"], games=500, passes=1).summary
    assert summary.mean_passes[0] == summary.mean_passes[1]


class Mine(Exception):
    pass


def go_wrong():
    raise Mine("oh")


@pytest.mark.parametrize("function", [
    lambda card, held: go_wrong(), lambda positions: go_wrong(), lambda pgs: go_wrong()])
@pytest.mark.parametrize("role", ["strategy", "opponents"])
def test_an_exception_arrives_with_its_traceback(function, role):
    with pytest.raises(Mine) as raised:
        simulate(**{role: function})
    assert traceback.extract_tb(raised.tb)[-1].name == "go_wrong"
    if function.__code__.co_argcount == 1:
        assert raised.value.__notes__[0].startswith("Raised in game 0, seat ")


@pytest.mark.parametrize("function, cause", [
    (lambda card, held: "high", "which is not a number"),
    (lambda positions: positions.seat, r"where \(n, 4, 13\) is needed"),
    (lambda pgs: pgs["player_hand"][0], "can't be played yet"),
    (lambda pgs: 7, "returned 7, which is not a card"),
])
def test_a_bad_return_is_a_strategy_error(function, cause):
    with pytest.raises(playout.StrategyError, match=cause):
        simulate(strategy=function)


def test_a_contest_survives_its_functions():
    board = contest({"good": far_turn, "illegal": lambda pgs: None,
                     "broken": lambda pgs: go_wrong()}, games=50).leaderboard.set_index("entry")
    assert board.status.to_dict() == {"good": "ok", "illegal": "often illegal", "broken": "failed"}
    assert board.reason["broken"] == "raised Mine: oh"


def test_a_contest_survives_a_function_that_exits():
    def cancelled(pgs):
        raise GeneratorExit

    entries = {"good": far_turn, "turn": lambda pgs: sys.exit(3), "cancelled": cancelled,
               "scores": lambda positions: sys.exit(), "rank": lambda card, held: sys.exit()}
    board = contest(entries, games=50).leaderboard.set_index("entry")
    assert board.status.to_dict() == {**dict.fromkeys(entries, "failed"), "good": "ok"}
    assert board.reason["turn"] == "raised SystemExit: 3"
    with pytest.raises(SystemExit):
        simulate(strategy=entries["turn"])


def test_the_exit_of_a_signal_handler_is_no_fault_of_the_entry_that_it_interrupts():
    earlier = signal.signal(signal.SIGUSR1, lambda *_: sys.exit(7))
    try:
        with pytest.raises(SystemExit, match="7"):
            contest(lambda pgs: signal.raise_signal(signal.SIGUSR1), games=5)
    finally:
        signal.signal(signal.SIGUSR1, earlier)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_an_annotation_may_name_what_only_a_type_checker_imports():
    Path("typed.py").write_text("""
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from cards import Card
def rank(card: Card, held: list[Card], reach: int = 1) -> Card.Score:
    assert type(reach) is int
    return reach * abs(card.value - 7)
""")
    function = runpy.run_path("typed.py")["rank"]
    strategies = [functools.partial(function, reach=2), "typed.py:reach=2", "farthest"]
    assert simulate(strategy=strategies, games=200, out="o").summary.wins.nunique() == 1


@pytest.mark.parametrize("start", ["", "import numpy"])
def test_a_generator_that_is_loaded_in_mid_game_is_seeded_and_is_left_unseeded(start):
    code = f"""
{start}
import sys, playout
draws = []
def human_turn(pgs):
    import numpy
    draws.append(numpy.random.rand())
    return pgs["playable_cards"][0]
finders = list(sys.meta_path)
playout.sevens.simulate(strategy=human_turn, games=2)
first, draws = draws, []
import numpy
print(numpy.random.rand())
playout.sevens.simulate(strategy=human_turn, games=2)
assert draws == first and sys.meta_path == finders
"""
    assert run_python(code) != run_python(code)


def test_a_function_may_run_a_study_of_its_own():
    def draws_around(action):
        draws = []

        def human_turn(pgs):
            action()
            draws.append(random.random())
            return pgs["playable_cards"][0]

        simulate(strategy=human_turn, games=1)
        return draws

    assert draws_around(lambda: draws_around(int)) == draws_around(int)


def test_a_function_that_fails_on_a_float_is_told_to_annotate_it():
    def rank(card, held, depth=2):
        return len(held[:depth])

    with pytest.raises(TypeError) as raised:
        simulate(strategy=rank, vary={"depth": [1.5]}, games=10)
    assert "annotate it: depth: int = 2" in " ".join(raised.value.__notes__)


def test_a_function_is_tuned():
    def rank(card, held, own=-0.1):
        return own * len(held) + abs(card.value - 7) / 10

    best = tune(strategy=rank, vary={"own": (-1, 1)}, games=50_000, generations=3).best
    assert best.value[0] > 0


def test_a_run_is_resumed_only_with_the_same_function():
    def with_weights(weights):
        calls = 0

        def rank(card, held):
            nonlocal calls
            calls += 1
            return weights[len(held)]

        return rank

    function = with_weights(numpy.arange(13))
    simulate(strategy=function, games=100, out="o")
    for same in (function, with_weights(numpy.arange(13))):
        assert simulate(strategy=same, games=200, out="o", resume=True).summary.games[0] == 200
    with pytest.raises(playout.InputError, match="function:rank has changed"):
        simulate(strategy=with_weights(-numpy.arange(13)), out="o", resume=True)
    with pytest.raises(playout.InputError, match="is a function of a Python program"):
        playout.run("o/run.toml")

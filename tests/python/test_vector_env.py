"""VectorEnv plays the games that simulate does."""

import copy
import pickle
import random
from pathlib import Path

import numpy
import pytest
from conftest import STRATEGIES

import playout
from playout.sevens import VectorEnv, simulate

REMEMBERS = """
seen = []
def human_turn(pgs):
    moves = [card for played in pgs["cards_played"] for card in played]
    if not any(card.value for card in moves[pgs["player_turn"] - 1::len(pgs["player_hands"])]):
        seen.clear()
    seen.append(len(pgs["playable_cards"]))
    return pgs["playable_cards"][sum(seen) % seen[-1]]
"""


def wins_of_first(env, games, seed=7):
    """Whether an agent that plays its first card wins each game."""
    won = {}
    _, infos = env.reset(seed=seed)
    ended = numpy.zeros(env.num_envs, bool)
    while not all(game in won for game in range(games)):
        resets = ended
        _, rewards, ended, cut, infos = env.step(infos["action_mask"].argmax(1))
        assert not ended[resets].any()
        assert not cut.any() and not rewards[~ended].any()
        won.update(zip(infos["game"][ended], rewards[ended] == 1))
    return [won[game] for game in range(games)]


@pytest.mark.parametrize("opponents, rules", [
    ("random", {}),
    (["lanes", "random"], dict(players=3, ace="high", opening="7D", passes=2)),
    ([STRATEGIES / "lanes.cpp", STRATEGIES / "lanes_batch.py", "search:samples=1"], {}),
    (["remembers.py", lambda pgs: pgs["playable_cards"][-1], lambda positions: positions.hand], {}),
])
def test_the_games_are_those_of_simulate(opponents, rules):
    Path("remembers.py").write_text(REMEMBERS)
    games = simulate(strategy="first", opponents=[opponents], games=60, seed=7, log_games=True,
                     **rules).games
    assert wins_of_first(VectorEnv(7, opponents=opponents, **rules), 60) == list(games.won)


def test_a_game_that_ends_before_the_agents_turn_takes_a_step_of_its_own():
    rules = dict(players=8, pass_limit=0)
    games = simulate(strategy="first", games=30, seed=6516, log_games=True, **rules).games
    # All the others go out at once in game 7, and the winner holds no cards.
    assert not VectorEnv(8, **rules).reset(seed=6516)[0]["hand"][7].any()
    for envs in (7, 8):
        assert wins_of_first(VectorEnv(envs, **rules), 30, seed=6516) == list(games.won)


def steps_of(env, count):
    """What an agent that plays by `np_random` meets."""
    steps = []
    for _ in range(count):
        actions = (env.action_masks() * (1 + env.np_random.random((env.num_envs, 53)))).argmax(1)
        seen, rewards, ended, _, infos = env.step(actions)
        steps.append([each.tolist() for each in (*seen.values(), rewards, ended, infos["game"])])
    return steps


def any_card(pgs):
    return random.choice(pgs["playable_cards"])


@pytest.mark.parametrize("opponents, rules", [
    ("random", dict(players=8, pass_limit=0)),
    (["search:samples=1", any_card, "remembers.py"], dict(passes=1))])
def test_a_copy_plays_on_as_its_original_does(opponents, rules):
    Path("remembers.py").write_text(REMEMBERS)
    env = VectorEnv(6, opponents=opponents, **rules)
    unstarted = copy.deepcopy(env)
    env.reset(seed=5)
    start = steps_of(env, 7)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    rest = steps_of(env, 20)
    next_hands = env.reset()[0]["hand"]
    for twin in copies:
        assert steps_of(twin, 20) == rest
        assert (twin.reset()[0]["hand"] == next_hands).all()
    unstarted.reset(seed=5)
    assert steps_of(unstarted, 7) == start
    env.close()
    assert copy.copy(env).closed


def test_each_environment_may_have_its_own_seed():
    def hands(seed):
        return VectorEnv(3).reset(seed=seed)[0]["hand"].tolist()

    assert hands([5, None, 2**64 - 1]) == [hands(5)[0], hands(1)[1], hands(2**64 - 1)[2]]
    assert hands(numpy.array([5, 5, 5])) == hands(numpy.int64(5))
    for seed, cause in [([1, 2], "2 seeds for 3"), (1.5, "not 1.5"), ([1, -1, 1], "not -1")]:
        with pytest.raises(playout.InputError, match=cause):
            hands(seed)
    env = VectorEnv(3)
    env.reset(seed=5)
    assert (env.np_random_seed, env.np_random.random()) == (5, numpy.random.default_rng(5).random())


def test_an_observation_is_the_position_that_a_scorer_gets():
    names = ["hand", "playable", "table", "lacks", "hand_sizes", "passes", "seat", "passes_left"]
    rules = dict(players=5, passes=1, ace="high")
    asked = set()

    def watcher(positions):
        for game in range(len(positions)):
            asked.add(repr([getattr(positions, name)[game].astype(int).tolist() for name in names]))
        return positions.playable

    simulate(strategy=watcher, games=20, **rules)
    env = VectorEnv(20, **rules)
    seen, infos = env.reset()
    observed, going = set(), numpy.ones(20, bool)
    while going.any():
        for game in numpy.flatnonzero(going & (env.action_masks().sum(1) > 1)):
            observed.add(repr([seen[name][game].tolist() for name in names]))
        seen, _, ended, _, infos = env.step(infos["action_mask"].argmax(1))
        going &= ~ended
    assert observed == asked


def test_an_illegal_action_moves_no_game():
    env, twin = VectorEnv(8), VectorEnv(8)
    legal = env.reset()[1]["action_mask"].argmax(1)
    twin.reset()
    for last in (-1, 53, 0):
        with pytest.raises(playout.InputError, match="environment 7"):
            env.step([*legal[:7], last])
    with pytest.raises(playout.InputError, match="8 whole numbers"):
        env.step(legal[:7])
    assert (env.step(legal)[0]["table"] == twin.step(legal)[0]["table"]).all()


def test_bad_keywords_are_refused():
    for keys in (dict(num_envs=0), dict(players=[3, 4]), dict(plyers=3), dict(opponents="self")):
        with pytest.raises(playout.InputError):
            VectorEnv(**keys)


def test_gymnasium_takes_it():
    gymnasium = pytest.importorskip("gymnasium", "1.0")
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(5, passes=1))
    seen, infos = env.reset(seed=1)
    for _ in range(40):
        assert env.observation_space.contains(seen)
        actions = list(map(env.single_action_space.sample, seen["action_mask"]))
        seen, _, _, _, infos = env.step(actions)
    assert env.episode_count >= 5

"""VectorEnv plays the games that simulate does."""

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


def wins_of_first(env, games):
    """Whether an agent that plays its first card wins each game."""
    won = {}
    _, infos = env.reset(seed=7)
    while not all(game in won for game in range(games)):
        _, rewards, ended, cut, infos = env.step(infos["action_mask"].argmax(1))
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
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(5, passes=1))
    seen, infos = env.reset(seed=1)
    for _ in range(40):
        assert env.observation_space.contains(seen)
        actions = list(map(env.single_action_space.sample, seen["action_mask"]))
        seen, _, _, _, infos = env.step(actions)
    assert env.episode_count >= 5

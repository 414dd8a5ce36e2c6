"""Sevens for agents in training."""

from __future__ import annotations

import contextlib
import importlib.util
import operator
from typing import Any

import numpy

from . import _core
from ._errors import InputError
from ._functions import own_chance
from ._keywords import Keywords
from ._progress import Screen

PASS = 52
MOST_ENVS = 1 << 22

# Gymnasium's wrappers take only its own subclasses, but nothing else here needs it.
gymnasium: Any = importlib.util.find_spec("gymnasium") and importlib.import_module("gymnasium")
Base: Any = gymnasium.vector.VectorEnv if gymnasium else object


def _observation_space(players: int) -> Any:
    spaces = gymnasium.spaces
    return spaces.Dict({
        "hand": spaces.MultiBinary((4, 13)), "playable": spaces.MultiBinary((4, 13)),
        "table": spaces.MultiBinary((4, 13)), "lacks": spaces.MultiBinary((players, 4, 13)),
        "action_mask": spaces.MultiBinary(PASS + 1), "seat": spaces.Discrete(players),
        "hand_sizes": spaces.Box(0, 26, (players,), numpy.int64),
        "passes": spaces.Box(0, 255, (players,), numpy.int64), "passes_left": spaces.Discrete(21)})


class VectorEnv(Base):  # type: ignore[misc]
    """`num_envs` games of Sevens, stepped at once, with Gymnasium's vector interface.

    An action is 13 × suit + the card's place in its suit, or 52 to pass. Each step is one turn of
    the agent's, and the reward is 1 for a win. After a game ends, its next step ignores its action
    and starts a new game.

    `opponents` is one strategy, or a list with one for each seat after the agent's. Further
    keywords are the rules and the bots' limits, as `simulate` has them.
    """

    def __init__(self, num_envs: int = 1024, *, opponents: Any = "random", seed: int = 1,
                 **rules: Any) -> None:
        self.num_envs = operator.index(num_envs)
        if not 1 <= self.num_envs <= MOST_ENVS:
            raise InputError(f"VectorEnv(): num_envs must be from 1 to {MOST_ENVS:,}")
        keywords = Keywords("VectorEnv()", {**rules, "opponents": [opponents]}, False)
        for key, _, is_list, _ in keywords.entries:
            if is_list and key != "opponents":
                raise InputError(f"VectorEnv(): {key} takes one value, not a list")
        self._games: Any = _core.Games(_core.Host(Screen(), keywords.functions, True),
                                       keywords.entries)
        seeds_chance = any(function.form == "entry" for function in keywords.functions.values())
        self._chance: Any = own_chance if seeds_chance else contextlib.nullcontext
        self._next_seed = seed
        self._mask = numpy.zeros((0, PASS + 1), numpy.int8)
        self.metadata = {"autoreset_mode": "NextStep"}
        if gymnasium:
            self._declare_spaces()

    def _declare_spaces(self) -> None:
        batched = gymnasium.vector.utils.batch_space
        self.single_action_space = gymnasium.spaces.Discrete(PASS + 1)
        self.single_observation_space = _observation_space(self._games.players)
        self.action_space = batched(self.single_action_space, self.num_envs)
        self.observation_space = batched(self.single_observation_space, self.num_envs)
        if hasattr(gymnasium.vector, "AutoresetMode"):
            self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """Returns the observations and the infos. With no `seed`, the one after the last serves."""
        if options:
            raise InputError("reset(): there are no options")
        seed = operator.index(self._next_seed if seed is None else seed)
        if not 0 <= seed < 1 << 64:
            raise InputError("reset(): the seed must be from 0 to 2**64 - 1")
        self._next_seed = (seed + 1) % (1 << 64)
        with self._chance():
            self._games.reset(seed, self.num_envs)
        observations, _, _, _, infos = self._observe()
        return observations, infos

    def step(self, actions: Any) -> tuple[dict[str, Any], Any, Any, Any, dict[str, Any]]:
        """Returns the observations, rewards, terminations, truncations and infos.

        An action outside the mask raises InputError, and no game moves.
        """
        actions = numpy.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(f"step(): the actions must be {self.num_envs} whole numbers, and are "
                             f"{actions.dtype} of shape {actions.shape}")
        with self._chance():
            self._games.step(actions.astype(numpy.int64))
        return self._observe()

    def action_masks(self) -> Any:
        """The legal actions, as booleans of shape (num_envs, 53)."""
        return self._mask.astype(bool)

    def close(self, **_: Any) -> None:
        """Ends any opponents' processes."""
        self._games = None
        self.closed = True

    def _observe(self) -> tuple[dict[str, Any], Any, Any, Any, dict[str, Any]]:
        seen = self._games.observe()
        self._mask = seen["action_mask"]
        seen["playable"] = self._mask[:, :PASS].reshape(-1, 4, 13).copy()
        everywhere = numpy.ones(self.num_envs, bool)
        infos = {"action_mask": self._mask, "_action_mask": everywhere,
                 "game": seen.pop("game"), "_game": everywhere}
        return seen, seen.pop("reward"), seen.pop("is_over"), ~everywhere, infos

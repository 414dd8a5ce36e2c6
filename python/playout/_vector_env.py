"""Sevens as an environment for reinforcement learning."""

from __future__ import annotations

import contextlib
import copy
import importlib.util
import operator
from collections.abc import Iterable, Iterator
from typing import Any

import numpy

from . import _core
from ._chance import chance_for
from ._errors import InputError
from ._exit import delaying_exit
from ._keywords import Keywords
from ._progress import Screen

PASS = 52
MOST_ENVS = 1 << 22

# Gymnasium is optional. If it is installed, VectorEnv derives from its class, as its wrappers need.
gymnasium: Any = importlib.util.find_spec("gymnasium") and importlib.import_module("gymnasium")
if gymnasium and gymnasium.__version__.startswith("0."):
    gymnasium = None


class _WithoutGymnasium:
    def reset(self, *, seed: int) -> None:
        self.np_random, self.np_random_seed = numpy.random.default_rng(seed), seed


Base: Any = gymnasium.vector.VectorEnv if gymnasium else _WithoutGymnasium


def _checked_seed(seed: Any, place: str) -> int:
    with contextlib.suppress(TypeError):
        if 0 <= operator.index(seed) < 1 << 64:
            return operator.index(seed)
    raise InputError(f"{place}: a seed is a whole number from 0 to 2**64 - 1, not {seed!r:.60}")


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

    It can be copied in mid-game, and it can be pickled if its opponents can be pickled.
    """

    def __init__(self, num_envs: int = 1024, *, opponents: Any = "random", seed: int = 1,
                 **rules: Any) -> None:
        self.num_envs = operator.index(num_envs)
        if not 1 <= self.num_envs <= MOST_ENVS:
            raise InputError(f"VectorEnv(): num_envs must be from 1 to {MOST_ENVS:,}")
        self._next_seeds = self._seeds_in(seed, [1] * self.num_envs, "VectorEnv()")
        super().reset(seed=self._next_seeds[0])
        if isinstance(opponents, (list, Iterator)):
            opponents = list(opponents)
        self._keys = {**rules, "opponents": [opponents]}
        self._chance = chance_for(self._open())
        self._mask = numpy.zeros((0, PASS + 1), numpy.int8)
        self.metadata = {"autoreset_mode": "NextStep"}
        if gymnasium:
            self._declare_spaces()

    def _open(self) -> set[str]:
        """Seats the opponents, and returns the forms of those that are functions."""
        keywords = Keywords("VectorEnv()", self._keys, False)
        for key, _, is_list, _ in keywords.entries:
            if is_list and key != "opponents":
                raise InputError(f"VectorEnv(): {key} takes one value, not a list")
        with delaying_exit():
            self._games: Any = _core.Games(_core.Host(Screen(), keywords.functions, True),
                                           keywords.entries)
        return {function.form for function in keywords.functions.values()}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_games": self._games and self._games.save(),
                "_chance": copy.copy(self._chance)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if state["_games"] is None:
            return
        forms = self._open()
        if state["_games"]:
            # The opponents replay the earlier turns with spare generators, so that their own are
            # not disturbed.
            with delaying_exit(), chance_for(forms):
                self._games.restore(state["_games"])

    def _seeds_in(self, seed: Any, defaults: list[int], place: str) -> list[int]:
        """Returns a seed for each environment."""
        if seed is None:
            return defaults
        if not isinstance(seed, (list, tuple, range)) and not getattr(seed, "ndim", 0):
            return [_checked_seed(seed, place)] * self.num_envs
        if len(seed) != self.num_envs:
            raise InputError(f"{place}: there are {len(seed)} seeds for {self.num_envs} "
                             "environments; give one for each, or one number for all")
        return [default if each is None else _checked_seed(each, place)
                for each, default in zip(seed, defaults)]

    def _declare_spaces(self) -> None:
        batched = gymnasium.vector.utils.batch_space
        self.single_action_space = gymnasium.spaces.Discrete(PASS + 1)
        self.single_observation_space = _observation_space(self._games.players)
        self.action_space = batched(self.single_action_space, self.num_envs)
        self.observation_space = batched(self.single_observation_space, self.num_envs)
        if hasattr(gymnasium.vector, "AutoresetMode"):
            self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP

    def reset(self, *, seed: int | Iterable[int | None] | None = None,
              options: dict[str, Any] | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """Returns the observations and the infos.

        `seed` is one number, or a list with one for each environment. Where it is None, the
        previous seed plus one is used.
        """
        if options:
            raise InputError("reset(): there are no options")
        seeds = self._seeds_in(seed, self._next_seeds, "reset()")
        if seed is not None:
            super().reset(seed=seeds[0])
        self._next_seeds = [(each + 1) % (1 << 64) for each in seeds]
        with delaying_exit(), self._chance:
            self._games.reset(seeds)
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
        with delaying_exit(), self._chance:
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

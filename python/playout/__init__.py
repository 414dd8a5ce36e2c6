"""Monte Carlo research on Sevens, Dimension and 7 Wonders.

    result = playout.sevens.simulate(strategy=["lanes", "learned"], games=1e7)
    result.summary

Each study is a function in the module of its game, and its keywords are the keys of a config.
"""

from . import _core, _studies
from ._errors import InputError, StrategyError
from ._permutations import distinct_permutations
from ._result import Result, load
from ._running import report, run

__all__ = ["InputError", "Result", "StrategyError", "distinct_permutations", "load", "report",
           "run"]
__version__: str = _core.version

globals().update(_studies.GAMES)
__all__.extend(_studies.GAMES)

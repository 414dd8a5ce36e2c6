"""playout's exceptions."""


class InputError(ValueError):
    """A mistake in what was asked. The message names its place and its cause."""


class UnknownKeyword(InputError, TypeError):
    """It is also a TypeError, as for any Python function."""


class StrategyError(RuntimeError):
    """A strategy made an illegal move, or a game or strategy failed in a worker process."""


class TableTooLarge(InputError, MemoryError):
    """A table doesn't fit in memory. The message says how to read its file in parts."""

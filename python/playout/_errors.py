"""What playout raises of its own."""


class InputError(ValueError):
    """A mistake in what was asked. The message names its place and its cause."""


class UnknownKeyword(InputError, TypeError):
    """It is bad input to playout, and a TypeError to Python."""


class StrategyError(RuntimeError):
    """A strategy made an illegal move, or a game, or a strategy in a worker, failed."""


class TableTooLarge(InputError, MemoryError):
    """The table is in a file, and the message says how to read that."""

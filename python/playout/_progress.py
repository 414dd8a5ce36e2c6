"""Where a run shows its progress and its notes."""

from __future__ import annotations

import os
import shutil
import sys
from typing import Any

from ._exit import stop_if_exiting
from ._flags import with_keywords

NOTEBOOK_COLUMNS = 100


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


class Screen:
    """Writes notes to standard error, and draws the progress bar on a terminal or in a notebook."""

    def __init__(self) -> None:
        self.python = os.fsencode(sys.executable or "")
        self._is_notebook = _in_notebook()
        is_terminal = sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        # The width of the bar, or 0 if no bar can be drawn.
        self.columns = (NOTEBOOK_COLUMNS if self._is_notebook
                        else shutil.get_terminal_size().columns if is_terminal else 0)
        self._bar = ""
        self._display: Any = None

    def show(self, lines: list[str], bar: str) -> None:
        """A run calls this many times a second, and stops if it raises an exception."""
        stop_if_exiting()
        if lines:
            self._draw("")
            print(*map(with_keywords, lines), sep="\n", file=sys.stderr, flush=True)
        self._draw(bar)

    def _draw(self, bar: str) -> None:
        if bar == self._bar:
            return
        self._bar = bar
        if not self._is_notebook:
            print("\r\x1b[K" + bar, end="", file=sys.stderr, flush=True)
        elif self._display:
            self._display.update({"text/plain": bar}, raw=True)
        else:
            display = sys.modules["IPython.display"].display
            self._display = display({"text/plain": bar}, raw=True, display_id=True)

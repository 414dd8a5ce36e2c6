"""Running studies in this process."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Iterable, Mapping, Union

from . import _core
from ._chance import chance_for
from ._exit import delaying_exit
from ._keywords import Keywords
from ._memory import most_table_bytes
from ._progress import Screen
from ._result import Result, result_in_memory

PathLike = Union[str, "os.PathLike[str]"]


def run_studies(place: str, config: PathLike | None, keys: Mapping[str, Any],
                out: PathLike | None = None, resume: bool = False, force: bool = False,
                quiet: bool = False) -> dict[str, Result]:
    keywords = Keywords(place, keys, needs_checksums=out is not None)
    forms = {function.form for function in keywords.functions.values()}
    host = _core.Host(Screen(), keywords.functions, quiet)
    with delaying_exit(), chance_for(forms):
        studies = host.run(None if config is None else os.fsencode(config), keywords.entries, place,
                           os.fsencode(out or ""), resume, force, bool(forms - {"ranking", "game"}),
                           most_table_bytes())
    return {study["name"]: result_in_memory(study, Path(out).absolute() if out else None)
            for study in studies}


def run(config: PathLike, *, out: PathLike | None = None, resume: bool = False, force: bool = False,
        quiet: bool = False, **keys: Any) -> dict[str, Result]:
    """Runs every study in a TOML config, and returns each one's result by its name.

    Further keywords are set in every study that takes them, as by `--set`; for one study alone,
    write `**{"NAME.games": 1e6}`. Files are written only if `out` names a folder.
    """
    return run_studies("run()", config, keys, out, resume, force, quiet)


def report(folder: PathLike, *, out: PathLike | None = None,
           format: str | Iterable[str] = ("png", "svg"), titles: bool = True,
           public: bool = False) -> Path:
    """Draws a results folder's figures, writes report.html, and returns its path."""
    formats = [format] if isinstance(format, str) else list(format)
    host = _core.Host(Screen(), {}, True)
    with delaying_exit():
        page = host.report(os.fsencode(folder), os.fsencode(out or folder), formats, titles, public)
    return Path(page)

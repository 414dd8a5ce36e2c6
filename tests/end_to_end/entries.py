"""Writes contest entries for the tests."""

import textwrap
from pathlib import Path

FIRST = 'return pgs["playable_cards"][0]'


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def entry(path, body="", top=""):
    """An entry that runs `body` on each turn and then, unless that returns, plays as `first`."""
    body = textwrap.indent(f"{textwrap.dedent(body)}\n{FIRST}", "    ")
    return write(path, f"{textwrap.dedent(top)}\ndef human_turn(pgs):\n{body}\n")


def by_entry(rows):
    return {row["entry"]: row for row in rows}

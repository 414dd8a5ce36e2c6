"""For a public report: removes the names of folders, and all that would reveal a study's deals."""

from __future__ import annotations

import re
from typing import Sequence

from .results import Row, Study, Table

# These show the cards of numbered games.
PRIVATE_TABLES = {"sevens.exact": {"exact"}, "sevens.replay": {"turns", "hands", "parting"},
                  "sevens.review": {"mistakes"}, "sevens.simulate": {"games"},
                  "sevens.contest": {"games"}}
PRIVATE_COLUMNS = {"seed", "replay"}
# A seed with fewer digits is left in texts: it can be guessed, and its digits occur by chance.
SHORTEST_SEED = 4
FOLDERS = re.compile(r"""(?<![^\s"'(=:+,])(?:/[^/\s"']+)*/(?=[^/\s"'])""")
QUOTED_FOLDERS = re.compile(r"""(?<=["'])/[^"'\n]*/""")


class Censor:
    def __init__(self, studies: Sequence[Study]) -> None:
        self._seeds = list(dict.fromkeys(seed for study in studies
                                         for seed in study.options.get("seed", [])))
        # FOLDERS stops at a space, so the folders that the options name are removed as whole texts.
        named = {value.rpartition("/")[0] + "/" for study in studies
                 for values in study.options.values() for value in values
                 if value.startswith("/") and value.count("/") > 1}
        self._folders = sorted(named, key=len, reverse=True)

    def text(self, text: str) -> str:
        for folder in self._folders:
            text = text.replace(folder, "")
        for seed in self._seeds:
            text = text.replace(seed, "…") if len(seed) >= SHORTEST_SEED else text
        return FOLDERS.sub("", QUOTED_FOLDERS.sub("", text))

    def study(self, study: Study) -> Study:
        options = {key: list(map(self.text, values)) for key, values in study.options.items()
                   if key != "seed"}
        tables = {name: self._table(table, "seed" in study.grid)
                  for name, table in study.tables.items()
                  if name not in PRIVATE_TABLES.get(study.kind, ())}
        return Study(options, study.grid, study.data, tables)

    def _cell(self, column: str, text: str) -> str:
        if column == "seed":
            return f"no. {self._seeds.index(text) + 1}" if text in self._seeds else ""
        is_number = re.fullmatch(r"[-+.e\d]*", text)
        return text if is_number else self.text(text)

    def _table(self, table: Table, has_seed_grid: bool) -> Table:
        kept = [(at, column) for at, column in enumerate(table.columns)
                if column not in PRIVATE_COLUMNS or (column == "seed" and has_seed_grid)]
        public = Table(table.path, [column for _, column in kept], is_whole=table.is_whole)
        public.rows = [Row([self._cell(column, row.cells[at]) for at, column in kept], public, line)
                       for line, row in enumerate(table.rows, 2)]
        return public

"""Reads a results folder, and hands the report's files to the program, which writes them."""

from __future__ import annotations

import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterator

from . import dimension, permutations, science, sevens
from .canvas import own_style
from .page import figure_file, page
from .public import Censor
from .puzzles import puzzles
from .results import MOST_ROWS, BadResults, Study, read_study
from .scale import by_objective
from .section import Section

BAD_INPUT_STATUS = 2

# A study of any other kind gets its tables alone.
AUTHORS: dict[str, Callable[[Section], None]] = {
    "dimension.puzzles": puzzles,
    "dimension.solve": dimension.solve,
    "dimension.sweep": dimension.sweep,
    "game.simulate": sevens.simulate,
    "game.tournament": sevens.tournament,
    "game.tune": sevens.tune,
    "permutations.benchmark": permutations.benchmark,
    "science.score": science.score,
    "science.table": science.table,
    "sevens.advise": sevens.advise,
    "sevens.contest": sevens.contest,
    "sevens.exact": sevens.exact,
    "sevens.review": sevens.review,
    "sevens.simulate": sevens.simulate,
    "sevens.tournament": sevens.tournament,
    "sevens.train": sevens.train,
    "sevens.tune": sevens.tune,
}


def section_of(study: Study, has_titles: bool = True) -> Section:
    section = Section(study, has_titles)
    if not study.tables:
        section.note("This study has no finished table. A run that was stopped goes on with "
                     "--resume.")
    for name, table in study.tables.items():
        if not table.is_whole:
            section.note(f"The report reads only the first {MOST_ROWS:,} rows of {name}.csv.")
    if author := AUTHORS.get(study.kind):
        with own_style():
            for part in by_objective(study):
                # It adds to the same lists.
                author(replace(section, study=part))
    return section


def files_of(title: str, sections: list[Section], record: str | None,
             formats: list[str]) -> Iterator[tuple[str, bytes]]:
    for section in sections:
        for picture in section.pictures:
            # The first file settles the layout, so the page's own comes first whatever is asked.
            picture.saved_as("svg")
            for kind in formats:
                yield f"{figure_file(section.study, picture)}.{kind}", picture.saved_as(kind)
    yield "report.html", page(title, sections, record, formats).encode(errors="replace")


def main(folder: str, studies: list[dict[str, Any]], formats: list[str], has_titles: bool,
         is_public: bool) -> int:
    # A name in a script that the font lacks is drawn as boxes, and the tables spell it out.
    warnings.filterwarnings("ignore", "Glyph .* missing")
    try:
        found = [read_study(Path(folder), study) for study in studies]
        title = Path(folder).resolve().name
        record = None
        if is_public:
            censor = Censor(found)
            title, found = censor.text(title), list(map(censor.study, found))
        else:
            record = Path(folder, "run.toml").read_text(encoding="utf-8-sig", errors="replace")
        sections = [section_of(study, has_titles) for study in found]
        for name, content in files_of(title, sections, record, formats):
            sys.stdout.buffer.write(f"{name}\0{len(content)}\0".encode() + content)
    except BadResults as error:
        print(error, file=sys.stderr)
        return BAD_INPUT_STATUS
    return 0

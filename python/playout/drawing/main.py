"""Reads a results folder, and hands the report's files to the program, which writes them."""

from __future__ import annotations

import io
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterator

from . import dimension, permutations, science, sevens
from .canvas import Picture
from .page import figure_file, page
from .profile import profile
from .public import Censor
from .puzzles import puzzles
from .results import MOST_ROWS, BadResults, Study, read_study
from .scale import by_objective
from .section import Section
from .simulate import simulate, tune
from .tournament import tournament

BAD_INPUT_STATUS = 2
# Without these, each file would differ by its time or by matplotlib's version.
METADATA = {"png": {"Software": None}, "svg": {"Creator": None, "Date": None},
            "pdf": {"Creator": None, "Producer": None, "CreationDate": None}}

# These add the findings and figures of each kind of study. Other kinds get only their tables.
AUTHORS: dict[str, Callable[[Section], None]] = {
    "dimension.puzzles": puzzles,
    "dimension.solve": dimension.solve,
    "dimension.sweep": dimension.sweep,
    "game.profile": profile,
    "game.simulate": simulate,
    "game.tournament": tournament,
    "game.tune": tune,
    "permutations.benchmark": permutations.benchmark,
    "science.score": science.score,
    "science.table": science.table,
    "sevens.advise": sevens.advise,
    "sevens.contest": sevens.contest,
    "sevens.exact": sevens.exact,
    "sevens.profile": profile,
    "sevens.review": sevens.review,
    "sevens.simulate": simulate,
    "sevens.tournament": tournament,
    "sevens.train": sevens.train,
    "sevens.tune": tune,
}


def section_of(study: Study) -> Section:
    section = Section(study)
    if not study.tables:
        section.note("This study has no finished table. To continue a run that was stopped, use "
                     "--resume.")
    for name, table in study.tables.items():
        if not table.is_whole:
            section.note(f"The report reads only the first {MOST_ROWS:,} rows of {name}.csv.")
    for name in study.unread:
        section.note(f"The report leaves out {name}.csv, which has a row for every turn.")
    if author := AUTHORS.get(study.kind):
        for part in by_objective(study):
            # The copy shares the section's lists, so the author adds to the section itself.
            author(replace(section, study=part))
    return section


def _saved(picture: Picture, has_title: bool, formats: list[str]) -> dict[str, bytes]:
    """A file for each format. SVG always comes first, so the layout doesn't depend on `formats`."""
    figure = picture.draw(has_title)
    files = {}
    for kind in dict.fromkeys(["svg", *formats]):
        file = io.BytesIO()
        figure.savefig(file, format=kind, metadata=METADATA[kind])
        files[kind] = file.getvalue()
        # From matplotlib 3.6 on, the other files can reuse the layout, which saves time.
        if hasattr(figure, "set_layout_engine"):
            figure.set_layout_engine(None)
    return files


def files_of(title: str, sections: list[Section], record: str | None, formats: list[str],
             has_titles: bool) -> Iterator[tuple[str, bytes]]:
    svgs = {}
    for section in sections:
        for picture in section.pictures:
            path, files = figure_file(section.study, picture), _saved(picture, has_titles, formats)
            svgs[path] = files["svg"]
            yield from ((f"{path}.{kind}", files[kind]) for kind in formats)
    yield "report.html", page(title, sections, svgs, record, formats).encode(errors="replace")


def main(folder: str, studies: list[dict[str, Any]], formats: list[str], has_titles: bool,
         is_public: bool) -> int:
    # Letters that the font lacks are drawn as boxes. The page's tables show them correctly.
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
        sections = [section_of(study) for study in found]
        for name, content in files_of(title, sections, record, formats, has_titles):
            sys.stdout.buffer.write(f"{name}\0{len(content)}\0".encode() + content)
    except BadResults as error:
        print(error, file=sys.stderr)
        return BAD_INPUT_STATUS
    return 0

"""report.html: one file, with no script and no link to anything outside it."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from typing import Sequence

from .canvas import USUAL_WIDTH, Picture
from .results import FORMULA_GUARD, NUMBER, Row, Study, Table
from .section import Section, counted, decimals_for, p_value_text

MOST_ROWS_SHOWN = 60
ROWS_SHOWN_UNFOLDED = 16
# These tables are shown whole and unfolded, because every entrant looks for their own row.
ALWAYS_OPEN = {"leaderboard", "skipped"}
LONGEST_CELL_SHOWN = 400
COUNT_COLUMNS = {"games", "wins", "deals", "draws", "samples", "games_trained", "best_boards",
                 "perfect_boards"}
ESTIMATE_COLUMNS = {"win_rate", "mean", "difference", "rating", "ci_low", "ci_high"}

STYLE = """
body { margin: 0 auto; max-width: 72rem; padding: 1rem 1rem 3rem; color: #1a1a1a; background: #fff;
       font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin-bottom: .25rem; line-height: 1.2; }
h2 { margin-top: 2.5rem; padding-top: 1rem; border-top: 2px solid #e4e4e4; }
h2 small, .aside, figcaption { color: #595959; font-size: .875rem; font-weight: normal; }
a { color: #0072b2; }
ul { padding-left: 1.25rem; }
.figures { display: grid; gap: 1.5rem; margin: 1.5rem 0; grid-auto-flow: dense; align-items: start;
           grid-template-columns: repeat(auto-fill, minmax(min(100%, 27rem), 1fr)); }
figure { margin: 0; min-width: 0; }
figure img { display: block; width: 100%; max-width: 38rem; }
figure.wide { grid-column: 1 / -1; }
figure.wide img { max-width: 54rem; }
summary { cursor: pointer; padding: .3rem 0; }
.scroll, pre { overflow-x: auto; }
pre { padding: .75rem; background: #f5f5f5; font-size: .875rem; white-space: pre-wrap; }
table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e4e4e4; text-align: left;
         vertical-align: top; white-space: nowrap; }
td.long { min-width: 9rem; white-space: pre-wrap; }
.number { text-align: right; }
/* A phone has no room for columns, so each row becomes a paragraph of named values. */
@media screen and (max-width: 40rem) {
  table, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 0 .9rem; padding: .3rem 0;
       border-bottom: 1px solid #e4e4e4; }
  tr:first-child, td:empty { display: none; }
  td, td.long { min-width: 0; padding: 0; border: 0; text-align: left; white-space: pre-wrap; }
  td::before { content: attr(data-column) " "; color: #595959; }
}
@media print {
  body { padding: 0; }
  nav, figcaption { display: none; }
  .figures { display: block; margin: 0; }
  figure { break-inside: avoid; }
  figure.page { break-before: page; break-after: page; }
  figure.page img { max-height: 9.6in; }
}
"""


def figure_file(study: Study, picture: Picture) -> str:
    """The path of a figure's files in the report's folder, without the extension."""
    return f"figures/{study.name}/{picture.name}"


def _is_estimate(row: Row, column: str) -> bool:
    if column not in ESTIMATE_COLUMNS or (column == "win_rate" and row.has("mean")):
        return False
    return all(row.has(end) and NUMBER.fullmatch(row[end]) for end in ("ci_low", "ci_high"))


def _cell(row: Row, column: str, text: str, is_number: bool) -> str:
    if is_number and column in COUNT_COLUMNS and text.isdigit():
        text = f"{int(text):,}"
    elif is_number and text and column == "p_value":
        text = p_value_text(float(text))
    elif is_number and text and _is_estimate(row, column):
        text = f"{float(text):.{decimals_for(row.number('ci_low'), row.number('ci_high'))}f}"
    elif is_number and "." in text and len(text) > 8:
        text = f"{float(text):.6g}"
    elif len(text) > LONGEST_CELL_SHOWN:
        text = text[:LONGEST_CELL_SHOWN] + "…"
    look = ' class="number"' if is_number else ' class="long"' if len(text) > 20 else ""
    return f'<td{look} data-column="{escape(column)}">{escape(FORMULA_GUARD.sub("", text))}</td>'


def _table(study: Study, name: str, table: Table, is_main: bool) -> str:
    rows = table.rows if name in ALWAYS_OPEN else table.rows[:MOST_ROWS_SHOWN]
    # An option that has the same value in every row is given once, below the table.
    fixed = {column: rows[0][column] for column in table.columns[1:]
             if rows and column in study.options and table.is_whole
             and len({row[column] for row in table.rows}) == 1}
    # The puzzle sheet already shows this column.
    drawn = ["in_words"] if name == "puzzles" else []
    shown = [(at, column, all(NUMBER.fullmatch(row.cells[at] or "0") for row in rows))
             for at, column in enumerate(table.columns) if column not in {*fixed, *drawn}]
    head = "".join(f"<th{' class=number' * is_number}>{escape(column)}</th>"
                   for _, column, is_number in shown)
    body = "".join("<tr>" + "".join(_cell(row, column, row.cells[at], is_number)
                                    for at, column, is_number in shown) + "</tr>\n" for row in rows)

    size = ("" if table.is_whole else "over ") + counted(len(table.rows), "row")
    remarks = [f"The first {len(rows)} rows are shown."] if len(rows) < len(table.rows) else []
    if fixed:
        values = (f"{column} = {value}" for column, value in fixed.items() if value)
        remarks.append(f"In every row: {', '.join(values)}.")
    is_open = name in ALWAYS_OPEN and bool(rows) or is_main and len(rows) <= ROWS_SHOWN_UNFOLDED
    return (f"<details{' open' * is_open}><summary><b>{escape(name)}.csv</b>, {size}</summary>\n"
            f'<div class="scroll"><table>\n<tr>{head}</tr>\n{body}</table></div>\n'
            f'<p class="aside">{escape(" ".join(remarks))}</p></details>\n')


def _figure(study: Study, picture: Picture, svgs: dict[str, bytes], formats: list[str]) -> str:
    path = figure_file(study, picture)
    files = f"{path}.{' and .'.join(formats)}"
    is_wide = picture.width > USUAL_WIDTH
    look = ' class="wide page"' if picture.is_page else " class=wide" * is_wide
    return (f"<figure{look}><img alt=\"{escape(picture.title)}\" "
            f'src="data:image/svg+xml;base64,{b64encode(svgs[path]).decode()}">'
            f"<figcaption>{escape(files)}</figcaption></figure>\n")


def _section(number: int, section: Section, svgs: dict[str, bytes], formats: list[str]) -> str:
    study = section.study
    findings = "".join(f"<li>{escape(finding)}</li>\n" for finding in section.findings)
    figures = "".join(_figure(study, picture, svgs, formats) for picture in section.pictures)
    return "".join([
        f'<section id="study-{number}">\n',
        f"<h2>{escape(study.name)} <small>{escape(study.kind)}</small></h2>\n",
        f"<ul>\n{findings}</ul>\n" if findings else "",
        f'<div class="figures">\n{figures}</div>\n' if figures else "",
        *(f'<p class="aside">{escape(note)}</p>\n' for note in section.notes),
        *(_table(study, name, table, index == 0)
          for index, (name, table) in enumerate(study.tables.items())),
        "</section>\n"])


def _repeat(run_record: str) -> str:
    return f"""<section id="repeat">
<h2>Repeat this run</h2>
<p>Run <code>playout run run.toml</code> in the results folder, or save the text below under that
name. The same version and input files give the same tables on any number of threads, apart from
timings and from bots that don't repeat themselves.</p>
<pre>{escape(run_record)}</pre>
</section>
"""


def page(title: str, sections: Sequence[Section], svgs: dict[str, bytes], run_record: str | None,
         formats: list[str]) -> str:
    """`svgs` has each picture's SVG file, by its `figure_file`."""
    links = [f'<a href="#study-{number}">{escape(section.study.name)}</a>'
             for number, section in enumerate(sections, 1)]
    links += ['<a href="#repeat">Repeat this run</a>'] if run_record else []
    studies = "".join(_section(number, section, svgs, formats)
                      for number, section in enumerate(sections, 1))
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{escape(title)}: a playout report</title>
<style>{STYLE}</style>
</head>
<body>
<h1>{escape(title)}</h1>
<nav>{" · ".join(links)}</nav>
{studies}{_repeat(run_record) if run_record else ""}</body>
</html>
"""

"""playout report, and the report that `run` draws."""

import base64
import shutil
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

REPORTING = {"PLAYOUT_NO_REPORT": ""}
HOSTILE = "<img src=x onerror=alert(1)> & $\\frac$"
ENTRY = "def human_turn(pgs):\n    return pgs['playable_cards'][0]\n"
ONE_HAND = '[[study]]\nkind = "science.score"\ntablets = 2\ngears = 1\njokers = 1\n'
OTHER_KINDS = """
[[study]]
name = "<b>$grid$ & more"
kind = "sevens.simulate"
strategy = ["random", "lanes"]
players = [2, 5]
games = [3, 2000]
by = "sevens"

[[study]]
kind = "sevens.tune"
strategy = "search"
vary = "samples=1..2"
games = 20
generations = 1

[[study]]
kind = "sevens.contest"
entries = ["entries", "lanes"]
games = 200

[[study]]
kind = "sevens.review"
strategy = "first"
games = 2
mistakes = 2

[[study]]
kind = "sevens.tournament"
strategy = ["random", "lanes"]
games = 400

[[study]]
kind = "sevens.profile"
games = 100
skill_games = 0

[[study]]
kind = "sevens.train"
games = 3000
rounds = 3

[[study]]
kind = "sevens.exact"
game = 0
players = 2
strategy = "first"
opponents = "lanes"

[[study]]
kind = "sevens.advise"
hand = "2C 7C 9C KC 3D 7D JD AH 5H QH 4S 7S 8S"
samples = 200

[[study]]
kind = "dimension.solve"
constraints = "G|G,B|K"

[[study]]
kind = "dimension.cards"

[[study]]
kind = "permutations.benchmark"
multiset = ["AABBC", "ABCD"]
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def figures_in(folder):
    return {str(path.relative_to(f"{folder}/figures").with_suffix(""))
            for path in Path(folder).glob("figures/*/*.png")}


@pytest.fixture
def one_hand(playout):
    """A finished run whose report has no figure, and so is quick."""
    Path("hand.toml").write_text(ONE_HAND)
    playout("run", "hand.toml", "--out", "out")


@pytest.mark.slow
def test_draws_each_kind_of_study_and_keeps_users_text_as_text(playout):
    """test_readme.py covers the kinds of study that are in the quickstart."""
    Path("entries").mkdir()
    for name in (HOSTILE, "=x", "_quiet"):
        Path("entries", f"{name}.py").write_text(ENTRY)
    Path("entries/broken.py").write_text("def human_turn(pgs):\n    raise Exception('<script>')\n")
    Path("all.toml").write_text(OTHER_KINDS)
    done = playout("run", "all.toml", "--out", "out", env=REPORTING)
    assert "The report is out/report.html" in done.stdout, done.stderr

    grid = "<b>$grid$ & more"
    assert figures_in("out") == {
        f"{grid}/strategies", f"{grid}/convergence", f"{grid}/seats", "contest/leaderboard",
        "contest/pairs", "review/mistakes",
        "tournament/ratings", "tournament/fields", "train/learning", "exact/hands", "advise/advice",
        "solve/stacks", "benchmark/timings", f"{grid}/groups", f"{grid}/pairs",
        f"{grid}/curve-players", f"{grid}/curve-games", "tune/strategies", "tune/tuning",
        "profile/lengths", "profile/seats"}
    svgs = set()
    for name in figures_in("out"):
        assert Path(f"out/figures/{name}.png").read_bytes().startswith(b"\x89PNG")
        svgs.add(svg := Path(f"out/figures/{name}.svg").read_bytes())
        assert ElementTree.fromstring(svg).tag.endswith("svg")

    page = Page("out/report.html")
    prefix = "data:image/svg+xml;base64,"
    assert {base64.b64decode(source.removeprefix(prefix)) for source in page.values("src")} == svgs
    assert all(link.startswith("#") for link in page.values("href"))
    assert not page.values("onerror") and "script" not in dict(page.tags)
    assert {HOSTILE, "=x", grid, Path("out/run.toml").read_text()} <= set(page.texts)

    winner = playout.table("out/contest/leaderboard.csv")[0]
    claim = f"lanes wins, with {100 * float(winner['win_rate']):.0f}%"
    assert any(text.startswith(claim) and "1 entry failed" in text for text in page.texts)


@pytest.mark.slow
def test_a_report_is_playouts_to_replace_and_never_outlives_its_tables(playout):
    Path("one.toml").write_text('[[study]]\nkind = "dimension.solve"\nconstraints = "W"\n')
    # No file in the working folder may stand in for a module.
    Path("csv.py").write_text("raise SystemExit(3)\n")
    playout("run", "one.toml", "--out", "out", env=REPORTING)
    first = Path("out/report.html").read_bytes()
    Path("out/figures/mine.png").write_text("mine")
    assert playout("report", "out").stdout == "out/report.html\n"
    assert Path("out/report.html").read_bytes() == first

    playout("run", "one.toml", "--out", "out", "--resume", "--no-report", env=REPORTING)
    assert not Path("out/report.html").exists()
    assert [path.name for path in Path("out/figures").iterdir()] == ["mine.png"]


@pytest.mark.slow
def test_somebody_elses_file_is_kept_and_the_report_can_go_elsewhere(playout, one_hand):
    Path("out/report.html").write_text("mine")
    assert "in the way" in playout.refusal("report", "out")
    assert Path("out/report.html").read_text() == "mine"
    playout("report", "out", "--out", "elsewhere")
    assert "The hand scores 13." in Page("elsewhere/report.html").texts


@pytest.mark.slow
def test_damaged_and_unfinished_results(playout, one_hand):
    table = Path("out/score/scores.csv")
    table.write_text(table.read_text().replace(",13,", ",lots,"))
    assert "scores.csv:2: score is 'lots'" in playout.refusal("report", "out")

    table.unlink()
    playout("report", "out")
    assert any("no finished table" in text for text in Page("out/report.html").texts)

    record = Path("out/run.toml")
    record.write_text(record.read_text().replace('name = "score"', 'name = "../score"'))
    assert "can't name a study" in playout.refusal("report", "out")


def test_refuses_what_is_no_results_folder(playout):
    Path("empty").mkdir()
    assert "has no run.toml" in playout.refusal("report", "empty")
    assert "is not a folder" in playout.refusal("report", "missing")
    assert "needs a results folder" in playout.refusal("report")
    assert [path.name for path in Path().rglob("*")] == ["empty"]


@pytest.fixture
def bare_python(tmp_path):
    """An interpreter that sees no installed package."""
    (tmp_path / "bin").mkdir()
    script = tmp_path / "bin" / "python3"
    script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I -S "$@"\n')
    script.chmod(0o755)
    return script


def test_without_matplotlib_a_run_succeeds_and_one_line_says_why(playout, bare_python):
    Path("hand.toml").write_text(ONE_HAND)
    env = {**REPORTING, "PLAYOUT_PYTHON": str(bare_python)}
    done = playout("run", "hand.toml", "--out", "out", "--quiet", env=env)
    assert done.stderr.count("\n") == 1 and "python3-matplotlib" in done.stderr
    assert playout.table("out/score/scores.csv")[0]["score"] == "13"
    assert not Path("out/report.html").exists()
    assert "python3-matplotlib" in playout("report", "out", env=env, status=1).stderr


@pytest.mark.slow
def test_passes_over_a_python_that_lacks_matplotlib(playout, one_hand, bare_python):
    path = f"{bare_python.parent}:{Path(sys.executable).parent}"
    assert shutil.which("python3", path=path) == str(bare_python)
    playout("report", "out", env={"PATH": path, "PLAYOUT_PYTHON": ""})
    assert Path("out/report.html").exists()


def test_an_old_matplotlib_is_named_as_the_cause(playout, one_hand):
    Path("old").mkdir()
    Path("old/matplotlib.py").write_text('__version__ = "3.3.4"\n')
    done = playout("report", "out", env={"PYTHONPATH": str(Path("old").resolve())}, status=1)
    assert "matplotlib 3.4 or later" in done.stderr


@pytest.mark.slow
def test_a_public_report_holds_no_seed_and_no_path(playout, tmp_path):
    Path("the class").mkdir()
    Path("the class/ann.py").write_text(ENTRY)
    Path("the class/bob.py").write_text("open('/no/secret-folder/bob.py.missing')\n" + ENTRY)
    Path("the class/cy.zip").touch()
    seeds = ["8812736450912", "7712736450912"]
    Path("c.toml").write_text(f"""
        [[study]]
        kind = "sevens.contest"
        entries = ["the class", "lanes", "exec:{tmp_path}/no-such-bot"]
        opponents = "the class/ann.py"
        seed = [{", ".join(seeds)}]
        games = 20
        log_games = true""")
    playout("run", "c.toml", "--out", f"run{seeds[0]}")
    playout("report", f"run{seeds[0]}", "--public", "--out", "public")
    files = [path for path in Path("public").rglob("*") if path.is_file()]
    assert len(files) > 2
    for secret in [*seeds, "secret-folder", *tmp_path.parts[-2:]]:
        assert not [file for file in files if secret.encode() in file.read_bytes()], secret
    page = Page("public/report.html")
    assert "games.csv" not in page.texts and "bob.py.missing" in "".join(page.texts)
    assert page.texts.index("leaderboard.csv") < page.texts.index("the class/cy.zip")
    assert ["open" in attributes for tag, attributes in page.tags if tag == "details"][:3] == [
        True, True, False]

"""Files that earlier releases wrote still open. Those in tests/data/format-* never change."""

import re
import shutil
from pathlib import Path

import pytest
from background import every_file, recalled
from conftest import ROOT

FORMAT_1 = ROOT / "tests/data/format-1"
STUDIES = FORMAT_1 / "studies"

# The games, deals, samples or hands in each case's half-done checkpoint. Where a study has no
# numbered work, the checkpoint holds the fingerprint alone.
SAVED = {
    "advise": 10_240,
    "advise-table": 10_240,
    "benchmark": 0,
    "cards": 0,
    "contest": 16_000,
    "contest-entries": 356,
    "exact": 10,
    "exact-clairvoyant": 1,
    "exact-policy": 10,
    "exact-three-hands": 1,
    "replay": 0,
    "replay-seats": 0,
    "replay-three-hands": 0,
    "score": 0,
    "score-input": 0,
    "simulate": 40_000,
    "simulate-deal": 500,
    "simulate-entry": 80,
    "simulate-grid": 262,
    "simulate-log-games": 40,
    "simulate-policy": 500,
    "simulate-precision": 2000,
    "simulate-search": 24,
    "simulate-three-hands": 500,
    "solve": 0,
    "solve-input": 0,
    "strategies": 0,
    "sweep": 640,
    "sweep-list": 2005,
    "sweep-list-limit": 20,
    "table": 50,
    "tournament": 1600,
    "tournament-fields": 2584,
    "train": 700,
    "train-from-policy": 150,
}
NEWER_STUDIES = {("dimension", "puzzles"), ("sevens", "review"), ("sevens", "tune"),
                 ("sevens", "profile"), ("game", "profile"),
                 ("sevens", "play"), ("game", "play"),
                 *(("game", verb) for verb in "new simulate tournament tune replay check".split())}


def is_pinned(case, column, stored):
    """Every stored cell is, but for times and the option columns that release 0.1.0 got wrong."""
    is_time = case == "benchmark" and column in ("seconds", "ns_each", "speedup")
    # These show the option's default, which the typed deal or the seats had replaced.
    is_unused = (case, column) in [("replay-three-hands", "players"), ("replay-seats", "opponents")]
    # These show a strategy's absolute path, where its short label belongs.
    is_path = column in ("opponents", "strategy", "start") and "/proc/self/cwd/" in stored
    return not (is_time or is_unused or is_path)


def assert_stored_results(playout, case, folder):
    """Columns are matched by name, since a later release may add some."""
    finished = STUDIES / case / "finished"
    for name in playout.tables(finished):
        stored, found = playout.table(finished / name), playout.table(Path(folder, name))
        assert set(header(finished / name)) <= set(header(Path(folder, name))), name
        assert len(found) == len(stored), name
        for number, (old, new) in enumerate(zip(stored, found), 1):
            pinned = {column: cell for column, cell in old.items() if is_pinned(case, column, cell)}
            assert {column: new[column] for column in pinned} == pinned, f"{name}, row {number}"
    for policy in finished.rglob("*.policy"):
        assert Path(folder, policy.relative_to(finished)).read_bytes() == policy.read_bytes()


# Where pips are the objective, format 2's release got these columns wrong.
CORRECTED = {
    # They allowed for rare differences of only one pip.
    "simulate/pairs.csv": {"ci_low", "ci_high", "p_value"},
    "tune/pairs.csv": {"ci_low", "ci_high", "p_value"},
    "contest/pairs.csv": {"ci_low", "ci_high", "p_value"},
    # These counted a chain's deals, or the seats of one game, as independent.
    "advise/advice.csv": {"std_error", "ci_low", "ci_high", "loss_low", "loss_high"},
    "tournament/ratings.csv": {"mean_low", "mean_high"},
    # Only in a group whose every game left no pips, whose interval had no width.
    "simulate/groups.csv": {"ci_high"},
}


def is_corrected(name, row, column):
    return row["objective"] == "pips" and column in CORRECTED[name] and (
        name != "simulate/groups.csv" or row["mean"] == "0")


def pinned_tables(playout, folder):
    """Each table's bytes; or, if some of its cells were corrected, all its other cells."""
    tables = playout.tables(folder)
    for name in CORRECTED:
        tables[name] = [[(column, cell) for column, cell in row.items()
                         if not is_corrected(name, row, column)]
                        for row in playout.table(Path(folder, name))]
    return tables


def header(table):
    return table.read_text(encoding="utf-8").partition("\n")[0].split(",")


def slow(config):
    """Under the sanitizers, one config for each test is enough."""
    return pytest.param(config, marks=pytest.mark.slow)


@pytest.fixture(params=sorted(folder.name for folder in STUDIES.iterdir()))
def case(playout, request):
    """The name of a stored case, whose files are now in the working folder."""
    shutil.copytree(STUDIES / request.param, ".", dirs_exist_ok=True)
    return request.param


@pytest.fixture
def two_studies(playout):
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("studies"))


def test_every_released_study_has_a_case(playout):
    listed = re.findall(r"^  ([a-z]+) \[?([a-z]+)\]?  ", playout("--help").stdout, re.MULTILINE)
    configs = "".join(config.read_text() for config in STUDIES.glob("*/study.toml"))
    stored = re.findall(r'^kind = "(\w+)\.(\w+)"', configs, re.MULTILINE)
    assert set(listed) - NEWER_STUDIES == set(stored)
    assert {folder.name for folder in STUDIES.iterdir()} == set(SAVED)


@pytest.mark.parametrize("config", [slow("study.toml"), "finished/run.toml"])
def test_a_stored_config_gives_the_stored_results(playout, case, config):
    playout("run", config, "--out", "out")
    assert_stored_results(playout, case, "out")


@pytest.mark.parametrize("config", ["study.toml", slow("half-done/run.toml")])
def test_a_half_done_run_ends_with_the_stored_results(playout, case, config):
    resumed = playout("run", config, "--out", "half-done", "--resume")
    assert "afresh" not in resumed.stderr
    assert recalled(resumed.stderr) == SAVED[case]
    assert_stored_results(playout, case, "half-done")


def test_a_config_and_the_record_of_its_run_give_the_same_tables(playout, two_studies):
    playout("run", "study.toml", "--out", "from-config")
    playout("run", "run/run.toml", "--out", "from-record")
    assert playout.tables("from-config") == playout.tables("from-record")
    assert playout.table("from-config/hand/scores.csv")[0]["score"] == "26"


def test_a_checkpoint_resumes(playout, two_studies):
    longer = ["run", "study.toml", "--set", "games=3000"]
    resumed = playout(*longer, "--out", "run", "--resume")
    assert "hand: finished earlier" in resumed.stderr
    assert recalled(resumed.stderr) == 2 * 2 * 150
    playout(*longer, "--out", "unbroken")
    for table in ["convergence", "games"]:
        name = f"logged/{table}.csv"
        assert Path("run", name).read_bytes() == Path("unbroken", name).read_bytes()
    # That format counted no pips.
    assert playout.table("run/logged/summary.csv") == [
        {**row, "mean_pips_left": ""} for row in playout.table("unbroken/logged/summary.csv")]


def test_a_checkpoint_of_format_2_resumes_with_the_games_in_its_head(playout):
    shutil.copytree(ROOT / "tests/data/format-2/run", "run")
    words = ["sevens", "simulate", "--strategy", "lanes,first", "--games", 1000]
    assert recalled(playout(*words, "--out", "run", "--resume").stderr) == 2 * 137
    playout(*words, "--out", "unbroken")
    assert playout.tables("run") == playout.tables("unbroken")


def test_every_tally_of_format_2_is_converted_once_and_can_be_extended(playout):
    shutil.copytree(ROOT / "tests/data/format-2/studies", ".", dirs_exist_ok=True)
    stored = pinned_tables(playout, "finished")
    resume = ["run", "study.toml", "--out", "finished", "--resume"]
    journals = set()
    for _ in range(2):
        for table in stored:
            Path("finished", table).unlink()
        said = playout(*resume).stderr
        assert recalled(said) == 222 + 238 + 984 + 66 + 4 + 2048 + 92 + 20
        assert not re.search(r"\d \w+ in \d", said), "some work was done again"
        assert pinned_tables(playout, "finished") == stored
        journals.add(Path("finished/.checkpoint/journal").read_bytes().count(b"win/seat"))
    assert len(journals) == 1 and b"format 3" in Path("finished/.checkpoint/head").read_bytes()

    longer = [f"--set={key}" for key in ["simulate.games=70", "tournament.games=99",
                                         "field_games=30", "samples=2048", "contest.games=40"]]
    playout(*resume, *longer)
    playout("run", "study.toml", "--out", "unbroken", *longer)
    assert playout.tables("finished") == playout.tables("unbroken")


def test_a_refused_checkpoint_of_an_older_format_is_not_converted(playout):
    shutil.copytree(ROOT / "tests/data/format-2/studies", ".", dirs_exist_ok=True)
    before = every_file("finished")
    resume = ["run", "study.toml", "--out", "finished", "--resume"]
    assert "seed" in playout.refusal(*resume, "--set", "seed=8")
    playout(*resume, "--dry-run")
    assert every_file("finished") == before


def test_a_policy_plays(playout, two_studies):
    (policy,) = Path().glob("*.policy")
    (row,) = playout.rows("sevens", "simulate", "--strategy", policy, "--games", 20_000)
    assert float(row["ci_low"]) > 0.4

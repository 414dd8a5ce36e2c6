"""Parameters, labels, --vary, and the study that tunes them."""

import tomllib
from pathlib import Path

import pytest
from background import recalled
from conftest import ROOT
from entries import write

pytestmark = pytest.mark.usefixtures("strategies")

SIMULATE = ["sevens", "simulate", "--games", 200]
PATIENT = ROOT / "configs/strategies/patient.py"
# Quick to make, unlike a Python ranking.
BLOCKER = ROOT / "configs/strategies/blocker.cpp"
TUNE = ["sevens", "tune", "--strategy", f"{BLOCKER}:own=-3", "--vary", "own=-4..4",
        "--games", 60_000, "--generations", 4]


@pytest.mark.parametrize(
    "form", ["farthest_rank.py", "farthest.cpp", "farthest_batch.py", "farthest_entry.py"])
def test_a_parameter_reaches_each_form_and_is_recorded(playout, form):
    playout(*SIMULATE, "--strategy", f"{form},first,farthest", "--vary", "reach=0,2.5",
            "--out", "o")
    rows = playout.table("o/simulate/summary.csv")
    assert [(row["strategy"], row["param_reach"]) for row in rows] == [
        (f"{form}:reach=0", "0"), (f"{form}:reach=2.5", "2.5"), ("first", ""), ("farthest", "")]
    assert [row["wins"] for row in rows[:2]] == [row["wins"] for row in rows[2:]]
    assert tomllib.loads(Path("o/run.toml").read_text())["study"][0]["vary"] == ["reach=0,2.5"]
    playout("run", "o/run.toml", "--out", "again")
    assert playout.tables("again") == playout.tables("o")

    for words in (["--strategy", f"{form}:raech=1"], ["--strategy", form, "--vary", "raech=1,2"]):
        assert 'no parameter "raech"; it has reach=1' in playout.refusal(*SIMULATE, *words)
    assert "reach" in playout.refusal(*SIMULATE, "--strategy", f"{form}:reach=far")


def test_a_default_is_shown_beside_given_values_and_a_label_replaces_the_name(playout):
    rows = playout.rows(*SIMULATE, "--opponents", "lanes:as=them", "--strategy",
                        "farthest_rank.py,farthest_rank.py:reach=-1:as=near,first:as=plain")
    assert [(row["strategy"], row["param_reach"], row["opponents"]) for row in rows] == [
        ("farthest_rank.py", "1", "them"), ("near", "-1", "them"), ("plain", "", "them")]
    assert "listed twice" in playout.refusal(*SIMULATE, "--strategy", "lanes:as=a,first:as=a")


def test_every_spelling_of_vary_gives_the_same_combinations(playout):
    flags = playout.rows(*SIMULATE, "--strategy", PATIENT, "--vary", "need=1,2", "--vary",
                         "free=-1,0.5")
    assert [(row["param_need"], row["param_free"]) for row in flags] == [
        ("1", "-1"), ("1", "0.5"), ("2", "-1"), ("2", "0.5")]
    assert playout.rows(*SIMULATE, "--strategy", PATIENT, "--vary", "need=1,2,free=-1,0.5") == flags
    study = f'[[study]]\nkind = "sevens.simulate"\ngames = 200\nstrategy = "{PATIENT}"\n'
    table = "{need = [1, 2], free = [-1, 0.5]}"
    for text in (f"vary = {table}", "[study.vary]\nneed = [1, 2]\nfree = [-1, 0.5]"):
        assert playout.rows("run", write("a.toml", study + text)) == flags
    assert playout.rows("run", write("a.toml", study), "--set", f"vary={table}") == flags


def test_a_built_in_option_is_varied_in_a_tournament(playout):
    rows = playout.rows("sevens", "tournament", "--strategy", "search", "--vary", "samples=1,64",
                        "--games", 2, "--field-games", 0)
    assert {(row["strategy"], row["param_samples"]) for row in rows} == {
        ("search:samples=1", "1"), ("search:samples=64", "64")}


@pytest.mark.parametrize("words, cause", [
    ([*SIMULATE, "--vary", "reach"], "is not a parameter and its values"),
    ([*SIMULATE, "--vary", "reach=0..2"], "only `sevens tune` searches"),
    ([*SIMULATE, "--vary", "reach=1,1"], 'lists "1" twice'),
    ([*SIMULATE, "--vary", "reach=1", "--vary", "reach=2"], "is given twice"),
    ([*SIMULATE, "--vary", "reach=" + ",".join(map(str, range(257)))], "more than 256"),
    ([*SIMULATE, "--vary", "reach=1", "--strategy", "farthest_rank.py:reach=2"], "already sets"),
    (["sevens", "tune", "--vary", "reach=2..1"], "from a lower number to a higher one"),
    (["sevens", "tune", "--vary", "reach=0..1:log"], "must start above 0"),
    (["sevens", "tune", "--vary", "reach=1..2:lin"], "or rate=0.001..1:log"),
    (["sevens", "tune", "--vary", "reach=0,1,2"], "gives no range"),
    (["sevens", "tune", "--vary", "reach=0..1", "--games", 100], "too few for 25 generations"),
    (["sevens", "tune", "--vary", "other=0..1"], "it has reach=1"),
    (["sevens", "tune"], "--vary is required"),
])
def test_a_bad_vary_is_refused(playout, words, cause):
    assert cause in playout.refusal(*words, "--strategy", "farthest_rank.py")


@pytest.mark.slow
def test_tuning_finds_the_best_of_a_family_from_its_worst(playout):
    playout("sevens", "tune", "--strategy", f"{PATIENT}:need=-1:free=1", "--games", "4e6",
            "--vary", "need=-2..2,free=-2..2", "--generations", 8, "--out", "o")
    best = {row["parameter"]: float(row["value"]) for row in playout.table("o/tune/best.csv")}
    assert best["need"] > 0 > best["free"]
    start, tuned = playout.table("o/tune/summary.csv")
    assert float(start["win_rate"]) < 0.2 and float(tuned["win_rate"]) > 0.521


def test_the_tuned_strategy_is_judged_on_the_deals_that_simulate_plays(playout):
    playout(*TUNE, "--out", "o")
    (best,) = playout.table("o/tune/best.csv")
    summary = playout.table("o/tune/summary.csv")
    plain = playout.rows("sevens", "simulate", "--games", 3000, "--strategy", BLOCKER,
                         "--vary", f"own=-3,{best['value']}")
    assert [row["wins"] for row in summary] == [row["wins"] for row in plain]
    (pair,) = playout.table("o/tune/pairs.csv")
    assert pair["baseline"] == "blocker.cpp:own=-3" and float(pair["ci_low"]) > 0

    curve = playout.table("o/tune/curve.csv")
    assert 17 * sum(int(row["games"]) for row in curve) + 2 * 3000 <= 60_000
    same_deals = playout.rows("sevens", "simulate", "--games", curve[0]["games"], "--strategy",
                              f"{BLOCKER}:own=-3")
    assert same_deals[0]["wins"] != curve[0]["wins"]


def test_tuning_repeats_on_any_threads_and_resumes(playout):
    playout(*TUNE, "--threads", 1, "--out", "one")
    playout(*TUNE, "--threads", 3, "--out", "three")
    assert playout.tables("one") == playout.tables("three")
    Path("three/tune/best.csv").unlink()
    assert recalled(playout(*TUNE, "--out", "three", "--resume").stderr) > 59_000
    assert playout.tables("one") == playout.tables("three")


def test_against_self_the_tuned_strategy_is_judged_against_its_start(playout):
    playout(*TUNE, "--opponents", "self", "--out", "o")
    start, tuned = playout.table("o/tune/summary.csv")
    (plain,) = playout.rows("sevens", "simulate", "--games", 3000, "--opponents",
                            f"{BLOCKER}:own=-3", "--strategy",
                            f"{BLOCKER}:own={tuned['param_own']}")
    assert tuned["wins"] == plain["wins"]
    assert float(start["ci_low"]) - 0.02 < 0.25 < float(tuned["ci_low"])


def test_a_whole_parameter_stays_whole(playout):
    write("whole.py", """
        def score_cards(positions, at: int = 1):
            assert type(at) is int
            return positions.playable * -abs(positions.values - at)
        """)
    (best,) = playout.rows("sevens", "tune", "--strategy", "whole.py", "--vary", "at=0.5..13.5",
                           "--games", 800, "--generations", 2)
    assert 1 <= int(best["value"]) <= 13


@pytest.mark.parametrize("objective", ["wins", "pips"])
def test_a_start_that_is_shown_to_be_better_is_kept(playout, objective):
    write("keep.toml", f"""
        objective = "{objective}"

        [[study]]
        kind = "sevens.tune"
        strategy = "peak.cpp"
        vary = "rate=1..2"
        games = 100_000
        generations = 2

        [[study]]
        kind = "sevens.simulate"
        strategy = "study:tune"
        games = 5000
        """)
    said = playout("run", "keep.toml", "--out", "o").stdout
    assert "the start is kept" in said and "peak.cpp:rate=0.003\n" in said
    assert "end of its range" not in said
    (best,) = playout.table("o/tune/best.csv")
    assert best["value"] == best["start"] == "0.003"
    start, tuned = playout.table("o/tune/summary.csv")
    (later,) = playout.table("o/simulate/summary.csv")
    assert later["wins"] == start["wins"] != tuned["wins"]


def test_a_narrow_range_is_printed_in_full(playout):
    said = playout("sevens", "tune", "--strategy", "farthest.cpp:reach=0.9995", "--vary",
                   "reach=0.9991..0.9999", "--games", 800, "--generations", 2, "--out", "o").stdout
    (best,) = playout.table("o/tune/best.csv")
    assert 0.9991 <= float(best["value"]) <= 0.9999
    assert ["reach", best["value"], "0.9995", "0.9991", "0.9999"] in map(str.split,
                                                                         said.splitlines())


def test_a_log_range_finds_a_small_value_among_large_ones(playout):
    playout("sevens", "tune", "--strategy", "peak.cpp:rate=1:slack=10", "--vary",
            "rate=1e-6..1000:log", "--games", 400_000, "--generations", 8, "--out", "o")
    (best,) = playout.table("o/tune/best.csv")
    assert 0.0003 <= float(best["value"]) <= 0.03 and len(best["value"]) <= 9
    playout("run", "o/run.toml", "--out", "again")
    assert playout.tables("again") == playout.tables("o")


@pytest.mark.parametrize("function", [
    "def rank(card, held, depth=2): return len(held[:depth])",
    "def score_cards(positions, depth=2): return positions.playable * positions.values[depth]",
    "def human_turn(pgs, depth=2): return [pgs['playable_cards'][0] for _ in range(depth)][0]",
], ids=["ranking", "scorer", "entry"])
def test_a_function_that_fails_on_a_float_is_told_to_annotate_it(playout, function):
    write("deep.py", function)
    said = playout("sevens", "tune", "--strategy", "deep.py", "--vary", "depth=1..4",
                   "--games", 800, "--generations", 2, status=1).stderr
    assert "annotate it: depth: int = 2" in said


CHAIN = f"""
players = [3, 4]

[[study]]
kind = "sevens.train"
opponents = "self"
games = 2000
rounds = 2

[[study]]
kind = "sevens.tune"
strategy = "{BLOCKER}"
vary = {{own = [0, 9]}}
opponents = "study:train"
games = 4000
generations = 2

[[study]]
kind = "sevens.simulate"
strategy = ["study:train", "study:tune:as=tuned"]
games = 1000
"""


def test_a_later_study_plays_what_earlier_ones_found_at_the_same_grid_point(playout):
    playout("run", write("chain.toml", CHAIN), "--dry-run")
    playout("run", "chain.toml", "--out", "o")
    rows = playout.table("o/simulate/summary.csv")
    assert [row["strategy"] for row in rows] == ["study:train", "tuned"] * 2
    plain = []
    for point, best in enumerate(playout.table("o/tune/best.csv"), 1):
        plain += playout.rows(
            "sevens", "simulate", "--games", 1000, "--players", best["players"], "--strategy",
            f"o/train/trained-{point}.policy,{BLOCKER}:own={best['value']}")
    assert [(row["wins"], row["param_own"]) for row in rows] == [
        (row["wins"], row["param_own"]) for row in plain]

    longer = ["run", "o/run.toml", "--set", "simulate.games=2000"]
    playout(*longer, "--out", "unbroken")
    assert "tune: finished earlier" in playout(*longer, "--out", "o", "--resume").stderr
    assert playout.tables("o") == playout.tables("unbroken")


@pytest.mark.parametrize("change, cause", [
    ("simulate.strategy=study:trian", 'did you mean "train"'),
    ("train.opponents=study:tune", "put one before this study"),
    ("simulate.players=5", "has a grid over players"),
    ("simulate.strategy=study:tune:onw=1", 'no parameter "onw"'),
])
def test_a_study_that_is_not_there_is_refused_before_any_work(playout, change, cause):
    write("chain.toml", CHAIN)
    assert cause in playout.refusal("run", "chain.toml", "--set", change, "--out", "o")
    assert not Path("o").exists()

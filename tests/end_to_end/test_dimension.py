"""The Dimension commands, and the permutation benchmark."""

import itertools
import os
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

EXAMPLE = "G|G,B|K,O|W,WxK,BxB,GxK"
SMALL_DECK = "W,WW,KK,KW,B>W,W|W,WxW,KxB,*/W,W/*,B/*"


def sweep(playout, *words):
    """A reader for the tables of a sweep."""
    playout("dimension", "sweep", *words, "--out", "out", "--force")
    return lambda name: playout.table(f"out/sweep/{name}.csv")


def listed(playout, *words):
    return playout.rows("dimension", "sweep", "--list", *words)


@pytest.mark.parametrize(
    "words, line",
    [
        ([f"--constraints={EXAMPLE}"], "OKBGGWBKBOK score=11 flag=true"),
        (EXAMPLE.split(","), "OKBGGWBKBOK score=11 flag=true"),
        (["solve", "G|G", "--rules", "classic", "GxG"], "KKKWWWBBBOO score=11 flag=false"),
        (["solve", "--constraint", "g|g, g × g"], "KKKWWWBBBOO score=11 flag=false"),
        (["-c", "G-touch-G,GxG"], "KKKWWWBBBOO score=11 flag=false"),
        (["--constraints="], "KKKWWWBBBGO score=11 flag=true"),
        (["-c=W", "-b=WK"], "score=2 flag=false"),
        (["-c", ""], "KKKWWWBBBGO score=11 flag=true"),
        (["-c", EXAMPLE, "-b", "okbggwbkbok"], "score=11 flag=true"),
        (["-c", "W", "--board="], "score=0 flag=false"),
        (["-c", "W", "--board=", "--rules", "Published"], "score=-2 flag=false"),
        (["-c", "W>K", "--any-card"], "KKWWWBBBGGO score=11 flag=true"),
    ],
)
def test_one_line_is_all_that_is_printed(playout, words, line):
    done = playout("dimension", *words)
    assert done.stdout == line + "\n"


@pytest.mark.parametrize(
    "words, cause",
    [
        ([], "--constraints is required"),
        (["swep"], 'unknown dimension command "swep"; did you mean "sweep"?'),
        (["W", "WQ"], '"WQ" is not a card'),
        (["-c", "W>K"], '"W>K" is not in the deck'),
        (["-c", "W,w"], "repeats the card W"),
        (["-c", "W", "-b", "WWWW"], "fourth white"),
        (["-c", "W", "-b", ".......K"], "no support"),
        (["-c", "W", "-b", "KKKWWWBBBGGOO"], "too long"),
        (["-c", "W", "--svg", "missing/stack.svg"], "not a folder"),
        (["sweep", "--cards", "9"], "--cards"),
        (["sweep", "--deck", "below"], "too few"),
        (["sweep", "--without", "bellow"], 'did you mean "below"'),
        (["sweep", "--deck", "sum"], "sum-count"),
        (["sweep", "--deck", "WQ"], "cards look like"),
        (["sweep", "--with", "W", "--without", "count1"], "also left out"),
        (["sweep", "--cards", "1", "--with", "W,B"], "raise --cards"),
        (["sweep", "--limit", "5"], "only with --list"),
        (["sweep", "--list", "--min-score", "9", "--max-score", "8"], "no deal could match"),
    ],
)
def test_bad_input_is_named(playout, words, cause):
    assert cause in playout.refusal("dimension", *words)


def test_the_boxed_rules_are_mentioned_only_when_they_matter_and_none_were_named(playout):
    words = ["dimension", "-c", "*/W", "-b", "W"]
    assert "score=1 flag=false (--rules published)" in playout(*words).stderr
    assert playout(*words, "--rules", "classic").stderr == ""
    assert playout("dimension", "-c", EXAMPLE).stderr == ""


def test_a_stack_that_scores_less_in_the_boxed_game_comes_with_one_that_does_not(playout):
    words = ["dimension", "-c", "G,K|K,KxW,WxG,GxG,*/O"]

    def boxed(*more):
        return playout(*words, "--rules", "published", *more).stdout.strip()

    done = playout(*words)
    assert done.stdout == playout(*words, "--rules", "classic").stdout
    stack = done.stdout.split()[0]
    assert boxed("-b", stack) == "score=9 flag=false"
    assert boxed("-b", boxed().split()[0]) == "score=11 flag=true"
    assert f"{stack} only score=9 flag=false, and their best stack is {boxed()}" in done.stderr
    assert boxed() in playout(*words, "--all").stderr
    Path("deals.txt").write_text(f"{words[2]}\n" * 2)
    assert playout("dimension", "--input", "deals.txt").stderr.count("score less") == 1


def test_an_explanation_names_misses_conflicts_and_the_gap(playout):
    words = ["-c", "W,WW,B>W,WxW,W/*", "-b", "WWWKKKB", "--explain", "--svg", "stack.svg"]
    text = playout("dimension", *words).stdout
    assert "missed  WxW  no white touches another white" in text
    assert "can't be met together:\n  W,WW,B>W\n" in text
    assert "4 points short of the best: KKKWBWBWBGG score=7" in text
    assert "\x1b" not in text
    labels = [each.text for each in ElementTree.parse("stack.svg").iterfind("{*}text")]
    assert "".join(label for label in labels if label and len(label) == 1) == "WWWKKKB"


def test_a_drawing_replaces_no_pipe_or_link(playout):
    os.mkfifo("pipe")
    assert "ordinary file" in playout.refusal("dimension", "-c", "W", "--svg", "pipe")
    assert Path("pipe").is_fifo()
    Path("old.svg").touch()
    Path("link.svg").symlink_to("old.svg")
    playout("dimension", "-c", "W", "--svg", "link.svg")
    assert Path("link.svg").is_symlink() and Path("old.svg").read_text().startswith("<svg")


def test_each_point_of_a_grid_has_its_own_drawing(playout):
    Path("study.toml").write_text(
        '[[study]]\nkind = "dimension.solve"\nconstraints = "*/W"\nsvg = "stack.svg"\n'
        'rules = ["classic", "published"]\n'
    )
    playout("run", "study.toml", "--out", "out")
    drawings = sorted(Path().glob("stack*.svg"))
    assert ["(classic rules)" in each.read_text() for each in drawings] == [True, False]


def test_a_saved_solve_repeats_from_its_record(playout):
    playout("dimension", "-c", "w>k,gxg", "--any-card", "--out", "first")
    playout("run", "first/run.toml", "--out", "second")
    assert playout.tables("first") == playout.tables("second")


def test_the_whole_deck_is_a_deal(playout):
    deck = playout.rows("dimension", "cards")
    assert len({row["card"] for row in deck}) == 60
    deal = ",".join(row["unquoted"] for row in deck)
    done = playout("dimension", "-c", deal, "--rules", "classic")
    assert done.stdout == "KKKWWWBBBGG score=0 flag=false\n"


@pytest.mark.parametrize("rules", ["classic", "published"])
@pytest.mark.parametrize("cards", ["1", "2", "3", "4", pytest.param("5", marks=pytest.mark.slow)])
def test_the_sweep_reproduces_the_reference_distribution(playout, rules, cards):
    reference = playout.table(playout.root / "tests/data/dimension-distribution.csv")
    rows = playout.rows("dimension", "sweep", "--cards", cards, "--rules", rules, "--hardest", 0)
    assert [{key: row[key] for key in reference[0]} for row in rows] == [
        row for row in reference if (row["rules"], row["cards"]) == (rules, cards)
    ]


@pytest.mark.slow
def test_six_card_rows_cover_every_deal(playout):
    assert sum(int(row["deals"]) for row in playout.rows("dimension", "sweep")) == 50_063_860


def test_tables_do_not_depend_on_threads(playout):
    for threads in (1, 2, 7):
        playout("dimension", "sweep", "--cards", 3, "--threads", threads, "--out", threads)
    assert playout.tables("1") == playout.tables("2") == playout.tables("7")


@pytest.mark.parametrize("required", [[], ["W/*"], ["W", "KxB", "KK"]])
def test_tables_agree_with_the_listed_deals_and_a_general_least_squares_fit(playout, required):
    words = ["--cards", 4, "--deck", SMALL_DECK, "--with", ",".join(required)]
    deals = listed(playout, *words, "--boards")
    table = sweep(playout, *words, "--hardest", 7)
    hands = [row["constraints"].split(",") for row in deals]
    scores = numpy.array([int(row["score"]) for row in deals])
    flags = numpy.array([row["flag"] == "true" for row in deals])
    holds = {row["card"]: numpy.array([row["card"] in h for h in hands]) for row in table("cards")}
    for row in table("cards"):
        assert float(row["mean_score"]) == pytest.approx(scores[holds[row["card"]]].mean())
        assert float(row["flag_rate"]) == pytest.approx(flags[holds[row["card"]]].mean())

    order = list(holds)
    deals.sort(key=lambda r: (int(r["score"]), [*map(order.index, r["constraints"].split(","))]))
    assert table("hardest") == deals[:7]

    free = [card for card in order if card not in required]
    models = {
        "cards": [holds[card] for card in free],
        "pairs": [holds[a] & holds[b] for a, b in itertools.combinations(free, 2)],
    }
    residue = scores - scores.mean()
    for (name, columns), fit in zip(models.items(), table("fit")):
        design = numpy.array(columns, dtype=float).T
        effects = numpy.linalg.lstsq(design, residue, rcond=None)[0]
        residue = residue - design @ effects
        written = [float(row["effect"]) for row in table(name) if row["effect"]]
        assert written == pytest.approx(effects if design.any() else [], abs=1e-8)
        assert float(fit["r_squared"]) == pytest.approx(1 - residue.var() / scores.var())


def test_the_only_conflicts_of_two_cards_are_lone_spheres_that_must_touch(playout):
    rows = sweep(playout, "--cards", 2)("conflicts")
    assert [row["constraints"] for row in rows] == [f"{c},{c}|{c}" for c in "KWBGO"]


def test_a_list_is_filtered_limited_and_in_a_fixed_order(playout):
    words = ["--cards", 3, "--max-score", 9, "--flag", "true"]
    rows = listed(playout, *words, "--threads", 1)
    assert len({row["constraints"] for row in rows}) == 55
    assert listed(playout, *words, "--threads", 7, "--limit", 20) == rows[:20]
    done = playout("dimension", "sweep", "--list", *words)
    assert "deals to list: 55 " in done.stderr
    assert done.stdout.splitlines() == [f"{r['constraints']} score=9 flag=true" for r in rows]


def test_the_permutation_benchmark_times_every_method(playout):
    rows = playout.rows("permutations", "benchmark", "--multiset", "banana")
    assert [row["method"] for row in rows] == ["next_permutation", "filter", "iterator", "parallel"]
    assert all(row["permutations"] == "60" and float(row["seconds"]) > 0 for row in rows)
    too_long = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    assert "shorten it" in playout.refusal("permutations", "benchmark", "--multiset", too_long)

"""What a designer asks of Dimension: counts, puzzles, and decks with cards removed or added."""

import itertools
import statistics
from collections import Counter
from pathlib import Path

import pytest

EXAMPLE = "G|G,B|K,O|W,WxK,BxB,GxK"
DECK = "W,WW,K,KW,B>W,W|W,WxW,*/W,W/*"
ADDED = "W>B,KB,KW=2,WO=6,G>W,OB=0"


def sweep(playout, *words):
    playout("dimension", "sweep", *words, "--out", "out", "--force")
    return lambda name: playout.table(f"out/sweep/{name}.csv")


def solved(playout, deals, *words):
    text = "constraints\n" + "".join(f'"{deal}"\n' for deal in deals)
    return playout.rows("dimension", "--input", "-", "--any-card", *words, input=text)


def test_counts_come_on_the_line_in_the_table_and_in_the_explanation(playout):
    assert playout("dimension", "-c", EXAMPLE, "--count").stdout == (
        "OKBGGWBKBOK score=11 flag=true best_boards=1089 perfect_boards=163107\n")
    for row in (*playout.rows("dimension", "-c", EXAMPLE, "--count", "-b", "K"),
                *solved(playout, [EXAMPLE], "--count")):
        assert (row["best_boards"], row["perfect_boards"]) == ("1089", "163107")
    explained = playout("dimension", "-c", EXAMPLE, "--explain").stdout
    assert "Best boards: 1,089. Boards of any size that meet every card: 163,107." in explained


def test_counted_output_can_be_fed_back(playout):
    first = playout("dimension", "--input", "-", "--count", "--csv", input=EXAMPLE).stdout
    assert playout("dimension", "--input", "-", "--count", "--csv", input=first).stdout == first


def test_all_lists_each_best_board_once(playout):
    lines = playout("dimension", "-c", EXAMPLE, "--all").stdout.splitlines()
    assert len(set(lines)) == len(lines) == 1089
    assert "OKBGGWBKBOK score=11 flag=true" in lines
    rows = playout.rows("dimension", "-c", EXAMPLE, "--all")
    assert [row["board"] for row in rows] == [line.split()[0] for line in lines]
    assert "--board" in playout.refusal("dimension", "-c", "W", "-b", "W", "--all")
    assert "one deal" in playout.refusal("dimension", "--input", "-", "--all", input="W")


@pytest.mark.parametrize("flag", ["--version", "-V"])
def test_the_version_is_given_after_the_command_too(playout, flag):
    assert playout("dimension", flag).stdout == playout("--version").stdout


@pytest.mark.parametrize("card, board, points", [
    ("KW=5", "KKKWW", 5), ("KW=5", "KKWW", 2), ("wk = 0", "BB", 2), ("KW=4", "KKWW", 4)])
def test_a_sum_may_have_another_total(playout, card, board, points):
    row, = playout.rows("dimension", "-c", card, "-b", board, "--any-card")
    assert int(row["score"]) == points


@pytest.mark.parametrize("words", [
    [], ["--with", "K"], ["--add", "KB,W>B", "--rules", "published"]])
def test_each_removal_is_a_sweep_without_it(playout, words):
    scope = ["--cards", 3, "--deck", DECK, *words]
    removals = sweep(playout, *scope)("removals")
    assert len(removals) == 8 + 9 + 2 * ("--add" in words) - 2 * ("--with" in words)
    for row in removals:
        deals = playout.rows("dimension", "sweep", "--list", *scope, "--without", row["without"])
        scores = [int(deal["score"]) for deal in deals]
        assert [float(row[key]) for key in ("deals", "mean_score", "sd_score", "flag_rate")] == (
            pytest.approx([len(scores), statistics.mean(scores), statistics.pstdev(scores),
                           statistics.mean(deal["flag"] == "true" for deal in deals)]))


@pytest.mark.slow
def test_the_spread_falls_without_count1_and_above(playout):
    Path("grid.toml").write_text(
        '[[study]]\nkind = "dimension.sweep"\nconflicts = 0\nwithout = [[], ["count1", "above"]]\n')
    playout("run", "grid.toml", "--out", "out", "--no-report")
    spreads = {row["without"]: round(float(row["sd_score"]), 3)
               for row in playout.table("out/sweep/fit.csv")}
    assert spreads == {"": 0.907, "count1,above": 0.687}


def test_a_grid_of_lists_is_recorded_resumed_and_drawn(playout):
    Path("grid.toml").write_text('[[study]]\nkind = "dimension.sweep"\ncards = 1\n'
                                 'without = [[], "W", ["Count2", "w|k"]]\n')
    playout("run", "grid.toml", "--out", "out", "--no-report")
    playout("report", "out")
    deals = Counter()
    for row in playout.table("out/sweep/distribution.csv"):
        deals[row["without"]] += int(row["deals"])
    assert deals == {"": 60, "W": 59, "count2,K|W": 54}
    assert "without = count2,K|W" in Path("out/report.html").read_text()
    playout("run", "out/run.toml", "--out", "again", "--no-report")
    playout("run", "grid.toml", "--out", "again", "--no-report", "--resume")
    assert playout.tables("again") == playout.tables("out")
    assert "not a list of lists" in playout.refusal(
        "run", "grid.toml", "--set", "cards=[[1, 2]]")
    assert "listed twice" in playout.refusal("run", "grid.toml", "--set", 'without=[["w"], ["W"]]')


@pytest.mark.parametrize("rules", ["classic", "published"])
def test_a_sweep_with_added_cards_is_the_solver_deal_by_deal(playout, rules):
    scope = ["--cards", 4, "--deck", DECK, "--add", ADDED, "--rules", rules]
    cards = scope[3].split(",") + scope[5].split(",")
    listed = playout.rows("dimension", "sweep", "--list", *scope)
    order = [row["card"] for row in sweep(playout, *scope)("cards")]
    assert sorted(order) == sorted(cards) and order[9:] == cards[9:]
    deals = list(map(",".join, itertools.combinations(order, 4)))
    answers = {row["constraints"]: (int(row["score"]), row["flag"])
               for row in solved(playout, deals, "--rules", rules)}
    assert len(listed) == len(deals)
    assert {row["constraints"]: (int(row["score"]), row["flag"]) for row in listed} == answers

    table = sweep(playout, *scope)
    assert [row["constraints"] for row in table("hardest")] == (
        sorted(deals, key=lambda deal: answers[deal][0])[:100])
    for row in table("cards") + table("pairs"):
        held = {row["card"], row.get("other", row["card"])}
        scores = [answers[deal][0] for deal in deals if held <= set(deal.split(","))]
        assert float(row["mean_score"]) == pytest.approx(statistics.mean(scores))
    assert "B>W,W>B" in [row["constraints"] for row in table("conflicts")]


def test_added_cards_may_take_the_numbers_of_any_that_are_left_out(playout):
    scope = ["--cards", 2, "--without", "WW,below", "--with", "W>K",
             "--add", ADDED + ",W>K,KO,WG,B>K"]
    listed = playout.rows("dimension", "sweep", "--list", *scope)
    assert len(listed) == 63
    again = solved(playout, [row["constraints"] for row in listed])
    assert [(r["score"], r["flag"]) for r in again] == [(r["score"], r["flag"]) for r in listed]


@pytest.mark.parametrize("words, cause", [
    (["--add", "KW"], "KW is in the deck already"),
    (["--add", "KB,BK"], "repeats the card"),
    (["--add", "KW=7"], "a total from 0 to 6"),
    (["--add", "W>W"], "is not in the deck"),
    (["--add", "KB,KO,WB,WG,GO"], "makes a deck of 65 cards, and the limit is 64"),
    (["--add", "KB,KO,WB,WG,GO", "--without", "above", "--cards", 8], "limit is 1,000,000"),
    (["--with", "KB"], "--add puts others in"),
    (["--add", "KB", "--with", "KB", "--without", "BK"], "also left out"),
])
def test_a_bad_deck_is_refused(playout, words, cause):
    assert cause in playout.refusal("dimension", "sweep", *words)


def puzzles(playout, *words):
    return playout.rows("dimension", "puzzles", *words)


def test_puzzles_have_the_solvers_answers_and_depend_on_the_seed_alone(playout):
    rows = puzzles(playout, "--puzzles", 30, "--cards", 4, "--threads", 3)
    assert puzzles(playout, "--puzzles", 5, "--cards", 4, "--threads", 1) == rows[:5]
    assert puzzles(playout, "--puzzles", 1, "--cards", 4, "--seed", 2)[0]["constraints"] != (
        rows[0]["constraints"])
    for row, answer in zip(rows, solved(playout, [row["constraints"] for row in rows], "--count")):
        assert all(row[key] == answer[key] for key in ("board", "score", "flag", "best_boards"))
        boards = int(row["best_boards"])
        assert row["difficulty"] == ("hard", "medium", "easy")[(boards >= 1000) + (boards >= 12000)]
    medium = [row for row in rows if row["difficulty"] == "medium"]
    assert medium == puzzles(playout, "--puzzles", len(medium), "--cards", 4,
                             "--difficulty", "medium")


def test_puzzles_are_drawn_evenly(playout):
    rows = puzzles(playout, "--puzzles", 300, "--cards", 4, "--with", "W|B")
    drawn = Counter(card for row in rows for card in row["constraints"].split(","))
    assert drawn.pop("W|B") == len({row["constraints"] for row in rows}) == 300
    expected = 900 / 59
    # The 99.9th percentile of chi-squared with 58 degrees of freedom is 97.
    assert len(drawn) == 59
    assert sum((count - expected) ** 2 / expected for count in drawn.values()) < 97


def test_too_few_puzzles_are_all_given_and_said_to_be_few(playout):
    scope = ["--cards", 3, "--deck", DECK, "--max-score", 9, "--flag", "false"]
    fitting = {row["constraints"] for row in playout.rows("dimension", "sweep", "--list", *scope)}
    assert fitting == {row["constraints"] for row in puzzles(playout, *scope, "--puzzles", 99)}
    assert "fewer than the 99 asked for" in playout(
        "dimension", "puzzles", *scope, "--puzzles", 99).stdout
    assert puzzles(playout, "--cards", 1, "--deck", "W,K", "--difficulty", "hard") == []


@pytest.mark.slow
def test_the_report_has_the_sheets_and_then_the_answers(playout):
    playout("dimension", "puzzles", "--puzzles", 7, "--cards", 2, "--out", "out")
    playout("report", "out", "--format", "svg")
    rows = playout.table("out/puzzles/puzzles.csv")
    figures = {path.stem: path.read_text() for path in Path("out/figures/puzzles").iterdir()}
    assert set(figures) == {"sheet", "sheet.2", "answers"}
    assert "Puzzle 6" in figures["sheet"] and "Puzzle 7" in figures["sheet.2"]
    assert f"one of {int(rows[6]['best_boards']):,} best" in figures["answers"]
    assert Path("out/report.html").read_text().count('<figure class="wide page">') == 3

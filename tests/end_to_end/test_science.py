"""The two science studies, against plain enumeration."""

import itertools
import re
from pathlib import Path

import pytest

SYMBOLS = ("tablet", "gear", "compass")
COUNTS = ("tablets", "gears", "compasses")


def points(counts, bonus=7):
    return sum(count * count for count in counts) + bonus * min(counts)


def plus(counts, symbols):
    return tuple(count + symbols.count(symbol) for count, symbol in zip(counts, SYMBOLS))


def best(counts, jokers, bonus=7):
    """The highest score, and every use of the jokers that reaches it."""
    uses = itertools.combinations_with_replacement(SYMBOLS, jokers)
    scores = {use: points(plus(counts, use), bonus) for use in uses}
    top = max(scores.values())
    return top, {use for use, score in scores.items() if score == top}


def one_at_a_time(counts, jokers):
    if jokers == 0:
        return points(counts)
    return max(one_at_a_time(plus(counts, use), jokers - 1) for use in best(counts, 1)[1])


def test_the_default_table_agrees_with_enumeration(playout):
    rows = playout.rows("science", "table")
    hands = list(itertools.product(range(9), range(9), range(9), range(3)))
    assert [tuple(int(row[key]) for key in (*COUNTS, "jokers")) for row in rows] == hands
    for row, (*counts, jokers) in zip(rows, hands):
        score, uses = best(counts, jokers)
        assert int(row["score"]) == score
        assert int(row["gain"]) == score - points(counts)
        assert row["choice"].split("|") == sorted("+".join(use) for use in uses)
        assert int(row["last_joker"]) == score - best(counts, max(jokers - 1, 0))[0]
        assert int(row["greedy_loss"]) == score - one_at_a_time(counts, jokers)
        for symbol in SYMBOLS:
            assert int(row[f"next_{symbol}"]) == best(plus(counts, [symbol]), jokers)[0] - score


def test_a_jokers_expected_value_agrees_with_drawing_every_subset(playout):
    playout("science", "table", "--pool", "3,2,2", "--set-bonus", 10, "--out", "out")
    rows = playout.table("out/table/joker_value.csv")
    pool = ["tablet"] * 3 + ["gear"] * 2 + ["compass"] * 2
    assert len(rows) == 2 * 8
    for row in rows:
        hands = [plus((0, 0, 0), draw) for draw in itertools.combinations(pool, int(row["cards"]))]
        gain = 0
        kinds = {"complete_set": 0, "extend_longest": 0, "either": 0}
        for hand in hands:
            score, uses = best(hand, int(row["jokers"]), 10)
            gain += score - points(hand, 10)
            adds = {min(plus(hand, use)) > min(hand) for use in uses}
            only = "complete_set" if any(adds) else "extend_longest"
            kinds["either" if len(adds) == 2 else only] += 1
        assert int(row["draws"]) == len(hands)
        assert int(row["total_gain"]) == gain
        assert float(row["mean_gain"]) == pytest.approx(gain / len(hands))
        for kind, count in kinds.items():
            assert float(row[kind]) == pytest.approx(count / len(hands))


def chart_cell(text, jokers, longest_lead, middle_lead):
    for line in text.split(f"\n{jokers} joker")[1].split("\n\n")[0].splitlines()[2:]:
        leads, *cells = re.split(r"  +", line)
        if leads.endswith("+") or longest_lead <= int(leads.split()[-1]):
            return cells[min(middle_lead, jokers)]


@pytest.mark.parametrize("bonus", [0, 7, 10])
def test_the_chart_gives_every_best_outcome_of_every_hand(playout, bonus):
    text = playout("science", "table", "--jokers", "1..3", "--set-bonus", bonus).stdout
    for jokers, low in itertools.product((1, 2, 3), (0, 3)):
        for middle, top in itertools.combinations_with_replacement(range(low, low + 12), 2):
            hand = (low, middle, top)
            charted = {
                tuple(sorted(count + use.count(rank) for count, rank in zip(hand, "SML")))
                for use in chart_cell(text, jokers, top - low, middle - low).split(" or ")
            }
            assert charted == {tuple(sorted(plus(hand, u))) for u in best(hand, jokers, bonus)[1]}


def test_the_chart_table_gives_every_best_outcome_of_every_hand(playout):
    playout("science", "table", "--jokers", "1..3", "--set-bonus", 10, "--out", "out")
    rows = playout.table("out/table/chart.csv")

    def covers(row, symbol, lead):
        return int(row[f"{symbol}_lead_min"]) <= lead <= int(row[f"{symbol}_lead_max"] or lead)

    for jokers in (1, 2, 3):
        for middle, top in itertools.combinations_with_replacement(range(14), 2):
            (row,) = [row for row in rows if row["jokers"] == str(jokers)
                      and covers(row, "longest", top) and covers(row, "middle", middle)]
            hand = (0, middle, top)
            charted = {tuple(sorted(count + use.count(rank) for count, rank in zip(hand, "SML")))
                       for use in row["choice"].split("|")}
            assert charted == {tuple(sorted(plus(hand, u))) for u in best(hand, jokers, 10)[1]}


def swapped(counts, swap):
    return tuple(n - (s == swap[0]) + (s == swap[1]) for n, s in zip(counts, SYMBOLS))


def test_a_table_with_a_swap_agrees_with_enumeration_and_names_it(playout):
    Path("c.toml").write_text('[[study]]\nkind = "science.table"\ntablets = "0..4"\nswaps = 1\n')
    for row in playout.rows("run", "c.toml"):
        counts = [int(row[key]) for key in COUNTS]
        uses = itertools.combinations_with_replacement(SYMBOLS, int(row["jokers"]))
        ends = [swapped(plus(counts, use), swap)
                for use in uses for swap in itertools.product(SYMBOLS, repeat=2)]
        score = max(points(end) for end in ends if min(end) >= 0)
        assert (row["score"], row["swaps"]) == (str(score), "1")
        for choice in row["choice"].split("|"):
            end = plus(counts, choice.split("+"))
            for swap in re.findall(r"swap:(\w+)>(\w+)", choice):
                end = swapped(end, swap)
            assert points(end) == score


def test_a_swap_is_explained(playout):
    text = playout("science", "score", "3,1,2", "--swaps", 1).stdout
    assert "1 swap: 26 points\n\nBest: swap 1 tablet for 1 gear\n" in text


def test_the_example_config_gives_equal_bytes_on_any_threads(playout):
    for threads in (1, 7):
        config = playout.root / "configs" / "jokers.toml"
        playout("run", config, "--set", f"threads={threads}", "--out", threads)
    playout("run", "1/run.toml", "--out", "again")
    assert playout.tables("1") == playout.tables("7") == playout.tables("again")
    assert {row["set_bonus"] for row in playout.table("1/aristotle/jokers.csv")} == {"7", "10"}


@pytest.mark.parametrize(
    "words",
    [
        "tablet tablet gear --jokers 1",
        "Tablets, TABLET, gear, wild",
        "t t g j",
        "t t g guild",
        "tablet tablet gear Scientists Guild",
        "wonder t t g",
        "2 tablets 1 gear 1 joker",
        "--tablets 2 --gears 1 --compasses 0 --jokers 1",
        "gear --tablets 2 --joker 1",
    ],
)
def test_a_hand_is_scored_by_names_or_by_counts(playout, words):
    (row,) = playout.rows("science", "score", *words.split())
    assert list(row.values())[:6] == ["2", "1", "0", "1", "13", "compass"]


def test_a_score_is_explained_for_every_best_choice(playout):
    text = playout("science", "score", "ttjj", "--set-bonus", 10).stdout
    assert text.startswith("2 tablets, 2 jokers: 16 points\n")
    assert "Best: jokers as 1 gear, 1 compass" in text
    assert "As good: jokers as 2 tablets" in text
    assert re.findall(r"= +(\d+)", text) == ["4", "1", "1", "10", "16", "0", "0", "0"]


@pytest.mark.parametrize(
    "words, score, choice",
    [
        ("g c c --majority 1", "10", ""),
        ("t --jokers 1 --masks 1 --neighbors gear,gear", "10", "compass+mask:gear"),
        ("t --masks 1 --neighbors none", "1", ""),
        ("t --jokers 1000", "1002001", "+".join(["tablet"] * 1000)),
    ],
    ids=["majority", "mask", "idle mask", "most jokers"],
)
def test_expansions_and_many_jokers(playout, words, score, choice):
    (row,) = playout.rows("science", "score", *words.split())
    assert (row["score"], row["choice"]) == (score, choice)


@pytest.mark.parametrize(
    "words, cause",
    [
        ("score", "no hand to score"),
        ("score tablet gaer", 'did you mean "gear"?'),
        ("score --jokers 1001", "--jokers"),
        ("score j --jokers 1000", "jokers must be from 0 to 1000"),
        ("score t --swaps 11", "--swaps"),
        ("score t --masks 1", "--neighbors"),
        ("score t --neighbors joker", "only tablets, gears and compasses"),
        ("score t --input hands.csv", "the input file gives the hands"),
        ("table --tablets 5..2", "lower end first"),
        ("table --gears=-1..2", "--gears"),
        ("table --pool 13,4,4", "the limit is 12"),
        ("table --tablets 0..999 --gears 0..999 --jokers 0..999", "the limit is 100,000,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(playout, words, cause):
    assert cause in playout.refusal("science", *words.split())

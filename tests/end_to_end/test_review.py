"""`sevens review`, and `replay --versus`."""

import shlex

import pytest
from entries import entry, write

REVIEW = ("sevens", "review", "--strategy")


@pytest.mark.slow
def test_first_loses_far_more_than_learned(playout):
    for name in "first", "learned":
        playout(*REVIEW, name, "--games", 60, "--mistakes", 0, "--out", name)
    (first,) = playout.table("first/review/summary.csv")
    (learned,) = playout.table("learned/review/summary.csv")
    assert float(first["ci_low"]) > 5 * float(learned["ci_high"]) > 0


@pytest.mark.slow
@pytest.mark.parametrize("rules", [[], ["--players", 5, "--passes", 1]])
def test_the_losses_are_those_of_advise_and_the_replay_shows_the_move(playout, rules):
    mistakes = playout.rows(*REVIEW, "first", "--games", 6, "--mistakes", 3, *rules)
    losses = [float(row["loss"]) for row in mistakes]
    assert len(losses) == 3 and losses == sorted(losses, reverse=True)
    for row in mistakes:
        advice = {card["card"]: float(card["win_rate"]) for card in playout.rows(
            "sevens", "advise", "--hand", row["hand"], "--moves", row["moves"], "--hand-sizes",
            row["hand_sizes"], *rules)}
        assert advice[row["better"]] > max(advice.values()) - 0.005
        assert advice[row["better"]] - advice[row["played"]] == pytest.approx(
            float(row["loss"]), abs=0.008)
        turn = playout.rows(*shlex.split(row["replay"])[1:])[int(row["turn"]) - 1]
        assert (turn["strategy"], turn["move"]) == ("first", row["played"])


def test_a_review_carries_on_past_illegal_moves_on_any_threads(playout):
    entry("lost.py", "return None")
    words = ["--games", 2, "--mistakes", 1]
    playout(*REVIEW, "lost.py", *words, "--threads", 3, "--out", "o")
    (own,) = playout.table("o/review/mistakes.csv")
    (plain,) = playout.rows(*REVIEW, "first", *words)
    assert (own["loss"], own["illegal"], plain["illegal"]) == (plain["loss"], "true", "false")
    assert int(playout.table("o/review/summary.csv")[0]["illegal_moves"]) > 10


def test_a_replay_shows_where_two_strategies_part(playout):
    replay = ["sevens", "replay", "--game", 2, "--strategy"]
    playout(*replay, "first", "--versus", "lanes", "--out", "o")
    games = zip(playout.rows(*replay, "first"), playout.rows(*replay, "lanes"))
    apart = next(turns for turns in games if turns[0]["move"] != turns[1]["move"])
    assert playout.table("o/replay/parting.csv") == list(apart)
    assert "play this game alike" in playout(*replay, "first", "--versus", "first").stdout


def test_advise_takes_the_positions_under_a_pass_limit(playout):
    rows = playout.rows("sevens", "review", "--strategy", "first", "--games", 6, "--mistakes", 3,
                        "--pass-limit", 1)
    assert rows
    for row in rows:
        position = [f"--{key}={row[key]}" for key in ("hand", "moves", "hand_sizes", "table")]
        advice = playout.rows("sevens", "advise", *position, "--pass-limit", 1, "--samples", 512)
        assert {row["played"], row["better"]} <= {move["card"] for move in advice}


def test_a_chained_review_writes_the_same_table_in_any_folder(playout):
    write("chain.toml", """
        [[study]]
        kind = "sevens.train"
        games = 2000
        rounds = 1
        [[study]]
        kind = "sevens.review"
        strategy = "study:train"
        games = 1
        mistakes = 1
        """)
    shown = playout("run", "chain.toml", "--out", "one").stdout
    playout("run", "chain.toml", "--out", "it's another")
    assert playout.tables("one") == playout.tables("it's another")
    (mistake,) = playout.table("one/review/mistakes.csv")
    printed = shown.partition("To see the costliest: ")[2].splitlines()[0]
    assert (playout(*shlex.split(mistake["replay"])[1:], cwd="one").stdout
            == playout(*shlex.split(printed)[1:]).stdout)

"""Laid sevens, pass limits and objectives, in every study; and search that models its opponents."""

import math
import statistics
from pathlib import Path

import pytest
from conftest import ROOT, Playout
from entries import entry

SIMULATE = ["sevens", "simulate"]
JAPAN = ["--variant", "shichinarabe"]
INDIA = ["--variant", "badam-satti"]
NEW_RULES = [JAPAN, INDIA, ["--pass-limit", 0, "--objective", "cards", "--players", 3],
             [*JAPAN, "--objective", "pips", "--ace", "high"]]
HAND = "3C 6C 9C KC 2D 7D QD 4H 6H JH AS 5S 8S"


def column(rows, name):
    return [float(row[name]) for row in rows]


@pytest.mark.parametrize("wanted", Playout.table(ROOT / "tests/data/sevens-variants.csv"))
def test_the_reference_figures_are_met_within_four_standard_errors(playout, wanted):
    rules = [f"--{key}={wanted[key]}" for key in ["players", "opening", "strategy", "opponents"]]
    rules += ["--pass-limit", wanted["pass_limit"] or "none", "--games", 240_000]
    (wins,) = playout.rows(*SIMULATE, *rules)
    errors = {"win_rate": float(wins["std_error"])}
    out_rate = float(wanted["out_rate"])
    errors["out_rate"] = math.sqrt(out_rate * (1 - out_rate) / 240_000)
    for objective in ["cards", "pips"]:
        (row,) = playout.rows(*SIMULATE, *rules, "--objective", objective)
        assert row["mean"] == wins[f"mean_{objective}_left"]
        errors[f"mean_{objective}_left"] = float(row["std_error"])
    for name, error in errors.items():
        both = error * math.sqrt(1 + 240_000 / int(wanted["games"]))
        assert abs(float(wins[name]) - float(wanted[name])) <= 4 * both, name


@pytest.mark.parametrize("rules", NEW_RULES)
def test_both_engines_write_the_same_bytes(playout, rules):
    words = [*SIMULATE, *rules, "--strategy", "random,learned", "--games", 700, "--log-games",
             "--by", "ends"]
    playout(*words, "--out", "vector")
    playout(*words, "--engine", "scalar", "--threads", 1, "--out", "scalar")
    assert playout.tables("vector") == playout.tables("scalar")


@pytest.mark.parametrize("rules", NEW_RULES)
def test_every_form_of_a_strategy_plays_the_same_games(playout, strategies, rules):
    rows = playout.rows(*SIMULATE, *rules, "--games", 120, "--strategy",
                        "first,first_batch.py,first_entry.py,first.cpp")
    assert len({(row["wins"], row["mean_pips_left"], row["mean_passes"]) for row in rows}) == 1


def test_an_entry_sees_the_whole_table_and_the_passes(playout):
    entry("checker.py", """
        down = [card for suit in pgs["table"] for card in suit]
        assert len(down) + sum(map(len, pgs["player_hands"])) == 52
        assert pgs["passes_left"] == 3 - pgs["passes"][pgs["player_turn"] - 1]
        assert pgs["playable_cards"] == [c for c in pgs["player_hand"] if is_valid_play(c, pgs)]
        if pgs["passes_left"]:
            return None
        """, top="from is_valid_play import is_valid_play")
    (row,) = playout.rows(*SIMULATE, *JAPAN, "--strategy", "checker.py", "--games", 100)
    assert float(row["mean_passes"]) >= 3 and float(row["out_rate"]) > 0


def test_a_variant_is_its_rules_and_refuses_others(playout):
    named = playout.rows(*SIMULATE, *JAPAN, "--games", 500)
    spelled = playout.rows(*SIMULATE, "--opening", "laid", "--pass-limit", 3, "--games", 500)
    assert named == [{**row, "variant": "shichinarabe"} for row in spelled]
    assert "it is laid in shichinarabe" in playout.refusal(*SIMULATE, *JAPAN, "--opening", "any")
    assert "give only one" in playout.refusal(*SIMULATE, *JAPAN, "--passes", 1)
    assert "simulate --deal" in playout.refusal("sevens", "exact", "--game", 0, *JAPAN)


def test_intervals_and_pairs_are_of_the_pips_in_the_logged_games(playout):
    playout(*SIMULATE, *INDIA, "--strategy", "lanes,learned", "--games", 2000, "--log-games",
            "--out", "o")
    pips = column(playout.table("o/simulate/games.csv"), "pips_left")
    gaps = [learned - lanes for lanes, learned in zip(pips[::2], pips[1::2])]
    lanes = playout.table("o/simulate/summary.csv")[0]
    (pair,) = playout.table("o/simulate/pairs.csv")
    widest = max(2 * sum(x * x for x in own) / sum(own) for own in (pips[::2], pips[1::2]))
    for row, name, values, unseen in [(lanes, "mean", pips[::2], 0),
                                      (pair, "difference", gaps, widest)]:
        error = statistics.stdev(values) / math.sqrt(2000)
        assert float(row[name]) == pytest.approx(statistics.mean(values))
        assert float(row["std_error"]) == pytest.approx(error)
        reach = 1.961 * math.hypot(error, 2 * unseen / 2000)
        assert float(row["ci_high"]) - float(row[name]) == pytest.approx(reach, rel=1e-3)


def test_a_precision_is_in_pips(playout):
    (row,) = playout.rows(*SIMULATE, *INDIA, "--strategy", "lanes", "--precision", 0.6)
    assert row["stop_reason"] == "precision"
    assert 0.5 < (float(row["ci_high"]) - float(row["ci_low"])) / 2 <= 0.6


def test_a_contest_and_a_tournament_put_the_fewest_pips_first(playout):
    board = playout.rows("sevens", "contest", "random", "lanes", "farthest", *INDIA,
                         "--games", 4000)
    alone = playout.rows(*SIMULATE, "--strategy", "lanes,farthest,random", *INDIA, "--games", 4000)
    assert column(board, "mean") == sorted(column(alone, "mean"))
    assert [row["standing"] for row in board[1:]] == ["behind"] * 2
    ratings = playout.rows("sevens", "tournament", *INDIA, "--games", 4000)
    assert column(ratings, "mean") == sorted(column(ratings, "mean"))


@pytest.mark.slow
def test_training_and_tuning_lower_the_pips(playout):
    playout("sevens", "train", *INDIA, "--games", 200_000, "--rounds", 20, "--out", "o")
    curve = column(playout.table("o/train/curve.csv"), "mean")
    assert curve[-1] < 6.3 < 9 < curve[0]
    playout("sevens", "tune", *INDIA, "--strategy", f"{ROOT}/configs/strategies/patient.py:need=-1",
            "--vary", "need=-2..2", "--games", 400_000, "--generations", 6, "--out", "t")
    assert float(playout.table("t/tune/pairs.csv")[0]["ci_high"]) < -1


def test_exact_pips_are_what_simulating_the_deal_finds(playout):
    rules = ["--opening", "laid", "--objective", "pips", "--opponents", "lanes+random+lanes"]
    hands = playout.rows("sevens", "exact", "--game", 0, "--strategy", "random", *rules)
    deal = "/".join(row["cards"] for row in hands)
    playout(*SIMULATE, "--deal", deal, "--strategy", "random", *rules, "--games", 40_000,
            "--confidence", 0.9999, "--out", "o")
    seat = playout.table("o/simulate/seats.csv")[int(hands[0]["seat"]) - 1]
    assert float(seat["ci_low"]) <= float(hands[0]["mean"]) <= float(seat["ci_high"])


def test_a_replay_says_who_goes_out_and_names_the_last_one_in(playout):
    last_ones_in = 0
    for game in range(12):
        words = ["sevens", "replay", "--game", game, "--pass-limit", 0, "--players", 3]
        out = {row["seat"] for row in playout.rows(*words) if row["note"] == "goes out"}
        if len(out) == 2:
            (winner,) = {"1", "2", "3"} - out
            assert f"Seat {winner}, " in playout(*words).stdout
            last_ones_in += 1
    assert last_ones_in > 0


def test_advice_follows_the_rules_and_the_opponents(playout):
    advise = ["sevens", "advise", "--hand", HAND, "--samples", 4096]
    cards = {row["card"] for row in playout.rows(*advise, *JAPAN, "--moves", "")}
    assert cards == {"6C", "6H", "8S", "pass"}
    advise += ["--moves", "7H 7S pass"]
    plain, strong = playout.rows(*advise), playout.rows(*advise, "--opponents", "lanes")
    assert float(strong[0]["ci_high"]) < float(plain[0]["ci_low"])
    pips = column(playout.rows(*advise, "--objective", "pips"), "mean")
    assert pips == sorted(pips) and 0 < pips[0] < 20


@pytest.mark.slow
def test_search_that_knows_its_opponents_beats_their_own_strategy(playout):
    playout(*SIMULATE, "--strategy", "lanes,search:against=lanes:samples=1024", "--opponents",
            "lanes", "--games", 3000, "--out", "o")
    assert float(playout.table("o/simulate/pairs.csv")[0]["ci_low"]) > 0.01


def test_only_rankings_and_random_can_be_modelled(playout):
    Path("mine.py").write_text("def rank(card, held): return len(held)\n")
    (row,) = playout.rows(*SIMULATE, "--games", 4, "--strategy",
                          "search:samples=64:against=mine.py+random+lanes")
    assert row["games"] == "4"
    assert "neither random nor a card ranking" in playout.refusal(
        *SIMULATE, "--strategy", "search:against=search")
    assert "one for each" in playout.refusal(*SIMULATE, "--strategy", "search:against=lanes+first")

"""Exact answers, the precision stop, logs, training, tournaments and advice."""

import math
from pathlib import Path

import pytest

DEAL = (
    "9C QC 4D 7D KH 4S 8S 10S KS/3C 3D 5D 2H 6H 8H 9H AS 9S/AC 2C 4C JD 5H 7H 10H 6S JS/"
    "7C AD 6D 10D 3H 4H QH 2S 5S/5C 6C 8C 2D 8D KD AH JH/10C JC KC 9D QD 3S 7S QS"
)
HAND = "3C 6C 9C KC 2D 7D QD 4H 6H JH AS 5S 8S"
FIRST_BOT = "def human_turn(pgs):\n    return pgs['playable_cards'][0]\n"


def column(rows, name):
    return [row[name] for row in rows]


def test_exact_gives_the_reference_by_hand_as_typed(playout):
    reference = playout.table(playout.root / "tests/data/sevens-exact.csv")
    expected = [row for row in reference if row["deal"] == DEAL]
    turned = "/".join(DEAL.split("/")[2:] + DEAL.split("/")[:2]).lower().replace(" ", ", ")
    rows = playout.rows("sevens", "exact", "--deal", turned, "--opening", "7d")
    assert column(rows, "seat") == list("345612")
    for row, right in zip(rows, expected[2:] + expected[:2], strict=True):
        assert row["lines"] == right["lines"]
        assert float(row["win_probability"]) == pytest.approx(float(right["win_probability"]))


@pytest.mark.slow
@pytest.mark.parametrize("strategy, opponents", [("random", "random"), ("learned", "first")])
def test_simulating_a_fixed_deal_agrees_with_exact(playout, strategy, opponents):
    table = ["--deal", DEAL, "--strategy", strategy]
    table += ["--opponents", "+".join([opponents] + ["random"] * 4)]
    playout("sevens", "simulate", *table, "--games", "240k", "--out", "out")
    for row in playout.table("out/simulate/seats.csv")[::2]:
        hand = (int(row["seat"]) + 1) % 6 + 1  # the third hand has the 2 of clubs
        exact = playout.rows("sevens", "exact", *table, "--hand", hand)[hand - 1]
        assert (exact["seat"], row["players"]) == (row["seat"], "6")
        chance = float(exact["win_probability"])
        error = math.sqrt(chance * (1 - chance) / int(row["games"]))
        assert abs(float(row["win_rate"]) - chance) <= 4 * error


def test_exact_games_are_those_of_simulate_and_the_log_has_each(playout):
    table = ["--opponents", "first", "--seed", 5, "--games", 12, "--out"]
    playout("sevens", "simulate", "--strategy", "random,lanes", "--log-games", *table, "a")
    playout("sevens", "exact", "--strategy", "lanes", "--game", 0, *table, "b")
    log = [row for row in playout.table("a/simulate/games.csv") if row["strategy"] == "lanes"]
    won = [row for row in playout.table("b/exact/exact.csv") if row["win_probability"] == "1"]
    assert column(log, "game") == column(won, "game") == [str(game) for game in range(12)]
    assert column(log, "winner") == column(won, "seat")
    summary = playout.table("a/simulate/summary.csv")[1]
    assert column(log, "won").count("true") == int(summary["wins"])
    for each, mean in [("cards_left", "mean_cards_left"), ("passes_made", "mean_passes")]:
        assert sum(map(int, column(log, each))) / 12 == pytest.approx(float(summary[mean]))
    assert playout.table("b/exact/summary.csv")[0]["win_rate"] == summary["win_rate"]


@pytest.mark.parametrize("games", [2, 40])
def test_deals_with_no_chance_in_them_get_the_interval_of_a_win_rate(playout, games):
    table = ["--strategy", "lanes", "--opponents", "lanes", "--games", games, "--threads", 1]
    playout("sevens", "exact", "--game", 0, *table, "--out", "out")
    exact = playout.table("out/exact/summary.csv")[0]
    played = playout.rows("sevens", "simulate", *table)[0]
    for key in ["win_rate", "ci_low", "ci_high"]:
        assert exact[key] == played[key]


def test_one_thread_solves_deals_for_any_players_in_turn(playout):
    table = 'strategy = "lanes"\nopponents = "first"\nplayers = [5, 2, 8]\ngames = 30\n'
    Path("both.toml").write_text(
        f'[[study]]\nname = "solved"\nkind = "sevens.exact"\ngame = 0\n{table}'
        f'[[study]]\nname = "played"\nkind = "sevens.simulate"\n{table}'
    )
    playout("run", "both.toml", "--threads", 1, "--out", "out")
    solved, played = (playout.table(f"out/{name}/summary.csv") for name in ["solved", "played"])
    assert len(solved) == 3 and column(solved, "win_rate") == column(played, "win_rate")


def test_opponents_between_commas_are_told_of_the_plus(playout):
    assert "with +" in playout.refusal("sevens", "simulate", "--opponents", "lanes,first,random")


def test_clairvoyant_is_sent_to_exact(playout):
    assert "sevens exact" in playout.refusal("sevens", "simulate", "--strategy", "Clairvoyant")


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "give either deal"),
        (["--deal", DEAL.replace("9C", "")], "no hand has 9C"),
        (["--deal", DEAL.replace("9C", "3C")], "hand 2 has 3C"),
        (["--deal", DEAL.replace("9C", "9X")], 'hand 1: "9X" is not a card'),
        (["--deal", DEAL.replace("KS/3C", "KS 3C/")], "may differ by one"),
        (["--deal", DEAL, "--players", 3], "has 6 hands"),
        (["--game", 0, "--strategy", "search"], "can't be solved exactly"),
        (["--game", 0, "--opponents", "clairvoyant", "--passes", 1], "free passes"),
        (["--game", 0, "--hand", 5], "only 4 hands"),
    ],
)
def test_exact_refuses_with_the_reason(playout, words, message):
    assert message in playout.refusal("sevens", "exact", *words)


def test_precision_stops_at_the_first_point_that_is_precise_enough(playout):
    words = ["sevens", "simulate", "--strategy", "random,lanes", "--precision", 0.005]
    assert "every win rate within" in playout(*words, "--out", "one", "--threads", 1).stdout
    playout(*words, "--out", "three", "--threads", 3)
    playout("run", "one/run.toml", "--out", "again")
    assert playout.tables("one") == playout.tables("three") == playout.tables("again")
    # lanes needs 38,260 games, and random only 28,812.
    summary = playout.table("one/simulate/summary.csv")
    assert [(row["games"], row["stop_reason"]) for row in summary] == [("40000", "precision")] * 2

    capped = playout.rows(*words, "--games", 33333)[0]
    assert (capped["games"], capped["stop_reason"]) == ("33333", "cap")
    assert playout.rows(*words, "--min-games", 60000)[0]["games"] == "64000"


def test_training_is_repeatable_and_its_policy_plays(playout):
    words = ["sevens", "train", "--games", 40000, "--rounds", 10, "--players", 3, "--ace", "high"]
    playout(*words, "--out", "one", "--threads", 1)
    playout(*words, "--out", "three", "--threads", 3, "--engine", "scalar")
    policy = Path("one/train/trained.policy")
    assert policy.read_bytes() == Path("three/train/trained.policy").read_bytes()
    assert playout.tables("one") == playout.tables("three")
    curve = playout.table("one/train/curve.csv")
    assert float(curve[-1]["ci_low"]) > float(curve[0]["ci_high"]) + 0.2

    row = playout.rows("sevens", "simulate", "--strategy", policy, *words[6:], "--games", "20k")[0]
    assert float(row["ci_low"]) > float(curve[0]["ci_high"]) + 0.2
    more = ["--games", 4000, "--rounds", 1, "--start", policy, "--out", "more"]
    playout("sevens", "train", *words[6:], *more)
    assert float(playout.table("more/train/curve.csv")[0]["ci_high"]) > float(row["ci_low"])


def test_a_policy_of_format_1_plays_as_it_did_however_it_was_saved(playout):
    text = (playout.root / "tests/data/format-1/trained.policy").read_text()
    Path("windows.policy").write_text(text.replace(" ", "\t"), "utf-8-sig", newline="\r\n")
    Path("plain.policy").write_text(text)
    rows = playout.rows("sevens", "simulate", "--strategy", "plain.policy,windows.policy")
    assert rows[0]["wins"] == rows[1]["wins"]
    assert float(rows[0]["win_rate"]) == pytest.approx(0.5427, abs=0.002)

    for old, new, message in [
        ("format 1", "format 2", "bad.policy:2: this policy has format 2"),
        ("format 1", "", "not a policy"),
        ("card x. ", "card y. ", '"card y." is not a feature'),
        ("card x. ", "card .. ", "listed twice"),
        ("reach 6 6", "#", 'no weight for "reach 6 6"'),
        ("reach 6 6", "reach 6 6 128 #", "out of range"),
    ]:
        Path("bad.policy").write_text(text.replace(old, new))
        assert message in playout.refusal("sevens", "simulate", "--strategy", "bad.policy")


def test_learned_beats_lanes_by_a_point(playout):
    playout("sevens", "simulate", "--strategy", "lanes,learned", "--out", "out")
    assert float(playout.table("out/simulate/pairs.csv")[0]["ci_low"]) > 0.01


@pytest.mark.slow
def test_search_makes_use_of_free_passes(playout):
    words = ["--strategy", "learned,search:samples=512", "--passes", 3, "--games", 3000]
    playout("sevens", "simulate", *words, "--out", "out")
    assert float(playout.table("out/simulate/pairs.csv")[0]["ci_low"]) > 0


def test_every_listed_strategy_plays_with_its_listed_options(playout):
    listed = playout.rows("sevens", "strategies")
    names = [f"{row['strategy']}:{row['options']}".rstrip(":") for row in listed]
    assert {"random", "learned", "search"} <= set(column(listed, "strategy"))
    rows = playout.rows("sevens", "simulate", "--strategy", ",".join(names), "--games", 2)
    assert column(rows, "strategy") == names
    for name, message in [
        ("search:sample=5", 'did you mean "samples"'),
        ("search:512", "as in search:samples="),
        ("search:samples=0", "search:samples: "),
        ("lanes:samples=5", "takes no options"),
    ]:
        assert message in playout.refusal("sevens", "simulate", "--strategy", name)


def test_a_tournament_is_balanced_and_its_fields_are_simulations(playout):
    words = ["sevens", "tournament", "--strategy", "random,lanes,first", "--games", 6000]
    playout(*words, "--out", "one", "--threads", 1)
    playout(*words, "--out", "three", "--threads", 3, "--engine", "scalar")
    assert playout.tables("one") == playout.tables("three")
    ratings = playout.table("one/tournament/ratings.csv")
    assert ratings[0]["strategy"] == "lanes"
    assert float(ratings[0]["ci_low"]) > float(ratings[1]["ci_high"])
    assert column(ratings, "seats") == ["8000"] * 3
    assert sum(map(int, column(ratings, "wins"))) == 6000

    fields = playout.table("one/tournament/fields.csv")
    assert len(fields) == 6
    for row in fields:
        table = ["--strategy", row["strategy"], "--opponents", row["field"], "--games", 1000]
        assert playout.rows("sevens", "simulate", *table)[0]["wins"] == row["wins"]
    assert "needs 2 to" in playout.refusal("sevens", "tournament", "--strategy", "lanes")


def test_a_tournament_says_when_its_leader_is_in_doubt(playout):
    words = ["sevens", "tournament", "--strategy", "lanes,first", "--games"]
    assert "but its interval overlaps that of" in playout(*words, 2).stdout
    assert "lanes is rated highest. " in playout(*words, 2000).stdout


def test_a_bot_takes_part_in_tournaments_and_training_as_its_built_in_twin_does(playout):
    Path("twin.py").write_text(FIRST_BOT)
    found = {}
    table = ["--players", 2, "--games", 60, "--threads", 1]
    for name in ["first", "twin.py"]:
        rows = playout.rows("sevens", "tournament", "--strategy", f"lanes,{name}", *table)
        assert name in column(rows, "strategy")
        out = Path(f"{name}-out")
        playout("sevens", "train", "--opponents", name, *table, "--rounds", 1, "--out", out)
        found[name] = column(rows, "rating"), (out / "train/trained.policy").read_text()
    assert found["first"] == found["twin.py"]


def test_advice_finds_the_only_card_that_wins(playout):
    # The other player's one card is the ace of spades, which the 2 would let it play.
    held = ["2S", "KH"]
    values = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
    table = [v + s for s in "CDHS" for v in values if v + s not in held + ["AS"]]
    words = ["--hand", "2♠ hk", "--table", " ".join(table), "--players", 2, "--samples", 1000]
    rows = playout.rows("sevens", "advise", *words)
    assert [(row["card"], row["win_rate"], row["loss"]) for row in rows] == [
        ("KH", "1", "0"),
        ("2S", "0", "1"),
    ]


def test_a_config_may_list_a_position_card_by_card(playout):
    Path("a.toml").write_text(
        f'[[study]]\nkind = "sevens.advise"\nsamples = 512\nhand = {HAND.split()}\n'
        'moves = ["7H", "pass", "8H", "7D", "9H", "pass", "10H"]\n'
    )
    moves = "7H pass 8H 7D 9H pass 10H"
    typed = playout.rows("sevens", "advise", "--hand", HAND, "--moves", moves, "--samples", 512)
    assert column(playout.rows("run", "a.toml"), "wins") == column(typed, "wins")


def test_advice_is_the_same_on_any_threads_and_weighs_a_free_pass(playout):
    words = ["sevens", "advise", "--hand", HAND, "--moves", "7H 7S pass", "--samples", "20k"]
    rows = playout.rows(*words, "--threads", 1)
    assert rows == playout.rows(*words, "--threads", 3)
    assert sorted(column(rows, "card")) == ["6H", "7D", "8S"]
    assert "pass" in column(playout.rows(*words, "--passes", 1), "card")


@pytest.mark.parametrize(
    "words, message",
    [
        (["--moves", "7H 9H pass"], "move 2, 9H by seat 2: 8H is not on the table"),
        (["--moves", "7H 7H pass"], "move 2, 7H by seat 2: it is on the table already"),
        (["--moves", "7H 6H pass"], "move 2, 6H by seat 2: it is in your hand"),
        (["--moves", "7H 7S 7C pass 8H 9H 10H"], "move 4, pass by you: 6C was in that hand"),
        (["--moves", "7H pass 7C 7D 8H 7S pass"], "move 2, pass by seat 2: 7S was in that hand"),
        (["--moves", "pass pass pass"], "move 3, pass by seat 3: after it, the others can't hold"),
        (["--moves", "7H 7S 7C 8C"], "the holder of 2C takes the first turn, and that is not you"),
        (["--moves", "7S", "--opening", "7H"], "must open with 7H"),
        (["--moves", "7H", "--players", 3], "you would have been dealt 13 cards"),
        (["--moves", "7H", "--hand-sizes", "14,12,12"], "seat 3 would have been dealt 14"),
        (["--moves", "7H", "--table", "7H"], "leave one of them out"),
        (["--table", "7H 9H"], "9H can't be on the table without 8H"),
        (["--table", "7H 6H"], "6H is both in your hand and on the table"),
        (["--table", "7H", "--hand-sizes", "13,13,13"], "add up to 39, but 38 cards are hidden"),
        (["--table", "7H", "--opening", "7S"], "7S opens the game"),
    ],
)
def test_advice_names_what_makes_a_position_impossible(playout, words, message):
    assert message in playout.refusal("sevens", "advise", "--hand", HAND, *words)

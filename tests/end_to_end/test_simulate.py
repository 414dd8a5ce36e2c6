"""sevens simulate: right figures, honest intervals, and the same bytes however they are reached."""

import math
from pathlib import Path

import pytest

SIMULATE = ("sevens", "simulate")
# Each with the standard error of the separate program that found it.
WIN_RATES = {
    "random": (0.25, 0),
    "first": (0.25902, 0.00005),
    "farthest": (0.27848, 0.00005),
    "lanes": (0.53211, 0.00005),
}
SEAT_RATES = [0.233319, 0.280761, 0.259541, 0.226378]


def within_four_errors(row, truth, its_error):
    error = math.hypot(math.sqrt(truth * (1 - truth) / int(row["games"])), its_error)
    return abs(float(row["win_rate"]) - truth) < 4 * error


@pytest.mark.slow
def test_win_rates_and_seat_rates_are_the_known_ones(playout):
    playout(*SIMULATE, "--strategy", ",".join(WIN_RATES), "--games", "1e8", "--out", "out")
    summary = playout.table("out/simulate/summary.csv")
    assert [row["strategy"] for row in summary] == list(WIN_RATES)
    for row in summary:
        assert within_four_errors(row, *WIN_RATES[row["strategy"]]), row
    for row, truth in zip(playout.table("out/simulate/seats.csv"), SEAT_RATES):
        assert within_four_errors(row, truth, 0.000003), row


@pytest.mark.slow
def test_95_percent_intervals_cover_about_95_percent_of_the_time(playout):
    Path("seeds.toml").write_text(
        '[[study]]\nkind = "sevens.simulate"\nstrategy = ["random", "lanes"]\n'
        f"games = 1000\nthreads = 1\nseed = {list(range(2000))}\n"
    )
    playout("run", "seeds.toml", "--out", "out")
    summary = playout.table("out/simulate/summary.csv")
    pairs = playout.table("out/simulate/pairs.csv")
    for rows, truth in [(summary[::2], 0.25), (summary[1::2], 0.53211), (pairs, 0.28211)]:
        covered = sum(float(row["ci_low"]) <= truth <= float(row["ci_high"]) for row in rows)
        assert covered / 2000 == pytest.approx(0.95, abs=0.015)


def assert_signature(playout, table, signature):
    expected = playout.table(playout.root / f"tests/data/signature-{signature}.csv")
    found = playout.table(f"out/{table}.csv")
    assert [{column: row[column] for column in expected[0]} for row in found] == expected


def test_the_signature_of_seed_1_never_changes(playout):
    playout("run", playout.root / "tests/data/signature.toml", "--out", "out")
    for table in ["summary", "seats", "pairs"]:
        assert_signature(playout, f"signature/{table}", table)


@pytest.mark.slow
def test_the_signature_of_learned_and_search_never_changes(playout):
    playout("run", playout.root / "tests/data/signature-learned.toml", "--out", "out")
    for table in ["learned/summary", "learned/seats", "learned/pairs", "search/games"]:
        assert_signature(playout, table, table.replace("/", "-"))


@pytest.mark.parametrize(
    "options",
    [
        ["--games", "30011"],
        ["--games", "3", "--players", "8"],
        ["--games", "5003", "--players", "3", "--opening", "7h", "--opponents", "lanes+random"],
    ],
)
def test_threads_engines_and_vector_targets_give_equal_bytes(playout, options):
    targets = playout("--version").stdout.split("vector targets:")[1].splitlines()[0].split()
    ways = [(["--threads", threads], {}) for threads in (1, 2, 7)]
    ways += [(["--engine", "scalar"], {})]
    ways += [(["--engine", "vector"], {"PLAYOUT_VECTOR_TARGET": target}) for target in targets]
    for number, (flags, env) in enumerate(ways):
        playout(*SIMULATE, *options, *flags, "--out", number, env=env)
        assert playout.tables(str(number)) == playout.tables("0"), (flags, env)
    assert len(playout.tables("0")) == 4


def test_a_strategy_is_unaffected_by_those_listed_with_it(playout):
    alone = playout.rows(*SIMULATE, "--strategy", "lanes", "--games", 5000)
    listed = playout.rows(*SIMULATE, "--strategy", "first", "--strategy", "LANES", "--games", 5000)
    assert listed[1:] == alone


def test_convergence_passes_through_the_results_of_shorter_runs(playout):
    playout(*SIMULATE, "--strategy", "lanes", "--games", 4321, "--out", "out")
    points = {row["games"]: row for row in playout.table("out/simulate/convergence.csv")}
    for games in ["10", "1000", "4321"]:
        (short,) = playout.rows(*SIMULATE, "--strategy", "lanes", "--games", games)
        assert points[games].items() <= short.items()


def test_pairs_are_paired_deal_by_deal(playout):
    both = ["--strategy", "first,lanes"]
    wins = [[0, 0]]
    for games in range(1, 25):
        wins.append([int(row["wins"]) for row in playout.rows(*SIMULATE, *both, "--games", games)])
    gaps = [(now[1] - was[1]) - (now[0] - was[0]) for was, now in zip(wins, wins[1:])]
    mean = sum(gaps) / 24
    playout(*SIMULATE, *both, "--games", 24, "--out", "out")
    (pair,) = playout.table("out/simulate/pairs.csv")
    assert (pair["strategy"], pair["baseline"]) == ("lanes", "first")
    assert float(pair["difference"]) == pytest.approx(mean)
    assert float(pair["std_error"]) == pytest.approx(math.dist(gaps, [mean] * 24) / 24)


def test_a_seat_with_no_games_has_no_rate(playout):
    playout(*SIMULATE, "--strategy", "random", "--games", 1, "--out", "out")
    seats = playout.table("out/simulate/seats.csv")
    assert [row["games"] for row in seats] == ["1", "0", "0", "0"]
    assert (seats[1]["win_rate"], seats[1]["ci_low"], seats[1]["ci_high"]) == ("", "0", "1")


def test_the_gpu_engine_says_why_it_cannot_run(playout):
    gpu = (*SIMULATE, "--engine", "gpu")
    message = playout.refusal(*gpu, env={"CUDA_VISIBLE_DEVICES": "-1"})
    assert "no GPU was found" in message or "built without CUDA" in message
    assert "can't run" in playout.refusal(*gpu, "--strategy", "exec:true")
    assert "can't log" in playout.refusal(*gpu, "--log-games", "--out", "out")


def test_self_gives_each_contestant_a_table_of_its_own_kind(playout):
    words = ["sevens", "simulate", "--games", 2000, "--strategy"]
    rows = playout.rows(*words, "lanes,first", "--opponents", "self+random+self")
    for row in rows:
        name = row["strategy"]
        (plain,) = playout.rows(*words, name, "--opponents", f"{name}+random+{name}")
        assert (row["wins"], row["mean_passes"]) == (plain["wins"], plain["mean_passes"])
    assert "only an opponent" in playout.refusal(*words, "self")


def test_a_precision_on_pairs_stops_at_the_first_point_that_has_it(playout):
    def half_width(*words):
        playout("sevens", "simulate", "--strategy", "lanes,learned", "--out", "o", "--force",
                *words)
        (pair,) = playout.table("o/simulate/pairs.csv")
        return (float(pair["ci_high"]) - float(pair["ci_low"])) / 2

    assert half_width("--precision", 0.005, "--precision-on", "pairs") <= 0.005
    rate = playout.table("o/simulate/summary.csv")[0]
    assert rate["stop_reason"] == "precision"
    assert float(rate["ci_high"]) - float(rate["ci_low"]) > 2 * 0.005
    assert half_width("--games", playout.table("o/simulate/convergence.csv")[-2]["games"]) > 0.005
    assert "makes no pair" in playout.refusal("sevens", "simulate", "--strategy", "lanes",
                                              "--precision", 0.1, "--precision-on", "pairs")
    assert "needs a precision" in playout.refusal("sevens", "simulate", "--precision-on", "pairs")


@pytest.mark.parametrize("rules", [[], ["--players", 2, "--ace", "high", "--engine", "scalar"],
                                   ["--players", 7, "--opening", "7S"]])
def test_groups_agree_with_a_count_over_the_games(playout, rules):
    playout("sevens", "simulate", "--strategy", "lanes,random", "--games", 3000, "--log-games",
            "--by", "sevens,ends,pips", "--out", "o", *rules)
    ace, ends = (14, (2, 14)) if "high" in rules else (1, (1, 13))
    counts = {}
    for game in playout.table("o/simulate/games.csv"):
        values = [int({"A": ace, "J": 11, "Q": 12, "K": 13}.get(card[:-1], card[:-1]))
                  for card in game["hand"].split()]
        for by, value in [("sevens", values.count(7)), ("ends", sum(v in ends for v in values)),
                          ("pips", sum(values))]:
            counts.setdefault((game["strategy"], by, str(value)), []).append(game["won"] == "true")
    assert {(row["strategy"], row["by"], row["value"]): (int(row["games"]), int(row["wins"]))
            for row in playout.table("o/simulate/groups.csv")
            } == {group: (len(won), sum(won)) for group, won in counts.items()}


def test_the_share_of_hands_without_a_seven_is_the_exact_one(playout):
    games = 400_000
    playout("sevens", "simulate", "--strategy", "first", "--games", games, "--by", "sevens",
            "--out", "o")
    none = playout.table("o/simulate/groups.csv")[0]
    share = math.comb(48, 13) / math.comb(52, 13)
    assert none["value"] == "0"
    assert abs(int(none["games"]) / games - share) < 4 * math.sqrt(share * (1 - share) / games)

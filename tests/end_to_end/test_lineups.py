"""A tournament's line-ups, its equilibrium and its cycles, against algebra and brute force."""

import itertools
import math
from pathlib import Path

import pytest
from conftest import ROOT

HANDS = ["game", "tournament", ROOT / "examples/games/rock_paper_scissors.py", "--games", 6,
         "--field-games", 0, "--out", "out"]
SEVENS = ["sevens", "tournament", "--strategy", "random,lanes,first", "--games", 100]
# Each of three players takes a number. `score` is filled in by each test.
NUMBERS = """
class Game:
    def __init__(self):
        self.players, self.taken = 3, []
    def seat(self): return len(self.taken) % 3
    def moves(self): return [1, 2, 3] if len(self.taken) < 3 else []
    def play(self, move, luck): self.taken.append(move)
    def score(self, seat): return {score}
def take(game, moves, luck, number=1): return number
"""


def table(playout, name):
    return playout.table(f"out/tournament/{name}.csv")


def numbers(rows, column):
    return [float(row[column]) for row in rows]


def play_numbers(playout, score, taken):
    Path("numbers_game.py").write_text(NUMBERS.format(score=score))
    return playout("game", "tournament", "numbers_game.py", "--strategy", "take", "--vary",
                   f"number={taken}", "--objective", "score", "--games", 6, "--field-games", 0,
                   "--lineup-games", 60, "--out", "out").stdout


def test_rock_paper_scissors_has_an_equilibrium_of_thirds_and_one_cycle(playout):
    text = playout(*HANDS, "--strategy", "rock,paper,scissors", "--lineup-games", 50).stdout
    assert numbers(table(playout, "equilibrium"), "weight") == pytest.approx([1 / 3] * 3)
    assert numbers(table(playout, "equilibrium"), "win_rate") == pytest.approx([0.5] * 3)
    assert numbers(table(playout, "lineups"), "win_rate") == [0.5, 0, 1, 1, 0.5, 0, 0, 1, 0.5]
    assert text.count("cycle") == 1
    assert "rock beats scissors, scissors beats paper and paper beats rock." in text
    assert "No strategy gained by leaving it" in text


def test_with_unequal_stakes_a_hand_has_the_weight_of_the_stake_between_the_other_two(playout):
    # Rock's mean score is 2 * scissors - 3 * paper, and paper's is 3 * rock - 7 * scissors. Both
    # are 0 in an equilibrium, so rock : paper : scissors is 7 : 2 : 3.
    playout(*HANDS, "--strategy", "rock,paper,scissors", "--lineup-games", 2,
            "--objective", "score", "--rule", "rock_stake=2,paper_stake=3,scissors_stake=7")
    rows = table(playout, "equilibrium")
    assert numbers(rows, "weight") == pytest.approx([7 / 12, 2 / 12, 3 / 12], abs=1e-9)
    assert numbers(rows, "mean") == numbers(rows, "gain") == [0, 0, 0]


@pytest.mark.parametrize("strategies, games", [("rock,paper,scissors", 1),
                                               ("rock,paper,scissors", 3),
                                               ("rock,paper,random", 300)])
def test_no_cycle_is_named_unless_the_games_support_it(playout, strategies, games):
    done = playout(*HANDS, "--strategy", strategies, "--lineup-games", games,
                   "--objective", "score")
    assert "show no cycle" in done.stdout and "nan" not in done.stdout


def test_a_lineup_takes_every_seating_equally_often(playout):
    def score(taken, seat):
        return (seat + 1) * taken[seat] * taken[seat - 1] ** 2

    play_numbers(playout, "(seat + 1) * self.taken[seat] * self.taken[seat - 1] ** 2", "1,2,3")
    rows = table(playout, "lineups")
    assert len({(row["strategy"], row["against"]) for row in rows}) == len(rows) == 3 * 6
    for row in rows:
        lineup = [int(name[-1]) for name in [row["strategy"], *row["against"].split("+")]]
        scores = [score([lineup[i] for i in order], order.index(0))
                  for order in itertools.permutations(range(3))]
        assert float(row["mean"]) == pytest.approx(sum(scores) / 6)


def test_three_players_who_score_only_when_alone_mix_as_algebra_says(playout):
    # With weights p and q, taking 1 pays q * q and taking 2 pays 2 * p * p. So q = p * sqrt(2).
    play_numbers(playout, "self.taken[seat] * (self.taken.count(self.taken[seat]) == 1)", "1,2")
    p = 1 / (1 + math.sqrt(2))
    assert numbers(table(playout, "equilibrium"), "weight") == pytest.approx([p, 1 - p])


def test_a_cycle_among_three_players_is_named(playout):
    text = play_numbers(playout, "self.taken.count(self.taken[seat] % 3 + 1)", "1,2,3")
    assert "cycle: take:number=1 beats take:number=2, take:number=2 beats take:number=3" in text


@pytest.mark.parametrize("objective, column", [("wins", "win_rate"), ("pips", "mean")])
def test_sevens_lineups_agree_with_simulate_and_follow_the_objective(playout, objective, column):
    rules = ["--objective", objective, "--confidence", 0.9999]
    text = playout(*SEVENS, *rules, "--lineup-games", 20_000, "--out", "out").stdout
    for row in playout.rows("sevens", "simulate", "--strategy", "random,lanes,first", "--opponents",
                            "first", "--games", "1M", "--seed", 2, *rules):
        (own,) = [own for own in table(playout, "lineups")
                  if (own["strategy"], own["against"]) == (row["strategy"], "first+first+first")]
        assert float(own["ci_low"]) < float(row[column]) < float(own["ci_high"])
    rows = table(playout, "equilibrium")
    assert numbers(rows, "weight") == [0, 1, 0]
    assert "picks lanes in every game" in text
    assert float(rows[0]["gain"]) < float(rows[0]["gain_high"]) < 0


def test_lineups_repeat_on_any_threads_and_engine_and_after_resuming(playout):
    playout(*SEVENS, "--lineup-games", 3000, "--out", "whole", "--threads", 1)
    playout(*SEVENS, "--out", "parts")
    for games in [777, 3000]:
        playout(*SEVENS, "--lineup-games", games, "--out", "parts", "--resume", "--threads", 3,
                "--engine", "scalar")
    assert len(playout.tables("whole")) == 4
    assert playout.tables("whole") == playout.tables("parts")


def test_the_lineups_are_counted_and_limited_before_any_game(playout):
    words = ["sevens", "tournament", "--strategy", "search", "--games", 1, "--field-games", 0,
             "--lineup-games", 10, "--vary"]
    plan = playout(*words, "samples=1,2,3,4,5,6,7,8", "--dry-run").stdout
    assert f"would run {1 + 10 * math.comb(8 + 3, 4):,} games" in plan
    assert "--lineup-games: line-ups take at most 8" in playout.refusal(
        *words, "samples=1,2,3,4,5,6,7,8,9")

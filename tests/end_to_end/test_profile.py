"""`profile`, against exact values and against counts from `replay`."""

import collections
import functools
import math
import statistics
from fractions import Fraction
from pathlib import Path

import pytest

GAMES = Path(__file__).resolve().parents[2] / "examples/games"
LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
COUNTDOWN = """
class Game:
    players = 2
    def __init__(self): self.left = 300
    def start(self, luck): self.left = luck.choice([2, 300])
    def seat(self): return self.left % 2
    def moves(self): return [1] * min(self.left, 1)
    def play(self, move, luck): self.left -= 1
    def score(self, seat): return seat
    def measures(self): return MEASURES
"""
FAIR = """
class Game:
    players = 8
    def start(self, luck): self.winner = luck.randrange(8)
    def seat(self): return 0
    def moves(self): return []
    def play(self, move, luck): pass
    def score(self, seat): return int(seat == self.winner)
"""


def profile(playout, *words):
    playout(*words, "--out", "results", "--force")
    return {row["measure"]: {key: float(row[key] or "nan") for key in ("mean", "ci_low", "ci_high")}
            for row in playout.table("results/profile/profile.csv")}


def lengths(playout):
    return {int(row["turns"]): int(row["games"])
            for row in playout.table("results/profile/lengths.csv")}


@functools.cache
def endings_of_noughts(mover=frozenset(), other=frozenset()):
    """The chance of each (turns, whether it is a draw) under random play."""
    free = set(range(9)) - mover - other
    has_line = any(line <= other for line in LINES)
    if has_line or not free:
        return {(9 - len(free), not has_line): Fraction(1)}
    chances = collections.Counter()
    for square in free:
        for ending, chance in endings_of_noughts(other, mover | {square}).items():
            chances[ending] += chance / len(free)
    return chances


def test_noughts_agrees_with_its_whole_tree(playout):
    def mean(value):
        return float(sum(chance * value(*end) for end, chance in endings_of_noughts().items()))

    turns = mean(lambda turns, _: turns)
    exact = {"turns": turns,
             "turns_sd": math.sqrt(mean(lambda turns, _: turns**2) - turns**2),
             "choices": mean(lambda turns, _: sum(range(9, 9 - turns, -1))) / turns,
             "forced": mean(lambda turns, _: turns == 9) / turns,
             "draws": mean(lambda _, is_draw: is_draw), "unfinished": 0,
             "seat_1": mean(lambda turns, is_draw: Fraction(1, 2) if is_draw else turns % 2),
             "seat_2": mean(lambda turns, is_draw: Fraction(1, 2) if is_draw else 1 - turns % 2)}
    assert (round(turns, 6), round(exact["draws"], 6)) == (7.626190, 0.126984)
    found = profile(playout, "game", "profile", GAMES / "noughts.cpp", "--games", "4e5",
                    "--confidence", 0.999, "--skill-games", 0)
    assert list(found) == list(exact)
    for measure, value in exact.items():
        assert found[measure]["ci_low"] <= value <= found[measure]["ci_high"], measure
        assert found[measure]["ci_high"] - found[measure]["ci_low"] < 0.015
    assert not Path("results/profile/skill.csv").exists()


def test_sevens_agrees_with_the_turns_of_replay(playout):
    games = [playout.rows("sevens", "replay", "--game", game, "--strategy", "random")
             for game in range(40)]
    found = profile(playout, "sevens", "profile", "--games", len(games), "--skill-games", 0)
    choices = [[len(turn["playable"].split()) for turn in game] for game in games]
    turns = list(map(len, games))
    assert lengths(playout) == collections.Counter(turns)
    ratio = sum(map(sum, choices)) / sum(turns)
    expected = {"turns": statistics.mean(turns), "turns_sd": statistics.pstdev(turns),
                "choices": ratio, "draws": 0, "unfinished": 0,
                "forced": sum(count < 2 for game in choices for count in game) / sum(turns),
                **{f"seat_{seat}": statistics.mean(game[-1]["seat"] == seat for game in games)
                   for seat in "1234"}}
    assert {name: row["mean"] for name, row in found.items()} == pytest.approx(expected)
    # The jackknife is another way to the standard error of a ratio. Student's t is 2.023 here.
    without = [(ratio * sum(turns) - sum(game)) / (sum(turns) - len(game)) for game in choices]
    error = statistics.pstdev(without) * math.sqrt(len(games) - 1)
    assert found["choices"]["ci_high"] - ratio == pytest.approx(2.023 * error, rel=0.02)


@pytest.mark.parametrize("rules", [
    "--players 2", "--players 8 --ace high", "--opening 7D --passes 3", "--variant shichinarabe",
    "--players 5 --opening 7H --pass-limit 1", "--variant badam-satti"])
@pytest.mark.parametrize("strategy", ["random", "lanes", "watcher.cpp"])
def test_both_engines_give_the_same_profile(playout, strategies, rules, strategy):
    words = ["sevens", "profile", "--strategy", strategy, "--games", 3000, "--skill-games", 0,
             *rules.split()]
    playout(*words, "--engine", "scalar", "--threads", 1, "--out", "scalar")
    playout(*words, "--engine", "vector", "--threads", 3, "--out", "vector")
    assert playout.tables("scalar") == playout.tables("vector")


def test_a_rung_of_the_ladder_is_what_simulate_measures(playout):
    playout("sevens", "profile", "--games", 10, "--skill-games", 500, "--out", "results")
    skill = playout.table("results/profile/skill.csv")
    assert [(row["strategy"], row["opponents"]) for row in skill] == [
        ("farthest", "random"), ("lanes", "random"), ("learned", "random"), ("lanes", "farthest"),
        ("learned", "lanes")]
    for row in skill:
        [same] = playout.rows("sevens", "simulate", "--strategy", row["strategy"], "--opponents",
                              row["opponents"], "--games", 500)
        assert all(row[key] == same[key] for key in ("games", "win_rate", "ci_low", "ci_high"))


def test_more_search_wins_more_often_at_noughts(playout):
    playout("game", "profile", GAMES / "noughts.cpp", "--games", 10, "--out", "results")
    rates = [float(row["win_rate"]) for row in playout.table("results/profile/skill.csv")
             if row["opponents"] == "random"]
    assert len(rates) == 3 and 0.5 < rates[0] < rates[1] < rates[2]


def test_a_resumed_profile_can_play_more_games(playout):
    words = ["sevens", "profile", "--players", 3]
    playout(*words, "--games", 700, "--skill-games", 300, "--out", "longer")
    playout(*words, "--games", 2000, "--skill-games", 900, "--out", "longer", "--resume")
    playout(*words, "--games", 2000, "--skill-games", 900, "--out", "whole")
    assert playout.tables("longer") == playout.tables("whole")


def test_a_fair_game_is_seldom_said_to_favour_a_seat(playout):
    Path("fair.py").write_text(FAIR)
    printed = "".join(playout("game", "profile", "fair.py", "--games", 200, "--skill-games", 0,
                              "--seed", f"{first}..{first + 9}", "--threads", 1).stdout
                      for first in range(1, 60, 10))
    assert printed.count("no clear advantage") >= 56
    assert "Seat 2 does best" in playout("sevens", "profile", "--games", "1e4").stdout


def test_kuhns_own_measure_and_scores_are_those_of_its_tree(playout):
    # At random, a bet is folded to in a quarter of games, and a bet after a check in an eighth.
    found = profile(playout, "game", "profile", GAMES / "kuhn.py", "--games", 8000, "--objective",
                    "score", "--confidence", 0.999, "--skill-games", 0)
    for measure, value in {"folds": 3 / 8, "turns": 2.25, "choices": 2, "score_1": 1 / 8}.items():
        assert found[measure]["ci_low"] <= value <= found[measure]["ci_high"], measure


def test_a_stopped_game_is_a_draw_and_has_no_measures(playout):
    Path("mine.py").write_text(COUNTDOWN.replace("MEASURES", "{'left': self.left - 0.25}"))
    found = profile(playout, "game", "profile", "mine.py", "--games", 50, "--max-turns", 290,
                    "--skill-games", 0)
    counts = lengths(playout)
    assert set(counts) == {2, 290}
    assert found["draws"]["mean"] == found["unfinished"]["mean"] == counts[290] / 50
    assert (found["left"]["mean"], found["forced"]["mean"]) == (-0.25, 1)
    assert playout.table("results/profile/profile.csv")[-1]["games"] == str(counts[2])


@pytest.mark.parametrize("measures, status, message", [
    ("[1]", 1, "mine.py:10: measures() returned [1]; it must return a dictionary"),
    ("{'x': float('nan')}", 1, "gave 'x' the value nan; it must be a number from -100,000"),
    ("{'x': '1'}", 1, "gave 'x' the value '1'"),
    ("{'seat_2': 1}", 2, 'gives "seat_2", but every profile has a measure of that name')])
def test_a_wrong_measure_is_named(playout, measures, status, message):
    Path("mine.py").write_text(COUNTDOWN.replace("MEASURES", measures))
    assert message in playout("game", "profile", "mine.py", "--games", 5, status=status).stderr


def test_the_measures_of_a_cpp_game(playout):
    Path("mine.cpp").write_text((GAMES / "noughts.cpp").read_text().replace(
        "explicit Noughts(Setup& setup) {", """
        int fault = 0;
        void measures(Measures& all) const {
          all.add("marks", fault == 1 ? 1e9 : __builtin_popcount(marks[0] | marks[1]));
          if (fault == 2) all.add("marks", 0);
        }
        explicit Noughts(Setup& setup) { fault = setup.whole("fault", 0);"""))
    words = ["game", "profile", "mine.cpp", "--games", 5000, "--skill-games", 0]
    found = profile(playout, *words)
    assert found["marks"] == pytest.approx(found["turns"])
    assert "must be a number from" in playout(*words, "--rule", "fault=1", status=1).stderr
    assert '"marks" twice in one game' in playout(*words, "--rule", "fault=2", status=1).stderr

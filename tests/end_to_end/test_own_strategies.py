"""Users' own strategies, as Python rankings, in C++ and in numpy."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT
from entries import by_entry, entry, write

pytestmark = pytest.mark.usefixtures("strategies")

SIMULATE = ["sevens", "simulate"]
FORMS = ["farthest_rank.py", "farthest.cpp", "farthest_batch.py"]


def cpp(path, body, members=""):
    return write(path, f"""
        #include <stdexcept>
        #include <playout/strategy.hpp>
        using namespace playout::sevens;
        struct Mine {{
          {members}
          Card choose(const Position& position) const {{ {body} }}
        }};
        PLAYOUT_STRATEGY(Mine)
        """)


def games_by_strategy(playout, strategies, *words):
    """How each game went, for each strategy in turn."""
    playout(*SIMULATE, "--strategy", ",".join(strategies), "--log-games", "--out", "o", "--force",
            *words)
    games = {}
    for row in playout.table("o/simulate/games.csv"):
        games.setdefault(row.pop("strategy"), []).append(row)
    assert len(games) == len(strategies)
    return list(games.values())


def replay_in(message):
    command = message.partition("To see the game: ")[2]
    return shlex.split(command)[1:]


@pytest.mark.parametrize("ace", ["low", "high"])
@pytest.mark.parametrize(
    "players", [pytest.param(n, marks=[] if n == 3 else pytest.mark.slow) for n in range(2, 9)])
def test_each_form_wins_the_games_of_the_built_in_strategy(playout, players, ace):
    lanes = [f"lanes_rank.py:top={13 if ace == 'low' else 14}", "lanes.cpp", "lanes_batch.py"]
    games = games_by_strategy(playout, ["farthest", *FORMS, "lanes", *lanes], "--games", 400,
                              "--players", players, "--ace", ace, "--threads", 1)
    assert games[:4] == [games[0]] * 4
    assert games[4:] == [games[4]] * 4
    assert games[0] != games[4]


@pytest.mark.parametrize("rules", [
    [], ["--players", 3, "--passes", 2, "--ace", "high", "--opening", "7H"]])
def test_cpp_and_numpy_see_the_same_position_on_either_engine(playout, rules):
    both = ["watcher.cpp", "watcher_batch.py"]
    in_cpp, in_numpy = games_by_strategy(playout, both, "--games", 60, *rules, "--threads", 3)
    assert in_cpp == in_numpy
    assert games_by_strategy(playout, both, "--games", 60, *rules, "--engine", "scalar",
                             "--threads", 1) == [in_cpp, in_cpp]


def test_each_form_plays_as_an_opponent(playout):
    def wins(opponents):
        return playout.rows(*SIMULATE, "--strategy", "lanes", "--opponents", opponents,
                            "--games", 3000)[0]["wins"]

    assert wins("+".join(FORMS)) == wins("farthest")


def test_each_form_plays_in_a_tournament_and_a_contest(playout):
    def wins(strategies):
        rows = playout.rows("sevens", "tournament", "--games", 500, "--field-games", 20,
                            "--strategy", ",".join(f"{name}:as=s{i}" for i, name in
                                                   enumerate([*strategies, "lanes"])))
        return {row["strategy"]: row["wins"] for row in rows}

    assert wins(FORMS) == wins(["farthest"] * 3)
    rows = playout.rows("sevens", "contest", "farthest", *FORMS, "--games", 300)
    assert len(rows) == 4
    assert len({row["wins"] for row in rows}) == 1


@pytest.mark.parametrize("form", FORMS)
def test_each_form_replays(playout, form):
    def moves(strategy):
        rows = playout.rows("sevens", "replay", "--game", 5, "--strategy", strategy,
                            "--opponents", "self")
        return [row["move"] for row in rows]

    assert moves(form) == moves("farthest")


def test_a_ranking_is_solved_exactly_and_a_position_strategy_is_not(playout):
    exact = ["sevens", "exact", "--game", 3, "--opponents", "self", "--strategy"]

    def chances(strategy):
        return [row["win_probability"] for row in playout.rows(*exact, strategy)]

    assert chances("lanes_rank.py") == chances("lanes")
    assert "can't be solved exactly" in playout.refusal(*exact, "lanes.cpp")


def test_a_ranking_with_many_scores_is_followed_exactly(playout):
    ranked, chosen = games_by_strategy(playout, ["many_scores.py", "many_scores.cpp"],
                                       "--games", 2000)
    assert ranked == chosen


@pytest.mark.parametrize("body, cause", [
    ("return float('nan')", "which is not a number"),
    ("return None", "which is not a number"),
    ("return card.suit == 'hearts'", "a ranking goes by values alone"),
    ("return 1 / (card.value - 9)", "ZeroDivisionError"),
])
def test_a_bad_ranking_stops_the_run(playout, body, cause):
    write("bad.py", f"def rank(card, held):\n    {body}\n")
    assert cause in playout(*SIMULATE, "--strategy", "bad.py", status=1).stderr


# Each goes wrong only with the king of spades and the ace of hearts in hand, late in a game.
LATE = "positions.hand[:, 3, 12] & positions.hand[:, 2, 0] & (positions.hand.sum((1, 2)) == 4)"
LATE_IN_CPP = ("position.hand.contains({Suit::kSpades, 13}) && position.hand.size() == 4 && "
               "position.hand.contains({Suit::kHearts, 1})")


def faulty(kind):
    if kind in ("illegal", "throw"):
        action = "throw std::runtime_error(\"oh\")" if kind == "throw" else (
            "return position.table.first()")
        return cpp("bad.cpp", f"if ({LATE_IN_CPP}) {action}; return position.playable.first();")
    action = {"nan": "scores[late] = float('nan')", "shape": "scores = scores[:, 0]",
              "raise": "raise KeyError('oh')"}[kind]
    return write("bad.py", f"""
        def score_cards(positions):
            scores, late = positions.playable * 1.0, {LATE}
            if late.any():
                {action}
            return scores
        """)


@pytest.mark.parametrize("kind, cause", [
    ("illegal", "which is not in its hand"), ("throw", 'threw "oh"'), ("nan", "NaN"),
    ("shape", "where (n, 4, 13) is needed"), ("raise", "KeyError")])
def test_a_fault_stops_the_run_with_the_game_to_replay(playout, kind, cause):
    write("marker.py", """
        def human_turn(pgs):
            hand = pgs["player_hand"]
            assert not (len(hand) == 4 and (13, "spades") in hand and (1, "hearts") in hand
                        and len(pgs["playable_cards"]) > 1)
            return pgs["playable_cards"][0]
        """)
    bad = faulty(kind)
    message = playout(*SIMULATE, "--strategy", bad, "--threads", 3, status=1).stderr
    assert cause in message
    assert cause in playout.rows(*replay_in(message))[-1]["note"]
    first = playout(*SIMULATE, "--strategy", "marker.py", "--threads", 1, status=1).stderr
    assert replay_in(message)[:4] == replay_in(first)[:4]

    playout("sevens", "contest", bad, "lanes", "--games", 1000, "--out", "o")
    (fault,) = playout.table("o/contest/faults.csv")
    assert fault["game"] == replay_in(first)[3]
    assert [row["status"] for row in playout.table("o/contest/leaderboard.csv")] == ["ok", "failed"]


def test_a_scorer_is_held_to_the_limits_of_a_bot(playout):
    write("slow.py", "def score_cards(positions):\n    while True:\n        pass\n")
    said = playout(*SIMULATE, "--strategy", "slow.py", "--move-time", 0.2, status=1).stderr
    assert "--move-time 0.2" in said


def test_a_contests_folder_gives_fast_python_entries_but_no_compiled_one(playout):
    for name in FORMS:
        write(f"class/{name}", Path(name).read_text())
    write("class/wrapped.py", "def rank(\n    card,\n    beyond,\n):\n    return 0\n")
    write("class/helper.py", "def rank(card):\n    return 0\n")
    entry("class/bob/play.py")
    write("class/bob/scores.py", Path("farthest_rank.py").read_text())
    playout("sevens", "contest", "class", "--games", 20, "--out", "o")
    assert set(by_entry(playout.table("o/contest/leaderboard.csv"))) == {
        "farthest_rank", "farthest_batch", "wrapped", "bob"}
    skipped = {row["path"]: row["reason"] for row in playout.table("o/contest/skipped.csv")}
    assert "would run inside playout" in skipped["class/farthest.cpp"]


def test_a_file_is_compiled_again_only_when_it_or_its_header_changes(playout, tmp_path):
    def run():
        done = playout(*SIMULATE, "--strategy", "mine.cpp", "--games", 1000, "--csv",
                       env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
        return "compiling" in done.stderr, done.stdout

    write("pick.hpp", "#define PICK first\n")
    source = cpp("mine.cpp", "return position.playable.PICK();")
    source.write_text('#include "pick.hpp"\n' + source.read_text())
    compiled, first = run()
    assert compiled
    assert run() == (False, first)
    write("pick.hpp", "#define PICK last\n")
    compiled, last = run()
    assert compiled and last != first


def test_the_compilers_errors_are_shown(playout):
    cpp("typo.cpp", "return positoin.playable.first();")
    message = playout.refusal(*SIMULATE, "--strategy", "typo.cpp")
    assert "typo.cpp:7:" in message and "positoin" in message
    message = playout.refusal(*SIMULATE, "--strategy", "typo.cpp", env={"CXX": "no-such-c++"})
    assert "needs a C++20 compiler" in message


def test_a_prebuilt_library_plays_unless_it_is_of_another_version(playout):
    def build(source, library):
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-shared", "-fPIC", source,
                        f"-I{ROOT}/library/include", f"-I{ROOT}/sim/include", "-o", library],
                       check=True)
        return library

    built, named = games_by_strategy(playout, [build("first.cpp", "mine.so"), "first"],
                                     "--games", 200)
    assert built == named
    write("later.cpp", 'extern "C" const int* playout_strategy() { static int v = 9; return &v; }')
    assert "version 9" in playout.refusal(*SIMULATE, "--strategy", build("later.cpp", "later.so"))
    write("text.so", "no library")
    assert "can't be loaded" in playout.refusal(*SIMULATE, "--strategy", "text.so")


def test_a_lone_function_of_another_name_is_told_how_to_name_it(playout):
    write("mine.py", "def points(card, held, reach=1):\n    return reach * abs(card.value - 7)\n")
    said = playout(*SIMULATE, "--strategy", "mine.py", status=1).stderr
    assert "name yours as mine.py:points" in said
    named, built_in = games_by_strategy(playout, ["mine.py:points:reach=2", "farthest"],
                                        "--games", 100)
    assert named == built_in


@pytest.mark.parametrize("form", FORMS)
def test_a_run_is_extended_from_its_checkpoint_unless_the_file_has_changed(playout, form):
    words = [*SIMULATE, "--strategy", form, "--by", "ends"]
    playout(*words, "--games", 1000, "--out", "part")
    resumed = playout(*words, "--games", 2000, "--out", "part", "--resume")
    assert "1,000 games came from the checkpoint" in resumed.stderr
    playout(*words, "--games", 2000, "--out", "whole", "--threads", 1)
    assert playout.tables("part") == playout.tables("whole")
    Path(form).write_text(Path(form).read_text() + "\n")
    assert "has changed" in playout.refusal(*words, "--out", "part", "--resume")


def test_a_fault_of_a_whole_batch_offers_no_replay(playout):
    write("wide.py", "def score_cards(p):\n    return p.playable * p.hand_sizes[:, 0]\n")
    said = playout(*SIMULATE, "--strategy", "wide.py", status=1).stderr
    assert "broadcast" in said and "no replay shows it" in said and "To see" not in said


def test_a_scorer_with_chance_of_its_own_is_warned_once(playout):
    write("dice.py", """
        import numpy
        def score_cards(positions):
            return numpy.random.rand(len(positions), 4, 13)
        """)
    said = playout(*SIMULATE, "--strategy", "dice.py,watcher_batch.py", "--games", 100).stderr
    assert said.count("warning") == said.count("dice.py draws from") == 1


def test_a_sign_in_a_number_joins_no_opponents(playout):
    (row,) = playout.rows(*SIMULATE, "--strategy", "first", "--games", 1, "--opponents",
                          "farthest_rank.py:reach=1e+3+first+farthest.cpp:reach=+2")
    assert row["opponents"] == "farthest_rank.py:reach=1e+3+first+farthest.cpp:reach=+2"


@pytest.mark.parametrize("text", [
    '"""\nhuman_turn: not defined here.\n"""', "'''\ndef human_turn(pgs):\n'''",
    "def helper():\n    human_turn = 1", "class Old:\n    def human_turn(self): pass"])
def test_only_a_real_human_turn_makes_a_file_an_entry(playout, text):
    Path("in").mkdir()
    Path("in/mine.py").write_text(text + "\ndef rank(card, held): return abs(card.value - 7)\n")
    own, twin = playout.rows("sevens", "simulate", "--strategy", "in/mine.py,farthest",
                             "--games", 500, "--engine", "vector")
    assert own["wins"] == twin["wins"]
    board = playout.rows("sevens", "contest", "in", "--games", 500)
    assert [(row["entry"], row["wins"]) for row in board] == [("mine", twin["wins"])]

"""Games that users write in C++: scoring, the search, faults, and `game check`."""

import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest
from background import recalled, running, wait_for_saves
from conftest import ROOT

# One file with a rule for each mistake, since each file takes a second to compile.
FLAWED = ROOT / "tests/data/games/flawed.cpp"
GUESS = ROOT / "tests/data/games/guess.cpp"
KUHN = ROOT / "examples/games/kuhn.py"
SURE = ["--confidence", 0.9999]


def holds(row, value):
    return float(row["ci_low"]) <= value <= float(row["ci_high"])


def guess(playout, *words):
    return playout.rows("game", "simulate", GUESS, *SURE, *words)


def test_equal_scores_share_a_win(playout):
    # Each of three seats is right with chance 1/4. All share the win if none is.
    (row,) = guess(playout, "--players", 3, "--games", 200_000, "--log-games", "--out", "out")
    assert holds(row, 1 / 3)
    assert int(row["wins"]) / 200_000 == pytest.approx(1 / 4 * (3 / 4) ** 2, abs=0.004)
    assert int(row["draws"]) / 200_000 == pytest.approx(1 / 4 * 7 / 16 + (3 / 4) ** 3, abs=0.005)
    assert float(row["mean_score"]) == pytest.approx(0.25 * 1.5 - 0.75 * 0.25, abs=0.008)
    games = playout.table("out/simulate/games.csv")
    assert sum(game["won"] == "true" for game in games) == int(row["wins"])
    assert {game["score"] for game in games} == {"1.5", "-0.25"}
    seats = playout.table("out/simulate/seats.csv")
    assert sum(int(seat["draws"]) for seat in seats) == int(row["draws"])


@pytest.mark.parametrize("secret", ["card", "roll"])
def test_no_strategy_sees_a_hidden_card_or_foresees_a_roll(playout, secret):
    Path("cheat.cpp").write_text(f"""#include "{GUESS}"
        struct PeekToo : Peek {{}};
        PLAYOUT_GAME(Guess, PeekToo)""")
    others = ["--strategy", "cheat.cpp"] if secret == "card" else []
    rows = guess(playout, "--strategy", "peek,mcts:iterations=30", *others, "--objective", "score",
                 "--rule", f"secret={secret}", "--games", 20_000)
    assert len(rows) == 2 + bool(others)
    assert all(holds(row, 0.25 * 1.5 - 0.75 * 0.25) for row in rows)


def test_the_search_uses_what_it_may_see(playout):
    (row,) = guess(playout, "--strategy", "mcts:iterations=30", "--objective", "score",
                   "--rule", "secret=open", "--games", 1000)
    assert row["mean"] == "1.5"


def test_with_won_each_winner_counts_one_and_the_search_plays_for_the_objective(playout):
    words = ["game", "simulate", FLAWED, "--rule", "flaw=none", "--opponents", "self", *SURE]
    # Both seats win if the four moves, each 0, 1 or 2, add up to 3: in 16 of the 81 games.
    (row,) = playout.rows(*words, "--games", 100_000)
    assert holds(row, 16 / 81)
    assert int(row["wins"]) + int(row["draws"]) == 100_000
    searching = [*words, "--strategy", "mcts", "--games", 50]
    assert playout.rows(*searching)[0]["win_rate"] == "1"
    assert playout.rows(*searching, "--objective", "score")[0]["mean"] == "8"


def test_a_game_that_is_stopped_is_a_draw_with_a_warning(playout):
    words = ["game", "simulate", GUESS, "--players", 4, "--games", 40, "--strategy", "mcts"]
    done = playout(*words, "--max-turns", 3, "--out", "out")
    assert "40 of 40 games were stopped after 3 turns" in done.stderr
    (row,) = playout.table("out/simulate/summary.csv")
    assert [row[key] for key in ("wins", "draws", "unfinished", "win_rate")] == [
        "0", "40", "40", "0.25"]
    assert "stopped" not in playout(*words, "--max-turns", 4).stderr


def test_rules_make_a_grid_that_a_config_a_record_and_a_report_share(playout):
    rows = guess(playout, "--rule", "sides=2,5", "--rule", "secret=card,roll", "--games", 50_000,
                 "--objective", "score", "--out", "flags")
    assert [(row["rule_sides"], row["rule_secret"]) for row in rows] == [
        ("2", "card"), ("2", "roll"), ("5", "card"), ("5", "roll")]
    assert all(holds(row, 1.75 / int(row["rule_sides"]) - 0.25) for row in rows)
    Path("study.toml").write_text(f"""[[study]]
        kind = "game.simulate"
        file = "{GUESS}"
        rule = {{sides = [2, 5], secret = ["card", "roll"]}}
        games = 50_000
        objective = "score"
        confidence = 0.9999""")
    for config, out in [("study.toml", "config"), ("flags/run.toml", "record")]:
        playout("run", config, "--out", out, "--threads", 1)
        assert playout.tables(out) == playout.tables("flags")


@pytest.mark.slow
def test_a_report_tells_the_rules_apart(playout):
    guess(playout, "--rule", "secret=open,card", "--strategy", "random,peek", "--games", 1000,
          "--objective", "score", "--out", "out")
    playout("report", "out", "--format", "svg")
    page = Path("out/report.html").read_text()
    assert re.search(r"rule_secret = open.{0,40}peek scores 1.5", page)


def test_a_replay_is_the_game_that_was_counted(playout):
    words = [GUESS, "--players", 3, "--strategy", "mcts:iterations=5", "--seed", 7]
    playout("game", "simulate", *words, "--games", 12, "--log-games", "--out", "all")
    for game in playout.table("all/simulate/games.csv"):
        playout("game", "replay", *words, "--game", game["game"], "--out", "one", "--force")
        own = playout.table("one/replay/scores.csv")[int(game["seat"]) - 1]
        assert (own["strategy"], own["score"]) == (game["strategy"], game["score"])


def test_tournament_and_tune_find_the_strategy_that_looks(playout):
    words = [GUESS, "--players", 2, "--rule", "secret=open", "--games", 20_000]
    ratings = playout.rows("game", "tournament", *words, "--strategy", "random,peek")
    assert [row["strategy"] for row in ratings] == ["peek", "random"]
    (best,) = playout.rows("game", "tune", *words, "--strategy", "peek:doubt=0.5",
                           "--vary", "doubt=0..1")
    assert float(best["value"]) < 0.1


@pytest.mark.parametrize("source, games", [(GUESS, 60_000), (KUHN, 1200)])
def test_a_killed_run_resumes_with_the_same_bytes_unless_its_file_changed(playout, source, games):
    mine = Path("mine" + source.suffix)
    mine.write_text(source.read_text())
    words = ["game", "simulate", mine, "--strategy", "mcts:iterations=100", "--players", 2,
             "--games", games]
    playout(*words, "--threads", 1, "--out", "whole")
    with running(playout.program, *words, "--threads", 2, "--out", "killed") as run:
        wait_for_saves(run, "killed")
    mine.write_text(source.read_text() + "\n")
    assert f"{mine} has changed" in playout.refusal(*words, "--out", "killed", "--resume")
    mine.write_text(source.read_text())
    assert recalled(playout(*words, "--out", "killed", "--resume").stderr) > 0
    assert playout.tables("killed") == playout.tables("whole")


@pytest.mark.parametrize("words, message", [
    (["--rule", "side=3"], 'no rule "side"; it has sides=4, secret=card'),
    (["--rule", "sides=2.5"], 'sides: "2.5" is not a whole number'),
    (["--rule", "sides=1e10"], "doesn't fit an int"),
    (["--rule", "secret=crad"], 'did you mean "card"'),
    (["--rule", "sides=1,000"], "write 1000, not 1,000"),
    (["--rule", "sides"], "as in goal=50,100"),
    (["--rule", "sides=2", "--rule", "sides=3"], '"sides" is given twice'),
    (["--rule", "players=2"], "the option players"),
    (["--players", 5], "is for 1 to 4 players, not 5"),
    (["--strategy", "peak"], 'no strategy "peak"; did you mean "peek"'),
    (["--strategy", "peek:dout=1"], 'no parameter "dout"; it has doubt=0'),
    (["--strategy", "mcts:iterations=0"], "iterations must be from 1"),
    (["--strategy", FLAWED], "must include the game"),
    (["--strategy", ROOT / "tests/end_to_end/conftest.py"], "in the game's language"),
])
def test_bad_input_is_refused(playout, words, message):
    assert message in playout.refusal("game", "simulate", GUESS, *words)


@pytest.mark.parametrize("old, new, message", [
    ("hide(int /*seat*/, Luck& luck)", "hide(Luck& luck)", "`void hide(int seat, Luck&)`"),
    ("return mover;", "return movr;", r"mine.cpp:\d+:\d+: error"),
    ("PLAYOUT_GAME(Guess, Peek)", "", "holds no game"),
])
def test_a_file_that_is_no_game_says_why(playout, old, new, message):
    assert old in GUESS.read_text()
    Path("mine.cpp").write_text(GUESS.read_text().replace(old, new))
    pattern = message if "\\" in message else re.escape(message)
    assert re.search(pattern, playout.refusal("game", "check", "mine.cpp"))


@pytest.mark.parametrize("flaw, check, advice", [
    ("endless", "ends", "once the game is over"),
    ("seat", "seats", "numbered from 0 to 1"),
    ("twice", "moves", "listed 1 twice"),
    ("chance", "chance", "Take all chance from `luck`"),
    ("shared", "copies", "changed the original"),
    ("hide", "hide", "that seat's own moves"),
    ("view", "hide", "what show gives"),
    ("score", "scores", "returned nan"),
    ("throw", "runs", 'threw "no such card"'),
    ("illegal", "strategies", "first chose 7, but the legal moves were 0, 1, 2"),
])
def test_check_finds_each_mistake(playout, flaw, check, advice):
    done = playout("game", "check", FLAWED, "--rule", f"flaw={flaw}", "--out", "out", status=1)
    assert advice in done.stderr
    rows = playout.table("out/check/checks.csv")
    assert [row["check"] for row in rows if row["passed"] == "false"] == [check]


@pytest.mark.parametrize("name", ["mine.cpp", "mine.py"])
def test_a_new_game_passes_every_check_and_replaces_no_file(playout, name):
    playout("game", "new", name)
    assert {row["passed"] for row in playout.rows("game", "check", name)} == {"true"}
    assert "already exists" in playout.refusal("game", "new", name)


def test_check_warns_of_a_deal_that_is_not_hidden(playout):
    Path("mine.cpp").write_text(GUESS.read_text().replace("void hide(", "void unused("))
    assert "has start but no hide" in playout("game", "check", "mine.cpp").stderr


@pytest.mark.parametrize("flaw", ["seat", "score", "throw", "illegal"])
def test_a_fault_comes_with_the_command_that_shows_it(playout, flaw):
    said = playout("game", "simulate", FLAWED, "--rule", f"flaw={flaw}", "--strategy", "first",
                   "--seed", 5, status=1).stderr
    reason, command = re.search(r"game \d+: (.*)\nTo see the game: playout (.*)", said).groups()
    assert f"The game stopped: {reason}" in playout(*shlex.split(command)).stdout


@pytest.mark.parametrize("flaw", ["abort", "recursion"])
def test_a_crash_names_the_file_and_the_game(playout, flaw):
    done = subprocess.run(
        ["sh", "-c", 'ulimit -c 0; exec "$@"', "sh", playout.program, "game", "simulate", FLAWED,
         "--rule", f"flaw={flaw}"], capture_output=True, text=True)
    # A sanitizer's handler comes next, and exits with a status of its own.
    assert done.returncode in (-signal.SIGABRT, -signal.SIGSEGV, 1)
    assert re.search(r"flawed.cpp crashed.*\n.*playout game replay .* --game \d+\n", done.stderr)

"""`sevens contest`: finding entries, surviving them, and settling first place."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest
from entries import FIRST, by_entry, entry, write

CONTEST = ("sevens", "contest")


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PLAYOUT_PYTHON", sys.executable)


def write_troublemakers():
    late = 'if pgs["playable_cards"] == [(13, "spades")]: '
    entry("in/good.py")
    entry("in/nonsense.py", 'return random.choice([object(), "7H", 7, [7], ([], 1), (7, "cups")])',
          "import random")
    entry("in/slip.py", 'if pgs["player_hand"] == [(13, "spades")]: return 1, "clubs"')
    entry("in/raises.py", late + "raise KeyError('no king')\nreturn None")
    entry("in/exits.py", late + "raise SystemExit(3)")
    entry("in/greedy.py", "while True: hoard.append([0] * 10**6)", "hoard = []")
    write("in/typo.py", "def human_turn(pgs)\n    pass")
    write("in/empty/human_turn.py", "")


def test_faulty_entries_are_listed_last_and_the_others_finish(playout):
    write_troublemakers()
    for threads in 1, 2:
        playout(*CONTEST, "in", "first", "--games", 200, "--memory", 64, "--threads", threads,
                "--out", f"out{threads}")
    assert playout.tables("out1") == playout.tables("out2")

    rows = playout.table("out1/contest/leaderboard.csv")
    assert [row["status"] == "failed" for row in rows] == [False] * 4 + [True] * 5
    board = by_entry(rows)
    simulated = playout.rows("sevens", "simulate", "--strategy", "first", "--games", 200)[0]
    for name in "good", "nonsense", "slip", "first":
        for column in "games", "wins", "ci_low", "ci_high":
            assert board[name][column] == simulated[column]
    assert (board["good"]["status"], board["good"]["faults"]) == ("ok", "0")
    assert board["slip"]["status"] == "ok" and int(board["slip"]["faults"]) > 0
    assert board["nonsense"]["status"] == "often illegal"
    cards_played = 200 * (13 - float(simulated["mean_cards_left"]))
    assert int(board["nonsense"]["faults"]) == round(cards_played)
    assert board["raises"]["reason"] == "raised KeyError: 'no king' (raises.py, line 3)"
    assert board["exits"]["reason"] == "exited with status 3"
    assert "64 MiB" in board["greedy"]["reason"]
    assert "SyntaxError" in board["typo"]["reason"]
    assert "defines no function human_turn" in board["empty"]["reason"]

    faults = playout.table("out1/contest/faults.csv")
    assert [(fault["entry"], fault["fault"]) for fault in faults] == [
        ("empty", "load"), ("exits", "exit"), ("greedy", "memory"), ("nonsense", "illegal"),
        ("raises", "illegal"), ("raises", "error"), ("slip", "illegal"), ("typo", "load")]
    for fault in faults:
        turns = playout.rows(*shlex.split(fault["replay"])[1:])
        note = f"{fault['fault']}: {fault['reason']}"
        assert (fault["seat"], note) in [(turn["seat"], turn["note"]) for turn in turns]


def test_an_endless_loop_is_out_and_check_shows_where(playout):
    entry("loops.py", "while True: pass")
    shown = playout(*CONTEST, "loops.py", "lanes", "--check", "--move-time", 0.2).stdout
    assert "took more than 0.2 s over a move" in shown and "line 3 in human_turn" in shown
    assert shown.endswith("1 of 2 entries played 20 games without a fault.\n")


def test_a_faulty_opponent_stops_the_contest_and_blames_no_entry(playout):
    entry("bad.py", "1 / 0")
    done = playout(*CONTEST, "first", "lanes", "--opponents", "bad.py", status=1)
    assert "bad.py raised ZeroDivisionError" in done.stderr


def test_an_opponent_never_has_the_label_of_another_file_that_is_an_entry(playout):
    for folder in "a", "b":
        shutil.copy(playout.root / "sim/sevens/strategies/learned.policy",
                    write(f"{folder}/mine.policy", ""))
    (row,) = playout.rows(*CONTEST, "a/mine.policy", "--opponents", "b/mine.policy", "--games", 4)
    assert (row["entry"], row["opponents"]) == ("mine.policy", "b/mine.policy")


def test_entries_with_the_same_helper_name_each_get_their_own(playout):
    shutil.copy(playout.root / "tests/data/lanes_entry.py", write("in/ann/helper.py", ""))
    write("in/bob/helper.py", f"def human_turn(pgs): {FIRST}")
    for name in "ann", "bob":
        write(f"in/{name}/human_turn.py", "from helper import human_turn")
    board = by_entry(playout.rows(*CONTEST, "in", "lanes", "first", "--games", 100))
    assert board["ann"]["wins"] == board["lanes"]["wins"] != board["first"]["wins"]
    assert board["bob"]["wins"] == board["first"]["wins"]


def test_prints_go_to_a_capped_log_and_a_name_stays_text(playout):
    entry("in/=x.py", 'print("chatter " * 1000)')
    done = playout(*CONTEST, "in", "--games", 8, "--log-bytes", 20_000, "--out", "out")
    log = Path("out/contest/logs/=x.log").read_text()
    assert log.startswith("chatter") and len(log) == 20_000 and "cut short" in log
    assert "chatter" not in done.stdout + done.stderr + str(playout.tables("out"))
    assert playout.table("out/contest/leaderboard.csv")[0]["entry"] == "'=x"


def test_every_file_in_a_folder_is_an_entry_a_part_of_one_or_listed(playout):
    for path in ["ann.py", "Zoë Ñ/human_turn.py", "batch/bob/sevens-main/human_turn.py",
                 "batch/cy/my_bot.py", "batch/ann.py", "dee/human_turn.py", "dee/old.py",
                 "__MACOSX/ann.py", "eve/human_turn.py.txt", ".ann.py"]:
        entry(f"in/{path}")
    write("in/dee/weights.csv", "")
    write("in/dee/main.py", "from human_turn import human_turn")
    write("in/fay.py", "def human_trun(pgs): pass")
    write("in/gus.zip", "")
    Path("in/hal").mkdir()
    Path("in/loop").symlink_to(".")
    done = playout(*CONTEST, "in", "--games", 1, "--threads", 1, "--out", "out")
    board = by_entry(playout.table("out/contest/leaderboard.csv"))
    assert set(board) == {"in/ann.py", "batch/ann.py", "Zoë Ñ", "bob", "cy", "dee"}
    assert {row["status"] for row in board.values()} == {"ok"}
    skipped = {row["path"]: row["reason"] for row in playout.table("out/contest/skipped.csv")}
    assert set(skipped) == {f"in/{path}" for path in [
        ".ann.py", "__MACOSX", "dee/old.py", "eve/human_turn.py.txt", "fay.py", "gus.zip", "hal",
        "loop"]}
    assert "human_trun" in skipped["in/fay.py"] and "unpack" in skipped["in/gus.zip"]
    assert all(path in done.stderr for path in skipped)
    assert "human_turn.py.txt" in playout.refusal(*CONTEST, "in/eve")


def test_an_entry_is_found_however_it_binds_its_function(playout):
    choose = 'def choose(pgs): return (pgs["playable_cards"] or [None])[0]\n'
    write("in/late.py",
          choose + "def set_up():\n  global human_turn\n  human_turn = choose\nset_up()")
    write("in/long.py",
          choose + "human_turn = choose\ndef f(x):\n  if x: pass\n" + "  elif x: pass\n" * 1100)
    write("in/star.py", "def rank(card, *rest): return 1")
    write("in/loop.py", "def rank(card, held): return 1\nx = [0 for human_turn in range(3)]")
    playout(*CONTEST, "in", "--games", 1, "--out", "out")
    board = by_entry(playout.table("out/contest/leaderboard.csv"))
    assert {name: row["status"] for name, row in board.items()} == dict.fromkeys(
        ["late", "long", "star", "loop"], "ok")


def test_a_syntax_error_shows_on_the_leaderboard_only_for_an_entry(playout):
    for name, code in {"assigns": "human_turn = max", "imports": "from mine import human_turn",
                       "bare": "def human_turn:", "comment": "# def human_turn(pgs):",
                       "method": "class Deck:\n  def rank(card, held): pass"}.items():
        write(f"in/{name}.py", code + '\nprint "Python 2"')
    playout(*CONTEST, "in", "first", "--games", 1, "--out", "out")
    board = by_entry(playout.table("out/contest/leaderboard.csv"))
    assert {name for name, row in board.items() if "SyntaxError" in str(row)} == {
        "assigns", "imports", "bare"}
    assert {row["path"] for row in playout.table("out/contest/skipped.csv")} == {
        "in/comment.py", "in/method.py"}


def test_a_stray_human_turn_does_not_swallow_the_folder_of_entries(playout):
    for path in "human_turn.py", "ann.py":
        entry(f"in/{path}")
    assert len(playout.rows(*CONTEST, "in", "--games", 1)) == 2


def test_the_default_seed_draws_a_warning(playout):
    entry("ann.py")
    assert "default seed" in playout(*CONTEST, "ann.py", "--games", 1).stderr
    assert "seed" not in playout(*CONTEST, "ann.py", "--games", 1, "--seed", 2).stderr


@pytest.mark.parametrize("words, stop_reason, standings, ending", [
    (["first", "lanes"], "settled", ["winner", "behind"], "The winner is lanes"),
    (["first", "farthest"], "settled", ["winner", "behind"], "The winner is farthest"),
    (["first", "random", "--tie-margin", 0.1], "settled", ["leader", "tied"], "is a tie"),
    (["first", "random", "--max-games", 1100], "cap", ["leader", "open"], "raise --max-games"),
    (["first", "lanes", "--games", 5], "games", ["leader", "open"], "can't separate"),
])
def test_the_leaderboard_ends_with_a_verdict(playout, words, stop_reason, standings, ending):
    assert ending in playout(*CONTEST, *words, "--out", "out").stdout.splitlines()[-1]
    rows = playout.table("out/contest/leaderboard.csv")
    assert [(row["stop_reason"], row["standing"]) for row in rows] == [
        (stop_reason, standing) for standing in standings]


def test_play_goes_past_1000_games_only_for_a_close_race_and_stops_alike_on_any_threads(playout):
    assert playout.rows(*CONTEST, "first", "lanes")[0]["games"] == "1000"
    close = [playout.rows(*CONTEST, "first", "farthest", "--threads", n) for n in (1, 3)]
    assert close[0] == close[1] and 1000 < int(close[0][0]["games"]) < 200_000


def test_a_resumed_contest_keeps_its_faults(playout):
    entry("in/ann.py", "return None")
    entry("in/bob/human_turn.py", "1 / 0")
    words = [*CONTEST, "in", "--threads", 1, "--games"]
    playout(*words, 40, "--out", "whole")
    playout(*words, 10, "--out", "parts")
    playout(*words, 40, "--out", "parts", "--resume")
    assert playout.tables("parts") == playout.tables("whole")
    assert "seed" in playout.refusal(*words, 50, "--out", "parts", "--resume", "--seed", 2)


@pytest.mark.parametrize("out", ["results", "new/results", "empty", "."])
def test_a_contest_never_lists_its_own_output(playout, out):
    entry("ann.py", "print('thinking')")
    write("notes.txt", "")
    Path("empty").mkdir()
    for games in 2, 4:
        playout(*CONTEST, ".", "--games", games, "--out", out, "--resume")
        skipped = [Path(row["path"]).name for row in playout.table(f"{out}/contest/skipped.csv")]
        assert skipped == ["empty"] * (out != "empty") + ["notes.txt"]


@pytest.mark.skipif(not shutil.which("perl"), reason="needs perl")
def test_the_shipped_contest_runs_and_its_record_repeats_it(playout):
    flags = ["--set", "games=400", "--set", "threads=1"]
    done = playout("run", playout.root / "configs/contest.toml", *flags, "--out", "out")
    rows = playout.table("out/contest/leaderboard.csv")
    assert [row["entry"] for row in rows[:2]] == ["pass_reader", "starter"]
    assert [row["faults"] for row in rows] == ["0"] * 4 and "skipped" not in done.stderr
    playout("run", "out/run.toml", "--out", "again")
    assert playout.tables("again") == playout.tables("out")

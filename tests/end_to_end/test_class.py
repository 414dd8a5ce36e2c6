"""A contest for a whole class: the machine's limits, late entries, forfeits and retirement."""

import os
import random
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from background import recalled
from conftest import ROOT
from entries import FIRST, by_entry, entry, write

CONTEST = ("sevens", "contest", "--seed", 5)
LAST = 'return pgs["playable_cards"][-1]'


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PLAYOUT_PYTHON", sys.executable)


def limited(**limits):
    def lower():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return lower


@pytest.mark.slow
def test_the_processes_alive_follow_the_threads_and_not_the_entries(playout):
    count = """
        import os
        def siblings():
            tasks = f"/proc/{os.getppid()}/task"
            return sum(len(open(f"{tasks}/{task}/children").read().split())
                       for task in os.listdir(tasks))
        os.write(2, b"%d\\n" % siblings())
        """
    for number in range(60):
        entry(f"in/{number}.py", top=count)
    playout(*CONTEST, "in", "--games", 4, "--threads", 2, "--out", "o",
            preexec_fn=limited(NOFILE=1024))
    assert [row["status"] for row in playout.table("o/contest/leaderboard.csv")] == ["ok"] * 60
    alive = [int(line) for log in Path("o/contest/logs").iterdir() for line in log.open()]
    assert len(alive) == 240 and max(alive) <= 16


@pytest.mark.slow
def test_tight_limits_give_the_right_leaderboard_or_an_honest_error(playout):
    for name in "abcde":
        entry(f"in/{name}.py", top="hoard = bytearray(60 << 20)")
    words = [*CONTEST, "in", "--games", 4, "--threads", 2]
    playout(*words, "--out", "free")
    chance = random.Random(1)
    endings = set()
    for attempt in range(12):
        limits = ({"NOFILE": chance.randrange(8, 50)} if attempt % 3
                  else {chance.choice(["AS", "DATA"]): chance.randrange(50, 300) << 20})
        out = ["--out", f"o{attempt}", "--resume"]
        done = subprocess.run([playout.program, *map(str, words), *out], capture_output=True,
                              text=True, preexec_fn=limited(**limits))
        endings.add(done.returncode == 0)
        if done.returncode != 0:
            assert done.returncode == 1 and "playout: " in done.stderr, (limits, done.stderr)
            playout(*words, *out)
        assert playout.tables(f"o{attempt}") == playout.tables("free"), limits
    assert endings == {True, False}


def test_a_python_that_dies_before_it_reads_an_entry_blames_no_entry(playout):
    entry("ann.py")
    write("site/sitecustomize.py", "import os, sys\nif len(sys.argv) > 2: os._exit(9)")
    done = playout(*CONTEST, "ann.py", env={"PYTHONPATH": str(Path("site").resolve())}, status=1)
    assert "Python exited with status 9 before it had read the file" in done.stderr


def test_entries_may_change_below_the_opponents_file_unless_it_uses_them(playout):
    entry("house.py", top="import subs.tools")
    write("subs/tools.py", "")
    entry("subs/ann.py")
    words = [*CONTEST, "subs", "--opponents", "house.py", "--games", 30]
    playout(*words, "--out", "o")
    entry("subs/carol.py", LAST)
    assert "played yet: carol\n" in playout(*words, "--out", "o", "--resume").stderr
    entry("subs/ann.py", LAST)
    assert "played yet: ann\n" in playout(*words, "--out", "o", "--resume").stderr
    playout(*words, "--out", "fresh")
    assert playout.tables("o") == playout.tables("fresh")
    write("subs/tools.py", "CHANGED = True")
    assert "tools.py has changed" in playout.refusal(*words, "--out", "o", "--resume")


def test_a_resumed_contest_plays_only_the_added_and_changed_entries(playout):
    entry("in/ann.py", top="print('loaded')")
    entry("in/bob/human_turn.py", "return pgs['playable_cards'][PLACE]",
          "PLACE = int(open('place.txt').read())")
    write("in/bob/place.txt", "0")
    entry("in/cy.py", "1 / 0")
    entry("in/dee.py")
    words = [*CONTEST, "in", "--games", 30, "--log-games"]
    playout(*words, "--out", "o")
    log = Path("o/contest/logs/ann.log").read_text()

    write("in/bob/place.txt", "-1")
    assert "played yet: bob\n" in playout(*words, "--out", "o", "--resume").stderr
    entry("in/cy.py", LAST)
    entry("in/abe.py", LAST)
    Path("in/dee.py").unlink()
    resumed = playout(*words, "lanes", "--out", "o", "--resume")
    assert "played yet: abe, cy, lanes\n" in resumed.stderr
    assert recalled(resumed.stderr) == 2 * 30
    assert Path("o/contest/logs/ann.log").read_text() == log
    playout(*words, "lanes", "--out", "fresh")
    assert playout.tables("o") == playout.tables("fresh")


def test_a_checkpoint_of_the_first_release_takes_no_new_entry(playout):
    shutil.copytree(ROOT / "tests/data/format-1/studies/contest", ".", dirs_exist_ok=True)
    assert "entries" in playout.refusal("run", "study.toml", "--out", "half-done", "--resume",
                                        "--set", "entries=lanes,learned,farthest,first")


@pytest.mark.parametrize("fault, kind", [("1 / 0", "error"), ("raise SystemExit(1)", "exit")])
def test_a_forfeit_loses_one_game_up_to_the_limit(playout, fault, kind):
    entry("ann.py", f'if pgs["player_hand"][0] == (1, "clubs") and not any(pgs["table"]): {fault}')
    words = [*CONTEST, "ann.py", "first", "--games", 120, "--on-error", "forfeit", "--log-games"]
    for threads in 1, 3:
        playout(*words, "--threads", threads, "--out", f"o{threads}")
    assert playout.tables("o1") == playout.tables("o3")
    games = playout.table("o1/contest/games.csv")
    own, plain = ([row for row in games if row["entry"] == name] for name in ("ann", "first"))
    lost = [row["game"] for row in own if not row["winner"]]
    assert len(lost) > 3
    assert [row["won"] for row in own] == [
        "false" if row["game"] in lost else row["won"] for row in plain]
    ann = by_entry(playout.table("o1/contest/leaderboard.csv"))["ann"]
    assert (ann["status"], ann["games"], ann["forfeits"]) == ("ok", "120", str(len(lost)))
    (row,) = playout.table("o1/contest/faults.csv")
    assert (row["fault"], row["count"], row["game"]) == (kind, str(len(lost)), lost[0])

    for limit, status in (len(lost), "ok"), (len(lost) - 1, "failed"):
        assert by_entry(playout.rows(*words, "--max-forfeits", limit))["ann"]["status"] == status


def test_a_beaten_entry_retires_and_its_time_is_outside_the_tables(playout):
    entry("slow.py")
    done = playout(*CONTEST, "slow.py", "lanes", "learned", "--retire", "--out", "o")
    rows = playout.table("o/contest/leaderboard.csv")
    assert [(row["entry"], row["status"], row["standing"]) for row in rows] == [
        ("learned", "ok", "winner"), ("lanes", "ok", "behind"), ("slow", "retired", "behind")]
    assert int(rows[2]["games"]) <= 400 < 1000 < int(rows[0]["games"])
    assert done.stderr.index("a move: slow") < done.stderr.index("a move: lanes")
    assert [row["games"] for row in playout.table("o/contest/pairs.csv")] == [
        rows[0]["games"], rows[2]["games"], rows[2]["games"]]


def test_the_pairs_and_games_are_those_of_simulate(playout):
    playout(*CONTEST, "first", "lanes", "--games", 1300, "--log-games", "--out", "o")
    playout("sevens", "simulate", "--strategy", "first,lanes", "--seed", 5, "--games", 1300,
            "--log-games", "--out", "s")
    for table, columns in [("pairs", ["baseline", "difference", "ci_low", "p_value"]),
                           ("games", ["game", "winner", "cards_left", "passes_made", "hand"])]:
        own, plain = (sorted([row[name], *map(row.get, columns)] for row in playout.table(path))
                      for name, path in [("entry", f"o/contest/{table}.csv"),
                                         ("strategy", f"s/simulate/{table}.csv")])
        assert own == plain


def test_packages_and_nested_folders_are_entries_in_any_study(playout):
    write("in/ann/human_turn.py", "from .pick import human_turn")
    write("in/ann/pick.py", f"def human_turn(pgs): {FIRST}")
    write("in/json/__init__.py", "from .play.turn import human_turn")
    write("in/json/rules.py", "PLACE = 0")
    write("in/json/play/__init__.py", "")
    entry("in/json/play/turn.py", "return pgs['playable_cards'][PLACE]",
          "from ..rules import PLACE")
    write("in/bob/sevens-main/bot/__init__.py", "")
    write("in/bob/sevens-main/bot/rules.py", "PLACE = 0")
    entry("in/bob/sevens-main/bot/main.py", top="from . import rules\nimport bot.rules")
    board = by_entry(playout.rows(*CONTEST, "in", "first", "--games", 8))
    assert {name: row["status"] for name, row in board.items()} == dict.fromkeys(
        ["ann", "json", "bob", "first"], "ok")
    rows = playout.rows("sevens", "simulate", "--strategy", "in/ann,in/json,in/bob", "--games", 8)
    assert [row["strategy"] for row in rows] == ["ann", "json", "bob"]


@pytest.mark.slow
def test_cards_go_to_a_spawned_pool_and_back(playout):
    entry("ann.py", """
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(pick, (pgs["playable_cards"],))
        """, """
        import multiprocessing
        from return_suits import return_suits
        def pick(cards):
            return min(cards, key=lambda card: return_suits().index(card.suit))
        """)
    board = by_entry(playout.rows(*CONTEST, "ann.py", "--games", 1, "--move-time", 60))
    assert (board["ann"]["status"], board["ann"]["faults"]) == ("ok", "0")


def test_a_card_as_text_is_shown_the_expected_form(playout):
    entry("ann.py", "return '7H'")
    assert "such as (7, 'hearts')" in playout(*CONTEST, "ann.py", "--check").stdout


def test_names_stay_text(playout):
    names = [os.fsdecode(b"Ren\xe9"), "\x1b[2J\x9b1m"]
    for name in names:
        entry(f"{name}.py", "return None")
    done = playout(*CONTEST, *(f"{name}.py" for name in names), "--games", 4, "--out", "o")
    assert not {"\x1b", "\x9b"} & set(done.stdout + done.stderr)
    assert set(by_entry(playout.table("o/contest/leaderboard.csv"))) == {"René", names[1]}
    env = {**os.environ, "PATH": f"{playout.program.parent}:{os.environ['PATH']}"}
    for fault in playout.table("o/contest/faults.csv"):
        shown = subprocess.check_output(fault["replay"], shell=True, env=env)
        assert "illegal: returned no card" in shown.decode()
    playout("run", "o/run.toml", "--out", "again")
    assert playout.tables("again") == playout.tables("o")


@pytest.mark.parametrize("entry, data, opened", [
    ("ann/human_turn.py", "ann/w1.txt", 'with_name("w%d.txt" % 1)'),
    ("cy.py", "cy.json", 'with_suffix(".json")')])
def test_a_data_file_that_an_entry_does_not_spell_out_counts_as_its_own(playout, entry, data,
                                                                        opened):
    Path("class", entry).parent.mkdir(parents=True)
    Path("class", entry).write_text(
        f"from pathlib import Path\nPICK = int(Path(__file__).{opened}.read_text())\n"
        "def human_turn(pgs):\n    return pgs['playable_cards'][PICK]\n")
    words = ["sevens", "contest", "class", "random", "--games", 40, "--seed", 99]
    playout(*words, "--out", "out")
    for pick in ("0", "-1"):
        Path("class", data).write_text(pick)
        playout(*words, "--out", "out", "--resume")
        playout(*words, "--out", "fresh", "--force")
        assert playout.tables("out") == playout.tables("fresh")

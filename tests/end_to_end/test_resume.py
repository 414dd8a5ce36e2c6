"""Runs that are killed, interrupted or extended end with the bytes of an unbroken run."""

import itertools
import resource
import shlex
import signal
import shutil
import subprocess
from pathlib import Path

import pytest
from background import (EAGER, every_file, last_save, recalled, running, signal_at,
                        wait_for_saves, wait_until)

SIMULATE = ["sevens", "simulate", "--strategy", "lanes,first"]
# The scalar engine is slow enough to be caught in the middle, and the vector engine then ends soon.
LONG = [*SIMULATE, "--games", "3e6"]
SLOWLY = ["--engine", "scalar"]
ENDLESS = [*SIMULATE, "--games", "1e12"]
SHORT = [*SIMULATE, "--games", "5000"]


def kill_again_and_again(playout, words, kills):
    for kill in range(kills):
        flags = ["--out", "broken", "--resume", "--threads", 1 + kill % 2]
        # In the midst of a save, the first of which holds no work, or else before the run can end.
        moments = f"{2 + kill % 2 if kill else 1} head 1 .csv"
        env = {**EAGER, **signal_at(playout, signal.SIGKILL, moments)}
        playout(*words, *flags, env=env, status=-signal.SIGKILL)


def check_end(playout, words, folder="broken"):
    """Resumes the run, compares it with an unbroken one, and returns how much it had saved."""
    resumed = playout(*words, "--out", folder, "--resume", "--threads", 3)
    unbroken = playout(*words, "--out", "unbroken", "--threads", 2)
    assert playout.tables(folder) == playout.tables("unbroken")
    assert resumed.stdout == unbroken.stdout
    assert not list(Path(folder).rglob("*.partial"))
    return recalled(resumed.stderr)


def test_a_sevens_run_survives_kills(playout):
    kill_again_and_again(playout, [*LONG, *SLOWLY], kills=6)
    assert 0 < check_end(playout, LONG) < 6_000_000


@pytest.mark.slow
def test_a_sweep_survives_kills(playout):
    words = ["dimension", "sweep", "--cards", "6", "--without", "below"]
    kill_again_and_again(playout, words, kills=4)
    assert check_end(playout, words) > 0


def test_exact_deals_are_extended_and_cut_back_with_no_table_left_over(playout):
    words = ["sevens", "exact", "--game", 0, "--strategy", "lanes", "--opponents", "first"]
    for games in (2, 4, 1):
        playout(*words, "--games", games, "--out", "resumed", "--resume")
        playout(*words, "--games", games, "--out", "unbroken", "--force")
        assert playout.tables("resumed") == playout.tables("unbroken")


def test_one_recalled_deal_is_singular(playout):
    words = ["sevens", "exact", "--game", 0, "--strategy", "lanes", "--opponents", "first"]
    playout(*words, "--out", "out")
    assert "1 deal came from" in playout(*words, "--games", 2, "--out", "out", "--resume").stderr


def test_a_streamed_table_loses_and_doubles_no_row(playout):
    words = [*SIMULATE, "--games", "200000", "--log-games"]
    kill_again_and_again(playout, [*ENDLESS, "--log-games", *SLOWLY], kills=3)
    assert check_end(playout, words) > 0
    assert Path("broken/simulate/games.csv").read_bytes().count(b"\n") == 1 + 400_000


def test_a_precision_stop_survives_kills(playout):
    words = [*SIMULATE, "--precision", "0.0007"]
    kill_again_and_again(playout, [*words, *SLOWLY], kills=3)
    assert check_end(playout, words) > 0


@pytest.mark.slow
def test_training_survives_kills(playout):
    words = ["sevens", "train", "--games", "300000", "--rounds", "60"]
    kill_again_and_again(playout, [*words, *SLOWLY], kills=4)
    assert recalled(playout(*words, "--out", "broken", "--resume").stderr) > 0
    playout(*words, "--out", "unbroken")
    for name in ["trained.policy", "curve.csv"]:
        assert Path("broken/train", name).read_bytes() == Path("unbroken/train", name).read_bytes()


@pytest.mark.parametrize("most_bytes", [1500, 300_000], ids=["checkpoint", "table"])
def test_a_run_whose_files_could_not_be_written_resumes(playout, most_bytes):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    words = [*SIMULATE, "--games", "20000", "--log-games"]
    failed = playout(*words, "--out", "broken", status=1, preexec_fn=limit_files)
    assert "can't write broken/" in failed.stderr
    assert failed.stderr.endswith("--out broken --resume\n")
    saved = check_end(playout, words)
    assert saved > 0 or most_bytes < 10_000


def test_a_run_whose_standard_output_was_full_resumes(playout):
    with open("/dev/full", "w") as full:
        playout(*SHORT, "--csv", "--out", "broken", status=1, stdout=full)
    check_end(playout, [*SHORT, "--csv"])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_and_gives_the_command_to_go_on(playout, number):
    folder = "Zoë's results"
    words = [*SIMULATE, "--games", "400000"]
    flags = [*SLOWLY, "--threads", 1, "--force", "--out", folder]
    # The twentieth write is one of work to the journal.
    env = {"PLAYOUT_CHECKPOINT_SECONDS": "10000", **signal_at(playout, number, "20 pwrite")}
    messages = playout(*words, *flags, env=env, status=130).stderr
    resumed = subprocess.run(messages.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert recalled(resumed.stderr) > 0
    check_end(playout, words, folder)


def test_a_second_sigterm_costs_neither_the_save_nor_the_command_to_go_on(playout):
    # The second comes just before the head of the last save is renamed.
    signals = signal_at(playout, signal.SIGTERM, "20 pwrite 2 head")
    env = {"PLAYOUT_CHECKPOINT_SECONDS": "10000", **signals}
    stopped = playout(*LONG, *SLOWLY, "--threads", 1, "--out", "broken", env=env, status=130)
    assert stopped.stderr.endswith("--out broken --resume\n")
    assert check_end(playout, LONG) > 0


def test_a_second_ctrl_c_ends_the_run_at_once(playout):
    signals = signal_at(playout, signal.SIGINT, "20 pwrite 2 head")
    env = {"PLAYOUT_CHECKPOINT_SECONDS": "10000", **signals}
    playout(*LONG, *SLOWLY, "--threads", 1, "--out", "out", env=env, status=-signal.SIGINT)


def test_an_interrupt_does_not_wait_for_a_bot(playout):
    Path("asleep.py").write_text(
        "import time\n"
        "def human_turn(pgs):\n"
        "    open('began', 'w').close()\n"
        "    time.sleep(1000)\n"
    )
    words = ["sevens", "simulate", "--strategy", "asleep.py", "--move-time", "1000"]
    with running(playout.program, *words, "--out", "out") as run:
        wait_until(Path("began").exists, run)
        run.terminate()
        assert run.communicate(timeout=60)[1].endswith("--resume\n")
    assert run.returncode == 130


def test_a_config_goes_on_in_the_folder_that_it_chose_and_skips_finished_studies(playout):
    Path("two.toml").write_text(
        '[[study]]\nname = "first"\nkind = "science.table"\n'
        '[[study]]\nname = "second"\nkind = "sevens.simulate"\ngames = 1e12\nplayers = [3, 4]\n'
    )
    with running(playout.program, "run", "two.toml") as run:
        wait_until(lambda: list(Path().glob("results/*/first/*.csv")), run)
        (folder,) = Path("results").iterdir()
        wait_for_saves(run, folder)
        run.terminate()
        command = shlex.split(run.communicate()[1].splitlines()[-1])
    assert command[1:] == ["run", "two.toml", "--out", str(folder), "--resume"]

    written = (folder / "first" / "jokers.csv").stat().st_mtime_ns
    assert "first: finished earlier" in playout(*command[1:], "--set", "games=5000").stderr
    assert (folder / "first" / "jokers.csv").stat().st_mtime_ns == written
    playout("run", "two.toml", "--set", "games=5000", "--out", "unbroken")
    assert playout.tables(folder) == playout.tables("unbroken")


@pytest.mark.parametrize("flags", [[], ["--log-games"]])
def test_raising_games_plays_only_the_new_ones(playout, flags):
    playout(*SIMULATE, *flags, "--games", 12_345, "--out", "broken")
    assert check_end(playout, [*SIMULATE, *flags, "--games", 30_000]) == 2 * 12_345


def test_lowering_games_gives_the_shorter_run_and_keeps_the_longer(playout):
    playout(*SIMULATE, "--games", 30_000, "--out", "broken")
    assert check_end(playout, [*SIMULATE, "--games", 12_345]) == 2 * 12_000
    longer = playout(*SIMULATE, "--games", 30_000, "--out", "broken", "--resume")
    assert recalled(longer.stderr) == 2 * 30_000


def test_a_table_that_was_deleted_is_written_again(playout):
    playout(*SHORT, "--out", "broken")
    Path("broken/simulate/seats.csv").unlink()
    assert check_end(playout, SHORT) == 2 * 5000


@pytest.mark.slow
def test_a_run_that_is_killed_at_any_step_of_force_resumes(playout):
    playout(*SHORT, "--log-games", "--out", "old")
    playout(*SHORT, "--out", "unbroken")
    untouched = 0
    for step in itertools.count(1):
        shutil.rmtree("out", ignore_errors=True)
        shutil.copytree("old", "out")
        env = signal_at(playout, signal.SIGKILL, f"{step} *")
        with running(playout.program, *SHORT, "--out", "out", "--force", env=env) as run:
            if run.wait() == 0:
                break
        # Until its first step is done, --force has left the old run as it was.
        is_old = last_save("out") == last_save("old")
        untouched += is_old
        playout(*SHORT, *["--log-games"] * is_old, "--out", "out", "--resume")
        assert playout.tables("out") == playout.tables("old" if is_old else "unbroken")
        assert not list(Path("out").rglob("*.csv.partial"))
    assert untouched <= 2 and step > 40


@pytest.mark.parametrize("words", [SHORT, ["sevens", "contest", "lanes,first", "--games", 10]])
def test_a_folder_named_like_the_strategies_resumes(playout, words):
    playout(*words, "--out", "lanes,first")
    assert "finished earlier" in playout(*words, "--out", "lanes,first", "--resume").stderr


def test_a_new_confidence_gives_new_tables_from_the_same_games(playout):
    playout(*SHORT, "--out", "broken")
    assert check_end(playout, [*SHORT, "--confidence", 0.5]) == 2 * 5000


def test_a_finished_study_is_shown_again_as_csv_or_for_a_reader(playout):
    playout(*SHORT, "--csv", "--out", "out")
    for flags in [], ["--csv"]:
        again = playout(*SHORT, *flags, "--out", "out", "--resume")
        assert "finished earlier" in again.stderr
        assert again.stdout == playout(*SHORT, *flags).stdout


@pytest.mark.parametrize("name", ["hands.csv", "-"])
def test_the_rows_of_a_file_or_a_pipe_go_on_after_an_interrupt(playout, name):
    text = "id,t,g,c\n" + "".join(f"{i},{i % 5},{i % 3},1\n" for i in range(5000))
    Path("hands.csv").write_text(text)
    words = ["science", "score", "--input", name, "--csv"]
    env = signal_at(playout, signal.SIGINT, "30 pwrite")
    playout(*words, "--out", "out", input=text, env=env, status=130)
    resumed = playout(*words, "--out", "out", "--resume", input=text)
    assert 0 < recalled(resumed.stderr) < 5000
    assert resumed.stdout == playout(*words, input=text).stdout


def test_standard_input_is_always_read_again(playout):
    words = ["science", "score", "--input", "-", "--out", "out", "--resume"]
    for gears, score in [(2, "4"), (3, "9")]:
        rows = playout.rows(*words, input=f"tablets,gears,compasses\n0,{gears},0\n")
        assert [row["score"] for row in rows] == [score]


def refusal_of_resume(playout, *words):
    before = every_file("out")
    message = playout.refusal(*words, "--out", "out", "--resume")
    assert every_file("out") == before
    return message


@pytest.mark.parametrize(
    "name, damage, reason",
    [
        ("journal", lambda old: old[:-1] + bytes([old[-1] ^ 1]), "its checksum is wrong"),
        ("journal", lambda old: old[:-1], "its journal is cut short"),
        ("journal", None, "its journal is missing"),
        ("head", lambda old: b"", "its head is unreadable"),
        ("head", lambda old: old[:-1], "its checksum is wrong"),
        ("head", lambda old: old.replace(b"format 3", b"format 4"), "format 4, from a newer"),
        ("head", None, "is missing"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left_untouched(playout, name, damage, reason):
    playout(*SHORT, "--out", "out")
    path = Path("out", ".checkpoint", name)
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    assert reason in refusal_of_resume(playout, *SHORT)
    playout(*SHORT, "--out", "out", "--force")


@pytest.mark.parametrize(
    "words, reason",
    [
        ([*SHORT, "--seed", 2], 'seed in study "simulate" was "1", and is now "2"'),
        ([*SHORT, "--strategy", "random"], 'is now "lanes", "first", "random"'),
        ([*SHORT, "--precision", 0.1], 'was not set, and is now "0.1"'),
        (["science", "table"], 'kind in study "simulate" was "sevens.simulate"'),
    ],
)
def test_a_checkpoint_for_other_options_is_refused(playout, words, reason):
    playout(*SHORT, "--out", "out")
    assert reason in refusal_of_resume(playout, *words)


@pytest.mark.parametrize(
    "changed, words",
    [
        ("hands.csv", ["science", "score", "--input", "hands.csv"]),
        ("entry/human_turn.py", ["sevens", "simulate", "--games", 4, "--strategy", "./entry"]),
        ("entry/choose.py", ["sevens", "simulate", "--games", 4, "--opponents", "./entry"]),
        ("entry/choose.py", ["sevens", "contest", "--games", 4, "--opponents=./entry", "first"]),
        ("mine.policy", ["sevens", "simulate", "--games", 4, "--strategy", "mine.policy"]),
    ],
)
def test_a_checkpoint_is_refused_once_an_input_has_changed(playout, changed, words):
    Path("hands.csv").write_text("tablets,gears,compasses\n1,2,3\n")
    playout("sevens", "train", "--games", 1, "--rounds", 1, "--out", "trained")
    Path("trained/train/trained.policy").rename("mine.policy")
    Path("entry").mkdir()
    Path("entry/human_turn.py").write_text("from choose import human_turn\n")
    Path("entry/choose.py").write_text("human_turn = lambda pgs: pgs['playable_cards'][0]\n")
    playout(*words, "--out", "out")
    playout(*words, "--out", "out", "--resume")
    with open(changed, "a") as file:
        file.write("\n")
    assert "has changed" in refusal_of_resume(playout, *words)


def test_a_folder_in_use_is_refused_and_a_dead_run_is_not_in_the_way(playout):
    with running(playout.program, *ENDLESS, "--threads", 1, "--out", "broken") as run:
        wait_for_saves(run, "broken")
        for flags in [[], ["--resume"], ["--force"]]:
            assert "in use by another run" in playout.refusal(*SHORT, "--out", "broken", *flags)
    assert Path("broken/.playout-lock").exists()
    assert check_end(playout, SHORT) > 0


def test_resume_needs_a_folder_and_excludes_force(playout):
    assert "--out" in playout.refusal(*SHORT, "--resume")
    assert "only one" in playout.refusal(*SHORT, "--out", "out", "--resume", "--force")


def test_a_long_run_with_no_folder_says_that_it_cannot_be_resumed(playout):
    assert "resumed" not in playout(*SHORT).stderr
    with running(playout.program, *ENDLESS, "--threads", 1, "--quiet") as run:
        assert "can't be resumed" in run.stderr.readline()

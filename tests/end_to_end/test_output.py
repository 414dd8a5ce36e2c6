"""Results folders, failures to write, and what a terminal is shown."""

import os
import pty
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest

SMALL = ("sevens", "simulate", "--games", 500)


def test_each_run_without_out_gets_a_new_folder(playout):
    Path("tiny.toml").write_text('[[study]]\nkind = "sevens.simulate"\ngames = 5\n')
    folders = {re.search(r"results/tiny\S+", playout("run", "tiny.toml").stdout)[0] for _ in "ab"}
    assert len(folders) == 2
    assert all(Path(folder, "simulate/summary.csv").exists() for folder in folders)


def test_earlier_results_are_replaced_only_by_force_and_other_files_never(playout):
    playout("science", "table", "--out", "out")
    before = playout.tables("out")
    Path("out/table/notes.txt").write_text("mine")
    assert "--force" in playout.refusal(*SMALL, "--out", "out")
    assert playout.tables("out") == before

    playout(*SMALL, "--out", "out", "--force")
    assert [path.name for path in Path("out/table").iterdir()] == ["notes.txt"]
    assert all(name.startswith("simulate/") for name in playout.tables("out"))


@pytest.mark.parametrize("name", ["run.toml", "simulate/seats.csv"])
def test_a_file_that_playout_did_not_write_is_never_overwritten(playout, name):
    mine = Path("out", name)
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "did not write it" in playout.refusal(*SMALL, "--out", "out", "--force")
    assert mine.read_text() == "mine"


def test_force_spares_an_earlier_result_that_the_run_reads(playout):
    playout("science", "table", "--out", "out")
    before = playout.tables("out")["table/jokers.csv"]
    playout("science", "score", "--input", "out/table/jokers.csv", "--out", "out", "--force")
    after = playout.tables("out")
    assert sorted(after) == ["score/scores.csv", "table/jokers.csv"]
    assert after["table/jokers.csv"] == before

    playout(*SMALL, "--out", "out", "--force")
    assert not Path("out/table").exists()


def test_force_removes_nothing_outside_the_folder(playout):
    playout(*SMALL, "--out", "out")
    Path("precious").write_text("mine")
    Path("out/link").symlink_to("..")
    with open("out/.playout-files", "a") as listing:
        listing.write(f"../precious\nlink/precious\n{Path('precious').resolve()}\n")
    playout(*SMALL, "--out", "out", "--force")
    assert Path("precious").read_text() == "mine"


def test_an_unwritable_folder_is_refused_before_any_work(playout):
    Path("file").touch()
    message = playout.refusal("sevens", "simulate", "--games", "1e14", "--out", "file/out")
    assert 'can\'t write to the folder "file/out"' in message


def test_a_table_that_does_not_fit_is_an_error_and_never_appears(playout):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = playout("science", "table", "--out", "out", status=1, preexec_fn=limit_files)
    assert "can't write out/table/jokers.csv" in done.stderr
    assert not Path("out/table/jokers.csv").exists()


def test_a_full_standard_output_is_an_error(playout):
    with open("/dev/full", "w") as full:
        assert "No space left" in playout(*SMALL, "--csv", status=1, stdout=full).stderr


def test_a_terminal_gets_a_bar_and_ctrl_c_leaves_no_table(playout):
    screen, terminal = pty.openpty()
    words = [playout.program, "sevens", "simulate", "--games", "1e14", "--out", "out"]
    with subprocess.Popen(words, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"left" not in shown:
                shown += os.read(screen, 1000)
        finally:
            process.send_signal(signal.SIGINT)
    os.close(screen)
    assert process.returncode == 130
    assert re.search(rb"simulate \[\.+\] 0%, \S+ games/s, .* left", shown)
    assert not list(Path("out").rglob("*.csv"))


def test_a_table_is_cut_only_if_it_is_much_longer_than_a_screen(playout):
    def lines(seeds):
        text = playout("sevens", "simulate", "--strategy", "lanes", "--games", 1,
                       "--seed", f"1..{seeds}").stdout
        return text.split("\n\n")[0].splitlines()[2:]

    assert len(lines(42)) == 42 and len(lines(60)) == 60
    assert lines(61)[40:] == ["... and 21 more rows; --out DIR writes them all"]


def test_a_small_p_value_is_shown_as_a_bound_and_saved_in_full(playout):
    done = playout("sevens", "simulate", "--strategy", "random,lanes", "--games", 500, "--out", "o")
    assert " <0.001\n" in done.stdout
    assert 0 < float(playout.table("o/simulate/pairs.csv")[0]["p_value"]) < 1e-6

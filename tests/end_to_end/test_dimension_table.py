"""Dimension for someone who has the box: cards in words, and the stack drawn on a terminal."""

import contextlib
import os
import pty
import re
import shlex
import subprocess
from pathlib import Path

import pytest

EXAMPLE = ["G|G", "B|K", "O|W", "WxK", "BxB", "GxK"]
DRAWING = """\
             bottom                      middle             top
       (black)    (blue)                (black)
   (blue)   (orange)  (green)      (orange)   (blue)      (black)
       (white)   (green)
"""


def on_terminal(playout, *words, no_color="1"):
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    shown = b""
    with subprocess.Popen([playout.program, "dimension", *words], stdout=terminal, env=env) as run:
        os.close(terminal)
        # On Linux, reading past the end of a closed terminal is an error.
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as file:
            while chunk := file.read(4096):
                shown += chunk
    assert run.returncode == 0
    return shown.decode().replace("\r\n", "\n")


def test_a_terminal_gets_the_stack_with_named_colours_and_each_card(playout):
    shown = on_terminal(playout, *EXAMPLE)
    assert shown.startswith("OKBGGWBKBOK score=11 flag=true\n\n" + DRAWING)
    assert re.findall(r"^  met +(\S+)", shown, re.M) == "G|G K|B W|O KxW BxB KxG".split()
    assert max(map(len, shown.splitlines())) <= 80
    assert "\x1b" not in shown

    coloured = on_terminal(playout, *EXAMPLE, no_color="")
    assert re.findall(r"\x1b\[[\d;]+m *(\w+)", coloured)[:3] == ["black", "blue", "black"]


def test_a_terminal_shows_what_a_stack_in_words_misses(playout):
    shown = on_terminal(playout, "exactly 2 white", "-b", "black white empty blue")
    assert shown.startswith("score=1 flag=false\n")
    assert "missed  WW   exactly two white" in shown
    assert "10 points short of the best" in shown


def test_a_terminal_gets_no_drawing_with_csv_or_all(playout):
    for words in (["W", "--csv"], [*EXAMPLE, "--all"]):
        words = [*words, "--rules", "classic"]
        assert on_terminal(playout, *words) == playout("dimension", *words).stdout


def test_the_guide_shows_what_a_terminal_gets(playout):
    guide = (playout.root / "docs/dimension.md").read_text()
    examples = re.findall(r"^\$ playout dimension ('.*)\n([^`]*)```", guide, re.M)
    assert len(examples) == 3
    for words, shown in examples:
        printed = on_terminal(playout, *shlex.split(words))
        assert all(part in printed for part in shown.split("...\n")), printed


def test_an_explanation_in_a_pipe_draws_letters(playout):
    assert playout("dimension", "W,WW,B>W,WxW,W/*", "--explain").stdout.splitlines()[2:6] == [
        "    bottom       middle    top",
        "    (K) (K)       (W)",
        "  (B) (K) (W)   (G) (B)     (G)",
        "    (W) (B)"]


def test_words_give_the_same_line_as_letters(playout):
    words = ["green touches green", "exactly 2 white, nothing on top of blue", "KxO"]
    assert playout("dimension", *words).stdout == playout("dimension", "G|G,WW,B/*,KxO").stdout


@pytest.mark.parametrize("rules", ["classic", "published"])
def test_every_wording_that_is_printed_can_be_typed_back(playout, rules):
    def run(*words):
        return playout.rows("dimension", *words, "--rules", rules)

    deck = run("cards")
    Path("deals.txt").write_text("".join(card["met_when"] + "\n" for card in deck))
    assert [row["constraints"] for row in run("--input", "deals.txt")] == [c["card"] for c in deck]

    for puzzle in run("puzzles", "--puzzles", 3, "--with", "W,WW,*/K,KW=5", "--add", "KW=5"):
        (row,) = run(puzzle["in_words"], "--any-card")
        assert (row["constraints"], row["board"]) == (puzzle["constraints"], puzzle["board"])

    shown = on_terminal(playout, "W,K|B,WW,*/O", "--rules", rules)
    wordings = re.findall(r"^  (?:met|missed) +\S+ +(.*,\n.*|.*)", shown, re.M)
    assert run(*wordings)[0]["constraints"] == "W,K|B,WW,*/O"


def test_a_pair_in_words_may_be_spread_over_columns_and_is_saved_whole(playout):
    text = ('card 1,card 2\n"exactly three white, since WW is dealt too",WW\n'
            "exactly 3 white,one blue\n")
    rows = playout.rows("dimension", "--input", "-", input=text)
    assert [row["constraints"] for row in rows] == ["W,WW", "W,B,WW"]
    playout("dimension", "3 white", "blue touches black", "--out", "first")
    playout("run", "first/run.toml", "--out", "second")
    assert playout.table("second/solve/solutions.csv")[0]["constraints"] == "W,K|B,WW"


def test_a_sweep_takes_cards_in_words(playout):
    def deals(*words):
        rows = playout.rows("dimension", "sweep", "--list", "--cards", 3, *words)
        return [(row["constraints"], row["score"]) for row in rows]

    assert deals("--with", "exactly 3 white", "--add", "more white than black") == (
        deals("--with", "W,WW", "--add", "W>K"))


def test_words_of_the_other_rule_set_get_a_warning(playout):
    words = "white only on the bottom"
    assert "use --rules published" in playout("dimension", words, "--rules", "classic").stderr
    assert playout("dimension", words, "--rules", "published").stderr == ""
    done = playout("dimension", "--input", "-", "--rules", "published", input="white covered\n" * 2)
    assert done.stderr.count("use --rules classic") == 1


def test_a_card_that_the_deck_lacks_points_to_the_option_that_allows_it(playout):
    assert "--any-card" in playout.refusal("dimension", "KW=5")
    assert "--any-card" in playout.refusal("dimension", "more white than black")
    for text in ("KW=5\n", "deal\nKW=5\n"):
        assert "--any-card" in playout.refusal("dimension", "--input", "-", input=text)
    assert "--any-card" not in playout.refusal("dimension", "W>W")
    assert "--any-card" not in playout.refusal("dimension", "sweep", "--with", "KW=5")

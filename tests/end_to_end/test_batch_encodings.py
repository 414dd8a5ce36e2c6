"""--input: files that are not UTF-8."""

import itertools
from pathlib import Path

import pytest
from test_batch import SCORE, column


def test_an_encoding_is_noted_and_may_be_named(playout):
    Path("hands.csv").write_bytes("Player,tablets,gears,compasses\nПётр,2,0,0\n".encode("cp1251"))
    assert "read as windows-1252" in playout(*SCORE, "hands.csv").stderr
    (row,) = playout.rows(*SCORE, "hands.csv", "--encoding", "CP1251")
    assert (row["Player"], row["score"]) == ("Пётр", "4")
    assert "--encoding: unknown encoding" in playout.refusal(*SCORE, "hands.csv", "--encoding", "x")


def test_a_file_that_mixes_encodings_keeps_its_scores_and_gets_a_note(playout):
    Path("hands.csv").write_bytes("Player,hand\nZoë,t t\n".encode() + "José,g\n".encode("cp1252"))
    assert column(playout.rows(*SCORE, "hands.csv"), "score") == ["4", "1"]
    assert "with --encoding" in playout(*SCORE, "hands.csv").stderr


def test_a_utf_8_file_with_a_stray_byte_keeps_its_dashes_and_names(playout):
    rows = "tablets,gears,compasses,Player\n1,–,3,Zoë\n".encode() + b"1,1,1,Jos\xe9\n"
    Path("hands.csv").write_bytes(rows)
    found = playout.rows(*SCORE, "hands.csv")
    assert column(found, "score") == ["10", "10"] and found[0]["Player"] == "Zoë"
    assert "with --encoding" in playout(*SCORE, "hands.csv").stderr


@pytest.mark.parametrize("encoding", ["windows-1252", "KOI8-R", "ISO-8859-2"])
def test_a_heading_that_is_garbled_still_names_its_column(playout, encoding):
    Path("hands.csv").write_bytes("t,g,c,Scientists’ Guild,Jó\n2,1,0,1,1\n".encode("cp1252"))
    assert column(playout.rows(*SCORE, "hands.csv", "--encoding", encoding), "score") == ["13"]


def test_a_refusal_comes_with_the_encoding_that_was_used(playout):
    Path("hands.csv").write_bytes(b"tablets,gears,compasses\n1,\xd0,3\n")
    assert "with --encoding" in playout.refusal(*SCORE, "hands.csv")


def test_a_late_euro_sign_in_a_long_western_file_is_kept(playout):
    stems = itertools.product(["Andr", "Ren", "Jos", "Zo", "Chlo"], "éëèÉ", *["adeilnrst"] * 3)
    names = ["".join(stem) for stem in stems] + ["O’Brien 5€"]
    text = "Player,hand\n" + "".join(f"{name},t\n" for name in names)
    Path("hands.csv").write_bytes(text.encode("cp1252"))
    assert column(playout.rows(*SCORE, "hands.csv"), "Player") == names


@pytest.mark.parametrize("encoding", ["Shift_JIS", "Big5", "KOI8-R", "ISO-8859-2"])
def test_a_garbled_dash_never_costs_a_column_of_jokers(playout, encoding):
    Path("hands.csv").write_bytes("t,g,c,Guild\n2,1,0,1\n2,1,0,–\n".encode("cp1252"))
    assert column(playout.rows(*SCORE, "hands.csv"), "score") == ["13", "5"]
    assert 'line 3, column "Guild"' in playout.refusal(*SCORE, "hands.csv", "--encoding", encoding)

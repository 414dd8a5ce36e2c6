"""--input: how the header is found, and which column each heading names."""

from pathlib import Path

import pytest
from test_batch import HEADER, INPUTS, SCORE, SOLVE, column


def test_a_sheet_with_players_in_columns_is_told_so(playout):
    cause = "the players seem to be in columns; they should be in rows"
    sheet = (INPUTS / "hands-sideways.csv").read_text()
    for text in (sheet, "Science" + sheet, sheet.replace(",", "  "), sheet.replace(",", "\t")):
        assert cause in playout.refusal(*SCORE, "-", input=text)


def test_joined_files_may_repeat_the_header_in_another_form(playout):
    text = HEADER + "2,1,0,1\n" + HEADER.title().replace("\n", ",,\n") + "1,1,2,2,,\n"
    assert column(playout.rows(*SCORE, "-", input=text), "score") == ["13", "26"]


@pytest.mark.parametrize("heading", ["", "Hand\n"])
@pytest.mark.parametrize("first, score", [("tablet tablet gear", "5"), ("t g c", "10")])
def test_a_list_of_hands_may_mix_names_and_counted_names(playout, heading, first, score):
    rows = playout.rows(*SCORE, "-", input=f"{heading}{first}\n2 tablets, 2 gears\n")
    assert column(rows, "score") == [score, "8"]


@pytest.mark.parametrize(
    "words, clean, saved",
    [
        (SOLVE, "Deal\nW WW B>W\nK KK\n", "Deal,,\nW,WW,B>W\nK,KK,\n"),
        (SOLVE, "Deal\nW WW B>W\n", "Card 1,Card 2,\nW,WW,B>W\n"),
        (SOLVE, "Who,Deal,Board\nAl,W WW,WWW\n", "Who;Cards;;Board\nAl;W;WW;WWW\n"),
        (SCORE, "Hand,Jokers\nt t g,1\n", "Hand,,,Jokers\ntablet,tablet,gear,1\n"),
        (SCORE, "Hand,Masks,Neighbors\nt,2,g c\n", "Hand,Masks,Neighbors,\nt,2,g,c\n"),
    ],
)
def test_a_heading_merged_over_columns_of_cards_covers_them_all(playout, words, clean, saved):
    done = playout(*words, "-", "--csv", input=saved)
    assert done.stdout == playout(*words, "-", "--csv", input=clean).stdout
    assert "read with the column before them" in done.stderr


def test_remarks_without_a_heading_beside_the_cards_are_carried_through(playout):
    (row,) = playout.rows(*SOLVE, "-", input="Round,Deal,,\n1,W WW,a hard one,7\n")
    assert (row["column_3"], row["column_4"], row["constraints"]) == ("a hard one", "7", "W,WW")


@pytest.mark.parametrize("heading", ["Wonder得点", "Wonder★", "Gears²"])
def test_other_letters_make_another_heading(playout, heading):
    Path("hands.csv").write_text(f"Tablets,Gears,Compasses,{heading}\n2,1,0,2\n", encoding="utf-8")
    assert column(playout.rows(*SCORE, "hands.csv"), "score") == ["5"]


@pytest.mark.parametrize("titles", ["Science\n2 jokers\n", "Hands\nGears and tablets\n",
                                    "Science,,,\nJokers,1,,\n"])
def test_a_second_title_is_not_the_row_of_the_first(playout, titles):
    Path("hands.csv").write_text(titles + "Player,Tablets,Gears,Compasses\nAnn,2,1,0\n")
    assert column(playout.rows(*SCORE, "hands.csv"), "score") == ["5"]


@pytest.mark.parametrize("heading, meant", [("Bord", "board"), ("Ruels", "rules")])
def test_a_misspelt_column_of_a_deals_file_is_not_just_carried_through(playout, heading, meant):
    message = playout.refusal("dimension", "--input", "-", input=f"constraints,{heading}\nW,\n")
    assert f'did you mean "{meant}"?' in message


@pytest.mark.parametrize("separator", ",; \t|")
@pytest.mark.parametrize("title", ["Green cards, round 2", "Science;Friday", "Science cards",
                                   "Gears and tablets", "Wonders"])
def test_a_title_with_a_heading_in_it_is_not_the_header(playout, title, separator):
    table = "tablets,gears,compasses\n1,2,3\n2,2,1\n".replace(",", separator)
    assert column(playout.rows(*SCORE, "-", input=f"{title}\n{table}"), "score") == ["21", "16"]


@pytest.mark.parametrize("title", ["Wonders", "Guild", "guild:,,", "Friday hands"])
def test_a_title_above_a_list_is_never_scored_as_a_hand(playout, title):
    text = f"{title}\ntablet tablet\ngear\n"
    message = playout.refusal(*SCORE, "-", input=text)
    assert "line 1" in message and "could be a title" in message and "--header-line" in message
    assert column(playout.rows(*SCORE, "-", input="# " + text), "score") == ["4", "1"]


@pytest.mark.parametrize("line, text, scores", [
    (0, "Guild\nt t\n", ["1", "4"]),
    (0, "tablet,gear,compass\n", ["10"]),
    (1, "Round Hand\n3 gear\n", ["1"]),
    (3, "t,g,c\n9,9,9\nt;g;c\n2;1;1\n", ["13"]),
    (2001, "title\n" * 2000 + "t,g,c\n2,1,1\n", ["13"]),
], ids=range(5))
def test_the_header_line_may_be_given(playout, line, text, scores):
    assert "line " in playout.refusal(*SCORE, "-", input=text)
    assert column(playout.rows(*SCORE, "-", "--header-line", line, input=text), "score") == scores


@pytest.mark.parametrize("line", [1, 2, 4, 9])
def test_a_given_line_that_is_no_header_is_refused(playout, line):
    message = playout.refusal(*SCORE, "-", "--header-line", line, input="Friday\n\nt,g,c\n1,1,1\n")
    assert f"line {line}: this is not a header" in message


def test_another_scorers_headings_are_refused_until_they_are_explained(playout):
    Path("hands.csv").write_text('Name,Script,"Mason, green",Compass,ScienceWild\nAl,1,1,2,2\n')
    words = [*SCORE, "hands.csv"]
    assert "add --column ScienceWild=jokers" in playout.refusal(*words)
    words += ["--column", "ScienceWild=jokers"]
    assert "add --column HEADING=tablets" in playout.refusal(*words)
    playout(*words, "--column", "script=Tablet,Mason, green=gears", "--out", "out")
    (row,) = playout.table("out/score/scores.csv")
    assert (row["Name"], row["score"]) == ("Al", "26")
    playout("run", "out/run.toml", "--out", "again")
    assert playout.tables("again") == playout.tables("out")
    assert "--column" in playout.refusal(*SCORE, "-", input="Script,Mason,Star\n1,1,2\n")


def test_a_column_may_be_left_unread_or_be_one_of_several_cards(playout):
    flags = ["--column", "Wonder=none,Jokres=none"]
    (row,) = playout.rows(*SCORE, "-", *flags, input="t,g,c,Wonder,Jokres\n2,1,0,1,1\n")
    assert (row["Wonder"], row["Jokres"], row["score"]) == ("1", "1", "5")
    (row,) = playout.rows(*SOLVE, "-", "--column", "A=card,Z=card", input="A,Z\nG|G,GxG\n")
    assert row["constraints"] == "G|G,GxG"


@pytest.mark.parametrize("pairs, cause", [
    ("Script", "not of the form HEADING=NAME"),
    ("Script=tablts", 'did you mean "tablets"?'),
    ("Scrpt=tablets", 'did you mean "Script"?'),
    ("Script=tablets,script=gears", "given twice"),
    ("Script=gears", "both give the gears"),
])
def test_a_wrong_column_option_is_refused(playout, pairs, cause):
    assert cause in playout.refusal(*SCORE, "-", "--column", pairs, input="Script,g,c\n1,1,1\n")


@pytest.mark.parametrize("text, scores", [
    ("#  Hand\n1  tablet gear\n2  gear gear\n3  compass gear\n", "2 4 2"),
    ("#  Tablets  Gears  Compasses  Jokers\n1  2  1  0  0\n2  1  1  3  0\n", "5 18"),
    ("#   tablets  gears  compasses\n    2        1      0\n", "5"),
    ("Player  Hand\nAnn     t t g\nBo      3 gears 1 joker\n", "5 16"),
    ("# t g c\n2 1 0\n", "5"),
    ("Science\n=======\n2 tablets\n*****\ngear\n", "4 1"),
    ("Date  Player  Hand       Notes\n3/5   Ann     2 tablets  won\n", "4"),
    ("Science cards\nPlayer Tablets Gears Compasses Notes\nAnn 2 1 0 won\n", "5"),
    ("Science cards\n7 Wonders\nFriday\nPlayer,Tablets,Gears,Compasses\nAnn,2,1,0\n", "5"),
])
def test_row_numbers_rules_and_titles_are_not_read_as_cards(playout, text, scores):
    assert column(playout.rows(*SCORE, "-", input=text), "score") == scores.split()


def test_a_bad_first_row_does_not_make_its_table_the_title_of_the_next(playout):
    text = "Game 1,t,g,c\nAnn,absent,,\nBo,1,1,1\n\nGame 2,t,g,c\nCy,2,1,1\n"
    assert 'line 2, column "t": "absent"' in playout.refusal(*SCORE, "-", input=text)

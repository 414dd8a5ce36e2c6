"""--input: files of hands and deals as people save them."""

import shutil
from pathlib import Path

import pytest

INPUTS = Path(__file__).resolve().parents[1] / "data" / "inputs"
SCORE = ("science", "score", "--input")
SOLVE = ("dimension", "solve", "--input")
HEADER = "tablets,gears,compasses,jokers\n"


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    "name", ["hands-clean.csv", "hands-spreadsheet.csv", "hands-named.tsv", "hands-utf16.txt"]
)
def test_every_saved_form_of_the_hands_reads_like_the_clean_file(playout, name):
    rows = playout.rows(*SCORE, INPUTS / name)
    assert column(rows, "score") == ["13", "26", "16"]
    for row in rows:
        row.pop("Player", None)
    assert rows == playout.rows(*SCORE, INPUTS / "hands-clean.csv")


@pytest.mark.parametrize(
    "name, scores, note",
    [
        ("hands-guild.csv", {"P1": "13", "P2": "16"}, '"Wonder" is read as extra jokers'),
        ("hands-short-name.csv", {"X": "21"}, None),
        ("hands-odd-rows.csv", {"P1": "13", "Sum": "2", "P4": "9"},
         "skipped 2 rows: line 4 is empty; line 6 is labelled as totals"),
        ("hands-aligned.txt", {"Player 1": "21", "Player 2": "10"}, None),
        ("hands-aligned-gap.txt", {"P1": "29"}, None),
        ("hands-ditto.csv", {"P1": "5", "P2": "10", "P4": "2"}, "line 3 opens a quote"),
    ],
)
def test_an_odd_sheet_is_read_as_it_was_meant_or_with_a_note(playout, name, scores, note):
    rows = playout.rows(*SCORE, INPUTS / name)
    assert {next(iter(row.values())): row["score"] for row in rows} == scores
    notes = playout(*SCORE, INPUTS / name).stderr
    assert note in notes if note else "note" not in notes


def test_a_markdown_table_may_escape_the_bar_of_a_card(playout):
    (row,) = playout.rows(*SOLVE, INPUTS / "deals-markdown.md")
    assert [row[key] for key in ("round", "constraints", "score", "flag")] == [
        "1", "G|G,K|B", "11", "true"]


def test_guild_and_wonder_columns_add_to_the_jokers_once(playout):
    text = "t,g,c,Jokers,Guild,Scientists’ Guild,Wonder\n1,0,0,1,1,yes,2\n1,0,0,,-,no,\n"
    assert column(playout.rows(*SCORE, "-", input=text), "jokers") == ["5", "0"]
    first = playout(*SCORE, "-", "--jokers", 2, "--csv", input=text).stdout
    assert column(playout.rows(*SCORE, "-", input=first), "jokers") == ["6", "2"]


@pytest.mark.parametrize("tick", ["✓", "✔", "✔\ufe0f", "✅"])
def test_a_tick_under_guild_is_a_joker(playout, tick):
    text = f"t,g,c,Guild\n2,1,0,{tick}\n2,1,0,\n"
    assert column(playout.rows(*SCORE, "-", input=text), "score") == ["13", "5"]


@pytest.mark.parametrize("cell", ["Babylon", "10"])
def test_a_wonder_column_of_names_or_points_is_carried_through_with_a_note(playout, cell):
    text = f"t,g,c,Wonder,Guild\n2,1,0,0,1\n2,1,0,{cell},0\n"
    rows = playout.rows(*SCORE, "-", input=text)
    assert (column(rows, "Wonder"), column(rows, "score")) == (["0", cell], ["13", "5"])
    note = f'"Wonder" is not read as extra jokers: line 3 has "{cell}"'
    assert note in playout(*SCORE, "-", input=text).stderr


def test_wonder_points_that_come_late_are_refused(playout):
    text = "t,g,c,Wonder\n" + "1,1,1,0\n" * 2000 + "1,1,1,10\n"
    assert 'line 2002, column "Wonder": "10"' in playout.refusal(*SCORE, "-", input=text)


def test_unread_columns_of_small_counts_are_named(playout):
    text = "Name,Year,t,g,c,Leaders,Empty,Late\n" + "Al,2024,1,1,1,2,,\n" * 2000 + "B,1,1,1,1,,,1\n"
    done = playout(*SCORE, "-", input=text)
    assert 'the counts in columns "Leaders", "Late" are not read' in done.stderr
    own = playout(*SCORE, "-", "--csv", input="hand\nt t\n").stdout
    assert "note" not in playout(*SCORE, "-", input=own).stderr


def test_every_skipped_row_is_counted_with_its_line(playout):
    text = f"Friday\n\nWho,{HEADER}A,1,1,1,0\n# late\n,,,,\n-,-\nWho,{HEADER}B,1,0,0,0\nTotal,2\n"
    assert (
        "skipped 6 rows: line 1 is above the table (line 3 is the header); line 5 starts with #; "
        "lines 6-7 are empty; line 8 repeats the header; line 10 is labelled as totals"
    ) in playout(*SCORE, "-", input=text).stderr


def test_every_thread_tells_subtotals_from_players_alike(playout):
    group = "".join(f"P,{i},1,0,0\n" for i in range(40)) + "Sum,1,1,0,0\nSum,781,41,0,0\n"
    rows = playout.rows(*SCORE, "-", "--threads", 5, input=f"Who,{HEADER}" + group * 300)
    assert column(rows, "tablets") == [*map(str, range(40)), "1"] * 300


def test_swaps_are_read_row_by_row_and_shown_only_when_they_are_used(playout):
    text = "t,g,c,Swaps\n3,1,2,1\n3,1,2,\n"
    rows = playout.rows(*SCORE, "-", input=text)
    assert (column(rows, "score"), column(rows, "swaps")) == (["26", "21"], ["1", "0"])
    assert column(playout.rows(*SCORE, "-", "--swaps", 1, input=text), "score") == ["26", "26"]
    for flags in ([], ["--swaps", 1]):
        first = playout(*SCORE, "-", *flags, "--csv", input=text).stdout
        assert playout(*SCORE, "-", "--csv", input=first).stdout == first
    assert "swaps" not in playout.rows(*SCORE, INPUTS / "hands-clean.csv")[0]
    assert 'line 2, column "Swaps"' in playout.refusal(*SCORE, "-", input="hand,Swaps\nt,11\n")


def test_a_bad_file_is_refused_and_nothing_is_written_or_lost(playout):
    bad = (*SCORE, INPUTS / "hands-bad.csv", "--csv")
    assert 'hands-bad.csv: line 3, column "gears": "-1"' in playout.refusal(*bad, "--out", "new")
    assert not Path("new").exists()

    playout(*SCORE, INPUTS / "hands-clean.csv", "--out", "old")
    before = playout.tables("old")
    playout.refusal(*bad, "--out", "old", "--force")
    assert playout.tables("old") == before


def test_a_mistake_in_the_last_of_many_rows_writes_nothing(playout):
    text = HEADER + "1,2,3,1\n" * 20_000 + "1,2,x,1\n"
    message = playout.refusal(*SCORE, "-", "--csv", input=text)
    assert 'standard input: line 20002, column "compasses"' in message


def test_users_text_stays_text_and_numbers_stay_numbers(playout):
    rows = playout.rows(*SCORE, INPUTS / "hands-spreadsheet.csv")
    assert column(rows, "Player") == ["Zoë", "'=Team A", "Lee; Jr"]
    notes = ["-5", "-2.5e3", "-2,5", "-1+1", "@me", " +A1", "'=1"]
    rows = playout.rows(*SCORE, "-", input="=Note;hand\n" + "".join(f"{n};t\n" for n in notes))
    assert column(rows, "'=Note") == ["-5", "-2.5e3", "-2,5", "'-1+1", "'@me", "'+A1", "'=1"]


def test_its_own_output_reads_back_unchanged_even_in_place(playout):
    expansions = ("--masks", 1, "--neighbors", "gear,compass", "--set-bonus", 10, "--majority", 1)
    playout(*SCORE, INPUTS / "hands-spreadsheet.csv", *expansions, "--out", "out")
    first = playout.tables("out")
    playout(*SCORE, "out/score/scores.csv", "--out", "out", "--force")
    assert playout.tables("out") == first

    table = playout("science", "table", "--csv").stdout
    rows = playout.rows(*SCORE, "-", input=table)
    assert column(rows, "score") == column(playout.rows("science", "table"), "score")


def test_a_users_column_that_collides_is_kept_under_another_name(playout):
    (row,) = playout.rows(*SCORE, "-", input="Score,input_score,Note,Note,hand\n50,51,a,b,t t\n")
    assert list(row)[:4] == ["input_Score", "input_score_2", "Note", "Note_2"]
    assert (*list(row.values())[:4], row["score"]) == ("50", "51", "a", "b", "4")


def test_an_option_takes_the_place_of_its_column_and_says_so(playout):
    text = HEADER + "2,1,0,1\n"
    (row,) = playout.rows(*SCORE, "-", "--jokers", 2, input=text)
    assert (row["input_jokers"], row["jokers"], row["score"]) == ("1", "2", "18")
    assert '"jokers" is not read' in playout(*SCORE, "-", "--jokers", 2, input=text).stderr


def test_rows_keep_their_order_on_any_threads(playout):
    rows = (f"{i},{i % 9},{i % 7},{i % 5},{i % 4}\n" for i in range(20_000))
    Path("many.csv").write_text("id," + HEADER + "".join(rows))
    found = playout.rows(*SCORE, "many.csv", "--threads", 7)
    assert column(found, "id") == [str(i) for i in range(20_000)]
    assert found == playout.rows(*SCORE, "many.csv", "--threads", 1)


def test_a_config_reads_files_beside_it_and_stacks_only_like_tables(playout):
    shutil.copytree(INPUTS, "folder")
    config = '[[study]]\nkind = "science.score"\ninput = ["hands-clean.csv", "{}"]\n'
    Path("folder/like.toml").write_text(config.format("hands-named.tsv"))
    assert len(playout.rows("run", "folder/like.toml")) == 6
    Path("folder/unlike.toml").write_text(config.format("hands-spreadsheet.csv"))
    assert "different columns" in playout.refusal("run", "folder/unlike.toml")


def test_every_point_of_a_grid_reads_standard_input(playout):
    Path("c.toml").write_text('[[study]]\nkind = "science.score"\ninput = "-"\njokers = [0, 1]\n')
    assert column(playout.rows("run", "c.toml", input="t t g\n"), "score") == ["5", "13"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("2,1,0,1\n", "bare numbers need a header"),
        ("Tablets,Gears,Compases\n2,1,1\n", 'line 1: no column is named "compasses"'),
        ("hand,masks\nt,1\n", "line 2: a mask copies"),
        ("hand\nt\ngaer\n", 'line 3, column "hand": "gaer"'),
        (HEADER + "#N/A,1,1,1\n", 'line 2, column "tablets": "#N/A"'),
        ("t,g,c\n1,2,3\n\nj,t,g,c\n1,2,3,4\n", "line 4, column 4"),
        ("t,g,c,Wilds used\n1,2,3,1\n", 'column "Wilds used": did you mean "jokers"?'),
        ("t,g,c,Maks,Neighbors\n1,2,3,1,gear\n", 'column "Maks": did you mean "masks"?'),
        ("PK\x03\x04", "save it as CSV"),
        (HEADER + "1" * 5_000_000, "line 2: longer than the limit of 4 MiB"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_an_unclear_file_is_refused_with_its_place_and_cause(playout, text, cause):
    assert cause in playout.refusal(*SCORE, "-", input=text)


@pytest.mark.parametrize("label", ["Total points", "Subtotal", "AVERAGE:", "Mean"])
def test_a_summary_row_is_not_scored_as_a_hand(playout, label):
    rows = playout.rows(*SCORE, "-", input=f"Player,{HEADER}Al,2,1,0,1\n{label},2,1,0,1\n")
    assert column(rows, "Player") == ["Al"]


def test_a_path_that_is_no_file_is_refused(playout):
    assert "missing.csv: can't be read" in playout.refusal(*SCORE, "missing.csv")
    assert "is a folder" in playout.refusal(*SCORE, ".")


@pytest.mark.parametrize("name", ["deals-typed.txt", "deals-columns.csv"])
def test_every_saved_form_of_the_deals_is_solved_alike(playout, name):
    rows = playout.rows(*SOLVE, INPUTS / name)
    assert column(rows, "constraints") == ["G|G,K|B,W|O,KxW,BxB,KxG", "G|G,GxG", "W/*,B/*"]
    assert column(rows, "score") == ["11", "11", "10"]
    assert column(rows, "flag") == ["true", "false", "true"]
    assert [row.get("Round") for row in rows] == (["1", "2", "3"] if "csv" in name else [None] * 3)


def test_a_filled_board_is_scored_and_an_empty_one_is_solved(playout):
    rows = playout.rows(*SOLVE, "-", input="Deal;Board\nW WW;www\nG|G,GxG;\nG|G,GxG;-\n")
    assert column(rows, "board") == ["WWW........", "KKKWWWBBBOO", "KKKWWWBBBOO"]
    assert column(rows, "score") == ["3", "11", "11"]


@pytest.mark.parametrize("name", ["dimension-optima.csv", "dimension-scores.csv"])
def test_the_reference_files_are_reproduced_under_each_rows_rules(playout, name):
    expected = playout.table(INPUTS.parent / name)
    rows = playout.rows(*SOLVE, INPUTS.parent / name, "--threads", 3)
    assert set(column(rows, "rules")) == {"classic", "published"}
    for key in ("rules", "score", "flag"):
        assert column(rows, key) == column(expected, key)


@pytest.mark.parametrize(
    "words, text",
    [
        ((*SOLVE, "-", "--rules", "published"), "Deal,Card 1,Card 2,Score\n=A,*/W,BxB,9\n"),
        ((*SCORE, "-", "--jokers", 1), "Hand,Wild,T,G,C\nA,2,1,1,0\n"),
    ],
)
def test_output_with_unread_columns_reads_back_unchanged(playout, words, text):
    first = playout(*words, "--csv", input=text).stdout
    assert playout(*words[:4], "--csv", input=first).stdout == first


@pytest.mark.parametrize(
    "text, cause",
    [
        ("W,B\nW>K\n", 'line 2: "W>K" is not in the deck'),
        ("Friday\nW,B\n", "line 1: found no header"),
        ("Card 1,Card 2\nB|K,k|b\n", 'line 2, column "Card 2"'),
        ("Deal,Board\nW,KKKK\n", 'line 2, column "Board"'),
        ("Deal,Board\nW,B,KKK\n", "quote a cell that holds the separator"),
        ("Round,Board\n1,KKK\n", "line 1: no column holds cards"),
    ],
)
def test_a_wrong_deal_is_refused_with_its_place_and_cause(playout, text, cause):
    assert cause in playout.refusal(*SOLVE, "-", input=text)


@pytest.mark.parametrize("rules", ["classic", "published"])
def test_the_rules_flag_overrules_a_column_even_as_the_default(playout, rules):
    rows = playout.rows(*SOLVE, "-", "--rules", rules, input="deal,rules\nW,published\nW,classic\n")
    assert column(rows, "rules") == [rules] * 2


def test_options_for_one_deal_are_refused_beside_a_file(playout):
    assert "--explain" in playout.refusal(*SOLVE, INPUTS / "deals-typed.txt", "--explain")


@pytest.mark.parametrize("text, players, note", [
    ("game,player,t,g,c\n1,A,2,1,0\n1,B,1,0,1\n1,Total,3,1,1\n", "A B", "line 4 is labelled"),
    ("t,g,c,player\n2,1,0,A\n1,0,1,B\n3,1,1,Total\n", "A B", "line 4 is labelled"),
    ("date,player,t,g,c\nMay,A,2,1,0\nMay,B,1,0,1\nMay,Total,3,1,1\n", "A B", "line 4 is labelled"),
    ("t,g,c,player\n2,1,0,A\n1,0,1,Sum\n", "A Sum", "line 3 is read like any row"),
    ("player,t,g,c,Scientists\nA,1,1,1,yes\nB,0,0,1,\n", "A B", '"Scientists" are not read'),
])
def test_a_late_label_and_a_column_of_ticks_get_notes(playout, text, players, note):
    words = ["science", "score", "--input", "-"]
    assert [row["player"] for row in playout.rows(*words, input=text)] == players.split()
    assert note in playout(*words, input=text).stderr


def test_an_aganice_column_takes_yes_and_no(playout):
    text = "t,g,c,Aganice\n3,1,2,yes\n3,1,2,No\n3,1,2,x\n"
    assert column(playout.rows(*SCORE, "-", input=text), "score") == ["26", "21", "26"]


@pytest.mark.parametrize("name, flag", [
    ("Babylon", "--jokers 1"), ("aristotle", "--set-bonus 10"), ("aganice", "--swaps 1")])
def test_a_wonder_or_leader_in_a_hand_points_to_its_option(playout, name, flag):
    assert flag in playout.refusal("science", "score", "tablet", name)

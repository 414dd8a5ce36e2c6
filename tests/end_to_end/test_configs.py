"""Configs, flags and overrides: what they may say, and how mistakes in them are reported."""

import re
from pathlib import Path

import pytest

STUDY = '[[study]]\nname = "base"\nkind = "sevens.simulate"\n'
SMALL = STUDY + 'strategy = ["random", "lanes"]\ngames = 200\n'


def config(text, name="study.toml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_flags_and_keys_are_the_same_options(playout):
    flags = ["--strategy", "random,lanes", "--games=200"]
    assert playout.rows("run", config(SMALL)) == playout.rows("sevens", "simulate", *flags)


def test_a_grid_stacks_its_points_in_every_table(playout):
    playout("run", config(SMALL + 'players = [3, 5]\nopening = ["any", "7d"]'), "--out", "out")
    points = [(players, opening) for players in "35" for opening in ["any", "7D"]]
    pairs = playout.table("out/base/pairs.csv")
    assert [(row["players"], row["opening"]) for row in pairs] == points
    last = playout.rows("run", config(SMALL + 'players = 5\nopening = "7D"'))
    assert playout.table("out/base/summary.csv")[-2:] == last


@pytest.mark.parametrize("key, typed, listed", [
    ("players", "2,3,4", "[2, 3, 4]"),
    ("players", "2..4, 8", "[2, 3, 4, 8]"),
    ("games", "[1,500]", "[1, 500]"),
    ("games", "10,100,1k", "[10, 100, 1000]"),
    ("passes", "0,1", "[0, 1]"),
    ("confidence", "0.9,95%", "[0.9, 0.95]"),
    ("opening", "any,7d", '["any", "7D"]'),
    ("pass_limit", "none,2..3", '["none", 2, 3]'),
    ("objective", "wins,pips", '["wins", "pips"]'),
    ("opponents", "[first,lanes]", '["first", "lanes"]'),
])
def test_a_flag_makes_the_same_grid_as_a_config(playout, key, typed, listed):
    expected = playout("run", config(f"{STUDY}{key} = {listed}"), "--dry-run").stdout
    assert expected.count("would run") == listed.count(",") + 1
    assert playout("run", config(STUDY), "--set", f"{key}={typed}", "--dry-run").stdout == expected
    flags = playout("sevens", "simulate", f"--{key}", typed, "--dry-run").stdout
    assert flags.replace('"simulate"', '"base"') == expected


def test_a_range_that_is_one_valid_value_stays_one_value(playout):
    plan = playout("science", "table", "--tablets", "0..2,5", "--dry-run").stdout
    assert plan.count("would run") == 2 and 'tablets = ["0..2", ' in plan


def test_the_most_specific_setting_wins(playout):
    text = "seed = 5\ngames = 10\nplayers = 3\n" + STUDY + "seed = 6\n" + STUDY.replace("base", "b")
    sets = ["--set", "B.games=30", "--set", "games=20", "--set", "opening=[7c, 7S]"]
    playout("run", config(text), *sets, "--set", 'strategy=["lanes"]', "--out", "out")
    for study, seed, games in [("base", "6", "20"), ("b", "5", "30")]:
        rows = playout.table(f"out/{study}/summary.csv")
        found = [(row["seed"], row["games"], row["players"], row["opening"]) for row in rows]
        assert found == [(seed, games, "3", "7C"), (seed, games, "3", "7S")]


def test_run_toml_repeats_the_run(playout):
    text = SMALL.replace("base", 'Zoë \\"1\\"') + 'players = [2, 3]\nconfidence = "99.9%"\n'
    playout("run", config(text), "--seed", 2**64 - 1, "--out", "first")
    playout("run", "first/run.toml", "--out", "second")
    assert playout.tables("first") == playout.tables("second")
    record = Path("first/run.toml").read_text()
    assert record == Path("second/run.toml").read_text()
    assert re.search(r'format = 1\nversion = ".+"\ncommit = ".+"', record)
    assert "confidence = 0.999\n" in record


def test_a_dry_run_shows_the_work_and_does_none(playout):
    done = playout("run", config(SMALL + "players = [3, 4]"), "--set", "games=1e14", "--dry-run")
    assert "200,000,000,000,000 games with players = 4" in done.stdout
    assert [path.name for path in Path().iterdir()] == ["study.toml"]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + SMALL.replace("\n", "\r\n").encode(),
        SMALL.replace("\n", "\r"),
        SMALL.encode("utf-16"),
        (SMALL + "# Zoë's").encode("cp1252"),
        SMALL.replace(" ", "\N{NO-BREAK SPACE}"),
        SMALL.upper(),
        SMALL.replace("[[study]]", "[study]").replace("200", "2e2  # [[[[[[[[[[[[[[[[[[[["),
        SMALL.replace('["random", "lanes"]', '"Random, Lanes,"').replace("200", '"0.2k"'),
        'study = [{name = "é", kind = "sevens simulate", strategy = "random,lanes", games = 2e2}]',
    ],
)
def test_a_config_as_people_save_it_reads_like_a_clean_one(playout, saved):
    assert playout.rows("run", config(saved)) == playout.rows("run", config(SMALL, "clean.toml"))


@pytest.mark.parametrize("count", ["1000000", "1_000_000", "1e6", "1M", "1m", "0.001G", "10.0E+5"])
def test_counts_may_be_written_many_ways(playout, count):
    done = playout("sevens", "simulate", "--games", count, "--dry-run")
    assert "games = 1000000\n" in done.stdout


@pytest.mark.parametrize(
    "line, cause",
    [
        ("gmaes = 5", 'unknown key "gmaes" in study "other"; did you mean "games"?'),
        ('strategy = ["first", "lnaes"]', 'did you mean "lanes"?'),
        ('strategy = ["first", "FIRST"]', "listed twice"),
        ("strategy = []", "lists 0 strategies"),
        ('opponents = "first+lanes"', "4 players leave 3 other seats"),
        ("games = true", "is not a count"),
        ("games = 2026-01-01", "must be a number"),
        ("games = [[1]]", "must be a number"),
        ("games = []", "the list is empty"),
        ("games = -5", "is negative"),
        ("games = 0", "is too small"),
        ("games = 2.5", "is a fraction"),
        ("games = 1.000", "units or thousands"),
        ("games = 1e30", "is too large"),
        ("games = nan", "is not a count"),
        ("games = 1M", '1e6 or "1M"'),
        ("games = 99999999999999999999", "not valid TOML"),
        ('seed = "18446744073709551616"', "is too large"),
        ("log_games = True", "true and false in lower case"),
        ("players = 9", "from 2 to 8"),
        ("confidence = 95", "below 1"),
        ('opening = "6H"', "is not an opening"),
        ('engine = "vectr"', 'did you mean "vector"?'),
        ('out = "here"', "give the flag --out"),
        ("a" + ".a" * 100_000 + " = 1", "limit of 16 levels"),
        ("games = " + "[" * 100_000, "limit of 16 levels"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_refused_before_any_study_runs(playout, line, cause):
    text = SMALL + STUDY.replace("base", "other") + line + "\n"
    message = playout.refusal("run", config(text), "--out", "out")
    assert message.startswith("playout: study.toml:9: ") and cause in message
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "text, expected",
    [
        ("", "study.toml: holds no study"),
        ("PK\x03\x04\x00", "save a config as plain text"),
        ("#" * 2**21, "limit of 1 MiB"),
        ("format = 99\n" + SMALL, "study.toml:1: this playout reads configs up to format"),
        ("sede = 1\n" + SMALL, 'study.toml:1: unknown key "sede"; did you mean "seed"?'),
        ('games = -1\n[[study]]\nkind = "science.table"', 'study.toml:1: games: "-1" is negative'),
        (SMALL + "GAMES = 5", "is also set at study.toml:"),
        (SMALL + SMALL.replace("base", "BASE"), ':7: the study name "BASE" is used twice'),
        (SMALL.replace("base", "../up"), "study.toml:2: the study name \"../up\" holds a path"),
        (SMALL.replace("base", "run.toml"), "a file that playout writes"),
        (SMALL.replace("simulate", "simulat"), 'did you mean "sevens.simulate"?'),
        ("[study]\n[study]", "several studies with [[study]]"),
        ('[[study]]\nname = "x"', "study.toml:1: the study has no kind"),
        (SMALL + f"seed = {list(range(6000))}\nplayers = [2, 3]", "limit of 10,000 grid points"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bad_config_is_refused(playout, text, expected):
    assert expected in playout.refusal("run", config(text))
    assert not Path("results").exists()


@pytest.mark.parametrize(
    "words, expected",
    [
        ("sevns simulate", 'did you mean "sevens"?'),
        ("sevens simulat", 'did you mean "simulate"?'),
        ("sevens simulate --gam 5", 'unknown flag "--gam"; did you mean "--games"?'),
        ("sevens simulate -x", 'unknown flag "-x"'),
        ("sevens simulate --games -5", '--games: "-5" is negative'),
        ("sevens simulate --games 1,000", "is not a count"),
        ("sevens simulate --games", "--games needs a value"),
        ("sevens simulate --games 1 --games 2", "more than once"),
        ("sevens simulate --strategy first, lanes", 'unexpected word "lanes"'),
        ("run", "run needs a config"),
        ("run missing.toml", "missing.toml: can't be read"),
        ("run study.toml --set games", "has no value"),
        ("run study.toml --set games=1,500", 'put them in square brackets: "[1,500]"'),
        ("run study.toml --set games={a=1}", "not a table"),
        ("sevens simulate --games 100,200", 'put them in square brackets: "[100,200]"'),
        ("sevens simulate --games 1,5M", '"1,5M" is not a count'),
        ("sevens simulate --seed 1,00,000", '"1,00,000" is not a count'),
        ("sevens simulate --seed 12,345,678", '"12,345,678" is not a count'),
        ("sevens simulate --confidence 0,95", '"0,95" is not a number'),
        ("sevens simulate --move-time 1,5", '"1,5" is not a number'),
        ("sevens simulate --move-time 1.500,5", '"1.500,5" is not a number'),
        ("sevens simulate --move-time 1,500.5", '"1,500.5" is not a number'),
        ("sevens simulate --opponents first,lanes", 'square brackets: "[first,lanes]"'),
        ("sevens simulate --players 2,9", '"9" is too large'),
        ("sevens simulate --players 2..4,3", '"3" is listed twice'),
        ("sevens simulate --players 4..2", "lower end first"),
        ("sevens simulate --games 1...5k", "is not a range"),
        ("sevens simulate --confidence 0.9..0.99", "is not a range"),
        ("sevens simulate --seed 0..18446744073709551615", "limit of 10,000 grid points"),
        ("sevens simulate --ace low,hihg", 'did you mean "high"?'),
        ("sevens simulate --csv=true,false", "--csv: takes one value"),
        ("run study.toml --set gmaes=1", 'did you mean "games"?'),
        ("run study.toml --set bsae.games=1", 'did you mean "base"?'),
    ],
)
def test_a_bad_command_line_is_refused(playout, words, expected):
    config(SMALL)
    assert expected in playout.refusal(*words.split())


def test_every_level_has_help_with_an_example(playout):
    overview = playout("--help").stdout
    commands = re.findall(r"^  (sevens|dimension|science|permutations) \[?(\w+)", overview, re.M)
    assert ("sevens", "simulate") in commands
    for words in [(), ("run",), *{command[:1] for command in commands}, *commands]:
        assert re.search(r"Example:\n(  echo .*\n)*  playout ", playout(*words, "--help").stdout)


def test_every_file_of_a_large_grid_is_listed_and_found_by_its_point(playout):
    Path("grid.toml").write_text(
        f'seed = {list(range(200))}\n[[study]]\nkind = "sevens.train"\ngames = 64\nrounds = 1\n'
        '[[study]]\nkind = "sevens.simulate"\nstrategy = "study:train"\ngames = 500\n')
    playout("run", "grid.toml", "--out", "o")
    (alone,) = playout.rows("sevens", "simulate", "--strategy", "o/train/trained-200.policy",
                            "--games", 500, "--seed", 199)
    assert playout.table("o/simulate/summary.csv")[-1]["wins"] == alone["wins"]
    playout("sevens", "simulate", "--games", 1, "--out", "o", "--force")
    assert not Path("o/train").exists()

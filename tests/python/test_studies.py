"""Each study as a function, and its tables as DataFrames."""

import ast
import csv
import doctest
import inspect
import json
import re
import shutil
import warnings
from pathlib import Path

import numpy
import pandas
import pytest
from conftest import ROOT, STRATEGIES, run_program, run_python

import playout

PIG = str(ROOT / "examples/games/pig.py")
CASES = [
    ("sevens.simulate", dict(strategy=["lanes", "first:as=007"], players=[3, 8], games=5,
                             log_games=True, by="sevens", seed=2**64 - 1)),
    ("sevens.contest", dict(entries=["lanes", "first", "broken.py"], games=20, log_games=True)),
    ("sevens.replay", dict(game=3, versus="lanes")),
    ("sevens.review", dict(strategy="first", games=2, mistakes=1)),
    ("sevens.exact", dict(game=0, games=2, opponents="lanes")),
    ("sevens.train", dict(games=200, rounds=2)),
    ("sevens.tune", dict(strategy=str(STRATEGIES / "farthest.cpp"), vary="reach=-1..1", games=900)),
    ("sevens.tournament", dict(games=100, lineup_games=20)),
    ("sevens.advise", dict(hand="2C 7C 9C KC 3D 7D JD AH 5H QH 4S 7S 8S", samples=1)),
    ("sevens.strategies", {}),
    ("sevens.profile", dict(games=50, skill_games=20, players=[2, 5])),
    ("game.profile", dict(file=PIG, rule="goal=10", games=20, skill_games=2)),
    ("game.simulate", dict(file=PIG, rule="goal=5,10", games=20, log_games=True, log_moves=True)),
    ("game.tournament", dict(file=PIG, strategy=["random", "hold"], games=20)),
    ("game.tune", dict(file=PIG, strategy="hold", vary="at=5..30", games=100, generations=2)),
    ("game.replay", dict(file=PIG, game=3, versus="hold", rule="goal=30")),
    ("game.check", dict(file=str(ROOT / "examples/games/noughts.cpp"))),
    ("dimension.solve", dict(constraints="G|G,B|K")),
    ("dimension.sweep", {"cards": 2, "with": "G|G"}),
    ("dimension.puzzles", dict(puzzles=3, cards=3, add=["KB", "KW=5"])),
    ("dimension.cards", {}),
    ("science.score", dict(input="hands.csv")),
    ("science.table", {}),
    ("permutations.benchmark", dict(multiset=["AAB", "10 10 200 300"], repeats=1)),
]
TIMES = {"seconds", "ns_each", "speedup"}


def function_of(kind):
    game, verb = kind.split(".")
    return getattr(getattr(playout, game), verb)


def is_written_as(value, text):
    if pandas.isna(value):
        return text == ""
    if isinstance(value, (bool, numpy.bool_)):
        return text == str(value).lower()
    if isinstance(value, float):
        return float(text) == pytest.approx(value, rel=1e-9, abs=1e-300)
    return text in (str(value), f"'{value}")


def test_every_study_has_a_case():
    assert {kind for kind, _ in CASES} == {kind["name"] for kind in playout._core.kinds()}


@pytest.mark.parametrize("kind, keys", CASES, ids=[kind for kind, _ in CASES])
def test_the_frames_are_the_programs_tables_and_load_gives_them_again(kind, keys):
    Path("hands.csv").write_text("name,tablets,gears,compasses\n=Zoë,1,2,0\n12,0,1,4\n,3,3,3\n",
                                 encoding="utf-8")
    Path("broken.py").write_text("def human_turn(pgs):\n    raise KeyError\n")
    lines = (f"{key} = {json.dumps(str(value) if key == 'seed' else value)}\n"
             for key, value in keys.items())
    Path("study.toml").write_text(f'[[study]]\nkind = "{kind}"\n' + "".join(lines))
    run_program("run", "study.toml", "--out", "program", "--no-report")
    result = function_of(kind)(**keys, out="python" if kind == "sevens.train" else None)
    loaded = playout.load("program")[result.name]

    files = {path.stem: path for path in Path("program", result.name).glob("*.csv")}
    assert set(result.tables) == set(files)
    assert list(loaded.tables) == list(result.tables)
    assert loaded.findings == result.findings or kind == "sevens.train"
    for name, frame in result.tables.items():
        header, *rows = csv.reader(files[name].open(newline="", encoding="utf-8"))
        assert (list(frame.columns), len(frame)) == (header, len(rows))
        for column, texts in zip(header, zip(*rows)):
            assert column in TIMES or all(map(is_written_as, frame[column], texts)), (name, column)
        steady = [column for column in header if column not in TIMES]
        pandas.testing.assert_frame_equal(loaded[name][steady], frame[steady], rtol=1e-9)


def test_columns_have_the_types_of_their_cells():
    summary = playout.sevens.simulate(strategy="lanes:as=1", games=1, seed=2**64 - 1).summary
    assert [str(summary[column].dtype) for column in ("wins", "win_rate", "seed")] == [
        "int64", "float64", "uint64"]
    assert summary.strategy[0] == "1"
    assert playout.dimension.solve(constraints="G|G").solutions.flag.dtype == bool


def test_a_count_past_64_bits_is_exact():
    lines = playout.sevens.exact(game=0, players=2, out="o").exact.lines
    with open("o/exact/exact.csv") as file:
        assert list(lines) == [int(row["lines"]) for row in csv.DictReader(file)]
    assert max(lines) > 2**64


def test_a_folder_of_the_first_release_loads():
    folder = ROOT / "tests/data/format-1/studies/simulate/finished"
    (result,) = playout.load(folder).values()
    (path,) = folder.glob("*/summary.csv")
    pandas.testing.assert_frame_equal(result.summary, pandas.read_csv(path))


def test_load_gives_a_heading_that_looks_like_a_formula_as_it_was():
    Path("hands.csv").write_text("+/-,=x,tablets,gears,compasses\n1,a,1,2,0\n")
    scores = playout.science.score(input="hands.csv", out="o").scores
    assert list(playout.load("o")["score"].scores.columns) == list(scores.columns)
    assert "+/-" in scores.columns


def test_load_warns_of_an_unfinished_study_and_of_a_missing_table():
    def play(games, stops):
        Path("stop").touch() if stops else Path("stop").unlink(missing_ok=True)
        playout.sevens.simulate(strategy=human_turn, games=games, out="o", resume=True)

    def human_turn(pgs):
        assert not Path("stop").exists()
        return pgs["playable_cards"][0]

    for games, flaw, loaded in [(5, "is left out", []), (9, "an earlier run", ["simulate"])]:
        with pytest.raises(AssertionError):
            play(games, stops=True)
        with pytest.warns(UserWarning, match=f"'simulate' is unfinished.*{flaw}.*resume"):
            assert list(playout.load("o")) == loaded
        play(games, stops=False)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            assert playout.load("o")["simulate"].summary.games[0] == games

    Path("o/simulate/seats.csv").unlink()
    for _ in ("by its types", "by its list of files"):
        with pytest.warns(UserWarning, match="has lost simulate/seats.csv") as warned:
            assert "summary" in playout.load("o")["simulate"]
        assert [warning.filename for warning in warned] == [__file__]
        Path("o/.checkpoint/simulate.json").unlink(missing_ok=True)


@pytest.mark.parametrize("groups, mount, file, unlimited", [
    ("0::/slurm/job/step", "cgroup2 cgroup2 rw", "memory.max", "max"),
    ("5:cpu:/\n4:memory:/slurm/job/step\n0::/", "cgroup cgroup rw,memory", "memory.limit_in_bytes",
     "9223372036854771712")])
def test_tables_keep_within_the_least_limit_of_the_groups_above(groups, mount, file, unlimited):
    files = {"proc/self/cgroup": groups,
             "proc/self/mountinfo": f"35 24 0:30 / /groups rw - {mount}",
             f"groups/other/{file}": "400", f"groups/slurm/{file}": "8000",
             f"groups/slurm/job/{file}": "4000", f"groups/slurm/job/step/{file}": unlimited}
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text + "\n")
    assert playout._memory.most_table_bytes(".") == 1000


def test_a_run_is_resumed_by_the_program_and_the_other_way_round():
    playout.sevens.simulate(strategy="lanes", games=1000, out="o")
    resumed = run_program("run", "o/run.toml", "--set", "games=2000", "--out", "o", "--resume",
                          "--no-report")
    assert "1,000 games came from the checkpoint" in resumed.stderr
    again = playout.run("o/run.toml", games=3000, out=Path("o"), resume=True)["simulate"]
    assert again.summary.equals(playout.sevens.simulate(strategy="lanes", games=3e3).summary)
    with pytest.raises(playout.InputError, match="already holds results"):
        playout.sevens.simulate(out="o")


def test_numpy_and_python_values_mean_what_they_look_like():
    result = playout.sevens.simulate(strategy={"mine": "lanes"}, players=numpy.arange(3, 5),
                                     games=numpy.float64(1e2), opponents=["first"], deal=None)
    assert result.summary[["strategy", "players", "games"]].values.tolist() == [
        ["mine", 3, 100], ["mine", 4, 100]]
    mixed = playout.sevens.simulate(opponents=[["first", "lanes", "random"]], games=1)
    assert set(mixed.summary.opponents) == {"first+lanes+random"}
    assert playout.science.score("tablet tablet gear", jokers=1).scores.score[0] == 13


@pytest.mark.parametrize("keys, cause", [
    (dict(games=2.5), r"simulate\(\): games: "), (dict(gmaes=1), "did you mean 'games'"),
    (dict(strategy="lans"), 'did you mean "lanes"'), (dict(players={3, 4}), "a set is no value"),
    (dict(strategy=len), "by its first parameter"), (dict(resume=True), "needs the folder"),
    (dict(games=1e12, log_games=True), "too large for memory; give out="),
])
def test_bad_input_raises_a_value_error(keys, cause):
    with pytest.raises(playout.InputError, match=cause) as raised:
        playout.sevens.simulate(**keys)
    assert isinstance(raised.value, ValueError)


def test_a_table_that_outgrows_memory_is_left_in_its_file(monkeypatch):
    monkeypatch.setattr(playout._running, "most_table_bytes", lambda: 200_000)
    keys = dict(strategy="lanes", precision=0.02, log_games=True)
    with pytest.raises(playout.InputError, match='the table "games" is too large'):
        playout.sevens.simulate(**keys)
    result = playout.sevens.simulate(**keys, out="o")
    assert len(pandas.read_csv("o/simulate/games.csv")) == result.summary.games[0]
    with pytest.raises(playout.InputError, match="o/simulate/games.csv"):
        result.games


@pytest.mark.parametrize("kind", playout._core.kinds(), ids=lambda kind: kind["name"])
def test_a_function_its_docstring_and_its_stub_have_every_option(kind):
    function = function_of(kind["name"])
    names = list(inspect.signature(function).parameters)
    for option in kind["options"]:
        keyword = "with_" if option["name"] == "with" else option["name"]
        assert keyword in names and f"\n    {keyword}: " in function.__doc__
    stub = Path(playout.__file__).with_name(kind["name"].split(".")[0] + ".pyi")
    (node,) = (node for node in ast.parse(stub.read_text(encoding="utf-8")).body
               if getattr(node, "name", "") == function.__name__)
    assert [argument.arg for argument in node.args.args + node.args.kwonlyargs] == names


def test_the_example_notebook_runs():
    shutil.copy(ROOT / "examples/tour.ipynb", ".")
    cells = json.loads(Path("tour.ipynb").read_text(encoding="utf-8"))["cells"]
    run_python("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"))
    assert Path("tuned.pdf").read_bytes().startswith(b"%PDF")


def test_the_manuals_examples_print_what_it_shows():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    session = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
    examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_a_list_of_lists_of_cards_is_a_grid():
    grid = playout.dimension.sweep(cards=1, without=[[], ["count1"], ["count1", "W/*"]])
    deals = grid.distribution.fillna("").groupby("without").deals.sum()
    assert deals.to_dict() == {"": 60, "count1": 55, "count1,W/*": 54}

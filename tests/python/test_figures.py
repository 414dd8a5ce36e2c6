"""Result.plot."""

import re
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest

import playout
from playout.drawing.section import percent


def texts_in(figure):
    figure.savefig("figure.svg")
    return [text.text for text in ElementTree.parse("figure.svg").iterfind(".//{*}text")]


def test_a_curve_has_the_tables_values_and_text_stays_text():
    def rank(card, held, own=1.0):
        return own * len(held)

    settings = dict(matplotlib.rcParams)
    result = playout.sevens.simulate(strategy=[rank, "lanes"], vary={"own": [1, -1, 0]},
                                     players=[3, 4], games=2000)
    assert {"pairs", "curve-players", "curve-own"} <= set(result.figures)
    figure = result.plot("curve-own")
    (plot,) = (axes for axes in figure.axes if axes.get_title() == "players = 4")
    rows = result.summary.query("players == 4").dropna().sort_values("param_own")
    assert plot.lines[0].get_xydata() == pytest.approx(rows[["param_own", "win_rate"]].values)
    assert {"Win rate by own", "rank", "lanes"} <= set(texts_in(figure))
    assert "Win rate by own" not in texts_in(result.plot("curve-own", title=False))
    assert dict(matplotlib.rcParams) == settings
    with pytest.raises(playout.InputError, match="this result has strategies"):
        result.plot("curves")


@pytest.mark.parametrize("half_width, shown", [
    (0.3, "53%"), (0.03, "53%"), (0.015, "53.2%"), (0.003, "53.2%"), (0.0003, "53.21%"),
    (0.0001, "53.211%")])
def test_a_rate_has_the_decimals_that_its_interval_supports(half_width, shown):
    assert percent(0.532111, 0.532111 - half_width, 0.532111 + half_width) == shown


def test_a_report_judges_by_the_paired_test_and_may_be_pdf():
    result = playout.sevens.simulate(strategy=["lanes", "learned"], games=20_000, out="o")
    assert result.summary.ci_low[1] < result.summary.ci_high[0]
    assert result.pairs.p_value[0] < 0.001
    page = playout.report("o", format="pdf", titles=False).read_text(encoding="utf-8")
    assert re.search(r"learned wins \d\d\.\d% .* the most of any strategy by the paired test", page)
    assert "p-value &lt;0.001)" in page and 'data-column="p_value">&lt;0.001<' in page
    assert {path.suffix for path in Path("o/figures/simulate").iterdir()} == {".pdf"}
    assert b"/Type3" not in Path("o/figures/simulate/pairs.pdf").read_bytes()
    playout.sevens.simulate(strategy=["lanes", "learned"], games=20, out="o", force=True)
    assert not Path("o/figures").exists()
    assert "does not separate it from" in playout.report("o").read_text(encoding="utf-8")


def test_a_heat_map_has_a_plot_for_each_count_and_no_other():
    figure = playout.science.table(tablets="0..4", gears="0..4", compasses="0..4").plot("choice")
    assert [bool(axes.images) for axes in figure.axes if axes.axison] == [True] * 5


def texts_of(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def test_the_joker_table_names_every_best_choice_in_black_on_one_page():
    result = playout.science.table()
    figure = result.plot("table")
    width, height = figure.get_size_inches()
    assert width < 8.27 and height < 9.7
    assert {text.get_color() for text in figure.axes[0].texts} == {"black"}

    expected = []
    for jokers in (1, 2):
        hands = result.jokers.query(f"jokers == {jokers} and tablets < 5 and gears < 5")
        for hand in hands[hands.compasses < 5].itertuples():
            uses = {"".join(card[0].upper() for card in use.split("+"))
                    for use in hand.choice.split("|")}
            expected.append((uses, hand.score))
    cells = [re.fullmatch(r"\s?(\d+) ([TGC/]+)", text) for text in texts_of(figure)]
    named = [(set(cell[2].split("/")), int(cell[1])) for cell in cells if cell]
    # Each table has five headings, "0 C" to "4 C", above its 125 hands.
    assert named[5:130] + named[135:] == expected
    assert {"1 to 3", "M−S: 2+", "SM"} <= set(texts_of(figure))


def test_the_joker_table_names_copies_and_swaps():
    result = playout.science.table(tablets=3, gears=0, compasses=0, jokers=1, swaps=1, masks=1,
                                   neighbors="gear")
    assert "25 T+g+G>T" in texts_of(result.plot("table"))


@pytest.mark.parametrize("study, keywords", [
    ("simulate", dict(strategy=["lanes", "first"], games=300, by="sevens")),
    ("contest", dict(entries=["lanes", "learned"], games=100)),
    ("train", dict(games=2000, rounds=3, out="out", force=True)),
    ("tournament", dict(strategy=["lanes", "first"], games=400)),
    ("review", dict(strategy="first", games=1, mistakes=1)),
    ("exact", dict(game=0, games=2, strategy="lanes", opponents="lanes")),
])
def test_an_objective_of_pips_has_the_figures_of_wins(study, keywords):
    run = getattr(playout.sevens, study)
    assert run(objective="pips", **keywords).figures == run(**keywords).figures


def test_a_contest_of_pips_names_no_winner_while_first_place_is_open():
    playout.sevens.contest(entries=["lanes", "learned"], variant="badam-satti", games=100, out="o")
    playout.report("o")
    page = Path("o/report.html").read_text()
    assert " pips (95% interval: " in page and "but is not separated from" in page

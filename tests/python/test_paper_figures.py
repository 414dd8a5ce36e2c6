"""Figures at the width of a paper's column and in the user's own axes, and what they show."""

import functools
import itertools
import re
from pathlib import Path

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

import playout
from playout.drawing.cards import kind_in_words
from playout.drawing.main import section_of

WIDE_NAME = "W" * 30
STUDIES = {
    "simulate": lambda: playout.sevens.simulate(
        strategy={WIDE_NAME: "lanes", "first": "first"}, players=[2, 5], games=2000),
    "tournament": lambda: playout.sevens.tournament(
        strategy={WIDE_NAME: "lanes", "first": "first", "random": "random"}, games=3000,
        lineup_games=200),
    "profile": lambda: playout.sevens.profile(players=[2, 3], games=20_000, skill_games=100),
    "sweep": lambda: playout.dimension.sweep(cards=3),
    "science": lambda: playout.science.table(tablets="0..2", gears="0..2", compasses="0..2",
                                             jokers=1),
    "puzzles": lambda: playout.dimension.puzzles(puzzles=2),
    "benchmark": lambda: playout.permutations.benchmark(multiset="KKWWBBGGO", repeats=1),
}


@functools.cache
def result_of(study):
    return STUDIES[study]()


def drawn_texts(figure, monkeypatch):
    """Each text that is really drawn, with its box in pixels."""
    boxes = {}
    draw = Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            boxes[text] = text.get_window_extent(renderer)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", record)
        FigureCanvasAgg(figure).draw()
    return boxes


def dashed_lines(axes):
    return [line for line in axes.lines if line.get_linestyle() == "--"]


@pytest.mark.filterwarnings("error:constrained_layout")
@pytest.mark.parametrize("study", STUDIES)
def test_at_a_columns_width_no_text_is_cut_off_or_covers_another(study, monkeypatch):
    for name in result_of(study).figures:
        figure = result_of(study).plot(name, size=3.3)
        assert figure.get_figwidth() == 3.3
        figure.set_dpi(200)
        boxes = drawn_texts(figure, monkeypatch)
        assert len(boxes) > 5
        for text, box in boxes.items():
            assert all(figure.bbox.contains(*corner) for corner in box.corners()), (name, text)
        # The box of a slanted text is much larger than its letters.
        upright = [text for text in boxes if text.get_rotation() % 90 == 0]
        for first, second in itertools.combinations(upright, 2):
            assert not boxes[first].padded(-1).overlaps(boxes[second].padded(-1)), (
                name, first, second)


def test_a_figure_is_drawn_in_the_users_axes_and_style():
    result = playout.sevens.simulate(strategy=["lanes", "first"], games=500)
    with matplotlib.rc_context({"font.size": 13}):
        figure = Figure(figsize=(9, 4))
        left, right = figure.subplots(1, 2)
        assert result.plot("seats", ax=right, title=False) is figure
    assert figure.axes == [left, right] and not left.has_data()
    assert list(figure.get_size_inches()) == [9, 4]
    seats = result.seats.query("strategy == 'lanes'")
    assert right.lines[0].get_xydata() == pytest.approx(seats[["seat", "win_rate"]].values)
    assert (right.get_title(), right.xaxis.label.get_size()) == ("", 13)


@pytest.mark.parametrize("add_axes", [lambda figure: figure.add_subplot(1, 2, 2),
                                      lambda figure: figure.add_axes((0.55, 0.1, 0.4, 0.8))])
def test_several_plots_take_the_place_of_the_users_axes(add_axes):
    figure = Figure(figsize=(12, 4))
    place = add_axes(figure).get_position().padded(1e-9)
    result_of("simulate").plot("seats", ax=figure.axes[0])
    assert [axes.get_title() for axes in figure.axes[:2]] == ["players = 2", "players = 5"]
    assert all(place.contains(*corner) for axes in figure.axes
               for corner in axes.get_position().corners())


def test_size_may_give_the_height_too():
    assert list(result_of("sweep").plot(size=(3.3, 2)).get_size_inches()) == [3.3, 2]


@pytest.mark.parametrize("keywords, cause", [
    (dict(size="wide"), "give a width"), (dict(size=(3, 2, 1)), "give a width"),
    (dict(size=float("nan")), "give a width"), (dict(size=600), "in inches"),
    (dict(ax=Figure()), "one matplotlib Axes"), (dict(ax=Figure().gca(), size=3), "either")])
def test_a_bad_size_or_axes_is_refused(keywords, cause):
    with pytest.raises(playout.InputError, match=cause):
        result_of("sweep").plot(**keywords)


def test_win_rates_have_a_line_at_one_in_the_number_of_players():
    plot = result_of("simulate").plot
    assert [line.get_xdata()[0] for line in dashed_lines(plot("strategies").axes[0])] == [0.5, 0.2]
    (line,) = dashed_lines(plot("curve-players").axes[0])
    assert line.get_xydata().tolist() == [[2, 0.5], [5, 0.2]]
    for name in ("convergence", "seats"):
        assert [line.get_ydata()[0] for axes in plot(name).axes
                for line in dashed_lines(axes)] == [0.5, 0.2]
    pips = playout.sevens.simulate(objective="pips", games=50)
    assert not dashed_lines(pips.plot("convergence").axes[0])


def test_axes_have_words_in_place_of_column_names():
    result = playout.sevens.simulate(pass_limit=[1, 3], players=[3, 4], games=10)
    assert result.plot("curve-pass_limit").axes[0].get_xlabel() == "Pass limit"
    axes = result.plot("curve-players").axes[0]
    assert (axes.get_xlabel(), axes.get_title()) == ("Number of players", "pass limit = 1")


def test_fields_is_a_matrix_of_the_tables_win_rates():
    result = playout.sevens.tournament(strategy=["random", "first", "lanes"], games=600)
    axes = result.plot("fields").axes[0]
    down, across = ([label.get_text() for label in axis.get_ticklabels()]
                    for axis in (axes.yaxis, axes.xaxis))
    table = result.fields.pivot(index="strategy", columns="field", values="win_rate")
    (image,) = axes.images
    assert image.get_array().filled(-1) == pytest.approx(table.loc[down, across].fillna(-1).values)
    assert image.norm(0.25) == pytest.approx(0.5)


def test_the_equilibrium_and_the_line_ups_have_their_tables_values():
    result = playout.sevens.tournament(strategy=["first", "lanes"], players=3, games=60,
                                       lineup_games=200)
    axes = result.plot("equilibrium").axes[0]
    bars = {label.get_text(): bar.get_width()
            for label, bar in zip(axes.get_yticklabels(), axes.patches)}
    assert bars == {"lanes": 1, "first": 0}
    assert bars == result.equilibrium.set_index("strategy").weight.to_dict()
    table = result.lineups.pivot(index="against", columns="strategy", values="win_rate")
    assert result.plot("lineups").axes[0].images[0].get_array().data == pytest.approx(table.values)


def test_cards_has_one_bar_for_each_kind_at_its_mean_effect():
    cards = result_of("sweep").cards
    # A card that names one colour twice is of a kind of its own.
    kinds = cards.groupby(["kind", cards.card.str[0] == cards.card.str[-1]])
    axes = result_of("sweep").plot("cards").axes[0]
    assert [bar.get_width() for bar in axes.patches] == pytest.approx(sorted(kinds.effect.mean()))
    words = [{kind_in_words(card, "classic") for card in same.card} for _, same in kinds]
    assert [len(each) for each in words] == [1] * 10 and len(set.union(*words)) == 10
    assert "exactly one of a colour (K)" in [label.get_text() for label in axes.get_yticklabels()]


def test_hardest_shows_a_deal_once_whatever_its_colours():
    result = playout.dimension.sweep(cards=2, deck="count1", hardest=10)
    assert len(result.hardest) == 10
    texts = [text.get_text() for text in result.plot("hardest").axes[0].texts]
    assert [text for text in texts if "exactly" in text] == [
        "exactly one black (K)", "exactly one white (W)"]


def test_a_profiles_figures_have_its_tables_values():
    result = result_of("profile")
    assert result.figures == ["lengths", "seats", "skill", "curve-players"]
    means = result.profile.set_index(["measure", "players"])["mean"]
    plots = {axes.get_ylabel(): axes for axes in result.plot("curve-players").axes}
    for label, measure in [("Turns in a game", "turns"), ("Turns with no choice", "forced"),
                           ("Win rate by seat", "seat_1")]:
        assert plots[label].lines[0].get_ydata() == pytest.approx(means[measure].values)
    seats = means.filter(like="seat_").groupby("players")
    assert plots["Gap between seats"].lines[0].get_ydata() == pytest.approx(
        (seats.max() - seats.min()).values)

    games = result.lengths.query("players == 2").set_index("turns").games
    bars = {round(bar.get_x() + bar.get_width() / 2): bar.get_height()
            for bar in result.plot("lengths").axes[0].patches if bar.get_height()}
    assert bars == pytest.approx((games / games.sum()).to_dict())
    assert [line.get_xdata()[0] for line in dashed_lines(result.plot("skill").axes[0])] == (
        pytest.approx([1 / 2, 1 / 3], abs=1e-6))


@pytest.mark.parametrize("games, sentence", [
    (50_000, r"The fairest setting is opening = any\. .* by 5\.\d percentage points"),
    (20, r"looks fairest, but the intervals can't tell it apart from opening = ")])
def test_the_report_names_the_fairest_setting_only_if_the_intervals_do(games, sentence):
    """With any seven as the opening, the seats win from 22.6% to 28.1%."""
    result = playout.sevens.profile(opening=["7H", "any"], games=games, skill_games=0)
    assert re.search(sentence, section_of(result._for_drawing()).findings[0])


def test_the_log_of_moves_is_a_data_frame_that_figures_never_read():
    result = playout.sevens.simulate(strategy="lanes", games=30, log_moves=True, out="o")
    assert list(result.moves.game.unique()) == list(range(30))
    assert result.moves.turn.dtype == "int64"
    assert playout.load("o")["simulate"].moves.equals(result.moves)

    Path("o/simulate/moves.csv").write_text("game\nany reader,would refuse,this row\n")
    assert playout.load("o")["simulate"].figures == result.figures
    page = playout.report("o", format="svg").read_text(encoding="utf-8")
    assert "leaves out moves.csv" in page

"""Messages name keywords, where the program's name flags."""

import pytest

import playout
from playout._flags import with_keywords


@pytest.mark.parametrize("call, message", [
    (lambda: playout.sevens.simulate(resume=True), "resume=True needs the folder .* add out=DIR"),
    (lambda: playout.dimension.sweep(min_score=3), "applies only with list=True"),
    (lambda: playout.dimension.sweep(with_="W", without="W"), "also left out by without="),
    (lambda: playout.science.score(), r"\(tablets=2 gears=1\), or give input=FILE"),
    (lambda: playout.science.score(masks=1), 'neighbors="tablet,gear" or neighbors="none"'),
])
def test_an_error_names_keywords(call, message):
    with pytest.raises(playout.InputError, match=message) as raised:
        call()
    assert "--" not in str(raised.value)


def test_a_note_names_keywords(capsys):
    playout.dimension.solve(constraints="W,WW,*/W,*/K,*/B")
    assert 'rules="published"' in capsys.readouterr().err


def test_the_users_own_text_keeps_its_dashes():
    with pytest.raises(playout.InputError, match='"--seed"'):
        playout.sevens.simulate(opening="--seed")
    fault = ("game 0, seat 1: exec:./bot --seed 3 took more than 1 s over a move (--move-time)\n"
             "  usage: bot --seed N\n"
             "To see the game: playout sevens replay --game 0 --seed 1")
    assert with_keywords(fault) == fault.replace("(--move-time)", "(move_time=)")
    for text in ("mine.py raised ValueError: --seed is needed", "mpirun --bind-to none",
                 "can't read data/--out/hands.csv"):
        assert with_keywords(text) == text

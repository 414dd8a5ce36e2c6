"""Python entries and exec: bots as strategies: what they see, and how they are kept in bounds."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from entries import entry, write

SIMULATE = ("sevens", "simulate", "--threads", 1)


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PLAYOUT_PYTHON", sys.executable)


def wins(playout, *strategies, games=60, flags=(), **options):
    named = [word for strategy in strategies for word in ("--strategy", strategy)]
    rows = playout.rows(*SIMULATE, "--games", games, *named, *flags, **options)
    return [(row["wins"], row["mean_cards_left"]) for row in rows]


def plays_as_first(playout, strategy, **options):
    own, first = wins(playout, strategy, "first", **options)
    return own == first


def failure(playout, strategy, *flags):
    return playout(*SIMULATE, "--games", 60, "--strategy", strategy, *flags, status=1).stderr


def run_replay_in(playout, message):
    return playout(*shlex.split(message.split("To see the game: playout ")[1])).stdout


def test_python_first_and_lanes_win_exactly_as_the_built_in_ones(playout):
    file = playout.root / "tests/data/lanes_entry.py"
    found = wins(playout, file, f"{file}:first", "lanes", "first", games=600, flags=["--seed", 5])
    assert found[:2] == found[2:] and found[0] != found[1]


@pytest.mark.skipif(not shutil.which("perl"), reason="needs perl")
@pytest.mark.parametrize("ace", ["low", "high"])
def test_the_perl_bot_wins_exactly_as_farthest(playout, ace):
    shutil.copy(playout.root / "configs/entries/farthest.pl", "a,b+c.pl")
    bot = "exec:perl a,b+c.pl"
    own, built_in = wins(playout, bot, "farthest", games=200, flags=["--ace", ace])
    assert own == built_in
    against = [wins(playout, "lanes", flags=["--opponents", name]) for name in (bot, "farthest")]
    assert against[0] == against[1]


@pytest.mark.parametrize("rules", [[], ["--players", 3, "--ace", "high", "--opening", "7D"]])
def test_pgs_is_the_position_that_replay_shows(playout, rules):
    entry("spy.py", "print(json.dumps(pgs), file=log, flush=True)",
          "import json\nlog = open('seen', 'w')")
    playout("sevens", "replay", "--game", 6, "--strategy", "spy.py", "--out", "out", *rules)
    suits = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
    values = {"A": 14 if rules else 1, "J": 11, "Q": 12, "K": 13, "pas": None}

    def cards(text):
        return [[values[c[:-1]] if c[:-1] in values else int(c[:-1]), suits.get(c[-1])]
                for c in text.split()]

    hands = [cards(row["hand"]) for row in playout.table("out/replay/hands.csv")]
    players, moves, expected = len(hands), [], []
    for turn in playout.table("out/replay/turns.csv"):
        seat = int(turn["seat"]) - 1
        if seat == 6 % players and turn["playable"]:
            expected.append({
                "cards_played": [moves[i:i + players] for i in range(0, len(moves), players)],
                "player_turn": seat + 1,
                "player_hand": hands[seat],
                "player_hands": [h if h is hands[seat] else [[None, None]] * len(h) for h in hands],
                "playable_cards": cards(turn["playable"]),
                "table": [sorted(m for m in moves if m[1] == suit) for suit in suits.values()],
            })
        moves += cards(turn["move"])
        hands[seat] = [card for card in hands[seat] if card != moves[-1]]
    assert len(expected) > 5 and [None, None] in moves
    assert [json.loads(line) for line in open("seen")] == expected


def test_the_helper_modules_agree_with_the_engine(playout):
    names = "ai_turn is_logic_valid_play is_valid_play return_suits split_by_lane win_condition"
    entry("helped.py", """
        hand, playable = pgs["player_hand"], pgs["playable_cards"]
        assert type(hand[0].value) is int and type(pgs["cards_played"]) is list
        assert return_suits() == ["clubs", "diamonds", "hearts", "spades"]
        deck = [(value, suit) for suit in return_suits() for value in range(0, 15)]
        assert [card for card in deck if is_valid_play(list(card), pgs)] == playable
        assert [card for card in hand if is_logic_valid_play(card, pgs)] == playable
        assert is_logic_valid_play((7, "hearts"), pgs) == (not pgs["table"][2])
        lanes = split_by_lane(hand)
        assert [card for suit in lanes for lane in suit for card in lane] == hand
        assert all(c.value < 7 for low, _ in lanes for c in low) and len(lanes) == 4
        assert all(c.value >= 7 for _, high in lanes for c in high)
        assert not win_condition(pgs) and win_condition({"player_hands": [hand, []]})
        assert ai_turn(pgs) in playable
        """, "\n".join(f"from {name} import {name}" for name in names.split()))
    assert plays_as_first(playout, "helped.py", games=12)
    assert plays_as_first(playout, "helped.py", games=12, flags=["--opening", "7H"])


def test_a_helper_file_beside_the_entry_replaces_the_module(playout):
    write("own/ai_turn.py", "def ai_turn(pgs): return pgs['playable_cards'][0]")
    entry("own/human_turn.py", "return ai_turn(pgs)", "from ai_turn import ai_turn")
    assert plays_as_first(playout, "own")


@pytest.mark.parametrize("body", [
    'return list(pgs["playable_cards"][0])',
    'return tuple(pgs["playable_cards"][0])',
    """
    card = pgs["playable_cards"][0]
    assert len(pgs["table"]) == 4 and "x" not in str(pgs["cards_played"] + pgs["table"])
    for key in "cards_played", "table", "player_hands":
        for row in pgs[key]:
            row[:] = "x"
    for key in "table", "player_hand", "playable_cards":
        pgs[key].clear()
    pgs.clear()
    return card
    """,
    """
    import os, sys
    print('{"play": "7H"}')
    os.write(1, b"\\xff noise")
    assert sys.stdin.read() == "" and os.environ["OPENBLAS_NUM_THREADS"] == "1"
    """,
], ids=["returns a list", "returns a tuple", "changes pgs", "prints and reads"])
def test_harmless_habits_change_nothing(playout, body):
    assert plays_as_first(playout, entry("habit.py", body))


def test_an_entry_in_an_awkward_path_opens_its_data_and_leaves_no_cache(playout):
    folder = Path("Zoë's entry, C++ (final)")
    write(folder / "données.txt", "é0")
    write(folder / "places.py", "PLACE = int(open('données.txt').read()[1])")
    file = entry(folder / "human_turn.py", 'return pgs["playable_cards"][PLACE]',
                 "from places import PLACE\nif __name__ == '__main__': raise SystemExit(1)")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert plays_as_first(playout, folder, env={"PYTHONDONTWRITEBYTECODE": "", "LC_ALL": "C"})
    assert not list(Path().rglob("__pycache__"))
    against = [wins(playout, "lanes", flags=["--opponents", f"{name}+random+first"], games=8)
               for name in (folder, "first")]
    assert against[0] == against[1]


def same_at_any_thread_count(playout, strategy):
    tables = [playout("sevens", "simulate", "--strategy", strategy, "--games", 100, "--csv",
                      "--threads", threads).stdout for threads in (1, 2)]
    return tables[0] == tables[1]


def test_sets_and_the_global_generator_give_equal_bytes_at_any_thread_count(playout):
    entry("sets.py", 'return set(pgs["playable_cards"]).pop()')
    entry("dice.py", 'return random.choice(pgs["playable_cards"])', "import random")
    assert same_at_any_thread_count(playout, "sets.py,dice.py")
    assert len(set(wins(playout, "sets.py", "dice.py", "first"))) == 3


@pytest.mark.slow
def test_numpy_is_found_and_seeded_even_when_imported_in_mid_game(playout, monkeypatch):
    pytest.importorskip("numpy")
    write("bare/python3", f'#!/bin/sh\nexec {sys.executable} -S "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bare').resolve()}:{Path(sys.executable).parent}")
    monkeypatch.delenv("PLAYOUT_PYTHON")
    entry("late.py", """
        import numpy as np
        card = pgs["playable_cards"][np.random.randint(len(pgs["playable_cards"]))]
        return np.int64(card.value), np.str_(card.suit)
        """)
    assert same_at_any_thread_count(playout, "late.py")


def test_a_memory_of_earlier_deals_gains_nothing(playout):
    """No process meets a deal twice, as contestant or opponent, and none sits in two seats."""
    entry("elephant.py", """
        assert seats.setdefault("mine", pgs["player_turn"]) == pgs["player_turn"]
        if len(pgs["player_hand"]) == 13:
            assert tuple(pgs["player_hand"]) not in hands
            hands.add(tuple(pgs["player_hand"]))
        """, "seats, hands = {}, set()")
    found = wins(playout, "elephant.py", "first", "lanes", flags=["--opponents", "elephant.py"])
    assert found[:2] == wins(playout, "first", flags=["--opponents", "first"]) * 2


def test_messages_hold_no_hidden_card_and_not_the_seed(playout):
    write("tap.py", """
        import json, sys
        for line in sys.stdin:
            print(line, end="", file=sys.stderr, flush=True)
            message = json.loads(line)
            if message["type"] != "game":
                reply = {"play": message["playable"][0]} if "hand" in message else {"protocol": 1}
                print(json.dumps(reply), flush=True)
        """)
    flags = ["--seed", 987654321, "--strategy", f"exec:{sys.executable} tap.py"]
    playout(*SIMULATE, "--games", 1, *flags, "--out", "out")
    (log,) = Path("out/simulate/logs").iterdir()
    hello, game, *turns = map(json.loads, log.read_text().splitlines())
    assert hello == {"type": "hello", "protocol": 1, "players": 4, "seat": 1, "opening": "any",
                     "passes": 0, "ace": "low", "laid": False, "pass_limit": None,
                     "objective": "wins"}
    assert game.keys() == {"type", "seed"} and "987654321" not in log.read_text()
    shown = playout.rows("sevens", "replay", "--game", 0, *flags)
    moves = []
    for turn in turns:
        assert turn.keys() == {"type", "moves", "hand", "playable", "hand_sizes", "passes_left"}
        moves += [move or "pass" for move in turn["moves"]]
        assert moves == [row["move"] for row in shown[:len(moves)]]
        assert set(turn["hand"]) == set(turns[0]["hand"]) - set(moves)
    assert len(turns) > 5 and len(turns[0]["hand"]) == 13


@pytest.mark.parametrize("a_pass", ["None", "(None, None)"])
def test_a_bot_may_pass_as_often_as_the_rules_allow(playout, a_pass):
    entry("shy.py", f'if pgs["passes_left"]: return {a_pass}')
    turns = playout.rows("sevens", "replay", "--game", 0, "--strategy", "shy.py", "--passes", 3)
    free = [turn["move"] == "pass" for turn in turns if turn["seat"] == "1" and turn["playable"]]
    assert free[:3] == [True] * 3 and sum(free) == 3 and not any(turn["note"] for turn in turns)
    assert "may not pass" in failure(playout, entry("mute.py", f"return {a_pass}"), "--passes", 3)


def test_a_fault_stops_simulate_with_the_traceback_and_a_replay_that_meets_it(playout):
    entry("it's $(late).py", 'if (13, "clubs") in pgs["playable_cards"]: print("uh-oh"); 1 / 0')
    message = failure(playout, "it's $(late).py", "--seed", 9, "--players", 5, "--ace", "high",
                      "--opponents", "first+lanes+random+first")
    assert "Traceback" in message and "line 3" in message and "<string>" not in message
    shown = run_replay_in(playout, message)
    assert "| uh-oh" in shown and "ZeroDivisionError" in shown.splitlines()[-1]


def test_an_entry_sees_the_same_turns_whether_or_not_forced_ones_are_waited_for(playout):
    entry("spy.py", "print(json.dumps(pgs), random.random(), file=log, flush=True)",
          "import json, random\nlog = open('seen', 'a')")
    playout(*SIMULATE, "--games", 9, "--strategy", "spy.py")
    simulated = Path("seen").read_text().splitlines()
    Path("seen").unlink()
    for game in range(9):
        playout("sevens", "replay", "--game", game, "--strategy", "spy.py")
    assert sorted(simulated) == sorted(Path("seen").read_text().splitlines())


@pytest.mark.parametrize("when", ['len(pgs["player_hand"]) == 1',
                                  'len(pgs["playable_cards"]) == 1 == len(pgs["player_hand"]) - 4'])
@pytest.mark.parametrize("fault, words", [("return 5", "returned 5"), ("1 / 0", "ZeroDivision"),
                                          ("os._exit(3)", "status 3")])
def test_a_fault_in_a_forced_move_names_its_own_game(playout, when, fault, words):
    message = failure(playout, entry("forced.py", f"if {when}: {fault}", "import os"))
    assert words in message and words in run_replay_in(playout, message)


def test_forced_moves_in_a_row_each_have_the_time_of_a_move(playout):
    values = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
    deal = "/".join(" ".join(value + suit for value in values) for suit in "CDHS")
    # With its lower lane played first, its last six moves are forced.
    entry("slow.py", 'time.sleep(pause * (len(pgs["player_hand"]) < 7))',
          "import os, time\npause = float(os.environ['PAUSE'])")
    words = [*SIMULATE, "--games", 1, "--strategy", "slow.py", "--deal", deal]
    playout(*words, "--move-time", 2, env={"PAUSE": "0.4"})
    stopped = playout(*words, "--move-time", 0.1, env={"PAUSE": "1000"}, status=1)
    assert "over a move" in stopped.stderr


def test_a_fault_on_a_fixed_deal_replays_that_deal(playout):
    values = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
    deal = "/".join(" ".join(value + suit for value in values) for suit in "CDHS")
    message = failure(playout, entry("bad.py", "return 5"), "--deal", deal)
    assert deal.split("/")[2] in run_replay_in(playout, message)


READY = """read -r line; echo '{"protocol": 1}'; read -r line; read -r line; """


@pytest.mark.parametrize("command, flags, words", [
    ("no-such-program", [], "can't load: exited with status 127"),
    ("""echo '{"protocol": 2}'; sleep 9""", [], "did not answer hello"),
    ("sleep 9", ["--start-time", 0.1], "0.1 s to start"),
    (READY + "echo thinking; sleep 9", [], "belongs on standard error"),
    (READY + "cat /dev/zero", [], "more than 4,096 bytes"),
    (READY + "yes >&2", ["--move-time", 0.1], "0.1 s over a move"),
    (READY + """echo '{"play": "11X"}'""", [], 'returned "11X", which is not a card'),
    (READY + "sleep 9 & exit 4", [], "exited with status 4"),
    (READY + "kill -9 $$", [], "killed by signal 9"),
])
def test_a_command_that_breaks_the_protocol_is_told_how(playout, command, flags, words):
    message = failure(playout, "exec:" + command, *flags)
    assert words in message and len(message) < 30_000


def test_total_time_stops_an_entry_that_is_slow_on_every_move(playout):
    entry("slow.py", "time.sleep(0.02)", "import time")
    assert "--total-time" in failure(playout, "slow.py", "--total-time", 0.2)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, None])
def test_no_child_or_grandchild_outlives_the_run(playout, ending):
    entry("stubborn.py", f"""
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN)
        if not os.path.exists("pids"):
            with open("new", "w") as file:
                print(os.getpid(), subprocess.Popen(["sleep", "100"]).pid, file=file)
            os.rename("new", "pids")
        time.sleep({100 if ending else 0})
        """, "import os, signal, subprocess, time")
    words = [*SIMULATE, "--strategy", "stubborn.py", "--games", 1, "--move-time", 200]
    with subprocess.Popen([playout.program, *map(str, words)], stdout=subprocess.DEVNULL) as run:
        wait_for(lambda: Path("pids").exists() or run.poll() is not None)
        if ending:
            os.kill(run.pid, ending)
        assert run.wait(timeout=30) == {None: 0, signal.SIGKILL: -9}.get(ending, 130)
    wait_for(lambda: not any(map(is_running, Path("pids").read_text().split())))


def test_bad_names_are_refused_before_any_play(playout):
    entry("alice.py")
    write("empty/notes.txt", "")
    for flags, words in [
        (["--strategy", "alise.py"], 'did you mean "alice.py"'),
        (["--strategy", "empty"], "holds no human_turn.py"),
        (["--strategy", "empty/notes.txt"], "exec:COMMAND"),
        (["--strategy", "exec:"], "needs a command"),
        (["--strategy", "alice.py", "--python", "/bin/true"], "doesn't run as Python"),
        (["--strategy", "alice.py", "--engine", "vector"], "can't run"),
    ]:
        assert words in playout.refusal(*SIMULATE, *flags)


@pytest.mark.parametrize("rules", [[], ["--players", 3, "--opponents", "first+farthest"]])
def test_replays_add_up_to_the_run(playout, rules):
    flags = ["--strategy", "lanes", "--seed", 3, *rules]
    won = 0
    for game in range(12):
        last = playout.rows("sevens", "replay", "--game", game, *flags)[-1]
        assert last["cards_left"] == "0"
        won += last["strategy"] == "lanes"
    assert won == int(playout.rows(*SIMULATE, "--games", 12, *flags)[0]["wins"])


def test_a_replay_may_name_every_seat_but_not_twice(playout):
    replay = ["sevens", "replay", "--game", 1]
    seats = ["--seat", "first,lanes,first,first"]
    by_role = playout.rows(*replay, "--strategy", "lanes", "--opponents", "first")
    by_seat = playout.rows(*replay, *seats)
    assert [row["move"] for row in by_seat] == [row["move"] for row in by_role]
    for flag in ["--strategy", "--opponents"]:
        assert "already names every seat" in playout.refusal(*replay, *seats, flag, "lanes")

"""A person plays whole games, at a terminal and through a pipe."""

import fcntl
import os
import pty
import re
import select
import shlex
import subprocess
import termios
from pathlib import Path

import pytest
from conftest import ROOT

KUHN = ROOT / "examples/games/kuhn.py"
WHIST = ROOT / "examples/games/whist.cpp"
COLOUR = re.compile(r"\x1b\[\d+m")
CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


class Terminal:
    """The program on a pseudo-terminal. `screen` has all that it has shown."""

    def __init__(self, playout, words, no_colour, prompt):
        self.prompt = prompt
        self.keyboard, self.device = pty.openpty()
        self.settings = termios.tcgetattr(self.device)
        self.process = subprocess.Popen(
            [playout.program, *map(str, words)],
            stdin=self.device, stdout=self.device, stderr=self.device,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        self.screen = ""
        self.press("")

    def press(self, keys):
        """Returns what is shown, without colour, up to the next prompt or the program's end."""
        os.write(self.keyboard, keys.encode())
        shown = b""
        while not re.search(self.prompt, shown):
            has_ended = self.process.poll() is not None
            if select.select([self.keyboard], [], [], 0.05)[0]:
                shown += os.read(self.keyboard, 65536)
            elif has_ended:
                break
        text = shown.decode().replace("\r\n", "\n")
        self.screen += text
        return COLOUR.sub("", text)

    def type(self, line):
        """The same, without the echo of the line."""
        return self.press(line + "\n").removeprefix(line + "\n")

    def assert_ended(self, status):
        assert self.process.wait(60) == status
        assert termios.tcgetattr(self.device) == self.settings
        assert COLOUR.findall(self.screen)[-1:] in ([], ["\x1b[0m"])
        assert "\x1b" not in COLOUR.sub("", self.screen)


@pytest.fixture
def terminal(playout):
    opened = []

    def start(*words, no_colour="", prompt=rb"Your move[^\n]*> $"):
        opened.append(Terminal(playout, words, no_colour, prompt))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keyboard)
        os.close(each.device)


def moves_to_type(turns, seat):
    """A seat with no playable card passes without being asked."""
    return [turn["move"] for turn in turns if turn["seat"] == str(seat) and turn["playable"]]


def test_a_whole_game_of_sevens_with_a_mistake_a_hint_and_an_undo(playout, terminal):
    flags = ["--game", 17, "--opponents", "random"]
    turns = playout.rows("sevens", "replay", "--strategy", "first", *flags)
    first, second, *rest = moves_to_type(turns, 2)
    game = terminal("sevens", "play", *flags)
    assert "Your hand: 5C 8C JC QC 5H [7H] 8H 10H 4S [7S] 8S 9S KS" in COLOUR.sub("", game.screen)

    assert '"7X" is not a card' in game.type("7X")
    assert "KH is not in your hand" in game.type("kh")
    assert "KS can't be played yet" in game.type("S13")
    assert "may not pass" in game.type("pass")
    assert "no move to take back" in game.type("undo")
    assert "takes back" in game.type("help")
    assert re.match(r"Hint: 7[HS]\.", game.type("hint"))
    game.type("7♠")
    assert "Turn 2\n" in game.type("undo")
    position = game.type(first)
    game.type(second)
    assert game.type("undo") == f"Taken back: {second}\n" + position[position.rindex("\nTurn"):]

    *_, ending = [game.type(move) for move in [second, *rest]]
    game.assert_ended(0)
    table = ending[ending.index("The end"):].splitlines()[1:5]
    assert set(CARD.findall(" ".join(table))) == {turn["move"] for turn in turns} - {"pass"}
    assert f"Seat {turns[-1]['seat']} (random) wins." in ending
    assert ending.endswith("  playout sevens play --game 17 --opponents random\n")
    assert "\x1b[31m" in game.screen
    assert max(map(len, COLOUR.sub("", game.screen).splitlines())) <= 80


def test_a_whole_game_of_kuhns_poker_with_a_mistake_a_hint_and_an_undo(playout, terminal):
    # The other player has the king, and so always bets.
    number = next(number for number in range(0, 40, 2) if "king" in playout.rows(
        "game", "replay", KUHN, "--game", number)[1]["view"])
    game = terminal("game", "play", KUHN, "--game", number, "--opponents", "honest")
    assert "So far: pass, bet\n" in game.type("pass")
    assert 'did you mean "bet"?' in game.type("bte")
    assert re.match(r"Hint: (pass|bet)\n", game.type("hint"))
    assert "So far: nothing\n" in game.type("undo")
    assert "Seat 2 (honest) wins.\nScores: You -2, Seat 2 (honest) 2.\n" in game.type("BET")
    game.assert_ended(0)
    assert "the king" not in game.screen


def test_a_hint_calls_a_bet_with_the_king(playout):
    shown = playout("game", "play", KUHN, "--game", 4, input="pass\nhint\n").stdout
    assert "the king. So far: pass, bet\nMoves: pass, bet\nYour move> hint\nHint: bet\n" in shown


@pytest.mark.parametrize("words", [["sevens", "play", "--game", 17], ["game", "play", KUHN]],
                         ids=["sevens", "kuhn"])
@pytest.mark.parametrize("keys, status", [("\x04", 0), ("\x03", 130), ("quit\n", 0)],
                         ids=["end of input", "Ctrl-C", "quit"])
def test_stopping_leaves_the_terminal_as_it_was(terminal, words, keys, status):
    game = terminal(*words)
    assert "To deal this game again:" in game.press(keys)
    game.assert_ended(status)


def test_ctrl_c_stops_a_game_that_is_being_watched(terminal):
    game = terminal("sevens", "play", "--watch", "--game", 17, prompt=rb"\(lanes\): \w+\s+$")
    assert "The end" not in game.press("\x03")
    game.assert_ended(130)


def test_no_color_is_honoured(terminal):
    screen = terminal("sevens", "play", "--game", 17, no_colour="1").screen
    assert "[7H]" in screen and "\x1b" not in screen


@pytest.mark.parametrize("flags", [
    "--players 2 --ace high", "--players 8 --opening 7D --passes 2", "--variant shichinarabe",
    "--variant badam-satti --players 3 --opponents lanes+search:samples=64"])
def test_piped_moves_give_the_game_of_a_replay_and_no_hidden_card_is_drawn(playout, flags):
    flags = ["--game", 24, "--seed", 5, *flags.split()]
    flags += [] if "--opponents" in flags else ["--opponents", "random"]
    replay = playout("sevens", "replay", "--strategy", "lanes", *flags, "--out", "out")
    turns = playout.table("out/replay/turns.csv")
    hands = [set(row["hand"].split()) for row in playout.table("out/replay/hands.csv")]
    typed = "\ufeff" + "\r\n".join(moves_to_type(turns, 1)).lower()
    shown = playout("sevens", "play", *flags, input=typed).stdout

    views = re.findall(r"^Turn (\d+)\n(.*?)^Your (?:only )?move", shown, re.M | re.S)
    assert len(views) > 3
    for number, view in views:
        known = hands[0] | {"7C", "7D", "7H", "7S"} if "shichinarabe" in flags else set(hands[0])
        for turn in turns[:int(number) - 1]:
            known |= hands[int(turn["seat"]) - 1] if "out" in turn["note"] else {turn["move"]}
        assert set(CARD.findall(view)) == known - {"pass"}
        assert re.findall(r"\[(\w+)\]", view) == turns[int(number) - 1]["playable"].split()
    winner = re.search(r"Seat (\d), \S+, wins", replay.stdout)[1]
    assert re.search("You win!" if winner == "1" else rf"Seat {winner} \(.*\) wins\.", shown)
    assert max(map(len, shown.splitlines()[:-1])) <= 80 and "\x1b" not in shown


def test_hints_and_the_costliest_turn_agree_with_advise(playout):
    flags = ["--game", 17, "--opponents", "random"]
    turns = playout.rows("sevens", "replay", "--strategy", "first", *flags)
    typed = "".join(f"hint\n{move}\n" for move in moves_to_type(turns, 2))
    shown = playout("sevens", "play", *flags, input=typed).stdout
    number, played, better, loss = re.search(
        r"cost you most:\n  Turn (\d+): you chose (\w+), but (\w+) was better by ([\d.]+)%",
        shown).groups()
    view = re.search(rf"^Turn {number}\n.*?Your hand:(.*?)\n.*?Hint:(.*?)Your move", shown,
                     re.M | re.S)
    moves = " ".join(turn["move"] for turn in turns[:int(number) - 1])
    advice = {row["card"]: 100 * float(row["win_rate"]) for row in playout.rows(
        "sevens", "advise", "--hand", view[1], "--moves", moves, "--samples", "1e5")}

    assert played == turns[int(number) - 1]["move"]
    assert float(loss) == pytest.approx(advice[better] - advice[played], abs=2)
    hinted = {card: float(rate) for card, rate in re.findall(r"(\w+)\s([\d.]+)%", view[2])}
    assert hinted == pytest.approx(advice, abs=2)


def test_the_last_line_deals_the_same_game_again(playout):
    shown = playout("sevens", "play", "--my-seat", 3, "--opponents", "lanes+first+random").stdout
    assert playout(*shlex.split(shown.splitlines()[-1])[1:]).stdout == shown
    assert "from seat 3" in shown and "Seat 4 (lanes)" in shown and "Seat 2 (random)" in shown


def test_watching_shows_the_game_of_a_replay(playout):
    seats = ["lanes", "random", "first", "farthest"]
    turns = playout.rows("sevens", "replay", "--game", 2, "--seat", ",".join(seats))
    shown = playout("sevens", "play", "--game", 2, "--watch", "--opponents", "+".join(seats)).stdout
    assert re.findall(r"^Seat 3 \(first\): (\w+)", shown, re.M) == [
        turn["move"] for turn in turns if turn["seat"] == "3"]
    assert f"Seat {turns[-1]['seat']} ({turns[-1]['strategy']}) wins." in shown


def test_a_cpp_game_shows_only_the_players_own_views(playout):
    flags = [WHIST, "--game", 6, "--opponents", "mcts:iterations=20"]
    playout("game", "replay", *flags, "--strategy", "thrifty", "--out", "out")
    own = [turn for turn in playout.table("out/replay/turns.csv") if turn["seat"] == "3"]
    moves = [turn["move"] for turn in own if "," in turn["legal"]]
    typed = [moves[0], moves[1], "undo", "hint", "oops", *moves[1:]]
    shown = playout("game", "play", *flags, input="\n".join(typed)).stdout

    views = re.findall(r"^The dealer.*\nTrick.*\nHand.*", shown, re.M)
    assert list(dict.fromkeys(views))[:-1] == [turn["view"] for turn in own]
    assert "Seat" not in shown[:shown.index("The win is shared")]
    score = playout.table("out/replay/scores.csv")[2]["score"]
    assert f"Your side has {score} tricks" in views[-1]
    assert re.search(r"Hint: (\w+)", shown)[1] in next(
        turn["legal"] for turn in own if turn["move"] == moves[1])


SECRETS = """
import os

class Game:
    players = 2
    def __init__(self): self.chosen = []
    def seat(self): return len(self.chosen) % 2
    def moves(self):
        if len(self.chosen) == 6: return []
        return ["hint", 1, "1", ("Take", 2)] if self.seat() else [f"x{n}" for n in range(5000)]
    def play(self, move, luck): self.chosen.append(move)
    def score(self, seat): return seat
    def show(self, seat): return f"\\x1b[2JMine: {self.chosen[seat::2]}"
    def hide(self, seat, luck):
        self.chosen = [own if i % 2 == seat else None for i, own in enumerate(self.chosen)]

def fickle(game, moves, luck):
    print("I chose in secret")
    with open("calls", "a") as calls:
        calls.write(".")
    return moves[os.path.getsize("calls")]
"""


def test_moves_with_awkward_names_can_be_typed_and_secret_ones_are_not_shown(playout):
    Path("secrets_game.py").write_text(SECRETS)
    shown = playout("game", "play", "secrets_game.py", "--game", 1, "--opponents", "fickle",
                    "--hints", "mcts:iterations=5", input="/hint\nHint\n1 #2\ntake 2\n").stdout
    assert "Mine: ['hint', '1', ('Take', 2)]\nYou win!" in shown and shown.count("Hint: ") == 1
    assert not re.search(r"x\d|in secret|\x1b", shown)


def test_a_zero_byte_on_a_terminal_does_not_end_the_game(terminal):
    game = terminal("sevens", "play", "--game", 17)
    assert "Turn 6" in game.type("7\0s")


def test_an_undo_says_when_an_opponent_does_not_repeat_itself(playout):
    Path("open_game.py").write_text(SECRETS.replace("def hide", "def unused"))
    shown = playout("game", "play", "open_game.py", "--game", 1, "--opponents", "fickle",
                    input="1\n1\nundo\n").stdout
    assert re.findall(r"\(fickle\): (\w+)", shown) == ["x1", "x2", "x3", "x4"]
    assert "did not repeat an earlier move" in shown and shown.count("Mine: []") == 2


@pytest.mark.parametrize("words, message", [
    (["sevens", "play", "--my-seat", 5], "--my-seat: the game has only 4 seats"),
    (["sevens", "play", "--opponents", "self"], "name a strategy"),
    (["sevens", "play", "--watch", "--opponents", "lanes+first+first"], "--watch fills 4 seats"),
    (["game", "play", ROOT / "examples/games/pig.py", "--rule", "goal=5,9"], "one value"),
    (["game", "play", KUHN, "--hints", "honest"], "hints come from mcts"),
    (["sevens", "paly"], 'did you mean "play"?'),
])
def test_bad_flags_are_refused(playout, words, message):
    assert message in playout.refusal(*words)


def test_replay_starts_at_game_0_and_draws_the_table_after_each_card(playout):
    turns = playout.rows("sevens", "replay")
    assert turns == playout.rows("sevens", "replay", "--game", 0)
    assert playout.rows("game", "replay", KUHN)[0]["game"] == "0"
    cards = [turn["move"] for turn in turns if turn["move"] != "pass"]
    shown = playout("sevens", "replay", "--show-table").stdout
    drawn = [set(CARD.findall(table)) for table in re.findall(r"  Clubs(?:.*\n){4}", shown)]
    assert drawn == [set(cards[:count + 1]) for count in range(len(cards))]


def test_advise_takes_runs(playout):
    advise = ["sevens", "advise", "--hand", "3C 6C 9C KC 2D 7D QD 4H JH AS 5S", "--samples", 512]
    assert playout.rows(*advise, "--table", "5H-9H 6S-8S") == playout.rows(
        *advise, "--table", "5H 6H 7H 8H 9H 6S 7S 8S")

"""The example games, against exact values, the built-in Sevens, and independent referees."""

import collections
import itertools
import math
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
GAMES = ROOT / "examples/games"
VALUES = " A23456789TJQK"
Z = 3.29  # For 99.9% intervals.


def seats(playout, *words):
    playout(*words, "--out", "results", "--force")
    return playout.table("results/simulate/seats.csv")


def replays(playout, file, count, *flags):
    return (playout.rows("game", "replay", GAMES / file, "--game", game, *flags)
            for game in range(count))


def first_hands(turns):
    """What each seat, from 0, was shown as its hand on its first turn."""
    return {int(turn["seat"]) - 1: set(turn["view"].split("Hand:")[1].split())
            for turn in reversed(turns)}


def legal(turn):
    return set(turn["legal"].split(", "))


@pytest.mark.parametrize("words", [
    *(file.name for file in sorted(GAMES.glob("*.*"))), "sevens.cpp --rule ristiseiska=true"])
def test_an_example_passes_every_check(playout, words):
    file, *flags = words.split()
    checks = playout.rows("game", "check", GAMES / file, *flags)
    assert {check["passed"] for check in checks} == {"true"}


@pytest.mark.parametrize("cpp, python, mcts, checks", [(200_000, 0, 400, 10), (0, 2000, 0, 10)],
                         ids=["cpp", "python"])
def test_exact_values_lie_in_their_intervals(playout, cpp, python, mcts, checks):
    done = subprocess.run(
        [sys.executable, ROOT / "scripts/check-games.py", "--playout", playout.program,
         f"--cpp-games={cpp}", f"--python-games={python}", f"--mcts-games={mcts}"],
        capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(done.stdout.splitlines()) == checks


@pytest.mark.parametrize("file, strategy", [
    ("connect_four.cpp", "careful"), ("whist.cpp", "thrifty"), ("sevens.cpp", "farthest")])
def test_a_simple_strategy_beats_random_play(playout, file, strategy):
    rows = playout.rows("game", "simulate", GAMES / file, "--strategy", f"random,{strategy}",
                        "--games", 2000 if file == "whist.cpp" else 20_000)
    by_name = {row["strategy"]: row for row in rows}
    assert float(by_name[strategy]["ci_low"]) > float(by_name["random"]["ci_high"])


@pytest.mark.parametrize("players", [4, 5])
def test_sevens_has_the_seat_rates_of_the_built_in_engine(playout, players):
    flags = ["--strategy", "random", "--players", players, "--games", 200_000]
    example = seats(playout, "game", "simulate", GAMES / "sevens.cpp", *flags)
    built_in = seats(playout, "sevens", "simulate", *flags)
    assert len(example) == len(built_in) == players
    for pair in zip(example, built_in):
        rates = [int(row["wins"]) / int(row["games"]) for row in pair]
        variance = sum(rate * (1 - rate) / int(row["games"]) for rate, row in zip(rates, pair))
        assert abs(rates[0] - rates[1]) < Z * math.sqrt(variance)


def is_open_in_ristiseiska(card, table):
    value, suit = VALUES.index(card[0]), card[1]
    if not table or value == 7:
        return bool(table) or card == "7C"
    needed = {8: 6, 5: 8}.get(value, value + 1 if value < 7 else value - 1)
    return VALUES[needed] + suit in table


def referee_ristiseiska(turns, players, seen):
    hands, table, rest = first_hands(turns), set(), iter(turns)
    assert len(set().union(*hands.values())) == 52

    def move_of(seat, allowed):
        turn = next(rest)
        assert (int(turn["seat"]) - 1, legal(turn)) == (seat, allowed)
        return turn["move"]

    def playable(seat):
        return {card for card in hands[seat] if is_open_in_ristiseiska(card, table)}

    assert "7C" in hands[0]
    for seat in itertools.cycle(range(players)):
        move = move_of(seat, playable(seat) or {"pass"})
        before = (seat - 1) % players
        if move == "pass" and len(hands[before]) > 1:
            card = move_of(before, {f"give {card}" for card in hands[before]}).split()[1]
            hands[before].remove(card)
            hands[seat].add(card)
            seen.add("gift")
        elif move == "pass":
            seen.add("last card kept")
        while move != "pass":
            hands[seat].remove(move)
            table.add(move)
            if not hands[seat]:
                assert next(rest, None) is None
                return
            if move[0] not in "AK":
                break
            move = move_of(seat, playable(seat) | {"pass"})
            seen.add("stopped" if move == "pass" else "played again")


@pytest.mark.parametrize("players", [4, 7])
def test_ristiseiska_follows_its_rules(playout, players):
    seen = set()
    for turns in replays(playout, "sevens.cpp", 6, "--rule=ristiseiska=true", "--players", players):
        referee_ristiseiska(turns, players, seen)
    assert seen == {"gift", "last card kept", "stopped", "played again"}


def test_connect_four_ends_at_the_first_line_of_four(playout):
    steps, endings = [(0, 1), (1, 0), (1, 1), (1, -1)], set()
    for turns in replays(playout, "connect_four.cpp", 30):
        owners, heights, lines = {}, collections.Counter(), set()
        for number, turn in enumerate(turns):
            assert not lines
            assert int(turn["seat"]) == number % 2 + 1
            assert legal(turn) == {column for column in "1234567" if heights[column] < 6}
            owners[int(turn["move"]), heights[turn["move"]]] = turn["seat"]
            heights[turn["move"]] += 1
            lines = {(dx, dy) for x, y in owners for dx, dy in steps
                     if all(owners.get((x + i * dx, y + i * dy)) == turn["seat"] for i in range(4))}
        assert lines or len(turns) == 42
        endings |= lines
    assert endings == set(steps)


def test_whist_follows_its_rules(playout):
    for game in range(4):
        playout("game", "replay", GAMES / "whist.cpp", "--game", game, "--out", game)
        turns = playout.table(f"{game}/replay/turns.csv")
        shown = turns[0]["view"].split("showed ")[1][:2]
        hands, leader, tricks = first_hands(turns), 0, [0, 0]
        assert shown in hands[3] and len(turns) == len(set().union(*hands.values())) == 52
        for start in range(0, 52, 4):
            led, ranks = turns[start]["move"][1], {}
            for place, turn in enumerate(turns[start:start + 4]):
                seat, card = (leader + place) % 4, turn["move"]
                following = {held for held in hands[seat] if place > 0 and held[1] == led}
                assert (int(turn["seat"]) - 1, legal(turn)) == (seat, following or hands[seat])
                hands[seat].remove(card)
                ranks[seat] = (card[1] == shown[1], card[1] == led, "23456789TJQKA".index(card[0]))
            leader = max(ranks, key=ranks.get)
            tricks[leader % 2] += 1
        scores = playout.table(f"{game}/replay/scores.csv")
        assert [(float(row["score"]), row["won"] == "true") for row in scores] == [
            (taken, taken > 6) for taken in tricks * 2]


def test_partners_win_equally(playout):
    rows = seats(playout, "game", "simulate", GAMES / "whist.cpp", "--strategy", "random",
                 "--games", 40_000)
    rates = [int(row["wins"]) / int(row["games"]) for row in rows]
    margin = Z * math.sqrt(2 * 0.25 / 10_000)
    assert rates[:2] == pytest.approx(rates[2:], abs=margin)
    assert rates[0] + rates[1] == pytest.approx(1, abs=margin)
    # The dealer always holds a trump.
    assert rates[1] > rates[0] + margin


def test_whist_hides_hands_in_a_way_that_fits_the_play(playout):
    """The game is wrapped in one that keeps its own record of who failed to follow which suit."""
    Path("watched.cpp").write_text(f'#include "{GAMES}/whist.cpp"\n' + """
        struct Watched : Whist {
          using Whist::Whist;
          void play(int move, Luck& luck) {
            if (cards_played++ % 4 == 0) led = Card::at(move).suit();
            if (Card::at(move).suit() != led) is_void[seat()][int(led)] = true;
            Whist::play(move, luck);
            Whist copy = *this;
            const int viewer = luck.below(4);
            copy.hide(viewer, luck);
            CardSet before, after;
            for (int seat = 0; seat < 4; ++seat) {
              before = before | hands[seat];
              after = after | copy.hands[seat];
              require(copy.hands[seat].size() == hands[seat].size());
              require(copy.hands[seat].contains(shown) == hands[seat].contains(shown));
              for (Card card : copy.hands[seat]) require(!is_void[seat][int(card.suit())]);
            }
            require(before == after && copy.hands[viewer] == hands[viewer]);
            require(cards_played > 1 || copy.hands != hands);
          }
          static void require(bool fact) {
            if (!fact) throw std::logic_error("hide does not fit the play");
          }
          int cards_played = 0;
          playout::Suit led{};
          bool is_void[4][4] = {};
        };
        PLAYOUT_GAME(Watched)""")
    playout("game", "simulate", "watched.cpp", "--strategy", "random", "--games", 500)

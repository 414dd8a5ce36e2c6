"""`--log-moves`, against the plain rules and against `replay`."""

import itertools
from pathlib import Path

import pytest

from background import recalled, running, wait_for_saves

GAMES = Path(__file__).resolve().parents[2] / "examples/games"
VALUES = ["", "A", *map(str, range(2, 11)), "J", "Q", "K"]


def games_in(playout, folder):
    """The rows of `moves` for each row of `games`."""
    moves = itertools.groupby(playout.table(f"{folder}/simulate/moves.csv"),
                              lambda row: (row["game"], row["strategy"]))
    games = playout.table(f"{folder}/simulate/games.csv")
    for game, (key, turns) in zip(games, moves, strict=True):
        assert key == (game["game"], game["strategy"])
        yield game, list(turns)


def fits(card, table):
    """Whether all the cards from its suit's seven up to it are on the table."""
    value = VALUES.index(card[:-1])
    return all(VALUES[nearer] + card[-1] in table
               for nearer in range(7, value, 1 if value > 7 else -1))


@pytest.mark.parametrize("players, limit", [(4, None), (3, None), (7, None), (4, 1)])
def test_the_plain_rules_of_sevens_give_every_row_and_every_winner(playout, players, limit):
    playout("sevens", "simulate", "--strategy", "lanes,random", "--players", players,
            *(["--pass-limit", limit] if limit else []), "--games", 150, "--log-moves",
            "--log-games", "--out", "out")
    for game, turns in games_in(playout, "out"):
        hands = {turn["seat"]: set(turn["hand"].split()) for turn in reversed(turns)}
        assert len(set().union(*hands.values())) == 52
        passes, table, winner = dict.fromkeys(hands, 0), set(), None
        for turn in turns:
            seat, hand = turn["seat"], hands[turn["seat"]]
            playable = {card for card in hand if fits(card, table)}
            assert winner is None and int(seat) == (int(turn["turn"]) - 1) % players + 1
            assert [set(turn[key].split()) for key in ("hand", "playable", "table")] == [
                hand, playable, table]
            may_pass = bool(playable and limit and passes[seat] < limit)
            assert int(turn["choices"]) == len(playable) + may_pass
            assert turn["move"] in (playable or {"pass"})
            if playable:
                hand.remove(turn["move"])
                table.add(turn["move"])
                winner = None if hand else seat
                continue
            passes[seat] += 1
            if limit and passes[seat] > limit:
                table |= hands.pop(seat)
                winner = next(iter(hands)) if len(hands) == 1 else None
        assert winner == game["winner"]
        for turn in turns:
            assert (turn["won"] == "true") == (turn["seat"] == winner)
            assert (turn["is_contestant"] == "true") == (turn["seat"] == game["seat"])


@pytest.mark.parametrize("file, strategy", [("noughts.cpp", "mcts:iterations=9"),
                                            ("kuhn.py", "honest")])
def test_a_users_game_logs_the_turns_that_replay_shows(playout, file, strategy):
    words = [GAMES / file, "--strategy", strategy]
    playout("game", "simulate", *words, "--games", 5, "--log-moves", "--log-games", "--out", "out")
    keys = ["turn", "seat", "move", "view"]
    for game, turns in games_in(playout, "out"):
        shown = playout.rows("game", "replay", *words, "--game", game["game"])
        assert [[*map(turn.get, keys), int(turn["choices"])] for turn in turns] == [
            [*map(turn.get, keys), len(turn["legal"].split(", "))] for turn in shown]
        assert {turn["won"] for turn in turns if turn["seat"] == game["seat"]} == {game["won"]}


@pytest.mark.parametrize("game", [["sevens", "simulate"], ["game", "simulate", GAMES / "pig.cpp"]])
def test_logging_changes_no_result_and_threads_change_no_byte(playout, game):
    playout(*game, "--games", 400, "--out", "plain")
    for threads in (1, 5):
        playout(*game, "--games", 400, "--log-moves", "--threads", threads, "--out", threads)
    logged = playout.tables("1")
    assert logged == playout.tables("5")
    assert logged.pop("simulate/moves.csv") and logged == playout.tables("plain")


def test_a_killed_log_resumes_with_the_same_bytes(playout):
    words = ["game", "simulate", GAMES / "noughts.cpp", "--strategy", "mcts", "--games", 1500,
             "--log-moves"]
    playout(*words, "--out", "whole")
    with running(playout.program, *words, "--threads", 1, "--out", "killed") as run:
        wait_for_saves(run, "killed")
    assert recalled(playout(*words, "--out", "killed", "--resume").stderr) > 0
    assert playout.tables("killed") == playout.tables("whole")

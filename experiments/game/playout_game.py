"""The worker process for a user's Python game. It answers the requests of python_rulebook.cpp.

A request is a line of JSON, whose "type" names a method of Worker. The reply is a line of JSON too,
which has the key "fault" if the user's code failed.
"""

from __future__ import annotations

import collections
import functools
import json
import os
import random
import sys
from typing import Any, BinaryIO, Callable

from playout_copy import copy_game, copy_value
from playout_functions import arguments_of, bind, parameters_in
from playout_luck import Luck, key_of
from playout_members import Mistake, Rules, check_hashable, checked_moves, shown
from playout_observers import OBSERVERS, Narrator, Observer
from playout_search import Search
from playout_turns import Chooser, Table, persons_chooser, users_chooser
from playout_watch import NO_GAME, Watch, fault_for
from playout_worker import HELLO_VARIABLE, Message, Seeder, encode, load

STRATEGY_ARGUMENTS = ["game", "moves", "luck"]


def is_strategy(value: Any) -> bool:
    try:
        return callable(value) and not isinstance(value, type) and [
            argument.name for argument in arguments_of(value)[:3]] == STRATEGY_ARGUMENTS
    except TypeError:
        return False


def parameters_of(code: Any, arguments: list[Any]) -> list[Message]:
    for argument in arguments:
        if argument.default is argument.empty and argument.kind not in (argument.VAR_POSITIONAL,
                                                                        argument.VAR_KEYWORD):
            raise Mistake(code, f"the argument `{argument.name}` needs a default, such as "
                          f"`{argument.name}=1`")
    return parameters_in(arguments)


def bound(function: Callable[..., Any], values: str) -> Callable[..., Any]:
    return function if values == "{}" else bind(function, values)


class Worker:
    def __init__(self, requests: BinaryIO, replies: int, game_code: str) -> None:
        self.requests, self.replies = requests, open(replies, "wb", closefd=False)
        self.game_code = game_code
        self.watch = Watch(replies)
        self.seeder = Seeder()
        sys.meta_path.insert(0, self.seeder)
        self.seeds_globals = False
        # What each file or pickle defines.
        self.codes: dict[str, dict[str, Any]] = {}
        # For `check`: each game and its random stream, by the number that playout gave it.
        self.states: dict[int, tuple[Any, Luck]] = {}
        self.move_names: dict[Any, str] = {}
        self.name_counts: collections.Counter[str] = collections.Counter()
        self.rules_for = functools.lru_cache(1)(self.make_rules)
        self.table_for = functools.lru_cache(64)(self.make_table)

    def serve(self) -> None:
        self.send({"game_file": f"/proc/{os.getpid()}/fd/{self.watch.file.fileno()}"})
        for line in self.requests:
            request = json.loads(line)
            self.watch.seconds, self.watch.game[0] = request.pop("seconds"), NO_GAME
            try:
                reply = getattr(self, request.pop("type"))(**request)
            except BaseException as error:
                reply = fault_for(error, request.get("code", self.game_code))
            self.send(reply)

    def send(self, reply: Message) -> None:
        self.replies.write(encode(reply))
        self.replies.flush()

    def load(self, code: str, pickled: str) -> Message:
        self.seeder.seed(0)
        if pickled:
            from playout_unpickle import unpickle
            self.codes[code] = unpickle(bytes.fromhex(pickled))
        else:
            self.codes[code] = vars(load(code))
        return {}

    def game_class(self) -> Any:
        found = self.codes[self.game_code].get("Game")
        if not isinstance(found, type):
            raise Mistake(self.game_code, "a game must be a class named `Game`, and there is none")
        return found

    def rules(self) -> Message:
        kind = self.game_class()
        arguments = [argument for argument in arguments_of(kind) if argument.name != "players"]
        return {"parameters": parameters_of(kind, arguments)}

    def make_rules(self, setup: str) -> Rules:
        kind, given = self.game_class(), json.loads(setup)
        make, players = bound(kind, given["rules"]), None
        for argument in arguments_of(kind):
            if argument.name == "players":
                players = given["players"] or argument.default
                if players is argument.empty:
                    raise Mistake(kind, "give --players, or a default such as `players=2`")
                if given["players"]:
                    make = functools.partial(make, players=players)
        return Rules(make, players, given)

    def facts(self, setup: str) -> Message:
        rules = self.rules_for(setup)
        return {"facts": [len(rules.seats), rules.has_start, rules.has_hide, rules.has_won]}

    def strategies(self, code: str) -> Message:
        found = {name: value for name, value in self.codes[code].items()
                 if not name.startswith("_") and is_strategy(value)}
        imported = set(map(id, self.codes[self.game_code].values()))
        return {"names": [name for name in found if id(found[name]) not in imported] or list(found)}

    def parameters(self, code: str, strategy: str) -> Message:
        function = self.codes[code][strategy]
        return {"parameters": parameters_of(function, arguments_of(function)[3:])}

    def make_table(self, setup: str, players: str) -> Table:
        rules = self.rules_for(setup)

        def chooser_for(player: Message) -> Chooser:
            if "iterations" in player:
                search = Search(rules, player["iterations"], player["exploration"]).choose
                return persons_chooser(search, self.tell) if player["is_person"] else search
            if not player:
                return None
            strategy = self.codes[player["code"]][player["strategy"]]
            return users_chooser(bound(strategy, player["values"]), rules.has_hide)

        return Table(rules, list(map(chooser_for, json.loads(players))))

    def play_each(self, table: Table, numbers: range,
                  make_observer: Callable[[Rules], Observer] | None) -> Message:
        endings, extra, current, seed = [], [], self.watch.game, table.rules.seed
        for number in numbers:
            current[0] = number
            key = key_of(seed, number)
            if self.seeds_globals:
                self.seeder.seed(random.Random(key + 15).getrandbits(32))
            observer = make_observer(table.rules) if make_observer else None
            endings.append(table.play(key, observer))
            if observer:
                extra.append(observer.found)
        return {"winners": [winners for winners, _ in endings], "extra": extra,
                "scores": [scores[seat] for seat in table.rules.seats for _, scores in endings]}

    def play(self, setup: str, players: str, first: int, count: int, stride: int,
             extra: int) -> Message:
        """Plays a batch. Seeding Python's and numpy's global generators for each game is slow. So
        it starts only when the user's code is seen to use them, and that batch is then played
        again."""
        table = self.table_for(setup, players)
        numbers = range(first, first + count * stride, stride)
        if not self.seeds_globals and "numpy.random" not in sys.modules:
            before = random.getstate()

            def used_globals() -> bool:
                return random.getstate() != before or "numpy.random" in sys.modules

            try:
                reply = self.play_each(table, numbers, OBSERVERS[extra])
                if not used_globals():
                    return reply
            except (Exception, SystemExit):
                if not used_globals():
                    raise
        self.seeds_globals = True
        return self.play_each(table, numbers, OBSERVERS[extra])

    def tell(self, event: Message) -> Any:
        """Waits for playout's answer, so that playout knows what was printed in which turn."""
        self.send(event)
        return json.loads(self.requests.readline())

    def replay(self, setup: str, players: str, game: int, viewer: int) -> Message:
        self.seeds_globals = True
        return self.play_each(self.table_for(setup, players), range(game, game + 1),
                              functools.partial(Narrator, tell=self.tell, viewer=viewer))

    # The remaining methods implement GameState in rulebook.hpp.

    def new_game(self, setup: str, state: int, luck: int, forget: list[int]) -> Message:
        for number in forget:
            self.states.pop(number, None)
        rules = self.rules_for(setup)
        game, chance = self.states[state] = rules.make(), Luck(luck)
        if rules.has_start:
            game.start(chance)
        return {}

    def state(self, number: int, luck: int | None = None) -> tuple[Any, Luck]:
        if number not in self.states:
            raise Mistake(self.game_code, "an earlier fault ended this game")
        if luck is not None:
            self.states[number][1].restart(luck)
        return self.states[number]

    def copy(self, state: int, to: int) -> Message:
        (game, chance), luck = self.state(state), Luck(0)
        new, memo = copy_game(game, chance, luck)
        if any(isinstance(each, random.Random) and each is not luck for each in memo.values()):
            raise Mistake(type(game), "the game keeps a generator of its own, so a strategy can "
                          "foresee its rolls; take all chance from `luck`", is_of_chance=True)
        self.states[to] = new, luck
        return {}

    def move(self, state: int, place: int, luck: int) -> Message:
        game, chance = self.state(state, luck)
        game.play(checked_moves(game, game.moves())[place], chance)
        return {}

    def hide(self, state: int, seat: int, luck: int) -> Message:
        game, chance = self.state(state, luck)
        if hasattr(game, "hide"):
            game.hide(seat, chance)
        return {}

    def text_for(self, move: Any, legal: list[Any]) -> str:
        """Returns the same text for equal moves, and different texts for different moves. A move
        that is compared by identity is identified by its index in `legal`, so that its copies get
        the same text."""
        text = shown(move)
        key = move if copy_value(move, {}) == move else (legal.index(move), text)
        if key not in self.move_names:
            self.name_counts[text] += 1
            count = self.name_counts[text]
            self.move_names[key] = text if count == 1 else f"{text} #{count}"
        return self.move_names[key]

    def look(self, setup: str, state: int) -> Message:
        rules, (game, _) = self.rules_for(setup), self.state(state)
        legal = checked_moves(game, game.moves())
        check_hashable(game, legal)
        winners, scores = (0, []) if legal else rules.ending_of(game)
        return {"seat": rules.seat_in(game) if legal else 0,
                "moves": [self.text_for(move, legal) for move in legal],
                "views": [rules.view_of(game, seat) for seat in rules.seats],
                "scores": scores, "winners": winners if rules.has_won else 0}


def prepare(_: Message) -> None:
    """playout_worker.py calls this in a process that the user's code spawns. A game needs no setup
    there."""


def take_over(_: Any, requests: BinaryIO, replies: int, code: str, *__: str) -> None:
    """Replaces `serve` in playout_worker.py, because a game may be a pickled class and not a
    file."""
    os.environ[HELLO_VARIABLE] = "{}"
    Worker(requests, replies, code).serve()

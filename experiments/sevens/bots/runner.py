"""Runs a user's Python function as a bot: runner.py FILE FUNCTION PARAMETERS FORMS.

With PARAMETERS in JSON, it plays a contest entry as a client of the bot protocol, except that its
turns come packed. With the word "requests", it hands over to FORMS, the text of forms.py. An empty
FUNCTION stands for the usual names. It is compiled into the program, and needs only the standard
library of Python 3.8.
"""

from __future__ import annotations

import sys

# The working folder is the entry's, where any file might shadow one of the imports below.
if __name__ == "__main__":
    sys.path = [folder for folder in sys.path if folder]

import faulthandler  # noqa: E402
import functools  # noqa: E402
import importlib.machinery  # noqa: E402
import importlib.util  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import random  # noqa: E402
import re  # noqa: E402
import signal  # noqa: E402
import traceback  # noqa: E402
from time import monotonic  # noqa: E402
from types import ModuleType  # noqa: E402
from typing import Any, BinaryIO, Callable, Dict, Iterable, NamedTuple, Sequence  # noqa: E402

PROTOCOL = 1
HELLO_VARIABLE = "PLAYOUT_HELLO"
# Before an entry can change them.
ARGUMENTS = len(sys.argv)
USUAL_FUNCTIONS = ("human_turn", "rank", "score_cards")
SUITS = ("clubs", "diamonds", "hearts", "spades")
VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# In a packed turn, the byte of a count of 0, and of a pass. A card's is greater by its index.
PACKED_ZERO = 64
# A move that took longer is answered at once, or its time would count against the next.
QUICK_SECONDS = 0.001

Message = Dict[str, Any]
State = Dict[str, Any]


class Card(NamedTuple):
    value: Any
    suit: Any


NO_CARD = Card(None, None)


class Helpers:
    """The contest's helper modules, each with one function of its own name.

    As the last of the import system's finders, it yields to files in the entry's folder.
    """

    NAMES = (
        "ai_turn", "is_logic_valid_play", "is_valid_play",
        "return_suits", "split_by_lane", "win_condition",
    )

    def __init__(self, deck: Iterable[Card], opening: Card | None) -> None:
        self.deck = list(deck)
        self.opening = opening

    def find_spec(self, name: str, *_: object) -> Any:
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader) if name in self.NAMES else None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        setattr(module, module.__name__, getattr(self, module.__name__))

    @staticmethod
    def ai_turn(pgs: State) -> Any:
        return random.choice(pgs["playable_cards"] or [NO_CARD])

    def is_logic_valid_play(self, card: Sequence[Any] | None, pgs: State) -> bool:
        if card is None or tuple(card) not in self.deck:
            return False
        if self.opening and not any(pgs["table"]):
            return tuple(card) == self.opening
        value, suit = card
        down = [played[0] for played in pgs["table"][SUITS.index(suit)]]
        inward = range(value + 1, 8) if value < 7 else range(7, value)
        return value not in down and all(other in down for other in inward)

    def is_valid_play(self, card: Sequence[Any], pgs: State) -> bool:
        return self.is_logic_valid_play(card, pgs) and tuple(card) in pgs["player_hand"]

    @staticmethod
    def return_suits() -> list[str]:
        return list(SUITS)

    @staticmethod
    def split_by_lane(cards: Iterable[Sequence[Any]]) -> list[list[list[Any]]]:
        lanes: list[list[list[Any]]] = [[[], []] for _ in SUITS]
        for card in cards:
            if card[1] in SUITS:
                lanes[SUITS.index(card[1])][0 if card[0] < 7 else 1].append(card)
        return lanes

    @staticmethod
    def win_condition(pgs: State) -> bool:
        # Under a pass limit, an empty hand in a game that goes on is one that is out.
        return "passes" not in pgs and any(len(hand) == 0 for hand in pgs["player_hands"])


def seed_globals(seed: int) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)


class Seeder:
    """Seeds the global generators. As an import finder, it catches a numpy imported in mid-game."""

    def __init__(self) -> None:
        self.seed(0)

    def seed(self, seed: int) -> None:
        self.latest = seed
        seed_globals(seed)

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> Any:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self.latest)

        spec.loader.exec_module = execute_and_seed
        return spec


class Seat:
    """Follows the games of one seat, and translates between the protocol and the entry."""

    def __init__(self, hello: Message) -> None:
        self.number: int = hello["seat"]
        self.has_passes: bool = hello["passes"] > 0 or hello["pass_limit"] is not None
        self.has_limit: bool = hello["pass_limit"] is not None
        self.cards: dict[str | None, Card] = {None: NO_CARD}
        self.replies: dict[Any, bytes] = {NO_CARD: encode({"play": None})}
        for suit in SUITS:
            for value, letter in enumerate(VALUES, 1):
                name = letter + suit[0].upper()
                self.replies[value, suit] = encode({"play": name})
                if letter != "A" or (value == 14) == (hello["ace"] == "high"):
                    self.cards[name] = Card(value, suit)

    def play(self, entry: Callable[[State], Any], turns: Iterable[bytes],
             seed: Callable[[int], None], replies: int) -> None:
        """Answers each line that append_packed_turn wrote.

        Every list is new, so nothing that the entry does to them reaches the next turn. The reply
        to a deferred turn is kept back while all is well, so that playout is woken only once.
        """
        cards = [NO_CARD] * (2 * PACKED_ZERO)
        for known in self.cards.values():
            if known is not NO_CARD:
                cards[PACKED_ZERO + 16 * SUITS.index(known.suit) + known.value] = known
        card = cards.__getitem__
        hidden = [[NO_CARD] * (byte - PACKED_ZERO) for byte in range(len(cards))].__getitem__
        # A suit's cards on the table take few forms.
        suit = functools.lru_cache(None)(lambda field: [*map(card, field)])
        copy: Callable[[list[Card]], list[Card]] = list.copy
        write = os.write
        rounds: list[list[Card]] = []
        unsent = b""
        for line in turns:
            if line == b"\n":
                write(replies, unsent)
                unsent = b""
                continue
            (new_seed, is_deferred, held, playable, sizes, clubs, diamonds, hearts, spades,
             passes_left, passes, this_round, *new_rounds) = line[:-1].split(b" ")
            if new_seed:
                rounds = []
                seed(int(new_seed))
            for moves in new_rounds:
                rounds.append([*map(card, moves)])
            played = [*map(copy, rounds)]
            if this_round:
                played.append([*map(card, this_round)])
            hand = [*map(card, held)]
            hands = [*map(copy, map(hidden, sizes))]
            hands[self.number - 1] = hand.copy()
            pgs = {
                "cards_played": played,
                "player_turn": self.number,
                "player_hand": hand,
                "player_hands": hands,
                "playable_cards": [*map(card, playable)],
                "table": [suit(clubs).copy(), suit(diamonds).copy(), suit(hearts).copy(),
                          suit(spades).copy()],
            }
            if self.has_passes:
                pgs["passes_left"] = passes_left[0] - PACKED_ZERO
            if self.has_limit:
                pgs["passes"] = [byte - PACKED_ZERO for byte in passes]

            if is_deferred:
                start = monotonic()
                reply = self.reply(entry(pgs))
                unsent += reply
                if reply == self.replies[card(playable[0])] and monotonic() - start < QUICK_SECONDS:
                    continue
            else:
                unsent += self.reply(entry(pgs))
            write(replies, unsent)
            unsent = b""

    def reply(self, choice: Any) -> bytes:
        try:
            if type(choice) is Card:
                return self.replies[choice]
            if choice is None:
                return self.replies[NO_CARD]
            if isinstance(choice, (tuple, list)) or hasattr(choice, "__array__"):
                return self.replies[tuple(choice)]
        except (KeyError, TypeError):
            pass
        shown = one_line(repr(choice))
        if isinstance(choice, str):
            shown = f"{shown[:100]} (text, where a pair such as (7, 'hearts') is needed)"
        return encode({"illegal": shown})


def encode(reply: Message) -> bytes:
    return json.dumps(reply).encode() + b"\n"


def one_line(text: str) -> str:
    """Short, valid Unicode, and without the addresses that would differ from run to run."""
    text = re.sub(r" at 0x[0-9a-f]+", "", " ".join(text[:1000].split()))
    return text.encode(errors="replace").decode()[:250]


def module_name(path: str) -> str:
    """The file's own, unless it is part of a package. The package is then made importable."""
    folder, file = os.path.split(path)
    names = [os.path.splitext(file)[0]]
    with open(path, "rb") as source:
        imports_relatively = re.search(rb"^\s*from\s+\.", source.read(), re.M)
    while os.path.isfile(os.path.join(folder, "__init__.py")) or (
            imports_relatively and len(names) == 1):
        folder, package = os.path.split(folder)
        names.insert(0, package)
    if len(names) == 1:
        return names[0]
    spec = importlib.machinery.PathFinder.find_spec(names[0], [folder])
    if "." in names[0] or importlib.util.find_spec(names[0]) or not (
            spec and spec.submodule_search_locations):
        # No import could find it under its folder's name.
        top = os.path.join(folder, names[0])
        names[0] = "entry_package"
        start = os.path.join(top, "__init__.py")
        spec = (importlib.util.spec_from_file_location(names[0], start) if os.path.isfile(start)
                else importlib.machinery.ModuleSpec(names[0], None))
        assert spec
        spec.submodule_search_locations = [top]
        sys.modules[names[0]] = importlib.util.module_from_spec(spec)
        if os.path.isfile(start) and spec.loader:
            spec.loader.exec_module(sys.modules[names[0]])
    else:
        sys.path.append(folder)
    return ".".join(name for name in names if name != "__init__")


def load(path: str) -> ModuleType:
    """Imports the file as a module, so its `if __name__ == "__main__"` part does not run."""
    folder, file = os.path.split(path)
    sys.argv = [path]
    name = module_name(path)
    sys.path.insert(0, folder)
    if name != os.path.splitext(file)[0]:
        return importlib.import_module(name)
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec: Any = importlib.util.spec_from_file_location(name, path, loader=loader)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


def function_name(module: ModuleType, file: str, wanted: str) -> str:
    """The function to play: the one that was named, or else the one with a usual name."""
    names = [wanted] if wanted else USUAL_FUNCTIONS
    found = [name for name in names if callable(getattr(module, name, None))]
    if found == ["rank", "score_cards"]:
        raise ImportError(f"{file} defines both rank and score_cards; name one, as {file}:rank")
    if found:
        return found[0]
    own = [name for name, value in vars(module).items() if not name.startswith("_")
           and callable(value) and getattr(value, "__module__", None) == module.__name__]
    raise ImportError(f"{file} defines no function {wanted or 'human_turn, rank or score_cards'}"
                      + (f"; name yours as {file}:{own[0]}" if len(own) == 1 else ""))


def module_from(source: str) -> Any:
    module = sys.modules["playout_forms"] = ModuleType("playout_forms")
    exec(compile(source, "<forms>", "exec"), vars(module))
    return module


def report(error: BaseException, folder: str) -> bytes:
    """Prints the entry's part of the traceback, and returns the reply that sums it up."""
    is_memory = isinstance(error, MemoryError)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith("<"):
        frames = frames.tb_next
    with open(2, "w", encoding="utf-8", errors="replace", closefd=False) as log:
        traceback.print_exception(type(error), error, frames, file=log)

    summary = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    own = [frame for frame in traceback.extract_tb(frames) if frame.filename.startswith(folder)]
    if own:
        summary = f"{summary[:120]} ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})"
    return encode({"error": one_line(summary), "out_of_memory": is_memory})


def provide_helpers(seat: Seat, hello: Message) -> None:
    deck = (card for card in seat.cards.values() if card is not NO_CARD)
    sys.meta_path.append(Helpers(deck, seat.cards.get(hello["opening"])))


def __getattr__(name: str) -> str:
    """A worker that multiprocessing spawns runs the `__file__` of `__main__`, and so knows our
    cards. Few entries need that file, so it is written when it is first asked for."""
    if name != "__file__" or __name__ != "__main__":
        raise AttributeError(name)
    import tempfile
    with open("/proc/self/cmdline", "rb") as words, tempfile.TemporaryFile() as file:
        file.write(words.read().split(b"\0")[-ARGUMENTS - 1])
        path = globals()["__file__"] = f"/proc/{os.getpid()}/fd/{os.dup(file.fileno())}"
    return path


def serve(requests: BinaryIO, replies: int, path: str, function: str, parameters: str,
          forms: str) -> None:
    hello = json.loads(requests.readline())
    seat = Seat(hello)
    seeder = Seeder()
    sys.meta_path.insert(0, seeder)
    provide_helpers(seat, hello)
    os.environ[HELLO_VARIABLE] = json.dumps(hello)
    # Before the user's folder joins the path.
    playout_forms = None if parameters == "{}" else module_from(forms)
    module = load(path)
    function = function_name(module, os.path.basename(path), function)
    entry: Callable[[State], Any] = getattr(module, function)
    os.write(replies, encode({"protocol": PROTOCOL}))
    if playout_forms and parameters == "requests":
        playout_forms.serve(entry, function, hello, Card, requests, replies)
        return
    if playout_forms:
        entry = playout_forms.bind(entry, json.loads(parameters))
    seat.play(entry, requests, seeder.seed, replies)


def main(path: str, function: str, parameters: str, forms: str) -> None:
    # The protocol moves out of the entry's way: it reads nothing, and all it prints is logged.
    requests = open(os.dup(0), "rb")
    replies = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    faulthandler.register(signal.SIGTERM, chain=True)
    # Given up when the entry has taken all the memory, so that there is room to say so.
    reserve = bytes(4 << 20)
    os.write(replies, b"\n")
    try:
        serve(requests, replies, path, function, parameters, forms)
    except SystemExit:
        raise
    except BaseException as error:
        del reserve
        os.write(replies, report(error, os.path.dirname(path)))


if __name__ == "__main__":
    main(*sys.argv[1:])
elif __name__ == "__mp_main__":
    parents_hello = json.loads(os.environ[HELLO_VARIABLE])
    provide_helpers(Seat(parents_hello), parents_hello)

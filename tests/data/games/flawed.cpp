// Two partners each add 0, 1 or 2 to a sum, twice. They win if it ends at 3, and both score the
// sum. The rule `flaw` puts one mistake into the game.
#include <cmath>
#include <memory>

#include <playout/game.hpp>

using namespace playout::game;

struct Flawed {
  explicit Flawed(Setup& setup)
      : flaw(setup.choice("flaw", {"none", "endless", "seat", "twice", "chance", "shared", "hide",
                                   "view", "score", "throw", "illegal", "abort", "recursion"})) {
    setup.players(2, 2);
  }

  int seat() const { return flaw == "seat" ? turn : turn % 2; }

  void moves(Moves& legal) const {
    if (turn >= 4 && flaw != "endless") return;
    for (int move = 0; move < choices; ++move) legal.add(move);
    if (flaw == "twice" && turn == 2) legal.add(1);
  }

  void play(int move, Luck& /*luck*/) {
    static int outside = 0;
    if (flaw == "chance") sum += ++outside % 1001;
    if (flaw == "shared") ++*shared;
    if (flaw == "throw" && turn == 3) throw std::runtime_error("no such card");
    if (flaw == "abort") std::abort();
    if (flaw == "recursion") sum = depth(move);
    sum += move;
    ++turn;
  }

  void hide(int /*seat*/, Luck& /*luck*/) {
    if (flaw == "hide") choices = 2;
    if (flaw == "view") ++sum;
  }

  double score(int /*seat*/) const { return flaw == "score" ? std::nan("") : sum; }
  bool won(int /*seat*/) const { return sum == 3; }
  std::string show(int /*seat*/) const { return std::to_string(sum + *shared); }

  static int depth(int calls) {
    const volatile int kept = calls;
    return kept < 0 ? 0 : depth(calls + 1) / 2 + kept;
  }

  std::string flaw;
  int turn = 0;
  int sum = 0;
  int choices = 3;
  std::shared_ptr<int> shared = std::make_shared<int>();
};

struct First {
  static int choose(const Flawed& game, const Moves& legal, Luck& /*luck*/) {
    return game.flaw == "illegal" ? 7 : legal[0];
  }
};

PLAYOUT_GAME(Flawed, First)

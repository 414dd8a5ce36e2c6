// Each seat in turn guesses a die of its own, and scores 1.5 if it is right and -0.25 if not. The
// die is a hidden card, a roll that follows the guess, or open for all to see.
#include <array>

#include <playout/game.hpp>

using namespace playout::game;

struct Guess {
  explicit Guess(Setup& setup)
      : players(setup.players(1, 4)),
        sides(setup.whole("sides", 4)),
        secret(setup.choice("secret", {"card", "roll", "open"})) {}

  void start(Luck& luck) { die = luck.below(sides); }
  void hide(int /*seat*/, Luck& luck) {
    if (secret == "card") die = luck.below(sides);
  }

  int seat() const { return mover; }
  void moves(Moves& legal) const {
    for (int side = 0; side < sides && mover < players; ++side) legal.add(side);
  }
  void play(int side, Luck& luck) {
    if (secret == "roll") die = luck.below(sides);
    is_right[mover++] = side == die;
    die = luck.below(sides);
  }
  double score(int seat) const { return is_right[seat] ? 1.5 : -0.25; }

  int players;
  int sides;
  std::string secret;
  int die = 0;
  int mover = 0;
  std::array<bool, 4> is_right{};
};

struct Peek {
  Peek() = default;
  explicit Peek(Parameters& parameters) : doubt(parameters.number("doubt", 0)) {}

  int choose(const Guess& game, const Moves& legal, Luck& luck) const {
    return luck.uniform() < doubt ? luck.below(legal.size()) : game.die;
  }

  double doubt = 0;
};

PLAYOUT_GAME(Guess, Peek)

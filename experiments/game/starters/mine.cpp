// A game to start from. Each seat has a secret die, and may add more rolls to it. The highest total
// that is not over the limit wins. Replace the rules with your own, and then try these commands:
//
//   playout game check mine.cpp
//   playout game simulate mine.cpp --strategy random,careful,mcts:iterations=50 --games 1000
//   playout game replay mine.cpp --game 0
#include <array>
#include <string>

#include <playout/game.hpp>

using namespace playout::game;

namespace {

// Keep all that changes in plain members, so that a copy is a separate game.
struct Game {
  static constexpr int kRoll = 0;
  static constexpr int kStand = 1;

  // Each call of `whole`, `number`, `flag` or `choice` declares a rule, as in `--rule limit=10,13`.
  explicit Game(Setup& setup) : players(setup.players(2, 8)), limit(setup.whole("limit", 13)) {}

  // Optional: the deal. Take all chance from `luck`, so that any game can be replayed.
  void start(Luck& luck) {
    for (int seat = 0; seat < players; ++seat) secret[seat] = 1 + luck.below(6);
  }

  // Whose turn it is, from 0.
  int seat() const { return mover; }

  // The legal moves, which may be any ints. With none, the game is over.
  void moves(Moves& legal) const {
    if (mover == players) return;
    legal.add(kRoll);
    legal.add(kStand);
  }

  // Makes a move, with any chance that is in it.
  void play(int move, Luck& luck) {
    if (move == kRoll) rolled[mover] += 1 + luck.below(6);
    if (move == kStand || rolled[mover] >= limit) ++mover;
  }

  // The result of a game that is over. The highest wins, unless you define `won(seat)`.
  int score(int seat) const { return total(seat) <= limit ? total(seat) : 0; }

  // Optional: draws afresh all that the seat can't see. Without it, strategies see all.
  void hide(int seat, Luck& luck) {
    for (int other = 0; other < players; ++other) {
      if (other != seat) secret[other] = 1 + luck.below(6);
    }
  }

  // Optional: what the seat can see, and the names of the moves, for a person.
  std::string show(int seat) const {
    std::string text = "Your secret die is " + std::to_string(secret[seat]) + ". Open rolls:";
    for (int other = 0; other < players; ++other) text += " " + std::to_string(rolled[other]);
    return text;
  }
  static std::string name(int move) { return move == kRoll ? "roll" : "stand"; }

  int total(int seat) const { return secret[seat] + rolled[seat]; }

  int players;
  int limit;
  int mover = 0;
  std::array<int, 8> secret{};
  std::array<int, 8> rolled{};
};

// A strategy. It declares parameters as the game declares rules: `--strategy careful:margin=3`.
struct Careful {
  explicit Careful(Parameters& parameters) : margin(parameters.whole("margin", 4)) {}

  int choose(const Game& game, const Moves& /*legal*/, Luck& /*luck*/) const {
    return game.total(game.seat()) + margin <= game.limit ? Game::kRoll : Game::kStand;
  }

  int margin;
};

}  // namespace

PLAYOUT_GAME(Game, Careful)

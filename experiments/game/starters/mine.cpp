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

// Keep everything that changes in plain members, so that a copy is a separate game.
struct Game {
  static constexpr int kRoll = 0;
  static constexpr int kStand = 1;

  // Each call of `whole`, `number`, `flag` or `choice` declares a rule, as in `--rule limit=10,13`.
  explicit Game(Setup& setup) : players(setup.players(2, 8)), limit(setup.whole("limit", 13)) {}

  // Optional: the deal. Take all random numbers from `luck`, so that any game can be replayed.
  void start(Luck& luck) {
    for (int seat = 0; seat < players; ++seat) secret[seat] = 1 + luck.below(6);
  }

  // Whose turn it is. Seats are numbered from 0.
  int seat() const { return mover; }

  // Adds the legal moves, which may be any ints. If it adds none, the game is over.
  void moves(Moves& legal) const {
    if (mover == players) return;
    legal.add(kRoll);
    legal.add(kStand);
  }

  // Makes a move, including any dice rolls or draws.
  void play(int move, Luck& luck) {
    if (move == kRoll) rolled[mover] += 1 + luck.below(6);
    if (move == kStand || rolled[mover] >= limit) ++mover;
  }

  // A seat's result when the game is over. The highest wins, unless you define `won(seat)`.
  int score(int seat) const { return total(seat) <= limit ? total(seat) : 0; }

  // Optional: replaces everything that the seat can't see with a random guess. Without it,
  // strategies can see every secret.
  void hide(int seat, Luck& luck) {
    for (int other = 0; other < players; ++other) {
      if (other != seat) secret[other] = 1 + luck.below(6);
    }
  }

  // Optional: texts for a person, which say what the seat can see and name the moves.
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

// Pig, for 2 to 8 players. On your turn, roll a die as often as you dare, and add up the rolls.
// Holding banks those points, but a 1 loses them; either ends your turn. The first to reach the
// goal wins.
//
//   playout game simulate pig.cpp --strategy hold,hold:at=25 --opponents hold --rule goal=50,100
#include <array>
#include <string>

#include <playout/game.hpp>

using namespace playout::game;

struct Pig {
  enum Move { kRoll, kHold };

  explicit Pig(Setup& setup) : players(setup.players(2, 8)), goal(setup.whole("goal", 100)) {}

  int seat() const { return roller; }

  void moves(Moves& legal) const {
    if (banked[roller] >= goal) return;
    legal.add(kRoll);
    if (at_stake > 0) legal.add(kHold);
  }

  void play(int move, Luck& luck) {
    if (move == kHold) {
      bank(at_stake);
    } else if (const int die = 1 + luck.below(6); die == 1) {
      bank(0);
    } else {
      at_stake += die;
      if (banked[roller] + at_stake >= goal) bank(at_stake);
    }
  }

  int score(int seat) const { return banked[seat]; }

  std::string show(int /*seat*/) const {
    std::string text = "Banked:";
    for (int seat = 0; seat < players; ++seat) text += " " + std::to_string(banked[seat]);
    return text + ". At stake: " + std::to_string(at_stake);
  }

  static std::string name(int move) { return move == kRoll ? "roll" : "hold"; }

  /// Ends the turn. A winner keeps the die, so that `moves` sees that the game is over.
  void bank(int points) {
    banked[roller] += points;
    at_stake = 0;
    if (banked[roller] < goal) roller = (roller + 1) % players;
  }

  int players;
  int goal;
  int roller = 0;
  int at_stake = 0;
  std::array<int, 8> banked{};
};

/// Rolls until `at` points are at stake.
struct Hold {
  explicit Hold(Parameters& parameters) : at(parameters.number("at", 20)) {}

  int choose(const Pig& game, const Moves& /*legal*/, Luck& /*luck*/) const {
    return game.at_stake < at ? Pig::kRoll : Pig::kHold;
  }

  double at;
};

PLAYOUT_GAME(Pig, Hold)

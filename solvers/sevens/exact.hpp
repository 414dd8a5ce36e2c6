// Exact chances in one deal of Sevens. Once the hands are fixed, a position is just the cards on
// the table and whose turn it is. A suit can lie on the table in only 50 ways, so there are at most
// 50^4 tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/sevens/deal.hpp"
#include "sim/sevens/ranking.hpp"

namespace playout::sevens {

/// A line is one sequence of moves for a whole game. A deal for two players can have more than 2^64
/// lines.
__extension__ using LineCount = unsigned __int128;

std::string to_string(LineCount lines);

/// How a seat plays. By default, it chooses among its playable cards at random.
struct ExactPlayer {
  const Ranking* ranking = nullptr;
  /// A clairvoyant player sees every hand, knows how the others play, and plays the card that gives
  /// it the best chance. Chances within 1e-12 count as equal, and the first such card is played.
  bool is_clairvoyant = false;
};

struct Chance {
  double probability = 0;
  /// The sequences of moves that these players can make, and that end in this seat's win.
  LineCount lines = 0;

  friend bool operator==(const Chance&, const Chance&) = default;
};

/// Solves any number of deals, on one thread at a time. It keeps 8 MB for each seat between deals,
/// because initialising that memory takes far longer than solving a deal between card rankings.
class ExactSolver {
 public:
  /// Both the players and the answers are by seat. Nobody passes by choice, and there must be no
  /// pass limit. Throws InputError if a count of lines passes 2^128.
  std::vector<Chance> solve(Rules rules, const Hands& hands,
                            const std::vector<ExactPlayer>& players);

  /// Each seat's expected cards or pips left in the latest deal, if those are the objective.
  const std::vector<double>& mean_costs() const { return mean_costs_; }

 private:
  std::vector<double> mean_costs_;
  /// The lookup table for positions. Between deals, it has no positions in it.
  std::vector<std::uint32_t> places_;
};

}  // namespace playout::sevens

// Exact chances in one deal of Sevens. With the hands fixed, the table and the turn decide
// everything that follows, and a suit can lie in only 50 ways, so there are at most 50^4 tables.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/sevens/deal.hpp"
#include "sim/sevens/ranking.hpp"

namespace playout::sevens {

/// Two players have more than 2^64 lines of play.
__extension__ using LineCount = unsigned __int128;

std::string to_string(LineCount lines);

/// How a seat plays. By default, uniformly.
struct ExactPlayer {
  const Ranking* ranking = nullptr;
  /// Sees every hand, knows how the others play, and takes the card that gives it the best chance:
  /// the first of those within 1e-12 of each other.
  bool is_clairvoyant = false;
};

struct Chance {
  double probability = 0;
  /// The sequences of moves that these players can make, and that end in this seat's win.
  LineCount lines = 0;

  friend bool operator==(const Chance&, const Chance&) = default;
};

/// Solves deal after deal, on one thread at a time. From its first deal it keeps 8 MB for each
/// seat, since filling that memory takes far longer than a deal between card rankings does.
class ExactSolver {
 public:
  /// Both the players and the answers are by seat. Nobody passes by choice, and there must be no
  /// pass limit. Throws InputError if a count of lines passes 2^128.
  std::vector<Chance> solve(Rules rules, const Hands& hands,
                            const std::vector<ExactPlayer>& players);

  /// By seat, the mean of the cards or pips left in the latest deal, if either is the objective.
  const std::vector<double>& mean_costs() const { return mean_costs_; }

 private:
  std::vector<double> mean_costs_;
  /// An index of positions, which lists none between deals.
  std::vector<std::uint32_t> places_;
};

}  // namespace playout::sevens

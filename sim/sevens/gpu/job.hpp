#pragma once

#include <cstdint>

#include "sim/sevens/ranking.hpp"

namespace playout::sevens::gpu {

/// The sums that are kept for each contestant. Wins have one sum for each seat, starting at kWins.
enum Sum { kCardsLeft, kPasses, kPipsLeft, kTimesOut, kWins };
inline constexpr int kSumsEach = kWins + kMostPlayers;

/// Asks for each contestant to play the games from `begin` to `end`.
struct Job {
  Rules rules;
  std::uint64_t seed = 0;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  int contestants = 0;

  /// These give indices into the job's array of sums.
  PLAYOUT_ANYWHERE static int index_of(int contestant, int sum) {
    return contestant * kSumsEach + sum;
  }
  PLAYOUT_ANYWHERE int index_of_both_won(int later, int earlier) const {
    return index_of(contestants, 0) + later * (later - 1) / 2 + earlier;
  }
  PLAYOUT_ANYWHERE int sums() const { return index_of_both_won(contestants, 0); }
};

}  // namespace playout::sevens::gpu

// How good each move of one position is, by playing it out on deals that fit what the player saw.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "experiments/stats/proportions.hpp"
#include "sim/sevens/lookahead/rollouts.hpp"

namespace playout {

class MoveOdds {
 public:
  /// What `advise` plans with. A round is sevens::kMostSamples samples.
  static constexpr int kFullPlanning = 128;

  /// Gives each move a plan for the rest of the game, on samples of its own, starting from `base`.
  MoveOdds(const sevens::View& view, const sevens::Ranking& base, std::uint64_t seed,
           int planning_rounds);

  std::vector<sevens::Move> moves() const;

  /// The counts are a square over the moves. Its diagonal has their wins, and the rest the samples
  /// that only one of two won.
  std::vector<std::uint64_t> no_counts() const;
  /// Adds the rounds from `begin` up to `end`. Any thread may call it.
  void count(std::uint64_t begin, std::uint64_t end, std::vector<std::uint64_t>& counts) const;

  std::uint64_t wins(std::span<const std::uint64_t> counts, std::size_t move) const;
  PairedWins pair(std::span<const std::uint64_t> counts, std::uint64_t samples, std::size_t first,
                  std::size_t second) const;
  /// The best first.
  std::vector<std::size_t> order(std::span<const std::uint64_t> counts) const;

 private:
  sevens::Rollouts rollouts_;
  std::uint64_t seed_;
  std::vector<sevens::Candidate> candidates_;
};

}  // namespace playout

// How good each move of one position is, by playing it out on deals that fit what the player saw.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "experiments/stats/scale.hpp"
#include "sim/sevens/lookahead/rollouts.hpp"

namespace playout {

class MoveOdds {
 public:
  /// What `advise` plans with. A round is sevens::kMostSamples samples.
  static constexpr int kFullPlanning = 128;

  /// Gives each move a plan for the rest of the game, on samples of its own, starting from `base`.
  MoveOdds(const sevens::View& view, const sevens::Ranking& base,
           const sevens::OpponentModel& model, std::uint64_t seed, int planning_rounds);

  std::vector<sevens::Move> moves() const;

  /// The counts are a square over the moves. Its diagonal has their scores, and the rest their
  /// disagreements. If means are compared, each move's squared costs follow.
  std::vector<std::uint64_t> no_counts() const;
  /// Adds the rounds from `begin` up to `end`. Any thread may call it.
  void count(std::uint64_t begin, std::uint64_t end, std::vector<std::uint64_t>& counts) const;

  /// If means are compared, these have no wins.
  Sample sample(std::span<const std::uint64_t> counts, std::uint64_t samples,
                std::size_t move) const;
  /// What `second` gives away against `first`.
  Estimate loss(std::span<const std::uint64_t> counts, std::uint64_t samples, std::size_t first,
                std::size_t second, double confidence) const;
  /// The best first.
  std::vector<std::size_t> order(std::span<const std::uint64_t> counts) const;

 private:
  std::uint64_t total(std::span<const std::uint64_t> counts, std::size_t move) const;

  bool has_means_;
  sevens::Rollouts rollouts_;
  std::uint64_t seed_;
  std::vector<sevens::Candidate> candidates_;
};

}  // namespace playout

// How good each move of one position is, by playing it out on deals that fit what the player saw.
#pragma once

#include <cstdint>
#include <vector>

#include "experiments/compare/scores.hpp"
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

  /// Adds the rounds from `begin` up to `end`. Each move counts as a player, and only the objective
  /// is measured. Any thread may call it.
  void count(std::uint64_t begin, std::uint64_t end, Tally& tally) const;
  Scores scores(const Tally& tally) const { return {scoring_, tally}; }
  /// What `second` loses against `first`.
  Estimate loss(const Tally& tally, std::size_t first, std::size_t second, double confidence) const;

 private:
  Scoring scoring_;
  /// A sample whose objective is 0 has this score.
  sevens::Candidate zero_;
  sevens::Rollouts rollouts_;
  std::uint64_t seed_;
  std::vector<sevens::Candidate> candidates_;
};

}  // namespace playout

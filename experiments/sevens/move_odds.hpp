// How good each move of one position is, by playing it out on deals that fit what the player saw.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "sim/sevens/lookahead/rollouts.hpp"

namespace playout {

/// In rounds of sevens::kMostSamples samples.
struct Effort {
  int planning;
  std::uint64_t judging;
};
/// Enough to find the turns that deserve a closer look.
inline constexpr Effort kScreening{2, 8};

/// The best move of a position, and what the move that was played loses against it.
struct Verdict {
  sevens::Move better;
  Estimate loss;
};

class MoveOdds {
 public:
  /// The rounds that `advise` plans with. A round is sevens::kMostSamples samples.
  static constexpr int kFullPlanning = 128;

  /// Gives each move a plan for the rest of the game, on samples of its own, starting from `base`.
  MoveOdds(const sevens::View& view, const sevens::Ranking& base,
           const sevens::OpponentModel& model, std::uint64_t seed, int planning_rounds);

  std::vector<sevens::Move> moves() const;

  /// Adds the rounds from `begin` up to `end`. Each move counts as a player, and only the objective
  /// is measured. Any thread may call it.
  void count(std::uint64_t begin, std::uint64_t end, Tally& tally) const;
  Scores scores(const Tally& tally) const { return {scoring_, tally}; }

  /// Measures the correlation of a round's samples, on separate rounds. Until it is called, the
  /// intervals of `score` and `loss` assume that the samples are independent.
  void measure_correlation();
  Score score(const Tally& tally, std::size_t move) const;
  /// What `second` loses against `first`.
  Estimate loss(const Tally& tally, std::size_t first, std::size_t second, double confidence) const;

  /// Finds the best move on `rounds` rounds, and measures the loss on as many new ones. On the same
  /// rounds, that move's luck would count as a loss. Unless `needs_interval`, only the loss's value
  /// can be trusted.
  Verdict judge(sevens::Move played, std::uint64_t rounds, double confidence, bool needs_interval);

 private:
  Scoring scoring_;
  /// A sample whose objective is 0 has this score.
  sevens::Candidate zero_;
  sevens::Rollouts rollouts_;
  std::uint64_t seed_;
  std::vector<sevens::Candidate> candidates_;
  /// For the difference of each two moves, and on the diagonal for one move's own score.
  std::vector<std::vector<double>> design_effects_;
};

/// The `name` of work that uses MoveOdds. It keeps a run from resuming older, unnamed work whose
/// chain had no burn-in, since those deals are biased if the model has a ranking.
inline std::string work_name_for(const sevens::OpponentModel& model) {
  return sevens::has_ranking(model) ? "after burn-in" : "";
}

}  // namespace playout

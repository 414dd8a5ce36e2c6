#pragma once

#include <string>
#include <vector>

#include "experiments/compare/parameter_columns.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/compare/trial.hpp"
#include "experiments/sevens/contest/standings.hpp"

namespace playout {

/// Turns a finished contest into tables and sentences. The entries, the standings and the results
/// must outlive it.
class Leaderboard {
 public:
  Leaderboard(const std::vector<StrategyName>& entries, const Standings& standings,
              ScoreColumns columns, Results& results)
      : entries_(entries),
        standings_(standings),
        columns_(std::move(columns)),
        results_(results),
        ranked_(standings.ranked()) {}

  void leaderboard(const ParameterColumns& parameters, const std::string& stop_reason) const;
  /// Each entry is compared with every one below it.
  void pairs() const;
  void faults(const Trial& trial, bool shows_output) const;
  void games(const Game& game) const;

  /// The sentence that ends a run with `--check`.
  std::string check_summary() const;
  /// The sentence about first place. If that is still open, the sentence advises raising
  /// `games_flag`.
  std::string verdict(const std::string& games_flag) const;

 private:
  double value_of(std::size_t entry) const;
  std::uint64_t forfeits(std::size_t entry) const;
  const char* status(std::size_t entry) const;
  const char* standing_word(std::size_t entry) const;
  std::string failure_reason(std::size_t entry, const Incident& failure) const;
  std::vector<std::string> rivals(Standing wanted) const;

  const std::vector<StrategyName>& entries_;
  const Standings& standings_;
  ScoreColumns columns_;
  Results& results_;
  std::vector<std::size_t> ranked_;
};

}  // namespace playout

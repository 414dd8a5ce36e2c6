#pragma once

#include <string>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// How a study shows scores. Intervals are of the win rate, unless the table has a column `mean`.
/// That column has the mean of the objective, which for wins is the win rate again.
class ScoreColumns : public Scale {
 public:
  ScoreColumns(Scoring scoring, const Settings& settings, const Results& results);

  /// It is the same for all the points of a grid.
  bool has_mean() const { return has_mean_; }
  /// For a figure in the objective's units.
  Column column(std::string name) const {
    return {std::move(name), has_mean_ ? Look::kPlain : Look::kPercent};
  }

  /// `before`, `wins`, `win_rate`, `mean`, `std_error`, `ci_low`, `ci_high`, and `after`.
  struct Parts {
    bool wins = true;
    bool std_error = false;
  };
  std::vector<Column> columns(std::vector<Column> before, Parts parts,
                              const std::vector<Column>& after = {}) const;
  /// The wins are left empty if the score has only the objective.
  Row row(Row before, const Score& score, Parts parts, const Row& after = {}) const;
  /// For a player who has no result.
  Row empty_row(Row before, const Row& after) const;

  /// "53.201%", or "6.171 pips".
  std::string text(double value) const;
  /// "wins 53.201%", or "is left with 6.171 pips".
  std::string outcome(double value) const { return scoring_.verb + " " + text(value); }
  /// "wins most often, 53.201%".
  std::string best_outcome(double value) const { return scoring_.best_verb + ", " + text(value); }
  /// "(95% interval: 53.170% to 53.232%)".
  std::string interval(const Estimate& estimate) const;

 private:
  std::string number(double value) const;

  Scoring scoring_;
  bool has_mean_;
};

/// Refuses a `key` that is a width or a margin, if wins are compared and no rate could have it.
void check_rate_margin(const Scoring& scoring, const Settings& settings, std::string_view key);

}  // namespace playout

#pragma once

#include <string>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// Formats scores for a study's tables and sentences. If a table has the column `mean`, that column
/// holds the mean of the objective, and the intervals belong to it. Otherwise they belong to the
/// win rate. If the objective is wins, `mean` repeats the win rate.
class ScoreColumns : public Scale {
 public:
  ScoreColumns(Scoring scoring, const Settings& settings, const Results& results);

  /// Whether tables have the column `mean`. The answer is the same at every point of a grid.
  bool has_mean() const { return has_mean_; }
  /// A column for numbers in the units of the objective.
  Column column(std::string name) const {
    return {std::move(name), has_mean_ ? Look::kPlain : Look::kPercent};
  }

  /// Which optional columns to include.
  struct Parts {
    bool wins = true;
    bool std_error = false;
  };
  /// In order: `before`, `wins`, `win_rate`, `mean`, `std_error`, `ci_low`, `ci_high` and `after`.
  std::vector<Column> columns(std::vector<Column> before, Parts parts,
                              const std::vector<Column>& after = {}) const;
  /// `wins` and `win_rate` are left empty if the score has only the objective.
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

/// `key` is an option that gives a width or a margin. If the objective is wins, this refuses a
/// value above 0.5.
void check_rate_margin(const Scoring& scoring, const Settings& settings, std::string_view key);

}  // namespace playout

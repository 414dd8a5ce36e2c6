#pragma once

#include <string>
#include <vector>

#include "experiments/run/results.hpp"
#include "experiments/sevens/options.hpp"

namespace playout {

/// How a study shows what its objective compares. Intervals are of the win rate, unless there is a
/// column `mean`: that has the cards or pips left, or for wins the win rate again.
class ScoreColumns : public Scale {
 public:
  ScoreColumns(const Settings& settings, const Results& results);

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
  Row row(Row before, const Sample& sample, Parts parts, const Row& after = {}) const;
  /// For a player who has no result.
  Row empty_row(Row before, const Row& after) const;

  /// "53.201%", or "6.171 pips".
  std::string text(double value) const;
  /// "wins 53.201%", or "is left with 6.171 pips".
  std::string outcome(double value) const {
    return (is_mean ? "is left with " : "wins ") + text(value);
  }
  /// "(95% interval: 53.170% to 53.232%)".
  std::string interval(const Estimate& estimate) const;

 private:
  bool has_mean_;
  std::string unit_;
};

/// Refuses a `key` that is a width or a margin, if no win rate could have it.
void check_rate_margin(const Settings& settings, std::string_view key);

}  // namespace playout

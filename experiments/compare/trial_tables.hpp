#pragma once

#include <string>
#include <vector>

#include "experiments/compare/parameter_columns.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/compare/trial.hpp"

namespace playout {

struct PairedComparison {
  std::string name;
  std::string baseline;
  PairedSample sample;
};

// The columns and rows of the table `pairs`. `noun` is the heading of its first column.
std::vector<Column> pair_columns(const std::string& noun, const Column& games,
                                 const ScoreColumns& score);
std::vector<Row> pair_rows(const std::vector<PairedComparison>& comparisons, const Scale& scale);

/// Turns a finished trial into tables. The trial, the milestones and the results must outlive it.
class TrialTables {
 public:
  /// `settings` give the `opponents` and the `confidence`.
  TrialTables(const Settings& settings, const std::vector<StrategyName>& contestants, Game& game,
              const Trial& trial, const Milestones& milestones, Results& results);

  void summary(const std::string& stop_reason) const;
  void seats() const;
  void convergence() const;
  /// Each strategy is compared with every one listed before it.
  void pairs() const;
  void groups() const;

 private:
  Column games_column(Look look) const;

  std::vector<std::string> names_;
  ParameterColumns parameters_;
  std::string opponents_;
  ScoreColumns columns_;
  /// Whether the number of games played is the value of the option `games`.
  bool played_as_asked_;
  const Trial& trial_;
  int seats_;
  const Milestones& milestones_;
  Scores scores_;
  Results& results_;
};

}  // namespace playout

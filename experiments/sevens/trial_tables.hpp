#pragma once

#include <string>
#include <vector>

#include "experiments/sevens/parameter_columns.hpp"
#include "experiments/sevens/roster.hpp"
#include "experiments/sevens/score_columns.hpp"

namespace playout {

struct PairedComparison {
  std::string name;
  std::string baseline;
  PairedSample sample;
};

// The tables `pairs` and `games`, whose first column of names is called `noun`.
std::vector<Column> pair_columns(const std::string& noun, const Column& games,
                                 const ScoreColumns& score);
std::vector<Row> pair_rows(const std::vector<PairedComparison>& comparisons, const Scale& scale);
std::vector<Column> game_columns(const std::string& noun, bool has_pips);
std::string hand_text(const Trial& trial, std::uint64_t game);
Row game_row(const Trial& trial, std::uint64_t game, const std::string& name, GameRecord record,
             const std::string& hand, bool has_pips);

/// Turns a finished trial into tables. It refers to the trial, the milestones and the results.
class TrialTables {
 public:
  /// `settings` give the `opponents` and the `confidence`.
  TrialTables(const Settings& settings, const std::vector<StrategyName>& contestants,
              StrategyMaker& maker, const Trial& trial, const Milestones& milestones,
              Results& results);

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
  /// Whether the games that were played are those of the option `games`.
  bool played_as_asked_;
  const Trial& trial_;
  const Milestones& milestones_;
  TrialScore score_;
  Results& results_;
};

}  // namespace playout

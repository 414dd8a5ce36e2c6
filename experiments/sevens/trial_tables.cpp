#include "experiments/sevens/trial_tables.hpp"

#include "sim/sevens/notation.hpp"

namespace playout {

std::vector<Column> pair_columns(const std::string& noun, const Column& games) {
  return {noun,
          "baseline",
          games,
          as_percent("difference"),
          hidden("std_error"),
          as_percent("ci_low"),
          as_percent("ci_high"),
          "p_value"};
}

std::vector<Row> pair_rows(const std::vector<PairedComparison>& comparisons, double confidence) {
  const std::vector<double> p_values = holm_adjusted(
      list_of(comparisons, [](const PairedComparison& pair) { return paired_p_value(pair.wins); }));
  std::vector<Row> rows;
  for (const auto& [name, baseline, wins] : comparisons) {
    const Estimate gap = estimate_difference(wins, confidence);
    rows.push_back({name, baseline, wins.games, gap.value, gap.std_error, gap.low, gap.high,
                    p_values[rows.size()]});
  }
  return rows;
}

std::vector<Column> game_columns(const std::string& noun) {
  return {"game",        noun,         "seat",        "winner",
          "won",         "cards_left", "passes_made", option_column("players", Look::kHidden),
          hidden("hand")};
}

std::string hand_text(const Trial& trial, std::uint64_t game) {
  return to_string(trial.hand_in(game));
}

Row game_row(const Trial& trial, std::uint64_t game, const std::string& name, GameRecord record,
             const std::string& hand) {
  const int players = trial.rules.players;
  return {game,
          name,
          game % players + 1,
          record.winner == GameRecord::kNobody ? Cell() : record.winner + 1,
          record.cards_left == 0,
          record.cards_left,
          record.passes,
          players,
          hand};
}

TrialTables::TrialTables(const Settings& settings, const std::vector<StrategyName>& contestants,
                         StrategyMaker& maker, const Trial& trial, const Milestones& milestones,
                         Results& results)
    : names_(list_of(contestants, &StrategyName::label)),
      parameters_(contestants, maker),
      opponents_(settings.at("opponents").label()),
      confidence_(settings.number("confidence")),
      played_as_asked_(
          !settings.has("precision") &&
          (!settings.has("games") || settings.count("games") == milestones.back().items)),
      trial_(trial),
      milestones_(milestones),
      score_(trial, milestones.back()),
      results_(results) {}

void TrialTables::summary(const std::string& stop_reason) const {
  Table& table = results_.table(
      "summary",
      parameters_.after({"strategy", option_column("opponents", Look::kHidden),
                         option_column("players", Look::kHidden), games_column(Look::kPlain),
                         hidden("wins"), as_percent("win_rate"), hidden("std_error"),
                         as_percent("ci_low"), as_percent("ci_high"), "mean_cards_left",
                         "mean_passes", hidden("stop_reason")}));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const Estimate rate = win_rate(score_, i);
    table.add(parameters_.after({names_[i], opponents_, trial_.rules.players, score_.games(),
                                 score_.wins(i), rate.value, rate.std_error, rate.low, rate.high,
                                 score_.mean_cards_left(i), score_.mean_passes(i), stop_reason},
                                i));
  }
}

void TrialTables::seats() const {
  Table& table = results_.table("seats",
                                parameters_.after({"strategy", "seat", "games", "wins", "win_rate",
                                                   "ci_low", "ci_high", option_column("players")}),
                                0);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (int seat = 0; seat < trial_.rules.players; ++seat) {
      const std::uint64_t games = score_.games_in(seat);
      const std::uint64_t wins = score_.wins_in(i, seat);
      const Estimate rate = estimate_rate(wins, games, confidence_);
      table.add(parameters_.after(
          {names_[i], seat + 1, games, wins, rate.value, rate.low, rate.high, trial_.rules.players},
          i));
    }
  }
}

void TrialTables::convergence() const {
  Table& table = results_.table("convergence",
                                parameters_.after({"strategy", "games", "win_rate", "ci_low",
                                                   "ci_high", option_column("players")}),
                                0);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (const Milestone& milestone : milestones_) {
      const Estimate rate = win_rate(TrialScore(trial_, milestone), i);
      table.add(parameters_.after(
          {names_[i], milestone.items, rate.value, rate.low, rate.high, trial_.rules.players}, i));
    }
  }
}

void TrialTables::pairs() const {
  std::vector<PairedComparison> comparisons;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (std::size_t baseline = 0; baseline < i; ++baseline) {
      comparisons.push_back({names_[i], names_[baseline], score_.pair(i, baseline)});
    }
  }
  std::vector<Column> columns = pair_columns("strategy", games_column(Look::kHidden));
  columns.push_back(option_column("players", Look::kHidden));
  Table& table = results_.table("pairs", columns);
  for (Row& row : pair_rows(comparisons, confidence_)) {
    row.emplace_back(trial_.rules.players);
    table.add(row);
  }
}

void TrialTables::groups() const {
  Table& table = results_.table(
      "groups",
      parameters_.after({"strategy", "by", "value", "games", hidden("wins"), as_percent("win_rate"),
                         as_percent("ci_low"), as_percent("ci_high"),
                         option_column("players", Look::kHidden)}));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    std::size_t group = 0;
    for (const HandMeasure& measure : trial_.groupings) {
      for (int value = 0; value <= measure.most; ++value, ++group) {
        const std::uint64_t games = score_.group_games(group);
        if (games == 0) continue;
        const std::uint64_t wins = score_.group_wins(group, i);
        const Estimate rate = estimate_rate(wins, games, confidence_);
        table.add(parameters_.after({names_[i], measure.name, value, games, wins, rate.value,
                                     rate.low, rate.high, trial_.rules.players},
                                    i));
      }
    }
  }
}

Column TrialTables::games_column(Look look) const {
  return played_as_asked_ ? option_column("games", look) : Column("games", look);
}

Estimate TrialTables::win_rate(const TrialScore& score, std::size_t contestant) const {
  return estimate_rate(score.wins(contestant), score.games(), confidence_);
}

}  // namespace playout

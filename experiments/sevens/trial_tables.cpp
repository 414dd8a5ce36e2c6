#include "experiments/sevens/trial_tables.hpp"

#include "sim/sevens/notation.hpp"

namespace playout {

std::vector<Column> pair_columns(const std::string& noun, const Column& games,
                                 const ScoreColumns& score) {
  return {noun,
          "baseline",
          games,
          score.column("difference"),
          hidden("std_error"),
          score.column("ci_low"),
          score.column("ci_high"),
          "p_value"};
}

std::vector<Row> pair_rows(const std::vector<PairedComparison>& comparisons, const Scale& scale) {
  const std::vector<double> p_values = holm_adjusted(list_of(
      comparisons, [&](const PairedComparison& pair) { return scale.p_value(pair.sample); }));
  std::vector<Row> rows;
  for (const auto& [name, baseline, sample] : comparisons) {
    const Estimate gap = scale.difference(sample);
    rows.push_back({name, baseline, sample.wins.games, gap.value, gap.std_error, gap.low, gap.high,
                    p_values[rows.size()]});
  }
  return rows;
}

std::vector<Column> game_columns(const std::string& noun, bool has_pips) {
  std::vector<Column> columns = {
      "game",        noun,         "seat",        "winner",
      "won",         "cards_left", "passes_made", option_column("players", Look::kHidden),
      hidden("hand")};
  if (has_pips) columns.emplace_back("pips_left");
  return columns;
}

std::string hand_text(const Trial& trial, std::uint64_t game) {
  return to_string(trial.hand_in(game));
}

Row game_row(const Trial& trial, std::uint64_t game, const std::string& name, GameRecord record,
             const std::string& hand, bool has_pips) {
  const int players = trial.rules.players;
  Row row = {game,
             name,
             game % players + 1,
             record.winner == GameRecord::kNobody ? Cell() : record.winner + 1,
             record.cards_left == 0,
             record.cards_left,
             record.passes,
             players,
             hand};
  if (has_pips) row.emplace_back(record.pips_left);
  return row;
}

TrialTables::TrialTables(const Settings& settings, const std::vector<StrategyName>& contestants,
                         StrategyMaker& maker, const Trial& trial, const Milestones& milestones,
                         Results& results)
    : names_(list_of(contestants, &StrategyName::label)),
      parameters_(contestants, maker),
      opponents_(settings.at("opponents").label()),
      columns_(settings, results),
      played_as_asked_(
          !settings.has("precision") &&
          (!settings.has("games") || settings.count("games") == milestones.back().items)),
      trial_(trial),
      milestones_(milestones),
      score_(trial, milestones.back()),
      results_(results) {}

void TrialTables::summary(const std::string& stop_reason) const {
  constexpr ScoreColumns::Parts kParts{.std_error = true};
  Table& table = results_.table(
      "summary",
      parameters_.after(columns_.columns(
          {"strategy", option_column("opponents", Look::kHidden),
           option_column("players", Look::kHidden), games_column(Look::kPlain)},
          kParts,
          {"mean_cards_left", "mean_passes", hidden("stop_reason"), hidden("mean_pips_left"),
           Column("out_rate", trial_.rules.has_pass_limit() ? Look::kPercent : Look::kHidden)})));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    table.add(parameters_.after(
        columns_.row({names_[i], opponents_, trial_.rules.players, score_.games()},
                     score_.sample(i), kParts,
                     {score_.mean_cards_left(i), score_.mean_passes(i), stop_reason,
                      score_.mean_pips_left(i), score_.out_rate(i)}),
        i));
  }
}

void TrialTables::seats() const {
  Table& table = results_.table("seats",
                                parameters_.after(columns_.columns({"strategy", "seat", "games"},
                                                                   {}, {option_column("players")})),
                                0);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (int seat = 0; seat < trial_.rules.players; ++seat) {
      const Sample sample = score_.sample_in(i, seat);
      table.add(parameters_.after(
          columns_.row({names_[i], seat + 1, sample.games}, sample, {}, {trial_.rules.players}),
          i));
    }
  }
}

void TrialTables::convergence() const {
  constexpr ScoreColumns::Parts kParts{.wins = false};
  Table& table = results_.table("convergence",
                                parameters_.after(columns_.columns({"strategy", "games"}, kParts,
                                                                   {option_column("players")})),
                                0);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (const Milestone& milestone : milestones_) {
      const Sample sample = TrialScore(trial_, milestone).sample(i);
      table.add(parameters_.after(
          columns_.row({names_[i], sample.games}, sample, kParts, {trial_.rules.players}), i));
    }
  }
}

void TrialTables::pairs() const {
  std::vector<PairedComparison> comparisons;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (std::size_t baseline = 0; baseline < i; ++baseline) {
      comparisons.push_back({names_[i], names_[baseline], score_.paired_sample(i, baseline)});
    }
  }
  std::vector<Column> columns = pair_columns("strategy", games_column(Look::kHidden), columns_);
  columns.push_back(option_column("players", Look::kHidden));
  Table& table = results_.table("pairs", columns);
  for (Row& row : pair_rows(comparisons, columns_)) {
    row.emplace_back(trial_.rules.players);
    table.add(row);
  }
}

void TrialTables::groups() const {
  Table& table = results_.table(
      "groups", parameters_.after(columns_.columns({"strategy", "by", "value", "games"}, {},
                                                   {option_column("players", Look::kHidden)})));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    std::size_t group = 0;
    for (const HandMeasure& measure : trial_.groupings) {
      for (int value = 0; value <= measure.most; ++value, ++group) {
        const Sample sample = score_.group_sample(i, group);
        if (sample.games == 0) continue;
        table.add(parameters_.after(columns_.row({names_[i], measure.name, value, sample.games},
                                                 sample, {}, {trial_.rules.players}),
                                    i));
      }
    }
  }
}

Column TrialTables::games_column(Look look) const {
  return played_as_asked_ ? option_column("games", look) : Column("games", look);
}

}  // namespace playout
